//! Decides whether alpha-beta or one of the tree's evaluators takes a game.

use super::alphabeta::patterns::PatternBoard;
use crate::rules::{Game, Placement};

/// From this width on, rollouts beat rankers more often than the network does. Set by hand.
const ROLLOUT_WIDTH: usize = 25;
/// With this few empty cells, each player is expected to find their best. Set by hand.
const ENDGAME_CELLS: usize = 14;

/// What chooses the move where no book, solver or threat search has a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    AlphaBeta,
    /// MCTS over the learned evaluator.
    Network,
    /// MCTS over the rollout evaluator.
    Rollouts,
}

impl Method {
    pub fn of(game: &Game, is_tree_only: bool) -> Self {
        let rules = game.rules();
        let is_wide_crowd = (rules.players() > 2 && rules.width() >= ROLLOUT_WIDTH)
            && (rules.placement() == Placement::Gravity && rules.stones() == 1);
        if is_wide_crowd && game.empty_cells() > ENDGAME_CELLS {
            Self::Rollouts
        } else if !is_tree_only && PatternBoard::supports(game) {
            Self::AlphaBeta
        } else {
            Self::Network
        }
    }
}
