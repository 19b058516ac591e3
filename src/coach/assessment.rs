//! What the engine makes of a game's moves.

use super::Coach;
use crate::rules::{Cell, Game, Replay};
use crate::search::bounds::{Bounds, Value, win_at};
use crate::search::method::{Method, is_solvable};
use crate::search::solver::bitboard;
use crate::search::{Analysis, Engine, Limits, Proof, Score, Solver};

/// The tree can't compare two moves with fewer.
const LEAST_NODES: u64 = 12;
// These are set by hand.
const SOLVERS_MEMORY: usize = 32 << 20;
/// If the solver fails, the engine gets the same work divided by this.
const AFTER_THE_SOLVER: u64 = 3;
/// The most work for the engine where the solver isn't tried.
const MOST_ESTIMATING: u64 = 1_000_000;
/// After this much work in all, each position that is solved gets only `LEAST_SOLVING`.
const ALL_SOLVING: u64 = 20_000_000;
const LEAST_SOLVING: u64 = 100_000;
/// With up to this many legal moves, the engine scores them all, with up to `MOST_LISTING` work.
const FEW_MOVES: usize = 16;
const MOST_LISTING: u64 = 100_000;

/// What a move is worth to its player.
#[derive(Clone, Copy, Debug)]
pub(super) struct Worth {
    pub bounds: Bounds,
    pub share: f32,
}

impl Worth {
    pub const UNKNOWN: Self = Self { bounds: Bounds::UNKNOWN, share: 0.0 };

    pub fn of(score: Score, game: &Game) -> Self {
        Self { bounds: Self::proven(score.proof(), game), share: score.estimate() }
    }

    fn proven(proof: Option<Proof>, game: &Game) -> Bounds {
        let (value, all) = (|plies| win_at(game, game.ply() + plies), Bounds::UNKNOWN);
        let (low, high) = match proof {
            Some(Proof::Win { plies, exact }) => {
                (value(plies), if exact { value(plies) } else { all.high })
            }
            Some(Proof::Loss { plies, exact }) => {
                (if exact { -value(plies) } else { all.low }, -value(plies))
            }
            Some(Proof::Draw) => (0, 0),
            Some(Proof::NoWin) => (all.low, 0),
            Some(Proof::NoLoss) => (0, all.high),
            None => (all.low, all.high),
        };
        Bounds { low, high, ..all }
    }

    /// The same for the other of two players.
    fn reversed(self) -> Self {
        Self { bounds: self.bounds.reversed(), share: 1.0 - self.share }
    }

    /// With more that is proven.
    fn within(self, bounds: Bounds, fair_share: f32) -> Self {
        let bounds = self.bounds.meet(bounds);
        let share_of = |value: i32| [0.0, fair_share, 1.0][(value.signum() + 1) as usize];
        Self { bounds, share: self.share.min(share_of(bounds.high)).max(share_of(bounds.low)) }
    }

    /// The least that is proven of a win or a loss.
    pub fn decisive_value(self) -> Option<Value> {
        let Bounds { low, high, .. } = self.bounds;
        (low > 0).then_some(low).or((high < 0).then_some(high))
    }

    /// Whether it is proven to get a better result than another: a win or a draw where that has none.
    pub fn beats(self, other: Self) -> bool {
        self.bounds.low.signum() > other.bounds.high.signum()
    }
}

/// A move that was played, beside the best one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Assessment {
    pub played: Worth,
    pub best: Worth,
    pub best_cell: Cell,
}

impl Assessment {
    /// The share of the game that the move cost.
    pub fn cost(&self) -> f32 {
        self.best.share - self.played.share
    }

    /// The points of the solver's score by which the move is proven to hasten a loss.
    pub fn points_lost(&self) -> i32 {
        let (best, played) = (self.best.bounds.scores(), self.played.bounds.scores());
        if best.high < 0 { best.low.saturating_sub(played.high).max(0) } else { 0 }
    }
}

/// Searches on a budget of *work*. One unit takes about 0.25 µs, whichever search runs.
pub(super) struct Assessor<'a> {
    coach: &'a Coach,
    engine: Engine,
    solver: Solver,
    weak_solver: Solver,
    spent: u64,
    /// The position last searched for its best move, which the move before it leads to.
    latest: Option<(usize, Worth)>,
}

impl<'a> Assessor<'a> {
    pub fn new(coach: &'a Coach) -> Self {
        Self {
            engine: Engine::with_seed(0),
            solver: Solver::new(),
            weak_solver: Solver::weak(),
            coach,
            spent: 0,
            latest: None,
        }
    }

    pub fn search(&mut self, game: &Game, work: u64, limits: Limits) -> Option<Analysis> {
        let cost = Method::of(game, limits.is_tree_only).node_cost(game);
        let limits = limits
            .with_nodes((self.coach.scaled(work) / cost).max(LEAST_NODES))
            .with_stop(self.coach.stop.clone());
        let limits = limits.without_opponent_model();
        let analysis = self.engine.search(game, &limits).ok()?;
        self.spent += analysis.nodes() * cost;
        Some(analysis)
    }

    /// The work done so far, at the usual effort.
    pub fn spent(&self) -> u64 {
        (self.spent as f64 / self.coach.effort()) as u64
    }

    /// How many of a game's moves some work is enough for, with a search before and after each.
    pub fn affordable_moves(&self, game: &Game, work: u64) -> u64 {
        self.coach.scaled(work) / (2 * LEAST_NODES * Method::of(game, false).node_cost(game))
    }

