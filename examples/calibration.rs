//! Do the estimates mean what they say? Equal engines play each other, and each move's estimate is
//! set beside the share that its player went on to earn.
//!
//! `cargo run --release --example calibration -- "12x10, 4 in a row, 4 players" GAMES [MS]`

use std::time::Duration;

use inarow::{Engine, Game, Limits, Rules};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

#[derive(Clone, Copy, Default)]
struct Band {
    moves: f32,
    estimated: f32,
    earned: f32,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let rules: Rules = arguments.next().as_deref().unwrap_or("11x8, 4 in a row").parse()?;
    let games = arguments.next().map_or(Ok(200), |text| text.parse())?;
    let time = arguments.next().map_or(Ok(10), |text| text.parse())?;
    let limits = Limits::new().with_time(Duration::from_millis(time));

    let mut bands = [Band::default(); 11];
    for seed in 0..games {
        let (mut game, mut random) = (Game::new(rules), Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut engines: Vec<_> = (0..rules.players()).map(|_| Engine::with_seed(seed)).collect();
        let mut estimates = Vec::new();
        while let Some(mover) = game.to_move() {
            if game.ply() < 2 * rules.players() {
                game.play(game.legal_moves().choose(&mut random).ok_or("no legal move")?)?;
                continue;
            }
            let analysis = engines[mover.index()].search(&game, &limits)?;
            estimates.push((mover, analysis.score().estimate()));
            game.play(analysis.best())?;
        }
        for (player, estimate) in estimates {
            let band = &mut bands[(10.0 * estimate).round() as usize];
            band.moves += 1.0;
            band.estimated += estimate;
            band.earned += game.outcome().map_or(0.0, |outcome| outcome.share(player, rules));
        }
    }
    println!("  moves  estimated  earned");
    for Band { moves, estimated, earned } in bands.into_iter().filter(|band| band.moves > 0.0) {
        println!("{moves:7} {:9.1}% {:6.1}%", 100.0 * estimated / moves, 100.0 * earned / moves);
    }
    Ok(())
}
