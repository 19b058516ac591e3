//! The lazy tree's storage: an arena of nodes that hold a move each.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::Score;
use super::bounds::Bounds;
use super::eval::playout::tuning::{AGAINST_BEST_PLAY, Tuning};
use crate::rules::{Cell, Outcome, PlayerId, Rules, TurnOrder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(NonZeroU32);

impl NodeId {
    pub const ROOT: Self = Self(NonZeroU32::MIN);
}

#[derive(Clone, Debug)]
pub(crate) struct NodeData {
    /// The move that leads here.
    pub cell: Cell,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    pub visits: u32,
    /// The mean share of the game, for the player who made the move.
    pub mean: f32,
    pub prior: f32,
    /// The prior of the best move that has no node yet. `None` once no move is left to add.
    pub next_prior: Option<f32>,
    pub bounds: Bounds,
    /// Whether every legal move has a node.
    pub is_complete: bool,
    /// How the game ends if each player does best for themselves. With three or more players
    /// that can be known without being a proof.
    pub ending: Option<Outcome>,
}

impl NodeData {
    pub fn new(cell: Cell, prior: f32, bounds: Bounds) -> Self {
        Self {
            cell,
            first_child: None,
            next_sibling: None,
            visits: 0,
            mean: 0.0,
            prior,
            next_prior: Some(1.0),
            bounds,
            is_complete: false,
            ending: bounds.outcome(),
        }
    }

    pub fn record(&mut self, share: f32) {
        self.visits = self.visits.saturating_add(1);
        self.mean += (share - self.mean) / self.visits as f32;
    }

    /// Adds what another tree has found about the same move.
    pub fn absorb(&mut self, other: &Self) {
        self.visits = self.visits.saturating_add(other.visits);
        self.mean += (other.mean - self.mean) * other.visits as f32 / self.visits.max(1) as f32;
        self.ending = self.ending.or(other.ending);
        self.tighten(other.bounds);
    }

    pub fn tighten(&mut self, bounds: Bounds) {
        self.bounds = self.bounds.meet(bounds);
        self.ending = self.bounds.outcome().or(self.ending);
    }
}

/// A player's share of a finished game.
pub(crate) fn share(rules: Rules, outcome: Outcome, player: PlayerId) -> f32 {
    match outcome {
        Outcome::Won(winner) => f32::from(winner == player),
        Outcome::Draw => 1.0 / rules.players() as f32,
    }
}

#[derive(Clone)]
pub(crate) struct Tree {
    nodes: Vec<NodeData>,
    capacity: usize,
    pub rules: Rules,
    turns: TurnOrder,
    /// The moves played before the root. Its player to move is the hero of all bounds.
    pub ply: usize,
    /// What the last search used.
    pub tuning: &'static Tuning,
    /// Whether the means are a search's ratings, and not those of playouts.
    pub is_rated: bool,
}

impl Tree {
    pub fn new(rules: Rules, ply: usize) -> Self {
        let root = NodeData::new(Cell::new(0, 0), 1.0, Bounds::UNKNOWN);
        Self {
            nodes: vec![root],
            capacity: 1,
            rules,
            turns: TurnOrder::new(rules),
            ply,
            tuning: &AGAINST_BEST_PLAY,
            is_rated: false,
        }
    }

    pub fn hero(&self) -> PlayerId {
        self.turns.mover_at(self.ply)
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Caps the arena. Moving the root copies a subtree, so the arena gets half.
    pub fn cap(&mut self, bytes: usize) {
        self.capacity = (bytes / 2 / size_of::<NodeData>()).clamp(1, u32::MAX as usize / 2);
        if self.len() > self.capacity {
            *self = Self { capacity: self.capacity, ..Self::new(self.rules, self.ply) };
        }
    }

    /// The cap.
    pub fn bytes(&self) -> usize {
        self.capacity * 2 * size_of::<NodeData>()
    }

    pub fn is_full(&self) -> bool {
        self.len() >= self.capacity
    }

    /// A node's children, oldest first.
    pub fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(self[parent].first_child, |&child| self[child].next_sibling)
    }

    pub fn add_child(&mut self, parent: NodeId, child: NodeData) -> NodeId {
        let last = self.children(parent).last();
        self.append(parent, last, child)
    }

    fn append(&mut self, parent: NodeId, last: Option<NodeId>, child: NodeData) -> NodeId {
        let id = NodeId(NonZeroU32::MIN.saturating_add(self.len() as u32));
        self.nodes.push(child);
        match last {
            Some(last) => self[last].next_sibling = Some(id),
            None => self[parent].first_child = Some(id),
        }
        id
    }

    /// Moves the root on by some moves, keeping what lies under them.
    pub fn advance(&mut self, moves: &[Cell]) {
        if moves.is_empty() {
            return;
        }
        let mut next = Self::new(self.rules, self.ply + moves.len());
        let child = |node, cell| self.children(node).find(|&child| self[child].cell == cell);
        if let Some(root) = moves.iter().try_fold(NodeId::ROOT, |node, &cell| child(node, cell)) {
            let hero = next.hero();
            let carry_over = |id: NodeId| {
                let bounds = self.bounds_for(id, hero);
                NodeData { bounds, first_child: None, next_sibling: None, ..self[id] }
            };
            next[NodeId::ROOT] = carry_over(root);
            let mut pending = vec![(root, NodeId::ROOT)];
            while let Some((original, copy)) = pending.pop() {
                let mut last = None;
                for child in self.children(original) {
                    let id = next.append(copy, last, carry_over(child));
                    pending.push((child, id));
                    last = Some(id);
                }
            }
        }
        *self = next;
    }

    /// What is proven of the move that leads to a node `depth` plies down, for its player.
    pub fn bounds_for_mover(&self, id: NodeId, depth: usize) -> Bounds {
        self.bounds_for(id, self.turns.mover_at(self.ply + depth - 1))
    }

    fn bounds_for(&self, id: NodeId, player: PlayerId) -> Bounds {
        match self.rules.players() {
            _ if player == self.hero() => self[id].bounds,
            2 => self[id].bounds.reversed(),
            _ => Bounds::UNKNOWN,
        }
    }

    /// The score of the move that leads to a node `depth` plies down, for the player who makes it.
    pub fn score(&self, id: NodeId, depth: usize) -> Score {
        let (ply, mut estimate) = (self.ply + depth - 1, self.expected_share(id, depth));
        let bounds = self.bounds_for_mover(id, depth);
        if self[id].ending.is_none() && self[id].visits > 0 && bounds.low < 0 {
            // The hero's head start steers the search, but is no part of the position.
            let (lead, rivals) =
                (self.tuning.head_start(self.rules).exp(), self.rules.players() as f32 - 1.0);
            let is_heros = self.turns.mover_at(ply) == self.hero();
            let against = if is_heros { lead } else { rivals / (rivals - 1.0 + lead) };
            estimate /= estimate + (1.0 - estimate) * against;
        }
        Score { proof: bounds.proof(self.rules, ply), estimate }
    }

    /// The same move's mean result, kept within what is proven.
    pub fn expected_share(&self, id: NodeId, depth: usize) -> f32 {
        let (node, mover) = (&self[id], self.turns.mover_at(self.ply + depth - 1));
        let bounds = self.bounds_for_mover(id, depth);
        let drawn = share(self.rules, Outcome::Draw, mover);
        match node.ending {
            _ if bounds.high < 0 => 0.0,
            Some(ending) => share(self.rules, ending, mover),
            None if node.visits == 0 => drawn,
            None if bounds.low == 0 => node.mean.max(drawn),
            None if bounds.high == 0 => node.mean.min(drawn),
            None => node.mean,
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = NodeData;

    fn index(&self, id: NodeId) -> &NodeData {
        &self.nodes[id.0.get() as usize - 1]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut NodeData {
        &mut self.nodes[id.0.get() as usize - 1]
    }
}