    /// The best move and its worth, and what is known of another move.
    pub fn best(
        &mut self,
        game: &Game,
        other: Option<Cell>,
        work: u64,
    ) -> Option<(Cell, Worth, Worth)> {
        if let Some((cell, worth)) = self.solve(game, work) {
            return Some((cell, worth, Worth::UNKNOWN));
        }
        let work =
            if is_solvable(game) { work / AFTER_THE_SOLVER } else { work.min(MOST_ESTIMATING) };
        let analysis = self.search(game, work, Limits::new().considering(other.as_slice()))?;
        let own = other.map(|other| analysis.score_of(game.rules().placement().move_to(other)));
        Some((
            game.landing(analysis.best()).ok()?,
            Worth::of(analysis.score(), game),
            own.map_or(Worth::UNKNOWN, |own| Worth::of(own, game)),
        ))
    }

    fn solvers_limits(&self, game: &Game, work: u64) -> Limits {
        // A node takes more than twice as long on a 128-bit bitboard as on a 64-bit one.
        let all = ALL_SOLVING / bitboard::size(game.rules()).div_ceil(64) as u64;
        let work = work.min(all.saturating_sub(self.spent()).max(LEAST_SOLVING));
        Limits::new()
            .with_nodes(self.coach.scaled(work))
            .with_memory(SOLVERS_MEMORY)
            .with_stop(self.coach.stop.clone())
    }

    /// The best move, if the solver finds its exact worth.
    pub fn solve(&mut self, game: &Game, work: u64) -> Option<(Cell, Worth)> {
        let limits = self.solvers_limits(game, work);
        let solution = is_solvable(game).then(|| self.solver.solve(game, &limits).ok())??;
        self.spent += solution.nodes();
        let bounds = Worth::proven(solution.proof(), game);
        let worth = Worth { bounds, share: 0.0 }.within(bounds, game.rules().fair_share());
        Some((game.landing(solution.best()?).ok()?, worth)).filter(|_| bounds.is_exact())
    }

    /// What the solver proves of a move, where two players take single moves in turn.
    pub fn solve_move(&mut self, game: &Game, cell: Cell, work: u64) -> Worth {
        let (after, limits) = (game.after_filling(cell), self.solvers_limits(game, work));
        let bounds = Bounds::at_end(&after, game.turn()).unwrap_or_else(|| {
            let solution = self.solver.solve(&after, &limits).ok();
            self.spent += solution.map_or(0, |it| it.nodes());
            Worth::proven(solution.and_then(|it| it.proof()), &after).reversed()
        });
        let fair = game.rules().fair_share();
        Worth { bounds, share: fair }.within(bounds, fair)
    }

    /// What is proven of each move, where the solver may reach or the moves are few.
    pub fn worths(&mut self, game: &Game, work: u64) -> Vec<(Cell, Worth)> {
        if is_solvable(game) {
            return game
                .open_cells()
                .map(|cell| (cell, self.solve_move(game, cell, work)))
                .collect();
        }
        let are_few = game.legal_moves().len() <= FEW_MOVES;
        let limits = Limits::new().scoring_every_move();
        let analysis = are_few.then(|| self.search(game, work.min(MOST_LISTING), limits)).flatten();
        let worth = |&(mv, score): &_| Some((game.landing(mv).ok()?, Worth::of(score, game)));
        analysis.iter().flat_map(Analysis::moves).filter_map(worth).collect()
    }

    /// A move's worth, with whatever the solver can add on who wins after it.
    pub fn settle(&mut self, game: &Game, cell: Cell, worth: Worth, work: u64) -> Worth {
        let (after, limits) = (game.after_filling(cell), self.solvers_limits(game, work));
        let solution = self.weak_solver.solve(&after, &limits).ok();
        self.spent += solution.map_or(0, |it| it.nodes());
        let proof = solution.and_then(|it| it.proof());
        worth.within(Worth::proven(proof, &after).reversed(), game.rules().fair_share())
    }

    /// What a move is worth by the position that it leads to. In a crowd that tells only at the end.
    pub fn worth_after(&mut self, game: &mut Game, cell: Cell, work: u64) -> Option<Worth> {
        let (rules, mover) = (game.rules(), game.turn());
        Replay::play(game, cell);
        let worth = match (game.outcome(), self.latest.take()) {
            (Some(outcome), _) => Bounds::at_end(game, mover)
                .map(|bounds| Worth { bounds, share: outcome.share(mover, rules) }),
            _ if rules.players() > 2 => None,
            (_, latest) => {
                let known = latest.filter(|&(ply, _)| ply == game.ply()).map(|(_, worth)| worth);
                let worth = known.or_else(|| Some(self.best(game, None, work)?.1));
                worth.map(|worth| if game.turn() == mover { worth } else { worth.reversed() })
            }
        };
        Replay::undo(game);
        worth
    }

    /// Assesses a move in a position. With two players it is quickest to go backwards through a game.
    pub fn assess(&mut self, game: &mut Game, cell: Cell, work: u64) -> Option<Assessment> {
        let (after, fair) = (self.worth_after(game, cell, work), game.rules().fair_share());
        let (best_cell, best, own) = self.best(game, Some(cell), work)?;
        let played = after.unwrap_or(own).within(own.bounds.meet(best.bounds.ceiling()), fair);
        // What the next position has shown may be more than this one's search found.
        let is_best = cell == best_cell || played.bounds.low > best.bounds.low.max(-1);
        let mut best = best.within(played.bounds.floor(), fair);
        if is_best && played.bounds.high >= 0 {
            best = Worth { share: played.share, ..best }.within(best.bounds, fair);
        }
        self.latest = Some((game.ply(), best));
        Some(Assessment { played, best, best_cell: if is_best { cell } else { best_cell } })
    }
}
