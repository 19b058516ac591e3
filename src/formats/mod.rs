//! RON configs, presets, saved games and other people's formats: text in, checked games and seats out.

mod any_name;
mod color;
mod document;
mod draft;
mod error;
mod field;
mod file;
mod form;
mod hint;
mod overrides;
mod picture;
mod position;
mod presets;
mod reader;
mod record;
mod saved_game;
mod saving;
mod seat;
mod seat_list;
mod seating;
mod serial;
mod settings;
mod start_rows;
mod syntax_error;
mod writer;

pub use color::{Color, UnknownColor};
pub use error::ConfigError;
pub use overrides::Overrides;
pub use picture::BoardPicture;
pub use position::{PositionError, PositionReader};
pub use saved_game::SavedGame;
pub use seat::Seat;
pub use settings::Config;

#[cfg(all(feature = "gui", target_family = "wasm"))]
pub(crate) use file::cannot_save;
#[cfg(feature = "gui")]
pub(crate) use file::decode as read_text;
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
pub(crate) use file::{write as write_text, write_bytes};
