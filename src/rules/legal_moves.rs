//! Listing the moves of a position.

use super::{Cell, Game, Move, Placement};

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

impl ExactSizeIterator for OpenCells<'_> {}

impl ExactSizeIterator for LegalMoves<'_> {}
