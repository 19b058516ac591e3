//! More threads for the lazy tree. All grow the one tree: each in its turn walks it, and hands it
//! on while it evaluates the position that it has come to, or works out its priors.

use std::sync::{Mutex, TryLockError};

use super::arena::Tree;
use super::explorer::Explorer;
use super::node::NodeId;
use super::selection::Reached;

/// Makes playouts in the shared tree, under each node that `next` names: the root or one of its
/// children. Between turns the explorer holds a spare tree.
pub(super) fn take_turns<'a, Owner>(
    owner: &mut Owner,
    explorer_of: fn(&mut Owner) -> &mut Explorer<'a>,
    shared: &Mutex<Tree>,
    mut next: impl FnMut(&mut Owner) -> Option<NodeId>,
) {
    let mut reached = None;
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
        reached = match reached {
            Some(Reached::Fork(node)) => Some(explorer_of(owner).branch(node)),
            _ => {
                reached.inspect(|_| explorer_of(owner).ascend());
                next(owner).map(|start| explorer_of(owner).start_at(start))
            }
        };
        let explorer = explorer_of(owner);
        let ending = match reached {
            Some(Reached::Leaf(leaf)) => explorer.tree[leaf].ending,
            _ => None,
        };
        std::mem::swap(explorer.tree, &mut tree);
        drop(tree);
        match reached {
            Some(Reached::Leaf(_)) => _ = explorer.judge(ending),
            Some(Reached::Fork(node)) => _ = explorer.priors_at(node),
            None => return,
        }
    }
}
