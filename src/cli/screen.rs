//! The terminal that standard output goes to.

use std::io::{self, IsTerminal};

use anstream::ColorChoice;

const USUAL_WIDTH: usize = 80;

#[derive(Clone, Copy)]
pub struct Screen {
    /// In characters.
    pub width: usize,
    pub has_color: bool,
}

impl Screen {
    /// `None` for a pipe or a file.
    pub fn get() -> Option<Self> {
        io::stdout().is_terminal().then(|| Self {
            width: terminal_size::terminal_size().map_or(USUAL_WIDTH, |(width, _)| width.0.into()),
            has_color: anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi,
        })
    }
}
