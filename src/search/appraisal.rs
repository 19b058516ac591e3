//! Puts the two-player search's ratings and proofs into the lazy tree.

use std::collections::HashSet;
use std::time::Duration;

use super::alphabeta::value::{Value, proven_end};
use super::alphabeta::{AlphaBeta, Rating, Watcher};
use super::bounds::Bounds;
use super::eval::learned::expected_share as share;
use super::explorer::Explorer;
use super::root::RootSearch;
use super::tree::NodeId;
use crate::rules::Cell;
use crate::rules::Replay;

const ROOT: NodeId = NodeId::ROOT;
/// With this few empty cells, every move is rated.
const FEW_CELLS: usize = 64;
/// Only the best moves get their lines in the tree, as that is done after the time is up.
const MOST_LINES: usize = 12;
/// A move with no rival is searched only this deep, for its score.
const FORCED_DEPTH: usize = 6;
/// After a win is proven, this many more passes look for a quicker one.
const PASSES_AFTER_PROOF: usize = 3;
/// A fall in the expected share from one pass to the next that is worth more of the clock.
const TROUBLE: f32 = 0.06;

pub(crate) struct AlphaBetaPass<'a, 'b> {
    search: &'b mut RootSearch<'a>,
    candidates: HashSet<Cell>,
    /// The proven value of every move that is no candidate.
    others: Option<Value>,
    began: Duration,
    last_share: f32,
    passes_with_proof: usize,
}

impl<'a, 'b> AlphaBetaPass<'a, 'b> {
    pub fn run(search: &'b mut RootSearch<'a>, alpha_beta: &mut AlphaBeta) {
        let explorer = &mut search.explorer;
        let (mut moves, others) = alpha_beta.candidates();
        let candidates: HashSet<_> = moves.iter().copied().collect();
        let every_move = explorer.budget.limits.every_move;
        // The first move is the centre, whatever the others would score.
        let (ply, area) = (explorer.tree.ply, explorer.tree.rules.area());
        if others.is_none() && ply > 0 && area - ply <= FEW_CELLS {
            explorer.add_every_move();
        }
        let tree = &*explorer.tree;
        let known = tree.children(ROOT).map(|child| tree[child].cell);
        moves.extend(
            known.filter(|cell| (others.is_none() || every_move) && !candidates.contains(cell)),
        );
        let is_lost = tree[ROOT].bounds.high < 0;
        let is_settled =
            |bounds: Bounds| bounds.is_exact() || (bounds.high < 0 && !is_lost && !every_move);
        let settled = tree.children(ROOT).filter(|&child| is_settled(tree[child].bounds));
        let settled: HashSet<_> = settled.map(|child| tree[child].cell).collect();
        moves.retain(|cell| !settled.contains(cell));

        let began = explorer.budget.elapsed();
        let mut appraisal =
            Self { search, candidates, others, began, last_share: 0.0, passes_with_proof: 0 };
        let ratings = if moves.is_empty() {
            Vec::new()
        } else {
            alpha_beta.rate(&moves, every_move, &mut appraisal)
        };
        appraisal.record(&ratings);
    }

    fn record(&mut self, ratings: &[Rating]) {
        let explorer = &mut self.search.explorer;
        explorer.tree.is_rated = true;
        // Each share is below the one before, so that the tree keeps the search's order.
        let mut ceiling = 1.0_f32;
        for rating in ratings {
            let Some(child) = explorer.child_at(ROOT, rating.line[0]) else { continue };
            ceiling = share(rating.value).min(ceiling.next_down());
            let (bounds, node) = (bounds(explorer, rating.value), &mut explorer.tree[child]);
            (node.mean, node.visits) = (ceiling, rating.nodes.clamp(1, u32::MAX.into()) as u32);
            node.tighten(bounds);
        }
        let rated = ratings.iter().map(|rating| rating.nodes).sum::<u64>();
        explorer.tree[ROOT].visits = rated.min(u32::MAX.into()) as u32;
        let lines = ratings.iter().filter(|rating| rating.line.len() > 1);
        lines.take(MOST_LINES).for_each(|rating| self.record_line(rating));
        self.record_others();
    }

