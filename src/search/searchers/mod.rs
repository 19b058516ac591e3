//! The book, the solver, alpha-beta and the threat search, each as a
//! [`Searcher`](super::tree::Searcher) for the tree.

mod alphabeta;
mod book;
mod solver;
mod threats;

pub(crate) use alphabeta::AlphaBetaSearcher;
pub(crate) use book::BookSearcher;
pub(crate) use solver::SolverSearcher;
pub(crate) use threats::ThreatSearcher;
