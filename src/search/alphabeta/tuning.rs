//! The tuned numbers of alpha-beta. Those in `FREE` and `GRAVITY` were chosen by matches against the
//! same search with other numbers. The others are set by hand.

use super::value::Eval;
use crate::search::alphabeta::patterns::LOGIT;

pub(crate) struct Tuning {
    /// The depth that a forced block costs, and a defence against a fork. Other moves cost 1.
    pub block_cost: f32,
    pub defence_cost: f32,
    /// Late move reductions: for each unit that its prior is below the first's, and
    /// for the log of its rank times the log of the depth.
    pub by_prior: f32,
    pub by_rank: f32,
    /// For a move that makes no threat, also for each logit that the estimate is below the window.
    pub by_deficit: f32,
    /// Late move pruning: a move is skipped if that takes it this far below the horizon.
    pub pruned_below: f32,
    /// Reverse futility pruning: for each ply of depth, a position this far above the window is not
    /// searched.
    pub futility_margin: Eval,
    /// The moves that one leaf's VCF search may try.
    pub vcf_moves: u32,
    /// How far a move's history can shift its prior.
    pub history: i32,
    /// The same for its continuation history after the last move, and after the one before.
    pub continuation: [i32; 2],
}

pub(crate) const FREE: Tuning = Tuning {
    block_cost: 0.2,
    defence_cost: 0.48,
    by_prior: 0.76,
    by_rank: 0.59,
    by_deficit: 1.3,
    pruned_below: 1.5,
    futility_margin: 60,
    vcf_moves: 14,
    history: 165,
    continuation: [106, 80],
};

pub(crate) const GRAVITY: Tuning = Tuning {
    by_prior: 0.6,
    by_rank: 0.45,
    by_deficit: 0.0,
    pruned_below: 1.0,
    futility_margin: 70,
    vcf_moves: 8,
    history: 300,
    ..FREE
};

/// Late moves are reduced by only this part at PV nodes, and at the root.
pub(crate) const PV_REDUCTION: f32 = 0.7;
pub(crate) const ROOT_REDUCTION: f32 = 0.6;
/// A greater deficit reduces no more than this one.
pub(crate) const GREATEST_DEFICIT: Eval = 2 * LOGIT;
/// A move that does well is searched again only if it was reduced by more than this.
pub(crate) const LEAST_REDUCTION: f32 = 0.25;
/// Internal iterative reduction: from this depth on, a node with no move in the table is searched a
/// ply less.
pub(crate) const REDUCED_WITHOUT_MOVE: f32 = 5.0;
/// What a cutoff adds to its move's history, for each ply of depth.
pub(crate) const BONUS_PER_PLY: f32 = 8.0;
/// A continuation is met less often than a move, so it learns this many times faster.
pub(crate) const CONTINUATION_PACE: i32 = 3;
/// Estimates are shifted by up to this, so that a seed varies the play.
pub(crate) const NOISE: u64 = 4;

/// Aspiration windows: from this depth on, a root move is first searched this near to its last value.
pub(crate) const ASPIRATION_DEPTH: f32 = 4.0;
pub(crate) const ASPIRATION: Eval = LOGIT / 5;
/// Each miss multiplies that margin by this, and beyond the widest there is no window.
pub(crate) const ASPIRATION_GROWTH: Eval = 3;
pub(crate) const WIDEST_ASPIRATION: Eval = 4 * LOGIT;

/// With no threat to answer, the root tries no more moves than this.
pub(crate) const MOST_CANDIDATES: usize = 100;
/// Lazy SMP: how much deeper than the main thread its helpers search, in turn.
pub(crate) const HELPERS_LEAD: [f32; 3] = [0.5, 1.0, 1.5];
/// The most iterations: in all, and near the end, where reductions need more than one for each
/// empty cell.
pub(crate) const DEEPEST: usize = 120;
pub(crate) const ITERATIONS_PER_CELL: usize = 2;
pub(crate) const SPARE_ITERATIONS: usize = 8;
/// The limits are looked at after this many nodes, and at each node with more than many moves.
pub(crate) const NODES_PER_POLL: u64 = 16;
pub(crate) const MANY_MOVES: usize = 1000;
