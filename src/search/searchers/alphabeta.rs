//! Gives the tree alpha-beta's ratings, principal variations and proofs. The numbers are set by hand.

use std::collections::HashMap;
use std::time::Duration;

use crate::rules::{Cell, Game};
use crate::search::alphabeta::patterns::{expected_share, trained};
use crate::search::alphabeta::value::{Eval, proven_end};
use crate::search::alphabeta::{AlphaBeta, RootMove, Watcher};
use crate::search::bounds::Bounds;
use crate::search::limits::{Budget, Limits};
use crate::search::method::Method;
use crate::search::tree::{Host, RatedMove, Searcher, Verdict};

/// Its table takes at most one part in this many of the memory.
const MEMORY_PARTS: usize = 4;
/// With this few empty cells, every move is rated.
const FEW_CELLS: usize = 64;
/// Only the best moves get their principal variations in the tree, as that is done after the time is up.
const MOST_PVS: usize = 12;
/// The only move is searched only this deep, for its score.
const FORCED_DEPTH: usize = 6;
/// After a win is proven, this many more iterations look for a quicker one.
const ITERATIONS_AFTER_PROOF: usize = 3;
/// A fall in the expected share from one iteration to the next that is worth more of the clock.
const FAIL_LOW_MARGIN: f32 = 0.06;

pub(crate) struct AlphaBetaSearcher {
    /// For the rules last searched.
    search: Option<AlphaBeta>,
    seed: u64,
}

impl AlphaBetaSearcher {
    pub fn new(seed: u64) -> Self {
        Self { search: None, seed }
    }

    fn catch_up(&mut self, game: &Game, has_time: impl FnMut() -> bool) -> Option<&mut AlphaBeta> {
        let rules = game.rules();
        self.search.take_if(|kept| kept.board().rules != rules);
        if Method::of(game, false) != Method::AlphaBeta {
            return None;
        }
        let new = || AlphaBeta::new(rules, trained::built_in(rules.placement()), self.seed);
        let search = self.search.get_or_insert_with(new);
        search.catch_up(game, has_time).then_some(search)
    }

    /// Rates the moves where the host stands.
    fn rate(&mut self, host: &mut Host, every_move: bool) {
        let game = host.game().clone();
        let Some(search) = self.catch_up(&game, || true) else { return };
        let (candidates, others) = search.candidates();
        // The first move is the centre, whatever the others would score.
        let has_begun = game.squares().next().is_some();
        if others.is_none() && has_begun && game.empty_cells() <= FEW_CELLS {
            host.add_every_move();
        }
        let known = host.moves();
        let is_lost = host.bounds().high < 0;
        let is_settled = |&cell: &Cell| {
            let is_settled =
                |bounds: Bounds| bounds.is_exact() || (bounds.high < 0 && !is_lost && !every_move);
            known.iter().any(|&(own, bounds)| own == cell && is_settled(bounds))
        };
        let extra = known
            .iter()
            .map(|known| known.0)
            .filter(|cell| (others.is_none() || every_move) && !candidates.contains(cell))
            .filter(|&cell| game.foul_at(cell).is_none());
        let moves: Vec<_> =
            candidates.iter().copied().chain(extra).filter(|cell| !is_settled(cell)).collect();
        if !moves.is_empty() {
            let began = host.budget().elapsed();
            let mut iterations = Iterations {
                host,
                every_move,
                began,
                last_share: 0.0,
                with_proof: 0,
                reported: HashMap::new(),
            };
            let ratings = search.rate(&game, &moves, every_move, &mut iterations);
            iterations.record(&ratings, MOST_PVS);
        }
        if let Some(others) = others {
            host.record_refutation(&candidates, bounds(&game, others));
        }
    }
}

impl Searcher for AlphaBetaSearcher {
    fn warm_up(&mut self, game: &Game, _: &Limits) {
        self.catch_up(game, || true);
    }

    fn evaluates(&self) -> bool {
        true
    }

    fn join(&mut self, game: &Game, budget: &Budget) -> Option<usize> {
        let (limits, search) =
            (budget.limits, self.catch_up(game, || budget.has_time_to_set_up())?);
        let most = limits.memory / MEMORY_PARTS;
        search.prepare(limits.usable_threads(), budget.table_bytes().min(most)..=most).ok()?;
        Some(most)
    }

    fn search(&mut self, host: &mut Host) -> Verdict {
        let (own, moves, every_move) = (host.bounds(), host.moves(), host.limits().every_move);
        let is_solved = own.is_exact() && moves.iter().any(|&(_, bounds)| bounds == own);
        if every_move || !is_solved {
            self.rate(host, every_move);
        }
        Verdict::Rated
    }

    fn extend_pv(&mut self, host: &mut Host) {
        if !host.budget().is_spent() {
            self.rate(host, false);
        }
    }
}

/// What a move's value proves for its player.
fn bounds(game: &Game, value: Eval) -> Bounds {
    let mover = game.turn();
    let winner = if value > 0 { mover } else { game.turn_order().after(mover) };
    match proven_end(value).filter(|&filled| filled <= game.rules().area()) {
        Some(filled) => Bounds::won_by(game, mover, winner, filled - game.starting_squares().len()),
        None => Bounds::UNKNOWN,
    }
}

/// Records each iteration of one search, and says when to stop.
struct Iterations<'a, 'b> {
    host: &'b mut Host<'a>,
    every_move: bool,
    began: Duration,
    last_share: f32,
    with_proof: usize,
    /// The work under each move that has been reported to the tree.
    reported: HashMap<Cell, u64>,
}

impl Iterations<'_, '_> {
    fn record(&mut self, ratings: &[RootMove], whole_pvs: usize) {
        let rate = |(rank, rating): (usize, &RootMove)| RatedMove {
            pv: if rank < whole_pvs { &rating.pv[..] } else { &rating.pv[..1] }.to_vec(),
            // A later move has only been shown to be no better than the first.
            share: expected_share(rating.value.min(ratings[0].value)),
            bounds: bounds(self.host.game(), rating.value),
            nodes: rating.nodes - self.reported.insert(rating.pv[0], rating.nodes).unwrap_or(0),
        };
        let rated: Vec<_> = ratings.iter().enumerate().map(rate).collect();
        self.host.record_ratings(&rated);
    }
}

impl Watcher for Iterations<'_, '_> {
    fn poll(&mut self, nodes: u64) -> bool {
        self.host.count(nodes);
        !self.host.budget().is_spent()
    }

    fn deepened(&mut self, ratings: &[RootMove], depth: usize) -> bool {
        self.record(ratings, 1);
        if self.host.is_at_root() {
            self.host.budget().depth = Some(depth);
        }
        let (budget, share) = (self.host.budget(), expected_share(ratings[0].value));
        if std::mem::replace(&mut self.last_share, share) - share > FAIL_LOW_MARGIN {
            budget.extend();
        }
        let judged = if self.every_move { ratings } else { &ratings[..1] };
        self.with_proof +=
            usize::from(judged.iter().all(|rating| proven_end(rating.value).is_some()));
        let is_forced =
            !self.every_move && ratings.iter().filter(|rating| !rating.is_lost()).count() == 1;
        self.with_proof <= ITERATIONS_AFTER_PROOF
            && !(is_forced && depth >= FORCED_DEPTH)
            && budget.limits.depth.is_none_or(|limit| depth < limit)
            && budget.has_time_for_more(self.began)
    }
}
