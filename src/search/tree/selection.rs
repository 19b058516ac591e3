//! Best-first search for estimates: PUCT with progressive widening, and max-n backups.

use super::explorer::Explorer;
use super::node::{NodeData, NodeId};
use crate::rules::{Outcome, Replay};
use crate::search::bounds::Bounds;

// Both were tuned with the playouts' numbers against habits.
/// The exploration at a rival's turn. It is high, so that visits mostly follow the rival's habit.
const PULL_OF_HABIT: f32 = 3.0;
/// Added to every prior, so that each move gets its turn in the end.
const PRIOR_FLOOR: f32 = 0.002;

/// A move that is selected keeps its turn for this part of the playouts that it has had. Then one
/// leaf is near the next, and the evaluator has little to recount.
const LEASE: f32 = 0.125;

/// A move on the way to the latest leaf.
pub(super) struct Step {
    node: NodeId,
    /// What was proven of the node when it was entered.
    known: (Bounds, Option<Outcome>),
    /// The next playouts come this way too, until the node has had this many.
    lease: u32,
}

enum Choice {
    Child(NodeId),
    New,
    None,
}

/// Where a walk down the tree has stopped.
#[derive(Clone, Copy)]
pub(super) enum Reached {
    /// A node to judge: one that is new or finished, or that can get no child.
    Leaf(NodeId),
    /// One that is to get another child, once its priors are at hand.
    Fork(NodeId),
}

impl Explorer<'_> {
    /// One playout under the root or one of its children. It leaves the position at the leaf.
    pub(super) fn explore(&mut self, start: NodeId) {
        let mut reached = self.start_at(start);
        while let Reached::Fork(node) = reached {
            self.priors_at(node);
            reached = self.branch(node);
        }
        let (Reached::Leaf(leaf) | Reached::Fork(leaf)) = reached;
        self.evaluate(leaf);
        self.ascend();
    }

    /// Takes the position back along the trail.
    pub(super) fn retreat(&mut self, depth: usize) {
        self.trail.drain(depth.min(self.trail.len())..).for_each(|_| self.position.undo());
    }

    fn enter(&mut self, child: NodeId) {
        let depth = self.tree.depth(child) - 1;
        self.tree[child].pending += 1;
        let NodeData { cell, bounds, ending, playouts, .. } = self.tree[child];
        let lease = playouts.saturating_add(1 + (playouts as f32 * LEASE) as u32);
        match self.trail.get_mut(depth).filter(|step| step.node == child) {
            Some(step) if playouts < step.lease => step.known = (bounds, ending),
            Some(step) => (step.known, step.lease) = ((bounds, ending), lease),
            None => {
                self.retreat(depth);
                self.trail.push(Step { node: child, known: (bounds, ending), lease });
                self.position.play(cell);
            }
        }
    }

    /// A child that a playout starts at was not selected, and so gets no lease.
    pub(super) fn start_at(&mut self, start: NodeId) -> Reached {
        let reached = self.descend(start);
        if let Some(step) = self.trail.first_mut().filter(|_| start != NodeId::ROOT) {
            step.lease = 0;
        }
        reached
    }

    /// Walks down the most attractive moves.
    fn descend(&mut self, mut node: NodeId) -> Reached {
        if node != NodeId::ROOT {
            self.enter(node);
        }
        while self.tree.depth(node) < self.horizon() && self.goes_beyond(node) {
            match self.leased(node).map_or_else(|| self.select(node), Choice::Child) {
                Choice::Child(child) => node = child,
                Choice::New => {
                    self.retreat(self.tree.depth(node));
                    let is_forced = self.position.forced_move().is_some();
                    return if is_forced { self.branch(node) } else { Reached::Fork(node) };
                }
                Choice::None => break,
            }
            self.enter(node);
        }
        self.retreat(self.tree.depth(node));
        Reached::Leaf(node)
    }

    /// Goes on from a fork.
    pub(super) fn branch(&mut self, node: NodeId) -> Reached {
        match self.widen(node) {
            Some(child) => self.descend(child),
            None => Reached::Leaf(node),
        }
    }

    /// A new node is judged, unless its move is forced.
    fn goes_beyond(&self, node: NodeId) -> bool {
        let NodeData { playouts, ending, .. } = self.tree[node];
        let is_forced =
            || self.trail.len() == self.tree.depth(node) && self.position.forced_move().is_some();
        node == NodeId::ROOT || (ending.is_none() && (playouts > 0 || is_forced()))
    }

    fn leased(&self, node: NodeId) -> Option<NodeId> {
        let step = self.trail.get(self.tree.depth(node))?;
        let child = &self.tree[step.node];
        (child.playouts < step.lease && child.ending.is_none()).then_some(step.node)
    }

    /// Carries the shares and any new proof back up to the root.
    pub(super) fn ascend(&mut self) {
        for depth in (0..self.trail.len()).rev() {
            let Step { node: child, known, .. } = self.trail[depth];
            let node = self.tree[child].parent.unwrap_or(NodeId::ROOT);
            let mover = self.tree.mover_at(node);
            self.tree[child].pending -= 1;
            self.tree[child].add_playout(self.shares[mover.index()]);
            if known != (self.tree[child].bounds, self.tree[child].ending) {
                self.retreat(depth);
                self.back_up(node);
            }
            // Finished moves get no more visits, yet the mover would play one that beats the rest.
            if !self.evaluator.goes_by_habit(mover)
                && let Some((ending, known)) = self.tree.best_ending(node)
                && known > self.tree[child].mean
            {
                self.share_out(ending);
            }
            if node == NodeId::ROOT {
                self.tree[node].playouts = self.tree[node].playouts.saturating_add(1);
            }
        }
    }

    /// The unfinished child with the best mix of results and prior, which may be a new one.
    /// A rival's moves go mostly by habit, blunders included, and drift towards their best.
    fn select(&self, node: NodeId) -> Choice {
        let tree = &*self.tree;
        let by_habit = self.evaluator.goes_by_habit(tree.mover_at(node));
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
        match best {
            _ if prefers_new => Choice::New,
            Some((child, _)) => Choice::Child(child),
            None => Choice::None,
        }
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
