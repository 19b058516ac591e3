//! What a screen returns to the window, once it has taken in a message.

use iced::Task;

use super::action::Action;
use super::editor::Draft;
use super::friends::Order;
use super::session::Session;
use super::store::{Progress, Slot, Stored};
use crate::rooms::Invitation;
use crate::{Config, Diagram, Event, Level, SavedGame};

/// The screen's own work, and what it asks of the window.
pub(super) struct Next<Message> {
    pub task: Task<Message>,
    pub requests: Vec<Request>,
}

pub(super) enum Request {
    /// An action that concerns the whole window.
    Act(Action),
    /// Goes back to the screen underneath.
    Close,
    /// These things have happened at the screen's table.
    Changed(Vec<Event>),
    /// The editor's position has changed.
    Edited(Draft),
    /// It is back where it began, and needs no file.
    Unedited(Slot),
    Progress(Progress),
    /// Opens the lesson with this index.
    Lesson(usize),
    Start(Config),
    PlayByLink(Config),
    /// Goes into a room that has just been opened for this game.
    Enter {
        invitation: Invitation,
        config: Config,
        is_hosted: bool,
        join: Option<Order>,
    },
    /// For the room of the game being played.
    Send(Order),
    /// The person's name, and any server that they have used.
    Remember {
        name: String,
        server: Option<String>,
    },
    /// Puts a game that goes on from the one on show in its place.
    PlayOn(Box<Session>),
    /// Plays from a position that was edited.
    PlayPosition(SavedGame),
    AnalysePosition(SavedGame),
    /// Opens the editor.
    Edit(Config, Diagram),
    /// Opens the new-game screen, with this as its start.
    Form(Config, Diagram),
    Reopen(Stored),
    Review(Stored),
    /// Opens the analysis board on a game from somebody's file.
    Study {
        saved: Box<SavedGame>,
        reviews: bool,
    },
    /// The computers are to play at this level.
    Level(Level),
    Tell(Result<String, String>),
}

impl<Message: Send + 'static> Next<Message> {
    pub fn stay() -> Self {
        Task::none().into()
    }

    pub fn and(mut self, requests: impl IntoIterator<Item = Request>) -> Self {
        self.requests.extend(requests);
        self
    }

    pub fn map<Outer: Send + 'static>(self, wrap: fn(Message) -> Outer) -> Next<Outer> {
        Next { task: self.task.map(wrap), requests: self.requests }
    }
}

impl<Message> From<Task<Message>> for Next<Message> {
    fn from(task: Task<Message>) -> Self {
        Self { task, requests: Vec::new() }
    }
}

impl<Message> From<Request> for Next<Message> {
    fn from(request: Request) -> Self {
        Self { task: Task::none(), requests: vec![request] }
    }
}
