//! The policy that a network should learn from a search.
//!
//! Visit counts alone would mislead it: simulations stop going to a move once its result is known,
//! and stop altogether once the root's is.

use super::backup::pass_bounds_down;
use super::mcts::Mcts;
use super::node::NodeId;
use super::proof_search::prove_child;
use super::{MoveRank, ROOT, Tree};

/// The nodes in which to show that a move wins as soon as the best, or also keeps a proven draw.
/// Set by hand.
const NODES_PER_MOVE: u64 = 64;

/// The root's moves that get a part of the target, with their weights. The position is at the root.
pub(super) fn policy_target(mcts: &mut Mcts) -> Vec<(NodeId, f32)> {
    if mcts.tree[ROOT].ending.is_some() {
        find_equal_moves(mcts);
    }
    // The last simulation may have refuted the only move tried.
    while mcts.tree.children(ROOT).all(|child| loses(mcts.tree, child))
        && mcts.widen(ROOT).is_some()
    {}
    let tree = &*mcts.tree;
    let is_open = |&id: &NodeId| tree[id].ending.is_none() && !loses(tree, id);
    let mut open: Vec<_> = tree.children(ROOT).filter(is_open).collect();
    let favourite = open.iter().max_by_key(|&&id| tree[id].simulations);
    let estimate = favourite.map(|&id| tree.expected_share(id));

    let mut known = tree.ranking(ROOT);
    known.retain(|(id, _)| !is_open(id));
    if let Some(&(best, rank)) = known.first()
        && estimate.is_none_or(|estimate| {
            !loses(tree, best)
                && (tree[ROOT].ending.is_some() || tree.expected_share(best) >= estimate)
        })
    {
        return known.iter().filter(|it| it.1 == rank).map(|it| (it.0, 1.0)).collect();
    }

    // A move that cannot lose is given up only for one that promises more than a draw.
    let is_safe = |&id: &NodeId| tree[id].bounds.low >= 0;
    if estimate <= Some(tree.rules().fair_share()) && open.iter().any(is_safe) {
        open.retain(is_safe);
    }
    let least = open.iter().all(|&id| tree[id].simulations == 0).into();
    let visits = open.into_iter().map(|id| (id, tree[id].simulations.max(least) as f32));
    visits.filter(|&(_, visits)| visits > 0.0).collect()
}

fn loses(tree: &Tree, child: NodeId) -> bool {
    matches!(tree.rank_of(child, false), MoveRank::Loses(..) | MoveRank::LosesUnlessHelped)
}

/// Gives each move of a decided root a node, and a short search for a proof that it is as good as
/// the best. In a lost game, the search is for a proof that it loses sooner.
fn find_equal_moves(mcts: &mut Mcts) {
    mcts.add_every_move();
    pass_bounds_down(mcts.tree, ROOT);
    for child in mcts.tree.ranked_children(ROOT) {
        let root = mcts.tree[ROOT].bounds;
        let value = if root.high < 0 { root.high } else { root.low.max(0) };
        mcts.budget.node_limit = Some(mcts.budget.nodes + NODES_PER_MOVE);
        prove_child(mcts, ROOT, child, value);
    }
    mcts.budget.node_limit = None;
}
