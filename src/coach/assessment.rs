//! What the engine makes of a game's moves.

use crate::rules::{Cell, Game, Move, Outcome, Placement, Replay};
use crate::search::alphabeta::patterns::Field;
use crate::search::bounds::{Bounds, win_at};
use crate::search::eval::PlayoutEvaluator;
use crate::search::{Analysis, Engine, Limits, Proof, Score, Stop};

/// The tree can't compare two moves with fewer.
const LEAST_NODES: u64 = 12;

/// What a move is worth to its player.
#[derive(Clone, Copy, Debug)]
pub(super) struct Worth {
    pub bounds: Bounds,
    pub share: f32,
}

impl Worth {
    pub fn of(score: Score, game: &Game) -> Self {
        let (value, all) = (|plies| win_at(game, game.ply() + plies), Bounds::UNKNOWN);
        let (low, high) = match score.proof() {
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
        Self { bounds: Bounds { low, high, ..all }, share: score.estimate() }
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
}

/// An engine that is paid in *work*: about a quarter of a microsecond, whichever search plays.
pub(super) struct Assessor {
    engine: Engine,
    stop: Stop,
    pub spent: u64,
    /// The position last searched for its best move, which the move before it leads to.
    latest: Option<(usize, Worth)>,
}

impl Assessor {
    pub fn new(stop: &Stop) -> Self {
        Self { engine: Engine::with_seed(0), stop: stop.clone(), spent: 0, latest: None }
    }

    pub fn search(&mut self, game: &Game, work: u64, limits: Limits) -> Option<Analysis> {
        let cost = node_cost(game, limits.is_tree_only);
        let limits = limits.with_nodes((work / cost).max(LEAST_NODES)).with_stop(self.stop.clone());
        let analysis = self.engine.search(game, &limits).ok()?;
        self.spent += analysis.nodes() * cost;
        Some(analysis)
    }

    /// Assesses a move in a position. With two players it is quickest to go backwards through a game.
    pub fn assess(&mut self, game: &mut Game, cell: Cell, work: u64) -> Option<Assessment> {
        let (rules, mover) = (game.rules(), game.turn());
        Replay::play(game, cell);
        let after = match (game.outcome(), self.latest.take()) {
            (Some(outcome), _) => {
                let bounds = match outcome {
                    Outcome::Won(winner) => Bounds::won(game, mover, winner, game.ply()),
                    Outcome::Draw => Bounds { low: 0, high: 0, winner: None },
                };
                Some(Worth { bounds, share: outcome.share(mover, rules) })
            }
            _ if rules.players() > 2 => None,
            (_, latest) => {
                let known = latest.filter(|&(ply, _)| ply == game.ply()).map(|(_, worth)| worth);
                let worth = known.or_else(|| {
                    let first = Vec::from_iter(game.open_cells().next());
                    let analysis = self.search(game, work, Limits::new().considering(&first))?;
                    Some(Worth::of(analysis.score(), game))
                });
                worth.map(|worth| if game.turn() == mover { worth } else { worth.reversed() })
            }
        };
        Replay::undo(game);
        let analysis = self.search(game, work, Limits::new().considering(&[cell]))?;
        let (mv, fair): (Move, _) = (rules.placement().move_to(cell), rules.fair_share());
        let (best, own) =
            (Worth::of(analysis.score(), game), Worth::of(analysis.score_of(mv), game));
        let played = after.unwrap_or(own).within(own.bounds.meet(best.bounds.ceiling()), fair);
        // What the next position has shown may be more than this one's search found.
        let is_best = mv == analysis.best() || played.bounds.low > best.bounds.low.max(-1);
        let best = best.within(played.bounds.floor(), fair);
        let best = if is_best && played.bounds.high >= 0 {
            Worth { share: played.share, ..best }
        } else {
            best
        };
        self.latest = Some((game.ply(), best));
        let best_cell = if is_best { cell } else { game.landing(analysis.best()).ok()? };
        Some(Assessment { played, best, best_cell })
    }
}

/// The work of one node. Measured.
fn node_cost(game: &Game, is_tree_only: bool) -> u64 {
    match game.rules().placement() {
        _ if PlayoutEvaluator::suits(game) => 100,
        _ if is_tree_only || !Field::supports(game) => 12,
        Placement::Gravity => 1,
        Placement::Free => 5,
    }
}
