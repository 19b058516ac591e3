//! The search. `docs/search.md` describes it.

pub(crate) mod alphabeta;
mod book;
pub(crate) mod bounds;
mod engine;
pub(crate) mod eval;
mod lazy_tree;
pub(crate) mod limits;
pub(crate) mod method;
pub(crate) mod points;
pub(crate) mod position;
pub(crate) mod prover;
mod score;
mod searchers;
pub(crate) mod solver;
pub(crate) mod tree;
pub(crate) mod vector;
pub(crate) mod weights;

pub use book::{Book, BookError};
pub use engine::{Engine, GameOver};
pub use eval::Evaluator;
pub use lazy_tree::{LazyNode, LazyTree};
pub use limits::{Limits, Stop};
pub use position::{Threat, ThreatTracker};
pub use score::{Proof, Score};
pub use solver::{Solution, SolveError, Solver};
pub use tree::{Analysis, BatchSearch, Node, SearchResult, SearchSettings};
