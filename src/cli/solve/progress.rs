//! What `solve` says while it works.

use inarow::{Game, Move, Placement, Solution};
use indicatif::{HumanCount, ProgressBar, ProgressFinish};

use crate::cli::warn;

pub struct Progress<'a> {
    game: &'a Game,
    has_time_limit: bool,
    /// Made only for a long solve, as most take microseconds.
    spinner: Option<ProgressBar>,
}

impl<'a> Progress<'a> {
    pub fn new(game: &'a Game, has_time_limit: bool) -> Self {
        Self { game, has_time_limit, spinner: None }
    }

    pub fn show(&mut self, mv: Option<Move>, so_far: &Solution) {
        let empty = self.game.empty_cells();
        let spinner = self.spinner.get_or_insert_with(|| {
            if empty > most_empty_cells(self.game) {
                let advice = if self.has_time_limit { "" } else { "; --time sets a limit" };
                warn(format_args!(
                    "warning: with {empty} empty cells, only a quick win is likely to be in reach{advice}"
                ));
            }
            ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear)
        });
        let ((low, high), seconds) = (so_far.bounds().into_inner(), so_far.elapsed().as_secs());
        let (subject, nodes) = (mv.map(|mv| format!("move {mv}: ")), HumanCount(so_far.nodes()));
        spinner.set_message(format!(
            "{}score from {low} to {high}, {nodes} nodes, {seconds} s",
            subject.unwrap_or_default()
        ));
    }
}

/// Roughly the most empty cells that some hours would solve in a close game, judged from smaller
/// boards. Variants, and games of three or more players, are slower.
fn most_empty_cells(game: &Game) -> usize {
    let rules = game.rules();
    match (rules.placement(), rules.is_plain() && rules.players() == 2) {
        (_, true) => 52,
        (Placement::Gravity, false) => 42,
        (_, false) => 30,
    }
}
