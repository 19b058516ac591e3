//! Pairing strategies for free placement. If each of the attacker's windows holds a pair of empty
//! cells, and no two pairs share a cell, the defender holds by answering one with the other.
//!
//! Windows that follow each other on a line share a pair. Finding the pairs is bipartite matching.

use super::bits::Bits;
use super::layout::Layout;
use super::node::Node;

/// A pairing that is further off than this says little about a move. Chosen by node counts.
const MOST_SHORT: i32 = 10;

/// How many cells the mover is short of a pairing against the rival, after this move.
#[inline(never)]
pub(crate) fn shortfall<B: Bits>(layout: &Layout<B>, node: &Node<B>, cell: B) -> i32 {
    let (attacker, empty) = (node.pieces ^ node.filled, layout.board & !(node.filled | cell));
    let mut matching = Matching { choices: [B::NONE; 128], free: empty, seen: B::NONE };
    let (live, mut short) = (layout.within(attacker | empty), 0);
    for (direction, mut windows) in live.0.into_iter().enumerate() {
        let step = layout.step(direction);
        let line = (0..layout.connect).fold(B::NONE, |line, place| line | B::ONE.up(place * step));
        while windows.any() {
            let (mut window, mut shared) = (windows.first(), empty);
            loop {
                shared = shared & line.up(window.first_index());
                windows = windows & !window;
                window = windows & window.up(step);
                if !window.any() || (shared & line.up(window.first_index())).count() < 2 {
                    break;
                }
            }
            for _ in 0..2 {
                matching.seen = B::NONE;
                short += i32::from(!matching.assign(shared));
            }
            if short >= MOST_SHORT {
                return MOST_SHORT;
            }
        }
    }
    short
}

struct Matching<B> {
    /// For each cell that is taken, all the cells that would do in its place.
    choices: [B; 128],
    free: B,
    seen: B,
}

impl<B: Bits> Matching<B> {
    /// Takes one of these cells, if need be by moving an earlier choice elsewhere.
    fn assign(&mut self, choices: B) -> bool {
        let mut cell = (choices & self.free).first();
        self.free = self.free & !cell;
        let mut untried = choices & !self.seen;
        self.seen = self.seen | choices;
        while !cell.any() && untried.any() {
            let other = self.choices[untried.first_index() as usize];
            cell = untried.first().when(self.assign(other));
            untried = untried.without_first();
        }
        if cell.any() {
            self.choices[cell.first_index() as usize] = choices;
        }
        cell.any()
    }
}
