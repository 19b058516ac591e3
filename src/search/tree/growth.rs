//! Makes nodes, one at a time and likeliest first.

use super::explorer::Explorer;
use super::node::{NodeData, NodeId};
use crate::rules::{Cell, Replay};
use crate::search::eval::Priors;
use crate::search::position::static_bounds;

/// The root tries no more moves than this, because its children are a list.
const MAX_MOVES: usize = 1000;
/// One of several blocks has at least this weight. Set by hand.
const LEAST_BLOCK: f32 = 1e-3;
/// A search remembers the priors of this many nodes.
const KEPT_PRIORS: usize = 1024;

impl Explorer<'_> {
    /// Adds the best move that has no node yet, if one is worth adding and there is room.
    pub(super) fn widen(&mut self, node: NodeId) -> Option<NodeId> {
        self.tree[node].next_prior.filter(|_| self.has_room(node))?;
        self.add_move(node)
    }

    /// Adds the next move, also where a win or a forced block makes it pointless. The forced moves
    /// come first and all together, and it returns the first of them.
    pub fn add_move(&mut self, node: NodeId) -> Option<NodeId> {
        self.position.game().to_move().filter(|_| !self.tree[node].is_complete)?;
        self.tried.clear();
        self.tried.extend(self.tree.children(node).map(|child| self.tree[child].cell));
        self.tried.sort_unstable();
        let forced = self.position.forced_moves();
        let (moves, next_prior) = match forced[..] {
            [] => self
                .best_untried(node)
                .map(|(cell, prior, next)| (vec![(cell, prior)], Some(next)))?,
            _ if !self.tried.is_empty() => (vec![(self.best_untried(node)?.0, 0.0)], None),
            [only] => (vec![(only, 1.0)], None),
            _ => (self.share_among(node, &forced), None),
        };
        self.tree[node].next_prior = next_prior;
        self.attach(node, &moves)
    }

    /// Gives the root a node for each move, as far as the budget and the memory go.
    pub(super) fn add_every_move(&mut self) {
        for _ in self.tree.children(NodeId::ROOT).count()..MAX_MOVES {
            if self.budget.is_spent()
                || self.tree.is_full()
                || self.add_move(NodeId::ROOT).is_none()
            {
                return;
            }
        }
    }

    /// The node for a move that has been found by other means, if there is room for it.
    pub fn child_at(&mut self, node: NodeId, cell: Cell) -> Option<NodeId> {
        // What is said of the moves without a node relies on the forced moves having theirs.
        if self.tree.children(node).next().is_none() && !self.position.forced_moves().is_empty() {
            self.widen(node)?;
        }
        self.tree.child(node, cell).or_else(|| {
            let is_free = self.has_room(node).then(|| self.position.forced_moves().is_empty())?;
            let prior = if is_free { self.priors_at(node).of(cell) } else { 0.0 };
            self.attach(node, &[(cell, prior)])
        })
    }

    fn has_room(&self, node: NodeId) -> bool {
        !self.tree.is_full() || node == NodeId::ROOT
    }

    fn share_among(&mut self, node: NodeId, cells: &[Cell]) -> Vec<(Cell, f32)> {
        let priors = self.priors_at(node);
        let mut shares =
            Priors(cells.iter().map(|&cell| (cell, priors.of(cell).max(LEAST_BLOCK))).collect());
        shares.normalize();
        shares.0
    }

    /// Likeliest first.
    pub(super) fn priors_at(&mut self, node: NodeId) -> &Priors {
        let slot = node.index() % KEPT_PRIORS;
        if self.priors.len() <= slot {
            self.priors.resize_with(slot + 1, Default::default);
        }
        let (owner, priors) = &mut self.priors[slot];
        if owner.replace(node) != Some(node) {
            priors.0.clear();
            self.evaluator.priors(self.position, priors);
            priors.0.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        priors
    }

    /// The likeliest move that is not in `tried`, its prior, and that of the move after it. Of the
    /// moves with none, those that hand the next player a win come last.
    fn best_untried(&mut self, node: NodeId) -> Option<(Cell, f32, f32)> {
        self.priors_at(node);
        let (position, (_, priors)) = (&*self.position, &self.priors[node.index() % KEPT_PRIORS]);
        let is_new = |cell: &Cell| self.tried.binary_search(cell).is_err();
        let mut likely = priors.0.iter().filter(|(cell, _)| is_new(cell));
        if let Some(&(cell, prior)) = likely.next() {
            return Some((
                cell,
                prior,
                likely.find(|next| next.0 != cell).map_or(0.0, |next| next.1),
            ));
        }
        let mut rest = position.game().open_cells().filter(is_new);
        let safe = rest.clone().find(|&cell| !position.hands_over_win(cell));
        Some((safe.or_else(|| rest.next())?, 0.0, 0.0))
    }

    /// Returns the first move's node.
    fn attach(&mut self, node: NodeId, moves: &[(Cell, f32)]) -> Option<NodeId> {
        let mut first = None;
        for &(cell, prior) in moves {
            self.position.play(cell);
            let (ply, plain) =
                (self.position.ply(), static_bounds(self.position, self.tree.hero()));
            self.position.undo();
            let bounds = plain.meet(self.inherited_bounds(node));
            let child = self.tree.add_child(node, NodeData::new(cell, ply, prior, bounds));
            first.get_or_insert(child);
        }
        if self.tree.children(node).count() == self.position.game().legal_moves().len() {
            (self.tree[node].is_complete, self.tree[node].next_prior) = (true, None);
        }
        self.back_up(node);
        first
    }
}
