//! Lets a trainer share out the root's visits for itself.

use super::mcts::Mcts;
use super::node::NodeId;
use crate::rules::{Cell, Outcome};

const ROOT: NodeId = NodeId::ROOT;

/// What the visits to one of the root's moves have found.
pub(crate) struct Probe {
    pub cell: Cell,
    /// Each player's share, by the mean of the visits or by the ending.
    pub shares: Vec<f32>,
    visits: f32,
}

impl Probe {
    pub fn new(cell: Cell, players: usize) -> Self {
        Self { cell, shares: vec![0.0; players], visits: 0.0 }
    }

    /// Runs one simulation under the move.
    pub fn visit(&mut self, mcts: &mut Mcts) {
        let Some(child) = mcts.tree.child(ROOT, self.cell).or_else(|| {
            mcts.unwind_to(0);
            mcts.child_at(ROOT, self.cell)
        }) else {
            return;
        };
        mcts.simulate(child);
        self.visits += 1.0;
        if mcts.tree[child].ending.is_some() {
            self.shares = mcts.evaluate(child).to_vec();
        } else {
            let shares = self.shares.iter_mut().zip(&mcts.shares);
            shares.for_each(|(mean, share)| *mean += (share - *mean) / self.visits);
        }
    }
}

/// Takes the position back to the root, and returns its ending.
pub(crate) fn finish(mut mcts: Mcts) -> Option<Outcome> {
    mcts.unwind_to(0);
    mcts.tree[ROOT].ending
}
