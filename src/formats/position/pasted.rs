//! Text from the clipboard, which may also be a whole file's.

use super::error::Form;
use super::{PositionError, PositionReader, code, game_link, trimmed};
use crate::formats::record::Format;
use crate::table::{Config, SavedGame};

impl PositionReader {
    /// As [`read`](Self::read), and also a config, a saved game or a [game's link](SavedGame::link), as
    /// from a clipboard. Text with no seats of its own gets those of `seats`.
    pub fn read_pasted(&self, text: &str, seats: &Config) -> Result<SavedGame, PositionError> {
        let text = trimmed(text);
        let in_file = |error| PositionError::new(Form::File, super::Cause::File(error));
        if let Some(format) = Format::of_text(text) {
            return format.read(text, &self.stated).map_err(in_file);
        }
        if let Some(saved) = self.read_link(text) {
            return saved;
        }
        match self.read(text) {
            Ok(game) => Ok(SavedGame::new(seats.clone(), game)),
            Err(_) if is_ron(text) => SavedGame::from_ron(text, &self.stated).map_err(in_file),
            Err(error) => Err(error),
        }
    }

    /// The game in a text that has a [game's link](SavedGame::link). Any other text gives nothing, and
    /// so does a bare or a damaged share code.
    pub fn read_link(&self, text: &str) -> Option<Result<SavedGame, PositionError>> {
        let (game, details) = code::read(code::find(trimmed(text))?, &self.stated).ok()?;
        Some(
            game_link::read(game, &details?).map_err(|cause| PositionError::new(Form::Link, cause)),
        )
    }
}

/// Whether it opens as RON does: with a comment, an attribute, or a bracket and perhaps a name.
fn is_ron(text: &str) -> bool {
    let opens = |starts: [&str; 3]| starts.iter().any(|start| text.starts_with(start));
    let after_name = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    opens(["//", "/*", "#!"])
        || (after_name.trim_start().starts_with('(') && !opens(["array(", "(rows ", "(columns "]))
}
