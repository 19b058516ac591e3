//! A game as text.

use std::fmt::Write;

use inarow::{Cell, Config, Game, Outcome, Placement, PlayerId, Rules, Square};

use super::crop::Crop;
use super::screen::Screen;

/// The board, with each piece as its player's number, and the state of the game under it.
/// On a terminal it is in colour, and cropped to the play and the width.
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

pub fn board(config: &Config, game: &Game, focus: Option<Focus>) -> String {
    let rules = game.rules();
    let label = |column| label(rules, column);
    let screen = Screen::get();
    // On a terminal, column 100 alone doesn't widen all the others.
    let widest = rules.width() - 1 - usize::from(screen.is_some() && rules.width() >= 100);
    let width = label(widest).len().max(rules.players().to_string().len());
    let margin = rules.height().to_string().len();
    let colored = screen.is_some_and(|screen| screen.has_color);
    let line = game.winning_line();
    let latest = latest_turn(game);
    let is_marked = |cell| line.binary_search(&cell).is_ok() || latest.contains(&cell);

    let crop = match screen {
        Some(screen) => {
            let (cell, columns) =
                (focus.and_then(|it| it.cell), screen.width.saturating_sub(margin + 3));
            let rows = focus.map(|it| screen.height.saturating_sub(it.other_lines));
            Crop::to_play(game, cell, columns / (width + 1), rows)
        }
        None => Crop::whole(game),
    };
    let mut text = caption(game, &crop);
    for row in crop.rows.rev() {
        let _ = write!(text, "{:>margin$} |", row + 1);
        for cell in crop.columns.clone().map(|column| Cell::new(column, row)) {
            let _ = match game.square(cell) {
                Square::Piece(player) if colored => {
                    let [r, g, b] = config.seats()[player.index()].color().rgb();
                    let style = if is_marked(cell) { "1;7" } else { "1" };
                    write!(text, " \x1b[{style};38;2;{r};{g};{b}m{player:>width$}\x1b[0m")
                }
                square => write!(text, " {square:>width$}"),
            };
        }
        text.push('\n');
    }
    let _ = writeln!(text, "{:margin$} +{}", "", "-".repeat(crop.columns.len() * (width + 1)));
    let labels: String = crop.columns.map(|column| format!(" {:>width$}", label(column))).collect();
    let _ = writeln!(text, "{:margin$}  {labels}", "");
    text
}

/// A player's name, with the number that stands for their pieces.
pub fn name(config: &Config, player: PlayerId) -> String {
    format!("{} ({player})", config.seats()[player.index()].name())
}

/// The cells of the last move, and of the others in its turn.
fn latest_turn(game: &Game) -> &[Cell] {
    let mover = game.mover_at(game.ply().saturating_sub(1));
    let earlier = (0..game.ply()).rfind(|&ply| game.mover_at(ply) != mover);
    &game.history()[earlier.map_or(0, |ply| ply + 1)..]
}

pub fn label(rules: Rules, column: usize) -> String {
    match rules.placement() {
        Placement::Free => Cell::new(column, 0).column_letters(),
        _ => (column + 1).to_string(),
    }
}

/// A line about the part of the board that is left out, if any is.
fn caption(game: &Game, crop: &Crop) -> String {
    let (rules, Crop { columns, rows }) = (game.rules(), crop);
    if columns.len() == rules.width() && rows.start == 0 {
        if rows.end == rules.height() {
            return String::new();
        } else if game.squares().all(|(cell, _)| crop.contains(cell)) {
            return format!("(rows {} to {} are empty)\n", rows.end + 1, rules.height());
        }
    }
    let outside = game.squares().filter(|&(cell, _)| !crop.contains(cell));
    let has_block = outside.clone().any(|(_, square)| square == Square::Blocked);
    let kind = if has_block { "filled cell" } else { "piece" };
    let hidden = match outside.count() {
        0 => "the rest is empty".to_owned(),
        1 => format!("1 {kind} lies outside"),
        count => format!("{count} {kind}s lie outside"),
    };
    let [left, right] = [columns.start, columns.end - 1].map(|column| label(rules, column));
    format!("(columns {left} to {right}, rows {} to {}; {hidden})\n", rows.start + 1, rows.end)
}

pub fn status(config: &Config, game: &Game) -> String {
    match (game.to_move(), game.outcome()) {
        (Some(player), _) => {
            let pieces = game.pieces_to_place_text().map(|pieces| format!(", {pieces}"));
            format!("{} to move{}.", name(config, player), pieces.unwrap_or_default())
        }
        (_, Some(Outcome::Won(winner))) => {
            let line = game.winning_line();
            let loser = line.first().and_then(|&cell| game.owner(cell)).filter(|&it| it != winner);
            let cause = loser.map(|loser| format!(", as {} made a run", name(config, loser)));
            let (cause, cells) = (cause.unwrap_or_default(), super::strings(line).join(" "));
            format!("{} wins{cause}: {cells}.", name(config, winner))
        }
        _ => "It's a draw.".to_owned(),
    }
}
