//! What each cell sees along the eight rays that leave it.

use super::board::CellIndex;
use super::strips::Side;
use crate::rules::{Cell, DIRECTIONS, Direction, Rules, Surface};

/// How far a ray goes. At two bits to a cell, it is one byte.
const LENGTH: usize = 4;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

/// A ray has its nearest cell in the lowest bits: 0 if that is empty, one more than the side that
/// fills it, or 3 beyond the edge.
#[derive(Clone, Default)]
pub(super) struct Rays {
    /// How many of the board's filled cells it has.
    pub ply: usize,
    pieces: Vec<[u8; 8]>,
    /// The edges as each column and each row sees them, so that an empty board is untouched memory.
    columns: Vec<u64>,
    rows: Vec<u64>,
}

impl Rays {
    pub fn new(rules: Rules) -> Self {
        // For each column, or each row, the cells of its rays that lie beyond the edge.
        let edges = |size: usize, step: fn(&Direction) -> isize| {
            let ray = |at: usize, step: isize| match step {
                0 => 0,
                _ => (0xff << (2 * LENGTH.min(if step < 0 { at } else { size - 1 - at }))) as u8,
            };
            let both = |at| DIRECTIONS.map(|it| [ray(at, step(&it)), ray(at, -step(&it))]);
            let packed = |at| u64::from_le_bytes(std::array::from_fn(|i| both(at)[i / 2][i % 2]));
            (0..size).map(packed).collect()
        };
        Self {
            ply: 0,
            pieces: vec![[0; 8]; rules.area()],
            columns: edges(rules.width(), |it| it.across),
            rows: edges(rules.height(), |it| it.up),
        }
    }

    /// Puts a side's piece on a cell, or takes it off.
    #[inline(always)]
    pub fn toggle(&mut self, rules: Rules, cell: Cell, side: Side) {
        rules.with_surface(Surface::Flat).for_each_line(
            cell,
            LENGTH,
            #[inline(always)]
            |direction, line| {
                for (distance, place) in line.behind().enumerate() {
                    self.pieces[place][2 * direction] ^= (side as u8 + 1) << (2 * distance);
                }
                for (distance, place) in line.ahead().enumerate() {
                    self.pieces[place][2 * direction + 1] ^= (side as u8 + 1) << (2 * distance);
                }
            },
        );
    }

    /// A cell's rays, in which the mover's pieces are 1 and the other side's 2.
    #[inline(always)]
    pub fn seen_by(&self, mover: Side, place: CellIndex, cell: Cell) -> [u8; 8] {
        let rays = u64::from_le_bytes(self.pieces[place]);
        let rays = if mover == 0 { rays } else { (rays & LOW_BITS) << 1 | rays >> 1 & LOW_BITS };
        (rays | self.columns[cell.column()] | self.rows[cell.row()]).to_le_bytes()
    }
}
