//! Decides what searches a game, and knows what a node of that search costs.

use super::alphabeta::patterns::PatternBoard;
use super::eval::learned::FARTHEST_RUN;
use super::eval::learned::player_features::PlayerType;
use super::solver::bitboard;
use crate::rules::{Game, Placement};

/// From this width on, rollouts play against any rivals but random movers, as the network wins few
/// such games. Set by hand.
const ROLLOUT_WIDTH: usize = 25;
/// With this few empty cells, each player is expected to find their best move, so no rollouts
/// are used. Set by hand.
const NO_ROLLOUT_CELLS: usize = 14;
/// On a bitboard, the books and the solver usually get through this many empty cells. Set by hand.
const SOLVABLE_CELLS: usize = 42;

/// What chooses the move where no book, solver or prover has a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    AlphaBeta,
    /// MCTS over the learned evaluator.
    Network,
    /// MCTS over the rollout evaluator.
    Rollouts,
}

impl Method {
    /// Where the rivals are taken to search.
    pub fn of(game: &Game, is_tree_only: bool) -> Self {
        Self::against(PlayerType::Searching, game, is_tree_only)
    }

    /// `rivals` is the strongest type among them.
    pub fn against(rivals: PlayerType, game: &Game, is_tree_only: bool) -> Self {
        let rules = game.rules();
        let can_roll_out = (rules.players() > 2 && rules.stones() == 1)
            && (rules.placement() == Placement::Gravity && game.outcome().is_none())
            && game.empty_cells() > NO_ROLLOUT_CELLS;
        match rivals {
            PlayerType::EarlyBlocker | PlayerType::LateBlocker if can_roll_out => Self::Rollouts,
            PlayerType::Searching if can_roll_out && rules.width() >= ROLLOUT_WIDTH => {
                Self::Rollouts
            }
            _ if !is_tree_only && PatternBoard::supports(game) => Self::AlphaBeta,
            _ => Self::Network,
        }
    }

    /// The time of one node, in the solver's nodes, which take about a quarter of a microsecond. The
    /// terms were fitted to timings, and hold within a factor of two or so.
    pub fn node_cost(self, game: &Game) -> u64 {
        let (rules, connect) = (game.rules(), game.rules().connect());
        // A move updates the cells within a run's length.
        let update =
            |per_piece: usize| rules.stones() * (50 + per_piece * connect.saturating_sub(6));
        // With free placement, the candidates are picked from all the cells in line with a piece.
        let in_line =
            (8 * connect).saturating_mul(rules.area() - game.empty_cells()).min(rules.area());
        let cost = match (self, rules.placement()) {
            (Self::AlphaBeta, Placement::Gravity) => 3 + rules.width() / 4,
            (Self::AlphaBeta, Placement::Free) => 6 + in_line / 256,
            // With a long run, the priors come from ranking every column.
            (_, Placement::Gravity) if connect > FARTHEST_RUN => {
                update(6) + rules.players() + rules.width() * connect / 12
            }
            (_, Placement::Gravity) => update(6) + rules.players(),
            (_, Placement::Free) => update(12) + rules.players() + in_line / 128,
        };
        cost as u64
    }
}

/// Whether the solver is worth a try before any other search.
pub(crate) fn is_solvable(game: &Game) -> bool {
    let rules = game.rules();
    let hardness = if rules.placement() == Placement::Free || rules.is_misere() { 2 } else { 1 };
    bitboard::supports(rules) && game.empty_cells() * hardness <= SOLVABLE_CELLS
}
