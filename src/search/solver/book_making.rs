//! Solves the positions that a book needs.

use std::collections::HashSet;

use super::{SolveError, Solver};
use crate::rules::Game;
use crate::search::book::Book;
use crate::search::limits::Limits;

/// A position that takes more nodes than this to decide gets an entry. That is a fortieth of
/// `Expert`'s second, which leaves room for a slow machine and for harder positions further on.
const HARD_NODES: u64 = 100_000;

impl Book {
    /// Solves what the book still lacks, and passes each new line of its text to `record`.
    /// Returns whether it is complete, which it is unless the limits cut a solve short.
    pub fn solve_missing(
        &mut self,
        limits: &Limits,
        mut record: impl FnMut(&str),
    ) -> Result<bool, SolveError> {
        if self.rules().area() > Self::MAX_AREA {
            return Err(SolveError::TooLarge);
        }
        let limits = limits.clone().without_book();
        let trial = Limits::new().without_book().with_memory(16 << 20).with_nodes(HARD_NODES);
        let (mut solver, mut newcomer) = (Solver::new(), Solver::weak());
        let start = Game::new(self.rules());
        let mut pending: Vec<_> = replies(&start).chain([start.clone()]).collect();
        let mut visited = HashSet::new();
        while let Some(mut game) = pending.pop() {
            if !visited.insert(game.canonical_key()) {
                continue;
            }
            if !self.contains(&game) {
                newcomer.clear();
                let mut line = game.compact_notation();
                let mut entry = None;
                if newcomer.solve(&game, &trial)?.sign().is_none() {
                    let solution = solver.solve(&game, &limits)?;
                    let Some((best, points)) = solution.best().zip(solution.score()) else {
                        return Ok(false);
                    };
                    line += &format!(" {best} {points}");
                    entry = Some((best, points));
                }
                self.insert(&game, entry);
                record(&line);
            }
            if let Some(entry) = self.get(&game) {
                let _ = game.play(self.rules().placement().move_to(entry.best));
                pending.extend(replies(&game));
            }
        }
        Ok(true)
    }
}

/// The unfinished games one move on.
fn replies(game: &Game) -> impl Iterator<Item = Game> {
    game.children().map(|(_, next)| next).filter(|next| next.outcome().is_none())
}
