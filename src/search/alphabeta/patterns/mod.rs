//! Alpha-beta's own evaluation: a small NNUE over the patterns on each empty cell.

mod board;
mod column;
pub(crate) mod features;
pub(crate) mod network;
mod pattern;
mod rays;
mod strips;
pub(crate) mod trained;

pub(crate) use board::{CellIndex, PatternBoard, mix};
pub(crate) use features::MoveFeatures;
pub(crate) use network::{Estimate, LOGIT, MOST_ESTIMATED, expected_share};
pub(crate) use pattern::{CellShape, Pattern};
pub(crate) use strips::Side;
