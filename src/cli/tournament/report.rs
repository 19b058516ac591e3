//! The standings of a match, as text or JSON.

use std::fmt;

use inarow::{Standing, Standings};
use serde::Serialize;

#[derive(Serialize)]
pub struct Report {
    games: usize,
    draws: usize,
    mean_plies: f64,
    seed: u64,
    seats: Vec<Row>,
    turn_order: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    wins: usize,
    forfeits: usize,
    share: f64,
    low: f64,
    high: f64,
}

impl Report {
    pub fn new(standings: &Standings, seed: u64) -> Self {
        Self {
            games: standings.games(),
            draws: standings.draws(),
            mean_plies: standings.mean_plies(),
            seed,
            seats: standings.entrants().iter().map(Row::from).collect(),
            turn_order: standings.seats().iter().map(Row::from).collect(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, draws, mean_plies, seed, .. } = self;
        writeln!(f, "{games} games, {draws} drawn, {mean_plies:.0} plies on average, seed {seed}")?;
        let width = self.seats.iter().map(|row| row.name.chars().count()).fold(10, usize::max);
        for (title, rows) in [("Seat", &self.seats), ("Turn order", &self.turn_order)] {
            writeln!(f, "\n{title:<width$}   Share   95% interval    Wins  Forfeits")?;
            for Row { name, wins, forfeits, share, low, high } in rows {
                let [share, low, high] = [share, low, high].map(|part| part * 100.0);
                writeln!(
                    f,
                    "{name:<width$}  {share:>5.1}%  {low:>5.1}–{high:>5.1}%  {wins:>7}  {forfeits:>8}"
                )?;
            }
        }
        Ok(())
    }
}

impl From<&Standing> for Row {
    fn from(standing: &Standing) -> Self {
        let (low, high) = standing.interval().into_inner();
        let (wins, forfeits, share) = (standing.wins(), standing.forfeits(), standing.share());
        Self { name: standing.name().to_owned(), wins, forfeits, share, low, high }
    }
}
