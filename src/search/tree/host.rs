//! The one interface through which the book, the solver and the other searchers serve the tree.

use std::time::Duration;

use super::analysis::Analysis;
use super::explorer::Explorer;
use super::node::{NodeId, Rating};
use crate::platform::Random;
use crate::rules::{Cell, Game, Replay};
use crate::search::bounds::Bounds;
use crate::search::limits::{Budget, Limits};
use crate::search::position::Position;

const ROOT: NodeId = NodeId::ROOT;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// A specialist that knows some games better than the tree does.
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

    /// Looks for the best move further down the expected line, where the result is already proven.
    fn extend_line(&mut self, host: &mut Host);
}

/// What is left to do after a searcher.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The next searcher goes on, and after the last the tree's own playouts.
    Open,
    /// The moves are rated, so playouts have nothing to add.
    Rated,
    /// One of the moves that it has proven must be played.
    Final,
}

/// A searcher's opinion of one move.
pub(crate) struct RatedLine {
    /// The move, and the play expected after it.
    pub cells: Vec<Cell>,
    /// The mover's expected share.
    pub share: f32,
    /// What is proven for the mover, of the move and of each position on its line.
    pub bounds: Bounds,
    /// The work under the move that has not been told before.
    pub nodes: u64,
}

/// The tree as a searcher sees it, standing at one node. All bounds are for the player to move there.
pub(crate) struct Host<'a> {
    pub(super) explorer: Explorer<'a>,
    pub(super) node: NodeId,
    /// The root's win or block, and what is proven of its moves that have no node.
    pub(super) urgent: Option<Cell>,
    untried: Bounds,
    /// What a short search chose in a walkover.
    pub(super) first_choice: Option<NodeId>,
    progress: &'a mut dyn FnMut(&Analysis),
    next_report: Duration,
    /// As it will be when the move is chosen.
    random: Random,
}

impl<'a> Host<'a> {
    pub(super) fn new(
        explorer: Explorer<'a>,
        random: Random,
        progress: &'a mut dyn FnMut(&Analysis),
    ) -> Self {
        let urgent = explorer.position.forced_move();
        // Before the turn's last piece, a move that is no block may still be followed by one.
        let is_last_piece = explorer.position.game().ends_turn();
        let untried = if is_last_piece { explorer.untried_bounds() } else { Bounds::UNKNOWN };
        Self {
            explorer,
            node: ROOT,
            urgent,
            untried,
            first_choice: None,
            progress,
            next_report: REPORT_INTERVAL,
            random,
        }
    }

    pub fn game(&self) -> &Game {
        self.explorer.position.game()
    }

    /// For a searcher to play on, and to leave as it was.
    pub fn position(&mut self) -> &mut Position {
        self.explorer.position
    }

