use std::fmt;
use std::time::Duration;

use crate::rules::{Game, Move};
use crate::search::bounds::Bounds;
use crate::search::points::Range;
use crate::search::score::Proof;

/// What the solver has proven about a position, for the player to move.
///
/// Scores are those of Pascal Pons' test sets: 0 for a draw, `1 + (cells still empty at the
/// end) / 2` for a win, and the negative for a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// In the solver's own points.
    pub(super) points: Range,
    range: Range,
    proof: Option<Proof>,
    best: Option<Move>,
    nodes: u64,
    elapsed: Duration,
}

impl Solution {
    pub(super) fn new(
        game: &Game,
        points: Range,
        best: Option<Move>,
        nodes: u64,
        elapsed: Duration,
    ) -> Self {
        let bounds = Bounds::from_points(game, points);
        let (range, proof) = (bounds.scores(), bounds.proof(game, game.ply()));
        Self { points, range, proof, best, nodes, elapsed }
    }

    /// The exact score, unless the search was weak or cut short before it found it.
    pub fn score(&self) -> Option<i32> {
        self.range.is_exact().then_some(self.range.low)
    }

    /// 1 for a win, 0 for a draw and -1 for a loss, unless the search was cut short.
    pub fn sign(&self) -> Option<i32> {
        Some(self.range.low.signum()).filter(|&sign| sign == self.range.high.signum())
    }

    /// The scores that are still possible.
    pub fn bounds(&self) -> std::ops::RangeInclusive<i32> {
        self.range.low..=self.range.high
    }

    /// The result with the distance to the end, as far as it is proven.
    pub fn proof(&self) -> Option<Proof> {
        self.proof
    }

    /// A move that scores at least the lower bound. A full board has none, nor has a report of progress.
    pub fn best(&self) -> Option<Move> {
        self.best
    }

    /// How many positions had their moves looked at.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long it took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.proof {
            Some(proof) => proof.fmt(f),
            None => f.pad("not solved"),
        }
    }
}
