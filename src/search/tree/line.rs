//! Takes the expected line on to the end of the game, where that is known.

use super::host::{Host, Searcher};
use super::node::NodeId;
use crate::rules::Replay;

impl Host<'_> {
    /// Follows the best children from the root, and finds one wherever a proof has none to show.
    pub(super) fn complete_line(&mut self, searchers: &mut [&mut dyn Searcher]) {
        while let Some(next) = self.explorer.tree.best_child(self.node) {
            self.explorer.position.play(self.explorer.tree[next].cell);
            self.node = next;
            if self.game().outcome().is_some() {
                break;
            }
            if self.explorer.tree[next].bounds.outcome().is_some() {
                self.find_proven_move(searchers);
            }
        }
        self.explorer.return_to_root(self.node);
        self.node = NodeId::ROOT;
    }

    fn find_proven_move(&mut self, searchers: &mut [&mut dyn Searcher]) {
        // A win or a block needs no search, and no limit is worth a line without its last move.
        let (position, may_go_on) = (&*self.explorer.position, !self.explorer.is_at_horizon());
        let can_win = position.winning_cell(position.mover()).is_some();
        if (can_win || (may_go_on && self.is_forced()))
            && self.explorer.tree.children(self.node).next().is_none()
        {
            self.explorer.add_move(self.node);
        }
        if self.game().rules().players() == 2 {
            // Against one rival, a forced move is the one that gets the result.
            let forced = self.explorer.position.urgent_cell().filter(|_| may_go_on);
            self.record_proof(self.bounds(), forced);
        }
        for searcher in searchers.iter_mut().take_while(|_| may_go_on) {
            if self.lacks_its_move() {
                searcher.extend_line(self);
            }
        }
    }

    /// Whether no child is known to get the result that is proven here.
    fn lacks_its_move(&self) -> bool {
        let (tree, own) = (&*self.explorer.tree, self.bounds());
        let falls_short = |best| own.is_exact() && tree.bounds_for_mover(best).low < own.low;
        tree.best_child(self.node).is_none_or(falls_short)
    }
}
