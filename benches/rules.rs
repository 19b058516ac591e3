//! The rules through the public API: `cargo bench --no-default-features --bench rules`.

use std::hint::black_box;
use std::time::Instant;

use inarow::{Game, Move, Rules};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IteratorRandom;

fn main() {
    let (rules, mut random) = (Rules::new(7, 6, 4).unwrap(), SmallRng::seed_from_u64(1));
    let seconds = best_time(300_000, || {
        let mut game = Game::new(black_box(rules));
        while let Some(mv) = game.legal_moves().choose(&mut random) {
            game.play(mv).unwrap();
        }
        black_box(game.outcome());
    });
    println!("random 7×6 games: {:.2} million a second", 1e-6 / seconds);

    for side in [6, 1000] {
        let mut game = Game::new(Rules::new(side, side, 4).unwrap());
        while game.ply() < 2 * side {
            game.play(game.legal_moves().choose(&mut random).unwrap()).unwrap();
            if game.outcome().is_some() {
                (0..2).for_each(|_| _ = game.undo());
            }
        }
        let moves: Vec<Move> =
            (0..4096).filter_map(|_| game.legal_moves().choose(&mut random)).collect();
        let seconds = best_time(1000, || {
            for &mv in &moves {
                black_box(game.play(mv).is_ok());
                game.undo();
            }
        });
        println!(
            "a move and its undo on {side}×{side}: {:.1} ns",
            seconds * 1e9 / moves.len() as f64
        );
    }
}

/// The seconds for one call, in the quickest of five runs.
fn best_time(calls: u32, mut work: impl FnMut()) -> f64 {
    let run = |_| {
        let start = Instant::now();
        (0..calls).for_each(|_| work());
        start.elapsed().as_secs_f64() / f64::from(calls)
    };
    (0..5).map(run).fold(f64::MAX, f64::min)
}
