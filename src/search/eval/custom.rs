//! An embedder's own evaluator.

use super::tree_evaluator::{Priors, TreeEvaluator};
use crate::rules::{Game, Move};
use crate::search::position::Position;

/// Judges positions for the lazy tree, in an [`Engine`](crate::Engine) or a
/// [`LazyTree`](crate::LazyTree).
///
/// It is asked only about unfinished games. Wins, blocks and proofs are the tree's work, so no
/// evaluator can make a proof wrong. Numbers are weights, which the tree scales to sum to 1; one that
/// is negative or not finite counts as 0.
///
/// ```
/// use inarow::{Engine, Evaluator, Game, Limits, Move};
///
/// struct LeftIsBest;
///
/// impl Evaluator for LeftIsBest {
///     fn evaluate(&mut self, game: &Game, shares: &mut [f32]) {
///         for &cell in game.history().iter().filter(|cell| cell.column() == 0) {
///             shares[game.owner(cell).unwrap().index()] += 5.0;
///         }
///     }
/// }
///
/// let mut engine = Engine::new().with_evaluator(LeftIsBest);
/// let analysis = engine.search(&Game::default(), &Limits::new().with_nodes(300).tree_only())?;
/// assert_eq!(analysis.best(), Move::drop(0));
/// # Ok::<(), inarow::GameOver>(())
/// ```
pub trait Evaluator: Send {
    /// Writes each player's expected share of the game, by [`PlayerId::index`](crate::PlayerId::index).
    /// The shares start out equal. It is called for each simulation's leaf, unless its ending is known.
    fn evaluate(&mut self, game: &Game, shares: &mut [f32]);

    /// Lists the likely moves with their weights. Any that is left out is tried after them, and an
    /// illegal one is ignored. With none listed, the moves on the most promising lines come first.
    ///
    /// It is called when a node gains a child, unless this search still has the node's list. A new
    /// list replaces the priors of the children that the node has.
    fn priors(&mut self, game: &Game, priors: &mut Vec<(Move, f32)>) {
        let _ = (game, priors);
    }

    /// Another evaluator like this one, for another thread. With none, the tree grows on one thread.
    fn fork(&self) -> Option<Box<dyn Evaluator>> {
        None
    }
}

/// Checks an embedder's answers on their way into the tree.
pub(crate) struct CustomEvaluator {
    own: Box<dyn Evaluator>,
    moves: Vec<(Move, f32)>,
}

impl CustomEvaluator {
    pub fn new(own: Box<dyn Evaluator>) -> Self {
        Self { own, moves: Vec::new() }
    }
}

/// Capped, so that no sum overflows.
fn usable(weight: f32) -> f32 {
    if weight.is_finite() { weight.clamp(0.0, 1e30) } else { 0.0 }
}

impl TreeEvaluator for CustomEvaluator {
    fn evaluate(&mut self, position: &mut Position, shares: &mut [f32]) {
        let fair = position.rules().fair_share();
        shares.fill(fair);
        self.own.evaluate(position.game(), shares);
        let total: f32 = shares.iter().copied().map(usable).sum();
        for share in shares {
            *share = if total > 0.0 { usable(*share) / total } else { fair };
        }
    }

    fn priors(&mut self, position: &Position, priors: &mut Priors) {
        let game = position.game();
        self.own.priors(game, &mut self.moves);
        let legal = self
            .moves
            .drain(..)
            .filter_map(|(mv, weight)| Some((game.landing(mv).ok()?, usable(weight))));
        priors.0.extend(legal.filter(|&(_, weight)| weight > 0.0));
        if priors.0.is_empty() { priors.fill_from_heuristic(position) } else { priors.normalize() }
    }

    fn fork(&mut self) -> Option<Box<dyn TreeEvaluator>> {
        Some(Box::new(Self::new(self.own.fork()?)))
    }
}
