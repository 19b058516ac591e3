//! What the window keeps on disk without being asked: the games and the preferences.

mod archive;
mod preferences;
mod writer;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use iced::Task;

use super::background::in_background;
use super::play::Change;
use crate::config::{ConfigError, SavedGame, write_text};
pub(super) use archive::Leftover;
pub(super) use preferences::Preferences;
pub(super) use writer::Writer;

const GAMES: &str = "games";
const PREFERENCES: &str = "preferences.ron";

pub(super) struct Store {
    writer: Writer,
    /// With none, nothing is remembered.
    folder: Option<PathBuf>,
    /// The present game's file in that folder.
    archived_as: Option<PathBuf>,
    /// The file that the user wants the game kept in.
    chosen: Option<PathBuf>,
}

/// What a write was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Archive,
    Chosen,
    Preferences,
}

pub(super) type Written = (Target, Result<(), ConfigError>);

/// The platform's folder for a program's state.
pub(super) fn usual_folder() -> Option<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "inarow")?;
    Some(folders.state_dir().unwrap_or(folders.data_local_dir()).to_owned())
}

impl Store {
    pub fn new(writer: Writer, folder: Option<PathBuf>, chosen: Option<PathBuf>) -> Self {
        Self { writer, folder, archived_as: None, chosen }
    }

    pub fn preferences(&self) -> Result<Preferences, String> {
        let Some(folder) = &self.folder else { return Ok(Preferences::default()) };
        Preferences::load(&folder.join(PREFERENCES))
    }

    pub fn leftover(&self) -> Task<Leftover> {
        let Some(games) = self.folder.as_ref().map(|folder| folder.join(GAMES)) else {
            return Task::none();
        };
        in_background(move || {
            archive::tidy(&games);
            archive::leftover(&games)
        })
    }

    pub fn keep_preferences(&self, preferences: Preferences) -> Task<Written> {
        let path = self.folder.as_ref().map(|folder| folder.join(PREFERENCES));
        self.write(Target::Preferences, path.as_deref(), move || preferences.to_ron())
    }

    pub fn keep_game(&mut self, game: SavedGame, change: Change) -> Task<Written> {
        if change == Change::Branched {
            self.archived_as =
                self.folder.as_ref().map(|folder| archive::new_path(&folder.join(GAMES)));
        }
        let game = Arc::new(game);
        let files = [(Target::Archive, &self.archived_as), (Target::Chosen, &self.chosen)];
        Task::batch(files.map(|(target, path)| {
            let game = Arc::clone(&game);
            self.write(target, path.as_deref(), move || game.to_ron())
        }))
    }

    fn write(
        &self,
        target: Target,
        path: Option<&Path>,
        text: impl FnOnce() -> String + Send + 'static,
    ) -> Task<Written> {
        let Some(path) = path else { return Task::none() };
        let write = move |path: &Path| {
            // If this fails, so does the write, and that one is reported.
            let _ = path.parent().filter(|_| target != Target::Chosen).map(std::fs::create_dir_all);
            write_text(path, &text())
        };
        self.writer.write(path, write).map(move |result| (target, result))
    }
}
