//! How a crowd's preset plays: careful rankers take the person's seat, and it counts the rounds and
//! the blocks. `DEFENCE` is what a rival's line counts for them, beside their own.
//!
//! `cargo run --release --example rounds -- PRESET|FILE eager|patient GAMES [SEED] [DEFENCE]`

#[path = "rankers/ranker.rs"]
mod ranker;

use std::time::{Duration, Instant};

use inarow::{Config, Outcome, PlayerId, Threat, ThreatTracker, Turn};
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
    let defence: Option<f64> = arguments.get(4).map(|it| it.parse()).transpose()?;

    let players = config.rules().players();
    let (mut rounds, mut wins, mut slowest) = (Vec::new(), vec![0; players], Duration::ZERO);
    let (mut blocks, mut tracker) = (vec![0; players], ThreatTracker::default());
    for seed in (0..games.max(1)).map(|game| first_seed.wrapping_mul(games).wrapping_add(game)) {
        let mut ranker = Box::new(Ranker::new(style, seed, seed));
        ranker.defence = defence.unwrap_or(ranker.defence);
        let mut table = config.table(config.game(), seed).with_player(PlayerId::FIRST, ranker);
        let mut round = Instant::now();
        while let Turn::Computer(thought) = table.turn() {
            if thought.player() == PlayerId::FIRST {
                slowest = slowest.max(std::mem::replace(&mut round, Instant::now()).elapsed());
            }
            let (mover, threats) = (thought.player(), tracker.threats(table.game()));
            table.accept(thought.think())?;
            let is_blocked =
                |it: &Threat| it.player() != mover && table.game().owner(it.cell()).is_some();
            blocks[mover.index()] += usize::from(threats.iter().any(is_blocked));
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
    println!("Blocks by seat: {blocks:?}");
    Ok(())
}
