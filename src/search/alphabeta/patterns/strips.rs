//! The board laid out along each direction, two bits to a cell, so that one load reads a line.

use super::pattern::reach;
use crate::rules::{Cell, DIRECTIONS, Line, Rules};

/// A player's index.
pub(crate) type Side = usize;

#[derive(Clone)]
pub(crate) struct Strips {
    rules: Rules,
    /// How many cells a read takes in on either side.
    span: usize,
    bytes: Vec<u8>,
}

impl Strips {
    pub fn new(rules: Rules) -> Self {
        let span = 2 * reach(rules);
        let cells = DIRECTIONS.len() * Self::cells_per_direction(rules) + 2 * span;
        Self { rules, span, bytes: vec![0; cells / 4 + size_of::<u64>()] }
    }

    fn cells_per_direction(rules: Rules) -> usize {
        (rules.width() + 2 * rules.height()) * rules.height()
    }

    /// Where the cell lies that is `span` steps behind this one.
    #[inline(always)]
    fn start(&self, cell: Cell, direction: usize) -> usize {
        let (height, step) = (self.rules.height(), DIRECTIONS[direction]);
        let line = (cell.column() + height).wrapping_add_signed(-step.across * cell.row() as isize);
        let within = if step.up == 0 { self.rules.index(cell) } else { line * height + cell.row() };
        direction * Self::cells_per_direction(self.rules) + within
    }

    /// Puts a side's piece on a cell, or takes it off.
    #[inline]
    pub fn toggle(&mut self, cell: Cell, side: Side) {
        for direction in 0..DIRECTIONS.len() {
            let at = self.start(cell, direction) + self.span;
            self.bytes[at / 4] ^= (side as u8 + 1) << (at % 4 * 2);
        }
    }

    /// The cells from `span` behind to `span` ahead, lowest bits first. Those off the line are 3.
    #[inline(always)]
    pub fn around(&self, cell: Cell, direction: usize, line: Line) -> u64 {
        let (start, (behind, ahead)) = (self.start(cell, direction), line.lengths());
        let bytes = self.bytes[start / 4..].first_chunk().copied().unwrap_or_default();
        let on_line: u64 = ((1 << (2 * (behind + ahead + 1))) - 1) << (2 * (self.span - behind));
        u64::from_le_bytes(bytes) >> (start % 4 * 2) | !on_line
    }
}
