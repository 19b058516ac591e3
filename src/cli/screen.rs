//! The terminal that standard output goes to.

use std::io::{self, IsTerminal};

use anstream::ColorChoice;

const USUAL_SIZE: (u16, u16) = (80, 24);

#[derive(Clone, Copy)]
pub struct Screen {
    /// In characters.
    pub width: usize,
    pub height: usize,
    pub has_color: bool,
}

impl Screen {
    /// `None` for a pipe or a file.
    pub fn get() -> Option<Self> {
        let size = terminal_size::terminal_size();
        let (width, height) = size.map_or(USUAL_SIZE, |(width, height)| (width.0, height.0));
        io::stdout().is_terminal().then(|| Self {
            width: width.into(),
            height: height.into(),
            has_color: anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi,
        })
    }
}
