//! Which move to play, given what the tree knows.

use rand::seq::IteratorRandom;

use super::Random;
use super::bounds::Value;
use super::tree::{NodeId, Tree};
use crate::rules::Cell;

/// How good a move is for the player who makes it. Later variants are better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Merit {
    /// At the latest, and at the soonest.
    Loses(Value, Value),
    /// Loses unless a third player helps.
    Hopeless,
    Open {
        sure_share: f32,
        is_safe: bool,
        may_win: bool,
    },
    Wins(Value),
}

fn merit(tree: &Tree, id: NodeId, depth: usize) -> Merit {
    let (node, bounds) = (&tree[id], tree.bounds_for_mover(id, depth));
    let estimate = tree.expected_share(id, depth);
    if bounds.low > 0 {
        Merit::Wins(bounds.low)
    } else if bounds.high < 0 {
        Merit::Loses(bounds.high, bounds.low)
    } else if node.ending.is_some() && estimate == 0.0 {
        Merit::Hopeless
    } else {
        let doubt = if node.ending.is_some() || tree.is_rated {
            0.0
        } else {
            tree.tuning.doubt * (node.visits as f32 + 0.5).powf(-0.5)
        };
        let is_safe = bounds.low == 0;
        let floor = if is_safe { 1.0 / tree.rules.players() as f32 } else { f32::MIN };
        Merit::Open { sure_share: (estimate - doubt).max(floor), is_safe, may_win: bounds.high > 0 }
    }
}

/// The children of a node `depth` plies down, best first.
pub(crate) fn ranked_children(tree: &Tree, node: NodeId, depth: usize) -> Vec<NodeId> {
    let mut children: Vec<_> =
        tree.children(node).map(|id| (id, merit(tree, id, depth + 1))).collect();
    children.sort_by(|a, b| b.1.partial_cmp(&a.1).unwrap_or(std::cmp::Ordering::Equal));
    children.into_iter().map(|(id, _)| id).collect()
}

/// The move to play. An `urgent` win or block comes first, even in a lost game. Once a win is
/// ruled out, it is a random one of the equally good moves.
pub(crate) fn choose(tree: &Tree, urgent: Option<Cell>, random: &mut Random) -> Option<NodeId> {
    let ranking = ranked_children(tree, NodeId::ROOT, 0);
    if let Some(&forced) = ranking.iter().find(|&&id| Some(tree[id].cell) == urgent) {
        return Some(forced);
    }
    let best = *ranking.first()?;
    if tree[NodeId::ROOT].bounds.high > 0 {
        // Playouts can't tell first moves apart, so the one on the most lines is the best guess.
        let is_unproven = |&id: &NodeId| {
            matches!(merit(tree, id, 1), Merit::Open { is_safe: false, may_win: true, .. })
        };
        let centre = tree.children(NodeId::ROOT).next().filter(is_unproven);
        return centre.filter(|_| tree.ply == 0 && is_unproven(&best)).or(Some(best));
    }
    let equals = ranking.into_iter().filter(|&id| merit(tree, id, 1) == merit(tree, best, 1));
    match tree.is_rated && tree[best].ending.is_none() {
        // A rating below the best is only the most that its move is worth.
        true => equals.max_by(|&a, &b| tree[a].mean.total_cmp(&tree[b].mean)),
        false => equals.choose(random),
    }
}

/// The expected line that starts with one of the root's moves.
pub(crate) fn line_from(tree: &Tree, first: NodeId) -> Vec<NodeId> {
    let mut line = vec![first];
    while let Some(&next) = ranked_children(tree, line[line.len() - 1], line.len()).first() {
        line.push(next);
    }
    line
}
