//! The screens that can lie over the game.

use iced::Element;

use super::Message;
use crate::gui::aim::Aim;
use crate::gui::context::Context;
use crate::gui::editor::{self, Editor};
use crate::gui::friends::form::{self, Form};
use crate::gui::keys::Press;
use crate::gui::next::Next;
use crate::gui::past::{self, Past};
use crate::gui::play::{self, Play};
use crate::gui::puzzles::{self, Puzzles};
use crate::gui::setup::{self, Setup};

pub(in crate::gui) enum Screen {
    Setup(Box<Setup>),
    Editor(Box<Editor>),
    Puzzles(Box<Puzzles>),
    /// The analysis board of another game than the one being played.
    Analysis(Box<Play>),
    Past(Past),
    Friends(Box<Form>),
}

impl Screen {
    /// Nothing, if the message is another screen's.
    pub(super) fn update(&mut self, message: Message) -> Option<Next<Message>> {
        Some(match (self, message) {
            (Self::Setup(it), Message::Setup(message)) => it.update(message).map(Message::Setup),
            (Self::Editor(it), Message::Editor(message)) => it.update(message).map(Message::Editor),
            (Self::Puzzles(it), Message::Puzzles(message)) => {
                it.update(message).map(Message::Puzzles)
            }
            (Self::Analysis(it), Message::Analysis(message)) => {
                it.update(message).map(Message::Analysis)
            }
            (Self::Past(it), Message::Past(message)) => it.update(message).map(Message::Past),
            (Self::Friends(it), Message::Friends(message)) => {
                it.update(message).map(Message::Friends)
            }
            _ => return None,
        })
    }

    pub(super) fn pressed(&self, press: Press) -> Message {
        match self {
            Self::Setup(_) => Message::Setup(setup::Message::Pressed(press.key)),
            Self::Editor(_) => Message::Editor(editor::Message::Pressed(press)),
            Self::Puzzles(_) => Message::Puzzles(puzzles::Message::Pressed(press)),
            Self::Analysis(_) => Message::Analysis(play::Message::Pressed(press)),
            Self::Past(_) => Message::Past(past::Message::Pressed(press)),
            Self::Friends(_) => Message::Friends(form::Message::Pressed(press.key)),
        }
    }

    pub(super) fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        match self {
            Self::Setup(setup) => setup.view(context).map(Message::Setup),
            Self::Editor(editor) => editor.view(context).map(Message::Editor),
            Self::Puzzles(puzzles) => puzzles.view(context).map(Message::Puzzles),
            Self::Analysis(play) => play.view(context).map(Message::Analysis),
            Self::Past(past) => past.view(context).map(Message::Past),
            Self::Friends(form) => form.view(context).map(Message::Friends),
        }
    }

    pub(super) fn title(&self) -> String {
        match self {
            Self::Setup(_) => "New game".to_owned(),
            Self::Editor(_) => "Set up a position".to_owned(),
            Self::Puzzles(puzzles) => puzzles.status(),
            Self::Analysis(play) => play.title(),
            Self::Past(past) => past.title().to_owned(),
            Self::Friends(form) => form.title().to_owned(),
        }
    }

    pub(super) fn aim(&mut self) -> Option<&mut Aim> {
        match self {
            Self::Editor(editor) => Some(&mut editor.aim),
            Self::Puzzles(puzzles) => Some(&mut puzzles.aim),
            Self::Analysis(play) => Some(&mut play.aim),
            Self::Setup(_) | Self::Past(_) | Self::Friends(_) => None,
        }
    }
}
