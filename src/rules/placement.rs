//! What each placement allows.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Game, Move, MoveError, excerpt};

/// Where a piece may go. It parses from its name, in any case.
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
}

/// The cells that can be played, column by column. It knows its length and can skip ahead, so that
/// picking one at random is quick.
#[derive(Clone)]
pub(super) struct OpenCells<'a> {
    game: &'a Game,
    /// The search for the next one starts here.
    column: usize,
    row: usize,
    left: usize,
}

impl<'a> OpenCells<'a> {
    #[inline]
    pub(super) fn new(game: &'a Game) -> Self {
        let rules = game.rules();
        let left = match rules.placement() {
            _ if game.outcome().is_some() => 0,
            Placement::Gravity => rules.width() - game.full_columns(),
            Placement::Free => rules.area() - game.ply(),
        };
        Self { game, column: 0, row: 0, left }
    }

    /// The caller has checked that there are enough.
    #[inline(always)]
    fn nth_top(&mut self, mut skipped: usize) -> Cell {
        let (game, height) = (self.game, self.game.rules().height());
        if game.full_columns() == 0 {
            self.column += std::mem::take(&mut skipped);
        }
        loop {
            let top = Cell::new(self.column, game.pile(self.column));
            self.column += 1;
            match skipped.checked_sub(usize::from(top.row() < height)) {
                Some(rest) => skipped = rest,
                None => return top,
            }
        }
    }

    fn nth_empty(&mut self, mut skipped: usize) -> Cell {
        let (game, height) = (self.game, self.game.rules().height());
        loop {
            let room = height - game.pile(self.column);
            if self.row == 0 && room <= skipped {
                skipped -= room;
            } else {
                let cells = (self.row..height).map(|row| Cell::new(self.column, row));
                for cell in cells.filter(|&cell| game.owner(cell).is_none()) {
                    if skipped == 0 {
                        self.row = cell.row() + 1;
                        return cell;
                    }
                    skipped -= 1;
                }
            }
            (self.column, self.row) = (self.column + 1, 0);
        }
    }
}

impl Iterator for OpenCells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.nth(0)
    }

    #[inline(always)]
    fn nth(&mut self, skipped: usize) -> Option<Cell> {
        let has_enough = skipped < self.left;
        self.left = self.left.saturating_sub(skipped).saturating_sub(1);
        match self.game.rules().placement() {
            _ if !has_enough => None,
            Placement::Gravity => Some(self.nth_top(skipped)),
            Placement::Free => Some(self.nth_empty(skipped)),
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

/// The moves that fill them. `map` would lose the skipping.
#[derive(Clone)]
pub(super) struct LegalMoves<'a>(pub OpenCells<'a>);

impl Iterator for LegalMoves<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.nth(0)
    }

    #[inline(always)]
    fn nth(&mut self, skipped: usize) -> Option<Move> {
        Some(self.0.game.rules().placement().move_to(self.0.nth(skipped)?))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }

    #[inline]
    fn count(self) -> usize {
        self.0.left
    }
}

impl ExactSizeIterator for LegalMoves<'_> {}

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
