//! The puzzle screen's layout and words.

use iced::widget::{column, container, row, text};
use iced::{Center, Element, Fill, Shrink};

use super::{Message, Puzzles, Stage};
use crate::gui::action::Action;
use crate::gui::board::Scene;
use crate::gui::parts::{PANEL_WIDTH, card, counted, faint, labelled, sentence, tipped, warning};
use crate::gui::play::view::{PROMPT, spaced};
use crate::gui::store::{Preferences, Streak};
use crate::gui::style::Emphasis;
use crate::gui::wording;

impl Puzzles {
    pub fn scene(&self, preferences: Preferences) -> Scene<'_> {
        let mut scene = self.play.scene(preferences);
        let marks = &mut scene.marks;
        match (self.stage, &self.puzzle) {
            (Stage::Wrong(cell), _) => {
                marks.mistaken = Some(cell);
                marks.preview.take_if(|preview| preview.0 == cell);
            }
            (Stage::Shown, Some(puzzle)) => marks.line = self.play.landings(puzzle.solution()),
            _ => {}
        }
        if !self.is_asking() {
            (marks.aim, marks.preview) = (None, None);
        }
        scene
    }

    pub fn status(&self) -> String {
        match (self.stage, &self.puzzle) {
            (Stage::Solved, _) => "Solved!".to_owned(),
            (Stage::Making | Stage::Unavailable(_), _) | (_, None) => "Puzzles".to_owned(),
            (_, Some(puzzle)) => {
                let name = wording::name_of(self.play.session.seat(puzzle.game().turn()));
                format!("{name} to win in {}", puzzle.wins_in())
            }
        }
    }

    pub fn view<'a>(
        &'a self,
        preferences: Preferences,
        notice: Option<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let board = Element::from(self.scene(preferences)).map(Message::Board);
        let prompt = container(self.prompt()).center_x(Fill).center_y(PROMPT).clip(true);
        let about = "Exactly one move forces a win in time. The puzzles get longer while you solve \
                     them at the first try, and shorter when you don't.";
        let cards =
            column![streak(preferences.puzzles), card(faint(about)).padding([8, 12])].spacing(8);
        let panel = column![notice.map(spaced), cards].width(PANEL_WIDTH);
        let body = row![column![board, prompt], panel].spacing(14);
        column![self.header(), body].spacing(12).padding([10, 14]).into()
    }

    fn header(&self) -> Element<'_, Message> {
        let solver =
            self.puzzle.as_ref().filter(|_| self.stage != Stage::Making).map(|it| it.game().turn());
        let icon = solver.map(|player| self.play.session.looks()[player.index()].icon(32));
        let status = text(self.status()).size(21).wrapping(text::Wrapping::None);
        let headline =
            container(row![icon, status].spacing(9).align_y(Center)).width(Fill).clip(true);
        let button = |label, action: Action, key, emphasis| {
            tipped(labelled(label, emphasis, Shrink).on_press(action.into()), label, key)
        };
        let buttons = row![
            self.is_asking().then(|| button("Show the answer", Action::Hint, "H", Emphasis::Plain)),
            self.is_over().then(|| button(
                "Next puzzle",
                Action::NextMistake,
                "Enter",
                Emphasis::Main
            )),
            self.is_over().then(|| button("Again", Action::PlayAgain, "R", Emphasis::Plain)),
            button("Back to the game", Action::Puzzles, "Escape", Emphasis::Plain),
        ];
        row![headline, buttons.spacing(6)].spacing(8).height(36).align_y(Center).into()
    }

    fn prompt(&self) -> Element<'_, Message> {
        let (game, placement) = (self.play.shown(), self.config.rules().placement());
        let line = match (self.stage, &self.puzzle, &self.play.remark) {
            (Stage::Unavailable(error), ..) => warning(sentence(error)).size(14),
            (Stage::Making, ..) | (_, None, _) => faint("Making a puzzle…"),
            (.., Some(remark)) => warning(remark).size(14),
            _ if !self.play.aim.typed().is_empty() => {
                text(format!("Column {}_", self.play.aim.typed())).size(20)
            }
            (Stage::Judging, ..) => faint("…"),
            (Stage::Wrong(cell), ..) => {
                let tried = sentence(format_args!(
                    "{} doesn't win in time",
                    placement.move_to(cell).in_words()
                ));
                warning(format!("{tried} Try another move.")).size(14)
            }
            (Stage::Solved, ..) => text("Well done. Enter brings the next puzzle."),
            (Stage::Shown, Some(puzzle), _) => {
                let first = puzzle.solution().first().map(|mv| mv.in_words()).unwrap_or_default();
                text(format!(
                    "It starts with {first}. The numbers show the rest, against the best defence."
                ))
            }
            (Stage::Asking, Some(puzzle), _) => {
                let plies = puzzle.game().ply() + 1..game.ply();
                let replies = plies.filter(|&ply| {
                    game.mover_at(ply) != game.turn() && game.mover_at(ply + 1) == game.turn()
                });
                let left = counted(puzzle.wins_in().saturating_sub(replies.count()), "turn");
                match game.ply() == puzzle.game().ply() {
                    true => text(format!(
                        "{} You have {left}, whatever the replies.",
                        wording::goal(game.rules())
                    )),
                    false => text(format!("Right. You have {left} left.")),
                }
            }
        };
        line.center().into()
    }
}

fn streak<'a>(streak: Streak) -> Element<'a, Message> {
    let figure =
        |count: u32, label| column![text(count).size(30), faint(label)].width(Fill).align_x(Center);
    card(row![figure(streak.solved, "in a row"), figure(streak.best, "at best")]).padding(10).into()
}
