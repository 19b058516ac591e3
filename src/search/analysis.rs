use std::collections::HashMap;
use std::time::Duration;

use super::Score;
use crate::rules::Move;

/// What a search found, from the side of the player to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    pub(super) best: Move,
    pub(super) score: Score,
    pub(super) line: Vec<Move>,
    pub(super) moves: Vec<(Move, Score)>,
    pub(super) by_move: HashMap<Move, Score>,
    pub(super) untried: Score,
    pub(super) nodes: u64,
    pub(super) elapsed: Duration,
}

impl Analysis {
    /// The move to play.
    pub fn best(&self) -> Move {
        self.best
    }

    /// The score of the position itself.
    pub fn score(&self) -> Score {
        self.score
    }

    /// `true` with a forced win, `false` once proven that there is none, and otherwise `None`.
    pub fn can_win(&self) -> Option<bool> {
        self.score.can_win()
    }

    /// The expected line of play, starting with the best move.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The moves that the search tried, best first.
    pub fn moves(&self) -> &[(Move, Score)] {
        &self.moves
    }

    /// The score of any legal move. One that was never tried gets a low estimate.
    pub fn score_of(&self, mv: Move) -> Score {
        self.by_move.get(&mv).copied().unwrap_or(self.untried)
    }

    /// How many positions the search evaluated.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long it took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}
