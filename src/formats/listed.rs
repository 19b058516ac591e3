//! The games of a file or a folder.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::reader::{document, saved_game_only};
use super::record::{self, Format};
use super::{ConfigError, Overrides, file};
use crate::table::SavedGame;

/// Of games in a list, and of entries in a folder with all those under it.
const MOST_GAMES: usize = 100_000;
const MOST_BYTES: usize = 256 << 20;

/// One game of a file, which is checked only when it is opened. It prints as the file's path, with
/// its number if the file has several.
///
/// ```
/// use inarow::{ListedGame, Overrides};
///
/// let text = "(;GM[4]PB[Ann];B[hh]) (;GM[4]PB[Bob];B[hh];W[ii])";
/// let games = ListedGame::read("club.sgf".as_ref(), Ok(text.as_bytes()), &Overrides::default());
/// assert_eq!(games[1].to_string(), "club.sgf, game 2");
/// assert_eq!(games[1].open()?.game().ply(), 2);
/// # Ok::<(), inarow::ConfigError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ListedGame {
    source: Arc<Source>,
    part: Range<usize>,
    number: Option<usize>,
}

#[derive(Debug)]
struct Source {
    path: PathBuf,
    text: Result<String, ConfigError>,
    /// With none, RON.
    format: Option<Format>,
    overrides: Overrides,
}

impl ListedGame {
    /// The games of a file, or of every `.psq`, `.sgf` and `.ron` file in a folder and those under
    /// it, by name. The list is never empty. Over 100,000 games or 256 MiB are refused.
    pub fn find(path: impl AsRef<Path>, overrides: &Overrides) -> Result<Vec<Self>, ConfigError> {
        let path = path.as_ref();
        let refusal = |why: &dyn fmt::Display| ConfigError::new(why).in_file(path);
        let files = if path.is_dir() { game_files(path) } else { Ok(vec![path.to_owned()]) };
        let (mut games, mut bytes) = (Vec::new(), 0);
        for file in files.map_err(|error| refusal(&format_args!("cannot read: {error}")))? {
            games.extend(Self::read(&file, File::open(&file), overrides));
            bytes += games.last().map_or(0, |last| last.part.end);
            if games.len() > MOST_GAMES || bytes > MOST_BYTES {
                let most = format_args!("more than {MOST_GAMES} games or {} MiB", MOST_BYTES >> 20);
                return Err(refusal(&most));
            }
        }
        Some(games)
            .filter(|it| !it.is_empty())
            .ok_or_else(|| refusal(&"no .psq, .sgf or .ron file is in this folder"))
    }

    /// The games of a file that is kept elsewhere, such as an upload. The path only tells its format,
    /// and names it. A file that can't be read counts as one game, which says why when it is opened.
    pub fn read(path: &Path, file: io::Result<impl Read>, overrides: &Overrides) -> Vec<Self> {
        let named = Format::of_path(path);
        let text = match named {
            Some(_) => file::decode_as(file, record::encoding),
            None => file::decode(file),
        };
        let text = text.and_then(|text| Ok(document(&text)?.into_owned()));
        let all = text.as_deref().unwrap_or_default();
        // Release 0.1 saved its games under any name.
        let format = named.filter(|_| saved_game_only(all).is_none()).or(Format::of_text(all));
        let later = format.into_iter().flat_map(|format| format.later_games(all));
        let bounds = Vec::from_iter([0].into_iter().chain(later).chain([all.len()]));
        let text = match bounds.len() - 1 {
            ..=MOST_GAMES => text,
            _ => Err(ConfigError::new(format!("more than {MOST_GAMES} games"))),
        };
        let bounds = if text.is_ok() { &bounds[..] } else { &[0, 0] };
        let source =
            Arc::new(Source { path: path.into(), text, format, overrides: overrides.clone() });
        let game = |(number, part): (usize, &[usize])| Self {
            source: Arc::clone(&source),
            part: part[0]..part[1],
            number: (bounds.len() > 2).then_some(number),
        };
        (1..).zip(bounds.windows(2)).map(game).collect()
    }

    /// Reads the game, with the overrides that it was listed with.
    pub fn open(&self) -> Result<SavedGame, ConfigError> {
        let Source { path, text, format, overrides } = &*self.source;
        let saved = text.as_ref().map_err(Clone::clone).and_then(|text| match format {
            Some(format) => format.read_part(text, &text[self.part.clone()], overrides),
            None => SavedGame::from_ron(text, overrides),
        });
        saved.map_err(|error| error.in_file(path))
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.source.path
    }

    /// Its place in a file of several, from 1.
    pub fn number(&self) -> Option<usize> {
        self.number
    }
}

impl fmt::Display for ListedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path().display())?;
        self.number.map_or(Ok(()), |number| write!(f, ", game {number}"))
    }
}

/// Hidden entries are left out, and so are links to folders, which could lead in a circle.
fn game_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut folders, mut entries) = (Vec::new(), vec![folder.to_owned()], 0);
    while let Some(folder) = folders.pop() {
        // One that can't be read is listed as a file, so that it gets an error of its own.
        for entry in fs::read_dir(&folder).inspect_err(|_| files.push(folder)).into_iter().flatten()
        {
            let entry = entry?;
            let path = entry.path();
            let is_ron = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"));
            entries += 1;
            if entries > MOST_GAMES {
                return Err(io::Error::other(format!("it holds more than {MOST_GAMES} files")));
            } else if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            } else if entry.file_type()?.is_dir() {
                folders.push(path);
            } else if (is_ron || Format::of_path(&path).is_some()) && path.is_file() {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}
