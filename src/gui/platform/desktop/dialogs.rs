use std::future::Future;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use directories::UserDirs;
use iced::Task;
use rfd::{AsyncFileDialog, FileHandle};

use super::in_background;
use crate::write_file;

/// Nobody cancels a dialog this quickly, so it can't have opened.
const TOO_QUICK: Duration = Duration::from_millis(250);
const GAMES: &str = "Games and configs";
/// Some dialogs mind the case, and old programs write capitals.
const OPENED: [&str; 6] = ["ron", "psq", "sgf", "RON", "PSQ", "SGF"];

pub(in crate::gui) fn choose_file() -> Task<Result<PathBuf, String>> {
    ask(|| dialog("Open a game or a config", GAMES, &OPENED).pick_file())
}

/// Asks where to put a file, which is like the one named, and says what happened.
pub(in crate::gui) fn save_file(
    name: &'static str,
    bytes: Vec<u8>,
) -> Task<Result<String, String>> {
    let kind = if name.ends_with("png") { ("Pictures", ["png"]) } else { (GAMES, ["ron"]) };
    // Given a name and no folder, zenity would begin at the root.
    let folder = UserDirs::new().map(|it| it.document_dir().unwrap_or(it.home_dir()).to_owned());
    let dialog = dialog("Save", kind.0, &kind.1).set_directory(folder.unwrap_or_default());
    let dialog = move || dialog.set_file_name(name).save_file();
    ask(dialog).then(move |path| {
        let bytes = bytes.clone();
        in_background(move || {
            let typed = path?;
            // The dialog has asked about writing over a file only under the name that was typed.
            let completed = typed.with_extension(kind.1[0]);
            let path =
                if typed.extension().is_none() && !completed.exists() { completed } else { typed };
            write_file(&path, &bytes).map_err(|error| format!("{error}."))?;
            Ok(format!("Saved as {}.", path.display()))
        })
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
