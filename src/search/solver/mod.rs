//! The exact solver.

pub(crate) mod bitboard;
pub(crate) mod board;
mod book_making;
mod large_board;
mod narrowing;
mod solution;
pub(crate) mod team;
mod transpositions;
pub(crate) mod worker;

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

pub use solution::Solution;

use super::bounds::Bounds;
use super::limits::Limits;
use super::points::Range;
use crate::platform::Instant;
use crate::rules::{Cell, Game, Move, Outcome, PlayerId, Rules};
use narrowing::{Narrowed, Narrowing};
use team::Tester;
use worker::Halt;

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// Why a position can't be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A [`Book`](crate::Book) can't be solved for this many players.
    #[error("only games of two players can have a book, and this has {0}")]
    Players(usize),
    /// Somebody has already won.
    #[error("the game is already won")]
    AlreadyWon,
    /// The system refused a table of this many bytes.
    #[error("there is no memory for a table of {} MiB", .0 >> 20)]
    OutOfMemory(usize),
    /// [`Book::solve_to_depth`](crate::Book::solve_to_depth) was asked for too much.
    #[error("a book of that depth would have over a million positions")]
    BookTooLarge,
    /// There is no quick win, and the rest is far beyond reach.
    #[error("the position has too many empty cells to solve")]
    TooLarge,
}

/// The exact solver, for any board and any rules. It keeps its table from call to call.
///
/// With three or more players, it solves for the player to move against all the others together.
///
/// It has no time limit unless it is given one. When a limit or the stop flag ends a search, the
/// solution holds what was proven so far.
///
/// ```
/// use inarow::{Game, Limits, Proof, Rules, Solver};
///
/// let game = Game::new(Rules::new(6, 4, 4)?);
/// let solution = Solver::new().solve(&game, &Limits::new())?;
/// assert_eq!(solution.proof(), Some(Proof::Loss { plies: 24, exact: true }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver {
    is_weak: bool,
    /// With the games and the memory that it was made for.
    tester: Option<(Kind, usize, Box<dyn Tester>)>,
}

/// Games of one kind share a board and a table.
#[derive(PartialEq)]
struct Kind {
    rules: Rules,
    blocks: Vec<Cell>,
    /// Who plays against all the others. With two players the sides are the same for either.
    root_player: PlayerId,
}

impl Kind {
    fn of(game: &Game, root_player: PlayerId) -> Self {
        let rules = game.rules();
        let root_player = if rules.players() == 2 { PlayerId::FIRST } else { root_player };
        Self { rules, blocks: game.blocks().collect(), root_player }
    }
}

impl Solver {
    /// A solver that finds exact scores.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that only tells wins, draws and losses apart, which is quicker.
    pub fn weak() -> Self {
        Self { is_weak: true, tester: None }
    }

    /// Solves a position.
    pub fn solve(&mut self, game: &Game, limits: &Limits) -> Result<Solution, SolveError> {
        self.solve_with_progress(game, limits, |_| {})
    }

    /// Solves a position, and reports what it has so far about ten times a second.
    pub fn solve_with_progress(
        &mut self,
        game: &Game,
        limits: &Limits,
        progress: impl FnMut(&Solution),
    ) -> Result<Solution, SolveError> {
        self.solve_for(game.turn(), game, limits, progress)
    }

    /// The solution is for the side to move: the root player, or all the others together.
    fn solve_for(
        &mut self,
        root_player: PlayerId,
        game: &Game,
        limits: &Limits,
        mut progress: impl FnMut(&Solution),
    ) -> Result<Solution, SolveError> {
        self.prepare(game, root_player, limits.memory)?;
        let (start, mut next_report, mut polled) = (Instant::now(), REPORT_INTERVAL, 0);
        let solution =
            |range, best, nodes| Solution::new(game, range, best, nodes, start.elapsed());
        match game.outcome() {
            Some(Outcome::Won(_)) => return Err(SolveError::AlreadyWon),
            Some(Outcome::Draw) => return Ok(solution(Range::exactly(0), None, 0)),
            None => {}
        }
        if let Some(entry) = limits.book_for(game).and_then(|book| book.get(game)) {
            let best = game.rules().placement().move_to(entry.best);
            return Ok(solution(Range::exactly(entry.points), Some(best), 0));
        }
        let window = if self.is_weak { Range::WEAK } else { Range::ALL };
        let (found, nodes) = self.narrow(game, window, limits, &mut |range, nodes| {
            polled += nodes;
            let elapsed = start.elapsed();
            if elapsed >= next_report {
                next_report = elapsed + REPORT_INTERVAL;
                progress(&solution(range, None, polled));
            }
            !limits.are_met(polled, elapsed)
        })?;
        Ok(solution(found.range, Some(game.rules().placement().move_to(found.best)), nodes))
    }

