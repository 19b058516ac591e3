//! Carries proofs up the tree, and searches depth first for more.

use super::arena::Tree;
use super::explorer::Explorer;
use super::node::NodeId;
use crate::rules::{Outcome, Replay};
use crate::search::bounds::{Bounds, Value};
use crate::search::position::{static_bounds, unblocked_bounds};

impl Explorer<'_> {
    /// Tries to settle whether the hero gets at least `value` from a move.
    pub(super) fn prove_child(&mut self, node: NodeId, child: NodeId, value: Value) {
        let before = self.budget.nodes;
        self.budget.nodes += 1;
        self.position.play(self.tree[child].cell);
        self.prove(child, value);
        self.position.undo();
        self.back_up(node);
        let work = self.budget.nodes - before;
        if node == NodeId::ROOT {
            self.tree.add_work(child, work)
        } else {
            self.tree[child].searched += work
        }
    }

    fn prove(&mut self, node: NodeId, value: Value) {
        let plain = static_bounds(self.position, self.tree.hero());
        self.tree[node].tighten(plain);
        let mut last = None;
        while self.tree[node].bounds.low < value && value <= self.tree[node].bounds.high {
            if self.budget.is_spent() || self.is_at_horizon() {
                return;
            }
            last = self.tree.child_after(node, last).or_else(|| self.widen(node));
            let Some(child) = last else { return };
            self.prove_child(node, child, value);
        }
    }

    /// Searches a node's moves for one that gets its player `value`. Among three or more, that
    /// player must be the hero.
    pub(super) fn find_move_worth(&mut self, node: NodeId, value: Value) {
        let asked = if self.position.mover() == self.tree.hero() { value } else { 1 - value };
        let mut last = None;
        while !self.budget.is_spent() {
            last = self.tree.child_after(node, last).or_else(|| self.widen(node));
            let Some(child) = last else { return };
            let before = self.budget.nodes;
            self.prove_child(node, child, asked);
            self.tree.add_work(node, self.budget.nodes - before);
            if self.tree.bounds_for_mover(child).low >= value {
                return;
            }
        }
    }

    /// All that the moves without a node add to a node's bounds, once its forced moves have theirs.
    pub(super) fn untried_bounds(&self) -> Bounds {
        match self.must_block() {
            true => unblocked_bounds(self.position, self.tree.hero()),
            false => Bounds::UNKNOWN,
        }
    }

    fn must_block(&self) -> bool {
        self.position.winning_move().is_none() && !self.position.blocks().is_empty()
    }

    /// What a node's bounds say of each of its moves: the hero has none that gets more, and a rival
    /// none that leaves the hero less.
    pub(super) fn inherited_bounds(&self, node: NodeId) -> Bounds {
        let own = self.tree[node].bounds;
        if self.position.mover() == self.tree.hero() { own.ceiling() } else { own.floor() }
    }

    /// Passes them on to the children that are older than the node's proof.
    pub(super) fn hand_down(&mut self, node: NodeId) {
        let bounds = self.inherited_bounds(node);
        for child in self.tree.children(node).collect::<Vec<_>>() {
            self.tree[child].tighten(bounds);
        }
    }

    /// Derives a node's proof and ending from its children.
    pub(super) fn back_up(&mut self, node: NodeId) {
        let tree = &*self.tree;
        // With no child, even a needed block is among the untried moves.
        if tree.children(node).next().is_none() {
            return;
        }
        let untried = (!tree[node].is_complete).then(|| self.untried_bounds());
        let moves = tree.children(node).map(|child| tree[child].bounds).chain(untried);
        let bounds = Bounds::of_choice(tree.rules(), tree.hero(), self.position.mover(), moves);
        let all_known = tree[node].next_prior.is_none()
            && tree.children(node).all(|child| tree[child].ending.is_some());
        if let Some((ending, known)) = tree.best_ending(node)
            && (all_known || known == 1.0)
        {
            self.tree[node].ending = Some(ending);
        }
        self.tree[node].tighten(bounds);
    }
}

impl Tree {
    /// The best of the children's known endings, and the mover's share of it. A lost player is
    /// expected to hold out, so not to hand the next player the game.
    pub(super) fn best_ending(&self, node: NodeId) -> Option<(Outcome, f32)> {
        let mover = self.mover_at(node);
        let next = self.game.turn_order().after(mover);
        let endings = self.children(node).filter_map(|child| self[child].ending);
        let rank = |&ending: &Outcome| {
            (ending == Outcome::Won(mover), ending == Outcome::Draw, ending != Outcome::Won(next))
        };
        endings.max_by_key(rank).map(|ending| (ending, ending.share(mover, self.rules())))
    }
}
