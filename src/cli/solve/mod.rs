mod answer;
mod progress;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::Args;
use inarow::{Limits, Outcome, SolveError, Solver};

use super::positions::Positions;
use super::resources::Resources;
use super::rules_args::RulesArgs;
use super::{print_json, try_warn};
use crate::protocol::lines::Lines;
use answer::Answer;
use progress::Progress;

#[derive(Args)]
pub struct Solve {
    /// The positions, one a line: moves, a diagram, an array, a link or a share code [default: standard input]
    file: Option<PathBuf>,
    /// Take each line's last field as the expected score; a mismatch is an error
    #[arg(long)]
    check: bool,
    /// Only win, draw or loss: 1, 0 or -1
    #[arg(long)]
    weak: bool,
    /// Print the score of every move, and not the position's
    #[arg(short, long, conflicts_with = "check")]
    all_moves: bool,
    /// Give up on a score after this many milliseconds, and print the range that is left
    #[arg(long, value_name = "MS")]
    time: Option<u64>,
    /// Clear the table before each position, outside the reported time
    #[arg(long)]
    fresh: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    rules: RulesArgs,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<()> {
        let positions = Positions::new(&self.rules)?;
        let rules = positions.usual_rules()?;
        let mut limits = self.resources.limits_for(rules)?;
        if let Some(time) = self.time {
            limits = limits.with_time(Duration::from_millis(time));
        }
        let file = self.file.as_ref().filter(|path| path.as_os_str() != "-");
        let source = file.map(|path| format!("{}: ", path.display())).unwrap_or_default();
        let lines = match file {
            Some(path) => File::open(path).and_then(Lines::new),
            None => Lines::new(io::stdin()),
        };
        let unreadable = || format!("{source}cannot read");
        let mut lines = lines.with_context(unreadable)?;
        let mut solver = if self.weak { Solver::weak() } else { Solver::new() };
        let (mut number, mut failures) = (0_u64, 0_u64);
        while let Some(line) = lines.next_line().with_context(unreadable)? {
            number += 1;
            let result = match line {
                // A spreadsheet writes an empty row as its separators.
                Ok(line) if line.chars().all(is_separator) => Ok(()),
                Ok(line) => self.solve_line(&line, &positions, &mut solver, &limits),
                Err(error) => Err(error.into()),
            };
            match result {
                Ok(()) => {}
                Err(error) if is_fatal(&error) => return Err(error),
                Err(error) => {
                    failures += 1;
                    let told = try_warn(format_args!("error: {source}line {number}: {error}"));
                    // Bad lines alone write nothing else, so only this shows that the reader is gone.
                    if told.is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
                        break;
                    }
                }
            }
        }
        if failures > 0 {
            bail!(super::AlreadyReported);
        }
        Ok(())
    }

    fn solve_line(
        &self,
        line: &str,
        positions: &Positions,
        solver: &mut Solver,
        limits: &Limits,
    ) -> anyhow::Result<()> {
        let (moves, expected) = match self.check {
            true => split_score(line, positions).map(|(moves, score)| (moves, Some(score)))?,
            false => (line, None),
        };
        let game = positions.read(moves).map_err(|error| {
            let is_scored =
                split_score(line, positions).is_ok_and(|it| positions.read(it.0).is_ok());
            match is_scored && !self.check && line.split(is_separator).count() == 2 {
                true => anyhow::anyhow!("{error}; if the last number is a score, try --check"),
                false => anyhow::anyhow!(error),
            }
        })?;
        if self.fresh {
            solver.clear();
        }
        let mut progress = Progress::new(&game, self.time.is_some());
        let answer = if self.all_moves && !matches!(game.outcome(), Some(Outcome::Won(_))) {
            let solved = solver.solve_moves_with_progress(&game, limits, |mv, so_far| {
                progress.show(Some(mv), so_far);
            });
            Answer::of_moves(moves, &solved?, self.weak)
        } else {
            let solved =
                solver.solve_with_progress(&game, limits, |so_far| progress.show(None, so_far));
            Answer::of_position(moves, &solved?, self.weak)
        };
        drop(progress);
        if self.json {
            print_json(&answer)?;
        } else {
            writeln!(io::stdout(), "{}", answer.line(game.rules()))?;
        }
        let score = answer.score;
        match expected.map(|expected| if self.weak { expected.signum() } else { expected }) {
            Some(expected) if !score.is_exact() => {
                bail!("expected {expected}, but the time ran out with the score in {score}")
            }
            Some(expected) if expected != score.low => {
                bail!("expected {expected}, but the score is {score}")
            }
            _ => Ok(()),
        }
    }
}

/// Whether no later line could do better.
fn is_fatal(error: &anyhow::Error) -> bool {
    error.is::<io::Error>() || matches!(error.downcast_ref(), Some(SolveError::OutOfMemory(_)))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ','
}

fn split_score<'a>(line: &'a str, positions: &Positions) -> anyhow::Result<(&'a str, i32)> {
    let score = |text: &str| text.replace('−', "-").parse::<i32>().ok();
    // On its own, a number that no game could score is moves that lack their score.
    let is_possible = |score: &i32| {
        let most = positions.read("-").map_or(0, |game| game.rules().area().div_ceil(2));
        score.unsigned_abs() as usize <= most
    };
    let parsed = match line.rsplit_once(is_separator) {
        Some((moves, last)) => score(last).map(|score| (moves, score)),
        None => score(line).filter(is_possible).map(|score| ("-", score)),
    };
    let (moves, score) =
        parsed.context("with --check, a line is the moves and then a whole-number score")?;
    Ok((moves.trim_end_matches(is_separator), score))
}
