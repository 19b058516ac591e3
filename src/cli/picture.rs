//! The library's pictures, fitted to the terminal.

use std::io::{self, IsTerminal};

use anstream::ColorChoice;
use inarow::{BoardPicture, Cell, Config, Ending, Game, Outcome, PlayerId, SavedGame};
use terminal_size::{Height, Width, terminal_size};

/// A board this tall is never cut to the terminal's height, and a taller one keeps this many rows.
const WHOLE_HEIGHT: usize = 20;
const FEWEST_ROWS: usize = 10;

/// The board, with the state of the game under it.
pub fn picture(config: &Config, game: &Game) -> String {
    board(config, game, None) + &status(config, game)
}

/// The same for a game that may have ended off the board.
pub fn with_result(saved: &SavedGame) -> String {
    let (config, game) = (saved.config(), saved.game());
    board(config, game, None) + &ending(saved).unwrap_or_else(|| status(config, game))
}

/// What a picture in a game has to show, within the terminal's height.
#[derive(Clone, Copy)]
pub struct Focus {
    /// The cell to centre on. With none, the picture centres on the pieces.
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

pub fn departure(config: &Config, ending: Ending) -> Option<String> {
    let how = if matches!(ending, Ending::Resigned(_)) { "resigned" } else { "ran out of time" };
    Some(format!("{} {how}", name(config, ending.loser()?)))
}

/// The result, if the board doesn't show it.
pub fn ending(saved: &SavedGame) -> Option<String> {
    let (config, outcome) = (saved.config(), saved.outcome()?);
    Some(match (outcome, saved.ending().map(|ending| departure(config, ending))) {
        (Outcome::Won(winner), Some(Some(cause))) => {
            format!("{} wins, as {cause}.", name(config, winner))
        }
        (_, Some(Some(cause))) => format!("{cause}, and the others draw."),
        (_, Some(None)) => "A draw is agreed.".to_owned(),
        _ if saved.game().outcome() == Some(outcome) => return None,
        _ => "It's a draw, as the run is that of a player who has left.".to_owned(),
    })
}
