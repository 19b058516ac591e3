//! Alpha-beta's own evaluation: a small network over the patterns on each empty cell.

mod candidates;
mod column;
pub(crate) mod features;
mod field;
pub(crate) mod network;
mod pattern;
mod strips;
pub(crate) mod trained;

pub(crate) use field::{Field, Place, Side, mix};
pub(crate) use network::{Estimate, LOGIT, MOST_ESTIMATED, expected_share};
pub(crate) use pattern::Shape;
