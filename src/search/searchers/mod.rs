//! The book, the solver and alpha-beta, each as a [`Searcher`](super::tree::Searcher) for the tree.

mod alphabeta;
mod book;
mod solver;

pub(crate) use alphabeta::AlphaBetaPass;
pub(crate) use book::BookPass;
pub(crate) use solver::SolverPass;
