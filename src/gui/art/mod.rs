//! Everything that is painted rather than laid out: pieces, cells, icons and pictures of boards.

mod badge;
mod cell;
mod icon;
mod lettering;
mod look;
mod picture;
mod sprite;

pub(super) use badge::{Badge, Motif, density, draw_sharp, set_density};
pub(super) use cell::{CellArt, SMALLEST_NEAR};
pub(super) use icon::Icon;
pub(super) use look::{Look, PIECE_RADIUS, SMALLEST_NUMBERED, number_size};
pub(super) use picture::{cells_in, png, thumbnail, window_icon};
pub(super) use sprite::{handle_of, plain};
