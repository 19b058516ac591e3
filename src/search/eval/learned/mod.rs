//! The learned evaluator, for any rules. `docs/architecture.md` describes it.

mod claims;
mod evaluator;
pub(crate) mod family;
pub(crate) mod head;
pub(crate) mod network;
mod observer;
mod rows;
pub(crate) mod seat;
pub(crate) mod site;
mod strength;
pub(crate) mod survey;
#[cfg(test)]
mod tests;
mod views;

pub(crate) use evaluator::LearnedEvaluator;
