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

    /// Whether a player is expected to keep to the priors, and not to find their best move.
    fn goes_by_habit(&self, _: PlayerId) -> bool {
        false
    }

    /// Whether nobody stands in the mover's way, so that a long search finds either a proof or detours.
    fn is_walkover(&self, _: &Position) -> bool {
        false
    }

    fn tuning(&self) -> &'static TreeTuning {
        &TreeTuning::USUAL
    }

    /// The power to which the odds of a mean are raised, to give the share that its move earns.
    fn sharpness(&self, _: Rules) -> f32 {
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

    /// For an evaluator that has no view: the moves on the most promising lines.
    pub fn go_by_promise(&mut self, position: &Position) {
        self.0.extend(ranked(position).into_iter().filter(|&(_, appeal)| appeal > 0.0));
        self.normalize();
    }

    pub fn of(&self, cell: Cell) -> f32 {
        self.0.iter().find(|likely| likely.0 == cell).map_or(0.0, |likely| likely.1)
    }
}

/// How the tree should use an evaluator's answers.
pub(crate) struct TreeTuning {
    /// How strongly priors pull the search towards moves with few visits.
    pub exploration: f32,
    /// How much better than its siblings an untried move is expected to do.
    pub optimism: f32,
    /// A move's result is marked down by this over the square root of its visits.
    pub doubt: f32,
    /// The head start that the evaluator gives the hero, as a power of the number of rivals. A
    /// player who expects more than a fair share should not gamble as if it didn't.
    pub confidence: f32,
}

impl TreeTuning {
    /// Chosen by matches with the learned evaluator.
    pub const USUAL: Self = Self { exploration: 0.3, optimism: 0.0, doubt: 0.3, confidence: 0.0 };

    pub fn head_start(&self, rules: Rules) -> f32 {
        self.confidence * (rules.players() as f32 - 1.0).ln()
    }
}
