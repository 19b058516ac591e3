//! Other programs' records of Gomoku, Renju and Connect6.

mod playok;
mod psq;
mod sgf;
mod sgf_syntax;
mod sgf_tree;
mod sgf_writing;
mod variant;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::field::Fault;
use super::seats::{PartialSeat, seated};
use super::{ConfigError, Overrides};
use crate::players::Control;
use crate::rules::{Cell, Diagram, Game, Move, PlayerId, RulesError, excerpt};
use crate::table::{Ending, SavedGame};
use variant::Variant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Psq,
    Sgf,
    PlayOk,
    /// It is known only so as to be refused by its name.
    Rif,
}

/// What a record says, before the rules have checked it.
struct Record<'a> {
    start: Diagram,
    moves: Vec<Entry<'a>>,
    names: [Option<String>; 2],
    variant: Option<Variant<'a>>,
    /// How the game ended, if the board doesn't show that.
    ending: Option<Ending>,
    /// In SGF, the place from which moves are the game's, and not part of its start.
    set_up: Option<&'a str>,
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
            "rif" => Some(Self::Rif),
            _ => None,
        }
    }

    pub fn of_text(text: &str) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        match text.chars().next()? {
            '[' => text.contains(playok::GAME_TAG).then_some(Self::PlayOk),
            '<' => text.contains("<database").then_some(Self::Rif),
            '(' => sgf_syntax::opens_game(text).then_some(Self::Sgf),
            _ => text.starts_with(psq::NAME).then_some(Self::Psq),
        }
    }

    /// Where each game after the first begins.
    pub fn later_games(self, text: &str) -> Vec<usize> {
        match self {
            Self::Sgf => sgf_syntax::later_games(text),
            Self::PlayOk => playok::later_games(text),
            Self::Psq | Self::Rif => Vec::new(),
        }
    }

    pub fn read(self, text: &str, overrides: &Overrides) -> Result<SavedGame, ConfigError> {
        self.read_part(text, text, overrides)
    }

    /// Reads a slice of a file, and places an error in the whole of it.
    pub fn read_part(
        self,
        whole: &str,
        text: &str,
        overrides: &Overrides,
    ) -> Result<SavedGame, ConfigError> {
        let record = match self {
            Self::Psq => psq::read(text),
            Self::Sgf => sgf::read(text, overrides),
            Self::PlayOk => playok::read(text),
            Self::Rif => Err(fault(
                "it is a database, which is not read; give one game as SGF, or the moves in its <move> with Renju's rules",
                text,
            )),
        };
        let saved = record.and_then(|record| record.saved_game(text, overrides));
        saved.map_err(|fault| fault.within(whole).about(self))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Psq => "Piskvork's format",
            Self::Sgf => "SGF",
            Self::PlayOk => "PlayOK's format",
            Self::Rif => "RenjuNet's format",
        })
    }
}

/// Records are often older than UTF-8. SGF names its encoding, and Latin-1 is the default.
pub(super) fn encoding(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let text = String::from_utf8_lossy(bytes);
    let label = text.split_once("CA[").and_then(|(_, rest)| rest.split(']').next());
    label.and_then(|label| Encoding::for_label(label.as_bytes())).unwrap_or(WINDOWS_1252)
}

fn fault<'a>(message: impl fmt::Display, place: &'a str) -> Fault<'a> {
    Fault(ConfigError::new(message), Some(place))
}

impl<'a> Record<'a> {
    /// An empty board of the size that is stated at `place`.
    fn new(width: usize, height: usize, place: &'a str) -> Result<Self, Fault<'a>> {
        match Variant::Freestyle.rules(width, height) {
            Ok(rules) => {
                let start = Diagram::empty(rules);
                Ok(Self {
                    start,
                    moves: Vec::new(),
                    names: [None, None],
                    variant: None,
                    ending: None,
                    set_up: None,
                })
            }
            Err(RulesError::Connect { .. }) => {
                Err(fault(format_args!("five in a row don't fit on {width}×{height}"), place))
            }
            Err(error) => Err(fault(error, place)),
        }
    }

    fn saved_game(self, text: &'a str, overrides: &Overrides) -> Result<SavedGame, Fault<'a>> {
        let named = match (overrides.renju, overrides.exact) {
            _ if self.variant == Some(Variant::Connect6) => None,
            (Some(true), _) => Some(Variant::Renju),
            (_, Some(true)) => Some(Variant::Standard),
            (None, None) => None,
            _ => Some(Variant::Freestyle),
        };
        let game = match named.or(self.variant) {
            Some(Variant::Other(_)) if overrides.connect.and(overrides.placement).is_some() => {
                self.game(Variant::Freestyle, overrides)
            }
            Some(Variant::Other(name)) => {
                let message = format!(
                    "it is a game of {}, whose rules are not played; it opens only with other rules named",
                    excerpt(name)
                );
                Err(Fault(ConfigError::new(message), None))
            }
            Some(variant) => self.game(variant, overrides),
            // Play that goes on after six in a row shows that only five count.
            None => (self.game(Variant::Freestyle, overrides))
                .or_else(|fault| self.game(Variant::Standard, overrides).or(Err(fault))),
        }?;
        let control = Some(Control::Human);
        let stated = self.names.map(|name| PartialSeat { name, control, ..PartialSeat::default() });
        let config = overrides.check_against(&game, "a record");
        let config = config.and_then(|()| seated(game.rules(), stated.into(), &overrides.controls));
        let config = config.and_then(|config| {
            config.for_game(&game).with_opening(overrides.opening).map_err(ConfigError::new)
        });
        let mut saved = SavedGame::new(config.map_err(|error| Fault(error, None))?, game);
        if let Some(set_up) = self.set_up {
            saved.tree = Arc::new(sgf_tree::read(text, saved.game(), set_up)?);
        }
        match self.ending.filter(|_| saved.outcome().is_none()) {
            Some(ending) if ending.loser().is_some() => saved.leave(ending),
            drawn => saved.ending = drawn,
        }
        Ok(saved)
    }

    fn game(&self, variant: Variant, overrides: &Overrides) -> Result<Game, Fault<'a>> {
        let rules = variant.rules(self.start.width(), self.start.height());
        let rules = rules.map_err(|error| Fault(error.into(), None))?;
        let first = self.moves.first().map(|entry| entry.player.unwrap_or(PlayerId::FIRST));
        let mut start =
            self.start.clone().with_to_move(first.or(self.start.to_move()).or(overrides.to_move));
        // In Connect6, only the numbers of stones tell how many the turn has left.
        let by_counts = Game::from_diagram(rules, &start.clone().with_to_move(None)).ok();
        if by_counts.is_some_and(|game| game.to_move() == start.to_move()) {
            start = start.with_to_move(None);
        }
        let mut game =
            Game::from_diagram(rules, &start).map_err(|error| Fault(error.into(), None))?;
        for (index, &Entry { cell, player, source }) in self.moves.iter().enumerate() {
            // Sites record a whole turn, also where its first stone wins.
            let is_spare = rules.stones() > 1 && index > 0 && index + 1 == self.moves.len();
            if is_spare && game.outcome().is_some() && self.moves[index - 1].player == player {
                break;
            }
            let foul = game.foul().map(|foul| format!(", as the move before made {foul}"));
            game.play_as(player.unwrap_or(game.turn()), Move::place(cell)).map_err(|error| {
                fault(
                    format_args!("move {}: {error}{}", index + 1, foul.unwrap_or_default()),
                    source,
                )
            })?;
        }
        Ok(game)
    }
}
