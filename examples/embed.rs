//! Embeds the rules and the search: the engine plays a `Medium` opponent, and says what it thinks.
//!
//! Run with `cargo run --release --example embed`.

use std::time::Duration;

use inarow::{Engine, Game, Level, Limits, Outcome, PlayerId, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Rules::new(7, 6, 4)?);
    let mut engine = Engine::new();
    let mut opponent = Level::Medium.player(1);
    let limits = Limits::new().with_time(Duration::from_millis(100));

    while let Some(player) = game.to_move() {
        if player == PlayerId::FIRST {
            let analysis = engine.search(&game, &limits)?;
            println!("The engine plays {} ({}).", analysis.best(), analysis.score());
            game.play(analysis.best())?;
        } else {
            let reply = opponent.choose(&game, &limits)?;
            println!("Medium plays {reply}.");
            game.play(reply)?;
        }
    }
    match game.outcome() {
        Some(Outcome::Won(winner)) => println!("Player {winner} wins: {}", game.notation()),
        _ => println!("A draw: {}", game.notation()),
    }
    Ok(())
}
