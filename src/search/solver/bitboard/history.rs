//! The history and countermove heuristics.
//!
//! Moves that have lately reached the goal go first. They often do so again, and answering alike
//! in sibling lines leads to positions that are in the table already.

use super::bits::Bits;
use super::node::Node;

/// Cells beyond this many share a record.
const CELLS: usize = 64;
// These were chosen by node counts on random positions of many shapes.
/// Each result moves a record a quarter of its way.
const FORGETTING: u32 = 2;
const SUCCESS: i16 = 1000;
/// A record's weight in the ordering network's units, alone and after the same last move.
const ALONE: i32 = 320;
const IN_REPLY: i32 = 200;

/// For each side, a row of records for each last move, and then one for any.
#[derive(Clone)]
pub(crate) struct History([[[i16; CELLS]; CELLS + 1]; 2]);

impl History {
    pub fn new() -> Self {
        Self([[[0; CELLS]; CELLS + 1]; 2])
    }

    #[inline]
    pub fn bonus<B: Bits>(&self, node: &Node<B>, id: u32) -> i32 {
        let (side, last) = place(node);
        let record = |row: usize| i32::from(self.0[side][row][id as usize % CELLS]);
        ALONE * record(CELLS) + IN_REPLY * record(last)
    }

    #[inline]
    pub fn learn<B: Bits>(&mut self, node: &Node<B>, best: u32, failed: impl Iterator<Item = u32>) {
        let (side, last) = place(node);
        let mut note = |id: u32, result: i16| {
            for row in [CELLS, last] {
                let record = &mut self.0[side][row][id as usize % CELLS];
                *record += (result - *record) >> FORGETTING;
            }
        };
        note(best, SUCCESS);
        failed.for_each(|id| note(id, -SUCCESS));
    }
}

#[inline]
fn place<B: Bits>(node: &Node<B>) -> (usize, usize) {
    (node.empties as usize % 2, node.last.first_index() as usize % CELLS)
}
