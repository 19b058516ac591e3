//! How a player is expected to play. The numbers are set by hand, to span the usual styles.

use crate::search::position::BlockUrgency;

/// A player with more whim than this has no aim.
const AIMLESS_WHIM: f32 = 0.9;

/// How a player ranks quiet moves.
pub(crate) struct Taste {
    /// What others' windows count for, beside the player's own.
    pub defence: f32,
    /// A cell's chance is its share of the top score, squared this many times.
    pub sharpness: u32,
    /// The chance of a move at random.
    pub whim: f32,
}

const fn taste(defence: f32, sharpness: u32, whim: f32) -> Taste {
    Taste { defence, sharpness, whim }
}

/// From attackers to spoilers, and from the steady to the random. The first is the default.
pub(crate) const TASTES: [Taste; 13] = [
    taste(0.6, 2, 0.05),
    taste(0.6, 3, 0.05),
    taste(0.6, 5, 0.03),
    taste(1.0, 2, 0.05),
    taste(1.0, 3, 0.05),
    taste(1.0, 5, 0.03),
    taste(0.3, 2, 0.05),
    taste(0.3, 3, 0.05),
    taste(0.3, 5, 0.03),
    taste(0.1, 2, 0.05),
    taste(0.1, 4, 0.05),
    taste(0.6, 2, 0.5),
    taste(0.6, 1, 0.97),
];

/// The taste that the hero has in playouts among several rivals.
pub(crate) const BUILDER: usize = 9;

/// How one player is expected to play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Habit {
    /// The chance of a block, for each [`BlockUrgency`].
    pub blocks: [f32; 3],
    /// How willing they are to open the winning cell of a player other than the next, from 0 to 1.
    pub opens: f32,
    /// An index into [`TASTES`].
    pub taste: usize,
}

impl Habit {
    /// A competent player: one who blocks when it is needed, and now and then before.
    pub const USUAL: Self = Self { blocks: [1.0, 0.9, 0.3], opens: 0.7, taste: 0 };

    /// A player who moves at random may not block at all.
    pub const AIMLESS: Self = Self { blocks: [0.5, 0.05, 0.05], ..Self::USUAL };

    pub fn is_aimless(&self) -> bool {
        TASTES[self.taste].whim > AIMLESS_WHIM
    }

    /// The chance of a block.
    pub fn blocks(&self, urgency: BlockUrgency) -> f32 {
        self.blocks[urgency as usize]
    }
}
