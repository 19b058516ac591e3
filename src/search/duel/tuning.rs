//! The tuned numbers of the two-player search. Those for free placement were chosen by matches
//! against the same search with one number changed. Those for gravity are set by hand.

use super::value::Value;

pub(super) struct Tuning {
    /// The depth that a forced block costs, and a defence against a fork. Other moves cost 1.
    pub block_cost: f32,
    pub defence_cost: f32,
    /// A later move loses depth by these: for each unit that its prior is below the first's, and
    /// for the log of its rank times the log of the depth.
    pub by_prior: f32,
    pub by_rank: f32,
    /// A move is skipped if that takes it this far below the horizon.
    pub skipped_below: f32,
    /// For each ply of depth, a position this far above the window is not searched.
    pub margin: Value,
    /// The fours that one leaf may try.
    pub fours: u32,
    /// How far a move's history can shift its prior.
    pub history: i32,
}

pub(super) const FREE: Tuning = Tuning {
    block_cost: 0.2,
    defence_cost: 0.45,
    by_prior: 0.7,
    by_rank: 0.42,
    skipped_below: 1.0,
    margin: 120,
    fours: 12,
    history: 200,
};

pub(super) const GRAVITY: Tuning =
    Tuning { by_prior: 0.4, by_rank: 0.3, margin: 200, fours: 8, history: 300, ..FREE };
