//! Solves the positions that a book needs.

use std::collections::{BTreeMap, HashSet};

use super::{Solution, SolveError, Solver};
use crate::rules::Game;
use crate::search::book::database::Group;
use crate::search::book::{Book, Entry};
use crate::search::limits::Limits;

/// A position that takes more nodes than this to decide gets an entry. That is a fortieth of
/// `Expert`'s second, which leaves room for a slow machine and for harder positions further on.
const HARD_NODES: u64 = 100_000;
const MOST_POSITIONS: usize = 1_000_000;

impl Book {
    /// Solves what the repertoire still lacks, and passes each new line of its text to `record`.
    /// Returns whether it is complete, which it is unless the limits cut a solve short.
    pub fn solve_missing(
        &mut self,
        limits: &Limits,
        mut record: impl FnMut(&str),
    ) -> Result<bool, SolveError> {
        self.check_rules()?;
        let limits = limits.clone().without_book();
        let trial = Limits::new().without_book().with_memory(16 << 20).with_nodes(HARD_NODES);
        let mut solver = Solver::new();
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
                let mut entry = None;
                if Solver::weak().solve(&game, &trial)?.sign().is_none() {
                    entry = best_of(&game, &[solver.solve(&game, &limits)?]);
                    if entry.is_none() {
                        return Ok(false);
                    }
                }
                record(&self.add_line(&game, entry));
            }
            if let Some(entry) = self.in_repertoire(&game) {
                let next = game.after(self.rules().placement().move_to(entry.best));
                pending.extend(next.map(|next| (next, seat)));
            }
        }
        Ok(true)
    }

    /// Solves what the book still lacks of the positions within so many moves of the start, and
    /// otherwise works as [`Book::solve_missing`] does. It refuses more than a million positions.
    pub fn solve_to_depth(
        &mut self,
        plies: usize,
        limits: &Limits,
        mut record: impl FnMut(&str),
    ) -> Result<bool, SolveError> {
        self.check_rules()?;
        let (mut solver, layers) = (Solver::new(), positions_by_depth(self.start(), plies)?);
        // The deepest come first, and then each position's score follows from its children's.
        for (depth, games) in layers.into_iter().enumerate().rev() {
            let limits = limits.clone().with_book(self.clone());
            for mut games in grouped(games) {
                let (mut images, mut entries) = (HashSet::new(), Vec::new());
                games
                    .retain(|game| self.get(game).is_none() && images.insert(game.canonical_key()));
                for game in games {
                    let solutions = match depth == plies {
                        true => vec![solver.solve(&game, &limits)?],
                        false => {
                            solver.solve_moves(&game, &limits)?.iter().map(|it| it.1).collect()
                        }
                    };
                    let Some(entry) = best_of(&game, &solutions) else { return Ok(false) };
                    entries.push((game, entry));
                }
                self.add_group(&entries, &mut record);
            }
        }
        Ok(true)
    }

    /// What the database has no room for goes into the repertoire, whose lines are longer.
    fn add_group(&mut self, entries: &[(Game, Entry)], mut record: impl FnMut(&str)) {
        let mut member = None;
        for (game, entry) in entries {
            if self.database.insert(game, *entry) {
                member.get_or_insert(game);
            } else {
                record(&self.add_line(game, Some(*entry)));
            }
        }
        if let Some(game) = member {
            record(&format!("{} = {}", game.compact_notation(), self.database.write_group(game)));
        }
    }

    /// Adds a position to the repertoire, with its entry if it is hard, and returns its line.
    fn add_line(&mut self, game: &Game, entry: Option<Entry>) -> String {
        let solved = entry.map(|it| (self.rules().placement().move_to(it.best), it.points));
        self.insert(game, solved);
        let answer = solved.map(|(best, points)| format!(" {best} {points}"));
        game.compact_notation() + &answer.unwrap_or_default()
    }

    fn check_rules(&self) -> Result<(), SolveError> {
        match self.rules() {
            rules if rules.players() != 2 => Err(SolveError::Players(rules.players())),
            rules if rules.area() > Self::MAX_AREA => Err(SolveError::TooLarge),
            _ => Ok(()),
        }
    }
}

/// The unfinished positions after each number of moves up to `plies`.
fn positions_by_depth(start: &Game, plies: usize) -> Result<Vec<Vec<Game>>, SolveError> {
    let mut layers = vec![Vec::from_iter(start.to_move().map(|_| start.clone()))];
    let mut seen = HashSet::new();
    for depth in 0..plies.min(start.empty_cells()) {
        let room = MOST_POSITIONS - seen.len();
        let children = layers[depth].iter().flat_map(Game::children).map(|(_, child)| child);
        let new = children.filter(|child| child.outcome().is_none() && seen.insert(child.key()));
        layers.push(new.take(room).collect());
        if seen.len() == MOST_POSITIONS {
            return Err(SolveError::BookTooLarge);
        }
    }
    Ok(layers)
}

/// Neighbouring groups differ in few cells, so their searches meet in the solver's table.
fn grouped(games: Vec<Game>) -> impl Iterator<Item = Vec<Game>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for game in games {
        groups.entry(Group::of(&game, |cell| cell).0).or_default().push(game);
    }
    groups.into_values()
}

/// Of equal moves, the most central. `None` if a solution was cut short.
fn best_of(game: &Game, solutions: &[Solution]) -> Option<Entry> {
    let entry = |solution: &Solution| {
        let points = solution.points.is_exact().then_some(solution.points.low)?;
        Some(Entry { best: game.landing(solution.best()?).ok()?, points })
    };
    let entries: Option<Vec<_>> = solutions.iter().map(entry).collect();
    let off_centre = |entry: &Entry| (2 * entry.best.column() + 1).abs_diff(game.rules().width());
    entries?.into_iter().min_by_key(|entry| (-entry.points, off_centre(entry)))
}
