//! Lists of moves as text, in and out.

use std::fmt::Write;

use super::text::{cell, is_on_some_board, ordinal};
use super::{Game, Move, MoveError, Placement, Replay, Rules, excerpt};

/// A list of moves could not be played. It reads like `move 7 ("4"): column 4 is full`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} (\"{text}\"): {reason}")]
pub struct NotationError {
    number: usize,
    text: String,
    reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum Reason {
    #[error(transparent)]
    Refused(#[from] MoveError),
    #[error("write the moves either run together or separated, not both")]
    MixedForms,
    #[error("{0}; if these moves count from 0, add 1 to each")]
    ColumnZero(MoveError),
}

impl NotationError {
    /// The number in the game of the move at fault, counted from 1.
    pub fn move_number(&self) -> usize {
        self.number
    }

    /// Why the rules refused the move. `None` if the list itself is malformed.
    pub fn move_error(&self) -> Option<MoveError> {
        match self.reason {
            Reason::Refused(error) | Reason::ColumnZero(error) => Some(error),
            Reason::MixedForms => None,
        }
    }
}

impl Rules {
    /// Reads one move: a column number under gravity, and otherwise a cell in either case.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let mv = match self.placement() {
            Placement::Gravity => ordinal(text).map(Move::drop).ok_or(MoveError::ColumnExpected)?,
            Placement::Free => cell(text).map(Move::place).ok_or(MoveError::CellExpected)?,
        };
        if is_on_some_board(mv) { Ok(mv) } else { Err(self.off_the_board()) }
    }

    fn moves_may_run_together(&self) -> bool {
        self.placement() == Placement::Gravity && self.width() <= 9
    }
}

impl Game {
    /// The game after a list of moves. See [`Game::play_moves`] for the notation.
    pub fn from_moves(rules: Rules, moves: &str) -> Result<Self, NotationError> {
        let mut game = Self::new(rules);
        game.play_moves(moves)?;
        Ok(game)
    }

    /// Plays a list of moves: all of them, or on an error none.
    ///
    /// Spaces or commas separate moves. Under gravity with at most nine columns they may
    /// run together instead. `-` is the empty list.
    ///
    /// ```
    /// let mut game = inarow::Game::default();
    /// game.play_moves("4453")?;
    /// game.play_moves("1, 2")?;
    /// assert_eq!(game.notation(), "4 4 5 3 1 2");
    /// # Ok::<(), inarow::NotationError>(())
    /// ```
    pub fn play_moves(&mut self, moves: &str) -> Result<(), NotationError> {
        let start = self.ply();
        self.play_until_error(moves).inspect_err(|_| self.rewind(start))
    }

    /// The moves so far, as [`Game::from_moves`] reads them.
    pub fn notation(&self) -> String {
        let mut moves = self.moves();
        let mut text = moves.next().map_or_else(|| "-".to_owned(), |first| first.to_string());
        moves.for_each(|mv| _ = write!(text, " {mv}"));
        text
    }

    /// The moves so far, as one word.
    pub(crate) fn compact_notation(&self) -> String {
        self.notation().replace(' ', if self.rules().moves_may_run_together() { "" } else { "," })
    }

    fn play_until_error(&mut self, moves: &str) -> Result<(), NotationError> {
        let mut words =
            moves.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let mut ahead = words.clone();
        let joined = self.rules().moves_may_run_together();
        match (ahead.next(), ahead.next()) {
            (Some("-"), None) => Ok(()),
            (Some(word), None) if joined => word
                .char_indices()
                .try_for_each(|(at, digit)| self.play_word(&word[at..at + digit.len_utf8()])),
            _ => words.try_for_each(|word| {
                if joined && word.len() > 1 && ordinal(word).is_some() {
                    return Err(self.error(word, Reason::MixedForms));
                }
                self.play_word(word)
            }),
        }
    }

    fn play_word(&mut self, word: &str) -> Result<(), NotationError> {
        match self.rules().parse_move(word).and_then(|mv| self.play(mv)) {
            Ok(_) => Ok(()),
            Err(error @ MoveError::NoSuchColumn { .. }) if word == "0" => {
                Err(self.error(word, Reason::ColumnZero(error)))
            }
            Err(error) => Err(self.error(word, error.into())),
        }
    }

    fn error(&self, word: &str, reason: Reason) -> NotationError {
        NotationError { number: self.ply() + 1, text: excerpt(word), reason }
    }
}
