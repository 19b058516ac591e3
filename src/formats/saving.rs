//! Saving a game without losing another.

use std::path::{Path, PathBuf};

use super::lock_file::LockFile;
use super::{ConfigError, file, reader};
use crate::table::SavedGame;

impl SavedGame {
    /// Writes the game to a file. A failure or a crash leaves the file as it was.
    /// A name that ends in `.psq` or `.sgf` is refused, as those are for records.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ConfigError> {
        file::write_file(path, self.to_ron().as_bytes())
    }

    /// Checks that this game can be kept in a file with nothing lost. A file that is not a saved
    /// game is refused. One that holds another game is copied first, and the copy's path returned.
    pub fn prepare_to_save(&self, path: impl AsRef<Path>) -> Result<Option<PathBuf>, ConfigError> {
        let _lock = LockFile::beside(path.as_ref());
        self.make_room(path.as_ref())
    }

    /// Saves a game as it is played, to a file that other programs may be using too, and returns
    /// where it is. Give the same `path` each time, and as `earlier` what the last successful call
    /// for this game saved.
    ///
    /// The first call does as [`prepare_to_save`](Self::prepare_to_save) and [`save`](Self::save)
    /// do. Later ones replace nothing but `earlier`: if something else has taken its place in
    /// `game.ron`, this game goes on in a file such as `game.1.ron`.
    ///
    /// ```no_run
    /// use inarow::{Config, Game, SavedGame};
    ///
    /// let (mut game, mut earlier) = (Game::default(), None);
    /// for mv in ["3", "4"] {
    ///     game.play_moves(mv)?;
    ///     let saved = SavedGame::new(Config::default(), game.clone());
    ///     saved.keep("game.ron", earlier.as_ref())?;
    ///     earlier = Some(saved);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn keep(
        &self,
        path: impl AsRef<Path>,
        earlier: Option<&Self>,
    ) -> Result<PathBuf, ConfigError> {
        let path = path.as_ref();
        let _lock = LockFile::beside(path);
        let place = match earlier {
            Some(earlier) => place_for(&earlier.to_ron(), path, 0),
            None => self.make_room(path).map(|_| path.to_owned())?,
        };
        self.save(&place).map(|()| place)
    }

    fn make_room(&self, path: &Path) -> Result<Option<PathBuf>, ConfigError> {
        let refused = || {
            let message = "is not a saved game, so it is left alone; save under another name";
            ConfigError::new(message).in_file(path)
        };
        file::check_writable(path)?;
        let text = if path.exists() { file::read(path) } else { Ok(String::new()) };
        let text = text.map_err(|_| refused())?;
        if text.trim().is_empty() {
            return Ok(None);
        }
        let other = reader::saved_game_only(&text).ok_or_else(refused)?;
        if self.continues(&other) {
            return Ok(None);
        }
        let copy = place_for(&text, path, 1);
        file::write_file(&copy, text.as_bytes()).map(|()| Some(copy))
    }
}

/// The first of `game.ron`, `game.1.ron`, `game.2.ron` and so on, from the one numbered `number`,
/// that is free or holds this text.
fn place_for(text: &str, path: &Path, mut number: u64) -> PathBuf {
    loop {
        let place = match number {
            0 => path.to_owned(),
            _ => path.with_extension(format!("{number}.ron")),
        };
        if !place.exists() || (place.is_file() && file::read(&place).is_ok_and(|it| it == text)) {
            return place;
        }
        number += 1;
    }
}
