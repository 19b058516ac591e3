//! The game itself: validated rules, the board, moves, outcome and notation.

mod bits;
mod cell;
mod diagram;
mod game;
mod lines;
mod notation;
mod placement;
mod player_id;
mod ruleset;

pub use cell::{Cell, Move};
pub use game::{Game, MoveError, Outcome};
pub use notation::NotationError;
pub use placement::{Placement, UnknownPlacement};
pub use player_id::PlayerId;
pub use ruleset::{Rules, RulesError};

pub(crate) use lines::{DIRECTIONS, Line, Window};
pub(crate) use notation::excerpt;
