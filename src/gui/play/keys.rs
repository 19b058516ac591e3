//! What a key means on the game screen, where that depends on what is on show.

use super::{Message, Play};
use crate::gui::action::Action;
use crate::gui::friends::Room;
use crate::gui::keys::{Key, Press};
use crate::rooms::RoomAction;

/// Nothing, for a key that aims or types a move.
pub(super) fn meaning(play: &Play, press: Press) -> Option<Message> {
    if let Some(is_yes) = play.prompt.as_ref().and_then(|it| it.answer_by(press)) {
        return Some(Message::Answer(is_yes));
    }
    let choice = match press.key {
        Key::Digit(digit @ 1..) if !press.repeat => play.choices().get(usize::from(digit) - 1),
        _ => None,
    };
    let has_offer = play.session.room().is_some_and(Room::has_offer);
    Some(match (press.key, choice) {
        (key, _) if play.aim.wants(key) => return None,
        (_, Some(&choice)) => Message::Choose(choice),
        (Key::Escape, _) if play.is_analysing() && !press.repeat => Action::AnalysisBoard.into(),
        (Key::Escape, _) if play.is_earlier() => Message::Show(usize::MAX),
        (Key::Escape, _) if has_offer && !press.repeat => Message::Send(RoomAction::Decline),
        (Key::Escape, _) => Action::Decline.into(),
        (Key::Tab { backwards }, _) => Message::ChangeLine(if backwards { -1 } else { 1 }),
        _ => Action::for_press(press)?.into(),
    })
}
