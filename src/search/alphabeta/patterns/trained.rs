//! The trained network for each placement, and what it says of a field.

use std::sync::LazyLock;

use super::features::{self, move_rows, position_rows};
use super::field::{Field, Place};
use super::network::{Estimate, FEATURE_UNIT, LOGIT, MOST_ESTIMATED, Network};
use crate::rules::{Cell, Placement};
use crate::search::weights::Format;

/// The cells of the largest free board that the network was trained on. Play that is spread wider is
/// scaled down to this, or sheer numbers would read as a decided game.
const WIDEST_PLAY: usize = 22 * 22;

pub(crate) const fn format(has_gravity: bool) -> Format {
    Format {
        name: if has_gravity { "inarow-gravity-1" } else { "inarow-free-1" },
        count: Network::size(position_rows(has_gravity), move_rows(has_gravity)),
    }
}

/// The network with the numbers that its `format` has read.
pub(crate) fn network(numbers: &[[u8; 2]], has_gravity: bool) -> Network {
    Network::new(numbers, position_rows(has_gravity), move_rows(has_gravity))
}

pub(crate) fn built_in(placement: Placement) -> &'static Network {
    static FREE_FILE: &[[u8; 2]] =
        format(false).built_in(include_bytes!("../../../../weights/alphabeta/free.bin"));
    static GRAVITY_FILE: &[[u8; 2]] =
        format(true).built_in(include_bytes!("../../../../weights/alphabeta/gravity.bin"));
    static FREE: LazyLock<Network> = LazyLock::new(|| network(FREE_FILE, false));
    static GRAVITY: LazyLock<Network> = LazyLock::new(|| network(GRAVITY_FILE, true));
    if placement == Placement::Gravity { &GRAVITY } else { &FREE }
}

impl Field {
    #[inline]
    pub fn estimate(&self) -> Estimate {
        let mut sums = self.sums();
        if self.has_gravity() {
            features::of_position(self, |row, side| {
                let weights = &self.network.position[row][side ^ self.mover];
                sums = std::array::from_fn(|unit| sums[unit].wrapping_add(weights[unit].into()));
            });
        }
        let scale = WIDEST_PLAY as f32 / self.near_count().max(WIDEST_PLAY) as f32 / FEATURE_UNIT;
        let (_, odds) = self.network.head.run(sums.map(|sum| sum as f32 * scale));
        ((odds * LOGIT as f32) as Estimate).clamp(-MOST_ESTIMATED, MOST_ESTIMATED)
    }

    /// The log of a move's chance to be the best, less some constant, in `FEATURE_UNIT`s.
    #[inline(always)]
    pub fn prior(&self, place: Place, recent: [Option<Cell>; 2]) -> i32 {
        let mut sum = 0;
        features::of_move(self, place, recent, |row| sum += i32::from(self.network.moves[row]));
        sum
    }
}
