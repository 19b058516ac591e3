//! Configs, saved games, records and positions: text in, checked games and seats out, and back.

mod config;
mod document;
mod draft;
mod error;
mod field;
mod file;
mod listed;
mod lock_file;
mod overrides;
mod picture;
mod position;
mod presets;
mod reader;
mod record;
mod saved;
mod saving;
mod seats;

pub use error::ConfigError;
pub use file::{read_text, write_file};
pub use listed::ListedGame;
pub use overrides::Overrides;
pub use picture::BoardPicture;
pub use position::{PositionError, PositionReader};
