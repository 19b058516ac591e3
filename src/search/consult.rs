//! Puts the book's and the exact solver's proofs into the lazy tree.

use std::time::Duration;

use super::Solver;
use super::alphabeta::AlphaBeta;
use super::book::twin;
use super::bounds::Bounds;
use super::choice::ranked_children;
use super::explorer::Explorer;
use super::limits::Budget;
use super::points::Range;
use super::solver::Finding;
use super::tree::NodeId;
use crate::rules::Replay;
use crate::rules::{Game, Placement};

const ROOT: NodeId = NodeId::ROOT;
/// Beyond this, one of the solver's nodes takes long enough to overrun a time limit.
const LARGEST_AREA: usize = 2500;
/// Up to this area, the books and the solver are enough for perfect play.
const ALWAYS_IN_REACH: usize = 42;
const NODES_PER_MICROSECOND: u128 = 4;
/// A forced move needs no thought, but this much often gives it a proof.
const FORCED_NODES: u64 = 2000;
/// With no limit to take a share of, the solver's part is measured against this.
const ENDLESS_NODES: f64 = 2e7;

pub(crate) fn can_help(game: &Game, budget: &Budget) -> bool {
    game.rules().players() == 2 && game.rules().area() <= LARGEST_AREA && share(game, budget) > 0.0
}

/// The solver's part of the budget: most of it where it is likely to finish, and some where it may.
fn share(game: &Game, budget: &Budget) -> f64 {
    let (rules, empties) = (game.rules(), game.rules().area() - game.ply());
    let size = if rules.placement() == Placement::Free { empties * 3 / 2 } else { empties };
    // It gets through about one more cell each time the budget doubles.
    let nodes = budget.node_limit.map_or(u128::MAX, u128::from);
    let work = (budget.time.as_micros() * NODES_PER_MICROSECOND).min(nodes).clamp(1, 1 << 30);
    let reach =
        work.ilog2() as usize + if rules.width() * (rules.height() + 1) <= 128 { 16 } else { 8 };
    // Its nodes are cheap, so a small node limit would otherwise leave little for the estimates.
    let most = if budget.node_limit.is_some() { 0.5 } else { 0.9 };
    match size.saturating_sub(reach) {
        _ if rules.area() <= ALWAYS_IN_REACH && size <= ALWAYS_IN_REACH => most,
        0 => most,
        1..=4 => 0.5,
        5..=10 => 0.15,
        _ if AlphaBeta::can_play(game) => 0.0,
        // No other search proves wins at any distance.
        _ => 0.1,
    }
}

/// The table that a search has time to fill. Touching a larger one for the first time could take
/// longer than a short search has.
pub(crate) fn table_for(budget: &Budget) -> usize {
    const BYTES_PER_MILLISECOND: u128 = 128 << 10;
    const BYTES_PER_NODE: u64 = 256;
    let by_time = (budget.time.as_millis() + 1).next_power_of_two() * BYTES_PER_MILLISECOND;
    let by_nodes = budget.node_limit.map_or(u64::MAX, |nodes| nodes.saturating_mul(BYTES_PER_NODE));
    by_time.min(by_nodes.max(1 << 17).into()).try_into().unwrap_or(usize::MAX)
}

/// The solver at work on one search's tree.
pub(crate) struct SolverPass<'a, 'b> {
    pub explorer: &'b mut Explorer<'a>,
    pub solver: &'b mut Solver,
    /// Gets the nodes and the time so far, as often as the solver polls.
    pub report: &'b mut dyn FnMut(u64, Duration),
}

