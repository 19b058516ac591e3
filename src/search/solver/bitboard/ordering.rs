//! Which move to try first: a small network that guesses which reaches the goal most cheaply.
//! It only orders moves, so it can cost time but never a wrong score. `inarow-train` makes it.
//!
//! It computes in integers, so every processor searches the same nodes.

use super::features::FEATURES;
use crate::search::points::{Points, win_now};
use crate::search::weights::Format;

pub(crate) const HIDDEN: usize = 32;
/// The inputs that all of a node's moves share. The first is constant.
pub(crate) const CONTEXT: usize = 4;
pub(crate) const INPUTS: usize = FEATURES + CONTEXT;
/// One for each kind of node that [`situation`] tells apart.
pub(crate) const NETWORKS: usize = 6;

// The shared inputs are cut off at these, set by hand. The weights were trained with them.
const SCALE: i32 = 8;
const MOST_EMPTIES: i32 = 40;

/// A row of weights for each input, and then the row that sums up the hidden layer.
#[repr(align(64))]
pub(crate) struct Network([[i16; HIDDEN]; INPUTS + 1]);

pub(crate) const FORMAT: Format =
    Format { name: "inarow-ordering-2", count: NETWORKS * (INPUTS + 1) * HIDDEN };

pub(crate) static TRAINED: [Network; NETWORKS] = {
    let numbers = FORMAT.built_in(include_bytes!("../../../../weights/ordering.bin"));
    let mut networks = [const { Network([[0; HIDDEN]; INPUTS + 1]) }; NETWORKS];
    let mut index = 0;
    while index < FORMAT.count {
        let (row, unit) = (index / HIDDEN, index % HIDDEN);
        networks[row / (INPUTS + 1)].0[row % (INPUTS + 1)][unit] = numbers.get(index);
        index += 1;
    }
    networks
};

/// The network for a node, and its shared inputs.
#[inline(always)]
pub(crate) fn situation(has_gravity: bool, empties: i32, goal: Points) -> (usize, [i16; CONTEXT]) {
    let must_win = goal > 0;
    let kind = if has_gravity { empties as usize % 2 } else { 2 };
    let margin = if must_win { goal } else { 1 - goal };
    // Grows as the winner runs out of moves in which to reach the goal.
    let haste = (SCALE - (win_now(empties) - margin)).max(0);
    let context = [SCALE, empties.min(MOST_EMPTIES), margin.min(SCALE), haste];
    (2 * kind + usize::from(must_win), context.map(|input| input as i16))
}

impl Network {
    /// The part of the hidden layer that is the same for all of a node's moves.
    #[inline(always)]
    pub fn prepare(&self, context: [i16; CONTEXT]) -> [i16; HIDDEN] {
        let mut sums = [0_i16; HIDDEN];
        for unit in 0..HIDDEN {
            for input in 0..CONTEXT {
                sums[unit] = sums[unit]
                    .wrapping_add(self.0[FEATURES + input][unit].wrapping_mul(context[input]));
            }
        }
        sums
    }

    #[inline(always)]
    pub fn priority(&self, prepared: &[i16; HIDDEN], feature: impl Fn(usize) -> i16) -> i32 {
        // Two loops, so that the first fills whole vectors with 16-bit numbers.
        let (mut sums, mut total) = (*prepared, 0_i32);
        for unit in 0..HIDDEN {
            for input in 0..FEATURES {
                sums[unit] =
                    sums[unit].wrapping_add(self.0[input][unit].wrapping_mul(feature(input)));
            }
        }
        for unit in 0..HIDDEN {
            total =
                total.wrapping_add(i32::from(sums[unit].max(0)) * i32::from(self.0[INPUTS][unit]));
        }
        total
    }
}
