//! Words that several screens share.

use super::parts::{sentence, shortened};
use crate::formats::{Config, Seat};
use crate::players::{Control, Ending};
use crate::rules::{Game, Move, Outcome, PlayerId, Rules, StartError};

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

/// A move, where there is no room for "column".
pub(super) fn in_brief(mv: Move) -> String {
    if mv.cell().is_some() { mv.to_string() } else { format!("col {mv}") }
}

/// A seat's name, cut to fit a line.
pub(super) fn name_of(seat: &Seat) -> String {
    isolated(&shortened(seat.name(), 18))
}

/// A name that may run from right to left, marked so that it doesn't turn the sentence round it.
pub(super) fn isolated(name: &str) -> String {
    const FIRST_RIGHT_TO_LEFT: char = '\u{590}';
    match name.chars().any(|letter| letter.is_alphabetic() && letter >= FIRST_RIGHT_TO_LEFT) {
        true => format!("\u{2068}{name}\u{2069}"),
        false => name.to_owned(),
    }
}

/// How a game has ended. `you` is the person who is spoken to.
pub(super) fn result(
    config: &Config,
    you: Option<PlayerId>,
    outcome: Outcome,
    ending: Option<Ending>,
) -> (String, Option<String>) {
    let (rules, is_you) = (config.rules(), |player| Some(player) == you);
    let name = |player: PlayerId| match is_you(player) {
        true => "You".to_owned(),
        false => name_of(&config.seats()[player.index()]),
    };
    let cause = match (ending, outcome) {
        (Some(Ending::Resigned(loser)), _) => Some(format!("{} resigned", name(loser))),
        (Some(Ending::OutOfTime(loser)), _) => Some(format!("{} ran out of time", name(loser))),
        (Some(Ending::DrawAgreed), _) => Some("By agreement".to_owned()),
        (None, Outcome::Won(winner)) if rules.is_misere() => Some(format!(
            "{} made {}",
            name(rules.turn_order().after(winner)),
            rules.run_in_words()
        )),
        (None, _) => None,
    };
    match (outcome, cause) {
        (Outcome::Won(winner), cause) if name(winner) == "You" => ("You win!".to_owned(), cause),
        (Outcome::Won(winner), cause) => {
            (format!("{} wins{}", name(winner), if you.is_some() { "" } else { "!" }), cause)
        }
        (Outcome::Draw, Some(cause)) if ending.and_then(Ending::loser).is_some() => {
            (cause, Some("The others draw".to_owned()))
        }
        (Outcome::Draw, cause) => ("It's a draw".to_owned(), cause),
    }
}
