//! RON configs, presets and saved games: text in, validated rules and seats out.

mod color;
mod document;
mod error;
mod file;
mod reader;
mod saved_game;
mod seat;
mod seating;
mod settings;
mod writer;

pub use color::{Color, UnknownColor};
pub use error::ConfigError;
pub use saved_game::SavedGame;
pub use seat::Seat;
pub use settings::{Config, Overrides};

#[cfg(feature = "gui")]
pub(crate) use file::{DRAFT_PREFIX, read as read_text, write as write_text};
