//! The list of past games: its state, and what each message does to it.

mod entry;
mod view;

use std::fs;

use iced::Task;
use iced::keyboard::key::Named;
use iced::widget::operation::{RelativeOffset, snap_to};

use super::action::Action;
use super::art::density;
use super::background::{Job, Report};
use super::keys::{Key, Press};
use super::next::{Next, Request};
use super::store::Archive;
use crate::config::{Overrides, SavedGame};
use entry::Entry;

const LIST: &str = "past";
/// The games come in batches, so that the newest show at once.
const BATCH: usize = 12;

pub(super) struct Past {
    /// The newest first.
    entries: Vec<Entry>,
    is_loaded: bool,
    /// The one that the keys act on.
    chosen: usize,
    /// The chosen game is to be deleted, if that is asked for once more.
    is_deleting: bool,
    _loading: Job,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Act(Action),
    Pressed(Press),
    /// An empty batch is the last.
    Loaded(Report<Vec<Entry>>),
    Open(usize),
    Review(usize),
    Delete(usize),
    Keep,
    Close,
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl Past {
    pub fn new(archive: Option<Archive>) -> (Self, Task<Message>) {
        let (mut job, density) = (Job::default(), density());
        let task = job.start(move |stop, report| {
            let files: Vec<_> = archive.iter().flat_map(Archive::newest_first).collect();
            for batch in files.chunks(BATCH).take_while(|_| !stop.is_stopped()) {
                report(
                    batch.iter().map(|(time, file)| Entry::read(file, *time, density)).collect(),
                );
            }
            report(Vec::new());
        });
        let past = Self {
            entries: Vec::new(),
            is_loaded: false,
            chosen: 0,
            is_deleting: false,
            _loading: job,
        };
        (past, task.map(Message::Loaded))
    }

    pub fn update(&mut self, message: Message) -> Next<Message> {
        match message {
            Message::Act(action) => return Request::Act(action).into(),
            Message::Pressed(press) => return self.press(press),
            Message::Loaded(batch) => {
                if let Some(batch) = batch.fresh() {
                    self.is_loaded = batch.is_empty();
                    self.entries.extend(batch);
                }
            }
            Message::Open(index) => {
                return self.load(index, |saved, entry| Request::Reopen(saved, entry.file.clone()));
            }
            Message::Review(index) => {
                return self.load(index, |saved, _| match saved.game().ply() {
                    0 => Request::Analyse(saved, 0),
                    _ => Request::Review(saved),
                });
            }
            Message::Delete(index) if self.is_deleting && index == self.chosen => {
                return self.delete();
            }
            Message::Delete(index) => {
                (self.chosen, self.is_deleting) = (index, index < self.entries.len())
            }
            Message::Keep => self.is_deleting = false,
            Message::Close => return Request::Close.into(),
        }
        Next::stay()
    }

    fn press(&mut self, press: Press) -> Next<Message> {
        let last = self.entries.len().saturating_sub(1);
        let message = match (press.key, Action::for_press(press)) {
            (Key::Arrow(0, up), _) => {
                (self.chosen, self.is_deleting) =
                    (self.chosen.saturating_add_signed(-up).min(last), false);
                let y = self.chosen as f32 / last.max(1) as f32;
                return snap_to(LIST, RelativeOffset { x: 0.0, y }).into();
            }
            _ if press.repeat => return Next::stay(),
            (Key::Escape, _) if self.is_deleting => Message::Keep,
            (Key::Enter, _) if self.is_deleting => Message::Delete(self.chosen),
            (Key::Enter | Key::Space, _) => Message::Open(self.chosen),
            (Key::Named(Named::Delete) | Key::Backspace, _) => Message::Delete(self.chosen),
            (_, Some(Action::Review)) => Message::Review(self.chosen),
            (_, Some(Action::Dismiss | Action::PastGames)) => Message::Close,
            _ => return Next::stay(),
        };
        self.update(message)
    }

    fn load(
        &mut self,
        index: usize,
        request: impl FnOnce(SavedGame, &Entry) -> Request,
    ) -> Next<Message> {
        let Some(entry) = self.entries.get(index) else { return Next::stay() };
        (self.chosen, self.is_deleting) = (index, false);
        match SavedGame::load(&entry.file, &Overrides::default()) {
            Ok(saved) => request(saved, entry).into(),
            Err(error) => Request::Tell(Err(format!("{error}."))).into(),
        }
    }

    fn delete(&mut self) -> Next<Message> {
        self.is_deleting = false;
        let file = &self.entries[self.chosen].file;
        if let Err(error) = fs::remove_file(file) {
            return Request::Tell(Err(format!(
                "{} could not be deleted: {error}.",
                file.display()
            )))
            .into();
        }
        self.entries.remove(self.chosen);
        self.chosen = self.chosen.min(self.entries.len().saturating_sub(1));
        Next::stay()
    }
}
