//! Principal variation search, with fractional depths and late move reductions.
//!
//! A loss counts as proven only at a node where no move that could avoid it was left out. Against
//! a four or a fork those moves are few, so wins through any series of threats are true proofs.

use super::history::Context;
use super::tactics::Tactic;
use super::transpositions::{Entry, TranspositionTable};
use super::tuning::{
    BONUS_PER_PLY, GREATEST_DEFICIT, LEAST_REDUCTION, MANY_MOVES, NODES_PER_POLL, PV_REDUCTION,
    REDUCED_WITHOUT_MOVE, Tuning,
};
use super::value::{Eval, INFINITE, is_estimate, mate_at, proven_end, without_proof_of_loss};
use super::vcf::Vcf;
use super::worker::{MAX_HEIGHT, Worker};
use crate::rules::Replay;
use crate::search::alphabeta::patterns::network::FEATURE_UNIT;
use crate::search::alphabeta::patterns::{CellIndex, CellShape, LOGIT};

/// One thread's search. Once it is stopped, its values mean nothing.
pub(crate) struct Search<'a> {
    pub worker: &'a mut Worker,
    pub table: &'a TranspositionTable,
    /// Gets the nodes since its last call, and says whether to go on.
    pub poll: &'a mut dyn FnMut(u64) -> bool,
    pub nodes: u64,
    pub is_stopped: bool,
}

/// The values between which a search has to be exact.
#[derive(Clone, Copy)]
pub(crate) struct SearchWindow {
    pub alpha: Eval,
    pub beta: Eval,
}

impl SearchWindow {
    pub const ALL: Self = Self { alpha: -INFINITE, beta: INFINITE };

    /// A null window, which asks only whether a value is above this one.
    pub fn above(alpha: Eval) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    fn is_pv_node(self) -> bool {
        self.beta - self.alpha > 1
    }

