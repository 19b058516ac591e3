//! What each placement allows.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Cell, Game, Move, PlayerId, Rules, excerpt};

/// Where a piece may go. It parses from its name, in any case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Placement {
    /// A piece falls down its column.
    #[default]
    #[serde(alias = "gravity")]
    Gravity,
    /// A piece goes on any empty cell: the classic m,n,k game.
    #[serde(alias = "free")]
    Free,
}

/// Why a move was refused. A refused move changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// Somebody has won, or the board is full.
    #[error("the game is over")]
    GameOver,
    /// This gravity move has no room.
    #[error("column {0} is full")]
    ColumnFull(Move),
    /// This cell already holds a piece.
    #[error("{0} is taken")]
    Taken(Cell),
    /// The column is off the board.
    #[error("columns go from 1 to {width}")]
    NoSuchColumn {
        /// The number of columns.
        width: usize,
    },
    /// The cell is off the board.
    #[error("cells go from a1 to {last}")]
    NoSuchCell {
        /// The top right cell.
        last: Cell,
    },
    /// Under gravity, the move was not a column.
    #[error("a move is a column number, such as 1")]
    ColumnExpected,
    /// With free placement, the move was not a cell.
    #[error("a move is a cell, such as a1")]
    CellExpected,
    /// The move was made on behalf of a player whose turn it is not.
    #[error("it is player {to_move}'s turn")]
    OutOfTurn {
        /// Whose turn it is.
        to_move: PlayerId,
    },
}

impl Placement {
    /// The move that aims at a cell: under gravity, its column.
    #[inline]
    pub fn move_to(self, cell: Cell) -> Move {
        match self {
            Self::Gravity => Move::drop(cell.column()),
            Self::Free => Move::place(cell),
        }
    }

    /// Whether an empty cell can be played now, when its column holds `pile` pieces.
    #[inline]
    pub(crate) fn allows(self, cell: Cell, pile: usize) -> bool {
        self == Self::Free || cell.row() == pile
    }

    /// The cell that a move fills, or why it can't be played.
    #[inline]
    pub(super) fn landing(self, game: &Game, mv: Move) -> Result<Cell, MoveError> {
        let rules = game.rules();
        let (width, height) = (rules.width(), rules.height());
        match (self, mv.cell()) {
            (Self::Gravity, Some(_)) => Err(MoveError::ColumnExpected),
            (Self::Gravity, None) if mv.column() >= width => Err(rules.off_the_board()),
            (Self::Gravity, None) => match game.pile(mv.column()) {
                row if row < height => Ok(Cell::new(mv.column(), row)),
                _ => Err(MoveError::ColumnFull(mv)),
            },
            (Self::Free, None) => Err(MoveError::CellExpected),
            (Self::Free, Some(cell)) if !rules.contains(cell) => Err(rules.off_the_board()),
            (Self::Free, Some(cell)) if game.owner(cell).is_some() => Err(MoveError::Taken(cell)),
            (Self::Free, Some(cell)) => Ok(cell),
        }
    }
}

impl Rules {
    #[inline]
    pub(super) fn off_the_board(&self) -> MoveError {
        let (width, height) = (self.width(), self.height());
        match self.placement() {
            Placement::Gravity => MoveError::NoSuchColumn { width },
            Placement::Free => MoveError::NoSuchCell { last: Cell::new(width - 1, height - 1) },
        }
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// Text that names no placement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not Gravity or Free")]
pub struct UnknownPlacement(String);

impl FromStr for Placement {
    type Err = UnknownPlacement;

    fn from_str(name: &str) -> Result<Self, UnknownPlacement> {
        let is_named = |placement: &Self| placement.to_string().eq_ignore_ascii_case(name.trim());
        [Self::Gravity, Self::Free]
            .into_iter()
            .find(is_named)
            .ok_or_else(|| UnknownPlacement(excerpt(name)))
    }
}
