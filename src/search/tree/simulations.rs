//! Spends the budget on simulations, on one thread or with tree parallelisation.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError, TryLockError};

use super::Tree;
use super::host::Host;
use super::mcts::{Mcts, Selected};
use super::node::NodeId;
use crate::platform::with_helpers;
use crate::search::eval::TreeEvaluator;
use crate::search::limits::Stop;

const ROOT: NodeId = NodeId::ROOT;
/// A depth limit is checked after this many simulations, and a forced move gets no more. Set by hand.
const BATCH: u64 = 64;
/// A tree that gains no node in this many simulations counts as fully grown. Set by hand.
const FULLY_GROWN_AFTER: u64 = 1000;
/// Each helper needs a copy of the board. This many cells are worth copying for each microsecond of
/// the search, which they then take about a tenth of.
const CELLS_PER_MICROSECOND: u128 = 2;

/// Ends the helpers also if an embedder's evaluator panics.
struct StopOnDrop<'a>(&'a Stop);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

struct Progress {
    is_forced: bool,
    /// The simulations started.
    count: u64,
    /// The count at which the tree last grew, and its size then.
    grew_at: (u64, usize),
}

pub(super) fn run_simulations(host: &mut Host) {
    let tree = &mut *host.mcts.tree;
    if tree.children(ROOT).any(|child| tree[child].rating.is_some()) {
        tree.forget_ratings();
    }
    let is_forced = host.is_forced() && !host.limits().every_move;
    let is_brief = is_forced || host.is_decided() || host.budget().is_spent();
    let copies =
        host.budget().time.as_micros() * CELLS_PER_MICROSECOND / host.game().rules().area() as u128;
    let helpers = if is_brief { 0 } else { copies.min(host.limits().usable_threads() as u128 - 1) };
    let mut progress = Progress { is_forced, count: 0, grew_at: (0, 0) };
    let forks: Vec<_> = (0..helpers).map_while(|_| host.mcts.evaluator.fork()).collect();
    if forks.is_empty() {
        while let Some(start) = next_start(host, &mut progress) {
            host.mcts.simulate(start);
        }
    } else {
        simulate_in_parallel(host, forks, &mut progress);
    }
    host.mcts.unwind_to(0);
    let tree = &*host.mcts.tree;
    debug_assert!(tree.children(ROOT).all(|child| tree[child].virtual_losses == 0));
}

fn simulate_in_parallel(
    host: &mut Host,
    forks: Vec<Box<dyn TreeEvaluator>>,
    progress: &mut Progress,
) {
    let Mcts { tree, position, budget, .. } = &mut host.mcts;
    let (part, whole) = (budget.part(forks.len() + 1), budget.node_limit);
    budget.node_limit = part.node_limit.map(|nodes| budget.nodes + nodes);
    let spare = tree.sibling();
    let (shared, done, nodes) =
        (Mutex::new(std::mem::replace(*tree, spare)), Stop::new(), AtomicU64::new(0));
    let helper = |mut fork: Box<dyn TreeEvaluator>| {
        let (mut spare, mut position, budget) = (tree.sibling(), position.clone(), part.clone());
        let (shared, done, nodes) = (&shared, &done, &nodes);
        move || {
            let mut mcts = Mcts::new(&mut spare, &mut position, &mut *fork, budget);
            simulate_in_shared_tree(
                &mut mcts,
                |mcts| mcts,
                shared,
                |mcts| {
                    let is_over = done.is_stopped() || mcts.tree[ROOT].ending.is_some();
                    (!is_over && !mcts.budget.is_spent()).then_some(ROOT)
                },
            );
            nodes.fetch_add(mcts.budget.nodes, Ordering::Relaxed);
        }
    };
    with_helpers(Vec::from_iter(forks.into_iter().map(helper)), || {
        let _done = StopOnDrop(&done);
        simulate_in_shared_tree(
            host,
            |host| &mut host.mcts,
            &shared,
            |host| next_start(host, progress),
        );
    });
    *host.mcts.tree = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    host.budget().node_limit = whole;
    host.budget().nodes += nodes.into_inner();
}

