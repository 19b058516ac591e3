//! Other programs' records of Gomoku games.

mod psq;
mod sgf;
mod sgf_syntax;

use std::fmt;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::field::Fault;
use super::seats::{Wishes, seated};
use super::{ConfigError, Overrides};
use crate::players::Control;
use crate::rules::{Cell, Diagram, Game, Move, Placement, PlayerId, Rules, RulesError};
use crate::table::SavedGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Psq,
    Sgf,
}

/// What a record says, before the rules have checked it.
struct Record<'a> {
    start: Diagram,
    moves: Vec<Entry<'a>>,
    names: [Option<String>; 2],
    is_exact: bool,
}

/// A move, and the text that it was read from.
struct Entry<'a> {
    cell: Cell,
    player: Option<PlayerId>,
    source: &'a str,
}

impl Format {
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "psq" => Some(Self::Psq),
            "sgf" => Some(Self::Sgf),
            _ => None,
        }
    }

    pub fn of_text(text: &str) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        match text.starts_with(psq::NAME) {
            true => Some(Self::Psq),
            false => sgf_syntax::opens_game(text).then_some(Self::Sgf),
        }
    }

    pub fn read(self, text: &str, overrides: &Overrides) -> Result<SavedGame, ConfigError> {
        let record = match self {
            Self::Psq => psq::read(text),
            Self::Sgf => sgf::read(text),
        };
        let saved = record.and_then(|record| record.saved_game(overrides));
        saved.map_err(|fault| fault.within(text).about(self))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Psq => "Piskvork's format",
            Self::Sgf => "SGF",
        })
    }
}

/// Both formats are older than UTF-8. SGF names its encoding, and Latin-1 is the default.
pub(super) fn encoding(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let text = String::from_utf8_lossy(bytes);
    let label = text.split_once("CA[").and_then(|(_, rest)| rest.split(']').next());
    label.and_then(|label| Encoding::for_label(label.as_bytes())).unwrap_or(WINDOWS_1252)
}

/// The rules of every record.
fn five_in_a_row(width: usize, height: usize) -> Result<Rules, RulesError> {
    Ok(Rules::new(width, height, 5)?.with_placement(Placement::Free))
}

fn fault<'a>(message: impl fmt::Display, place: &'a str) -> Fault<'a> {
    Fault(ConfigError::new(message), Some(place))
}

impl<'a> Record<'a> {
    /// An empty board of the size that is stated at `place`.
    fn new(width: usize, height: usize, place: &'a str) -> Result<Self, Fault<'a>> {
        match five_in_a_row(width, height) {
            Ok(rules) => {
                let start = Diagram::empty(rules);
                Ok(Self { start, moves: Vec::new(), names: [None, None], is_exact: false })
            }
            Err(RulesError::Connect { .. }) => {
                Err(fault(format_args!("five in a row don't fit on {width}×{height}"), place))
            }
            Err(error) => Err(fault(error, place)),
        }
    }

    fn saved_game(self, overrides: &Overrides) -> Result<SavedGame, Fault<'a>> {
        let game = match overrides.exact {
            Some(is_exact) => self.game(is_exact, overrides),
            // Play that goes on after six in a row shows that only five count.
            None => self
                .game(self.is_exact, overrides)
                .or_else(|fault| self.game(true, overrides).or(Err(fault))),
        }?;
        let control = Some(Control::Human);
        let wishes = self.names.map(|name| Wishes { name, control, ..Wishes::default() });
        let config = overrides.check_against(&game, "a record");
        let config = config.and_then(|()| seated(game.rules(), wishes.into(), &overrides.controls));
        Ok(SavedGame::new(config.map_err(|error| Fault(error, None))?, game))
    }

    fn game(&self, is_exact: bool, overrides: &Overrides) -> Result<Game, Fault<'a>> {
        let rules = five_in_a_row(self.start.width(), self.start.height());
        let rules = rules.map_err(|error| Fault(error.into(), None))?.with_exact(is_exact);
        let first = self.moves.first().map(|entry| entry.player.unwrap_or(PlayerId::FIRST));
        let start =
            self.start.clone().with_to_move(first.or(self.start.to_move()).or(overrides.to_move));
        let mut game =
            Game::from_diagram(rules, &start).map_err(|error| Fault(error.into(), None))?;
        for &Entry { cell, player, source } in &self.moves {
            let number = game.ply() + 1;
            game.play_as(player.unwrap_or(game.turn()), Move::place(cell))
                .map_err(|error| fault(format_args!("move {number}: {error}"), source))?;
        }
        Ok(game)
    }
}
