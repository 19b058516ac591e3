//! What the window keeps on disk without being asked: the games, the last set-up and the preferences.

mod archive;
mod preferences;
mod results;
mod streak;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use iced::Task;

use super::background::in_background;
use super::play::Session;
use crate::config::{Config, ConfigError, SavedGame, write_text};
pub(super) use archive::{Archive, Leftover};
pub(super) use preferences::Preferences;
pub(super) use results::Results;
pub(super) use streak::Streak;
pub(super) use writer::Writer;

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

/// The platform's folder for a program's state.
pub(super) fn usual_folder() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "inarow")?;
    Some(folders.state_dir().unwrap_or(folders.data_local_dir()).to_owned())
}

impl Store {
    pub fn new(writer: Writer, folder: Option<PathBuf>, chosen: Option<PathBuf>) -> Self {
        Self { writer, folder, chosen, kept: Arc::default() }
    }

    pub fn preferences(&self) -> Result<Preferences, String> {
        let Some(folder) = &self.folder else { return Ok(Preferences::default()) };
        Preferences::load(&folder.join(PREFERENCES))
    }

    /// The game that was last chosen in the window, if one was.
    pub fn setup(&self) -> Result<Option<Config>, String> {
        let path =
            self.folder.as_ref().map(|folder| folder.join(SETUP)).filter(|path| path.exists());
        let config = path.map(Config::load).transpose();
        config.map_err(|error| format!("The last set-up could not be read. {error}."))
    }

    pub fn archive(&self) -> Option<Archive> {
        Some(Archive::new(self.folder.as_ref()?.join(GAMES), self.writer.clone()))
    }

    pub fn leftover(&self) -> Task<Leftover> {
        let Some(archive) = self.archive() else { return Task::none() };
        in_background(move || {
            archive.tidy();
            archive.leftover()
        })
    }

    pub fn keep_setup(&self, config: Config) -> Task<Written> {
        let path = self.folder.as_ref().map(|folder| folder.join(SETUP));
        self.write(Target::Setup, path, 0, move |path| write_state(path, &config.to_ron()))
    }

    pub fn keep_preferences(&self, preferences: Preferences) -> Task<Written> {
        let path = self.folder.as_ref().map(|folder| folder.join(PREFERENCES));
        self.write(Target::Preferences, path, 0, move |path| {
            write_state(path, &preferences.to_ron())
        })
    }

    pub fn keep_game(&self, session: &Session) -> Task<Written> {
        let (id, game, kept) = (session.id(), Arc::new(session.saved()), Arc::clone(&self.kept));
        let archive = self.archive().filter(|_| session.is_worth_keeping());
        let (path, copy) = (archive.map(|archive| archive.path(id)), Arc::clone(&game));
        let archived =
            self.write(Target::Archive, path, id, move |path| write_state(path, &copy.to_ron()));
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

fn write_state(path: &Path, text: &str) -> Result<(), ConfigError> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    // If this fails, so does the write, and that one is reported.
    let _ = path.parent().map(|folder| builder.recursive(true).create(folder));
    write_text(path, text)
}