    fn reversed(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

impl Search<'_> {
    #[inline]
    fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_POLL) && !(self.poll)(NODES_PER_POLL) {
            self.is_stopped = true;
        }
    }

    /// The value of a move to the side that makes it.
    #[inline]
    pub fn try_move(
        &mut self,
        place: CellIndex,
        window: SearchWindow,
        depth: f32,
        height: usize,
    ) -> Eval {
        self.table.prefetch(self.worker.board.key_after(place));
        self.worker.board.put(place);
        let value = -self.search(window.reversed(), depth, height + 1);
        self.worker.board.undo();
        value
    }

    /// Searches a later move with a null window at reduced depth, and searches again if it beats alpha.
    #[inline]
    pub fn try_with_reduction(
        &mut self,
        place: CellIndex,
        window: SearchWindow,
        depth: f32,
        reduction: f32,
        height: usize,
    ) -> Eval {
        let narrow = SearchWindow::above(window.alpha);
        let mut value = self.try_move(place, narrow, depth - reduction, height);
        if value > window.alpha
            && reduction > LEAST_REDUCTION
            && depth > 0.0
            && proven_end(value).is_none()
        {
            value = self.try_move(place, narrow, depth, height);
        }
        if value > window.alpha && value < window.beta {
            value = self.try_move(place, window, depth, height);
        }
        value
    }

    /// The late move reduction for a move of this rank, whose prior is `gap` below the first's.
    #[inline]
    pub fn reduction(&self, depth: f32, rank: usize, gap: i32) -> f32 {
        // The exponent and the mantissa of a float are nearly its log.
        let log = |number: f32| {
            (number.to_bits() - 1.0_f32.to_bits()) as f32 * (0.693 / (1 << 23) as f32)
        };
        let Tuning { by_prior, by_rank, .. } = self.worker.tuning;
        by_prior * gap as f32 / FEATURE_UNIT + by_rank * log(rank as f32 + 1.0) * log(depth + 1.0)
    }

    fn search(&mut self, window: SearchWindow, depth: f32, height: usize) -> Eval {
        debug_assert!(window.alpha < window.beta);
        self.count_node();
        self.worker.pvs[height].clear();
        let board = &self.worker.board;
        match board.tactic() {
            Tactic::Settled(value) => return value,
            _ if self.is_stopped || height == MAX_HEIGHT => return 0,
            Tactic::Block(place) => {
                let value =
                    self.try_move(place, window, depth - self.worker.tuning.block_cost, height);
                self.worker.extend_pv(height, place);
                return value;
            }
            Tactic::None => {}
        }
        let (key, quickest_win) = (board.key(), mate_at(board.ply() + 3));
        if quickest_win <= window.alpha {
            return quickest_win;
        }
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| is_cutoff(entry, window, depth)) {
            return entry.value;
        }
        let estimate = self.worker.estimate();
        let found =
            self.prune_or_evaluate(window, depth, estimate, known, height).unwrap_or_else(|| {
                let first = known
                    .and_then(|entry| entry.best)
                    .filter(|&place| self.worker.board.is_open(place));
                // With no move to start from, a shallower search will find one for next time.
                let depth = if first.is_none() && depth >= REDUCED_WITHOUT_MOVE {
                    depth - 1.0
                } else {
                    depth
                };
                self.try_moves(window, depth, estimate, first, height)
            });
        if !self.is_stopped {
            self.table.put(
                key,
                Entry { best: found.best.or(known.and_then(|entry| entry.best)), ..found },
            );
        }
        found.value
    }

    /// Settles a node without trying its moves: by reverse futility pruning, a VCF, or at a leaf the
    /// static evaluation.
    fn prune_or_evaluate(
        &mut self,
        window: SearchWindow,
        depth: f32,
        estimate: Eval,
        known: Option<Entry>,
        height: usize,
    ) -> Option<Entry> {
        let tuning = self.worker.tuning;
        let faces_fork = self.worker.board.has_fork(self.worker.board.mover ^ 1);
        let entry = |value, is_upper_bound, best| Entry {
            value,
            is_lower_bound: true,
            is_upper_bound,
            depth,
            best,
        };
        if depth <= 0.0 && estimate >= window.beta {
            return Some(entry(estimate, false, None));
        }
        let may_cut =
            depth > 0.0 && !window.is_pv_node() && !faces_fork && is_estimate(window.beta);
        if may_cut && estimate - (tuning.futility_margin as f32 * depth) as Eval >= window.beta {
            return Some(entry((estimate + window.beta) / 2, false, None));
        }
        if (depth <= 0.0 || known.is_none())
            && let Some((value, place)) = self.find_vcf()
            && (depth <= 0.0 || value >= window.beta)
        {
            self.worker.pvs[height].push(place);
            return Some(entry(value, depth <= 0.0, Some(place)));
        }
        (depth <= 0.0).then(|| entry(estimate, true, None))
    }

    fn find_vcf(&mut self) -> Option<(Eval, CellIndex)> {
        let tries = self.worker.tuning.vcf_moves;
        let mut vcf = Vcf { worker: self.worker, tries };
        let found = vcf.find(None);
        (vcf.tries..tries).for_each(|_| self.count_node());
        found
    }

    fn try_moves(
        &mut self,
        given: SearchWindow,
        depth: f32,
        estimate: Eval,
        first: Option<CellIndex>,
        height: usize,
    ) -> Entry {
        let tuning = self.worker.tuning;
        let faces_fork = self.worker.board.has_fork(self.worker.board.mover ^ 1);
        let deeper = depth - if faces_fork { tuning.defence_cost } else { 1.0 };
        let deficit = (given.alpha - estimate).clamp(0, GREATEST_DEFICIT) as f32 / LOGIT as f32;
        let quiet_reduction = if faces_fork { 0.0 } else { tuning.by_deficit * deficit };
        let (mut window, mut best, mut choice) = (given, -INFINITE, None);
        let mut note = |search: &mut Self, window: &mut SearchWindow, place, value: Eval| {
            best = best.max(value);
            if value > window.alpha {
                (window.alpha, choice) = (value, Some(place));
                search.worker.extend_pv(height, place);
            }
            best
        };
        // The table's move often saves listing the others.
        let mut so_far = first.map_or(-INFINITE, |place| {
            let value = self.try_move(place, window, deeper, height);
            note(self, &mut window, place, value)
        });
        let start = self.worker.moves.len();
        let mut others = if so_far < window.beta { self.worker.list_moves() } else { None };
        // In a very long game a few nodes like this could use up a short search.
        self.is_stopped |= self.worker.moves.len() - start > MANY_MOVES && !(self.poll)(0);
        let (mut next, mut top) = (start, None);
        while next < self.worker.moves.len() && so_far < window.beta && !self.is_stopped {
            let (place, priority) = self.worker.take_best(next);
            // Only now, since the check is slow and most moves are never reached.
            if self.worker.board.is_forbidden(place) {
                self.worker.moves.swap_remove(next);
                continue;
            }
            let (rank, gap) = (
                next - start + usize::from(first.is_some()),
                *top.get_or_insert(priority) - priority,
            );
            next += 1;
            if Some(place) == first {
                continue;
            }
            let board = &self.worker.board;
            let is_quiet = board.shape(place, board.mover) < CellShape::THREE;
            let reduction = self.reduction(depth, rank, gap)
                * if window.is_pv_node() { PV_REDUCTION } else { 1.0 }
                + if is_quiet { quiet_reduction } else { 0.0 };
            let is_hopeless = so_far < 0 && !is_estimate(so_far);
            if !is_hopeless && deeper - reduction < -tuning.pruned_below {
                others = None;
                break;
            }
            let value = match rank {
                0 => self.try_move(place, window, deeper, height),
                _ => self.try_with_reduction(place, window, deeper, reduction, height),
            };
            so_far = note(self, &mut window, place, value);
        }
        if let Some(place) = choice.filter(|_| best >= window.beta) {
            let bonus = ((BONUS_PER_PLY * depth) as i32).min(tuning.history);
            let Worker { board, moves, history, .. } = &mut *self.worker;
            let (context, tried) = (Context::of(board), moves[start..next].iter());
            for other in tried.map(|it| it.0 as CellIndex).filter(|&it| it != place) {
                history.update(context, other, -bonus / 2, tuning);
            }
            history.update(context, place, bonus, tuning);
        }
        self.worker.moves.truncate(start);
        let value = match others {
            Some(others) => best.max(others),
            // No cell near the pieces is of any use to either side.
            None if best == -INFINITE => 0,
            None => without_proof_of_loss(best),
        };
        Entry {
            value,
            is_lower_bound: value > given.alpha,
            is_upper_bound: value < given.beta,
            depth,
            best: choice,
        }
    }
}

/// A proof holds at any depth. A PV node is searched anyway, to get its principal variation.
fn is_cutoff(entry: &Entry, window: SearchWindow, depth: f32) -> bool {
    let (is_enough, is_proof) = (entry.depth >= depth, proven_end(entry.value).is_some());
    let is_above = entry.is_lower_bound
        && entry.value >= window.beta
        && (is_enough || (is_proof && entry.value > 0));
    let is_below = entry.is_upper_bound
        && entry.value <= window.alpha
        && (is_enough || (is_proof && entry.value < 0));
    let is_exact = entry.is_lower_bound && entry.is_upper_bound && is_enough && depth <= 0.0;
    (!window.is_pv_node() && (is_above || is_below)) || is_exact
}
