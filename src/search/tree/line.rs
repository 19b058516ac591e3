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
            let position = &*self.explorer.position;
            let Some(mover) = position.game().to_move() else { break };
            let (win, is_lost_at_once) =
                (position.winning_cell(mover), position.threat_count(position.next_mover()) > 1);
            let is_leaf = self.explorer.tree.children(next).next().is_none();
            if is_leaf
                && (win.is_some()
                    || (is_lost_at_once && self.is_proven() && !self.explorer.is_at_horizon()))
            {
                // These need no search, and no limit is worth a line without its last move.
                self.explorer.add_move(next);
            }
            for searcher in searchers.iter_mut() {
                if self.lacks_its_move() && !self.explorer.is_at_horizon() {
                    searcher.extend_line(self);
                }
            }
        }
        self.explorer.return_to_root(self.node);
        self.node = NodeId::ROOT;
    }

    fn is_proven(&self) -> bool {
        self.explorer.tree[self.node].bounds.outcome().is_some()
    }

    /// Whether the result is proven, and no child is known to get it.
    fn lacks_its_move(&self) -> bool {
        let (tree, own) = (&*self.explorer.tree, self.bounds());
        // A loser whose distance is not known has no move that must hold out.
        let least = if own.is_exact() || own.low > 0 { own.low } else { i32::MIN };
        self.is_proven()
            && !tree.children(self.node).any(|child| tree.bounds_for_mover(child).low >= least)
    }
}
