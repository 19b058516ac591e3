//! Games and configs on their way in and out: dialogs, dropped files and the clipboard.

use std::path::{Path, PathBuf};

use iced::Task;

use super::parts::sentence;
use super::platform::{choose_file, in_background};
use crate::{Config, ConfigError, Overrides, PlayerId, PositionReader, SavedGame, StartError};

/// A game that has been brought in, or why it could not be.
pub(super) type Opened = Result<(Box<SavedGame>, Source), String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    File,
    Pasted,
    /// A diagram that doesn't tell whose turn it is, so that the game's mover is only a stand-in.
    PastedWithoutTurn,
}

pub(super) fn load(path: PathBuf) -> Task<Opened> {
    in_background(move || from_file(SavedGame::load(path, &Overrides::default())))
}

pub(super) fn uploaded(name: &Path, bytes: &[u8]) -> Opened {
    from_file(SavedGame::read(name, Ok(bytes), &Overrides::default()))
}

fn from_file(saved: Result<SavedGame, ConfigError>) -> Opened {
    saved.map(|saved| (Box::new(saved), Source::File)).map_err(|error| format!("{error}."))
}

pub(super) fn open() -> Task<Opened> {
    choose_file().then(|path| path.map_or_else(|error| Task::done(Err(error)), load))
}

/// Reads a saved game, a config, or a position in any form. What the text leaves unsaid is the
/// present config's.
pub(super) fn from_text(text: &str, present: &Config) -> Opened {
    const FLOATING: &str =
        " For free placement, choose a new game with pieces anywhere, and paste again.";
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err("There is no text to paste.".to_owned());
    }
    let mut stated = Overrides::default();
    let mut read = |to_move| {
        stated.to_move = to_move;
        PositionReader::new(present, &stated).read_pasted(text, present)
    };
    let opened = match read(None) {
        Err(error) if error.start_error() == Some(StartError::UnknownTurn) => {
            let stand_in = read(Some(PlayerId::FIRST)).ok().filter(|saved| saved.game().ply() == 0);
            stand_in.map(|saved| (Box::new(saved), Source::PastedWithoutTurn)).ok_or(error)
        }
        other => other.map(|saved| (Box::new(saved), Source::Pasted)),
    };
    opened.map_err(|error| {
        let advice = if error.is_floating() { FLOATING } else { "" };
        format!("That text is not a game. {}{advice}", sentence(error))
    })
}
