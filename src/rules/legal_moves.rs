//! Where a piece may go.

use super::{Cell, Game, Move, MoveError, Placement, Rules, Square};

impl Game {
    /// The cell that a move would fill, or why it can't be played.
    #[inline]
    pub fn landing(&self, mv: Move) -> Result<Cell, MoveError> {
        let rules = self.rules();
        match (rules.placement(), mv.cell()) {
            _ if self.outcome().is_some() => Err(MoveError::GameOver),
            (Placement::Gravity, Some(_)) => Err(MoveError::ColumnExpected),
            (Placement::Gravity, None) if mv.column() >= rules.width() => {
                Err(rules.off_the_board())
            }
            (Placement::Gravity, None) => match self.pile(mv.column()) {
                row if row < rules.height() => Ok(Cell::new(mv.column(), row)),
                _ => Err(MoveError::ColumnFull(mv)),
            },
            (Placement::Free, None) => Err(MoveError::CellExpected),
            (Placement::Free, Some(cell)) if !rules.contains(cell) => Err(rules.off_the_board()),
            (Placement::Free, Some(cell)) => match self.square(cell) {
                Square::Empty => Ok(cell),
                Square::Blocked => Err(MoveError::Blocked(cell)),
                Square::Piece(_) => Err(MoveError::Taken(cell)),
            },
        }
    }

    /// Plays an action that is known to be legal. Returns whether its column or cell still has room.
    #[inline(always)]
    pub(super) fn play_legal_action(&mut self, action: usize) -> bool {
        let rules = self.rules();
        let (cell, has_room) = match rules.placement() {
            Placement::Gravity => {
                let row = self.pile(action);
                (Cell::new(action, row), row + 1 < rules.height())
            }
            Placement::Free => (rules.cell(action), false),
        };
        self.fill(cell, true);
        has_room
    }

    /// Whether a move can be played now.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.landing(mv).is_ok()
    }

    /// Every legal move, from left to right and then upwards. A finished game has none.
    ///
    /// ```
    /// let game = inarow::Game::default();
    /// assert_eq!(game.legal_moves().len(), 6);
    /// assert_eq!(game.legal_moves().nth(2), Some(inarow::Move::drop(2)));
    /// ```
    #[inline]
    pub fn legal_moves(&self) -> impl ExactSizeIterator<Item = Move> + Clone {
        LegalMoves(OpenCells::new(self))
    }

    /// Each legal move with the state that it leads to, made only when the iterator comes to it.
    ///
    /// ```
    /// let game = inarow::Game::from_moves(inarow::Rules::default(), "121212")?;
    /// let (win, _) = game.children().find(|(_, child)| child.outcome().is_some()).unwrap();
    /// assert_eq!(win.to_string(), "1");
    /// # Ok::<(), inarow::NotationError>(())
    /// ```
    pub fn children(&self) -> impl ExactSizeIterator<Item = (Move, Self)> + Clone {
        OpenCells::new(self)
            .map(|cell| (self.rules().placement().move_to(cell), self.after_filling(cell)))
    }

    /// The cells that the legal moves would fill.
    #[inline]
    pub(crate) fn open_cells(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        OpenCells::new(self)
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

/// The cells that can be played, column by column. It knows its length and can skip ahead, so that
/// picking one at random is quick.
#[derive(Clone)]
struct OpenCells<'a> {
    game: &'a Game,
    /// The search for the next one starts here.
    column: usize,
    row: usize,
    left: usize,
}

impl<'a> OpenCells<'a> {
    #[inline]
    fn new(game: &'a Game) -> Self {
        let rules = game.rules();
        let left = match rules.placement() {
            _ if game.outcome().is_some() => 0,
            Placement::Gravity => rules.width() - game.full_columns(),
            Placement::Free => game.empty_cells(),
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
                for cell in cells.filter(|&cell| game.square(cell) == Square::Empty) {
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
struct LegalMoves<'a>(OpenCells<'a>);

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
