//! Joined edges, exact runs, misère, several pieces a turn and starts, in every mix.

mod books;
mod levels;
mod proofs;
mod renju;
mod rules;
mod threats;

use inarow::{Game, Rules};

fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

fn from_diagram(rules: Rules, diagram: &str) -> Game {
    Game::from_diagram(rules, &diagram.parse().unwrap()).unwrap()
}

/// Enough to play a failing case again.
fn described(game: &Game) -> String {
    let start = game.start().map_or_else(|| "empty".to_owned(), ToString::to_string);
    format!("{} from {start} after {}", game.rules(), game.notation())
}
