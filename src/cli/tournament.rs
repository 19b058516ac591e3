//! `inarow match`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;
use clap::{Args, value_parser};
use inarow::{Config, Entrant, GameRecord, Level, SavedGame, Standing, Standings, Tournament};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::resources::Resources;
use super::rules_args::RulesArgs;
use super::ugi::OutsideProgram;
use super::{print_json, warn};

#[derive(Args)]
pub struct Match {
    /// Who plays: each a level, LEVEL@MS or ugi:COMMAND. The last fills any seats that are left
    #[arg(long, value_name = "A,B,…", value_delimiter = ',', required = true, value_parser = parse_seat)]
    seats: Vec<Seat>,
    /// The number of games
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// The time for a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    time: u64,
    /// How many random moves open each game [default: one for each player]
    #[arg(long, value_name = "PLIES")]
    opening: Option<usize>,
    /// Fix the openings and the players' random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many games to play at once [default: the processor's cores, divided by --threads]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Keep each game in this folder, as a saved game
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(Clone)]
struct Seat {
    entrant: Entrant,
    /// `None` for an outside program.
    level: Option<Level>,
}

#[derive(Serialize)]
struct Report<'a> {
    games: usize,
    draws: usize,
    mean_plies: f64,
    seed: u64,
    seats: Vec<Row<'a>>,
    turn_order: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    wins: usize,
    forfeits: usize,
    share: f64,
    low: f64,
    high: f64,
}

impl Match {
    pub fn run(mut self) -> anyhow::Result<()> {
        let controls =
            self.seats.iter().map(|seat| seat.level.unwrap_or(Level::Expert).into()).collect();
        let (config, start) = self.rules.open_with_seats(controls)?.into_parts();
        let rules = start.rules();
        let last = self.seats.last().cloned().context("a match needs seats")?;
        self.seats.resize(rules.players(), last);
        let limits = self.resources.limits(rules)?.with_time(Duration::from_millis(self.time));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let tournament =
            Tournament::new(start, self.seats.iter().map(|seat| seat.entrant.clone()).collect())?
                .with_games(self.games as usize)
                .with_opening(self.opening.unwrap_or(rules.players()))
                .with_parallel(self.jobs.map_or(cores / limits.threads(), usize::from))
                .with_seed(seed)
                .with_limits(limits);
        if let Some(folder) = &self.keep {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("{}: cannot make this folder", folder.display()))?;
        }

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
        let (bar, mut kept) = (ProgressBar::new(self.games.into()).with_style(style), Ok(()));
        bar.tick();
        let standings = tournament.run(|record| {
            if let Some((player, reason)) = record.forfeit() {
                let name = self.seats[record.seats()[player.index()]].entrant.name();
                bar.suspend(|| {
                    warn(format_args!("{name} forfeits game {}: {reason}", record.index() + 1))
                });
            }
            if let (Some(folder), Ok(())) = (&self.keep, &kept) {
                kept = self.keep_game(folder, config.clone(), record);
            }
            bar.inc(1);
        });
        bar.finish_and_clear();
        self.print(&standings, seed)?;
        kept
    }

    fn keep_game(
        &self,
        folder: &Path,
        mut config: Config,
        record: &GameRecord,
    ) -> anyhow::Result<()> {
        for (player, &entrant) in config.rules().player_ids().zip(record.seats()) {
            let Seat { entrant, level } = &self.seats[entrant];
            let control = level.map_or(inarow::Control::Human, Into::into);
            let seat = config.seats()[player.index()]
                .clone()
                .with_name(entrant.name())
                .with_control(control);
            config = config.with_seat(player, seat);
        }
        let saved = SavedGame::new(config, record.game().clone());
        let path = folder.join(format!("game-{:04}.ron", record.index() + 1));
        saved.prepare_to_save(&path)?;
        Ok(saved.save(path)?)
    }

    fn print(&self, standings: &Standings, seed: u64) -> anyhow::Result<()> {
        let report = Report {
            games: standings.games(),
            draws: standings.draws(),
            mean_plies: standings.mean_plies(),
            seed,
            seats: standings.entrants().iter().map(Row::from).collect(),
            turn_order: standings.seats().iter().map(Row::from).collect(),
        };
        if self.json {
            return print_json(&report);
        }
        let mut out = io::stdout().lock();
        let Report { games, draws, mean_plies, .. } = report;
        writeln!(
            out,
            "{games} games, {draws} drawn, {mean_plies:.0} plies on average, seed {seed}"
        )?;
        let width = report.seats.iter().map(|row| row.name.chars().count()).fold(10, usize::max);
        for (title, rows) in [("Seat", &report.seats), ("Turn order", &report.turn_order)] {
            writeln!(out, "\n{title:<width$}   Share   95% interval    Wins  Forfeits")?;
            for Row { name, wins, forfeits, share, low, high } in rows {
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

impl<'a> From<&'a Standing> for Row<'a> {
    fn from(standing: &'a Standing) -> Self {
        let (low, high) = standing.interval().into_inner();
        Self {
            name: standing.name(),
            wins: standing.wins(),
            forfeits: standing.forfeits(),
            share: standing.share(),
            low,
            high,
        }
    }
}

fn parse_seat(text: &str) -> anyhow::Result<Seat> {
    let name = text.trim().replace(char::is_control, " ");
    if let Some(command) = text.trim().strip_prefix("ugi:") {
        let command = shlex::split(command).filter(|words| !words.is_empty());
        let command = command.context("ugi: needs a command after it, with its quotes closed")?;
        let entrant =
            Entrant::new(name, move |seed| Box::new(OutsideProgram::new(command.clone(), seed)));
        return Ok(Seat { entrant, level: None });
    }
    let (level, time) =
        text.split_once('@').map_or((text, None), |(level, time)| (level, Some(time)));
    let level: Level = level.parse()?;
    let mut entrant = Entrant::from(level).with_name(name);
    if let Some(time) = time {
        let time =
            time.trim().parse().ok().context("after @ comes a whole number of milliseconds")?;
        entrant = entrant.with_time(Duration::from_millis(time));
    }
    Ok(Seat { entrant, level: Some(level) })
}
