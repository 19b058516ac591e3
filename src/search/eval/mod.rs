//! Guesses at play beyond the tree: which moves are likely, and what a position is worth.

mod answers;
mod custom;
pub(crate) mod learned;
mod rollout;
mod tree_evaluator;

pub use custom::Evaluator;

pub(crate) use answers::Answers;
pub(crate) use custom::CustomEvaluator;
pub(crate) use learned::LearnedEvaluator;
pub(crate) use rollout::RolloutEvaluator;
pub(crate) use tree_evaluator::{Priors, TreeEvaluator, TreeTuning};
