//! How a player is expected to play. The numbers are set by hand, to span the usual styles.

use crate::search::position::BlockUrgency;

/// A player with more noise than this counts as a random mover.
const RANDOM_NOISE: f32 = 0.9;

/// How a player ranks quiet moves.
pub(crate) struct RolloutWeights {
    /// What others' windows count for, beside the player's own.
    pub defence: f32,
    /// A cell's chance is its share of the top score, squared this many times.
    pub sharpness: u32,
    /// The chance of a move at random.
    pub noise: f32,
}

const fn style(defence: f32, sharpness: u32, noise: f32) -> RolloutWeights {
    RolloutWeights { defence, sharpness, noise }
}

/// From attackers to spoilers, and from the steady to the random. The first is the default.
pub(crate) const STYLES: [RolloutWeights; 13] = [
    style(0.6, 2, 0.05),
    style(0.6, 3, 0.05),
    style(0.6, 5, 0.03),
    style(1.0, 2, 0.05),
    style(1.0, 3, 0.05),
    style(1.0, 5, 0.03),
    style(0.3, 2, 0.05),
    style(0.3, 3, 0.05),
    style(0.3, 5, 0.03),
    style(0.1, 2, 0.05),
    style(0.1, 4, 0.05),
    style(0.6, 2, 0.5),
    style(0.6, 1, 0.97),
];

/// The style that the root player has in rollouts among several rivals.
pub(crate) const BUILDER: usize = 9;

/// How one player is expected to play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Behaviour {
    /// The chance of a block, for each [`BlockUrgency`].
    pub blocks: [f32; 3],
    /// How willing they are to open the winning cell of a player other than the next, from 0 to 1.
    pub opens: f32,
    /// An index into [`STYLES`].
    pub style: usize,
}

impl Behaviour {
    /// A competent player: one who blocks when it is needed, and now and then before.
    pub const USUAL: Self = Self { blocks: [1.0, 0.9, 0.3], opens: 0.7, style: 0 };

    /// A player who moves at random may not block at all.
    pub const RANDOM: Self = Self { blocks: [0.5, 0.05, 0.05], ..Self::USUAL };

    pub fn is_random(&self) -> bool {
        STYLES[self.style].noise > RANDOM_NOISE
    }

    /// The chance of a block.
    pub fn blocks(&self, urgency: BlockUrgency) -> f32 {
        self.blocks[urgency as usize]
    }
}
