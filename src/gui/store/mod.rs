//! What the window keeps without being asked: the games, the last set-up, the preferences and the
//! seats in rooms.
//!
//! Other windows may share the folder. So each write takes a lock, and looks at what is there first.

mod archive;
mod preferences;
mod rooms;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use iced::Task;
use ron::extensions::Extensions;

use super::friends::Friends;
use super::platform::{Writer, storage};
use super::session::Session;
use crate::{Config, ConfigError, Overrides, SavedGame, fresh_seed};
pub(super) use archive::Archive;
pub(super) use preferences::{Preferences, Progress, Record, Results, Streak};
pub(super) use rooms::{Rooms, Ticket};

const GAMES: &str = "games";
const ROOMS: &str = "rooms.ron";
const SETUP: &str = "setup.ron";
const PREFERENCES: &str = "preferences.ron";

#[derive(Clone)]
pub(super) struct Store {
    writer: Writer,
    /// With none, nothing is remembered.
    folder: Option<PathBuf>,
    /// The file that the user wants the game kept in.
    chosen: Option<PathBuf>,
    /// What was last written there, with its slot's id.
    in_chosen: Arc<Mutex<Option<(u64, SavedGame)>>>,
}

/// A game's place among the past games. It gets a file with its first save.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    id: u64,
    /// With a hash of what was last read from it or written to it.
    file: Arc<Mutex<Option<(PathBuf, u64)>>>,
}

/// A past game.
#[derive(Clone, Debug)]
pub(super) struct Stored {
    pub saved: SavedGame,
    pub slot: Slot,
}

/// What a write was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    PastGame,
    Chosen,
    Preferences,
    Rooms,
    Setup,
}

/// What a write has to report besides its success.
#[derive(Clone, Debug, Default)]
pub(super) struct Aftermath {
    /// The preferences with other windows' changes too.
    pub preferences: Option<Preferences>,
    /// That a damaged file was set aside.
    pub warning: Option<String>,
}

pub(super) type Written = (Target, Result<Aftermath, String>);

impl Default for Slot {
    fn default() -> Self {
        Self { id: fresh_seed(), file: Arc::default() }
    }
}

impl Slot {
    pub fn has_file(&self) -> bool {
        lock(&self.file).is_some()
    }

    pub fn has_file_of(&self, other: &Self) -> bool {
        let path = |slot: &Self| lock(&slot.file).as_ref().map(|(path, _)| path.clone());
        path(self).is_some_and(|own| Some(own) == path(other))
    }

    /// Its file, if it has one, and whether that is still as it was last read or written here.
    fn file(&self) -> Option<(PathBuf, bool)> {
        let (path, known) = lock(&self.file).clone()?;
        let is_unchanged = storage::read(&path).is_ok_and(|bytes| hash(&bytes) == known);
        Some((path, is_unchanged))
    }

    fn new_file(folder: &Path) -> PathBuf {
        Self::numbered_file(folder, fresh_seed())
    }

    fn numbered_file(folder: &Path, number: u64) -> PathBuf {
        folder.join(GAMES).join(format!("game-{number:016x}.ron"))
    }

    /// If another window has written the file meanwhile, both games survive: this one takes a new file.
    /// But two windows that follow one game with friends share a file, which is named for that game.
    fn write(&self, folder: &Path, saved: SavedGame) -> Result<(), String> {
        let own = self.file().filter(|file| file.1).map(|(path, _)| path);
        let shared = Friends::id(&saved).map(|id| Self::numbered_file(folder, hash(id.as_bytes())));
        let shared = shared
            .filter(|path| own.is_none() && (!storage::exists(path) || may_replace(path, &saved)));
        let (path, text) =
            (own.or(shared).unwrap_or_else(|| Self::new_file(folder)), saved.to_ron());
        // The game is let go before the disk is waited for, or the table would have to copy it.
        drop(saved);
        storage::write(&path, &text)?;
        *lock(&self.file) = Some((path, hash(text.as_bytes())));
        Ok(())
    }
}

impl Stored {
    pub fn load(path: &Path) -> Result<Self, ConfigError> {
        let bytes = storage::read(path);
        let file = bytes.as_ref().ok().map(|bytes| (path.to_owned(), hash(bytes)));
        let saved = SavedGame::read(path, bytes.map(io::Cursor::new), &Overrides::default())?;
        Ok(Self { saved, slot: Slot { file: Arc::new(Mutex::new(file)), ..Slot::default() } })
    }
}

