//! The tuned numbers of rollouts.
//!
//! They were found by simultaneous perturbation, and then by matches, against the varied opponents
//! of `examples/rankers` with seeds that the published results don't use.

use crate::search::eval::tree_evaluator::TreeTuning;

pub(crate) const TREE_TUNING: TreeTuning = TreeTuning {
    exploration: 0.25,
    fpu_bonus: 0.1,
    lcb_margin: 0.15,
    head_start_power: 0.6,
    ..TreeTuning::USUAL
};

/// The root player's priors are appeal to this power.
pub(crate) const PRIOR_POWER: f32 = 0.7;
pub(crate) const ROLLOUT_PLIES: usize = 9;
/// A rollout goes on for up to this many more plies while anybody has a threat.
pub(crate) const EXTRA_PLIES: usize = 8;
/// The discount on a rollout's result, for each ply.
pub(crate) const DISCOUNT: f32 = 0.96;

/// What others' windows count for in the root player's priors.
pub(crate) const SPOILING: f32 = 0.12;
/// Added to the root player's appeal, as shares of the top one, for opening a winning cell and
/// for a block.
pub(crate) const OPENING_APPEAL: f32 = 0.3;
pub(crate) const BLOCKING_APPEAL: f32 = 0.5;
/// Cells below this share of the top score get no prior.
pub(crate) const LEAST_SCORE: f32 = 0.1;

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
