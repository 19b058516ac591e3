//! What the tree knows of one position.

use std::num::NonZeroU32;

use crate::rules::{Cell, Outcome};
use crate::search::bounds::Bounds;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(NonZeroU32);

impl NodeId {
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    pub(super) fn new(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A searcher's opinion of a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rating {
    /// The mover's expected share. Below the first rank it may be only the most that the move gets.
    pub share: f32,
    /// Its place in the searcher's order of the node's moves, from 0.
    pub rank: u16,
}

/// A node holds the move that leads to it, not a board.
#[derive(Clone, Debug)]
pub(crate) struct NodeData {
    pub cell: Cell,
    /// The moves played, this one included.
    pub(super) ply: u32,
    pub parent: Option<NodeId>,
    pub(super) first_child: Option<NodeId>,
    pub(super) next_sibling: Option<NodeId>,
    pub prior: f32,
    /// The prior of the best move that has no node yet. `None` once no move is worth adding.
    pub(super) next_prior: Option<f32>,
    /// Whether every legal move has a node.
    pub(super) is_complete: bool,
    pub(super) simulations: u32,
    /// The simulations that have selected this node, and have not been backpropagated yet.
    pub(super) virtual_losses: u16,
    /// The simulations' mean share of the game, for the player who made the move.
    pub(super) mean: f32,
    /// The other work under it: positions seen by searchers and by the search for proofs.
    pub(super) searched: u64,
    pub(super) rating: Option<Rating>,
    /// What is proven, for the player to move at the root.
    pub(super) bounds: Bounds,
    /// How the game ends under max-n, where each player does best for themselves. With three or more
    /// players that can be known without being a proof.
    pub(super) ending: Option<Outcome>,
    /// Whether any child had an ending when this node's bounds were last derived from theirs.
    pub(super) has_finished_child: bool,
}

impl NodeData {
    pub(super) fn new(cell: Cell, ply: usize, prior: f32, bounds: Bounds) -> Self {
        Self {
            cell,
            ply: ply as u32,
            parent: None,
            first_child: None,
            next_sibling: None,
            prior,
            next_prior: Some(1.0),
            is_complete: false,
            simulations: 0,
            virtual_losses: 0,
            mean: 0.0,
            searched: 0,
            rating: None,
            bounds,
            ending: bounds.outcome(),
            has_finished_child: false,
        }
    }

    /// A move with no rating comes last.
    pub(super) fn rated_rank(&self) -> u16 {
        self.rating.map_or(u16::MAX, |rating| rating.rank)
    }

    pub(super) fn add_simulation(&mut self, share: f32) {
        self.simulations = self.simulations.saturating_add(1);
        self.mean += (share - self.mean) / self.simulations as f32;
    }

    pub(super) fn tighten(&mut self, bounds: Bounds) {
        self.bounds = self.bounds.meet(bounds);
        debug_assert!(self.bounds.low <= self.bounds.high, "two proofs disagree: {self:?}");
        self.ending = self.bounds.outcome().or(self.ending);
    }
}
