//! The game in a window, with the `gui` feature.
//!
//! ```no_run
//! inarow::gui::Window::new(inarow::SavedGame::default()).run()?;
//! # Ok::<(), inarow::gui::WindowError>(())
//! ```

mod aim;
mod app;
mod background;
mod board;
#[cfg(target_os = "linux")]
mod display;
mod grid;
mod keys;
mod painter;
mod panel;
mod play;
mod setup;
mod style;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use iced::{Font, Size};

use crate::config::SavedGame;
use app::App;

/// A game window, ready to open.
#[derive(Clone, Debug)]
pub struct Window {
    start: SavedGame,
    seed: u64,
    save_to: Option<PathBuf>,
}

/// The window could not be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WindowError {
    /// No display is set, or it doesn't answer.
    #[error("there is no display")]
    NoDisplay,
    /// The system lacks a library that windows need.
    #[error(
        "the window needs {library}, which is missing: install it (on Debian or Ubuntu, {package})"
    )]
    MissingLibrary {
        /// The library's file name.
        library: &'static str,
        /// The Debian package that holds it.
        package: &'static str,
    },
    /// The window system or the renderer failed, for this reason.
    #[error("the window could not open: {0}")]
    Failed(String),
}

impl Window {
    /// A window that opens on this game.
    pub fn new(start: SavedGame) -> Self {
        Self { start, seed: rand::random(), save_to: None }
    }

    /// Fixes the computers' random choices.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps the game in this file after every move.
    #[must_use]
    pub fn saving_to(self, path: impl Into<PathBuf>) -> Self {
        Self { save_to: Some(path.into()), ..self }
    }

    /// Opens the window, and returns when it is closed. Call it once, on the main thread.
    pub fn run(self) -> Result<(), WindowError> {
        #[cfg(target_os = "linux")]
        display::check()?;
        let is_large = self.start.game().rules().width() > 40;
        let size = if is_large { Size::new(1180.0, 900.0) } else { Size::new(920.0, 660.0) };
        let min_size = Some(Size::new(640.0, 480.0));
        iced::application(move || App::new(self.clone()), App::update, App::view)
            .title(App::title)
            .subscription(App::subscription)
            .style(|_, theme| style::window(theme))
            // Named, because a system with no fonts would otherwise show no text.
            .default_font(Font::with_name("Fira Sans"))
            .window(iced::window::Settings { size, min_size, ..Default::default() })
            .run()
            .map_err(|error| WindowError::Failed(error.to_string()))
    }
}