impl Store {
    pub fn new(writer: Writer, folder: Option<PathBuf>, chosen: Option<PathBuf>) -> Self {
        Self { writer, folder, chosen, in_chosen: Arc::default() }
    }

    /// The error is a warning for the person.
    pub fn preferences(&self) -> Result<Option<Preferences>, String> {
        self.read(PREFERENCES, Preferences::from_ron)
    }

    /// The game that was last chosen in the window, if one was.
    pub fn setup(&self) -> Result<Option<Config>, String> {
        self.read(SETUP, read_config)
    }

    /// It waits for the writes that are under way.
    pub fn rooms(&self) -> Result<Rooms, String> {
        let _ = self.writer.flush();
        self.read(ROOMS, Rooms::from_ron).map(Option::unwrap_or_default)
    }

    pub fn change_rooms(&self, change: impl FnOnce(&mut Rooms) + Send + 'static) -> Task<Written> {
        self.write(Target::Rooms, fresh_seed(), move |folder| {
            let path = folder.join(ROOMS);
            let (stored, warning) = read_or_set_aside(&path, Rooms::from_ron)?;
            let mut rooms = stored.unwrap_or_default();
            change(&mut rooms);
            storage::write(&path, &rooms.to_ron())?;
            Ok(Aftermath { preferences: None, warning })
        })
    }

    fn read<T>(&self, name: &str, parse: Parser<T>) -> Result<Option<T>, String> {
        let Some(folder) = self.folder.as_ref().filter(|it| storage::exists(&it.join(name))) else {
            return Ok(None);
        };
        let _lock = storage::lock(folder);
        let (value, warning) = read_or_set_aside(&folder.join(name), parse)?;
        warning.map_or(Ok(value), Err)
    }

    pub fn keep_setup(&self, config: Config) -> Task<Written> {
        self.write(Target::Setup, 0, move |folder| {
            let path = folder.join(SETUP);
            let (_, warning) = read_or_set_aside(&path, read_config)?;
            storage::write(&path, &config.to_ron())?;
            Ok(Aftermath { preferences: None, warning })
        })
    }

    /// Makes a change to the stored preferences, or to `own` if there are none.
    pub fn change_preferences(
        &self,
        own: Preferences,
        change: impl FnOnce(&mut Preferences) + Send + 'static,
    ) -> Task<Written> {
        // Each has an id of its own, since a later one doesn't make it needless.
        self.write(Target::Preferences, fresh_seed(), move |folder| {
            let path = folder.join(PREFERENCES);
            let (stored, warning) = read_or_set_aside(&path, Preferences::from_ron)?;
            let mut preferences = stored.unwrap_or(own);
            change(&mut preferences);
            storage::write(&path, &preferences.to_ron())?;
            Ok(Aftermath { preferences: Some(preferences), warning })
        })
    }

    /// The game is made only when its turn to be written comes.
    pub fn keep(
        &self,
        slot: &Slot,
        game: impl FnOnce() -> SavedGame + Send + 'static,
    ) -> Task<Written> {
        let slot = slot.clone();
        self.write(Target::PastGame, slot.id, move |folder| {
            slot.write(folder, game()).map(|()| Aftermath::default())
        })
    }

    /// Removes a slot's file, unless another window has taken that up.
    pub fn forget(&self, slot: Slot) -> Task<Written> {
        self.write(Target::PastGame, slot.id, move |_| {
            // One that stays does no harm.
            _ = slot.file().filter(|file| file.1).map(|(path, _)| storage::remove(&path));
            Ok(Aftermath::default())
        })
    }

    /// What a slot's file holds, if something else has written it since.
    pub fn newer(&self, slot: &Slot) -> Option<Stored> {
        let _ = self.writer.flush();
        Stored::load(&slot.file().filter(|file| !file.1)?.0).ok()
    }

    /// Saves it among the past games, if it belongs there.
    pub fn keep_session(&self, session: &Session) -> Task<Written> {
        let saved = session.is_kept().then(|| session.table().saved());
        saved.map_or_else(Task::none, |saved| self.keep(&session.slot, || saved))
    }

