//! Spends the budget on playouts, on one thread or several.

use rand::RngExt;

use super::explorer::Explorer;
use super::helper::Helper;
use super::host::Host;
use super::node::NodeId;
use crate::platform::with_helpers;
use crate::search::limits::Stop;

const ROOT: NodeId = NodeId::ROOT;
/// A depth limit is checked after this many playouts, and a forced move gets no more. Set by hand.
const BATCH: u64 = 64;
/// A tree that gains no node in this many playouts counts as fully grown. Set by hand.
const BARREN: u64 = 1000;

impl Host<'_> {
    pub(super) fn run_playouts(&mut self, helpers: &mut Vec<Helper>) {
        let tree = &mut *self.explorer.tree;
        if tree.children(ROOT).any(|child| tree[child].rating.is_some()) {
            tree.forget_ratings();
        }
        let is_forced = self.is_forced() && !self.limits().every_move;
        let threads = self.limits().usable_threads();
        if threads == 1 || is_forced || self.is_decided() || self.budget().is_spent() {
            return self.play_out(is_forced);
        }
        let Explorer { tree, position, evaluator, random, budget, .. } = &mut self.explorer;
        let forks: Vec<_> = (1..threads).map_while(|_| evaluator.fork(position)).collect();
        helpers.resize_with(forks.len(), || Helper::new(random.random()));
        tree.share_cap(forks.len() + 1);
        let (part, whole, done) = (budget.part(forks.len() + 1), budget.node_limit, &Stop::new());
        budget.node_limit = part.node_limit.map(|nodes| budget.nodes + nodes);
        let jobs: Vec<_> = helpers
            .iter_mut()
            .zip(forks)
            .map(|(helper, fork)| {
                let (tree, budget) = (tree.sibling(), part.clone());
                move || helper.help(tree, fork, budget, done)
            })
            .collect();
        with_helpers(jobs, || {
            self.play_out(false);
            done.stop();
        });
        self.budget().node_limit = whole;
        helpers.iter_mut().for_each(|helper| helper.report_to(&mut self.explorer));
    }

    /// Goes on until the budget is spent or the result is known. A forced move gets only enough
    /// for a rough score.
    fn play_out(&mut self, is_forced: bool) {
        let every_move = self.limits().every_move;
        let mut grew_at = (0, 0);
        for round in 1_u64.. {
            if self.budget().is_spent() {
                return;
            }
            let tree = &*self.explorer.tree;
            if every_move && (self.is_decided() || round % 2 == 0) {
                let open = tree.children(ROOT).filter(|&child| tree[child].ending.is_none());
                match open.min_by_key(|&child| tree[child].playouts) {
                    Some(neglected) => self.explorer.explore_child(ROOT, neglected),
                    None => return,
                }
            } else if self.is_decided() {
                return;
            } else {
                self.explorer.explore(ROOT);
            }
            if self.explorer.tree.len() > grew_at.1 {
                grew_at = (round, self.explorer.tree.len());
            }
            if round % BATCH == 0 && (is_forced || self.has_reached_depth(round - grew_at.0)) {
                return;
            }
            self.report();
        }
    }

    /// A tree that has stopped growing, at its memory cap or for want of moves, never will.
    fn has_reached_depth(&self, barren_playouts: u64) -> bool {
        let tree = &*self.explorer.tree;
        let longest = || tree.children(ROOT).map(|child| tree.line_from(child).count()).max();
        self.limits().depth.is_some()
            && (barren_playouts > BARREN || longest() >= Some(self.explorer.horizon()))
    }
}
