//! The trained network for each placement, and what it says of a board.

use std::sync::LazyLock;

use super::board::{CellIndex, PatternBoard};
use super::column;
use super::features::{MoveFeatures, move_rows, position_rows};
use super::network::{Accumulator, Estimate, FEATURE_UNIT, LOGIT, MOST_ESTIMATED, Network, Row};
use crate::platform::with_wide_vectors;
use crate::rules::Placement;
use crate::search::vector::vector;
use crate::search::weights::{Format, Numbers};

/// The move slots of the largest boards that the networks were trained on. Play that is spread wider is
/// scaled down to this, or sheer numbers would read as a decided game.
const MOST_CELLS: usize = 22 * 22;
const MOST_COLUMNS: usize = 14;
/// With free placement, games fill only about this part of those boards, so the widest play is scaled
/// down to that.
const USUAL_PART: f32 = 0.25;

pub(crate) const fn format(has_gravity: bool) -> Format {
    Format {
        name: if has_gravity { "inarow-gravity-3" } else { "inarow-free-3" },
        count: Network::size(position_rows(has_gravity), move_rows(has_gravity)),
    }
}

/// The network with the numbers that its `format` has read.
pub(crate) fn network(numbers: Numbers, has_gravity: bool) -> Network {
    Network::new(numbers, position_rows(has_gravity), move_rows(has_gravity))
}

pub(crate) fn built_in(placement: Placement) -> &'static Network {
    static FREE_FILE: Numbers =
        format(false).built_in(include_bytes!("../../../../weights/alphabeta/free.bin"));
    static GRAVITY_FILE: Numbers =
        format(true).built_in(include_bytes!("../../../../weights/alphabeta/gravity.bin"));
    static FREE: LazyLock<Network> = LazyLock::new(|| network(FREE_FILE, false));
    static GRAVITY: LazyLock<Network> = LazyLock::new(|| {
        // Now, so that the first search does not wait for it.
        LazyLock::force(&column::DIGESTS);
        network(GRAVITY_FILE, true)
    });
    if placement == Placement::Gravity { &GRAVITY } else { &FREE }
}

impl PatternBoard {
    pub fn estimate(&mut self) -> Estimate {
        with_wide_vectors(
            #[inline(always)]
            || {
                let ((sums, slots), most, part) = match self.has_gravity() {
                    true => (self.sum_of_columns(), MOST_COLUMNS, 1.0),
                    false => ((self.sums(), self.near_count()), MOST_CELLS, USUAL_PART),
                };
                let ratio = most as f32 / slots.max(most) as f32;
                let scale = ratio * (part + (1.0 - part) * ratio) / FEATURE_UNIT;
                let odds = self.network.head.run(vector(|unit| sums[unit] as f32 * scale)).odds;
                ((odds * LOGIT as f32) as Estimate).clamp(-MOST_ESTIMATED, MOST_ESTIMATED)
            },
        )
    }

    /// With the number of columns in it. A move changes most of them, so they are not kept up.
    #[inline(always)]
    fn sum_of_columns(&self) -> (Accumulator, usize) {
        let (mut sums, mut count, rows) = (Accumulator::default(), 0, &self.network.position[..]);
        let is_narrow = self.columns().len() <= MOST_COLUMNS;
        for column in self.columns().filter(|&column| is_narrow || self.has_pile_near(column)) {
            let mut slot = Row::default();
            column::for_each_row(
                self,
                column,
                column::HIGHEST,
                #[inline(always)]
                |row| slot = slot.plus(&rows[row]),
            );
            let slot = slot.at_least(&self.network.floor);
            (sums, count) = (vector(|unit| sums[unit] + i32::from(slot.0[unit])), count + 1);
        }
        (sums, count)
    }

    /// The log of a move's chance to be the best, less some constant, in `FEATURE_UNIT`s.
    #[inline(always)]
    pub fn prior(&self, place: CellIndex, features: &MoveFeatures) -> i32 {
        let (mut sum, weights) = (0, &self.network.moves[..]);
        features.for_each(self, place, |row| sum += i32::from(weights[row]));
        sum
    }
}
