//! The one interface through which the book, the solver and the other searchers serve the tree.

use std::time::Duration;

use super::analysis::Analysis;
use super::backup::untried_bounds;
use super::mcts::Mcts;
use super::node::{NodeId, Rating};
use crate::platform::Random;
use crate::rules::{Cell, Game, Replay};
use crate::search::bounds::Bounds;
use crate::search::limits::{Budget, Limits};
use crate::search::position::Position;

const ROOT: NodeId = NodeId::ROOT;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// A specialised search that knows some games better than the tree does.
pub(crate) trait Searcher: Send {
    /// Does ahead of time what would hold up a search, and changes no search's result.
    fn warm_up(&mut self, _: &Game, _: &Limits) {}

    /// Whether it has an evaluation of its own, which would overrule an embedder's.
    fn evaluates(&self) -> bool {
        false
    }

    /// Gets ready for a search. If it takes part, it returns the bytes of the limit that it takes.
    fn join(&mut self, game: &Game, budget: &Budget) -> Option<usize>;

    /// Finds out what it can about the root's moves.
    fn search(&mut self, host: &mut Host) -> Verdict;

    /// Looks for the best move further down the principal variation, where the result is already proven.
    fn extend_pv(&mut self, host: &mut Host);
}

/// What is left to do after a searcher.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The next searcher goes on, and after the last the tree's own simulations.
    Open,
    /// The moves are rated, so simulations have nothing to add.
    Rated,
    /// One of the moves that it has proven must be played.
    Final,
}

/// A searcher's opinion of one move.
pub(crate) struct RatedMove {
    /// The principal variation, starting with the move.
    pub pv: Vec<Cell>,
    /// The mover's expected share.
    pub share: f32,
    /// What is proven for the mover, of the move and of each position of the variation.
    pub bounds: Bounds,
    /// The work under the move that has not been reported before.
    pub nodes: u64,
}

/// The tree as a searcher sees it, standing at one node. All bounds are for the player to move there.
pub(crate) struct Host<'a> {
    pub(super) mcts: Mcts<'a>,
    pub(super) node: NodeId,
    /// The root's win or block, and what is proven of its moves that have no node.
    pub(super) urgent: Option<Cell>,
    untried: Bounds,
    /// In a crowd the bounds can't say this, since a win may still come with a rival's help.
    has_no_forced_win: bool,
    progress: &'a mut dyn FnMut(&Analysis),
    next_report: Duration,
    /// A copy of the generator that will choose the move, so that reports agree with that choice.
    random: Random,
}

impl<'a> Host<'a> {
    pub(super) fn new(
        mcts: Mcts<'a>,
        random: Random,
        progress: &'a mut dyn FnMut(&Analysis),
    ) -> Self {
        let urgent = mcts.position.forced_move();
        // Before the turn's last piece, a move that is no block may still be followed by one.
        let is_last_piece = mcts.position.game().ends_turn();
        let untried =
            if is_last_piece { untried_bounds(mcts.tree, mcts.position) } else { Bounds::UNKNOWN };
        Self {
            mcts,
            node: ROOT,
            urgent,
            untried,
            has_no_forced_win: false,
            progress,
            next_report: REPORT_INTERVAL,
            random,
        }
    }

    pub fn game(&self) -> &Game {
        self.mcts.position.game()
    }

    /// For a searcher to play on, and to leave as it was.
    pub fn position(&mut self) -> &mut Position {
        self.mcts.position
    }

