//! How well does the coach tell a game? Two levels play each other, and each game is reviewed.
//!
//! `cargo run --release --example reviews -- "7x6, 4 in a row" level6 level6 GAMES [SEED]`

use std::time::Instant;

use inarow::{Coach, Game, Level, Limits, Outcome, Review, Rules};

type Error = Box<dyn std::error::Error>;

fn main() -> Result<(), Error> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let argument = |index: usize, usual| arguments.get(index).map_or(usual, String::as_str);
    let rules: Rules = argument(0, "6x6, 4 in a row").parse()?;
    let levels: [Level; 2] = [argument(1, "level6").parse()?, argument(2, "level6").parse()?];
    let (games, seed): (u64, u64) = (argument(3, "100").parse()?, argument(4, "0").parse()?);

    let (mut won, mut explained, mut lively, mut slowest) = (0, 0, 0, 0.0_f64);
    // By tenths: the number of positions, their chances, and what was earned.
    let mut bands = [[0.0; 3]; 11];
    for number in 0..games {
        let game = play(rules, levels, seed * games + number)?;
        let start = Instant::now();
        let review = Coach::new().review(&game);
        slowest = slowest.max(start.elapsed().as_secs_f64());
        if let Some(Outcome::Won(_)) = game.outcome() {
            won += 1;
            explained += u32::from(review.turning_point().is_some_and(|it| it.idea().is_some()));
        }
        lively += u32::from(is_lively(&review, &game));
        for (ply, player) in
            (0..game.ply()).flat_map(|ply| rules.player_ids().map(move |it| (ply, it)))
        {
            let chances = review.chances_at(ply).ok_or("no chances")?[player.index()];
            let earned = game.outcome().map_or(0.0, |outcome| outcome.share(player, rules));
            let band = &mut bands[(10.0 * chances).round() as usize];
            *band = [band[0] + 1.0, band[1] + chances, band[2] + earned];
        }
    }
    println!("{explained} of {won} won games have a turning point with an idea");
    println!("{lively} of {games} graphs start near even and then move");
    println!("the slowest review took {slowest:.1} s\n\npositions  chances  earned");
    for [count, chances, earned] in bands.into_iter().filter(|band| band[0] > 0.0) {
        println!("{count:9} {:7.1}% {:6.1}%", 100.0 * chances / count, 100.0 * earned / count);
    }
    Ok(())
}

/// The levels take turns to start.
fn play(rules: Rules, levels: [Level; 2], seed: u64) -> Result<Game, Error> {
    let player = |seat: u64| levels[((seat + seed) % 2) as usize].player(256 * seed + seat);
    let mut players: Vec<_> = (0..rules.players() as u64).map(player).collect();
    let mut game = Game::new(rules);
    while let Some(mover) = game.to_move() {
        game.play(players[mover.index()].choose(&game, &Limits::new())?)?;
    }
    Ok(game)
}

/// Whether the first player starts within 15 points of a fair share, and before the last move has
/// been 15 points away from that start.
fn is_lively(review: &Review, game: &Game) -> bool {
    let chances: Vec<_> =
        (0..game.ply()).filter_map(|ply| Some(review.chances_at(ply)?[0])).collect();
    let fair = 1.0 / game.rules().players() as f32;
    let moves = |start: &f32| chances.iter().any(|later| (later - start).abs() >= 0.15);
    chances.first().is_some_and(|start| (start - fair).abs() <= 0.15 && moves(start))
}