impl SolverPass<'_, '_> {
    /// Returns whether the book has settled what to play.
    pub fn run(&mut self) -> bool {
        let (limits, game) = (self.explorer.budget.limits, self.explorer.position.game());
        if let Some(entry) = limits.book_entry(game) {
            let (range, twin) = (Range::exactly(entry.points), twin(game, entry.best));
            self.record(ROOT, Finding { range, best: entry.best });
            self.record(ROOT, Finding { range, best: twin });
            // Another move may be as good, but would leave the book too early to be sure.
            if !limits.every_move {
                return true;
            }
        }
        let is_forced = self.explorer.position.urgent_cell().is_some() && !limits.every_move;
        self.solve(ROOT, Range::ALL, if is_forced { FORCED_NODES } else { u64::MAX });
        let root = self.explorer.tree[ROOT].bounds;
        if limits.every_move {
            self.solve_moves(Range::WEAK);
            self.solve_moves(Range::ALL);
        } else if root.is_exact() && root.low <= 0 && !is_forced {
            // Only whether each move is as good as the best, for the random choice.
            let best = -((root.low - 1) / 2);
            self.solve_moves(Range { low: best, high: best + 1 });
        }
        false
    }

    fn solve_moves(&mut self, window: Range) {
        self.explorer.add_every_move();
        for child in ranked_children(self.explorer.tree, ROOT, 0) {
            self.explorer.position.play(self.explorer.tree[child].cell);
            self.solve(child, window, u64::MAX);
            self.explorer.position.undo();
            self.explorer.back_up(ROOT);
        }
    }

    /// Follows the best moves from one of the root's, so that the expected line is whole.
    pub fn solve_line(&mut self, first: NodeId) {
        let mut next = Some(first);
        while let Some(node) = next.filter(|&node| self.explorer.tree[node].bounds.is_exact()) {
            self.explorer.position.play(self.explorer.tree[node].cell);
            if self.explorer.is_at_horizon() {
                break;
            }
            self.solve(node, Range::ALL, u64::MAX);
            let depth = self.explorer.position.ply() - self.explorer.tree.ply;
            next = ranked_children(self.explorer.tree, node, depth).first().copied();
        }
        self.explorer.position.rewind(self.explorer.tree.ply);
    }

    /// Solves the node that the position stands at.
    fn solve(&mut self, node: NodeId, window: Range, most_nodes: u64) {
        let game = self.explorer.position.game();
        if game.outcome().is_some() {
            return;
        }
        let share = self.share();
        let is_spent = |budget: &Budget, is_settled: bool| {
            let is_endless = !is_settled && !budget.is_finite();
            budget.has_spent(if is_settled { 1.0 } else { share })
                || (is_endless && budget.nodes as f64 > ENDLESS_NODES * share.powi(3))
        };
        let is_settled = self.explorer.tree[ROOT].ending.is_some();
        let budget = &mut self.explorer.budget;
        let (limits, start) = (budget.limits, budget.nodes);
        let book = limits
            .book_entry(game)
            .map(|entry| Finding { range: Range::exactly(entry.points), best: entry.best });
        if book.is_none() && is_spent(budget, is_settled) {
            return;
        }
        let mut poll = |range: Range, nodes| {
            budget.nodes += nodes;
            (self.report)(budget.nodes, budget.elapsed());
            // Once the result is known, playouts have nothing to add.
            let is_settled = is_settled || (node == ROOT && (range.low > 0 || range.high < 0));
            budget.nodes - start < most_nodes && !is_spent(budget, is_settled)
        };
        if let Some(found) =
            book.or_else(|| Some(self.solver.narrow(game, window, limits, &mut poll).ok()?.0))
        {
            self.record(node, found);
        }
    }

    fn share(&self) -> f64 {
        share(self.explorer.position.game(), &self.explorer.budget)
    }

    fn record(&mut self, node: NodeId, found: Finding) {
        let (position, hero) = (&self.explorer.position, self.explorer.tree.hero());
        let own = Bounds::from_points(position.game(), found.range);
        let at_most = Bounds {
            high: own.high,
            winner: own.winner.filter(|_| own.high < 0),
            ..Bounds::UNKNOWN
        };
        let is_heros = position.mover() == hero;
        let for_hero = |bounds: Bounds| if is_heros { bounds } else { bounds.reversed() };
        if let Some(best) = self.explorer.child_at(node, found.best) {
            self.explorer.tree[best].tighten(for_hero(own));
        }
        if node == ROOT {
            self.explorer.add_every_move();
        }
        for child in self.explorer.tree.children(node).collect::<Vec<_>>() {
            self.explorer.tree[child].tighten(for_hero(at_most));
        }
        self.explorer.tree[node].tighten(for_hero(own));
    }
}
