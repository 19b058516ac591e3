//! The game screen's layout.

use iced::widget::{Row, column, container, row, space, text};
use iced::{Center, Element, Fill, Shrink};

use super::spinner::Spinner;
use super::{Hint, Message, Play};
use crate::gui::action::Action;
use crate::gui::parts::{PANEL_WIDTH, control, faint, labelled, tinted, warning};
use crate::gui::store::Preferences;
use crate::gui::style::Emphasis;
use crate::rules::Outcome;

/// The height of the words under the board: three lines of the coach's in the smallest window.
pub(super) const PROMPT: f32 = 48.0;

impl Play {
    /// `notices` go at the top of the panel, where they don't move the board.
    pub fn view<'a>(
        &'a self,
        preferences: Preferences,
        notices: impl IntoIterator<Item = Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let board = Element::from(self.scene(preferences)).map(Message::Board);
        let prompt = container(self.prompt(preferences)).center_x(Fill).center_y(PROMPT).clip(true);
        let panel = column![column(notices.into_iter().map(spaced)), self.panel(preferences)];
        let body = row![column![board, prompt], panel.width(PANEL_WIDTH)].spacing(14);
        column![self.header(preferences), body].spacing(12).padding([10, 14]).into()
    }

    fn header(&self, preferences: Preferences) -> Element<'_, Message> {
        let player = match self.shown().outcome() {
            Some(Outcome::Won(winner)) => Some(winner),
            _ => self.shown().to_move(),
        };
        // With a detail, two lines share the header's height.
        let (size, spacing) = if self.detail().is_some() { (19, 1.05) } else { (21, 1.3) };
        let status =
            text(self.status()).size(size).line_height(spacing).wrapping(text::Wrapping::None);
        let detail = self.detail().map(|detail| {
            tinted(detail, |colors| colors.accent).line_height(1.14).wrapping(text::Wrapping::None)
        });
        let headline = row![
            player.map(|player| self.session.looks()[player.index()].icon(32)),
            column![status, detail],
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
            let main = match self.lesson() {
                Some(lesson) if lesson.is_asked() => {
                    row![button("Tell me", Action::Hint, Emphasis::Main)]
                }
                Some(_) => row![
                    button("Next", Action::NextMistake, Emphasis::Main),
                    plain(label, Action::PlayOn)
                ],
                None => row![button(label, Action::PlayOn, Emphasis::Main)],
            };
            main.push(plain("To the end", Action::Last))
        } else if !self.can(Action::PlayAgain) {
            row![plain("Edit", Action::Edit), button("New game", Action::NewGame, Emphasis::Main)]
        } else if self.shown().outcome().is_some() {
            row![
                button("Play again", Action::PlayAgain, Emphasis::Main),
                button("Review", Action::Review, Emphasis::Plain.chosen_if(self.review.is_some())),
                plain("New game", Action::NewGame),
            ]
        } else if self.session.is_by_hand() {
            row![
                self.session.can_redo().then(|| plain("Redo", Action::Redo)),
                plain("Undo", Action::Undo),
                plain("Edit", Action::Edit),
                button("Play on", Action::PlayOn, Emphasis::Main),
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
        let coached = |words: String| text(words).size(14).line_height(1.14);
        let line = match (&self.remark, self.aim.typed(), &self.analyst.hint, self.lesson()) {
            (Some(remark), ..) => warning(remark).size(14),
            (_, typed, ..) if !typed.is_empty() => text(format!("Column {typed}_")).size(20),
            (_, _, Hint::Coming, _) => faint("Looking for a good move…"),
            (_, _, Hint::Given(hint), _) => coached(hint.text().to_owned()),
            (.., Some(lesson)) => coached(lesson.words()),
            _ if self.review.is_some() => {
                faint("Click a move or the graph. J goes to the next mistake.")
            }
            _ if !self.can(Action::PlayAgain) => text("This position is a finished game."),
            _ if self.shown().outcome().is_some() => text("Play again?"),
            _ => match self.alarm().filter(|_| preferences.shows_threats) {
                Some(alarm) => warning(alarm).size(14),
                None => faint(self.instructions()),
            },
        };
        line.center().into()
    }
}

pub(super) fn spaced<'a, Message: 'a>(notice: Element<'a, Message>) -> Element<'a, Message> {
    column![notice, space().height(8)].into()
}
