//! Games and configs on their way in and out: dialogs, dropped files and the clipboard.

use std::fs::File;
use std::path::{Path, PathBuf};

use iced::Task;

use super::parts::sentence;
use super::platform::{choose_file, in_background};
use super::store::Archive;
use crate::rooms::Invitation;
use crate::{
    Config, Control, ListedGame, Overrides, PlayerId, PositionReader, SavedGame, StartError,
    read_text,
};

/// What has been brought in, or why it could not be.
pub(super) type Opened = Result<Contents, String>;

#[derive(Clone, Debug)]
pub(super) enum Contents {
    Game(Box<SavedGame>, Source),
    List(Vec<ListedGame>),
    Archive(Archive),
    /// An invitation, or the link to a game with friends.
    Link(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    File,
    Pasted,
    /// A diagram that doesn't tell whose turn it is, so that the game's mover is only a stand-in.
    PastedWithoutTurn,
}

pub(super) fn load(path: PathBuf) -> Task<Opened> {
    let text = |path| read_text(File::open(path).ok()?).ok();
    in_background(move || {
        let games = ListedGame::find(&path, &Overrides::default());
        from_file(games.map_err(|error| format!("{error}."))?, || text(path))
    })
}

pub(super) fn uploaded(name: &Path, bytes: &[u8]) -> Opened {
    from_file(ListedGame::read(name, Ok(bytes), &Overrides::default()), || read_text(bytes).ok())
}

/// A file that is no game may be an archive.
fn from_file(games: Vec<ListedGame>, text: impl FnOnce() -> Option<String>) -> Opened {
    let [only] = &games[..] else { return Ok(Contents::List(games)) };
    only.open().map(|saved| Contents::Game(Box::new(saved), Source::File)).or_else(|error| {
        let archive = text().and_then(|text| Archive::from_ron(&text));
        archive.unwrap_or(Err(format!("{error}."))).map(Contents::Archive)
    })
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
    let link = PositionReader::default().read_link(text).and_then(Result::ok);
    let has_friends = |it: &SavedGame| it.config().has_control(Control::Remote);
    // A saved game may have an invitation in it.
    let is_invitation = Invitation::find(text).is_some()
        && SavedGame::from_ron(text, &Overrides::default()).is_err();
    if is_invitation || link.as_ref().is_some_and(has_friends) {
        return Ok(Contents::Link(text.to_owned()));
    }
    let mut stated = Overrides::default();
    let games = ListedGame::read(Path::new("Pasted"), Ok(text.as_bytes()), &stated);
    if games.len() > 1 {
        return Ok(Contents::List(games));
    }
    let mut read = |to_move| {
        stated.to_move = to_move;
        PositionReader::new(present, &stated).read_pasted(text, present)
    };
    let opened = match read(None) {
        Err(error) if error.start_error() == Some(StartError::UnknownTurn) => {
            let stand_in = read(Some(PlayerId::FIRST)).ok().filter(|saved| saved.game().ply() == 0);
            stand_in
                .map(|saved| Contents::Game(Box::new(saved), Source::PastedWithoutTurn))
                .ok_or(error)
        }
        // As at an address, a link that has no seats is a position for people.
        Ok(saved) if link.is_none() && text.contains("#inarow") && text.lines().count() == 1 => {
            let saved =
                SavedGame::new(Config::for_link(saved.game().rules()), saved.game().clone());
            Ok(Contents::Game(Box::new(saved), Source::Pasted))
        }
        other => other.map(|saved| Contents::Game(Box::new(saved), Source::Pasted)),
    };
    opened.map_err(|error| {
        let advice = if error.is_floating() { FLOATING } else { "" };
        format!("That text is not a game. {}{advice}", sentence(error))
    })
}
