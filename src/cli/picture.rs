//! A game as text.

use std::fmt::Write;
use std::io::IsTerminal;

use inarow::{Cell, Config, Game, Outcome, Placement, PlayerId};

/// The board, with each piece as its player's number, and the state of the game under it.
pub fn picture(config: &Config, game: &Game) -> String {
    let rules = game.rules();
    let is_free = rules.placement() == Placement::Free;
    let label = |column| match is_free {
        true => Cell::new(column, 0).column_letters(),
        false => (column + 1).to_string(),
    };
    let width = label(rules.width() - 1).len().max(rules.players().to_string().len());
    let margin = rules.height().to_string().len();
    let colored = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let line = game.winning_line();
    let is_marked =
        |cell| line.binary_search(&cell).is_ok() || game.history().last() == Some(&cell);

    // A tall board is mostly sky, which would push the pieces off the screen.
    let highest = game.history().iter().map(|cell| cell.row() + 1).max().unwrap_or(0);
    let rows = if is_free { rules.height() } else { rules.height().min((highest + 2).max(20)) };
    let mut text = String::new();
    if rows < rules.height() {
        let _ = writeln!(text, "(rows {} to {} are empty)", rows + 1, rules.height());
    }
    for row in (0..rows).rev() {
        let _ = write!(text, "{:>margin$} |", row + 1);
        for cell in (0..rules.width()).map(|column| Cell::new(column, row)) {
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
    let _ = writeln!(text, "{:margin$} +{}", "", "-".repeat(rules.width() * (width + 1)));
    let labels: String =
        (0..rules.width()).map(|column| format!(" {:>width$}", label(column))).collect();
    let _ = writeln!(text, "{:margin$}  {labels}", "");
    text + &status(config, game)
}

/// A player's name, with the number that stands for their pieces.
pub fn name(config: &Config, player: PlayerId) -> String {
    format!("{} ({player})", config.seats()[player.index()].name())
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
