//! The game itself. Each rule is stated here, and only here.

mod bits;
mod cell;
mod diagram;
mod encoding;
mod game;
mod geometry;
mod goal;
mod key;
mod legal_moves;
mod notation;
mod placement;
mod player_id;
mod replay;
mod ruleset;
mod serial;
mod setup;
mod symmetry;
mod text;
mod turn_order;

pub use cell::{Cell, Move};
pub use game::Game;
pub use goal::Outcome;
pub use key::Key;
pub use notation::NotationError;
pub use placement::{MoveError, Placement, UnknownPlacement};
pub use player_id::PlayerId;
pub use ruleset::{Rules, RulesError};
pub use setup::Setup;
pub use symmetry::Symmetry;
pub use text::ParseError;

pub(crate) use geometry::{DIRECTIONS, Line, Window};
pub(crate) use key::scramble;
pub(crate) use replay::{Replay, shared_plies};
pub(crate) use text::excerpt;
