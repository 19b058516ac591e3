//! Opening books: perfect moves and exact scores for positions that take too long to solve.

pub(super) mod database;
mod text;

use std::collections::HashMap;
use std::sync::LazyLock;

use database::Database;
pub use text::BookError;

use super::points::Points;
use crate::rules::{Cell, Game, Key, Move, Rules};

static DEFAULT: LazyLock<Option<Book>> =
    LazyLock::new(|| Book::read_entries(include_str!("../../../books/6x6.book")));
static CLASSIC: LazyLock<Option<Book>> =
    LazyLock::new(|| Book::read_entries(include_str!("../../../books/7x6.book")));

/// Perfect moves and exact scores for the opening. Books for 6×6 and 7×6 are built in.
///
/// Its *repertoire* has each hard position that a player who follows it can meet, in either seat
/// and whatever the opponent does. Its *database* has every position up to some depth, which is
/// eight moves in the built-in books.
///
/// As text, a book is its [header](Book::header) and then the lines from [`Book::solve_missing`]
/// and [`Book::solve_to_depth`].
///
/// ```
/// use inarow::{Book, Limits, Rules};
///
/// let mut book = Book::new(Rules::new(5, 4, 4)?);
/// let mut text = book.header() + "\n";
/// book.solve_missing(&Limits::new(), |line| text += &format!("{line}\n"))?;
/// book.solve_to_depth(2, &Limits::new(), |line| text += &format!("{line}\n"))?;
/// assert_eq!(text.parse::<Book>()?, book);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    start: Game,
    /// `None` marks an easy position, where the repertoire ends.
    repertoire: HashMap<Key, Option<Entry>>,
    pub(super) database: Database,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub best: Cell,
    pub points: Points,
}

impl Book {
    /// The most cells that [`Book::solve_missing`] takes on. No larger game could be finished.
    pub const MAX_AREA: usize = 256;

    /// An empty book.
    pub fn new(rules: Rules) -> Self {
        Self { start: Game::new(rules), repertoire: HashMap::new(), database: Database::default() }
    }

    /// An empty book for the games that go on from a position. Its lines list the moves from there.
    pub fn for_start(start: &Game) -> Self {
        // A diagram doesn't show that a foul has ended the game, so it may be no position.
        let bare = Game::from_diagram(start.rules(), &start.diagram());
        Self { start: bare.unwrap_or_else(|_| start.clone()), ..Self::new(start.rules()) }
    }

    /// The position that the book's lines start from.
    pub fn start(&self) -> &Game {
        &self.start
    }

    /// The rules that the book is for.
    pub fn rules(&self) -> Rules {
        self.start.rules()
    }

    /// The built-in book for a game, if it could hold the position. Each is read on first use.
    pub(super) fn built_in(game: &Game) -> Option<&'static Self> {
        const DEEPEST: usize = 20;
        let books = [(Rules::new(6, 6, 4), &DEFAULT), (Rules::new(7, 6, 4), &CLASSIC)];
        let (_, book) = books.into_iter().find(|(rules, _)| *rules == Ok(game.rules()))?;
        (game.rules().area() - game.empty_cells() <= DEEPEST).then(|| book.as_ref())?
    }

    pub(super) fn get(&self, game: &Game) -> Option<Entry> {
        (game.rules() == self.rules()).then_some(())?;
        self.in_repertoire(game).or_else(|| self.database.get(game))
    }

    /// After a start, the other colour may be the one that began.
    pub(super) fn in_repertoire(&self, game: &Game) -> Option<Entry> {
        let find = |game: &Game| {
            let (key, symmetry) = game.canonical();
            let entry = (*self.repertoire.get(&key)?)?;
            Some(Entry { best: symmetry.inverse().of_cell(entry.best), ..entry })
        };
        let swapped =
            || game.start().or(self.start.start()).and_then(|_| game.with_colors_passed_on());
        (game.rules() == self.rules()).then(|| find(game).or_else(|| find(&swapped()?)))?
    }

    pub(super) fn contains(&self, game: &Game) -> bool {
        self.repertoire.contains_key(&game.canonical_key())
    }

    pub(super) fn insert(&mut self, game: &Game, solved: Option<(Move, Points)>) {
        let (key, symmetry) = game.canonical();
        let entry = solved.and_then(|(best, points)| {
            Some(Entry { best: symmetry.of_cell(game.landing(best).ok()?), points })
        });
        // One image of a position may have been found easy, and another hard.
        let known = self.repertoire.entry(key).or_default();
        *known = entry.or(*known);
    }
}
