//! Configs and saved games from RON text and from files.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::config::ConfigForm;
use super::document::{InFile, SyntaxError, parse};
use super::saved::{SavedForm, Versioned, check_version};
use super::{ConfigError, ListedGame, Overrides, file};
use crate::table::{Config, SavedGame};

impl Config {
    /// Reads a config, or the config of a saved game.
    pub fn from_ron(text: &str) -> Result<Self, ConfigError> {
        SavedGame::from_ron(text, &Overrides::default()).map(|saved| saved.into_parts().0)
    }

    /// Reads a config file, or the config of a saved game.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ConfigError> {
        SavedGame::load(path, &Overrides::default()).map(|saved| saved.into_parts().0)
    }
}

impl SavedGame {
    /// Reads a config or a saved game. Overrides may not change a saved game's rules.
    pub fn from_ron(text: &str, overrides: &Overrides) -> Result<Self, ConfigError> {
        let text = &*document(text)?;
        // The two have no field in common, so the wrong one stops at once.
        let read = match (parse::<ConfigForm<InFile>>(text), parse::<SavedForm<InFile>>(text)) {
            (Ok(form), _) => form.new_game(overrides),
            (_, Ok(form)) => form.saved_game(overrides),
            (Err(as_config), Err(as_saved)) => return Err(refusal(text, as_config, as_saved)),
        };
        read.map_err(|fault| fault.within(text))
    }

    /// Reads a config or a saved game from a file, in UTF-8 or in UTF-16 with its mark.
    ///
    /// It also opens a record of Gomoku, Renju or Connect6, in Piskvork's format, SGF or PlayOK's, with
    /// a person in each seat. Overrides of `exact` or `renju` take the place of the rules that it states.
    /// Of several games it takes the first, and [`ListedGame`] has them all.
    pub fn load(path: impl AsRef<Path>, overrides: &Overrides) -> Result<Self, ConfigError> {
        Self::read(path.as_ref(), File::open(&path), overrides)
    }

    /// As [`load`](Self::load), for a file that is kept elsewhere, such as an upload. The path only
    /// tells its format, and names it in errors.
    pub fn read(
        path: &Path,
        file: io::Result<impl Read>,
        overrides: &Overrides,
    ) -> Result<Self, ConfigError> {
        ListedGame::read(path, file, overrides)[0].open()
    }
}

pub(super) fn saved_game_only(text: &str) -> Option<SavedGame> {
    let text = document(text).ok()?;
    parse::<SavedForm<InFile>>(&text).ok()?.saved_game(&Overrides::default()).ok()
}

/// The error of the reading that got further.
fn refusal(text: &str, as_config: SyntaxError, as_saved: SyntaxError) -> ConfigError {
    let is_unknown = |it: &SyntaxError| matches!(it.error, ron::Error::NoSuchStructField { .. });
    let error = std::cmp::min_by_key(as_config, as_saved, |it| (it.rest.len(), is_unknown(it)));
    // A newer format may have other fields than this one.
    if (is_unknown(&error) || matches!(error.error, ron::Error::MissingStructField { .. }))
        && let Ok(Versioned::<InFile> { version }) = parse(text)
        && let Err(fault) = check_version(&version)
    {
        return fault.within(text);
    }
    error.within(text)
}

/// The text as the parser needs it.
pub(super) fn document(text: &str) -> Result<Cow<'_, str>, ConfigError> {
    if text.len() > file::MAX_BYTES {
        return Err(file::too_large());
    }
    let text = text.trim_start_matches('\u{feff}');
    // The parser ends a comment only at a line feed.
    Ok(if text.contains('\n') { text.into() } else { text.replace('\r', "\n").into() })
}
