//! The search. Each module uses only those listed before it.

pub(crate) mod alphabeta;
mod analysis;
mod appraisal;
mod book;
mod bounds;
mod choice;
mod consult;
mod engine;
pub(crate) mod eval;
mod explorer;
mod helper;
mod limits;
pub(crate) mod points;
mod position;
mod root;
mod score;
pub(crate) mod solver;
mod tree;
mod walk;
pub(crate) mod weights;

pub use analysis::Analysis;
pub use book::{Book, BookError};
pub use engine::{Engine, GameOver};
pub use limits::{Limits, Stop};
pub use score::{Proof, Score};
pub use solver::{Solution, SolveError, Solver};
pub use walk::Node;

pub(crate) use crate::platform::Random;
pub(crate) use position::{Position, most_promising};
#[cfg(feature = "gui")]
pub(crate) use position::{ShownThreat as Threat, ThreatFinder};
