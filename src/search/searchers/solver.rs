//! Gives the tree the exact solver's proofs. The numbers are set by hand, from its speed.

use super::book::look_up;
use crate::rules::{Game, Placement};
use crate::search::bounds::Bounds;
use crate::search::limits::Budget;
use crate::search::points::Range;
use crate::search::solver::{Solver, bitboard};
use crate::search::tree::{Host, Searcher, Verdict};

/// Beyond this, one of the solver's nodes takes long enough to overrun a time limit.
const LARGEST_AREA: usize = 2500;
/// Its table takes at most one part in this many of the memory.
const MEMORY_PARTS: usize = 2;
/// In a plain game of up to this area, the books and the solver are enough for perfect play.
const ALWAYS_IN_REACH: usize = 42;
const NODES_PER_MICROSECOND: u128 = 4;
/// Its reach grows no further than with this many nodes.
const MOST_NODES: u128 = 1 << 30;
/// The empty cells that it gets through with one node: on a bitboard, on one in misère, on a larger
/// board, and in any other variant. Each doubling of the nodes adds about one.
const BITBOARD_REACH: usize = 16;
const MISERE_REACH: usize = 8;
const LARGE_BOARD_REACH: usize = 8;
const VARIANT_REACH: usize = 4;
/// With free placement, each empty cell is as hard as this many under gravity.
const FREE_CELL: f64 = 1.5;
/// Its fraction of the budget within its reach. Its nodes are cheap, so under a node limit it
/// takes less, to leave some for the estimates.
const OF_THE_TIME: f64 = 0.9;
const OF_THE_NODES: f64 = 0.5;
/// Its fraction with up to this many cells beyond its reach.
const BEYOND_REACH: [(usize, f64); 2] = [(4, 0.5), (10, 0.15)];
/// A forced move needs no thought, but this much often gives it a proof.
const FORCED_NODES: u64 = 2000;
/// With no limit to take a fraction of, the solver gets these nodes, times its fraction to this power.
const ENDLESS_NODES: f64 = 2e7;
const ENDLESS_POWER: i32 = 3;

#[derive(Default)]
pub(crate) struct SolverSearcher(Solver);

/// The solver's part of the budget: most of it where it is likely to finish, and some where it may.
fn fraction(game: &Game, budget: &Budget) -> f64 {
    let (rules, empties) = (game.rules(), game.empty_cells());
    let size = if rules.placement() == Placement::Free {
        (empties as f64 * FREE_CELL) as usize
    } else {
        empties
    };
    let nodes = budget.node_limit.map_or(u128::MAX, u128::from);
    let work = (budget.time.as_micros() * NODES_PER_MICROSECOND).min(nodes).clamp(1, MOST_NODES);
    let has_bitboard = bitboard::supports(rules);
    let reach = work.ilog2() as usize
        + match has_bitboard {
            true if rules.is_misere() => MISERE_REACH,
            true => BITBOARD_REACH,
            false if rules.is_plain() => LARGE_BOARD_REACH,
            false => VARIANT_REACH,
        };
    let is_small = has_bitboard && rules.is_plain() && rules.area().max(size) <= ALWAYS_IN_REACH;
    if size <= reach || is_small {
        return if budget.limits.nodes().is_some() { OF_THE_NODES } else { OF_THE_TIME };
    }
    let beyond = BEYOND_REACH.into_iter().find(|&(cells, _)| size <= reach + cells);
    beyond.map_or(0.0, |(_, fraction)| fraction)
}

impl Searcher for SolverSearcher {
    fn join(&mut self, game: &Game, budget: &Budget) -> Option<usize> {
        let (rules, most) = (game.rules(), budget.limits.memory / MEMORY_PARTS);
        // It always looks to the end of the game.
        let is_in_depth = budget.limits.depth.is_none_or(|depth| game.empty_cells() <= depth);
        if rules.players() > 2
            || rules.area() > LARGEST_AREA
            || !is_in_depth
            || fraction(game, budget) == 0.0
        {
            *self = Self::default();
            return None;
        }
        self.0.prepare_within(game, budget.table_bytes().min(most)..=most).then_some(most)
    }

    fn search(&mut self, host: &mut Host) -> Verdict {
        let every_move = host.limits().every_move;
        let is_forced = host.is_forced() && !every_move;
        self.solve(host, Range::ALL, if is_forced { FORCED_NODES } else { u64::MAX });
        let root = host.bounds();
        if every_move {
            self.solve_moves(host, Range::WEAK);
            self.solve_moves(host, Range::ALL);
        } else if root.is_exact() && root.low <= 0 && !is_forced {
            // Only whether each move is as good as the best, for the random choice.
            let keeping_it = Range::reaching(root.points(host.game().rules()).low);
            self.solve_moves(host, keeping_it.across_move(host.game().ends_turn()));
        }
        Verdict::Open
    }

    fn extend_pv(&mut self, host: &mut Host) {
        let (own, points) = (host.bounds(), host.bounds().points(host.game().rules()).low);
        self.solve(
            host,
            if own.is_exact() || points > 0 { Range::reaching(points) } else { Range::ALL },
            u64::MAX,
        );
    }
}

impl SolverSearcher {
    fn solve_moves(&mut self, host: &mut Host, window: Range) {
        host.add_every_move();
        for (cell, _) in host.moves() {
            host.after(cell, |host| self.solve(host, window, u64::MAX));
        }
    }

    /// Narrows the score where the host stands, until it is exact or beyond the window.
    fn solve(&mut self, host: &mut Host, window: Range, most_nodes: u64) {
        if host.game().outcome().is_some() || look_up(host) {
            return;
        }
        let (game, limits, is_decided) = (host.game().clone(), host.limits(), host.is_decided());
        let (fraction, is_root) = (fraction(&game, host.budget()), host.is_at_root());
        // A variant's result can be known far beyond its reach, and the other moves need simulations.
        let may_take_all = game.rules().is_plain() || !limits.every_move;
        let is_spent = |budget: &Budget, is_decided: bool| {
            let is_decided = is_decided && may_take_all;
            let is_endless = !is_decided && !budget.is_finite();
            budget.has_spent(if is_decided { 1.0 } else { fraction })
                || (is_endless
                    && budget.nodes as f64 > ENDLESS_NODES * fraction.powi(ENDLESS_POWER))
        };
        if is_spent(host.budget(), is_decided) {
            return;
        }
        let mut counted = 0;
        let mut poll = |range: Range, nodes| {
            counted += nodes;
            host.count(nodes);
            // Once the result is known, estimates have nothing to add.
            let is_decided = is_decided || (is_root && (range.low > 0 || range.high < 0));
            counted < most_nodes && !is_spent(host.budget(), is_decided)
        };
        if let Ok((found, nodes)) = self.0.narrow(&game, window, limits, &mut poll) {
            host.count(nodes.saturating_sub(counted));
            host.record_proof(Bounds::from_points(&game, found.range), [found.best]);
        }
    }
}
