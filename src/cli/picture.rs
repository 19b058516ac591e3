//! The library's pictures, fitted to the terminal.

use std::io::{self, IsTerminal};

use anstream::ColorChoice;
use inarow::{BoardPicture, Cell, Config, Game, PlayerId};
use terminal_size::{Height, Width, terminal_size};

/// A board this tall is never cut to the terminal's height, and a taller one keeps this many rows.
const WHOLE_HEIGHT: usize = 20;
const FEWEST_ROWS: usize = 10;

/// The board, with the state of the game under it.
pub fn picture(config: &Config, game: &Game) -> String {
    board(config, game, None) + &status(config, game)
}

/// What a picture in a game has to show, within the terminal's height.
#[derive(Clone, Copy)]
pub struct Focus {
    /// With none, the play.
    pub cell: Option<Cell>,
    /// The lines that the terminal needs for other things.
    pub other_lines: usize,
}

/// On a terminal it is in colour, and cropped to the play and the width.
pub fn board(config: &Config, game: &Game, focus: Option<Focus>) -> String {
    let mut picture = BoardPicture::new(game).with_seats(config.seats());
    if !io::stdout().is_terminal() {
        return picture.text();
    }
    let (Width(width), Height(height)) = terminal_size().unwrap_or((Width(80), Height(24)));
    if let Some(cell) = focus.and_then(|focus| focus.cell) {
        picture = picture.around(cell);
    }
    if let Some(focus) = focus.filter(|_| game.rules().height() > WHOLE_HEIGHT) {
        let rows = usize::from(height).saturating_sub(focus.other_lines);
        picture = picture.cropped(usize::MAX, rows.max(FEWEST_ROWS));
    }
    let has_color = anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi;
    picture.with_line_width(width.into()).with_ansi_colors(has_color).text()
}

pub fn status(config: &Config, game: &Game) -> String {
    BoardPicture::new(game).with_seats(config.seats()).status()
}

/// A player's name, with the number that stands for their pieces.
pub fn name(config: &Config, player: PlayerId) -> String {
    format!("{} ({player})", config.seats()[player.index()].name())
}
