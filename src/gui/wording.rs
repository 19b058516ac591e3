//! Words that several screens share.

use super::parts::{sentence, shortened};
use super::platform::drawable;
use crate::{Config, Control, Ending, Game, Move, Outcome, PlayerId, Rules, SavedGame, StartError};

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

/// "Human", "Friend", "Level 5" or "Level 8, Hard".
pub(super) fn control_name(control: Control) -> String {
    let (Control::Computer(level), name) = (control, control.to_string()) else {
        return if control == Control::Remote { "Friend".to_owned() } else { control.to_string() };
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

/// A player's name, cut to fit a line.
pub(super) fn name(config: &Config, player: PlayerId) -> String {
    legible(config.seats()[player.index()].name(), 18)
}

/// A person's text in any script, cut to a length.
pub(super) fn legible(text: &str, longest: usize) -> String {
    drawable(isolated(&shortened(text, longest)))
}

/// A name that may run from right to left, marked so that it doesn't turn the sentence round it.
fn isolated(name: &str) -> String {
    const FIRST_RIGHT_TO_LEFT: char = '\u{590}';
    match name.chars().any(|letter| letter.is_alphabetic() && letter >= FIRST_RIGHT_TO_LEFT) {
        true => format!("\u{2068}{name}\u{2069}"),
        false => name.to_owned(),
    }
}

/// "Blue resigned". `you` is the person who is spoken to.
pub(super) fn departure(config: &Config, you: Option<PlayerId>, ending: Ending) -> Option<String> {
    let how = if matches!(ending, Ending::Resigned(_)) { "resigned" } else { "ran out of time" };
    Some(format!("{} {how}", subject(config, you, ending.loser()?)))
}

fn subject(config: &Config, you: Option<PlayerId>, player: PlayerId) -> String {
    if Some(player) == you { "You".to_owned() } else { name(config, player) }
}

/// How a game stands, and why if the board doesn't show that.
pub(super) fn result(saved: &SavedGame, you: Option<PlayerId>) -> (String, Option<String>) {
    let (config, rules) = (saved.config(), saved.game().rules());
    let name = |player| subject(config, you, player);
    let cause = match (saved.ending(), saved.game().outcome()) {
        (Some(ending), _) => departure(config, you, ending).or(Some("By agreement".to_owned())),
        (None, Some(Outcome::Won(leaver))) if saved.departure(leaver).is_some() => {
            Some(format!("{} had left", name(leaver)))
        }
        (None, Some(Outcome::Won(winner))) if rules.is_misere() => {
            Some(format!("{} made {}", name(rules.player_after(winner)), rules.run_in_words()))
        }
        _ => saved.game().foul().map(|foul| format!("{} made {foul}", name(PlayerId::FIRST))),
    };
    let own = you.and_then(|you| saved.departure(you));
    let left = saved.ending().filter(|it| it.loser().is_some()).or(own);
    match (saved.outcome(), left.and_then(|ending| departure(config, you, ending))) {
        (None, _) => ("Unfinished".to_owned(), None),
        (Some(Outcome::Won(winner)), _) if Some(winner) == you => ("You win!".to_owned(), cause),
        (Some(Outcome::Won(winner)), _) => {
            (format!("{} wins{}", name(winner), if you.is_some() { "" } else { "!" }), cause)
        }
        (Some(Outcome::Draw), Some(left)) => (left, Some("The others draw".to_owned())),
        (Some(Outcome::Draw), None) => ("It's a draw".to_owned(), cause),
    }
}
