use serde::{Deserialize, Serialize};

use super::{PlayerId, Rules};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Outcome {
    /// This player completed a run, or the other one completed one in misère or made a foul in Renju.
    Won(PlayerId),
    /// The board is full, with no run.
    Draw,
}

impl Outcome {
    /// A player's share of the game, from 0 to 1. A draw is shared equally.
    #[inline]
    pub fn share(self, player: PlayerId, rules: Rules) -> f32 {
        match self {
            Self::Won(winner) => f32::from(winner == player),
            Self::Draw => rules.fair_share(),
        }
    }
}

impl Rules {
    #[inline]
    pub(crate) fn fair_share(&self) -> f32 {
        1.0 / self.players() as f32
    }
}
