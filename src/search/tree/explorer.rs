use super::arena::Tree;
use super::node::NodeId;
use super::selection::Step;
use crate::rules::{Cell, Replay};
use crate::search::eval::{Priors, TreeEvaluator};
use crate::search::limits::Budget;
use crate::search::position::{Position, static_bounds};

/// Its walks recurse, and this keeps them well inside a thread's stack.
const MAX_DEPTH: usize = 400;

/// One search's hold on the tree. `position` stands at the node being worked on, except that playouts
/// leave it at the end of `trail`: `retreat(0)` must come before any other work.
///
/// It makes nodes in `growth`, estimates in `selection`, and proves in `proofs`.
pub(crate) struct Explorer<'a> {
    pub(super) tree: &'a mut Tree,
    pub(super) position: &'a mut Position,
    pub(super) evaluator: &'a mut dyn TreeEvaluator,
    pub(super) budget: Budget<'a>,
    /// Each player's share of the latest playout.
    pub(super) shares: Vec<f32>,
    /// Those of the nodes named, which saves asking again for each of their children.
    pub(super) priors: Vec<(Option<NodeId>, Priors)>,
    pub(super) tried: Vec<Cell>,
    /// The moves that playouts have left the position at.
    pub(super) trail: Vec<Step>,
}

impl<'a> Explorer<'a> {
    /// The position stands at the root.
    pub fn new(
        tree: &'a mut Tree,
        position: &'a mut Position,
        evaluator: &'a mut dyn TreeEvaluator,
        budget: Budget<'a>,
    ) -> Self {
        let plain = static_bounds(position, tree.hero());
        tree[NodeId::ROOT].tighten(plain);
        (tree.tuning, tree.chosen) = (evaluator.tuning(), None);
        tree.sharpness =
            if budget.limits.is_study { 1.0 } else { evaluator.sharpness(tree.rules()) };
        let shares = vec![0.0; tree.rules().players()];
        Self {
            tree,
            position,
            evaluator,
            budget,
            shares,
            priors: Default::default(),
            tried: Vec::new(),
            trail: Vec::new(),
        }
    }

    /// Works on a node with the position there, and carries any new proof up to the root.
    pub fn visit<T>(&mut self, node: NodeId, work: impl FnOnce(&mut Self) -> T) -> T {
        self.tree.path(node).into_iter().for_each(|cell| self.position.play(cell));
        let result = work(self);
        self.return_to_root(node);
        result
    }

    pub(super) fn return_to_root(&mut self, mut node: NodeId) {
        while let Some(parent) = self.tree[node].parent {
            self.position.undo();
            self.back_up(parent);
            node = parent;
        }
    }

    pub(super) fn horizon(&self) -> usize {
        self.budget.limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH)
    }

    pub(super) fn is_at_horizon(&self) -> bool {
        self.position.ply() - self.tree.game.ply() >= self.horizon()
    }
}
