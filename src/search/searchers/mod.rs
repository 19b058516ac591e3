//! The book, the solver, alpha-beta and the threat search, each as a
//! [`Searcher`](super::tree::Searcher) for the tree.

mod alphabeta;
mod book;
mod solver;
mod threats;

pub(crate) use alphabeta::AlphaBetaPass;
pub(crate) use book::BookPass;
pub(crate) use solver::SolverPass;
pub(crate) use threats::ThreatPass;
