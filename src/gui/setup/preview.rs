//! A sample position, to show what some rules look like.

use crate::players::Level;
use crate::rules::{Game, Rules};
use crate::search::Limits;

/// A few rounds, ending before anybody wins.
pub(super) fn sample(rules: Rules) -> Game {
    // Ranking moves costs more the longer a run is.
    let level =
        if rules.connect() <= 8 && rules.area() <= 10_000 { Level::Medium } else { Level::Copycat };
    let (mut game, mut player) = (Game::new(rules), level.player(1));
    let plies = (4 * rules.players()).min(rules.area() / 3).clamp(1, 60);
    while game.ply() < plies
        && player.choose(&game, &Limits::new()).is_ok_and(|mv| game.play(mv).is_ok())
    {}
    if game.outcome().is_some() {
        game.undo();
    }
    game
}
