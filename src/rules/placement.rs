//! What each placement allows. Nothing else in the rules tells them apart.

use std::fmt;

use super::{Cell, Game, Move, MoveError};

/// Where a piece may go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Placement {
    /// A piece falls down its column.
    #[default]
    Gravity,
    /// A piece goes on any empty cell: the classic m,n,k game.
    Free,
}

impl Placement {
    /// The placement called `gravity` or `free`, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        let is_named = |placement: &Self| placement.to_string().eq_ignore_ascii_case(name.trim());
        [Self::Gravity, Self::Free].into_iter().find(is_named)
    }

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
            (Self::Gravity, None) if mv.column() >= width => Err(MoveError::NoSuchColumn { width }),
            (Self::Gravity, None) => match game.pile(mv.column()) {
                row if row < height => Ok(Cell::new(mv.column(), row)),
                _ => Err(MoveError::ColumnFull(mv)),
            },
            (Self::Free, None) => Err(MoveError::CellExpected),
            (Self::Free, Some(cell)) if !rules.contains(cell) => {
                Err(MoveError::NoSuchCell { last: Cell::new(width - 1, height - 1) })
            }
            (Self::Free, Some(cell)) if game.owner(cell).is_some() => Err(MoveError::Taken(cell)),
            (Self::Free, Some(cell)) => Ok(cell),
        }
    }

    /// The cells that can be played, column by column.
    #[inline]
    pub(super) fn open_cells(self, game: &Game) -> impl Iterator<Item = Cell> + Clone {
        let height = game.rules().height();
        (0..game.rules().width()).flat_map(move |column| {
            let pile = game.pile(column);
            let rows = match self {
                _ if pile == height => 0..0,
                Self::Gravity => pile..pile + 1,
                Self::Free => 0..height,
            };
            rows.map(move |row| Cell::new(column, row)).filter(|&cell| game.owner(cell).is_none())
        })
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}