    /// Solves every legal move, from the side of the player who makes it. The limits apply to each.
    pub fn solve_moves(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Result<Vec<(Move, Solution)>, SolveError> {
        self.solve_moves_with_progress(game, limits, |_, _| {})
    }

    /// Solves every legal move, and reports about ten times a second on the one in hand.
    pub fn solve_moves_with_progress(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut progress: impl FnMut(Move, &Solution),
    ) -> Result<Vec<(Move, Solution)>, SolveError> {
        self.prepare(game, game.turn(), limits.memory)?;
        let mut reported = Instant::now();
        let solve = |(mv, after): (Move, Game)| {
            let scored = |points, nodes, time| Solution::new(game, points, Some(mv), nodes, time);
            if let Some(Outcome::Won(winner)) = after.outcome() {
                let won = Bounds::won(game, game.turn(), winner, after.ply());
                return Ok((mv, scored(won.points(game.rules()), 0, Duration::ZERO)));
            }
            let for_mover = |reply: &Solution| {
                scored(reply.points.across_move(game.ends_turn()), reply.nodes(), reply.elapsed())
            };
            let report = |reply: &Solution| progress(mv, &for_mover(reply));
            let solution = for_mover(&self.solve_for(game.turn(), &after, limits, report)?);
            // Many quick moves take long too.
            if reported.elapsed() >= REPORT_INTERVAL {
                reported = Instant::now();
                progress(mv, &solution);
            }
            Ok((mv, solution))
        };
        game.children().map(solve).collect()
    }

    /// The rest of the game under perfect play: the quickest win against the longest defence. A
    /// weak solver's line only keeps the result.
    ///
    /// The limits apply to each move, and the line ends early at one that they cut short.
    ///
    /// ```
    /// use inarow::{Game, Limits, Rules, Solver};
    ///
    /// let game = Game::from_moves(Rules::new(7, 6, 4)?, "4455")?;
    /// assert_eq!(Solver::new().solve_line(&game, &Limits::new())?.len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_line(&mut self, game: &Game, limits: &Limits) -> Result<Vec<Move>, SolveError> {
        let (root_player, mut game, mut line) = (game.turn(), game.clone(), Vec::new());
        while line.is_empty() || game.outcome().is_none() {
            let solution = self.solve_for(root_player, &game, limits, |_| {})?;
            let is_solved =
                if self.is_weak { solution.sign().is_some() } else { solution.points.is_exact() };
            match solution.best().filter(|_| is_solved) {
                Some(best) if game.play(best).is_ok() => line.push(best),
                _ => break,
            }
        }
        Ok(line)
    }

    /// Forgets everything in the table.
    pub fn clear(&mut self) {
        if let Some((_, _, tester)) = &mut self.tester {
            tester.clear();
        }
    }

    fn prepare(
        &mut self,
        game: &Game,
        root_player: PlayerId,
        bytes: usize,
    ) -> Result<(), SolveError> {
        let kind = Kind::of(game, root_player);
        if self.tester.as_ref().is_none_or(|made| made.0 != kind || made.1 != bytes) {
            self.tester = None;
            let tester = team::tester(game, kind.root_player, bytes)
                .map_err(|_| SolveError::OutOfMemory(bytes))?;
            self.tester = Some((kind, bytes, tester));
        }
        Ok(())
    }

    /// Keeps any table whose size is in range, and otherwise takes the smallest size, or less if
    /// the system refuses. Returns whether it has a table.
    pub(super) fn prepare_within(&mut self, game: &Game, range: RangeInclusive<usize>) -> bool {
        let (kind, bytes) = (Kind::of(game, game.turn()), *range.start());
        if self.tester.as_ref().is_none_or(|made| made.0 != kind || !range.contains(&made.1)) {
            self.tester = None;
            let mut sizes = (0..usize::BITS).map(|halvings| bytes >> halvings);
            self.tester = sizes
                .find_map(|size| team::tester(game, kind.root_player, size).ok())
                .map(|tester| (kind, bytes, tester));
        }
        self.tester.is_some()
    }

    /// Narrows the score of an unfinished game until it is exact or beyond the window, or `poll`
    /// says to stop. Returns the nodes searched too. Call `prepare` first.
    pub(super) fn narrow(
        &mut self,
        game: &Game,
        window: Range,
        limits: &Limits,
        poll: &mut dyn FnMut(Range, u64) -> bool,
    ) -> Result<(Narrowed, u64), SolveError> {
        let tester = &mut *self.tester.as_mut().ok_or(SolveError::OutOfMemory(0))?.2;
        let (before, (range, best)) = (tester.nodes(), tester.start(game));
        let mut narrowing = Narrowing {
            tester,
            found: Narrowed { range, best },
            window,
            wins_ties: game.empty_cells().is_multiple_of(2),
            threads: limits.usable_threads(),
            poll,
        };
        match narrowing.run() {
            Err(Halt::TooLarge) => Err(SolveError::TooLarge),
            _ => Ok((narrowing.found, narrowing.tester.nodes() - before)),
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("is_weak", &self.is_weak).finish_non_exhaustive()
    }
}
