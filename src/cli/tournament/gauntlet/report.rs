//! The first seat's results in a gauntlet, as text or JSON.

use std::fmt;

use inarow::{Game, GameRecord, Placement, Rules, Setup, Surface};
use serde::Serialize;

/// The text lists no more rule sets than this.
const WORST: usize = 10;

#[derive(Serialize)]
pub struct Report {
    name: String,
    seed: u64,
    #[serde(flatten)]
    total: Tally,
    /// Those in which it got less than a fair share.
    rule_sets_lost: usize,
    /// Worst first.
    rule_sets: Vec<RuleSet>,
}

/// Each seat's results against the one before it.
#[derive(Serialize)]
pub struct Ladder {
    pub seed: u64,
    pub steps: Vec<Report>,
}

#[derive(Serialize)]
pub struct RuleSet {
    rules: Rules,
    /// What gives `inarow match` these rules and blocks.
    flags: String,
    blocks: usize,
    pub seed: u64,
    #[serde(flatten)]
    tally: Tally,
}

/// Sums over the games that count.
#[derive(Clone, Copy, Default, Serialize)]
struct Tally {
    games: usize,
    wins: usize,
    losses: usize,
    /// The games that were proven lost before the first move, and don't count.
    left_out: usize,
    plies: usize,
    points: f64,
    fair_points: f64,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            left_out: self.left_out + other.left_out,
            plies: self.plies + other.plies,
            points: self.points + other.points,
            fair_points: self.fair_points + other.fair_points,
        }
    }

    fn per_game(self, sum: f64) -> f64 {
        sum / self.games.max(1) as f64
    }

    /// How far the share is above a fair one. Sums of thirds and fifths are rounded off.
    fn edge(self) -> f64 {
        (self.per_game(self.points - self.fair_points) * 1e6).round()
    }

    fn row(self) -> String {
        let Self { games, wins, losses, .. } = self;
        let [share, fair] =
            [self.points, self.fair_points].map(|points| 100.0 * self.per_game(points));
        let (draws, plies) = (games - wins - losses, self.per_game(self.plies as f64));
        format!("{share:>5.1}% {fair:>4.0}% {wins:>5} {draws:>5} {losses:>5} {plies:>6.0}")
    }
}

impl RuleSet {
    pub fn new(start: &Game, seed: u64) -> Self {
        let (rules, flags, blocks) = (start.rules(), flags(start), start.squares().count());
        Self { rules, flags, blocks, seed, tally: Tally::default() }
    }

    pub fn add(&mut self, record: &GameRecord, is_left_out: bool) {
        let seats = self.rules.player_ids().zip(record.seats());
        let points = seats
            .filter(|&(_, &entrant)| entrant == 0)
            .map(|(player, _)| record.share(player))
            .sum();
        let counted = Tally {
            games: 1,
            wins: usize::from(points == 1.0),
            losses: usize::from(points == 0.0),
            left_out: 0,
            plies: record.game().ply(),
            points,
            fair_points: 1.0 / self.rules.players() as f64,
        };
        self.tally = self.tally.plus(if is_left_out {
            Tally { left_out: 1, ..Tally::default() }
        } else {
            counted
        });
    }
}

impl Report {
    pub fn new(name: &str, seed: u64, mut rule_sets: Vec<RuleSet>) -> Self {
        rule_sets.sort_by(|a, b| a.tally.edge().total_cmp(&b.tally.edge()));
        let total = rule_sets.iter().map(|set| set.tally).fold(Tally::default(), Tally::plus);
        let rule_sets_lost = rule_sets.iter().filter(|set| set.tally.edge() < 0.0).count();
        Self { name: name.to_owned(), seed, total, rule_sets_lost, rule_sets }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, seed, total, rule_sets_lost, rule_sets } = self;
        writeln!(
            f,
            "{name} lost {rule_sets_lost} of {} rule sets, and {:.1}% of {} games. {} more were lost from the opening. Seed {seed}.\n",
            rule_sets.len(),
            100.0 * total.per_game(total.losses as f64),
            total.games,
            total.left_out,
        )?;
        writeln!(f, " Share  Fair   Won Drawn  Lost  Plies  Rules, worst first")?;
        for RuleSet { rules, blocks, tally, .. } in rule_sets.iter().take(WORST) {
            let blocks = if *blocks > 0 { format!(", {blocks} blocked") } else { String::new() };
            writeln!(f, "{}  {rules}{blocks}", tally.row())?;
        }
        writeln!(f, "{}  All", total.row())
    }
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Each seat against the one before it. Seed {}.\n", self.seed)?;
        let width = self.steps.iter().map(|step| step.name.chars().count()).fold(4, usize::max);
        writeln!(f, "{:width$}   Share  Rule sets lost   Worst", "Seat")?;
        for Report { name, total, rule_sets_lost, rule_sets, .. } in &self.steps {
            let Some(RuleSet { rules, tally, .. }) = rule_sets.first() else { break };
            let [share, worst] = [total, tally].map(|it| 100.0 * it.per_game(it.points));
            let lost = format!("{rule_sets_lost} of {}", rule_sets.len());
            writeln!(f, "{name:width$}  {share:>5.1}%  {lost:>14}  {worst:>5.1}%  {rules}")?;
        }
        Ok(())
    }
}

fn flags(start: &Game) -> String {
    let Setup {
        width, height, connect, players, placement, surface, exact, misere, stones, ..
    } = start.rules().setup();
    let parts = [
        Some(format!("--size {width}x{height} --connect {connect} --players {players}")),
        (placement == Placement::Free).then(|| "--free".to_owned()),
        (surface != Surface::Flat).then(|| format!("--surface {surface}").to_lowercase()),
        exact.then(|| "--exact".to_owned()),
        misere.then(|| "--misere".to_owned()),
        (stones > 1).then(|| format!("--stones {stones}")),
        start.start().map(|diagram| format!("--start={diagram}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
