//! Alpha-beta for two players on boards too large to solve. It rates moves, and proves wins
//! through series of threats.

mod deepening;
mod history;
pub(crate) mod patterns;
mod search;
pub(crate) mod tactics;
#[cfg(test)]
mod tests;
mod transpositions;
mod tuning;
pub(crate) mod value;
mod vcf;
mod worker;

use std::cell::RefCell;
use std::io;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(crate) use deepening::RootMove;
use deepening::{deepen, first_ratings};
use search::Search;
use tactics::Tactic;
use transpositions::TranspositionTable;
use tuning::{
    DEEPEST, HELPERS_LEAD, ITERATIONS_PER_CELL, MOST_CANDIDATES, NODES_PER_POLL, SPARE_ITERATIONS,
};
use value::Eval;
use worker::Worker;

use super::alphabeta::patterns::PatternBoard;
use super::alphabeta::patterns::network::Network;
use super::limits::Stop;
use crate::platform::with_helpers;
use crate::rules::{Cell, Game, Rules};

/// About what a board takes.
const BYTES_PER_CELL: usize = 12;

pub(crate) struct AlphaBeta {
    table: TranspositionTable,
    /// The first one leads.
    workers: Vec<Worker>,
    seed: u64,
}

/// What a search asks of its caller.
pub(crate) trait Watcher {
    /// Gets the nodes since its last call, and says whether to go on.
    fn poll(&mut self, nodes: u64) -> bool;

    /// Gets the ratings after each iteration, and says whether to make another.
    fn deepened(&mut self, ratings: &[RootMove], depth: usize) -> bool;
}

impl AlphaBeta {
    /// For rules that a [`PatternBoard`] supports. The seed varies its play.
    pub fn new(rules: Rules, network: &'static Network, seed: u64) -> Self {
        let workers = vec![Worker::new(PatternBoard::new(rules, network), seed)];
        Self { table: TranspositionTable::default(), workers, seed }
    }

    pub fn board(&mut self) -> &mut PatternBoard {
        &mut self.workers[0].board
    }

    /// Goes to a position while `has_time` says so, and returns whether it got there.
    pub fn catch_up(&mut self, game: &Game, has_time: impl FnMut() -> bool) -> bool {
        self.workers[0].board.catch_up(game, has_time)
    }

    /// Readies the threads, and a table within these sizes, for a new search.
    pub fn prepare(&mut self, threads: usize, bytes: RangeInclusive<usize>) -> io::Result<()> {
        let PatternBoard { rules, network, .. } = *self.board();
        // On a huge board the threads' own copies of it would outgrow the table.
        let threads = threads.min(1 + *bytes.end() / (BYTES_PER_CELL * rules.area()));
        let seed = self.seed;
        self.workers.resize_with(threads, || Worker::new(PatternBoard::new(rules, network), seed));
        self.table.prepare(*bytes.start(), *bytes.end())
    }

    /// The moves worth rating, likeliest first, and the value of any other if that is a proven loss.
    pub fn candidates(&mut self) -> (Vec<Cell>, Option<Eval>) {
        let leader = &mut self.workers[0];
        let (board, rules) = (&leader.board, leader.board.rules);
        let others = match board.tactic() {
            Tactic::Block(place) => {
                return (vec![rules.cell(place)], Some(-value::mate_at(board.ply() + 2)));
            }
            Tactic::Settled(_)
                if board.has_fork(board.mover) && board.counts(0)[2] + board.counts(1)[2] == 0 =>
            {
                return (board.forks().map(|place| rules.cell(place)).collect(), None);
            }
            Tactic::Settled(_) => return (Vec::new(), None),
            Tactic::None => leader.list_moves(),
        };
        leader.moves.retain(|&(place, _)| !leader.board.is_forbidden(place as usize));
        leader.moves.sort_by_key(|&(_, priority)| -priority);
        let others = others.filter(|_| leader.moves.len() <= MOST_CANDIDATES);
        let best = leader.moves.drain(..).take(MOST_CANDIDATES);
        (best.map(|(place, _)| rules.cell(place as usize)).collect(), others)
    }

    /// Rates some moves of the game that it has caught up with, none of which ends it.
    pub fn rate(
        &mut self,
        game: &Game,
        moves: &[Cell],
        every_move: bool,
        watcher: &mut impl Watcher,
    ) -> Vec<RootMove> {
        let [leader, helpers @ ..] = &mut self.workers[..] else { return Vec::new() };
        let mut ratings = first_ratings(&mut leader.board, moves);
        let (table, done, helped) = (&self.table, &Stop::new(), &AtomicU64::new(0));
        let deepest = DEEPEST.min(
            ITERATIONS_PER_CELL * (leader.board.rules.area() - leader.board.ply())
                + SPARE_ITERATIONS,
        );
        let first = ratings.clone();
        let helpers =
            helpers.iter_mut().zip(HELPERS_LEAD.into_iter().cycle()).map(|(worker, lead)| {
                let mut ratings = first.clone();
                move || {
                    if !worker.board.catch_up(game, || !done.is_stopped()) {
                        return;
                    }
                    let poll = &mut |nodes| {
                        helped.fetch_add(nodes, Relaxed);
                        !done.is_stopped()
                    };
                    let mut search = Search { worker, table, poll, nodes: 0, is_stopped: false };
                    // Lazy SMP: helpers only fill the table. They run a little ahead, to find what
                    // is new.
                    for depth in (1..=deepest).take_while(|_| !done.is_stopped()) {
                        deepen(&mut search, &mut ratings, depth as f32 + lead, every_move);
                    }
                }
            });
        with_helpers(helpers, || {
            let watcher = RefCell::new(watcher);
            let poll = &mut |nodes| watcher.borrow_mut().poll(nodes + helped.swap(0, Relaxed));
            let mut search = Search { worker: leader, table, poll, nodes: 0, is_stopped: false };
            for depth in 1..=deepest {
                deepen(&mut search, &mut ratings, depth as f32, every_move);
                if search.is_stopped || !watcher.borrow_mut().deepened(&ratings, depth) {
                    break;
                }
            }
            done.stop();
            (search.poll)(search.nodes % NODES_PER_POLL);
        });
        ratings
    }
}
