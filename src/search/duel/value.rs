//! A position's worth to the mover, on one scale: estimates, then likely wins, then proven ones.

pub(in crate::search) type Value = i32;

/// An estimate is the log of the odds, in these units.
pub(super) const LOGIT: Value = 256;
pub(super) const MOST_ESTIMATED: Value = 16 * LOGIT;
/// A win is this less the number of its last move. No game has half as many moves.
const TIER: Value = 1 << 21;
pub(super) const INFINITE: Value = 2 * TIER + 1;

/// For winning with move number `ply`, whatever the defence.
#[inline]
pub(super) fn win_at(ply: usize) -> Value {
    2 * TIER - ply as Value
}

/// The number of the last move of a game that is proven won or lost.
#[inline]
pub(in crate::search) fn proven_end(value: Value) -> Option<usize> {
    (value.abs() > TIER).then(|| (2 * TIER - value.abs()) as usize)
}

#[inline]
pub(super) fn is_proven_loss(value: Value) -> bool {
    value < -TIER
}

#[inline]
pub(super) fn is_estimate(value: Value) -> bool {
    value.abs() < TIER / 2
}

/// A loss is only likely if some moves were not tried.
#[inline]
pub(super) fn without_proof_of_loss(value: Value) -> Value {
    if is_proven_loss(value) { value + TIER } else { value }
}

/// The expected share of the game, which only a proof brings to 0 or 1.
pub(in crate::search) fn share(value: Value) -> f32 {
    let odds = (value as f32 / LOGIT as f32).clamp(-6.0, 6.0);
    1.0 / (1.0 + (-odds).exp())
}
