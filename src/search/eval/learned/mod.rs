//! The learned evaluator, for any rules: an efficiently updatable neural network (NNUE) with value
//! and policy heads.
//! `docs/search.md` describes it.

pub(crate) mod accumulator;
mod evaluator;
pub(crate) mod family;
mod feature_table;
mod first_layer;
pub(crate) mod head;
mod line_strengths;
pub(crate) mod move_slot;
pub(crate) mod network;
mod opponent_model;
pub(crate) mod player_features;
mod strength;
#[cfg(test)]
mod tests;

pub(crate) use evaluator::{FARTHEST_RUN, LearnedEvaluator};
