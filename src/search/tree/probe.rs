//! Lets a trainer share out the root's visits for itself.

use super::explorer::Explorer;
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
}

impl Explorer<'_> {
    pub fn probe(&mut self, probe: &mut Probe) {
        let Some(child) = self.tree.child(ROOT, probe.cell).or_else(|| {
            self.retreat(0);
            self.child_at(ROOT, probe.cell)
        }) else {
            return;
        };
        self.explore(child);
        probe.visits += 1.0;
        if self.tree[child].ending.is_some() {
            probe.shares = self.evaluate(child).to_vec();
        } else {
            let shares = probe.shares.iter_mut().zip(&self.shares);
            shares.for_each(|(mean, share)| *mean += (share - *mean) / probe.visits);
        }
    }

    /// Takes the position back to the root, and returns its ending.
    pub fn finish(mut self) -> Option<Outcome> {
        self.retreat(0);
        self.tree[ROOT].ending
    }
}
