//! All the past games in one file, to back them up or take them to another device.

use std::collections::HashSet;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::{Slot, Store};
use crate::gui::parts::counted;
use crate::gui::platform::storage;
use crate::read_text;

/// Each game is the text of its own file, so that one of any version comes back as it was.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::gui) struct Archive {
    inarow_games: Vec<Entry>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    /// In milliseconds since 1970.
    written: u64,
    game: String,
}

impl Archive {
    /// Nothing, if the text isn't meant to be one.
    pub fn from_ron(text: &str) -> Option<Result<Self, String>> {
        let damaged = |error| format!("This file of games is damaged: {error}.");
        text.contains("inarow_games").then(|| ron::from_str(text).map_err(damaged))
    }

    /// The text of an archive with all of a store's games.
    pub fn export(store: &Store) -> Result<String, String> {
        let entry = |(time, game): (SystemTime, String)| {
            let written = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
            Entry { written: written.as_millis() as u64, game }
        };
        let archive = Self { inarow_games: texts(store).map(entry).collect() };
        let style = ron::ser::PrettyConfig::new().escape_strings(false).indentor("");
        let text =
            ron::ser::to_string_pretty(&archive, style).map_err(|error| error.to_string())?;
        read_text(text.as_bytes())
            .map_err(|error| format!("The games don't fit in one file: {error}."))
    }

    /// Adds the games that aren't here yet, and says how that went.
    pub fn import(self, store: &Store) -> Result<String, String> {
        let folder = store.folder.as_ref().ok_or("This window keeps no games.")?;
        // An editor may have changed the ends of the lines.
        let plain = |text: &str| text.replace('\r', "");
        let mut known = HashSet::<String>::from_iter(texts(store).map(|it| plain(&it.1)));
        let (all, mut added, _lock) = (self.inarow_games.len(), 0, storage::lock(folder));
        for Entry { written, game } in self.inarow_games {
            if known.insert(plain(&game)) {
                let time = SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(written));
                storage::write_dated(
                    &Slot::new_file(folder),
                    &plain(&game),
                    time.unwrap_or(SystemTime::UNIX_EPOCH),
                )
                .map_err(|error| format!("{error}. Before that, {added} of {all} were added."))?;
                added += 1;
            }
        }
        Ok(match all - added {
            0 => format!("Added {}.", counted(added, "game")),
            old => format!("Added {}, and skipped {old} that you have.", counted(added, "game")),
        })
    }
}

/// A file that isn't text is no game, and is left out.
fn texts(store: &Store) -> impl Iterator<Item = (SystemTime, String)> {
    store.newest_first().into_iter().filter_map(|(time, path)| {
        Some((time, read_text(storage::read(&path).ok()?.as_slice()).ok()?))
    })
}
