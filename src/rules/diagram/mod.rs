//! A board with no move order.

pub(crate) mod emoji;
mod reading;
mod writing;

pub use reading::DiagramError;
pub(crate) use reading::Picture;

use super::{Cell, PlayerId, Rules, RulesError};

/// What is on a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Square {
    /// Nothing yet.
    #[default]
    Empty,
    /// An obstacle, which belongs to nobody and breaks every run.
    Blocked,
    /// This player's piece.
    Piece(PlayerId),
}

/// Pieces and blocks on a board, and perhaps whose turn it is. It is checked against the rules only
/// when a [`Game`](crate::Game) starts from it.
///
/// ```
/// use inarow::{Cell, Diagram, Game, PlayerId, Rules, Square};
///
/// let mut diagram: Diagram = "..../.1..".parse()?;
/// diagram.set(Cell::new(3, 0), Square::Blocked);
/// assert_eq!(diagram.to_string(), "..../.1.#");
/// let game = Game::from_start(Rules::new(4, 2, 3)?, &diagram)?;
/// assert_eq!((game.to_move(), game.empty_cells()), (Some(PlayerId::SECOND), 6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagram {
    width: usize,
    /// Numbered as [`Rules::index`] does.
    squares: Vec<Square>,
    to_move: Option<PlayerId>,
    to_place: Option<usize>,
}

impl Diagram {
    /// An empty board.
    pub fn new(width: usize, height: usize) -> Result<Self, RulesError> {
        Rules::new(width, height, 1).map(Self::empty)
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.squares.len() / self.width
    }

    /// What is on a cell. A cell off the board is empty.
    pub fn get(&self, cell: Cell) -> Square {
        self.index(cell).map_or(Square::Empty, |index| self.squares[index])
    }

    /// Changes a cell. One off the board is ignored.
    pub fn set(&mut self, cell: Cell, square: Square) {
        if let Some(index) = self.index(cell) {
            self.squares[index] = square;
        }
    }

    /// Who moves. With none stated, the turn stands as it would after a move for each piece.
    pub fn to_move(&self) -> Option<PlayerId> {
        self.to_move
    }

    /// How many pieces the stated player has left in that turn, unless it is a whole one.
    pub fn to_place(&self) -> Option<usize> {
        self.to_place
    }

    /// States who moves, with a whole turn, or leaves that to the counts.
    #[must_use]
    pub fn with_to_move(self, to_move: Option<PlayerId>) -> Self {
        Self { to_move, to_place: None, ..self }
    }

    /// Leaves the stated player this many pieces in that turn. With none stated, nothing changes.
    #[must_use]
    pub fn with_to_place(self, pieces: usize) -> Self {
        Self { to_place: self.to_move.and(Some(pieces)), ..self }
    }

    /// An empty board of the size that the rules give.
    pub fn empty(rules: Rules) -> Self {
        let squares = vec![Square::Empty; rules.area()];
        Self { width: rules.width(), squares, to_move: None, to_place: None }
    }

    #[inline]
    pub(super) fn squares(&self) -> &[Square] {
        &self.squares
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let index = cell.row() * self.width + cell.column();
        (cell.column() < self.width && index < self.squares.len()).then_some(index)
    }
}
