//! A game against the computer: `cargo run --example minimal`, and type column numbers.

use inarow::{Engine, Game, Limits};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut game, mut engine) = (Game::default(), Engine::new());
    for line in std::io::stdin().lines() {
        if let Err(error) = game.rules().parse_move(line?.trim()).and_then(|mv| game.play(mv)) {
            println!("{error}");
        } else if let Ok(reply) = engine.search(&game, &Limits::new()) {
            game.play(reply.best())?;
        }
        println!("{game}");
        if game.outcome().is_some() {
            break;
        }
    }
    Ok(())
}
