//! Keeps the terminal's game in a file.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::anyhow;
use inarow::{ConfigError, SavedGame, Table, Turn};

use crate::cli::warn;

pub struct Saver {
    path: PathBuf,
    /// Where the game is, if another program has taken `path`.
    place: PathBuf,
    kept: Option<SavedGame>,
    is_behind: bool,
    is_failing: bool,
    /// Between computers' moves, saving gets at most half of the time.
    due: Instant,
}

impl Saver {
    pub fn new(path: &Path) -> Self {
        let (path, place, due) = (path.to_owned(), path.to_owned(), Instant::now());
        Self { path, place, kept: None, is_behind: false, is_failing: false, due }
    }

    /// The game goes on after a failure, since a later save may work.
    pub fn after_change(&mut self, table: &Table) {
        let start = Instant::now();
        self.is_behind = true;
        if start < self.due && matches!(table.turn(), Turn::Computer(_)) {
            return;
        }
        let result = self.keep(table.saved());
        if let (Err(error), false) = (&result, self.is_failing) {
            warn(format_args!("{error}; trying again after each move"));
        }
        self.is_failing = result.is_err();
        self.due = Instant::now() + start.elapsed();
    }

    /// If the last attempt fails too, the error carries the game.
    pub fn finish(mut self, table: &Table) -> anyhow::Result<()> {
        if !self.is_behind && !table.is_clock_running() {
            return Ok(());
        }
        self.keep(table.saved()).map_err(|error| {
            let text = table.saved().to_ron();
            anyhow!("{error}\nTo keep the game, put this in a file:\n{}", text.trim_end())
        })
    }

    fn keep(&mut self, saved: SavedGame) -> Result<(), ConfigError> {
        let place = saved.keep(&self.path, self.kept.as_ref())?;
        if place != self.place {
            let (old, new) = (self.place.display(), place.display());
            warn(format_args!("Another program has written {old}, so this game is kept as {new}."));
        }
        (self.is_behind, self.kept, self.place) = (false, Some(saved), place);
        Ok(())
    }
}
