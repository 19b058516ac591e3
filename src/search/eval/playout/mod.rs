//! The evaluator for a crowd on a wide board under gravity: a short playout, in which rivals keep
//! to their habits, and then each player's standing.

mod candidate_scores;
mod evaluator;
mod habit;
mod observer;
mod policy;
mod records;
mod standings;
mod tuning;

pub(crate) use evaluator::PlayoutEvaluator;
