//! How proven bounds travel through the tree: up by minimax, as in MCTS-Solver, and down to the
//! children. `position` always stands at the node in question.

use super::Tree;
use super::node::NodeId;
use crate::search::bounds::Bounds;
use crate::search::position::{Position, unblocked_bounds};

/// All that the moves without a node add to a node's bounds, once its forced moves have theirs.
pub(super) fn untried_bounds(tree: &Tree, position: &Position) -> Bounds {
    let must_block = position.winning_move().is_none() && !position.blocks().is_empty();
    if must_block { unblocked_bounds(position, tree.root_player()) } else { Bounds::UNKNOWN }
}

/// What a node's bounds say of each of its moves: the root player has none that gets more, and
/// a rival none that leaves the root player less.
pub(super) fn inherited_bounds(tree: &Tree, node: NodeId) -> Bounds {
    let own = tree[node].bounds;
    if tree.mover_at(node) == tree.root_player() { own.ceiling() } else { own.floor() }
}

/// Tightens the children that were made before the node's proof.
pub(super) fn pass_bounds_down(tree: &mut Tree, node: NodeId) {
    let bounds = inherited_bounds(tree, node);
    for child in tree.children(node).collect::<Vec<_>>() {
        tree[child].tighten(bounds);
    }
}

/// Derives a node's bounds and ending from its children.
pub(super) fn back_up_bounds(tree: &mut Tree, position: &Position, node: NodeId) {
    debug_assert_eq!(position.ply(), tree[node].ply as usize, "the position is elsewhere");
    // With no child, even a needed block is among the untried moves.
    if tree.children(node).next().is_some() {
        back_up_bounds_with(tree, node, untried_bounds(tree, position));
    }
}

/// The same wherever the position stands, given the node's [`untried_bounds`].
pub(super) fn back_up_bounds_with(tree: &mut Tree, node: NodeId, untried: Bounds) {
    let untried = Some(untried).filter(|_| !tree[node].is_complete);
    let moves = tree.children(node).map(|child| tree[child].bounds).chain(untried);
    let bounds = Bounds::of_choice(tree.rules(), tree.root_player(), tree.mover_at(node), moves);
    let all_known = tree[node].next_prior.is_none()
        && tree.children(node).all(|child| tree[child].ending.is_some());
    let best = tree.best_ending(node);
    tree[node].has_finished_child = best.is_some();
    if let Some((ending, known)) = best
        && (all_known || known == 1.0)
    {
        tree[node].ending = Some(ending);
    }
    tree[node].tighten(bounds);
}
