//! Scores every move of a position: `cargo run --release --example score_moves -- 44455554`.

use inarow::{Engine, Game, Limits, Rules};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let moves = std::env::args().nth(1).unwrap_or("44455554".to_owned());
    let game = Game::from_moves(Rules::new(7, 6, 4)?, &moves)?;
    let limits = Limits::new().scoring_every_move().without_opponent_model();
    let analysis = Engine::new().search(&game, &limits)?;
    println!("{game}");
    for mv in game.legal_moves() {
        let mark = if mv == analysis.best() { " (best)" } else { "" };
        println!("{mv}: {}{mark}", analysis.score_of(mv));
    }
    Ok(())
}
