//! The lazy tree: the general search, complete for any rules and any number of players.

mod analysis;
mod arena;
mod choice;
mod explorer;
mod growth;
mod host;
mod line;
mod node;
mod playouts;
#[cfg(feature = "train")]
pub(crate) mod probe;
mod proofs;
mod root;
mod scoring;
mod selection;
mod turns;
mod walk;

pub use analysis::Analysis;
pub use walk::Node;

pub(crate) use arena::Tree;
pub(crate) use explorer::Explorer;
pub(crate) use host::{Host, RatedLine, Searcher, Verdict};
pub(crate) use node::NodeId;
pub(crate) use root::search;
