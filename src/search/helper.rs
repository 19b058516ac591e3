//! More threads for the lazy tree. Each grows a tree of its own from the same root, with no locks,
//! and its findings on the root's moves are then added to the main tree.

use rand::SeedableRng;

use super::eval::playout::PlayoutEvaluator;
use super::eval::playout::records::Expectation;
use super::explorer::Explorer;
use super::limits::Budget;
use super::tree::{NodeId, Tree};
use super::{Position, Random, Stop};
use crate::rules::{Game, Rules};

const ROOT: NodeId = NodeId::ROOT;

pub(crate) struct Helper {
    position: Position,
    evaluator: PlayoutEvaluator,
    tree: Tree,
    random: Random,
    nodes: u64,
}

impl Helper {
    pub fn new(seed: u64) -> Self {
        let rules = Rules::default();
        let (position, tree) = (Position::new(rules), Tree::new(rules, 0));
        Self {
            position,
            evaluator: PlayoutEvaluator::new(),
            tree,
            random: Random::seed_from_u64(seed),
            nodes: 0,
        }
    }

    /// Explores until the main search is done.
    pub fn help(
        &mut self,
        game: &Game,
        expected: Expectation,
        bytes: usize,
        budget: Budget,
        done: &Stop,
    ) {
        self.position.follow(game);
        self.evaluator.start(&self.position, expected);
        self.tree = Tree::new(game.rules(), game.ply());
        self.tree.cap(bytes);
        let Self { tree, position, random, evaluator, .. } = self;
        let mut explorer = Explorer::new(tree, position, random, evaluator, budget);
        while !done.is_stopped()
            && !explorer.budget.is_spent()
            && explorer.tree[ROOT].ending.is_none()
        {
            explorer.explore(ROOT);
        }
        self.nodes = explorer.budget.nodes;
    }

    /// Hands over its findings, once.
    pub fn report_to(&mut self, main: &mut Explorer) {
        main.budget.nodes += std::mem::take(&mut self.nodes);
        let tree = std::mem::replace(&mut self.tree, Tree::new(main.tree.rules, 0));
        for found in tree.children(ROOT).map(|child| &tree[child]) {
            if let Some(child) = main.child_at(ROOT, found.cell) {
                main.tree[child].absorb(found);
                main.tree[ROOT].visits = main.tree[ROOT].visits.saturating_add(found.visits);
            }
        }
        main.back_up(ROOT);
    }
}
