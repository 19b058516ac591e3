//! The game in sentences, which a screen reader can follow where it can't follow a picture.

use inarow::{Cell, Config, Ending, Game, Outcome, Placement, PlayerId, Square, Table, Threat};

use crate::cli::picture::name;

pub fn prompt(config: &Config, table: &Table, player: PlayerId) -> String {
    let rules = config.rules();
    let range = match rules.placement() {
        Placement::Free => {
            format!("cell a1 to {}", Cell::new(rules.width() - 1, rules.height() - 1))
        }
        _ => format!("column 1 to {}", rules.width()),
    };
    let several = match table.game().to_place() {
        1 => String::new(),
        pieces => format!(" (one, or up to {pieces} on a line)"),
    };
    let seconds = table.time_left(player).map(|left| left.as_secs());
    let clock = seconds.map(|left| format!(" {}:{:02} left,", left / 60, left % 60));
    format!("{},{} {range}{several}: ", name(config, player), clock.unwrap_or_default())
}

/// In a crowd nobody can watch every line.
pub fn urgent_threat(game: &Game) -> Option<Threat> {
    let threats = if game.rules().players() > 2 { game.threats() } else { Vec::new() };
    threats.into_iter().find(Threat::is_urgent)
}

pub fn warning(config: &Config, game: &Game) -> Option<String> {
    let threat = urgent_threat(game)?;
    let block = game.rules().placement().move_to(threat.cell());
    Some(format!("Block {block}, or {} wins there.", name(config, threat.player())))
}

/// The result, if the board doesn't show it.
pub fn ending(config: &Config, table: &Table) -> Option<String> {
    let cause = match table.ending()? {
        Ending::Resigned(player) => format!("{} resigned", name(config, player)),
        Ending::OutOfTime(player) => format!("{} ran out of time", name(config, player)),
        _ => return Some("A draw is agreed.".to_owned()),
    };
    Some(match table.outcome()? {
        Outcome::Won(winner) => format!("{} wins, as {cause}.", name(config, winner)),
        Outcome::Draw => format!("{cause}, and the others draw."),
    })
}

/// "Column 3: row 1 Red, row 2 Blue."
pub fn column(config: &Config, game: &Game, column: usize) -> String {
    let filled = (0..game.rules().height()).filter_map(|row| {
        let what = match game.square(Cell::new(column, row)) {
            Square::Piece(player) => config.seats()[player.index()].name(),
            Square::Empty => return None,
            _ => "blocked",
        };
        Some(format!("row {} {what}", row + 1))
    });
    let filled = Some(filled.collect::<Vec<_>>().join(", ")).filter(|all| !all.is_empty());
    let label = game.rules().column_label(column);
    format!("Column {label}: {}.", filled.as_deref().unwrap_or("empty"))
}
