//! A position's worth to the mover, on one scale: estimates, then likely wins, then proven ones.

use crate::search::alphabeta::patterns::Estimate;

pub(crate) type Eval = Estimate;

/// A win is this less the number of its last move. No game has half as many moves.
const TIER: Eval = 1 << 21;
pub(crate) const INFINITE: Eval = 2 * TIER + 1;

/// For winning with move number `ply`, whatever the defence.
#[inline]
pub(crate) fn mate_at(ply: usize) -> Eval {
    2 * TIER - ply as Eval
}

/// The number of the last move of a game that is proven won or lost.
#[inline]
pub(crate) fn proven_end(value: Eval) -> Option<usize> {
    (value.abs() > TIER).then(|| (2 * TIER - value.abs()) as usize)
}

#[inline]
pub(crate) fn is_proven_loss(value: Eval) -> bool {
    value < -TIER
}

#[inline]
pub(crate) fn is_estimate(value: Eval) -> bool {
    value.abs() < TIER / 2
}

/// A loss is only likely if some moves were not tried.
#[inline]
pub(crate) fn without_proof_of_loss(value: Eval) -> Eval {
    if is_proven_loss(value) { value + TIER } else { value }
}
