//! What the tree asks of an evaluator.

use crate::rules::{Cell, PlayerId, Rules};
use crate::search::position::{Position, ranked};

/// An [`Evaluator`](crate::Evaluator) that works on the search's own position, and so can keep its
/// state up move by move. Every position that it is given is unfinished, and continues the root.
pub(crate) trait TreeEvaluator: Send {
    /// Writes each player's expected share of the game, and leaves the position as it was.
    fn evaluate(&mut self, position: &mut Position, shares: &mut [f32]);

    /// Fills in `priors`, which is empty.
    fn priors(&mut self, position: &Position, priors: &mut Priors);

    /// Whether it can evaluate this position now. If not, the search has to wait for its caller.
    fn is_ready(&self, _: &Position) -> bool {
        true
    }

    /// Whether an opponent model predicts this player's moves. The tree then expects them to follow
    /// the priors, and not to find their best move.
    fn is_modelled(&self, _: PlayerId) -> bool {
        false
    }

    /// Has an opponent model predict this player for the rest of the search, if it has one.
    fn expect_errors_of(&mut self, _: PlayerId) {}

    /// Whether the mover's rivals all move at random, never block, and are far from a run. Every move
    /// then seems to win, and a long search would only put the win off.
    fn wants_early_choice(&self, _: &Position) -> bool {
        false
    }

    fn tuning(&self) -> TreeTuning {
        TreeTuning::USUAL
    }

    /// Calibrates scores: the power to which the odds of a mean are raised, to give the share that
    /// its move earns.
    fn calibration_power(&self, _: Rules) -> f32 {
        1.0
    }

    /// Another evaluator with the same root, for another thread.
    fn fork(&mut self) -> Option<Box<dyn TreeEvaluator>>;
}

/// Open cells, each with the chance that it is played.
#[derive(Default)]
pub(crate) struct Priors(pub Vec<(Cell, f32)>);

impl Priors {
    /// Turns weights into chances.
    pub fn normalize(&mut self) {
        let total: f32 = self.0.iter().map(|(_, weight)| weight).sum();
        self.0.iter_mut().for_each(|(_, weight)| *weight /= total);
    }

    /// Priors from the cell heuristic, for an evaluator that has none of its own.
    pub fn fill_from_heuristic(&mut self, position: &Position) {
        self.0.extend(ranked(position).into_iter().filter(|&(_, appeal)| appeal > 0.0));
        self.normalize();
    }

    pub fn of(&self, cell: Cell) -> f32 {
        self.0.iter().find(|likely| likely.0 == cell).map_or(0.0, |likely| likely.1)
    }
}

/// How the tree should use an evaluator's answers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TreeTuning {
    /// PUCT's constant: how strongly priors pull the search towards moves with few visits.
    pub exploration: f32,
    /// First-play urgency: how much better than its siblings an untried move is expected to do.
    pub fpu_bonus: f32,
    /// The move played is the one with the best lower confidence bound: its mean, less this over the
    /// square root of its simulations.
    pub lcb_margin: f32,
    /// The head start that the evaluator gives the root player, as a power of the number of rivals. A
    /// player who expects more than a fair share should not gamble as if it didn't.
    pub head_start_power: f32,
    /// Added to every prior, so that each move gets its turn in the end.
    pub prior_floor: f32,
    /// A selected child is reused for this fraction of the simulations that it has had. Successive
    /// leaves then lie close together, which keeps the evaluator's incremental updates cheap.
    pub reuse_fraction: f32,
    /// Whether PUCT alone decides when a node gets another child, with no progressive widening.
    pub is_full_width: bool,
}

impl TreeTuning {
    /// Chosen by matches with the learned evaluator.
    pub const USUAL: Self = Self {
        exploration: 0.3,
        fpu_bonus: 0.0,
        lcb_margin: 0.3,
        head_start_power: 0.0,
        prior_floor: 0.002,
        reuse_fraction: 0.125,
        is_full_width: false,
    };

    pub fn head_start(&self, rules: Rules) -> f32 {
        self.head_start_power * (rules.players() as f32 - 1.0).ln()
    }
}
