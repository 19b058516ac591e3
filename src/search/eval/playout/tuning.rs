//! The tuned numbers of the tree search.
//!
//! Those against habits were found by simultaneous perturbation, and then by matches, against the
//! varied opponents of `examples/rankers` with seeds that the published results don't use. Those
//! against best play were chosen by self-play and by matches against `Medium`.

use crate::rules::Rules;

pub(crate) struct Tuning {
    /// How strongly priors pull the search towards moves with few visits.
    pub exploration: f32,
    /// How much better than its siblings an untried move is expected to do.
    pub optimism: f32,
    /// A node has at most this many open children for each square root of its visits.
    pub widening: f32,
    /// Priors are appeal to this power.
    pub prior_power: f32,
    /// A playout's length, if no threat is in the air.
    pub playout_plies: usize,
    /// A move's result is marked down by this over the square root of its visits.
    pub doubt: f32,
    /// The hero's head start, as a power of the number of rivals. A player who expects more than
    /// a fair share should not gamble as if it didn't.
    pub confidence: f32,
}

impl Tuning {
    pub fn head_start(&self, rules: Rules) -> f32 {
        self.confidence * (rules.players() as f32 - 1.0).ln()
    }
}

pub(crate) const AGAINST_BEST_PLAY: Tuning = Tuning {
    exploration: 1.0,
    optimism: 0.0,
    widening: 1.0,
    prior_power: 2.0,
    playout_plies: 2,
    doubt: 0.6,
    confidence: 0.0,
};

pub(crate) const AGAINST_HABITS: Tuning = Tuning {
    exploration: 0.25,
    optimism: 0.1,
    widening: 1.0,
    prior_power: 0.7,
    playout_plies: 9,
    doubt: 0.15,
    confidence: 0.6,
};

/// Against players who move at random, nearly every quiet position is as good as won.
pub(crate) const AGAINST_THE_AIMLESS: Tuning = Tuning { confidence: 2.0, ..AGAINST_HABITS };

/// The exploration at a rival's turn. It is high, so that visits mostly follow the rival's habit.
pub(crate) const PULL_OF_HABIT: f32 = 3.0;
/// Added to every prior, so that each move gets its turn in the end.
pub(crate) const PRIOR_FLOOR: f32 = 0.002;
/// A playout goes on for up to this many more plies while threats are in the air.
pub(crate) const EXTRA_PLIES: usize = 8;
/// The chance that each ply of a playout comes true.
pub(crate) const TRUST: f32 = 0.96;

/// What others' windows count for in the priors of a player among several rivals.
pub(crate) const SPOILING: f32 = 0.12;
/// The same where all are expected to play their best. Set by hand.
pub(crate) const EVEN_SPOILING: f32 = 0.5;
/// Added to such a player's appeal, as shares of the top one, for opening a winning cell and
/// for a block.
pub(crate) const OPENING_APPEAL: f32 = 0.3;
pub(crate) const BLOCKING_APPEAL: f32 = 0.5;
/// On a wide board, cells below this share of the top score get no prior.
pub(crate) const COLD: f32 = 0.1;
/// On a board with more candidates than this, the cold ones are passed over. Set by hand.
pub(crate) const NARROW: usize = 24;

/// The standing for each window that lacks one piece. Emptier ones count by their worth.
pub(crate) const POTENTIAL: f32 = 0.5;
/// The standing for a winning cell that can't be played yet.
pub(crate) const WAITING: f32 = 0.15;
/// More for each winning cell, whoever's, in an unbroken stack under it.
pub(crate) const ON_A_STACK: f32 = 0.3;
/// More for a winning cell of the same player's right above or below: one block can't stop both.
pub(crate) const PAIRED: f32 = 1.2;
/// More if such a neighbour is on its way, times the worth of its windows.
pub(crate) const NEARLY_PAIRED: f32 = 2.0;
/// That worth counts up to this. Set by hand.
pub(crate) const MOST_SUPPORT: f32 = 0.4;
/// How quickly all these fade with each empty cell underneath.
pub(crate) const FADING: f32 = 0.12;
