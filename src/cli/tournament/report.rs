//! The standings of a match, kept up game by game so that they can be given at any moment.

use std::io::{self, Write};

use inarow::{GameRecord, Outcome};
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Report {
    pub games: usize,
    draws: usize,
    #[serde(skip)]
    plies: usize,
    mean_plies: f64,
    seed: u64,
    seats: Vec<Row>,
    turn_order: Vec<Row>,
}

#[derive(Default, Serialize)]
struct Row {
    name: String,
    wins: usize,
    forfeits: usize,
    #[serde(skip)]
    points: f64,
    share: f64,
    low: f64,
    high: f64,
}

impl Report {
    pub fn new(names: impl Iterator<Item = String>, seed: u64) -> Self {
        let row = |name| Row { name, high: 1.0, ..Row::default() };
        let seats: Vec<_> = names.map(row).collect();
        let turn_order = (1..=seats.len()).map(|number| row(format!("Player {number}"))).collect();
        Self { seed, seats, turn_order, ..Self::default() }
    }

    pub fn add(&mut self, record: &GameRecord) {
        self.games += 1;
        self.draws += usize::from(record.game().outcome() == Some(Outcome::Draw));
        self.plies += record.game().ply();
        self.mean_plies = self.plies as f64 / self.games as f64;
        for (player, &seat) in record.game().rules().player_ids().zip(record.seats()) {
            let is_forfeit = record.forfeit().is_some_and(|(loser, _)| loser == player);
            for row in [&mut self.seats[seat], &mut self.turn_order[player.index()]] {
                row.add(record.share(player), is_forfeit, self.games as f64);
            }
        }
    }

    pub fn print(&self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        let Self { games, draws, mean_plies, seed, .. } = self;
        writeln!(
            out,
            "{games} games, {draws} drawn, {mean_plies:.0} plies on average, seed {seed}"
        )?;
        let width = self.seats.iter().map(|row| row.name.chars().count()).fold(10, usize::max);
        for (title, rows) in [("Seat", &self.seats), ("Turn order", &self.turn_order)] {
            writeln!(out, "\n{title:<width$}   Share   95% interval    Wins  Forfeits")?;
            for Row { name, wins, forfeits, share, low, high, .. } in rows {
                let [share, low, high] = [share, low, high].map(|part| part * 100.0);
                writeln!(
                    out,
                    "{name:<width$}  {share:>5.1}%  {low:>5.1}–{high:>5.1}%  {wins:>7}  {forfeits:>8}"
                )?;
            }
        }
        Ok(())
    }
}

impl Row {
    fn add(&mut self, points: f64, is_forfeit: bool, games: f64) {
        self.wins += usize::from(points == 1.0);
        self.forfeits += usize::from(is_forfeit);
        self.points += points;
        self.share = self.points / games;
        // Wilson's 95% interval.
        const Z: f64 = 1.96;
        let centre = (self.points + Z * Z / 2.0) / (games + Z * Z);
        let variance = games * self.share * (1.0 - self.share);
        let margin = Z * (variance + Z * Z / 4.0).sqrt() / (games + Z * Z);
        (self.low, self.high) = ((centre - margin).max(0.0), (centre + margin).min(1.0));
    }
}
