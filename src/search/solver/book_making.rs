//! Solves the positions that a book needs.

use std::collections::HashSet;

use super::{SolveError, Solver};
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
        if self.rules().players() != 2 {
            return Err(SolveError::Players(self.rules().players()));
        } else if self.rules().area() > Self::MAX_AREA {
            return Err(SolveError::TooLarge);
        }
        let limits = limits.clone().without_book();
        let trial = Limits::new().without_book().with_memory(16 << 20).with_nodes(HARD_NODES);
        let (mut solver, mut newcomer) = (Solver::new(), Solver::weak());
        // Each game with the seat of the player who follows the book in it.
        let (start, first) = (self.start().clone(), self.start().turn());
        let mut pending = vec![(start.clone(), start.turn_order().after(first)), (start, first)];
        let mut visited = HashSet::new();
        while let Some((game, seat)) = pending.pop() {
            if game.outcome().is_some() || !visited.insert((game.canonical_key(), seat)) {
                continue;
            } else if game.turn() != seat {
                pending.extend(game.children().map(|(_, next)| (next, seat)));
                continue;
            }
            if !self.contains(&game) {
                newcomer.clear();
                let mut line = game.compact_notation();
                let mut entry = None;
                if newcomer.solve(&game, &trial)?.sign().is_none() {
                    let solution = solver.solve(&game, &limits)?;
                    let exact = solution.points.is_exact().then_some(solution.points.low);
                    let Some((best, points)) = solution.best().zip(exact) else {
                        return Ok(false);
                    };
                    line += &format!(" {best} {points}");
                    entry = Some((best, points));
                }
                self.insert(&game, entry);
                record(&line);
            }
            if let Some(entry) = self.get(&game) {
                let next = game.after(self.rules().placement().move_to(entry.best));
                pending.extend(next.map(|next| (next, seat)));
            }
        }
        Ok(true)
    }
}
