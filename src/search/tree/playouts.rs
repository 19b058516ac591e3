//! Spends the budget on playouts, on one thread or several.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::explorer::Explorer;
use super::host::Host;
use super::node::NodeId;
use super::turns::take_turns;
use crate::platform::with_helpers;
use crate::search::eval::TreeEvaluator;
use crate::search::limits::Stop;

const ROOT: NodeId = NodeId::ROOT;
/// A depth limit is checked after this many playouts, and a forced move gets no more. Set by hand.
const BATCH: u64 = 64;
/// A tree that gains no node in this many playouts counts as fully grown. Set by hand.
const BARREN: u64 = 1000;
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

struct Rounds {
    is_forced: bool,
    count: u64,
    /// The round in which the tree last grew, and its size then.
    grew_at: (u64, usize),
}

impl Host<'_> {
    pub(super) fn run_playouts(&mut self) {
        let tree = &mut *self.explorer.tree;
        if tree.children(ROOT).any(|child| tree[child].rating.is_some()) {
            tree.forget_ratings();
        }
        let is_forced = self.is_forced() && !self.limits().every_move;
        let is_brief = is_forced || self.is_decided() || self.budget().is_spent();
        let copies = self.budget().time.as_micros() * CELLS_PER_MICROSECOND
            / self.game().rules().area() as u128;
        let helpers =
            if is_brief { 0 } else { copies.min(self.limits().usable_threads() as u128 - 1) };
        let mut rounds = Rounds { is_forced, count: 0, grew_at: (0, 0) };
        let forks: Vec<_> = (0..helpers).map_while(|_| self.explorer.evaluator.fork()).collect();
        if forks.is_empty() {
            while let Some(start) = self.next_start(&mut rounds) {
                self.explorer.explore(start);
            }
        } else {
            self.play_out_with_help(forks, &mut rounds);
        }
        self.explorer.retreat(0);
    }

    fn play_out_with_help(&mut self, forks: Vec<Box<dyn TreeEvaluator>>, rounds: &mut Rounds) {
        let Explorer { tree, position, budget, .. } = &mut self.explorer;
        let (part, whole) = (budget.part(forks.len() + 1), budget.node_limit);
        budget.node_limit = part.node_limit.map(|nodes| budget.nodes + nodes);
        let spare = tree.sibling();
        let (shared, done, nodes) =
            (Mutex::new(std::mem::replace(*tree, spare)), Stop::new(), AtomicU64::new(0));
        let helper = |mut fork: Box<dyn TreeEvaluator>| {
            let (mut spare, mut position, budget) =
                (tree.sibling(), position.clone(), part.clone());
            let (shared, done, nodes) = (&shared, &done, &nodes);
            move || {
                let mut explorer = Explorer::new(&mut spare, &mut position, &mut *fork, budget);
                take_turns(
                    &mut explorer,
                    |explorer| explorer,
                    shared,
                    |explorer| {
                        let is_over = done.is_stopped() || explorer.tree[ROOT].ending.is_some();
                        (!is_over && !explorer.budget.is_spent()).then_some(ROOT)
                    },
                );
                nodes.fetch_add(explorer.budget.nodes, Ordering::Relaxed);
            }
        };
        with_helpers(Vec::from_iter(forks.into_iter().map(helper)), || {
            let _done = StopOnDrop(&done);
            take_turns(self, |host| &mut host.explorer, &shared, |host| host.next_start(rounds));
        });
        *self.explorer.tree = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.budget().node_limit = whole;
        self.budget().nodes += nodes.into_inner();
    }

    /// Where the next playout starts, until the budget is spent or the result is known. A forced
    /// move gets only enough for a rough score.
    fn next_start(&mut self, rounds: &mut Rounds) -> Option<NodeId> {
        if self.explorer.tree.len() > rounds.grew_at.1 {
            rounds.grew_at = (rounds.count, self.explorer.tree.len());
        }
        let is_enough = rounds.count > 0
            && rounds.count.is_multiple_of(BATCH)
            && (rounds.is_forced || self.has_reached_depth(rounds.count - rounds.grew_at.0));
        if is_enough || self.budget().is_spent() {
            return None;
        }
        self.report();
        rounds.count += 1;
        let (tree, limits) = (&*self.explorer.tree, self.limits());
        let open = tree.children(ROOT).filter(|&child| tree[child].ending.is_none());
        if limits.every_move && (self.is_decided() || rounds.count.is_multiple_of(2)) {
            return open.min_by_key(|&child| tree[child].playouts);
        }
        let is_neglected = |&child: &NodeId| {
            limits.considered.contains(&tree[child].cell)
                && u64::from(tree[child].playouts).pow(2) < rounds.count
        };
        let neglected = (!limits.considered.is_empty()).then(|| open.clone().find(is_neglected));
        (!self.is_decided()).then(|| neglected.flatten().unwrap_or(ROOT))
    }

    /// A tree that has stopped growing, at its memory cap or for want of moves, never will.
    fn has_reached_depth(&self, barren_playouts: u64) -> bool {
        let tree = &*self.explorer.tree;
        let longest = || tree.children(ROOT).map(|child| tree.line_from(child).count()).max();
        self.limits().depth.is_some()
            && (barren_playouts > BARREN || longest() >= Some(self.explorer.horizon()))
    }
}
