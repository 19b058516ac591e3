//! The evaluator for a crowd under gravity: a short rollout, in which an opponent
//! model plays the rivals, and then a heuristic value for each player.

mod behaviour;
mod candidate_scores;
mod evaluator;
mod observer;
mod opponent_model;
mod policy;
mod standings;
mod tuning;

pub(crate) use evaluator::RolloutEvaluator;
