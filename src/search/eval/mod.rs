//! Guesses at play beyond the tree: which moves are likely, and where they lead.

pub(crate) mod learned;
pub(crate) mod playout;
