//! The one search algorithm: a null-window alpha-beta with enhanced transposition cutoffs.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::board::{Board, Child, Settled};
use super::transpositions::{Slot, TranspositionTable};
use crate::search::points::{Points, Range};

/// Deeper lines and longer move lists than these belong to searches that could never finish.
const MAX_DEPTH: i32 = 1500;
const MAX_PENDING: usize = 100_000;
/// Threads avoid each other's work only where this many plies are left to search, so that subtrees
/// are large enough to pay for it. Chosen by timing.
const SHARED_PLIES: i32 = 19;

/// The priorities of children that need no more search.
const SETTLED: i32 = i32::MIN;
const TRIED: i32 = SETTLED + 1;

/// Why a test has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Interrupted,
    TooLarge,
}

/// The positions that some thread is searching right now, as in ABDADA. A collision only costs time.
pub(crate) struct Busy([AtomicU64; 1024]);

impl Busy {
    pub fn new() -> Self {
        Self([const { AtomicU64::new(0) }; 1024])
    }

    fn mark(&self, slot: Slot) -> (&AtomicU64, u64) {
        (&self.0[slot.index() % self.0.len()], slot.index() as u64 + 1)
    }
}

/// What one thread keeps from test to test.
pub(crate) struct Worker<B: Board, const WORDS: usize> {
    pub board: B,
    /// Holds the positions near the end of the game, and fits the processor's cache.
    pub near: TranspositionTable<WORDS>,
    /// Positions with at most this many plies to search go in `near`.
    pub near_plies: i32,
    pub pending: Vec<Child<B::Node>>,
    pub nodes: u64,
}

/// One thread's attempt at one test.
pub(crate) struct Test<'a, B: Board, const WORDS: usize> {
    pub worker: &'a mut Worker<B, WORDS>,
    pub table: &'a TranspositionTable<WORDS>,
    pub busy: Option<&'a Busy>,
    /// Gets the nodes since its last call, and says whether to go on.
    pub poll: &'a mut dyn FnMut(u64) -> bool,
    pub root_empties: i32,
}

