//! RON configs, presets and saved games: text in, validated rules and seats out.

mod any_name;
mod color;
mod document;
mod draft;
mod error;
mod field;
mod file;
mod form;
mod hint;
mod presets;
mod reader;
mod saved_game;
mod saving;
mod seat;
mod seat_list;
mod seating;
mod serial;
mod settings;
mod syntax_error;
mod writer;

pub use color::{Color, UnknownColor};
pub use error::ConfigError;
pub use saved_game::SavedGame;
pub use seat::Seat;
pub use settings::{Config, Overrides};

#[cfg(feature = "gui")]
pub(crate) use file::{read as read_text, write as write_text};
