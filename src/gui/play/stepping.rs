//! "Show me" on the game screen: its card, and what each input does while a line is on the board.

use super::Message;
use crate::gui::action::Action;
use crate::gui::board::Gesture;
use crate::gui::keys::Key;
use crate::gui::stage::{Headline, Mood, Words};
use crate::gui::tool::Tool;
use crate::gui::walkthrough::Walkthrough;

pub(super) struct Response {
    /// Whether the line stays on the board.
    pub goes_on: bool,
    /// Whether the message is to do nothing else.
    pub is_used: bool,
}

/// The keys that step do so, and any other input but a zoom ends it. A click then plays no move.
pub(super) fn respond(walkthrough: &mut Walkthrough, message: &Message) -> Response {
    let action = match *message {
        Message::Act(action) => Some(action),
        Message::Pressed(press) => match press.key {
            Key::Enter | Key::Space | Key::Arrow(1.., _) => Some(Action::Forward),
            Key::Arrow(..=-1, _) => Some(Action::Back),
            key => Action::for_key(key),
        },
        Message::Board(Gesture::Clicked(_) | Gesture::Touched(_)) => None,
        _ => return Response { goes_on: true, is_used: false },
    };
    // A key that is held down stops at the line's end, or it would go on to play a move.
    let is_held = matches!(message, Message::Pressed(press) if press.repeat);
    let (goes_on, is_used) = match action {
        Some(Action::Forward | Action::Hint) => (walkthrough.step(1) || is_held, true),
        Some(Action::Back) => (walkthrough.step(-1) || is_held, true),
        Some(Action::ZoomIn | Action::ZoomOut | Action::Fit) => (true, false),
        other => (false, other.is_none_or(|action| action == Action::Dismiss)),
    };
    Response { goes_on, is_used }
}

pub(super) fn headline(walkthrough: &Walkthrough) -> Headline<Message> {
    let next = if walkthrough.is_at_end() { "Done" } else { "Next" };
    let buttons = vec![
        Tool::of(Action::Forward, next).main_if(true),
        Tool::of(Action::Back, "Back"),
        Tool::of(Action::Dismiss, "Close"),
    ];
    let (title, words) = (walkthrough.title(), Words::Plain(walkthrough.words().to_owned()));
    Headline { look: None, title, detail: None, mood: Mood::Calm, words, buttons: vec![buttons] }
}
