//! Words that several screens share.

use super::parts::{sentence, shortened};
use crate::config::Seat;
use crate::players::Control;
use crate::rules::{Game, PlayerId, Rules, StartError};

pub(super) fn goal(rules: Rules) -> String {
    format!("{} {}.", if rules.is_misere() { "Don't make" } else { "Get" }, rules.run_in_words())
}

/// How a game is played, and who begins if that is not the first seat.
pub(super) fn how_to_play(game: &Game, name: impl Fn(PlayerId) -> String) -> String {
    match game.mover_at(0) {
        PlayerId::FIRST => game.how_to_play(),
        first => format!("{} {} moves first.", game.how_to_play(), name(first)),
    }
}

/// Why a position makes no game under some rules.
pub(super) fn misfit(error: StartError, rules: Rules) -> String {
    match error {
        StartError::Size { diagram: (width, height), .. } => {
            format!("It is for a board of {width}×{height}.")
        }
        StartError::NoSuchPlayer { .. } => "It has pieces of a player with no seat.".to_owned(),
        StartError::Floating(_) => "Some of it would float, as pieces drop.".to_owned(),
        StartError::UnknownTurn => {
            "The numbers of pieces don't say whose turn it is. Choose who moves.".to_owned()
        }
        StartError::CompleteRun(_) | StartError::SeveralRuns => {
            format!("Somebody already has {}.", rules.run_in_words())
        }
        other => sentence(other),
    }
}

/// "Human", "Level 5" or "Level 8, Hard".
pub(super) fn control_name(control: Control) -> String {
    let (Control::Computer(level), name) = (control, control.to_string()) else {
        return control.to_string();
    };
    match level.number() {
        Some(number) if name.starts_with("Level") => format!("Level {number}"),
        Some(number) => format!("Level {number}, {name}"),
        None => name,
    }
}

/// A seat's name, cut to fit a line.
pub(super) fn name_of(seat: &Seat) -> String {
    shortened(seat.name(), 24)
}
