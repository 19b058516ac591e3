//! The card on which the rules are chosen.

use std::time::Duration;

use iced::widget::{column, container, row, text};
use iced::{Center, Element, Fill};

use super::draft::Number;
use super::{Field, Message, Setup};
use crate::gui::art::Icon;
use crate::gui::context::Context;
use crate::gui::parts::{one_line, sentence, tinted, warning};
use crate::gui::tool::{Tool, arrows, buttons, stepper};
use crate::gui::wording;
use crate::players::TimeControl;
use crate::rules::{Placement, Rules, RulesError, Surface};

const TWO_PLAYERS: &str = "Misère, where a run loses, is for two players only.";

/// Room for a level's name between two buttons with this side.
pub(super) fn value_width(side: f32) -> f32 {
    2.0 * side + 110.0
}

impl Setup {
    pub(super) fn rules(&self, context: Context) -> Element<'_, Message> {
        column(Field::all(self.is_unfolded, 0).filter_map(|field| self.line(field, context))).into()
    }

    fn line(&self, field: Field, context: Context) -> Option<Element<'_, Message>> {
        let (draft, setup, side) = (&self.draft, self.draft.setup, context.target());
        let step = |by| Message::Step(field, by);
        let one_of = |value: String| stepper(arrows(step), one_line(text(value)), side);
        let either = |names: [&str; 2], is_second: bool| {
            let option = |name, is_chosen| {
                Tool::new(name, if is_chosen { Message::Focus(field) } else { step(1) })
                    .main_if(is_chosen)
            };
            buttons([option(names[0], !is_second), option(names[1], is_second)], side)
        };
        let (label, value) = match field {
            Field::Number(number) => {
                let steps = [(Icon::MINUS, -1), (Icon::PLUS, 1)]
                    .map(|(icon, by)| Tool::new("", step(by)).icon(icon));
                (
                    number.label(setup.misere),
                    stepper(steps, text(draft.number(number)).size(16), side),
                )
            }
            Field::Opponents => (
                "Opponents",
                one_of(draft.opponents().map_or("Mixed".to_owned(), wording::control_name)),
            ),
            Field::Placement => {
                ("Pieces", either(["Drop", "Anywhere"], setup.placement == Placement::Free))
            }
            Field::Clock => ("Clock", one_of(draft.clock.map_or("None".to_owned(), clock_name))),
            Field::More => return Some(self.fold(side)),
            Field::Surface => {
                let edges = match setup.surface {
                    Surface::Flat => "None",
                    Surface::Cylinder => "Sides (cylinder)",
                    Surface::Torus => "All (torus)",
                };
                ("Edges that join", one_of(edges.to_owned()))
            }
            Field::Exact => ("A longer run", either(["Counts", "Doesn't"], setup.exact)),
            Field::Misere => ("Making a run", either(["Wins", "Loses"], setup.misere)),
            Field::First => {
                let usual = if draft.start.board.is_some() { "Automatic" } else { "As usual" };
                (
                    "Who moves first",
                    one_of(
                        draft
                            .start
                            .first(setup.players)
                            .map_or(usual.to_owned(), |first| draft.name(first)),
                    ),
                )
            }
            Field::Start => {
                let has_board = draft.start.board.is_some();
                let edit = Tool::new(if has_board { "Edit…" } else { "Set up…" }, step(1))
                    .main_if(has_board);
                (
                    "The board starts",
                    buttons([Tool::new("Empty", step(-1)).main_if(!has_board), edit], side),
                )
            }
            Field::Rotation => (
                "Who starts a rematch",
                either(["The same", "In turns"], context.preferences.rotates),
            ),
            Field::Preset | Field::Name(_) | Field::Color(_) | Field::Control(_) => return None,
        };
        let problem =
            self.problem(field).map(|problem| container(warning(problem)).padding([2, 8]));
        Some(column![self.labelled(field, text(label), value, side), problem].into())
    }

    fn labelled<'a>(
        &self,
        field: Field,
        label: text::Text<'a>,
        value: Element<'a, Message>,
        side: f32,
    ) -> Element<'a, Message> {
        let label = container(label.line_height(1.1)).padding([0, 4]).width(Fill);
        self.highlighted(
            field,
            row![label, container(value).width(value_width(side))].align_y(Center),
        )
    }

    /// Folded, it names the rules that it hides.
    fn fold(&self, side: f32) -> Element<'_, Message> {
        let setup = self.draft.setup;
        let hidden = [
            setup.surface.joins_sides().then(|| setup.surface.to_string().to_lowercase()),
            setup.exact.then(|| "exact".to_owned()),
            setup.misere.then(|| "misère".to_owned()),
            (setup.stones != 1).then(|| format!("{} a turn", setup.stones)),
            (setup.first_stones != 1).then(|| format!("{} at first", setup.first_stones)),
            self.draft.start.board.as_ref().map(|_| "a set start".to_owned()),
            self.draft
                .start
                .first(setup.players)
                .map(|first| format!("{} first", self.draft.name(first))),
        ];
        let hidden: Vec<_> = hidden.into_iter().flatten().filter(|_| !self.is_unfolded).collect();
        let hidden = tinted(hidden.join(", "), |colors| colors.accent).size(13);
        let label = if self.is_unfolded { "Fewer rules" } else { "More rules…" };
        self.labelled(
            Field::More,
            hidden,
            Tool::new(label, Message::Step(Field::More, 1)).button(Fill, side),
            side,
        )
    }

    /// What is wrong with the rules, if this line can mend it.
    fn problem(&self, field: Field) -> Option<String> {
        use Number::*;
        Some(match (self.draft.rules().err()?, field) {
            (RulesError::Connect { longer_side, .. }, Field::Number(Connect)) => {
                format!("On this board a run can be 1 to {longer_side} long.")
            }
            (RulesError::Width(_), Field::Number(Width)) => {
                format!("A board can have 1 to {} columns.", Rules::MAX_SIDE)
            }
            (RulesError::Height(_), Field::Number(Height)) => {
                format!("A board can have 1 to {} rows.", Rules::MAX_SIDE)
            }
            (error @ RulesError::Players(_), Field::Number(Players)) => sentence(error),
            (RulesError::Misere(_), Field::Number(Players) | Field::Misere) => {
                TWO_PLAYERS.to_owned()
            }
            (RulesError::Stones(_), Field::Number(Stones))
            | (RulesError::FirstStones(_), Field::Number(FirstStones)) => {
                format!("A turn can have 1 to {} pieces.", Rules::MAX_STONES)
            }
            _ => return None,
        })
    }
}

impl Number {
    fn label(self, is_misere: bool) -> &'static str {
        match self {
            Self::Width => "Columns",
            Self::Height => "Rows",
            Self::Connect if is_misere => "In a row to lose",
            Self::Connect => "In a row to win",
            Self::Players => "Players",
            Self::Stones => "Pieces a turn",
            Self::FirstStones => "Pieces in the first turn",
        }
    }
}

fn clock_name(clock: TimeControl) -> String {
    let minutes = clock.initial().as_secs_f32() / 60.0;
    match clock.increment() {
        Duration::ZERO => format!("{minutes} min"),
        added => format!("{minutes} min + {} s", added.as_secs_f32()),
    }
}
