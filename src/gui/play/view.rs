//! The game screen's layout, and its words on the state of the game.

use iced::widget::{Row, column, container, row, space, text};
use iced::{Center, Element, Fill, Shrink};

use super::spinner::Spinner;
use super::{Hint, Message, Play};
use crate::gui::action::Action;
use crate::gui::parts::{control, faint, labelled, named, shortened, warning};
use crate::gui::store::Preferences;
use crate::gui::style::Emphasis;
use crate::gui::verdict::Length;
use crate::rules::{Outcome, PlayerId};

const PANEL_WIDTH: f32 = 224.0;

impl Play {
    /// `notices` go at the top of the panel, where they don't move the board.
    pub fn view<'a>(
        &'a self,
        preferences: Preferences,
        notices: impl IntoIterator<Item = Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let board = Element::from(self.scene(preferences)).map(Message::Board);
        let prompt = container(self.prompt(preferences)).center_x(Fill).center_y(36).clip(true);
        let panel = column![column(notices.into_iter().map(spaced)), self.panel(preferences)];
        let body = row![column![board, prompt], panel.width(PANEL_WIDTH)].spacing(14);
        column![self.header(preferences), body].spacing(12).padding([10, 14]).into()
    }

    fn name(&self, player: PlayerId) -> String {
        shortened(self.session.seat(player).name(), 24)
    }

    pub fn status(&self) -> String {
        let game = self.shown();
        let is_you = |player| self.name(player) == "You";
        match (game.to_move(), game.outcome()) {
            _ if self.earlier.is_some() => match game.ply() {
                0 => "The start".to_owned(),
                ply => format!("After move {ply} of {}", self.session.game().ply()),
            },
            (Some(player), _) if self.is_waiting_for_computer() => {
                format!("{} is thinking", self.name(player))
            }
            (Some(_), _) if self.person_to_move().is_none() => "Paused".to_owned(),
            (Some(player), _) if is_you(player) => "Your move".to_owned(),
            (Some(player), _) => format!("{} to move", self.name(player)),
            (_, Some(Outcome::Won(player))) if is_you(player) => "You win!".to_owned(),
            (_, Some(Outcome::Won(player))) => format!("{} wins!", self.name(player)),
            _ => "It's a draw".to_owned(),
        }
    }

    fn header(&self, preferences: Preferences) -> Element<'_, Message> {
        let player = match self.shown().outcome() {
            Some(Outcome::Won(winner)) => Some(winner),
            _ => self.shown().to_move(),
        };
        let headline = row![
            player.map(|player| self.session.looks()[player.index()].icon(32)),
            text(self.status()).size(21).wrapping(text::Wrapping::None),
            self.is_waiting_for_computer()
                .then_some(Spinner { is_animated: preferences.is_animated }),
        ];
        let headline = container(headline.spacing(9).align_y(Center)).width(Fill).clip(true);
        row![headline, self.buttons().spacing(6)].spacing(8).height(36).align_y(Center).into()
    }

    /// Only those that make sense now.
    fn buttons(&self) -> Row<'_, Message> {
        let button = |label, action, emphasis| {
            control(labelled(label, emphasis, Shrink), action, self.can(action))
        };
        let plain = |label, action| button(label, action, Emphasis::Plain);
        let particular = if self.earlier.is_some() {
            let label = if self.review.is_some() { "Try from here" } else { "Play from here" };
            row![button(label, Action::PlayOn, Emphasis::Main), plain("To the end", Action::Last)]
        } else if self.shown().outcome().is_some() {
            row![
                button("Play again", Action::PlayAgain, Emphasis::Main),
                button("Review", Action::Review, Emphasis::Plain.chosen_if(self.review.is_some())),
                plain("New game", Action::NewGame),
            ]
        } else {
            row![
                self.session.can_redo().then(|| plain("Redo", Action::Redo)),
                plain("Undo", Action::Undo),
                self.session.has_people().then(|| plain("Hint", Action::Hint)),
                plain("New game", Action::NewGame),
            ]
        };
        particular.push(plain("Menu", Action::Menu))
    }

    /// The line under the board.
    fn prompt(&self, preferences: Preferences) -> Element<'_, Message> {
        let mistake = self.review.as_ref().and_then(|review| review.mistake_at(self.shown().ply()));
        let line = match (&self.remark, self.aim.typed(), self.analyst.hint, mistake) {
            (Some(remark), ..) => warning(remark).size(14),
            (_, typed, ..) if !typed.is_empty() => text(format!("Column {typed}_")).size(20),
            (_, _, Hint::Coming, _) => faint("Looking for a good move…"),
            (_, _, Hint::Given(mv, verdict), _) => {
                text(format!("Try {}: {}.", named(mv), verdict.text(Length::Full)))
            }
            (.., Some(note)) => text(note.explanation()).size(13),
            _ if self.review.is_some() => {
                faint("Click a move or the graph. J goes to the next mistake.")
            }
            _ if self.shown().outcome().is_some() => text("Play again?"),
            _ => match self.alarm().filter(|_| preferences.shows_threats) {
                Some(alarm) => warning(alarm).size(14),
                None => faint(self.instructions()),
            },
        };
        line.center().into()
    }

    /// The open threat that comes due first.
    fn alarm(&self) -> Option<String> {
        let game = self.shown();
        let wait = |player: PlayerId| game.turn_order().wait(game.turn(), player);
        let open = self.threats().into_iter().filter(|threat| threat.is_playable());
        let threat = open.min_by_key(|threat| wait(threat.player()))?;
        let mv = game.rules().placement().move_to(threat.cell());
        Some(format!("{} can win with {}.", self.name(threat.player()), named(mv)))
    }

    fn instructions(&self) -> String {
        let rules = self.shown().rules();
        let how = match rules.width() {
            _ if self.earlier.is_some() => {
                return "Page Up and Page Down step through the game.".to_owned();
            }
            _ if !self.session.has_people() => return rules.to_string(),
            _ if self.is_free() => "Click a cell, or use the arrows and Enter.",
            ..=9 => "Click a column, or press its number.",
            _ => "Click a column, or type its number and Enter.",
        };
        format!("Get {} in a row. {how} Press\u{a0}?\u{a0}for\u{a0}all\u{a0}keys.", rules.connect())
    }
}

fn spaced(notice: Element<'_, Message>) -> Element<'_, Message> {
    column![notice, space().height(8)].into()
}
