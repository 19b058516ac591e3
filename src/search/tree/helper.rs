//! More threads for the lazy tree. Each grows a tree of its own from the same root, with no locks,
//! and its findings on the root's moves are then added to the main tree.

use rand::SeedableRng;

use super::arena::Tree;
use super::explorer::Explorer;
use super::node::NodeId;
use crate::platform::Random;
use crate::search::eval::TreeEvaluator;
use crate::search::limits::{Budget, Stop};
use crate::search::position::Position;

const ROOT: NodeId = NodeId::ROOT;

pub(crate) struct Helper {
    position: Position,
    random: Random,
    /// Its tree, and the nodes that it took.
    found: Option<(Tree, u64)>,
}

impl Helper {
    pub(super) fn new(seed: u64) -> Self {
        Self { position: Position::default(), random: Random::seed_from_u64(seed), found: None }
    }

    /// Grows a tree until the main search is done.
    pub(super) fn help(
        &mut self,
        mut tree: Tree,
        mut evaluator: Box<dyn TreeEvaluator>,
        budget: Budget,
        done: &Stop,
    ) {
        self.position.follow(&tree.game);
        let mut explorer =
            Explorer::new(&mut tree, &mut self.position, &mut *evaluator, &mut self.random, budget);
        while !done.is_stopped()
            && !explorer.budget.is_spent()
            && explorer.tree[ROOT].ending.is_none()
        {
            explorer.explore(ROOT);
        }
        let nodes = explorer.budget.nodes;
        self.found = Some((tree, nodes));
    }

    /// Hands over its findings, once.
    pub(super) fn report_to(&mut self, main: &mut Explorer) {
        let Some((tree, nodes)) = self.found.take() else { return };
        main.budget.nodes += nodes;
        for found in tree.children(ROOT).map(|child| &tree[child]) {
            if let Some(child) = main.child_at(ROOT, found.cell) {
                main.tree[child].absorb(found);
                main.tree[ROOT].playouts = main.tree[ROOT].playouts.saturating_add(found.playouts);
            }
        }
        main.back_up(ROOT);
    }
}
