//! What a move is worth to the player who makes it.

use super::arena::Tree;
use super::node::NodeId;
use crate::rules::{Move, PlayerId};
use crate::search::bounds::Bounds;
use crate::search::score::Score;

impl Tree {
    /// The move that leads to a node. The root has none.
    pub fn last_move(&self, id: NodeId) -> Option<Move> {
        self[id].parent.map(|_| self.move_to(id))
    }

    pub(super) fn move_to(&self, id: NodeId) -> Move {
        self.rules().placement().move_to(self[id].cell)
    }

    /// Who made the move that leads to a node other than the root.
    pub(super) fn mover_of(&self, id: NodeId) -> PlayerId {
        self.game.mover_at(self[id].ply as usize - 1)
    }

    /// Who is to move at a node.
    pub(super) fn mover_at(&self, id: NodeId) -> PlayerId {
        self.game.mover_at(self[id].ply as usize)
    }

    pub(super) fn bounds_for_mover(&self, id: NodeId) -> Bounds {
        self.bounds_for(id, self.mover_of(id))
    }

    /// Whether the move's estimate rests on anything.
    pub fn is_searched(&self, id: NodeId) -> bool {
        let node = &self[id];
        node.playouts > 0
            || node.rating.is_some()
            || node.ending.is_some()
            || self.bounds_for_mover(id).high < 0
    }

    /// The score of the move that leads to a node other than the root.
    pub fn score(&self, id: NodeId) -> Score {
        let (node, rules, bounds) = (&self[id], self.rules(), self.bounds_for_mover(id));
        let mut estimate = self.expected_share(id);
        if node.ending.is_none() && node.playouts > 0 && bounds.low < 0 {
            // The hero's head start steers the search, but is no part of the position.
            let (lead, rivals) =
                (self.tuning.head_start(rules).exp(), rules.players() as f32 - 1.0);
            let is_heros = self.mover_of(id) == self.hero();
            let against = if is_heros { lead } else { rivals / (rivals - 1.0 + lead) };
            estimate /= estimate + (1.0 - estimate) * against;
        }
        if node.rating.is_none() && self.sharpness != 1.0 {
            let [own, rivals] =
                [estimate, 1.0 - estimate].map(|it| it.max(0.0).powf(self.sharpness));
            estimate = own / (own + rivals);
        }
        Score {
            proof: bounds.proof(&self.game, node.ply as usize - 1),
            estimate,
            searched: self.is_searched(id),
        }
    }

    /// The move's rating, or else its playouts' mean, kept within what is proven.
    pub(super) fn expected_share(&self, id: NodeId) -> f32 {
        let (node, bounds, drawn) =
            (&self[id], self.bounds_for_mover(id), self.rules().fair_share());
        let found =
            node.rating.map(|rating| rating.share).or((node.playouts > 0).then_some(node.mean));
        let ending = node.ending.map(|ending| ending.share(self.mover_of(id), self.rules()));
        match ending.or(found).unwrap_or(drawn) {
            _ if bounds.high < 0 => 0.0,
            share if bounds.high == 0 => share.min(drawn),
            share if bounds.low == 0 => share.max(drawn),
            share => share,
        }
    }
}
