//! Which move is best, given what the tree knows.

use std::cmp::Ordering;

use rand::seq::IteratorRandom;

use super::arena::Tree;
use super::node::NodeId;
use crate::platform::Random;
use crate::rules::Cell;
use crate::search::bounds::Value;

const ROOT: NodeId = NodeId::ROOT;
/// Keeps the doubt about a move with no playouts finite. Set by hand.
const PRIOR_PLAYOUTS: f32 = 0.5;

/// How good a move is for the player who makes it. Later variants are better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Merit {
    /// At the latest, and at the soonest.
    Loses(Value, Value),
    /// Loses unless a third player helps.
    Hopeless,
    /// A searcher rated other moves, and not this one.
    PassedOver,
    Open {
        /// Against one rival, a proof that the game is not lost is never given up for an estimate.
        keeps_draw: bool,
        sure_share: f32,
        is_safe: bool,
        may_win: bool,
    },
    Wins(Value),
}

impl Tree {
    fn merit(&self, id: NodeId, has_rated_sibling: bool) -> Merit {
        let (node, bounds, estimate) =
            (&self[id], self.bounds_for_mover(id), self.expected_share(id));
        let (is_safe, is_judged) =
            (bounds.low == 0, node.ending.is_some() || node.rating.is_some());
        if bounds.low > 0 {
            Merit::Wins(bounds.low)
        } else if bounds.high < 0 {
            Merit::Loses(bounds.high, bounds.low)
        } else if node.ending.is_some() && estimate == 0.0 {
            Merit::Hopeless
        } else if has_rated_sibling && !is_judged && !is_safe {
            Merit::PassedOver
        } else {
            let doubt = if is_judged {
                0.0
            } else {
                self.tuning.doubt * (node.playouts as f32 + PRIOR_PLAYOUTS).powf(-0.5)
            };
            let floor = if is_safe { self.rules().fair_share() } else { f32::MIN };
            Merit::Open {
                keeps_draw: is_safe && self.rules().players() == 2,
                sure_share: (estimate - doubt).max(floor),
                is_safe,
                may_win: bounds.high > 0,
            }
        }
    }

    /// A node's children with their merits, best first. Equals stand in a searcher's order.
    fn ranking(&self, node: NodeId) -> Vec<(NodeId, Merit)> {
        let is_rated = self.children(node).any(|child| self[child].rating.is_some());
        let mut ranking: Vec<_> =
            self.children(node).map(|id| (id, self.merit(id, is_rated))).collect();
        let rank = |id: NodeId| self[id].rating.map_or(u16::MAX, |rating| rating.rank);
        ranking.sort_by(|a, b| {
            b.1.partial_cmp(&a.1).unwrap_or(Ordering::Equal).then(rank(a.0).cmp(&rank(b.0)))
        });
        ranking
    }

    pub(super) fn ranked_children(&self, node: NodeId) -> Vec<NodeId> {
        self.ranking(node).into_iter().map(|(id, _)| id).collect()
    }

    /// At the root, the move that was played. Where a result is proven, only a move that is known
    /// to keep it will do.
    pub(super) fn best_child(&self, node: NodeId) -> Option<NodeId> {
        let (own, mover) = (self[node].bounds, self.mover_at(node));
        let is_safe = self.bounds_for(node, mover).low == 0;
        let keeps_it = |&child: &NodeId| match self[child].bounds {
            bounds if own.low > 0 => bounds.low >= own.low,
            bounds if own.high < 0 => bounds.high <= own.high,
            _ => !is_safe || self.bounds_for_mover(child).low >= 0,
        };
        self.chosen
            .filter(|_| node == ROOT)
            .or_else(|| self.ranked_children(node).into_iter().find(keeps_it))
    }

    /// A node, its best child, and so on.
    pub(super) fn line_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(first), |&node| self.best_child(node))
    }

    /// The move to play. An `urgent` win or block comes first, even in a lost game. Once a win is
    /// ruled out, it is a random one of the moves that are proven equally good.
    pub(super) fn choose(&self, urgent: Option<Cell>, random: &mut Random) -> Option<NodeId> {
        if let Some(forced) = urgent.and_then(|cell| self.child(ROOT, cell)) {
            return Some(forced);
        }
        let ranking = self.ranking(ROOT);
        let &(best, top) = ranking.first()?;
        if self[ROOT].bounds.high > 0 {
            let is_unproven = |&id: &NodeId| {
                matches!(self.merit(id, false), Merit::Open { is_safe: false, may_win: true, .. })
            };
            // Ratings can't tell first moves apart.
            let goes_by_prior = self[best].rating.is_some()
                && self.game.squares().next().is_none()
                && is_unproven(&best);
            let likeliest = self.children(ROOT).next().filter(is_unproven);
            return likeliest.filter(|_| goes_by_prior).or(Some(best));
        }
        if self[best].rating.is_some() && self[best].ending.is_none() {
            return Some(best);
        }
        // Misère can be proven lost from the first move, against a rival who doesn't know how to win it.
        if self.rules().is_misere() && self[best].bounds.high < 0 {
            let lasts = |&id: &NodeId| self[id].bounds.high == self[best].bounds.high;
            return self
                .children(ROOT)
                .filter(lasts)
                .max_by(|&a, &b| self[a].prior.total_cmp(&self[b].prior));
        }
        ranking.into_iter().filter(|&(_, merit)| merit == top).map(|(id, _)| id).choose(random)
    }
}
