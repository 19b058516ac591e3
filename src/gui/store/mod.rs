//! What the window keeps on disk without being asked: the games, the last set-up and the preferences.

mod archive;
mod preferences;
mod results;
mod streak;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use iced::Task;

use super::platform::{Writer, in_background, storage};
use super::play::Session;
use crate::formats::{Config, ConfigError, Overrides, SavedGame};
pub(super) use archive::{Archive, Leftover};
pub(super) use preferences::Preferences;
pub(super) use results::{Record, Results};
pub(super) use streak::Streak;

const GAMES: &str = "games";
const SETUP: &str = "setup.ron";
const PREFERENCES: &str = "preferences.ron";

pub(super) struct Store {
    writer: Writer,
    /// With none, nothing is remembered.
    folder: Option<PathBuf>,
    /// The file that the user wants the game kept in.
    chosen: Option<PathBuf>,
    /// What was last written there.
    kept: Arc<Mutex<Option<Kept>>>,
}

struct Kept {
    id: u64,
    game: Arc<SavedGame>,
}

/// What a write was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Archive,
    Chosen,
    Preferences,
    Setup,
}

pub(super) type Written = (Target, Result<(), ConfigError>);

pub(super) fn load(path: &Path) -> Result<SavedGame, ConfigError> {
    SavedGame::read(path, storage::open(path), &Overrides::default())
}

impl Store {
    pub fn new(writer: Writer, folder: Option<PathBuf>, chosen: Option<PathBuf>) -> Self {
        Self { writer, folder, chosen, kept: Arc::default() }
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join(name))
    }

    pub fn preferences(&self) -> Result<Preferences, String> {
        self.path(PREFERENCES).map_or(Ok(Preferences::default()), |path| Preferences::load(&path))
    }

    /// The game that was last chosen in the window, if one was.
    pub fn setup(&self) -> Result<Option<Config>, String> {
        let path = self.path(SETUP).filter(|path| storage::exists(path));
        let config = path.map(|path| load(&path).map(|saved| saved.into_parts().0)).transpose();
        config.map_err(|error| format!("The last set-up could not be read. {error}."))
    }

    pub fn archive(&self) -> Option<Archive> {
        Some(Archive::new(self.path(GAMES)?, self.writer.clone()))
    }

    pub fn leftover(&self) -> Task<Leftover> {
        let Some(archive) = self.archive() else { return Task::none() };
        in_background(move || {
            archive.tidy();
            archive.leftover()
        })
    }

    pub fn keep_setup(&self, config: Config) -> Task<Written> {
        let path = self.path(SETUP);
        self.write(Target::Setup, path, 0, move |path| storage::write(path, &config.to_ron()))
    }

    pub fn keep_preferences(&self, preferences: Preferences) -> Task<Written> {
        let path = self.path(PREFERENCES);
        self.write(Target::Preferences, path, 0, move |path| {
            storage::write(path, &preferences.to_ron())
        })
    }

    pub fn keep_game(&self, session: &Session) -> Task<Written> {
        let (id, game, kept) = (session.id(), Arc::new(session.saved()), Arc::clone(&self.kept));
        let archive = self.archive().filter(|_| session.belongs_in_archive());
        let (path, copy) = (archive.map(|archive| archive.path(id)), Arc::clone(&game));
        let archived =
            self.write(Target::Archive, path, id, move |path| storage::write(path, &copy.to_ron()));
        let chosen = self.write(Target::Chosen, self.chosen.clone(), id, move |path| {
            let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
            game.keep(path, kept.as_ref().filter(|kept| kept.id == id).map(|kept| &*kept.game))?;
            *kept = Some(Kept { id, game });
            Ok(())
        });
        Task::batch([archived, chosen])
    }

    fn write(
        &self,
        target: Target,
        path: Option<PathBuf>,
        id: u64,
        write: impl FnOnce(&Path) -> Result<(), ConfigError> + Send + 'static,
    ) -> Task<Written> {
        let Some(path) = path else { return Task::none() };
        self.writer.write(path, id, write).map(move |result| (target, result))
    }
}
