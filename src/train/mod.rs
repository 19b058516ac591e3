//! `inarow-train`, which makes the files in `weights/`. None of this is stable API.

mod adam;
mod alphabeta;
mod evaluator;
mod ordering;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;

use clap::Parser;

use crate::platform::{cores, with_helpers};

/// Trains inarow's weights
#[derive(Parser)]
#[command(name = "inarow-train")]
enum Command {
    /// Train the evaluator for all rules, by self-play
    Evaluator(evaluator::Training),
    /// Train alpha-beta's network for one placement, by self-play
    Alphabeta(alphabeta::Training),
    /// Train the exact solver's move ordering, on positions that it generates
    Ordering(ordering::Training),
}

type Trained = Result<(), Box<dyn Error>>;

/// The whole program.
pub fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Evaluator(training) => training.run(),
        Command::Alphabeta(training) => training.run(),
        Command::Ordering(training) => training.run(),
    };
    result
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn in_file(path: &Path, error: impl Error) -> String {
    format!("{}: {error}", path.display())
}

/// Runs the jobs on every core. The results come in the jobs' order, so a seed repeats.
fn gather<Job: Send, T: Send>(jobs: Vec<Job>, work: impl Fn(Job) -> Vec<T> + Sync) -> Vec<T> {
    let mut results: Vec<_> = jobs.iter().map(|_| Vec::new()).collect();
    let queue = Mutex::new(jobs.into_iter().zip(&mut results));
    let next = || queue.lock().ok()?.next();
    let drain = || std::iter::from_fn(next).for_each(|(job, result)| *result = work(job));
    with_helpers((1..cores()).map(|_| drain), drain);
    drop(queue);
    results.into_iter().flatten().collect()
}
