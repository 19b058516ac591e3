//! `inarow puzzle`.

use std::io::{self, Write};

use clap::Args;
use inarow::{Idea, PuzzleMaker, PuzzleTask};

use super::picture::picture;
use super::rules_args::RulesArgs;
use super::{print_json, spaced};

#[derive(Args)]
pub struct Puzzle {
    /// The turns that the winner needs, from 1 to 12
    #[arg(long, value_name = "N")]
    wins_in: usize,
    /// Ask for the only defence against such a win
    #[arg(long)]
    defend: bool,
    /// Make only puzzles whose win has this idea
    #[arg(long)]
    idea: Option<Idea>,
    /// How many to make
    #[arg(long, value_name = "C", default_value_t = 1)]
    count: usize,
    /// Fix the random choices
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

impl Puzzle {
    pub fn run(self) -> anyhow::Result<()> {
        let (config, start) = self.rules.open()?.into_parts();
        let (task, asked) = match self.defend {
            true => (PuzzleTask::Defend, "Stop a win"),
            false => (PuzzleTask::Win, "Win"),
        };
        let maker = PuzzleMaker::new(&start, self.seed.unwrap_or_else(rand::random))?;
        let mut maker = maker.with_task(task).with_idea(self.idea);
        for _ in 0..self.count {
            let puzzle = maker.make(self.wins_in)?;
            if self.json {
                print_json(&puzzle)?;
            } else {
                let (board, moves) = (picture(&config, puzzle.game()), puzzle.game().notation());
                let solution = spaced(puzzle.solution());
                writeln!(anstream::stdout(), "{board} {asked} in {}.", puzzle.wins_in())?;
                writeln!(io::stdout(), "Moves: {moves}\nSolution: {solution}\n")?;
            }
        }
        Ok(())
    }
}