    pub fn limits(&self) -> &'a Limits {
        self.mcts.budget.limits
    }

    pub fn budget(&mut self) -> &mut Budget<'a> {
        &mut self.mcts.budget
    }

    pub fn is_at_root(&self) -> bool {
        self.node == ROOT
    }

    /// Whether there is a win to take, or one way to block.
    pub fn is_forced(&self) -> bool {
        self.mcts.position.forced_move().is_some()
    }

    pub fn bounds(&self) -> Bounds {
        self.mcts.tree.bounds_for(self.node, self.game().turn())
    }

    /// Whether it is proven how the whole search's game ends.
    pub fn is_decided(&self) -> bool {
        self.mcts.tree[ROOT].ending.is_some()
    }

    /// The moves that have nodes, best first.
    pub fn moves(&self) -> Vec<(Cell, Bounds)> {
        let tree = &*self.mcts.tree;
        let children = tree.ranked_children(self.node).into_iter();
        children.map(|child| (tree[child].cell, tree.bounds_for_mover(child))).collect()
    }

    /// At the root, gives every move a node, as far as the budget goes.
    pub fn add_every_move(&mut self) {
        if self.is_at_root() {
            self.mcts.add_every_move();
        }
    }

    /// Stands at the node after a move for a while, if there is room for one.
    pub fn after<T>(&mut self, cell: Cell, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let parent = self.node;
        self.node = self.mcts.child_at(parent, cell)?;
        self.mcts.position.play(cell);
        let result = work(self);
        self.mcts.position.undo();
        self.node = parent;
        self.mcts.update_bounds(parent);
        Some(result)
    }

    /// Counts a searcher's nodes as work under this one, and reports progress if that is due.
    pub fn count(&mut self, nodes: u64) {
        self.mcts.budget.nodes += nodes;
        self.mcts.tree.add_work(self.node, nodes);
        self.report();
    }

    /// Records what is proven of the position, and some moves that each get its floor.
    pub fn record_proof(&mut self, bounds: Bounds, best: impl IntoIterator<Item = Cell>) {
        self.tighten(self.node, bounds);
        for cell in best {
            if let Some(child) = self.mcts.child_at(self.node, cell) {
                self.tighten(child, bounds);
            }
        }
        self.add_every_move();
        self.cap_moves(&[], bounds.ceiling());
    }

    /// Records that all the rivals together can keep the root player from winning.
    pub fn rule_out_forced_win(&mut self) {
        self.has_no_forced_win = true;
    }

    /// Records that no move but these gets more than `ceiling`.
    pub fn record_refutation(&mut self, except: &[Cell], ceiling: Bounds) {
        let tree = &*self.mcts.tree;
        let high = |&cell: &Cell| {
            tree.child(self.node, cell)
                .map_or(Bounds::UNKNOWN, |child| tree.bounds_for_mover(child))
                .high
        };
        let best = except.iter().map(high).fold(ceiling.high, i32::max);
        if best < 0 {
            self.tighten(self.node, Bounds { high: best, ..ceiling });
            self.add_every_move();
        }
        self.cap_moves(except, ceiling);
    }

    /// Records a searcher's opinion of some moves, best first, in place of any earlier one.
    pub fn record_ratings(&mut self, moves: &[RatedMove]) {
        self.forget_ratings();
        for (rank, rated) in (0..).zip(moves) {
            let bounds = self.mcts.tree.across(rated.bounds, self.game().turn());
            let rating = Rating { share: rated.share, rank };
            if let Some((child, _)) = self.record_pv(&rated.pv, rating, bounds) {
                self.mcts.tree[child].searched += rated.nodes;
            }
        }
        self.mcts.update_bounds(self.node);
    }

    /// Returns the variation's first node, and how many new nodes lie under it. The bounds are the
    /// root player's.
    fn record_pv(&mut self, pv: &[Cell], rating: Rating, bounds: Bounds) -> Option<(NodeId, u64)> {
        let (&cell, rest) = pv.split_first().filter(|_| !self.mcts.is_at_horizon())?;
        let (child, mover) = (self.mcts.child_at(self.node, cell)?, self.game().turn());
        self.mcts.tree[child].rating = Some(rating);
        self.mcts.tree[child].tighten(bounds);
        if rest.is_empty() {
            return Some((child, 0));
        }
        let below = self.after(cell, |host| {
            let share = if host.game().turn() == mover { rating.share } else { 1.0 - rating.share };
            host.forget_ratings();
            let (next, below) = host.record_pv(rest, Rating { share, rank: 0 }, bounds)?;
            // The searcher doesn't say how its work was spread, but it saw each of these positions.
            let node = &mut host.mcts.tree[next];
            let seen = below + u64::from(node.searched == 0);
            node.searched += seen;
            Some(seen)
        });
        Some((child, below.flatten().unwrap_or(0)))
    }

    fn forget_ratings(&mut self) {
        let (tree, mut last) = (&mut *self.mcts.tree, None);
        while let Some(child) = tree.child_after(self.node, last) {
            (tree[child].rating, last) = (None, Some(child));
        }
    }

    fn cap_moves(&mut self, except: &[Cell], ceiling: Bounds) {
        for child in self.mcts.tree.children(self.node).collect::<Vec<_>>() {
            if !except.contains(&self.mcts.tree[child].cell) {
                self.tighten(child, ceiling);
            }
        }
        self.mcts.update_bounds(self.node);
    }

    fn tighten(&mut self, node: NodeId, bounds: Bounds) {
        let bounds = self.mcts.tree.across(bounds, self.game().turn());
        self.mcts.tree[node].tighten(bounds);
    }

    /// Reports progress if that is due. It changes nothing, or a seeded search would depend on the clock.
    pub(super) fn report(&mut self) {
        let Mcts { tree, budget, .. } = &self.mcts;
        if budget.elapsed() >= self.next_report {
            self.next_report = budget.elapsed() + REPORT_INTERVAL;
            if let Some(best) =
                tree.chosen.or_else(|| tree.choose(self.urgent, &mut self.random.clone()))
            {
                let analysis = self.analysis(best);
                (self.progress)(&analysis);
            }
        }
    }

    pub(super) fn analysis(&self, best: NodeId) -> Analysis {
        Analysis::new(self.mcts.tree, best, self.untried, self.has_no_forced_win, &self.mcts.budget)
    }
}