impl<B: Board, const WORDS: usize> Test<'_, B, WORDS> {
    /// Whether the player to move can reach the goal. The points are a lower bound on the score
    /// if so, by the move that comes with them, and otherwise an upper bound.
    pub fn reaches(&mut self, node: &B::Node, empties: i32, goal: Points) -> Result<Settled, Halt> {
        self.worker.nodes += 1;
        if self.worker.nodes.is_multiple_of(B::NODES_PER_POLL) && !(self.poll)(B::NODES_PER_POLL) {
            return Err(Halt::Interrupted);
        }
        let first = self.worker.pending.len();
        let result = match self.look_ahead(node, empties, goal) {
            None => Err(Halt::Interrupted),
            Some((best, _)) if best.points >= goal => Ok(best),
            Some(_) if self.worker.pending.len() > MAX_PENDING => Err(Halt::TooLarge),
            Some((best, 0)) => Ok(best),
            Some((best, open)) => self.search_children(node, first, open, empties, goal, best),
        };
        self.worker.pending.truncate(first);
        result
    }

    /// Settles what moves it can from the board and the table, and returns how many are left to search.
    #[inline]
    fn look_ahead(
        &mut self,
        node: &B::Node,
        empties: i32,
        goal: Points,
    ) -> Option<(Settled, usize)> {
        let Worker { board, near, near_plies, pending, .. } = &mut *self.worker;
        let table =
            if board.plies_to_go(empties, goal) <= *near_plies { &*near } else { self.table };
        let first = pending.len();
        let open = |node, id, key, priority| {
            let slot = table.slot(key);
            table.prefetch(slot);
            if pending.len() <= MAX_PENDING {
                pending.push(Child { node, slot, id, priority });
            }
        };
        let mut best = board.expand(node, goal, open, || (self.poll)(0))?;
        if best.points >= goal || pending.len() > MAX_PENDING {
            return Some((best, 0));
        }
        // Ranking comes first, to fill the wait for the table's memory.
        if pending.len() > first + 1 {
            board.rank(node, goal, &mut pending[first..]);
        }
        let mut open = 0;
        for child in &mut pending[first..] {
            let known = table.get(child.slot).across_move(board.changes_side());
            if known.low >= goal {
                return Some((Settled { points: known.low, id: child.id }, 0));
            }
            let is_open = known.high >= goal;
            best.points = best.points.max(if is_open { Points::MIN } else { known.high });
            child.priority = std::hint::select_unpredictable(is_open, child.priority, SETTLED);
            open += usize::from(is_open);
        }
        Some((best, open))
    }

    #[inline]
    fn search_children(
        &mut self,
        node: &B::Node,
        first: usize,
        open: usize,
        empties: i32,
        goal: Points,
        mut best: Settled,
    ) -> Result<Settled, Halt> {
        if self.root_empties - empties > MAX_DEPTH {
            return Err(Halt::TooLarge);
        }
        let busy =
            self.busy.filter(|_| self.worker.board.plies_to_go(empties, goal) >= SHARED_PLIES);
        for tried in 0..open {
            // Threads all search a node's first move, which usually decides it, and share out the rest.
            let child = self.take_best(first, busy.filter(|_| tried > 0));
            // The search of a sibling, or another thread, may have settled it by now.
            let known = if tried > 0 { self.settled(&child, empties, goal) } else { None };
            let points = match known {
                Some(points) => points,
                None => self.search_child(&child, empties, goal, busy)?,
            };
            if points >= goal {
                let Worker { board, pending, .. } = &mut *self.worker;
                let has_failed = |it: &&Child<_>| it.priority == TRIED && it.id != child.id;
                let failed = pending[first..].iter().filter(has_failed).take(tried);
                board.learn(node, child.id, failed.map(|it| it.id));
                return Ok(Settled { points, id: child.id });
            }
            best.points = best.points.max(points);
        }
        Ok(best)
    }

    /// The untried child of highest priority, and if possible one that no other thread is on.
    #[inline]
    fn take_best(&mut self, first: usize, busy: Option<&Busy>) -> Child<B::Node> {
        let children = &mut self.worker.pending[first..];
        let (mut best, mut top) = (0, TRIED);
        for (index, child) in children.iter().enumerate() {
            let is_taken = busy
                .map(|busy| busy.mark(child.slot))
                .is_some_and(|(mark, id)| mark.load(Relaxed) == id);
            let priority = if is_taken { child.priority.min(TRIED + 1) } else { child.priority };
            (best, top) =
                std::hint::select_unpredictable(priority > top, (index, priority), (best, top));
        }
        let child = children[best];
        children[best].priority = TRIED;
        child
    }

    /// What the table says of a move, if that decides whether it reaches the goal.
    #[inline]
    fn settled(&self, child: &Child<B::Node>, empties: i32, goal: Points) -> Option<Points> {
        let known = self.table_for(empties, goal).get(child.slot);
        let Range { low, high } = known.across_move(self.worker.board.changes_side());
        if high < goal { Some(high) } else { (low >= goal).then_some(low) }
    }

    #[inline]
    fn search_child(
        &mut self,
        child: &Child<B::Node>,
        empties: i32,
        goal: Points,
        busy: Option<&Busy>,
    ) -> Result<Points, Halt> {
        let mark = busy.map(|busy| busy.mark(child.slot));
        mark.inspect(|(mark, id)| mark.store(*id, Relaxed));
        let (before, changes_side) = (self.worker.nodes, self.worker.board.changes_side());
        let childs_goal = if changes_side { 1 - goal } else { goal };
        self.worker.board.enter(&child.node);
        let reply = self.reaches(&child.node, empties - 1, childs_goal);
        self.worker.board.leave();
        mark.inspect(|(mark, _)| mark.store(0, Relaxed));

        let points = reply?.points;
        let learnt = match points < childs_goal {
            true => Range { low: Points::MIN, high: points },
            false => Range { low: points, high: Points::MAX },
        };
        self.table_for(empties, goal).put(child.slot, learnt, self.worker.nodes - before);
        Ok(if changes_side { -points } else { points })
    }

    #[inline]
    fn table_for(&self, empties: i32, goal: Points) -> &TranspositionTable<WORDS> {
        if self.worker.board.plies_to_go(empties, goal) <= self.worker.near_plies {
            &self.worker.near
        } else {
            self.table
        }
    }
}
