use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::rules::{Game, Move};
use crate::search::bounds::Bounds;
use crate::search::points::Range;
use crate::search::score::Proof;

/// What the solver has proven about a position, for the player to move.
///
/// Scores are those of Pascal Pons' test sets: 0 for a draw, `1 + (cells still empty at the
/// end) / 2` for a win, and the negative for a loss. With three or more players a loss is any other
/// player's win, when they all work together.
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
        // A proof of a loss or of no win has to hold even if the others don't work together.
        let is_proof = game.rules().players() == 2 || bounds.high > 0 || game.is_full();
        let proof = if is_proof { bounds } else { bounds.floor() }.proof(game, game.ply());
        Self { points, range: bounds.scores(), proof, best, nodes, elapsed }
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

    /// The result with the distance to the end, as far as it is proven. With three or more players
    /// a score of 0 proves only [`Proof::NoLoss`], and a negative one nothing.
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
            None if self.range.high < 0 => f.pad("loses if the others work together"),
            None => f.pad("not solved"),
        }
    }
}

/// As `inarow solve --json` prints it, with the best move and without the position.
impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let form = SolutionForm {
            score: self.score(),
            range: self.score().is_none().then_some([self.range.low, self.range.high]),
            best: self.best,
            nodes: self.nodes,
            seconds: self.elapsed.as_secs_f64(),
        };
        form.serialize(serializer)
    }
}

#[derive(Serialize)]
#[serde(rename = "Solution")]
struct SolutionForm {
    score: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<[i32; 2]>,
    best: Option<Move>,
    nodes: u64,
    seconds: f64,
}
