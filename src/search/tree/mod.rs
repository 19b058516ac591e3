//! The lazy tree: the general search, complete for any rules and any number of players.

mod analysis;
mod arena;
mod choice;
mod explorer;
mod growth;
mod helper;
mod host;
mod line;
mod node;
mod playouts;
mod proofs;
mod root;
mod scoring;
mod selection;
mod walk;

pub use analysis::Analysis;
pub use walk::Node;

pub(crate) use arena::Tree;
pub(crate) use explorer::Explorer;
pub(crate) use helper::Helper;
pub(crate) use host::{Host, RatedLine, Searcher, Verdict};
pub(crate) use node::NodeId;
pub(crate) use root::search;
