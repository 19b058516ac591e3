//! The book, the solver, alpha-beta and the prover, each as a
//! [`Searcher`](super::tree::Searcher) for the tree.

mod alphabeta;
mod book;
mod prover;
mod solver;

pub(crate) use alphabeta::AlphaBetaSearcher;
pub(crate) use book::BookSearcher;
pub(crate) use prover::ProverSearcher;
pub(crate) use solver::SolverSearcher;
