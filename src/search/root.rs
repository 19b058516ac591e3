//! Spends one search's budget among the root's moves, and reports the result.

use std::time::Duration;

use super::alphabeta::AlphaBeta;
use super::appraisal::AlphaBetaPass;
use super::bounds::Value;
use super::choice::{choose, line_from, ranked_children};
use super::consult::SolverPass;
use super::explorer::Explorer;
use super::helper::Helper;
use super::tree::NodeId;
use super::{Analysis, Score, Solver, Stop};
use crate::rules::Replay;

const ROOT: NodeId = NodeId::ROOT;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// After the two-player search, the tree has this many nodes to settle the exact distances.
const NODES_FOR_LENGTHS: u64 = 20_000;
/// A depth limit is checked after this many playouts.
const BATCH: u64 = 64;
/// A tree that gains no node in this many playouts counts as fully grown.
const BARREN: u64 = 1000;

pub(crate) struct RootSearch<'a> {
    pub explorer: Explorer<'a>,
    progress: &'a mut dyn FnMut(&Analysis),
    next_report: Duration,
}

impl<'a> RootSearch<'a> {
    pub fn new(explorer: Explorer<'a>, progress: &'a mut dyn FnMut(&Analysis)) -> Self {
        Self { explorer, progress, next_report: REPORT_INTERVAL }
    }

    pub fn run(
        mut self,
        mut solver: Option<&mut Solver>,
        alpha_beta: Option<&mut AlphaBeta>,
        helpers: &mut [Helper],
    ) -> Option<Analysis> {
        self.ensure_a_playable_move();
        let every_move = self.explorer.budget.limits.every_move;
        if every_move {
            self.explorer.add_every_move();
        }
        if solver.as_mut().is_some_and(|solver| self.consult(solver)) {
            return self.choice().map(|best| self.analysis(best));
        }
        let is_forced = self.explorer.position.urgent_cell().is_some();
        let is_rated = alpha_beta.is_some();
        match alpha_beta {
            Some(alpha_beta) => self.appraise(alpha_beta),
            None if is_forced && !every_move => self.estimate(true),
            None => self.estimate_together(helpers),
        }
        if every_move || !is_forced {
            self.settle_lengths();
        }
        // If every rated move loses, one far from the play would only lose sooner.
        if !is_rated {
            self.ensure_a_playable_move();
        }
        let best = self.choice()?;
        if let Some(solver) = solver.filter(|_| every_move) {
            SolverPass { explorer: &mut self.explorer, solver, report: &mut |_, _| {} }
                .solve_line(best);
        }
        Some(self.analysis(best))
    }

    /// Whatever the budget, the root needs a move that is not known to lose, if there is one.
    fn ensure_a_playable_move(&mut self) {
        loop {
            let tree = &*self.explorer.tree;
            let all_lose = tree.children(ROOT).all(|child| tree[child].bounds.high < 0);
            let is_lost = tree[ROOT].bounds.high < 0 && tree.children(ROOT).next().is_some();
            if !all_lose || is_lost || self.explorer.widen(ROOT).is_none() {
                return;
            }
        }
    }

    /// Returns whether the book has settled what to play.
    fn consult(&mut self, solver: &mut Solver) -> bool {
        // The tree can't be read while the solver works on it, so only the counts move on.
        let Some(mut so_far) = self.preview() else { return false };
        let Self { explorer, progress, next_report } = self;
        let report = &mut |nodes, elapsed| {
            if elapsed >= *next_report {
                *next_report = elapsed + REPORT_INTERVAL;
                (so_far.nodes, so_far.elapsed) = (nodes, elapsed);
                progress(&so_far);
            }
        };
        SolverPass { explorer, solver, report }.run()
    }

    fn appraise(&mut self, alpha_beta: &mut AlphaBeta) {
        let Explorer { tree, budget, .. } = &self.explorer;
        let is_exact = |child| tree[child].bounds.is_exact();
        let is_solved = tree[ROOT].bounds.is_exact()
            && tree.children(ROOT).any(|child| tree[child].bounds == tree[ROOT].bounds);
        if (is_solved && !budget.limits.every_move)
            || (tree[ROOT].is_complete && tree.children(ROOT).all(is_exact))
        {
            return;
        }
        AlphaBetaPass::run(self, alpha_beta);
        let budget = &mut self.explorer.budget;
        if !budget.limits.every_move {
            let limit = budget.nodes + NODES_FOR_LENGTHS;
            budget.node_limit = Some(budget.node_limit.map_or(limit, |own| own.min(limit)));
        }
    }

    fn estimate_together(&mut self, helpers: &mut [Helper]) {
        let Explorer { tree, position, evaluator, budget, .. } = &mut self.explorer;
        if helpers.is_empty() || tree[ROOT].ending.is_some() || budget.is_spent() {
            return self.estimate(false);
        }
        let (game, expected, done) =
            (position.game().clone(), evaluator.expected.clone(), Stop::new());
        let (part, bytes, whole) =
            (budget.part(helpers.len() + 1), tree.bytes(), budget.node_limit);
        budget.node_limit = part.node_limit.map(|nodes| budget.nodes + nodes);
        std::thread::scope(|scope| {
            for helper in helpers.iter_mut() {
                let help = || helper.help(&game, expected.clone(), bytes, part.clone(), &done);
                // A thread that the system refuses only costs strength.
                let _ = std::thread::Builder::new().spawn_scoped(scope, help);
            }
            self.estimate(false);
            done.stop();
        });
        self.explorer.budget.node_limit = whole;
        helpers.iter_mut().for_each(|helper| helper.report_to(&mut self.explorer));
    }

