//! Best-first search for estimates: PUCT with progressive widening, and max-n backups.

use super::explorer::Explorer;
use super::node::{NodeData, NodeId};
use crate::rules::{Outcome, Replay};

// Both were tuned with the playouts' numbers against habits.
/// The exploration at a rival's turn. It is high, so that visits mostly follow the rival's habit.
const PULL_OF_HABIT: f32 = 3.0;
/// Added to every prior, so that each move gets its turn in the end.
const PRIOR_FLOOR: f32 = 0.002;

impl Explorer<'_> {
    /// One playout under the root or one of its children.
    pub(super) fn explore(&mut self, start: NodeId) {
        let leaf = self.descend(start);
        self.evaluate(leaf);
        self.ascend(leaf);
    }

    fn enter(&mut self, child: NodeId) {
        self.tree[child].pending += 1;
        self.path.push((self.tree[child].bounds, self.tree[child].ending));
        self.position.play(self.tree[child].cell);
    }

    /// Walks down the most attractive moves to a node that is new or finished.
    pub(super) fn descend(&mut self, mut node: NodeId) -> NodeId {
        if node != NodeId::ROOT {
            self.enter(node);
        }
        let is_leaf = |node: &NodeData| node.playouts == 0 || node.ending.is_some();
        while (node == NodeId::ROOT || !is_leaf(&self.tree[node]))
            && let Some(child) = self.select(node)
        {
            self.enter(child);
            node = child;
        }
        node
    }

    /// Carries the shares and any new proof back up to the root.
    pub(super) fn ascend(&mut self, mut child: NodeId) {
        while let Some((known, node)) = self.path.pop().zip(self.tree[child].parent) {
            self.position.undo();
            self.tree[child].pending -= 1;
            self.tree[child].add_playout(self.shares[self.position.mover().index()]);
            if known != (self.tree[child].bounds, self.tree[child].ending) {
                self.back_up(node);
            }
            // Finished moves get no more visits, yet the mover would play one that beats the rest.
            if !self.goes_by_habit()
                && let Some((ending, known)) = self.best_ending(node)
                && known > self.tree[child].mean
            {
                self.share_out(ending);
            }
            if node == NodeId::ROOT {
                self.tree[node].playouts = self.tree[node].playouts.saturating_add(1);
            }
            child = node;
        }
    }

    /// The unfinished child with the best mix of results and prior, making it if it is new.
    /// A rival's moves go mostly by habit, blunders included, and drift towards their best.
    fn select(&mut self, node: NodeId) -> Option<NodeId> {
        if self.is_at_horizon() {
            return None;
        }
        let (tree, by_habit) = (&*self.tree, self.goes_by_habit());
        let pull = if by_habit { PULL_OF_HABIT } else { tree.tuning.exploration }
            * (tree[node].playouts as f32 + 1.0).sqrt();
        let urge =
            |mean, prior, playouts| mean + pull * (prior + PRIOR_FLOOR) / (playouts as f32 + 1.0);
        let open = tree.children(node).filter(|&child| by_habit || tree[child].ending.is_none());
        let (total, playouts) = open.clone().fold((0.0, 0.0), |(total, playouts), child| {
            let weight = tree[child].playouts as f32;
            (total + tree[child].mean * weight, playouts + weight)
        });
        // A new move is expected to do about as well as its siblings have.
        let expected = total / f32::max(playouts, 1.0) + tree.tuning.optimism;
        let open_count = open.clone().count();
        let best = open
            .map(|child| match &tree[child] {
                // Another thread's playout counts as lost until it is back.
                busy if busy.pending > 0 => {
                    let playouts = busy.playouts.saturating_add(busy.pending.into());
                    (
                        child,
                        urge(
                            busy.mean * busy.playouts as f32 / playouts as f32,
                            busy.prior,
                            playouts,
                        ),
                    )
                }
                new if new.playouts == 0 => (child, urge(expected, new.prior, 0)),
                seen => (child, urge(seen.mean, seen.prior, seen.playouts)),
            })
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let new_urge = tree[node].next_prior.map(|prior| urge(expected, prior, 0));
        // A node has at most one open child for each square root of its visits.
        let has_room = by_habit || open_count as f32 <= (tree[node].playouts as f32).sqrt();
        let prefers_new = new_urge > best.map(|(_, urge)| urge) && has_room && !tree.is_full();
        prefers_new.then(|| self.widen(node)).flatten().or(best.map(|(child, _)| child))
    }

    fn goes_by_habit(&self) -> bool {
        self.evaluator.goes_by_habit(self.position.mover())
    }

    /// Each player's share of the game from a node.
    pub fn evaluate(&mut self, node: NodeId) -> &[f32] {
        self.judge(self.tree[node].ending)
    }

    /// The same without a look at the tree.
    pub(super) fn judge(&mut self, ending: Option<Outcome>) -> &[f32] {
        self.budget.nodes += 1;
        match ending {
            Some(ending) => self.share_out(ending),
            None => self.evaluator.evaluate(self.position, &mut self.shares),
        }
        &self.shares
    }

    /// Gives a node other than the root its first estimate.
    pub fn estimate(&mut self, node: NodeId) {
        let mover = self.tree.mover_of(node);
        let share = self.evaluate(node)[mover.index()];
        self.tree[node].add_playout(share);
    }

    fn share_out(&mut self, ending: Outcome) {
        let rules = self.position.rules();
        for (player, slot) in rules.player_ids().zip(&mut self.shares) {
            *slot = ending.share(player, rules);
        }
    }
}
