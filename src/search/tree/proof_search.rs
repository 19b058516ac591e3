//! A depth-first null-window search of the lazy tree. It finds the distances and the moves of
//! results that are already proven.

use super::mcts::Mcts;
use super::node::NodeId;
use crate::rules::Replay;
use crate::search::bounds::Value;
use crate::search::position::static_bounds;

/// Tries to settle whether the root player gets at least `value` from a move.
pub(super) fn prove_child(mcts: &mut Mcts, node: NodeId, child: NodeId, value: Value) {
    let before = mcts.budget.nodes;
    mcts.budget.nodes += 1;
    mcts.position.play(mcts.tree[child].cell);
    prove(mcts, child, value);
    mcts.position.undo();
    mcts.update_bounds(node);
    let work = mcts.budget.nodes - before;
    if node == NodeId::ROOT {
        mcts.tree.add_work(child, work)
    } else {
        mcts.tree[child].searched += work
    }
}

fn prove(mcts: &mut Mcts, node: NodeId, value: Value) {
    let plain = static_bounds(mcts.position, mcts.tree.root_player());
    mcts.tree[node].tighten(plain);
    let mut last = None;
    while mcts.tree[node].bounds.low < value && value <= mcts.tree[node].bounds.high {
        if mcts.budget.is_spent() || mcts.is_at_horizon() {
            return;
        }
        last = mcts.tree.child_after(node, last).or_else(|| mcts.widen(node));
        let Some(child) = last else { return };
        prove_child(mcts, node, child, value);
    }
}

/// Searches a node's moves for one that gets its player `value`. Among three or more, that
/// player must be the root player.
pub(super) fn find_move_worth(mcts: &mut Mcts, node: NodeId, value: Value) {
    let asked = if mcts.position.mover() == mcts.tree.root_player() { value } else { 1 - value };
    let mut last = None;
    while !mcts.budget.is_spent() {
        last = mcts.tree.child_after(node, last).or_else(|| mcts.widen(node));
        let Some(child) = last else { return };
        let before = mcts.budget.nodes;
        prove_child(mcts, node, child, asked);
        mcts.tree.add_work(node, mcts.budget.nodes - before);
        if mcts.tree.bounds_for_mover(child).low >= value {
            return;
        }
    }
}
