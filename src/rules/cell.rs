use std::fmt;

/// A place on the board. Code counts from 0 at the bottom left, which prints as `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    column: u16,
    row: u16,
}

impl Cell {
    pub(super) fn bits(self) -> u32 {
        u32::from(self.column) | u32::from(self.row) << 16
    }

    /// The cell at a column and a row, both counted from 0.
    #[inline]
    pub fn new(column: usize, row: usize) -> Self {
        Self { column: narrow(column), row: narrow(row) }
    }

    /// The column, counted from 0 on the left.
    #[inline]
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The row, counted from 0 at the bottom.
    #[inline]
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column as a spreadsheet names it: `a` to `z`, then `aa`.
    pub fn column_letters(self) -> String {
        let mut letters = Vec::new();
        let mut rest = self.column() + 1;
        while rest > 0 {
            letters.push(char::from(b'a' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        letters.iter().rev().collect()
    }
}

/// Saturates, so that a huge coordinate stays off every board.
#[inline]
fn narrow(coordinate: usize) -> u16 {
    u16::try_from(coordinate).unwrap_or(u16::MAX)
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.column_letters(), self.row() + 1))
    }
}

/// A column to drop a piece in, or with free placement a cell to put it on.
///
/// ```
/// use inarow::{Cell, Move};
///
/// assert_eq!(Move::drop(3).to_string(), "4");
/// assert_eq!(Move::place(Cell::new(7, 7)).to_string(), "h8");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    column: u16,
    row: Option<u16>,
}

impl Move {
    /// A gravity move in a column, counted from 0.
    #[inline]
    pub fn drop(column: usize) -> Self {
        Self { column: narrow(column), row: None }
    }

    /// A free move on a cell.
    #[inline]
    pub fn place(cell: Cell) -> Self {
        Self { column: cell.column, row: Some(cell.row) }
    }

    /// The column, counted from 0.
    #[inline]
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The cell of a free move. For a gravity move, ask [`Game::landing`](crate::Game::landing).
    #[inline]
    pub fn cell(self) -> Option<Cell> {
        self.row.map(|row| Cell { column: self.column, row })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cell() {
            Some(cell) => cell.fmt(f),
            None => (self.column() + 1).fmt(f),
        }
    }
}
