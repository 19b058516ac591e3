use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use clap::Args;
use inarow::{Analysis, Engine, Game, Move, Score};
use indicatif::ProgressBar;

use super::picture::picture;
use super::positions::PositionArgs;
use super::resources::Resources;
use super::{print_json, spaced};

/// How many moves a terminal lists.
const FEW: usize = 10;

#[derive(Args)]
pub struct Analyze {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// How long to think, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    time: u64,
    /// Fix the random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    resources: Resources,
}

impl Analyze {
    pub fn run(self) -> anyhow::Result<()> {
        let (config, game) = self.position.open()?.into_parts();
        let limits =
            self.resources.limits(game.rules())?.scoring_every_move().without_opponent_model();
        let limits = limits.with_time(Duration::from_millis(self.time));
        let mut engine = self.seed.map_or_else(Engine::new, Engine::with_seed);
        let spinner = ProgressBar::new_spinner();
        let analysis = engine.search_with_progress(&game, &limits, |so_far| {
            spinner.set_message(format!("{}: {}", so_far.best(), so_far.score()));
        });
        spinner.finish_and_clear();
        let analysis = analysis?;

        if self.json {
            return print_json(&analysis);
        }
        let mut out = io::BufWriter::new(io::stdout().lock());
        writeln!(out, "{}\n", picture(&config, &game))?;
        let listed: Vec<_> = match io::stdout().is_terminal() {
            true => best_first(&game, &analysis).take(FEW).collect(),
            false => scores(&game, &analysis).collect(),
        };
        for (mv, score) in &listed {
            writeln!(out, "{mv:>5}  {score}")?;
        }
        if let more @ 1.. = game.legal_moves().len() - listed.len() {
            writeln!(out, "(and {more} more; a pipe or --json gets them all)")?;
        }
        writeln!(out, "\nBest move: {} ({})", analysis.best(), analysis.score())?;
        if analysis.can_win() == Some(false) {
            writeln!(out, "There is no way to force a win.")?;
        }
        writeln!(out, "Expected line: {}", spaced(analysis.line()))?;
        Ok(out.flush()?)
    }
}

/// Every legal move's score, in the board's order.
fn scores(game: &Game, analysis: &Analysis) -> impl Iterator<Item = (Move, Score)> {
    game.legal_moves().map(|mv| (mv, analysis.score_of(mv)))
}

/// The same, from the best down, with the moves that were never tried last.
fn best_first(game: &Game, analysis: &Analysis) -> impl Iterator<Item = (Move, Score)> {
    let tried = analysis.moves().iter().copied();
    let is_untried = |(mv, _): &(Move, Score)| analysis.moves().iter().all(|tried| tried.0 != *mv);
    tried.chain(scores(game, analysis).filter(is_untried))
}
