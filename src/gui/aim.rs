//! Where a person is pointing, and the column or the cell being typed.

use super::board::Camera;
use crate::rules::{Cell, Game, Rules};

#[derive(Clone, Debug)]
pub(super) struct Aim {
    rules: Rules,
    cell: Cell,
    typed: String,
    /// What is typed is the name of a cell, and not the number of a column.
    is_naming: bool,
}

impl Aim {
    pub fn new(rules: Rules) -> Self {
        let cell = Cell::new((rules.width() - 1) / 2, (rules.height() - 1) / 2);
        Self { rules, cell, typed: String::new(), is_naming: false }
    }

    /// On a large board, goes to the start's piece that is nearest the middle, so that it is in view.
    pub fn open_on(&mut self, game: &Game) {
        let middle = Self::new(self.rules).cell;
        let distance = |cell: &Cell| {
            cell.column().abs_diff(middle.column()) + cell.row().abs_diff(middle.row())
        };
        let cells = game.starting_squares().iter().map(|&(cell, _)| cell);
        if Camera::whole(self.rules, 1.0).is_large() {
            self.point_at(cells.min_by_key(distance).unwrap_or(self.cell));
        }
    }

    /// The aim, in the typed column if there is one on the board.
    pub fn cell(&self) -> Cell {
        self.typed_cell().filter(|&cell| self.rules.contains(cell)).unwrap_or(self.cell)
    }

    /// What has been typed, which may be off the board. A column alone keeps the aim's row.
    pub fn typed_cell(&self) -> Option<Cell> {
        if self.is_naming {
            let in_own_row = || format!("{}{}", self.typed, self.cell.row() + 1);
            return self.named_cell().or_else(|| in_own_row().parse().ok());
        }
        let number: usize = self.typed.parse().ok()?;
        Some(Cell::new(number.wrapping_sub(1), self.cell.row()))
    }

    /// The cell whose whole name has been typed.
    pub fn named_cell(&self) -> Option<Cell> {
        self.typed.parse().ok()
    }

    pub fn typed(&self) -> &str {
        &self.typed
    }

    pub fn is_naming(&self) -> bool {
        self.is_naming
    }

    pub fn is_typing(&self) -> bool {
        self.is_naming || !self.typed.is_empty()
    }

    pub fn echo(&self) -> Option<String> {
        let kind = if self.is_naming { "Cell" } else { "Column" };
        self.is_typing().then(|| format!("{kind} {}_", self.typed))
    }

    pub fn begin_name(&mut self) {
        self.clear_typed();
        self.is_naming = true;
    }

    pub fn point_at(&mut self, cell: Cell) {
        self.clear_typed();
        if self.rules.contains(cell) {
            self.cell = cell;
        }
    }

    /// Moves the aim, stopping at the edges that don't join.
    pub fn shift(&mut self, right: isize, up: isize) {
        let (from, surface) = (self.cell(), self.rules.surface());
        let step = |at: usize, by: isize, cells: usize, is_ring: bool| match is_ring {
            true => (at as isize + by).rem_euclid(cells as isize) as usize,
            false => at.saturating_add_signed(by).min(cells - 1),
        };
        let column = step(from.column(), right, self.rules.width(), surface.joins_sides());
        let row = step(from.row(), up, self.rules.height(), surface.joins_top_and_bottom());
        self.point_at(Cell::new(column, row));
    }

    /// Text that is too long stays, to be refused, because cutting it would play elsewhere.
    pub fn type_in(&mut self, sign: char) {
        const LONGEST: usize = 8;
        if self.typed.len() < LONGEST {
            self.typed.push(sign);
        }
    }

    pub fn erase(&mut self) {
        self.is_naming &= self.typed.pop().is_some();
    }

    pub fn clear_typed(&mut self) {
        self.typed.clear();
        self.is_naming = false;
    }
}
