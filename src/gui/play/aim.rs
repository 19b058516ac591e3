//! Where a person is pointing, and the column number being typed.

use crate::rules::{Cell, Rules};

#[derive(Clone, Debug)]
pub(super) struct Aim {
    rules: Rules,
    cell: Cell,
    typed: String,
}

impl Aim {
    pub fn new(rules: Rules) -> Self {
        let cell = Cell::new((rules.width() - 1) / 2, (rules.height() - 1) / 2);
        Self { rules, cell, typed: String::new() }
    }

    /// The aim, in the typed column if there is one on the board.
    pub fn cell(&self) -> Cell {
        self.typed_cell().filter(|&cell| self.rules.contains(cell)).unwrap_or(self.cell)
    }

    /// The aim in the typed column, which may be off the board.
    pub fn typed_cell(&self) -> Option<Cell> {
        let number: usize = self.typed.parse().ok()?;
        Some(Cell::new(number.wrapping_sub(1), self.cell.row()))
    }

    pub fn typed(&self) -> &str {
        &self.typed
    }

    pub fn point_at(&mut self, cell: Cell) {
        self.typed.clear();
        if self.rules.contains(cell) {
            self.cell = cell;
        }
    }

    /// Moves the aim, stopping at the edges.
    pub fn shift(&mut self, right: isize, up: isize) {
        let from = self.cell();
        let column = from.column().saturating_add_signed(right).min(self.rules.width() - 1);
        let row = from.row().saturating_add_signed(up).min(self.rules.height() - 1);
        self.point_at(Cell::new(column, row));
    }

    /// A number that is too long stays, to be refused, because cutting it would play elsewhere.
    pub fn type_digit(&mut self, digit: u8) {
        const LONGEST: usize = 6;
        if self.typed.len() < LONGEST {
            self.typed.push(char::from(b'0' + digit));
        }
    }

    pub fn erase_digit(&mut self) {
        self.typed.pop();
    }

    pub fn clear_typed(&mut self) {
        self.typed.clear();
    }
}
