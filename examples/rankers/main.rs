//! A custom `Player` in a tournament: `Expert` against tables of cell rankers. Every rotation of
//! the seats meets rankers with other weights, on a board of another size near the one given.
//!
//! `cargo run --release --example rankers -- SIZE CONNECT PLAYERS eager|patient|mixed GAMES [MS] [SEED]`

mod ranker;

use std::sync::Mutex;
use std::time::Duration;

use inarow::{Entrant, Game, Level, Limits, Rules, Tournament};
use ranker::{Ranker, Style};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |index: usize, default: usize| {
        arguments.get(index).map_or(Ok(default), |text| text.parse())
    };
    let (size, connect, players) = (number(0, 12)?, number(1, 4)?, number(2, 4)?);
    let styles: &[_] = match arguments.get(3).map_or("mixed", String::as_str) {
        "eager" => &[Style::Eager],
        "patient" => &[Style::Patient],
        "mixed" => &[Style::Eager, Style::Patient],
        other => return Err(format!("\"{other}\" is not eager, patient or mixed").into()),
    };
    let (games, time, seed) = (number(4, 40)?, number(5, 5)? as u64, number(6, 0)?);

    let mut rounds = Vec::new();
    for round in 0..games.div_ceil(players.max(1)) {
        let kind = (seed * 1_000_000 + round) as u64;
        let [width, height] = [round % 3, round / 3 % 3]
            .map(|step| size + step * size.div_ceil(20) - size.div_ceil(20));
        let rival = |seat: usize| {
            let style = styles[(seat + round) % styles.len()];
            let kind = if styles.len() > 1 { kind * 255 + seat as u64 } else { kind };
            Entrant::new("ranker", move |seed| Box::new(Ranker::new(style, kind, seed)))
        };
        let entrants = [Level::Expert.into()].into_iter().chain((1..players).map(rival)).collect();
        let start = Game::new(Rules::new(width, height, connect)?.with_players(players)?);
        let limits = Limits::new().with_time(Duration::from_millis(time));
        rounds.push(Tournament::new(start, entrants)?.with_seed(kind).with_limits(limits));
    }

    let (rounds, results) = (Mutex::new(rounds), Mutex::new(Vec::new()));
    let next_round = || rounds.lock().ok()?.pop();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(standings) = next_round().map(|round| round.run(|_| {})) {
                    results.lock().expect("no thread panics").push(standings);
                }
            });
        }
    });
    let results = results.into_inner()?;
    let mean = |figure: fn(&inarow::Standings) -> f64| {
        results.iter().map(figure).sum::<f64>() / results.len() as f64
    };
    println!(
        "{} games: Expert's share {:.1}%, draws {:.1}%, {:.0} plies on average",
        results.len() * players,
        100.0 * mean(|round| round.entrants()[0].share()),
        100.0 * mean(|round| round.draws() as f64 / round.games() as f64),
        mean(inarow::Standings::mean_plies),
    );
    Ok(())
}
