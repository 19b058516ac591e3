//! The evaluator for any rules: a short playout, in which rivals keep to their habits, and then
//! each player's standing.

mod candidate_scores;
mod evaluator;
mod habit;
mod observer;
mod policy;
mod records;
mod standings;
mod tuning;

pub(crate) use evaluator::PlayoutEvaluator;
