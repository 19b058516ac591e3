//! What `solve` says while it works.

use inarow::{Game, Move, Placement, Solution, Square};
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

/// Roughly the largest close game that some hours would solve, judged from smaller boards. Variants,
/// crowds and blocks have no bitboard.
fn most_empty_cells(game: &Game) -> usize {
    let has_blocks = game.squares().any(|(_, square)| square == Square::Blocked);
    let rules = game.rules();
    let has_bitboard = rules.is_plain() && rules.players() == 2 && !has_blocks;
    match (rules.placement(), has_bitboard) {
        (_, true) => 52,
        (Placement::Gravity, false) => 42,
        (_, false) => 30,
    }
}
