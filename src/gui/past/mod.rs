//! The list of past games, or of those in a file or a folder: its state, and what each message does to it.

mod entry;
mod view;

use iced::Task;
use iced::keyboard::key::Named;
use iced::widget::operation::{RelativeOffset, snap_to};

use super::action::Action;
use super::art::density;
use super::keys::{Key, Press};
use super::next::{Next, Request};
use super::platform::{in_background, storage};
use super::store::Store;
use crate::{ListedGame, fresh_seed};
use entry::{Entry, Source};

const LIST: &str = "past";
/// The games come in batches, so that the newest show at once.
const BATCH: usize = 6;
/// A longer list would slow every frame, so older games wait to be asked for.
const PAGE: usize = 120;

#[derive(Default)]
pub(super) struct Past {
    /// Whether the games are from files that were opened, and not the window's own.
    is_read_only: bool,
    /// Past games come newest first.
    entries: Vec<Entry>,
    /// The games after those.
    unread: Vec<Source>,
    wanted: usize,
    is_loaded: bool,
    /// The one that the keys act on.
    chosen: usize,
    /// The chosen game is to be deleted, if that is asked for once more.
    is_deleting: bool,
    /// Tells its batches from those of a list that was closed.
    id: u64,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Act(Action),
    Pressed(Press),
    /// With the games that are left to read.
    Loaded(u64, Vec<Entry>, Vec<Source>),
    Older,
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
    pub fn new(store: Store) -> (Self, Task<Message>) {
        let id = fresh_seed();
        let files = in_background(move || {
            store.newest_first().into_iter().map(|(time, file)| Source::Past(time, file)).collect()
        });
        (Self { wanted: PAGE, id, ..Self::default() }, files.then(move |it| read_batch(id, it)))
    }

    pub fn of_files(games: Vec<ListedGame>) -> (Self, Task<Message>) {
        let list = Self { is_read_only: true, wanted: PAGE, id: fresh_seed(), ..Self::default() };
        let task = read_batch(list.id, games.into_iter().map(Source::Listed).collect());
        (list, task)
    }

    pub fn title(&self) -> &'static str {
        if self.is_read_only { "Opened games" } else { "Past games" }
    }

    pub fn update(&mut self, message: Message) -> Next<Message> {
        match message {
            Message::Act(action) => return Request::Act(action).into(),
            Message::Pressed(press) => return self.press(press),
            Message::Loaded(id, ..) if id != self.id => {}
            Message::Loaded(_, batch, rest) => {
                self.entries.extend(batch);
                (self.unread, self.is_loaded) = (rest, true);
                return self.read_on().into();
            }
            Message::Older if self.entries.len() < self.wanted => {}
            Message::Older => {
                self.wanted += PAGE;
                return self.read_on().into();
            }
            Message::Open(index) => return self.load(index, false),
            Message::Review(index) => return self.load(index, true),
            Message::Delete(_) if self.is_read_only => {}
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
            (Key::Arrow(0, ..0), _) if self.chosen == last => Message::Older,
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

    fn read_on(&mut self) -> Task<Message> {
        match self.entries.len() < self.wanted && !self.unread.is_empty() {
            true => read_batch(self.id, std::mem::take(&mut self.unread)),
            false => Task::none(),
        }
    }

    fn load(&mut self, index: usize, reviews: bool) -> Next<Message> {
        let Some(entry) = self.entries.get(index) else { return Next::stay() };
        (self.chosen, self.is_deleting) = (index, false);
        match entry.source.load() {
            Ok(stored) if self.is_read_only => {
                Request::Study { saved: Box::new(stored.saved), reviews }.into()
            }
            Ok(stored) if reviews => Request::Review(stored).into(),
            Ok(stored) => Request::Reopen(stored).into(),
            Err(error) => Request::Tell(Err(format!("{error}."))).into(),
        }
    }

    fn delete(&mut self) -> Next<Message> {
        self.is_deleting = false;
        let Source::Past(_, file) = &self.entries[self.chosen].source else { return Next::stay() };
        if let Err(error) = storage::remove(file) {
            let problem = format!("{} could not be deleted: {error}.", file.display());
            return Request::Tell(Err(problem)).into();
        }
        self.entries.remove(self.chosen);
        self.wanted = self.wanted.saturating_sub(1);
        self.chosen = self.chosen.min(self.entries.len().saturating_sub(1));
        Next::stay()
    }
}

fn read_batch(id: u64, mut files: Vec<Source>) -> Task<Message> {
    let density = density();
    in_background(move || {
        let batch = files.drain(..BATCH.min(files.len()));
        let entries = batch.map(|source| Entry::read(source, density)).collect();
        Message::Loaded(id, entries, files)
    })
}
