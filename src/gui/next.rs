//! What a screen returns to the window, once it has taken in a message.

use std::path::PathBuf;

use iced::Task;

use super::action::Action;
use crate::formats::{Config, SavedGame};
use crate::players::Level;
use crate::rules::Diagram;

pub(super) enum Next<Message> {
    /// The screen stays, and has this work to do.
    Run(Task<Message>),
    Ask(Box<Request>),
}

pub(super) enum Request {
    /// An action that concerns the whole window.
    Act(Action),
    /// Goes back to the screen underneath.
    Close,
    Start(Config),
    /// Plays on from a position that was edited or analysed.
    PlayOn(SavedGame),
    /// Opens the analysis board, after this many of the moves.
    Analyse(SavedGame, usize),
    /// Opens the editor.
    Edit(Config, Diagram),
    /// Opens the new-game screen, with this as its start.
    Form(Config, Diagram),
    /// Takes up a game from this file of the archive.
    Reopen(SavedGame, PathBuf),
    Review(SavedGame),
    /// The computers are to play at this level.
    Level(Level),
    Tell(Result<String, String>),
}

impl<Message: Send + 'static> Next<Message> {
    pub fn stay() -> Self {
        Self::Run(Task::none())
    }

    pub fn map<Outer: Send + 'static>(self, wrap: fn(Message) -> Outer) -> Next<Outer> {
        match self {
            Self::Run(task) => Next::Run(task.map(wrap)),
            Self::Ask(request) => Next::Ask(request),
        }
    }
}

impl<Message> From<Task<Message>> for Next<Message> {
    fn from(task: Task<Message>) -> Self {
        Self::Run(task)
    }
}

impl<Message> From<Request> for Next<Message> {
    fn from(request: Request) -> Self {
        Self::Ask(Box::new(request))
    }
}
