//! The game in sentences, which a screen reader can follow where it can't follow a picture.

use inarow::{
    Cell, Coach, Config, Event, Game, OpeningStep, Placement, PlayerId, Square, Swap2Choice, Table,
};

use super::input::word_for;
use crate::cli::picture::{departure, name};

pub fn prompt(table: &Table, player: PlayerId) -> String {
    let (config, rules) = (table.config(), table.game().rules());
    let range = match (table.opening_step(), rules.placement()) {
        (Some(OpeningStep::Choose(choices)), _) => {
            Vec::from_iter(choices.iter().copied().map(word_for)).join(" or ")
        }
        (_, Placement::Free) => {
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

/// A coach who calls the players as the rest of the terminal does.
pub fn coach(config: &Config) -> Coach {
    Coach::new().with_names(config.rules().player_ids().map(|player| name(config, player)))
}

/// Round by round.
pub fn moves(config: &Config, game: &Game) -> String {
    let moves = Vec::from_iter(game.moves().enumerate().map(|(ply, mv)| (game.mover_at(ply), mv)));
    let turns = Vec::from_iter(moves.chunk_by(|a, b| a.0 == b.0).map(|turn| {
        let moves = Vec::from_iter(turn.iter().map(|it| it.1.to_string()));
        format!("{} {}", config.seats()[turn[0].0.index()].name(), moves.join(" and "))
    }));
    let rounds = (1..).zip(turns.chunks(game.rules().players()));
    let rounds = Vec::from_iter(
        rounds.map(|(round, turns)| format!("Round {round}: {}.", turns.join(", "))),
    );
    if rounds.is_empty() { "No moves yet.".to_owned() } else { rounds.join("\n") }
}

/// What a person would otherwise miss. `active` is the seat whose turn it was.
pub fn news(table: &Table, event: Event, active: PlayerId) -> Option<String> {
    match event {
        Event::Moved { player, cell } if !table.is_human(active) => {
            let mv = table.game().rules().placement().move_to(cell);
            let rivals = if player == active { "" } else { ", in the other colour" };
            Some(format!("{} plays {mv}{rivals}.", name(table.config(), active)))
        }
        Event::Chose(Swap2Choice::PlaceTwo) => {
            Some(format!("{} adds two stones.", name(table.config(), active)))
        }
        Event::Chose(_) => {
            let sides = if table.is_swapped() { "change" } else { "keep their" };
            let own = table.config().only_person().map(|you| name(table.config(), you));
            let own = own.map(|name| format!(" You are {name}.")).unwrap_or_default();
            Some(format!("The players {sides} colours.{own}"))
        }
        Event::Left(ending) if table.outcome().is_none() => {
            Some(format!("{}, and the others play on.", departure(table.config(), ending)?))
        }
        _ => None,
    }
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
