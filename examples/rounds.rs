//! How a crowd's preset plays: careful rankers take the person's seat, and it counts the rounds.
//!
//! `cargo run --release --example rounds -- PRESET|FILE eager|patient GAMES [SEED]`

#[path = "rankers/ranker.rs"]
mod ranker;

use std::time::{Duration, Instant};

use inarow::{Config, Outcome, PlayerId, Turn};
use ranker::{Ranker, Style};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let word = |index: usize, default| arguments.get(index).map_or(default, String::as_str);
    let name = word(0, "five_players_100x100");
    let config = if name.ends_with(".ron") { Config::load(name)? } else { Config::preset(name)? };
    let style = match word(1, "eager") {
        "eager" => Style::Eager,
        "patient" => Style::Patient,
        other => return Err(format!("\"{other}\" is not eager or patient").into()),
    };
    let (games, first_seed): (u64, u64) = (word(2, "100").parse()?, word(3, "0").parse()?);

    let players = config.rules().players();
    let (mut rounds, mut wins, mut slowest) = (Vec::new(), vec![0; players], Duration::ZERO);
    for seed in (0..games.max(1)).map(|game| first_seed.wrapping_mul(games).wrapping_add(game)) {
        let ranker = Box::new(Ranker::new(style, seed, seed));
        let mut table = config.table(config.game(), seed).with_player(PlayerId::FIRST, ranker);
        let mut round = Instant::now();
        while let Turn::Computer(thought) = table.turn() {
            if thought.player() == PlayerId::FIRST {
                slowest = slowest.max(std::mem::replace(&mut round, Instant::now()).elapsed());
            }
            table.accept(thought.think())?;
        }
        rounds.push(table.game().ply().div_ceil(players));
        if let Some(Outcome::Won(winner)) = table.game().outcome() {
            wins[winner.index()] += 1;
        }
    }
    rounds.sort_unstable();
    let [tenth, median, ninth] = [1, 5, 9].map(|tenths| rounds[(rounds.len() - 1) * tenths / 10]);
    println!("Rounds: median {median}, a tenth within {tenth}, nine tenths within {ninth}");
    println!("Wins by seat: {wins:?} of {}. Slowest round: {slowest:.0?}", rounds.len());
    Ok(())
}