    pub fn limits(&self) -> &'a Limits {
        self.explorer.budget.limits
    }

    pub fn budget(&mut self) -> &mut Budget<'a> {
        &mut self.explorer.budget
    }

    pub fn is_at_root(&self) -> bool {
        self.node == ROOT
    }

    /// Whether there is a win to take, or one way to block.
    pub fn is_forced(&self) -> bool {
        self.explorer.position.forced_move().is_some()
    }

    pub fn bounds(&self) -> Bounds {
        self.explorer.tree.bounds_for(self.node, self.game().turn())
    }

    /// Whether it is proven how the whole search's game ends.
    pub fn is_decided(&self) -> bool {
        self.explorer.tree[ROOT].ending.is_some()
    }

    /// The moves that have nodes, best first.
    pub fn moves(&self) -> Vec<(Cell, Bounds)> {
        let tree = &*self.explorer.tree;
        let children = tree.ranked_children(self.node).into_iter();
        children.map(|child| (tree[child].cell, tree.bounds_for_mover(child))).collect()
    }

    /// At the root, gives every move a node, as far as the budget goes.
    pub fn add_every_move(&mut self) {
        if self.is_at_root() {
            self.explorer.add_every_move();
        }
    }

    /// Stands at the node after a move for a while, if there is room for one.
    pub fn after<T>(&mut self, cell: Cell, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let parent = self.node;
        self.node = self.explorer.child_at(parent, cell)?;
        self.explorer.position.play(cell);
        let result = work(self);
        self.explorer.position.undo();
        self.node = parent;
        self.explorer.back_up(parent);
        Some(result)
    }

    /// Counts a searcher's nodes as work under this one, and reports progress if that is due.
    pub fn count(&mut self, nodes: u64) {
        self.explorer.budget.nodes += nodes;
        self.explorer.tree.add_work(self.node, nodes);
        self.report();
    }

    /// Records what is proven of the position, and some moves that each get its floor.
    pub fn record_proof(&mut self, bounds: Bounds, best: impl IntoIterator<Item = Cell>) {
        self.tighten(self.node, bounds);
        for cell in best {
            if let Some(child) = self.explorer.child_at(self.node, cell) {
                self.tighten(child, bounds);
            }
        }
        self.add_every_move();
        self.cap_moves(&[], bounds.ceiling());
    }

    /// Records that no move but these gets more than `ceiling`.
    pub fn record_refutation(&mut self, except: &[Cell], ceiling: Bounds) {
        let tree = &*self.explorer.tree;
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
    pub fn record_ratings(&mut self, lines: &[RatedLine]) {
        self.forget_ratings();
        for (rank, line) in (0..).zip(lines) {
            let bounds = self.explorer.tree.across(line.bounds, self.game().turn());
            let rating = Rating { share: line.share, rank };
            if let Some((child, _)) = self.record_line(&line.cells, rating, bounds) {
                self.explorer.tree[child].searched += line.nodes;
            }
        }
        self.explorer.back_up(self.node);
    }

    /// Returns the line's first node, and how many new nodes lie under it. The bounds are the hero's.
    fn record_line(
        &mut self,
        cells: &[Cell],
        rating: Rating,
        bounds: Bounds,
    ) -> Option<(NodeId, u64)> {
        let (&cell, rest) = cells.split_first().filter(|_| !self.explorer.is_at_horizon())?;
        let (child, mover) = (self.explorer.child_at(self.node, cell)?, self.game().turn());
        self.explorer.tree[child].rating = Some(rating);
        self.explorer.tree[child].tighten(bounds);
        if rest.is_empty() {
            return Some((child, 0));
        }
        let below = self.after(cell, |host| {
            let share = if host.game().turn() == mover { rating.share } else { 1.0 - rating.share };
            host.forget_ratings();
            let (next, below) = host.record_line(rest, Rating { share, rank: 0 }, bounds)?;
            // The searcher doesn't say how its work was spread, but it saw each of these positions.
            let node = &mut host.explorer.tree[next];
            let seen = below + u64::from(node.searched == 0);
            node.searched += seen;
            Some(seen)
        });
        Some((child, below.flatten().unwrap_or(0)))
    }

    fn forget_ratings(&mut self) {
        let (tree, mut last) = (&mut *self.explorer.tree, None);
        while let Some(child) = tree.child_after(self.node, last) {
            (tree[child].rating, last) = (None, Some(child));
        }
    }

    fn cap_moves(&mut self, except: &[Cell], ceiling: Bounds) {
        for child in self.explorer.tree.children(self.node).collect::<Vec<_>>() {
            if !except.contains(&self.explorer.tree[child].cell) {
                self.tighten(child, ceiling);
            }
        }
        self.explorer.back_up(self.node);
    }

    fn tighten(&mut self, node: NodeId, bounds: Bounds) {
        let bounds = self.explorer.tree.across(bounds, self.game().turn());
        self.explorer.tree[node].tighten(bounds);
    }

    /// It leaves no trace, or a seeded search would depend on the clock.
    pub(super) fn report(&mut self) {
        let Explorer { tree, budget, .. } = &self.explorer;
        if budget.elapsed() >= self.next_report {
            self.next_report = budget.elapsed() + REPORT_INTERVAL;
            if let Some(best) = tree.chosen.or_else(|| self.choice(&mut self.random.clone())) {
                let analysis = self.analysis(best);
                (self.progress)(&analysis);
            }
        }
    }

    pub(super) fn analysis(&self, best: NodeId) -> Analysis {
        Analysis::new(self.explorer.tree, best, self.untried, &self.explorer.budget)
    }
}