/// Where the next simulation starts, until the budget is spent or the result is known. A forced
/// move gets only enough for a rough score.
fn next_start(host: &mut Host, progress: &mut Progress) -> Option<NodeId> {
    if host.mcts.tree.len() > progress.grew_at.1 {
        progress.grew_at = (progress.count, host.mcts.tree.len());
    }
    let is_enough = progress.count > 0
        && progress.count.is_multiple_of(BATCH)
        && (progress.is_forced || has_reached_depth(host, progress.count - progress.grew_at.0));
    if is_enough || host.budget().is_spent() {
        return None;
    }
    host.report();
    progress.count += 1;
    let (tree, limits) = (&*host.mcts.tree, host.limits());
    let open = tree.children(ROOT).filter(|&child| tree[child].ending.is_none());
    if limits.every_move && (host.is_decided() || progress.count.is_multiple_of(2)) {
        return open.min_by_key(|&child| tree[child].simulations);
    }
    let is_neglected = |&child: &NodeId| {
        limits.considered.contains(&tree[child].cell)
            && u64::from(tree[child].simulations).pow(2) < progress.count
    };
    let neglected = (!limits.considered.is_empty()).then(|| open.clone().find(is_neglected));
    (!host.is_decided()).then(|| neglected.flatten().unwrap_or(ROOT))
}

/// A tree that has stopped growing, at its memory cap or for want of moves, counts as deep enough.
fn has_reached_depth(host: &Host, since_growth: u64) -> bool {
    let tree = &*host.mcts.tree;
    let longest = || tree.children(ROOT).map(|child| tree.pv_from(child).count()).max();
    host.limits().depth.is_some()
        && (since_growth > FULLY_GROWN_AFTER || longest() >= Some(host.mcts.horizon()))
}

/// Runs simulations under each node that `next` names: the root or one of its children. A thread
/// locks the tree to select and backpropagate, and unlocks it to run the evaluator. Meanwhile its
/// `Mcts` holds a spare tree.
fn simulate_in_shared_tree<'a, Owner>(
    owner: &mut Owner,
    mcts_of: fn(&mut Owner) -> &mut Mcts<'a>,
    shared: &Mutex<Tree>,
    mut next: impl FnMut(&mut Owner) -> Option<NodeId>,
) {
    let mut selected = None;
    loop {
        let mut tree = match shared.try_lock() {
            Ok(tree) => tree,
            // The lock is free again sooner than a sleeping thread could be woken.
            Err(TryLockError::WouldBlock) => {
                std::thread::yield_now();
                continue;
            }
            Err(TryLockError::Poisoned(_)) => return,
        };
        std::mem::swap(mcts_of(owner).tree, &mut tree);
        selected = match selected {
            Some(Selected::Expandable(node)) => Some(mcts_of(owner).expand(node)),
            _ => {
                selected.inspect(|_| mcts_of(owner).backpropagate());
                next(owner).map(|start| mcts_of(owner).start_at(start))
            }
        };
        let mcts = mcts_of(owner);
        let ending = match selected {
            Some(Selected::Leaf(leaf)) => mcts.tree[leaf].ending,
            _ => None,
        };
        std::mem::swap(mcts.tree, &mut tree);
        drop(tree);
        match selected {
            Some(Selected::Leaf(_)) => _ = mcts.evaluate_with_ending(ending),
            Some(Selected::Expandable(node)) => _ = mcts.priors_at(node),
            None => return,
        }
    }
}

/// Each player's mean share over some simulations of a new tree, or their share of the ending if
/// those find it.
pub(crate) fn mean_shares(mut mcts: Mcts, simulations: u64) -> Vec<f32> {
    let mut means = vec![0.0; mcts.shares.len()];
    for count in 1..=simulations {
        if mcts.tree[ROOT].ending.is_none() {
            mcts.simulate(ROOT);
            let pairs = means.iter_mut().zip(&mcts.shares);
            pairs.for_each(|(mean, share)| *mean += (share - *mean) / count as f32);
        }
    }
    mcts.unwind_to(0);
    if mcts.tree[ROOT].ending.is_some() { mcts.evaluate(ROOT).to_vec() } else { means }
}
