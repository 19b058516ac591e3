//! How far a search may go, and what it has spent.

mod budget;
mod clock;
mod stop;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use budget::Budget;
use clock::Clock;
pub use stop::Stop;

use super::book::Book;
use crate::platform::cores;
use crate::rules::{Cell, Game};

/// How far a search may go. It ends at the first limit that it meets, or sooner with a proof.
///
/// With no clock and no limit on time, nodes or depth, it takes one second. A
/// [`Solver`](crate::Solver) heeds no clock or depth, and with no limit goes on until it is done.
///
/// ```
/// use std::time::Duration;
///
/// let limits = inarow::Limits::new().with_time(Duration::from_millis(50)).with_nodes(10_000);
/// assert_eq!(limits.nodes(), Some(10_000));
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    time: Option<Duration>,
    clock: Option<Clock>,
    nodes: Option<u64>,
    pub(super) depth: Option<usize>,
    pub(super) memory: usize,
    pub(super) threads: usize,
    pub(super) every_move: bool,
    pub(crate) is_tree_only: bool,
    /// Moves at the root that get a score, however poor they look.
    pub(super) considered: Vec<Cell>,
    pub(super) has_opponent_model: bool,
    book: BookChoice,
    pub(super) stop: Stop,
}

#[derive(Clone, Debug)]
enum BookChoice {
    BuiltIn,
    Own(Arc<Book>),
    None,
}

impl Limits {
    const DEFAULT_TIME: Duration = Duration::from_secs(1);
    const DEFAULT_MEMORY: usize = 64 << 20;

    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;

    /// One second, one thread and 64 MiB.
    pub fn new() -> Self {
        Self {
            time: None,
            clock: None,
            nodes: None,
            depth: None,
            memory: Self::DEFAULT_MEMORY,
            threads: 1,
            every_move: false,
            is_tree_only: false,
            considered: Vec::new(),
            has_opponent_model: true,
            book: BookChoice::BuiltIn,
            stop: Stop::new(),
        }
    }

    /// Limits the time. [`Duration::MAX`] searches until stopped.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Gives the time left for the rest of the game, and what each move adds to it. The search
    /// takes a share, more if it is in trouble, and never over half.
    #[must_use]
    pub fn with_clock(self, left: Duration, increment: Duration) -> Self {
        Self { clock: Some(Clock { left, increment }), ..self }
    }

    /// Limits the work. With no time limit, a seeded search then repeats exactly.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Limits the tree's depth in plies. The search ends when its expected line gets there. The
    /// exact solver takes part only if the game must end within that depth.
    #[must_use]
    pub fn with_depth(self, plies: usize) -> Self {
        Self { depth: Some(plies.max(1)), ..self }
    }

    /// Caps the search's tables, in bytes. At the cap it goes on without growing.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Lets the search use this many threads, as far as there are cores for them. With more than
    /// one, it no longer repeats exactly.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, Self::MAX_THREADS), ..self }
    }

    /// Uses this opening book in place of the built-in ones.
    #[must_use]
    pub fn with_book(self, book: impl Into<Arc<Book>>) -> Self {
        Self { book: BookChoice::Own(book.into()), ..self }
    }

    /// Uses no opening book.
    #[must_use]
    pub fn without_book(self) -> Self {
        Self { book: BookChoice::None, ..self }
    }

    /// Leaves the move to the lazy tree and its evaluator, with no help from a book, the exact
    /// solver, alpha-beta or the prover of forced wins.
    #[must_use]
    pub fn tree_only(self) -> Self {
        Self { is_tree_only: true, ..self }
    }

    /// Ends the search when this flag is raised.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Spreads the work to give every move a good score, where a player only needs the best.
    #[must_use]
    pub fn scoring_every_move(self) -> Self {
        Self { every_move: true, ..self }
    }

    /// Has the tree score these open cells beside the best one.
    pub(crate) fn considering(self, cells: &[Cell]) -> Self {
        Self { considered: cells.to_vec(), ..self }
    }

    /// Expects every rival to search, however they have played so far. That suits an analysis,
    /// whose estimates should be of the position and not of the players.
    #[must_use]
    pub fn without_opponent_model(self) -> Self {
        Self { has_opponent_model: false, ..self }
    }

    /// The time limit, if one was set.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The time that a [`Player`](crate::Player) should take over a move in this game: the time
    /// limit, a share of the clock, or the usual second. With only other limits it is endless.
    pub fn time_for(&self, game: &Game) -> Duration {
        Budget::start(self, game).time
    }

    /// The depth limit, if one was set.
    pub fn depth(&self) -> Option<usize> {
        self.depth
    }

    /// The node limit, if one was set.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The cap on memory, in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Whether the stop flag has been raised.
    pub fn is_stopped(&self) -> bool {
        self.stop.is_stopped()
    }

    pub(super) fn usable_threads(&self) -> usize {
        if self.threads > 1 { self.threads.min(cores()) } else { 1 }
    }

    pub(super) fn book_for(&self, game: &Game) -> Option<&Book> {
        match &self.book {
            BookChoice::BuiltIn => Book::built_in(game),
            BookChoice::Own(book) => Some(book),
            BookChoice::None => None,
        }
    }

    pub(super) fn are_met(&self, nodes: u64, elapsed: Duration) -> bool {
        self.is_stopped()
            || self.nodes.is_some_and(|limit| nodes >= limit)
            || self.time.is_some_and(|limit| elapsed >= limit)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}
