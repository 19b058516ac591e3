//! The search: threats, evaluation, the lazy tree, limits and scores.

mod analysis;
mod appraisal;
mod book;
mod bounds;
mod candidates;
mod choice;
mod clock;
mod consult;
mod duel;
mod duty;
mod engine;
mod evaluation;
mod explorer;
mod forecast;
mod habits;
mod heat;
mod helper;
mod limits;
mod observer;
mod policy;
mod position;
mod root;
mod score;
mod solver;
#[cfg(feature = "gui")]
mod threats;
mod tree;
mod tuning;
mod walk;

pub use analysis::Analysis;
pub use book::{Book, BookError};
pub use engine::{Engine, GameOver};
pub use limits::{Limits, Stop};
pub use score::{Proof, Score};
pub use solver::{Solution, SolveError, Solver};
pub use walk::Node;

pub(crate) use crate::platform::Random;
pub(crate) use candidates::most_promising;
pub(crate) use position::Position;
#[cfg(feature = "gui")]
pub(crate) use threats::{Threat, ThreatFinder};
