//! `inarow gauntlet`: a short match under each of many rules, to find where a player is weak.

mod draw;
mod report;

use std::ops::RangeInclusive;

use anyhow::ensure;
use clap::{Args, value_parser};
use inarow::{Engine, GameRecord, Level, Limits, Proof, Rules};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::seat::SeatArg;
use super::terms::{Arena, Terms};
use report::{Ladder, Report, RuleSet};

/// The search for a proof that an opening is lost gets this many nodes.
const PROOF_NODES: u64 = 5000;

#[derive(Args)]
#[command(mut_arg("seats", |seats| seats.required(false).required_unless_present("ladder")))]
pub struct Gauntlet {
    /// Play each of the seats against the one before it, or with no seats each level against the one below
    #[arg(long)]
    ladder: bool,
    /// How many sets of rules to draw
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u16).range(1..))]
    rule_sets: u16,
    /// The games under each
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u16).range(1..))]
    games: u16,
    /// The number of players, or a range to draw it from
    #[arg(long, value_name = "N|N-M", default_value = "2", value_parser = parse_players)]
    players: RangeInclusive<usize>,
    #[command(flatten)]
    terms: Terms,
}

impl Gauntlet {
    pub fn run(mut self) -> anyhow::Result<()> {
        if self.terms.seats.is_empty() {
            let levels = Level::LADDER.iter().map(|level| SeatArg::parse(&level.to_string()));
            self.terms.seats = levels.collect::<anyhow::Result<_>>()?;
        }
        let (seats, fewest) = (&self.terms.seats, *self.players.start());
        let matches = if self.ladder {
            ensure!(seats.len() > 1, "a ladder needs two seats or more");
            seats.windows(2).map(|pair| vec![pair[1].clone(), pair[0].clone()]).collect()
        } else {
            ensure!(
                seats.len() <= fewest,
                "{} seats are more than the {fewest} players",
                seats.len()
            );
            vec![seats.clone()]
        };

        let games = matches.len() as u64 * u64::from(self.rule_sets) * u64::from(self.games);
        let (seed, mut arena) = (self.terms.seed(), Arena::open(&self.terms, None, games)?);
        let (mut reports, mut played) = (Vec::new(), Ok(()));
        for seats in matches {
            let (name, mut sets) = (seats[0].name.clone(), Vec::new());
            arena.seats = seats;
            played = played.and_then(|()| self.play(&arena, seed, &mut sets));
            reports.push(Report::new(&name, seed, sets));
        }
        played.and(match self.ladder {
            true => arena.close(&Ladder { seed, steps: reports }),
            false => arena.close(&reports[0]),
        })
    }

    fn play(&self, arena: &Arena, seed: u64, sets: &mut Vec<RuleSet>) -> anyhow::Result<()> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        for _ in (0..self.rule_sets).take_while(|_| !arena.is_interrupted()) {
            let players = random.random_range(self.players.clone());
            let (start, mut records) = (draw::game(players, &mut random)?, Vec::new());
            let mut set = RuleSet::new(&start, random.random::<u32>().into());
            let tournament = arena.tournament(start, self.games.into())?.with_seed(set.seed);
            arena.follow(tournament, |record, _| records.push(record.clone()))?;
            // Only now, since it would take time from the games. A ladder compares shares with a
            // half, so there the lost openings must count as the won ones do.
            for record in &records {
                set.add(record, !self.ladder && was_lost_from_the_start(record));
            }
            sets.push(set);
        }
        Ok(())
    }
}

/// Whether the first of two entrants is proven to lose before their first move.
fn was_lost_from_the_start(record: &GameRecord) -> bool {
    let game = record.game();
    if game.rules().players() > 2 {
        return false;
    }
    let is_theirs = |ply: &usize| record.seats()[game.mover_at(*ply).index()] == 0;
    // The opening has a move for each player.
    let Some(first) = (game.rules().players()..game.ply()).find(is_theirs) else { return false };
    let analysis =
        Engine::with_seed(0).search(&game.at_ply(first), &Limits::new().with_nodes(PROOF_NODES));
    analysis.is_ok_and(|analysis| matches!(analysis.score().proof(), Some(Proof::Loss { .. })))
}

fn parse_players(text: &str) -> anyhow::Result<RangeInclusive<usize>> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let (least, most) = (least.trim().parse()?, most.trim().parse()?);
    Rules::default().with_players(least)?.with_players(most)?;
    ensure!(least <= most, "the lower number comes first");
    Ok(least..=most)
}
