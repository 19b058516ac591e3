//! The new-game screen's layout: the form with the rules and the seats, beside the gallery.

use std::time::Duration;

use iced::widget::{Column, button, column, container, mouse_area, row, text, text_input};
use iced::{Center, Element, Fill, Shrink, Size};

use super::draft::{Number, SeatDraft, palette};
use super::{FORM, Field, Message, Setup, gallery};
use crate::gui::action::Action;
use crate::gui::art::{Icon, Look};
use crate::gui::context::Context;
use crate::gui::parts::{GAP, card, one_line, scrolling, sentence, text_field, tinted, warning};
use crate::gui::platform::IS_PAGE;
use crate::gui::style::{self, Emphasis};
use crate::gui::tool::{Tool, arrows, buttons, stepper};
use crate::gui::{page, wording};
use crate::{Placement, Rules, RulesError, Surface, TimeControl};

const FORM_WIDTH: f32 = 372.0;
const TWO_PLAYERS: &str = "Misère, where a run loses, is for two players only.";

/// Room for a level's name between two buttons with this side.
fn value_width(side: f32) -> f32 {
    2.0 * side + if side > 40.0 { 96.0 } else { 110.0 }
}

impl Setup {
    pub fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        let is_valid = self.draft.rules().is_ok();
        let start =
            Tool::new("Start", Message::Start).icon(Action::PlayOn.icon()).tip("Start", "Enter");
        let start = start.main_if(true).only_if(is_valid).button(100, page::BAR);
        let file = |action, label| Tool::of(action, label).raised();
        let files = [file(Action::Open, "Open…"), file(Action::Save, "Save…").only_if(is_valid)];
        let cards = [self.preview.view(&self.draft), self.rules(context), self.seats(context)];
        let [preview, rules, seats] = cards.map(card);
        let room = page::width(context) - FORM_WIDTH - 2.0 * GAP;
        let gallery =
            |room| gallery::view(&self.presets, self.preset(), self.focus == Field::Preset, room);
        let form = |cards: Column<'a, _>| scrolling(FORM, cards.spacing(GAP));
        let (bar, body) = if room < 230.0 {
            (row![], form(column![gallery(None), rules, seats, preview, buttons(files, page::BAR)]))
        } else {
            let gallery = gallery(Some(Size::new(room, context.size.height - page::BAR - 42.0)));
            let form = container(form(column![preview, rules, seats])).width(FORM_WIDTH);
            let files = row(files.map(|it| it.button(Shrink, page::BAR)));
            (files, row![gallery, form].spacing(GAP + 4.0).into())
        };
        page::view(context, "New game", Message::Cancel, bar.push(start), body)
    }

    fn highlighted<'a>(
        &self,
        field: Field,
        content: impl Into<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let content =
            container(content).padding([2, 4]).style(style::row_outline(self.focus == field));
        mouse_area(content).on_release(Message::Focus(field)).into()
    }

    fn seats(&self, context: Context) -> Element<'_, Message> {
        let seats = self.draft.seats().iter().enumerate();
        column(seats.map(|(index, seat)| self.seat(index, seat, context))).into()
    }

    /// The swatches unfold while the colour has the focus.
    fn seat<'a>(
        &'a self,
        index: usize,
        seat: &'a SeatDraft,
        context: Context,
    ) -> Element<'a, Message> {
        let side = context.target();
        let swatch = move |look: Look, is_chosen, message| {
            let style = Emphasis::Flat.chosen_if(is_chosen).style();
            let swatch = button(container(look.icon(26)).center(Fill)).on_press(message);
            swatch.padding(0).height(side).style(style)
        };
        let (color, control) = (Field::Color(index), Field::Control(index));
        let is_open = self.focus == color;
        let toggle = Message::Focus(if is_open { control } else { color });
        let piece = swatch(Look::new(seat.color, index), is_open, toggle).width(side);
        let name = text_input("Name", &seat.name)
            .id(Field::Name(index).id())
            .on_input(move |name| Message::Named(index, name))
            .on_submit(Message::Start);
        let name = text_field(name, &seat.name, side, Message::Step(Field::Name(index), 1));
        let name = if IS_PAGE { self.highlighted(Field::Name(index), name) } else { name };
        let player = one_line(text(wording::control_name(seat.control)));
        let player = stepper(arrows(|by| Message::Step(control, by)), player, side);
        // On a phone, a name beside its player would have no room.
        let (beside, under) = match context.is_small() {
            true => (None, Some(self.labelled(control, text("Played by"), player, side))),
            false => {
                (Some(self.highlighted(control, container(player).width(value_width(side)))), None)
            }
        };
        let line = row![piece, name, beside].spacing(2).align_y(Center);
        let warnings = seat.control.is_person().then(|| self.line(Field::Warnings(index), context));
        let swatch =
            |it| swatch(Look::new(it, index), it == seat.color, Message::Colored(index, it));
        let swatches = palette().map(|named| swatch(named.color()).width(Fill).into());
        column![
            line,
            is_open.then(|| self.highlighted(color, row(swatches))),
            under,
            warnings.flatten()
        ]
        .into()
    }

    fn rules(&self, context: Context) -> Element<'_, Message> {
        column(
            Field::rules(self.is_unfolded, &self.draft)
                .filter_map(|field| self.line(field, context)),
        )
        .into()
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
                let steps = [(Icon::MINUS, -1), (Icon::PLUS, 1)];
                let steps = steps.map(|(icon, by)| Tool::new("", step(by)).icon(icon));
                let value = text(draft.number(number)).size(16);
                (number.label(setup.misere), stepper(steps, value, side))
            }
            Field::Opponents => (
                "Opponents",
                one_of(draft.opponents().map_or("Mixed".into(), wording::control_name)),
            ),
            Field::Placement => {
                ("Pieces", either(["Drop", "Anywhere"], setup.placement == Placement::Free))
            }
            Field::Swap2 => ("A fair opening", either(["None", "Swap2"], draft.opening.is_some())),
            Field::Clock => ("Clock", one_of(draft.clock.map_or("None".to_owned(), clock_name))),
            Field::More => return Some(self.fold(side)),
            Field::Surface => {
                let edges = match setup.surface {
                    Surface::Flat => "None",
                    Surface::Cylinder => "Sides (cylinder)",
                    _ => "All (torus)",
                };
                ("Edges that join", one_of(edges.to_owned()))
            }
            Field::Exact => ("A longer run", either(["Counts", "Doesn't"], setup.exact)),
            Field::Misere => ("Making a run", either(["Wins", "Loses"], setup.misere)),
            Field::Renju => ("Renju's fouls", either(["No", "Yes"], setup.renju)),
            Field::First => {
                let usual = if draft.start.board.is_some() { "Automatic" } else { "As usual" };
                ("Who moves first", one_of(draft.opener().unwrap_or(usual.to_owned())))
            }
            Field::Start => {
                let has_board = draft.start.board.is_some();
                let edit = Tool::new(if has_board { "Edit…" } else { "Set up…" }, step(1));
                let empty = Tool::new("Empty", step(-1)).main_if(!has_board);
                ("The board starts", buttons([empty, edit.main_if(has_board)], side))
            }
            Field::Rotation => (
                "Who starts a rematch",
                either(["The same", "In turns"], context.preferences.rotates),
            ),
            Field::Warnings(index) => ("Warn of threats", either(["No", "Yes"], self.warns(index))),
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
        let value = container(value).width(value_width(side));
        self.highlighted(field, row![label, value].align_y(Center))
    }

    /// Folded, it names the rules that it hides.
    fn fold(&self, side: f32) -> Element<'_, Message> {
        let setup = self.draft.setup;
        let hidden = [
            setup.surface.joins_sides().then(|| setup.surface.to_string().to_lowercase()),
            setup.exact.then(|| "exact".to_owned()),
            setup.misere.then(|| "misère".to_owned()),
            setup.renju.then(|| "Renju".to_owned()),
            (setup.stones != 1).then(|| format!("{} a turn", setup.stones)),
            (setup.first_stones != 1).then(|| format!("{} at first", setup.first_stones)),
            self.draft.start.board.as_ref().map(|_| "a set start".to_owned()),
            self.draft.opener().map(|name| name + " first"),
        ];
        let hidden: Vec<_> = hidden.into_iter().flatten().filter(|_| !self.is_unfolded).collect();
        let hidden = tinted(hidden.join(", "), |colors| colors.accent).size(13);
        let label = if self.is_unfolded { "Fewer rules" } else { "More rules…" };
        let button = Tool::new(label, Message::Step(Field::More, 1)).button(Fill, side);
        self.labelled(Field::More, hidden, button, side)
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
            (error @ RulesError::Renju, _) => {
                let setup = self.draft.setup;
                let is_at_odds = match field {
                    Field::Number(Connect) => setup.connect != 5,
                    Field::Number(Players) => setup.players != 2,
                    Field::Placement => setup.placement != Placement::Free,
                    other => other == Field::Renju,
                };
                is_at_odds.then(|| sentence(error))?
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
