//! A position's worth to the mover, on one scale: estimates, then likely wins, then proven ones.

use crate::search::alphabeta::patterns::Estimate;

pub(crate) type Value = Estimate;

/// A win is this less the number of its last move. No game has half as many moves.
const TIER: Value = 1 << 21;
pub(crate) const INFINITE: Value = 2 * TIER + 1;

/// For winning with move number `ply`, whatever the defence.
#[inline]
pub(crate) fn win_at(ply: usize) -> Value {
    2 * TIER - ply as Value
}

/// The number of the last move of a game that is proven won or lost.
#[inline]
pub(crate) fn proven_end(value: Value) -> Option<usize> {
    (value.abs() > TIER).then(|| (2 * TIER - value.abs()) as usize)
}

#[inline]
pub(crate) fn is_proven_loss(value: Value) -> bool {
    value < -TIER
}

#[inline]
pub(crate) fn is_estimate(value: Value) -> bool {
    value.abs() < TIER / 2
}

/// A loss is only likely if some moves were not tried.
#[inline]
pub(crate) fn without_proof_of_loss(value: Value) -> Value {
    if is_proven_loss(value) { value + TIER } else { value }
}
