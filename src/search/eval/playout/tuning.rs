//! The tuned numbers of playouts.
//!
//! Those against habits were found by simultaneous perturbation, and then by matches, against the
//! varied opponents of `examples/rankers` with seeds that the published results don't use. Those
//! against best play were chosen by self-play and by matches against `Medium`.

use crate::search::eval::tree_evaluator::TreeTuning;

pub(crate) struct Tuning {
    pub tree: TreeTuning,
    /// Priors are appeal to this power.
    pub prior_power: f32,
    /// A playout's length, if no threat is in the air.
    pub playout_plies: usize,
}

pub(crate) const AGAINST_BEST_PLAY: Tuning =
    Tuning { tree: TreeTuning::AGAINST_BEST_PLAY, prior_power: 2.0, playout_plies: 2 };

pub(crate) const AGAINST_HABITS: Tuning = Tuning {
    tree: TreeTuning {
        exploration: 0.25,
        optimism: 0.1,
        doubt: 0.15,
        confidence: 0.6,
        ..TreeTuning::AGAINST_BEST_PLAY
    },
    prior_power: 0.7,
    playout_plies: 9,
};

/// Against players who move at random, nearly every quiet position is as good as won.
pub(crate) const AGAINST_THE_AIMLESS: Tuning =
    Tuning { tree: TreeTuning { confidence: 2.0, ..AGAINST_HABITS.tree }, ..AGAINST_HABITS };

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