    /// Runs playouts until the budget is spent or the result is known. A forced move gets only
    /// enough for a rough score.
    fn estimate(&mut self, is_forced: bool) {
        let every_move = self.explorer.budget.limits.every_move;
        let mut grew_at = (0, 0);
        for round in 1_u64.. {
            if self.explorer.budget.is_spent() {
                return;
            }
            let tree = &*self.explorer.tree;
            let is_decided = tree[ROOT].ending.is_some();
            if every_move && (is_decided || round % 2 == 0) {
                let open = tree.children(ROOT).filter(|&child| tree[child].ending.is_none());
                match open.min_by_key(|&child| tree[child].visits) {
                    Some(neglected) => self.explorer.explore_child(ROOT, neglected),
                    None => return,
                }
            } else if is_decided {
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
        let longest = || tree.children(ROOT).map(|child| line_from(tree, child).len()).max();
        self.explorer.budget.limits.depth.is_some()
            && (barren_playouts > BARREN || longest() >= Some(self.explorer.horizon()))
    }

    /// With the result known, finds the shortest win, or all the longest defences and draws.
    /// It asks about the quickest wins and losses first, as those are the cheapest to settle.
    fn settle_lengths(&mut self) {
        if self.explorer.tree[ROOT].ending.is_none() {
            return;
        }
        self.explorer.add_every_move();
        let tree = &*self.explorer.tree;
        let quickest = (tree.rules.area() - tree.ply) as Value;
        let horizon = self.explorer.horizon() as Value;
        for length in (1..=quickest).rev().take(horizon as usize) {
            for child in ranked_children(self.explorer.tree, ROOT, 0) {
                for value in [length, 1 - length] {
                    if self.explorer.budget.is_spent() {
                        return;
                    }
                    if self.matters(child, value) {
                        self.explorer.prove_child(ROOT, child, value);
                        self.report();
                    }
                }
            }
        }
    }

    /// Whether it is still worth asking if a move reaches `value`.
    fn matters(&self, child: NodeId, value: Value) -> bool {
        let (root, bounds) = (self.explorer.tree[ROOT].bounds, self.explorer.tree[child].bounds);
        let could_be_chosen = bounds.high >= root.low + Value::from(root.low > 0);
        (bounds.low < value && value <= bounds.high)
            && (could_be_chosen || self.explorer.budget.limits.every_move)
    }

    /// Whether what is found now may be the latest at the next report.
    pub fn is_report_near(&self) -> bool {
        self.explorer.budget.elapsed() >= REPORT_INTERVAL / 8
            && self.explorer.budget.time > REPORT_INTERVAL
    }

    pub fn report(&mut self) {
        let elapsed = self.explorer.budget.elapsed();
        if elapsed >= self.next_report {
            self.next_report = elapsed + REPORT_INTERVAL;
            self.preview().inspect(|analysis| (self.progress)(analysis));
        }
    }

    /// It leaves no trace, or a seeded search would depend on the clock.
    fn preview(&mut self) -> Option<Analysis> {
        let random = self.explorer.random.clone();
        let analysis = self.choice().map(|best| self.analysis(best));
        *self.explorer.random = random;
        analysis
    }

    fn choice(&mut self) -> Option<NodeId> {
        choose(self.explorer.tree, self.explorer.position.urgent_cell(), self.explorer.random)
    }

    fn analysis(&mut self, best: NodeId) -> Analysis {
        let untried = self.explorer.untried_bounds();
        let Explorer { tree, position, budget, .. } = &mut self.explorer;
        let move_of = |id: NodeId| tree.rules.placement().move_to(tree[id].cell);
        let others = ranked_children(tree, ROOT, 0).into_iter().filter(|&id| id != best);
        let moves: Vec<_> =
            [best].into_iter().chain(others).map(|id| (move_of(id), tree.score(id, 1))).collect();
        let proof = tree[ROOT].bounds.proof(tree.rules, tree.ply);
        let untried = untried.proof(tree.rules, tree.ply);
        let worst = moves.iter().map(|(_, score)| score.estimate).fold(1.0, f32::min);
        let fair_share = 1.0 / tree.rules.players() as f32;
        let mut line: Vec<_> = line_from(tree, best).into_iter().map(|id| tree[id].cell).collect();
        // A node with a win on the board needs no child, so that last move is added here.
        line.iter().for_each(|&cell| position.play(cell));
        line.extend(position.game().to_move().and_then(|mover| position.winning_cell(mover)));
        position.rewind(tree.ply);
        Analysis {
            best: move_of(best),
            score: Score { proof, estimate: tree.score(best, 1).estimate },
            line: line.into_iter().map(|cell| tree.rules.placement().move_to(cell)).collect(),
            untried: Score {
                proof: untried,
                estimate: if untried.is_some() { 0.0 } else { worst.min(fair_share) },
            },
            by_move: moves.iter().copied().collect(),
            moves,
            nodes: budget.nodes,
            elapsed: budget.elapsed(),
        }
    }
}
