//! The folder of recent games. Each has a file of its own, so that neither a new game nor a second
//! window writes over another.

use std::path::PathBuf;
use std::time::SystemTime;

use super::load;
use crate::formats::SavedGame;
use crate::gui::platform::{Writer, storage};

const MOST_GAMES: usize = 200;

#[derive(Clone)]
pub(in crate::gui) struct Archive {
    folder: PathBuf,
    writer: Writer,
}

/// What the last run left.
#[derive(Clone, Debug, Default)]
pub(in crate::gui) struct Leftover {
    /// With its file.
    pub unfinished: Option<(SavedGame, PathBuf)>,
    pub trouble: Option<String>,
}

impl Archive {
    pub(super) fn new(folder: PathBuf, writer: Writer) -> Self {
        Self { folder, writer }
    }

    pub fn path(&self, id: u64) -> PathBuf {
        self.folder.join(format!("game-{id:016x}.ron"))
    }

    /// The newest game that can be read. A file that can't is reported, and left as it is.
    pub(super) fn leftover(&self) -> Leftover {
        let mut trouble = None;
        for (_, path) in self.newest_first() {
            match load(&path) {
                Ok(saved) => {
                    let is_unfinished =
                        saved.game().squares().next().is_some() && saved.outcome().is_none();
                    return Leftover {
                        unfinished: is_unfinished.then_some((saved, path)),
                        trouble,
                    };
                }
                Err(error) => {
                    trouble.get_or_insert(format!("The last game could not be read. {error}."));
                }
            }
        }
        Leftover { unfinished: None, trouble }
    }

    /// The newest such game, with its file.
    pub fn find(&self, is_wanted: impl Fn(&SavedGame) -> bool) -> Option<(SavedGame, PathBuf)> {
        self.newest_first()
            .find_map(|(_, path)| load(&path).ok().filter(&is_wanted).zip(Some(path)))
    }

    /// Gives a file to the game that goes on from it, so that the game is kept once. A window that
    /// is still playing it writes its own again.
    pub fn hand_over(&self, file: PathBuf, id: u64) {
        let renamed = self.path(id);
        _ = self.writer.write(file, id, move |file| {
            let _ = storage::rename(file, &renamed);
            Ok(())
        });
    }

    /// Removes the oldest games.
    pub(super) fn tidy(&self) {
        for (_, path) in self.newest_first().skip(MOST_GAMES) {
            let _ = storage::remove(&path);
        }
    }

    /// The files, and when each was last written. It waits for the writes that are under way.
    pub fn newest_first(&self) -> impl Iterator<Item = (SystemTime, PathBuf)> + use<> {
        let _ = self.writer.flush();
        let mut files = storage::list(&self.folder);
        files.retain(|(_, path)| {
            path.file_name().is_some_and(|it| it.to_string_lossy().starts_with("game-"))
        });
        files.sort_unstable();
        files.into_iter().rev()
    }
}
