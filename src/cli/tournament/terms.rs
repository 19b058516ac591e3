//! What a match and a gauntlet have in common: who plays on what terms, and the running of the games.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::{Args, value_parser};
use inarow::{Game, GameRecord, Limits, Rules, Standings, Tournament};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::interrupt::Interrupt;
use super::seat::SeatArg;
use crate::cli::resources::Resources;
use crate::cli::{print_json, warn};
use crate::protocol::ugi::{Obstacle, Programs};

/// How soon Ctrl+C is noticed.
const POLL: Duration = Duration::from_millis(50);
/// How many finished games may wait to be counted.
const BACKLOG: usize = 64;

#[derive(Args)]
pub struct Terms {
    /// Who plays: each a level, uct or paranoid, perhaps with @MS, or ugi:COMMAND. The last fills any seats that are left
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', required = true, value_parser = SeatArg::parse)]
    pub seats: Vec<SeatArg>,
    /// The time for a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    time: u64,
    /// Fix the openings and the players' random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many games to play at once [default: the processor's cores, divided by --threads]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

impl Terms {
    /// The one that was given, or a new one at each call.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random::<u32>().into())
    }
}

/// Runs tournaments under one progress bar, until Ctrl+C.
pub struct Arena<'a> {
    terms: &'a Terms,
    /// Those of the next tournament. The last fills any that are left.
    pub seats: Vec<SeatArg>,
    limits: Limits,
    programs: Programs,
    interrupt: Interrupt,
    bar: ProgressBar,
}

impl<'a> Arena<'a> {
    /// If every game has the same `rules`, any book must be for them.
    pub fn open(terms: &'a Terms, rules: Option<Rules>, games: u64) -> anyhow::Result<Self> {
        let time = Duration::from_millis(terms.time);
        let limits = terms.resources.limits_for(rules)?.with_time(time);
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
        let bar = ProgressBar::new(games).with_style(style);
        Ok(Self {
            terms,
            seats: terms.seats.clone(),
            limits,
            programs: Programs::default(),
            interrupt: Interrupt::catch()?,
            bar,
        })
    }

    pub fn seat(&self, index: usize) -> &SeatArg {
        &self.seats[index.min(self.seats.len() - 1)]
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupt.has_come()
    }

    pub fn tournament(&self, start: Game, games: usize) -> anyhow::Result<Tournament> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let jobs =
            self.terms.jobs.map_or(cores / self.limits.threads(), usize::from).clamp(1, games);
        let seats = (0..start.rules().players()).map(|index| self.seat(index));
        let entrants = seats.map(|seat| seat.entrant(&self.programs)).collect();
        Ok(Tournament::new(start, entrants)?
            .with_games(games)
            .with_parallel(jobs)
            .with_limits(self.limits.clone()))
    }

    /// Passes on each game as it ends. The games are played on other threads, so that an interruption
    /// waits for none of them, and those that it cuts short are never seen.
    pub fn follow(
        &self,
        tournament: Tournament,
        mut finished: impl FnMut(&GameRecord, Standings),
    ) -> anyhow::Result<()> {
        let (sender, records) = mpsc::sync_channel(BACKLOG);
        let play = move || {
            tournament.run_with_progress(|record, so_far| {
                _ = sender.send((record.clone(), so_far.clone()))
            })
        };
        let playing = thread::Builder::new().spawn(play).context("cannot start a thread")?;
        self.bar.tick();
        loop {
            let record = records.recv_timeout(POLL);
            match self.programs.obstacle() {
                Some(Obstacle::Shortage(cause)) => {
                    bail!("the system has no room for another program: {cause}; try fewer --jobs")
                }
                Some(Obstacle::OtherRules(cause)) => bail!(cause),
                None => {}
            }
            match record {
                _ if self.is_interrupted() => return Ok(()),
                Ok((record, so_far)) => {
                    self.note(&record);
                    finished(&record, so_far);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return playing.join().ok().map(drop).context("the tournament broke down");
                }
            }
        }
    }

    /// Ends the outside programs, prints the report, and then dies of any signal that came.
    pub fn close(self, report: &(impl Display + Serialize)) -> anyhow::Result<()> {
        let (played, games) = (self.bar.position(), self.bar.length().unwrap_or(0));
        self.programs.end_all();
        self.bar.finish_and_clear();
        if self.is_interrupted() {
            warn(format_args!("Stopped after {played} of {games} games."));
        }
        let printed = match self.terms.json {
            true => print_json(report),
            false => write!(io::stdout(), "{report}").map_err(Into::into),
        };
        self.interrupt.release()?;
        printed
    }

    fn note(&self, record: &GameRecord) {
        if let Some((player, reason)) = record.forfeit() {
            let name = &self.seat(record.seats()[player.index()]).name;
            let number = record.index() + 1;
            self.bar.suspend(|| warn(format_args!("{name} forfeits game {number}: {reason}")));
        }
        self.bar.inc(1);
    }
}
