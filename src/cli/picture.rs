//! A game as text.

use std::fmt::Write;

use inarow::{Cell, Config, Game, Outcome, Placement, PlayerId, Rules};

use super::crop::Crop;
use super::screen::Screen;

/// The board, with each piece as its player's number, and the state of the game under it.
/// On a terminal it is in colour, and cropped to the play and the width.
pub fn picture(config: &Config, game: &Game) -> String {
    let rules = game.rules();
    let label = |column| label(rules, column);
    let width = label(rules.width() - 1).len().max(rules.players().to_string().len());
    let margin = rules.height().to_string().len();
    let screen = Screen::get();
    let colored = screen.is_some_and(|screen| screen.has_color);
    let line = game.winning_line();
    let is_marked =
        |cell| line.binary_search(&cell).is_ok() || game.history().last() == Some(&cell);

    let crop = match screen {
        Some(screen) => Crop::to_play(game, screen.width.saturating_sub(margin + 2) / (width + 1)),
        None => Crop::whole(game),
    };
    let mut text = caption(game, &crop);
    for row in crop.rows.rev() {
        let _ = write!(text, "{:>margin$} |", row + 1);
        for cell in crop.columns.clone().map(|column| Cell::new(column, row)) {
            let _ = match game.owner(cell) {
                Some(player) if colored => {
                    let [r, g, b] = config.seats()[player.index()].color().rgb();
                    let style = if is_marked(cell) { "1;7" } else { "1" };
                    write!(text, " \x1b[{style};38;2;{r};{g};{b}m{player:>width$}\x1b[0m")
                }
                Some(player) => write!(text, " {player:>width$}"),
                None => write!(text, " {:>width$}", "."),
            };
        }
        text.push('\n');
    }
    let _ = writeln!(text, "{:margin$} +{}", "", "-".repeat(crop.columns.len() * (width + 1)));
    let labels: String = crop.columns.map(|column| format!(" {:>width$}", label(column))).collect();
    let _ = writeln!(text, "{:margin$}  {labels}", "");
    text + &status(config, game)
}

/// A player's name, with the number that stands for their pieces.
pub fn name(config: &Config, player: PlayerId) -> String {
    format!("{} ({player})", config.seats()[player.index()].name())
}

fn label(rules: Rules, column: usize) -> String {
    match rules.placement() {
        Placement::Free => Cell::new(column, 0).column_letters(),
        _ => (column + 1).to_string(),
    }
}

/// A line about the part of the board that is left out, if any is.
fn caption(game: &Game, crop: &Crop) -> String {
    let (rules, Crop { columns, rows }) = (game.rules(), crop);
    if columns.len() == rules.width() && rows.start == 0 {
        return match rows.end < rules.height() {
            true => format!("(rows {} to {} are empty)\n", rows.end + 1, rules.height()),
            false => String::new(),
        };
    }
    let hidden = match game.history().iter().filter(|&&cell| !crop.contains(cell)).count() {
        0 => "the rest is empty".to_owned(),
        1 => "1 piece lies outside".to_owned(),
        count => format!("{count} pieces lie outside"),
    };
    let [left, right] = [columns.start, columns.end - 1].map(|column| label(rules, column));
    format!("(columns {left} to {right}, rows {} to {}; {hidden})\n", rows.start + 1, rows.end)
}

fn status(config: &Config, game: &Game) -> String {
    match (game.to_move(), game.outcome()) {
        (Some(player), _) => format!("{} to move.", name(config, player)),
        (_, Some(Outcome::Won(winner))) => {
            format!(
                "{} wins: {}.",
                name(config, winner),
                super::strings(game.winning_line()).join(" ")
            )
        }
        _ => "It's a draw.".to_owned(),
    }
}