    /// The moves of a line are the best that the search saw, so their siblings are put below them.
    fn record_line(&mut self, rating: &Rating) {
        let explorer = &mut self.search.explorer;
        let (mut node, mut mean) = (ROOT, share(rating.value));
        for &cell in rating.line.iter().take(explorer.horizon()) {
            let Some(next) = explorer.child_at(node, cell) else { break };
            let unrated =
                if node == ROOT { Vec::new() } else { explorer.tree.children(node).collect() };
            for child in unrated {
                let data = &mut explorer.tree[child];
                data.mean = if child == next { mean } else { data.mean.min(mean.next_down()) };
                data.visits = data.visits.max(1);
            }
            explorer.position.play(cell);
            (node, mean) = (next, 1.0 - mean);
        }
        explorer.position.rewind(explorer.tree.ply);
    }

    fn record_others(&mut self) {
        let explorer = &mut self.search.explorer;
        if let Some(others) = self.others.map(|value| bounds(explorer, value)) {
            let tree = &*explorer.tree;
            let listed =
                tree.children(ROOT).filter(|&child| self.candidates.contains(&tree[child].cell));
            let best = listed.map(|child| tree[child].bounds.high).fold(others.high, i32::max);
            if best < 0 {
                explorer.add_every_move();
                explorer.tree[ROOT].tighten(Bounds { high: best, ..others });
            }
            for child in explorer.tree.children(ROOT).collect::<Vec<_>>() {
                if !self.candidates.contains(&explorer.tree[child].cell) {
                    explorer.tree[child].tighten(others);
                }
            }
        }
        explorer.back_up(ROOT);
    }
}

/// What the value of one of the root's moves proves.
fn bounds(explorer: &Explorer, value: Value) -> Bounds {
    let (rules, hero) = (explorer.tree.rules, explorer.tree.hero());
    match proven_end(value).filter(|&ply| ply <= rules.area()) {
        Some(ply) if value > 0 => {
            Bounds { high: Bounds::UNKNOWN.high, ..Bounds::won(rules, hero, hero, ply) }
        }
        Some(ply) => Bounds {
            low: Bounds::UNKNOWN.low,
            ..Bounds::won(rules, hero, explorer.position.game().turn_order().after(hero), ply)
        },
        None => Bounds::UNKNOWN,
    }
}

impl Watcher for AlphaBetaPass<'_, '_> {
    fn poll(&mut self, nodes: u64) -> bool {
        self.search.explorer.budget.nodes += nodes;
        // Until a pass has been recorded, the tree has nothing to report.
        if self.search.explorer.tree[ROOT].visits > 0 {
            self.search.report();
        }
        !self.search.explorer.budget.is_spent()
    }

    fn deepened(&mut self, ratings: &[Rating], depth: usize) -> bool {
        if self.search.is_report_near() {
            self.record(ratings);
        }
        let (budget, best) = (&mut self.search.explorer.budget, ratings[0].value);
        if std::mem::replace(&mut self.last_share, share(best)) - share(best) > TROUBLE {
            budget.extend();
        }
        let every_move = budget.limits.every_move;
        let judged = if every_move { ratings } else { &ratings[..1] };
        self.passes_with_proof +=
            usize::from(judged.iter().all(|rating| proven_end(rating.value).is_some()));
        let is_forced =
            !every_move && ratings.iter().filter(|rating| !rating.is_lost()).count() == 1;
        self.passes_with_proof <= PASSES_AFTER_PROOF
            && !(is_forced && depth >= FORCED_DEPTH)
            && budget.limits.depth.is_none_or(|limit| depth < limit)
            && budget.has_time_for_more(self.began)
    }
}
