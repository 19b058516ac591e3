//! Games and configs on their way in and out: dialogs, dropped files and the clipboard.

use std::future::Future;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use iced::Task;
use rfd::{AsyncFileDialog, FileHandle};

use super::background::in_background;
use super::parts::sentence;
use crate::config::{Config, Overrides, PositionReader, SavedGame};
use crate::rules::{PlayerId, StartError};

/// Nobody cancels a dialog this quickly, so it can't have opened.
const TOO_QUICK: Duration = Duration::from_millis(250);
const GAMES: &str = "Games and configs";
/// Some dialogs mind the case, and old programs write capitals.
const OPENED: [&str; 6] = ["ron", "psq", "sgf", "RON", "PSQ", "SGF"];

/// A game that has been brought in, or why it could not be.
pub(super) type Opened = Result<(SavedGame, Source), String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    File,
    Pasted,
    /// A diagram that doesn't tell whose turn it is, so that the game's mover is only a stand-in.
    PastedWithoutTurn,
}

pub(super) fn load(path: PathBuf) -> Task<Opened> {
    in_background(move || match SavedGame::load(path, &Overrides::default()) {
        Ok(saved) => Ok((saved, Source::File)),
        Err(error) => Err(format!("{error}.")),
    })
}

pub(super) fn open() -> Task<Opened> {
    ask(|| dialog("Open a game or a config", GAMES, &OPENED).pick_file()).then(|path| match path {
        Ok(path) => load(path),
        Err(error) => Task::done(Err(error)),
    })
}

/// Asks where to put a file, which is like the one named, and says what happened.
pub(super) fn save(
    name: &'static str,
    write: impl Fn(&Path) -> Result<(), String> + Clone + Send + 'static,
) -> Task<Result<String, String>> {
    let kind = if name.ends_with("png") { ("Pictures", ["png"]) } else { (GAMES, ["ron"]) };
    let dialog = move || dialog("Save", kind.0, &kind.1).set_file_name(name).save_file();
    ask(dialog).then(move |path| {
        let write = write.clone();
        in_background(move || {
            let path = path?;
            write(&path).map_err(|error| format!("{error}."))?;
            Ok(format!("Saved as {}.", path.display()))
        })
    })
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
    let read = |to_move| {
        let stated = Overrides { to_move, ..Overrides::default() };
        PositionReader::new(present, &stated).read_pasted(text, present)
    };
    let opened = match read(None) {
        Err(error) if error.start_error() == Some(StartError::UnknownTurn) => {
            let stand_in = read(Some(PlayerId::FIRST)).ok().filter(|saved| saved.game().ply() == 0);
            stand_in.map(|saved| (saved, Source::PastedWithoutTurn)).ok_or(error)
        }
        other => other.map(|saved| (saved, Source::Pasted)),
    };
    opened.map_err(|error| {
        let advice = if error.is_floating() { FLOATING } else { "" };
        format!("That text is not a game. {}{advice}", sentence(error))
    })
}

fn dialog(title: &str, kind: &str, extensions: &[&str]) -> AsyncFileDialog {
    AsyncFileDialog::new().set_title(title).add_filter(kind, extensions)
}

/// Gives nothing if the dialog is cancelled.
fn ask<Answer: Future<Output = Option<FileHandle>> + Send>(
    show: impl FnOnce() -> Answer + Send + 'static,
) -> Task<Result<PathBuf, String>> {
    const NO_DIALOG: &str = "No file dialog opened: it needs xdg-desktop-portal or zenity. You can \
                             still drop a file on the window, or copy and paste a game.";
    Task::future(async {
        let start = Instant::now();
        let chosen = show().await.map(|file| Ok(file.path().to_owned()));
        chosen.or_else(|| (start.elapsed() < TOO_QUICK).then(|| Err(NO_DIALOG.to_owned())))
    })
    .and_then(Task::done)
}
