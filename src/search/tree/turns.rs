//! More threads for the lazy tree. All grow the one tree: each in its turn walks it, and hands it
//! on while evaluating the position that it has come to.

use std::sync::{Mutex, TryLockError};

use super::arena::Tree;
use super::explorer::Explorer;
use super::node::NodeId;

/// Makes playouts in the shared tree, under each node that `next` names: the root or one of its
/// children. Between turns the explorer holds a spare tree.
pub(super) fn take_turns<'a, Owner>(
    owner: &mut Owner,
    explorer_of: fn(&mut Owner) -> &mut Explorer<'a>,
    shared: &Mutex<Tree>,
    mut next: impl FnMut(&mut Owner) -> Option<NodeId>,
) {
    let mut leaf = None;
    loop {
        let mut tree = match shared.try_lock() {
            Ok(tree) => tree,
            // A turn is over sooner than a sleeping thread could be woken.
            Err(TryLockError::WouldBlock) => {
                std::thread::yield_now();
                continue;
            }
            Err(TryLockError::Poisoned(_)) => return,
        };
        std::mem::swap(explorer_of(owner).tree, &mut tree);
        leaf.inspect(|&leaf| explorer_of(owner).ascend(leaf));
        let (start, explorer) = (next(owner), explorer_of(owner));
        leaf = start.map(|start| explorer.descend(start));
        let ending = leaf.map(|leaf| explorer.tree[leaf].ending);
        std::mem::swap(explorer.tree, &mut tree);
        drop(tree);
        let Some(ending) = ending else { return };
        explorer.judge(ending);
    }
}