    /// Saves it in the file that the user chose, if they did.
    pub fn keep_in_chosen(&self, session: &Session) -> Task<Written> {
        let Some(path) = self.chosen.clone() else { return Task::none() };
        let (id, saved, last) =
            (session.slot.id, session.table().saved(), Arc::clone(&self.in_chosen));
        self.order(Target::Chosen, id, move || {
            let mut last = lock(&last);
            let earlier = last.as_ref().filter(|last| last.0 == id).map(|last| &last.1);
            saved.keep(path, earlier).map_err(|error| error.to_string())?;
            *last = Some((id, saved));
            Ok(Aftermath::default())
        })
    }

    /// The past games' files, and when each was last written. It waits for the writes that are under way.
    pub fn newest_first(&self) -> Vec<(SystemTime, PathBuf)> {
        let _ = self.writer.flush();
        let mut files =
            Vec::from_iter(self.folder.iter().flat_map(|it| storage::list(&it.join(GAMES))));
        files.retain(|(_, path)| {
            path.file_name().is_some_and(|it| it.to_string_lossy().starts_with("game-"))
        });
        files.sort_unstable_by(|a, b| b.cmp(a));
        files
    }

    /// The past games, the newest first. A file that can't be read is left as it is.
    pub fn games(&self) -> impl Iterator<Item = Result<Stored, ConfigError>> + use<> {
        self.newest_first().into_iter().map(|(_, path)| Stored::load(&path))
    }

    /// The newest past game of which something holds.
    pub fn find(&self, holds: impl Fn(&SavedGame) -> bool) -> Option<Stored> {
        self.games().flatten().find(|it| holds(&it.saved))
    }

    fn write(
        &self,
        target: Target,
        id: u64,
        write: impl FnOnce(&Path) -> Result<Aftermath, String> + Send + 'static,
    ) -> Task<Written> {
        let Some(folder) = self.folder.clone() else { return Task::none() };
        self.order(target, id, move || {
            let _lock = storage::lock(&folder);
            write(&folder)
        })
    }

    fn order(
        &self,
        target: Target,
        id: u64,
        write: impl FnOnce() -> Result<Aftermath, String> + Send + 'static,
    ) -> Task<Written> {
        self.writer.write((target, id), write).map(move |result| (target, result))
    }
}

/// Whether nothing is lost if a game goes in a file that another window wrote. A room's server has its moves.
fn may_replace(path: &Path, game: &SavedGame) -> bool {
    let is_in_room = matches!(Friends::of(game), Some(Friends::InRoom(_)));
    Stored::load(path).is_ok_and(|Stored { saved, .. }| {
        let is_analysed =
            saved.tree() != SavedGame::new(saved.config().clone(), saved.game().clone()).tree();
        game.continues(&saved) || (is_in_room && !is_analysed)
    })
}

type Parser<T> = fn(&str) -> Result<T, String>;

fn read_config(text: &str) -> Result<Config, String> {
    Config::from_ron(text).map_err(|error| error.to_string())
}

/// Returns what a file holds, and any warning. One that makes no sense is renamed, so that nothing
/// writes over it, and the warning says so. After an error the file is still in its place.
fn read_or_set_aside<T>(
    path: &Path,
    parse: Parser<T>,
) -> Result<(Option<T>, Option<String>), String> {
    let failed = |error| format!("{} could not be read: {error}", path.display());
    let bytes = match storage::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok((None, None)),
        bytes => bytes.map_err(failed)?,
    };
    let text = crate::read_text(bytes.as_slice()).map_err(|error| error.to_string());
    let cause = match text.and_then(|text| parse(&text)) {
        Ok(value) => return Ok((Some(value), None)),
        Err(cause) => super::parts::shortened(&cause, 100),
    };
    let names = (1..).map(|number| path.with_extension(format!("damaged-{number}.ron")));
    let aside = names.into_iter().find(|name| !storage::exists(name)).unwrap_or_default();
    storage::rename(path, &aside).map_err(failed)?;
    let name = path.file_name().unwrap_or_default().display();
    let warning =
        format!("{name} could not be read, so it is kept as {} ({cause})", aside.display());
    Ok((None, Some(warning)))
}

/// Every release writes a choice as a bare value.
pub(super) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    hasher.finish()
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
