//! The threads that share a table, behind one interface for every kind of board.

use std::io;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::bitboard::{self, Bitboard};
use super::board::{Board, Start};
use super::large_board::LargeBoard;
use super::transpositions::{TranspositionTable, fits_one_word};
use super::worker::{Busy, Halt, Test, Worker};
use crate::platform::with_helpers;
use crate::rules::{Cell, Game, PlayerId, Rules};
use crate::search::points::{Points, Range, values_per_point};

/// The size of each thread's own table for the end of the game.
const NEAR_BYTES: usize = 512 << 10;
/// With many threads, each gets a part of this instead.
const ALL_NEAR_BYTES: usize = 8 << 20;
/// Positions go there when no more than this many plies are left to search. Chosen by timing.
const NEAR_PLIES: i32 = 15;
/// For this many nodes all positions go there, since the large table's pages take longer to map.
/// It is about half of what fits.
const WARM_UP_NODES: u64 = 30_000;

pub(crate) trait Tester: Send {
    /// Sets the position, and returns what is plain about it and a move that does no worse.
    fn start(&mut self, game: &Game) -> (Range, Cell);

    /// Whether the player to move reaches the goal. See [`Test::reaches`].
    fn test(
        &mut self,
        goal: Points,
        threads: usize,
        poll: &mut dyn FnMut(u64) -> bool,
    ) -> Result<(Points, Cell), Halt>;

    /// The nodes searched since this was made.
    fn nodes(&self) -> u64;

    fn clear(&mut self);
}

/// The fastest kind of board that takes this game.
pub(crate) fn tester(
    game: &Game,
    root_player: PlayerId,
    bytes: usize,
) -> io::Result<Box<dyn Tester>> {
    let rules = game.rules();
    Ok(match bitboard::size(rules) {
        _ if !bitboard::supports(rules) => {
            Box::new(Team::<_, 2>::new(LargeBoard::new(root_player), rules, bytes)?)
        }
        ..=64 if fits_one_word(bitboard::key_bits(rules), bytes) => {
            Box::new(Team::<_, 1>::new(Bitboard::<u64>::new(game), rules, bytes)?)
        }
        ..=64 => Box::new(Team::<_, 2>::new(Bitboard::<u64>::new(game), rules, bytes)?),
        _ => Box::new(Team::<_, 2>::new(Bitboard::<u128>::new(game), rules, bytes)?),
    })
}

pub(crate) struct Team<B: Board, const WORDS: usize> {
    rules: Rules,
    bytes: usize,
    pub table: TranspositionTable<WORDS>,
    pub leader: Worker<B, WORDS>,
    helpers: Vec<Worker<B, WORDS>>,
    node: B::Node,
    empties: i32,
    nodes_when_cleared: u64,
}

impl<B: Board, const WORDS: usize> Team<B, WORDS> {
    pub fn new(board: B, rules: Rules, bytes: usize) -> io::Result<Self> {
        let (table, leader) = (Self::table(rules, bytes)?, Self::worker(board, rules, bytes)?);
        Ok(Self {
            rules,
            bytes,
            table,
            leader,
            helpers: Vec::new(),
            node: B::Node::default(),
            empties: 0,
            nodes_when_cleared: 0,
        })
    }

    fn table(rules: Rules, bytes: usize) -> io::Result<TranspositionTable<WORDS>> {
        let best_score = (rules.area() as Points + 1) / values_per_point(rules);
        TranspositionTable::new(bytes, bitboard::key_bits(rules), best_score)
    }

    fn worker(board: B, rules: Rules, bytes: usize) -> io::Result<Worker<B, WORDS>> {
        let bytes = bytes.min(NEAR_BYTES);
        let is_sound = WORDS == 2 || fits_one_word(bitboard::key_bits(rules), bytes);
        let near_plies = if is_sound { NEAR_PLIES } else { 0 };
        Ok(Worker {
            board,
            near: Self::table(rules, bytes)?,
            near_plies,
            pending: Vec::new(),
            nodes: 0,
        })
    }
}

impl<B: Board, const WORDS: usize> Tester for Team<B, WORDS> {
    fn start(&mut self, game: &Game) -> (Range, Cell) {
        let Start { node, range, first_choice } = self.leader.board.start(game);
        (self.node, self.empties) = (node, game.empty_cells() as i32);
        (range, first_choice)
    }

    fn test(
        &mut self,
        goal: Points,
        threads: usize,
        poll: &mut dyn FnMut(u64) -> bool,
    ) -> Result<(Points, Cell), Halt> {
        while self.helpers.len() + 1 < threads
            && let Ok(helper) = Self::worker(
                self.leader.board.clone(),
                self.rules,
                self.bytes.min(ALL_NEAR_BYTES / threads),
            )
        {
            self.helpers.push(helper);
        }
        if self.leader.near_plies > 0 {
            let is_warm = threads > 1 || self.nodes() - self.nodes_when_cleared > WARM_UP_NODES;
            self.leader.near_plies = if is_warm { NEAR_PLIES } else { i32::MAX };
        }
        let Self { table, leader, helpers, node, empties, .. } = self;
        let run = |worker: &mut Worker<B, WORDS>,
                   busy: Option<&Busy>,
                   poll: &mut dyn FnMut(u64) -> bool| {
            let answer = Test { worker, table, busy, poll, root_empties: *empties }
                .reaches(node, *empties, goal)?;
            Ok((answer.points, worker.board.cell(answer.id)))
        };
        if threads <= 1 {
            return run(leader, None, poll);
        }
        let (busy, answer) = (Busy::new(), OnceLock::new());
        let (is_over, helped) = (AtomicBool::new(false), AtomicU64::new(0));
        helpers.iter_mut().take(threads - 1).for_each(|helper| helper.board = leader.board.clone());
        let helpers = helpers.iter_mut().take(threads - 1).map(|helper| {
            || {
                let mut poll = |nodes| {
                    helped.fetch_add(nodes, Relaxed);
                    !is_over.load(Relaxed)
                };
                if let Ok(found) = run(helper, Some(&busy), &mut poll) {
                    let _ = answer.set(found);
                }
            }
        });
        let own = with_helpers(helpers, || {
            let mut poll = |nodes| poll(nodes + helped.swap(0, Relaxed)) && answer.get().is_none();
            let own = run(leader, Some(&busy), &mut poll);
            is_over.store(true, Relaxed);
            own
        });
        answer.into_inner().map_or(own, Ok)
    }

    fn nodes(&self) -> u64 {
        self.leader.nodes + self.helpers.iter().map(|helper| helper.nodes).sum::<u64>()
    }

    fn clear(&mut self) {
        self.nodes_when_cleared = self.nodes();
        self.table.clear();
        self.helpers.iter_mut().chain([&mut self.leader]).for_each(|worker| worker.near.clear());
    }
}
