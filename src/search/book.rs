//! Opening books: the positions that perfect play meets and can't solve in time.

mod making;

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::LazyLock;

use super::solver::Points;
use crate::rules::{Cell, Game, Key, Move, Placement, Rules, excerpt};

const FORMAT: &str = "inarow-book-1";

static DEFAULT: LazyLock<Option<Book>> =
    LazyLock::new(|| include_str!("../../books/6x6.book").parse().ok());
static CLASSIC: LazyLock<Option<Book>> =
    LazyLock::new(|| include_str!("../../books/7x6.book").parse().ok());

/// A perfect move for each hard position that a player who follows the book can meet, in either
/// seat and whatever the opponent does. Books for 6×6 and 7×6 are built in.
///
/// As text, a book is its [header](Book::header) and then the lines from [`Book::solve_missing`].
///
/// ```
/// use inarow::{Book, Limits, Rules};
///
/// let mut book = Book::new(Rules::new(5, 4, 4)?);
/// let mut text = book.header() + "\n";
/// book.solve_missing(&Limits::new(), |line| text += &format!("{line}\n"))?;
/// assert_eq!(text.parse::<Book>()?, book);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    rules: Rules,
    /// `None` marks an easy position, where the book ends.
    entries: HashMap<Key, Option<Entry>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub best: Cell,
    pub points: Points,
}

/// A line of a book could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct BookError {
    line: usize,
    reason: String,
}

impl BookError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl Book {
    /// The most cells that [`Book::solve_missing`] takes on. No larger game could be finished.
    pub const MAX_AREA: usize = 256;

    /// An empty book.
    pub fn new(rules: Rules) -> Self {
        Self { rules, entries: HashMap::new() }
    }

    /// The rules that the book is for.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The first line of the book's text.
    pub fn header(&self) -> String {
        let rules = self.rules;
        format!(
            "{FORMAT} {} {} {} {}",
            rules.width(),
            rules.height(),
            rules.connect(),
            rules.placement()
        )
    }

    /// The built-in book for a game, if it could hold the position. Each is read on first use.
    pub(super) fn built_in(game: &Game) -> Option<&'static Self> {
        const DEEPEST: usize = 20;
        let rules = game.rules();
        match (rules.width(), rules.height(), rules.connect(), rules.placement()) {
            _ if game.ply() > DEEPEST || rules.players() != 2 => None,
            (6, 6, 4, Placement::Gravity) => DEFAULT.as_ref(),
            (7, 6, 4, Placement::Gravity) => CLASSIC.as_ref(),
            _ => None,
        }
    }

    pub(super) fn get(&self, game: &Game) -> Option<Entry> {
        let (key, symmetry) = (game.rules() == self.rules).then(|| game.canonical())?;
        let entry = (*self.entries.get(&key)?)?;
        Some(Entry { best: symmetry.inverse().of_cell(entry.best), ..entry })
    }

    fn insert(&mut self, game: &Game, solved: Option<(Move, Points)>) {
        let (key, symmetry) = game.canonical();
        let entry = solved.and_then(|(best, points)| {
            Some(Entry { best: symmetry.of_cell(game.landing(best).ok()?), points })
        });
        // One image of a position may have been found easy, and another hard.
        let known = self.entries.entry(key).or_default();
        *known = entry.or(*known);
    }

    fn read_line(&mut self, line: &str) -> Result<(), Box<dyn std::error::Error>> {
        let fields: Vec<_> = line.split_whitespace().take(4).collect();
        let Some(moves) = fields.first() else { return Ok(()) };
        let game = Game::from_moves(self.rules, moves)?;
        let solved = match fields[1..] {
            [] => None,
            [best, points] => {
                let (best, points) = (self.rules.parse_move(best)?, points.parse::<Points>()?);
                game.landing(best)?;
                let empties = self.rules.area() - game.ply();
                if points > empties.div_ceil(2) as Points || points < -((empties / 2) as Points) {
                    return Err(format!("no game from here scores {points}").into());
                }
                Some((best, points))
            }
            _ => {
                return Err(
                    "expected the moves, and then either nothing or a move and a score".into()
                );
            }
        };
        self.insert(&game, solved);
        Ok(())
    }
}

impl FromStr for Book {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Self, BookError> {
        let mut lines = text.trim_start_matches('\u{feff}').lines();
        let header = lines.next().unwrap_or_default();
        let reason =
            format!("\"{}\" is not a header such as \"{FORMAT} 7 6 4 Gravity\"", excerpt(header));
        let mut book = Self::new(read_header(header).ok_or(BookError { line: 1, reason })?);
        for (line, text) in (2..).zip(lines) {
            book.read_line(text).map_err(|error| BookError { line, reason: error.to_string() })?;
        }
        Ok(book)
    }
}

fn read_header(header: &str) -> Option<Rules> {
    let [FORMAT, width, height, connect, placement] =
        header.split_whitespace().take(6).collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let rules =
        Rules::new(width.parse().ok()?, height.parse().ok()?, connect.parse().ok()?).ok()?;
    Some(rules.with_placement(placement.parse().ok()?))
        .filter(|rules| rules.area() <= Book::MAX_AREA)
}

/// In a symmetric position, the mirror image of a move, which is just as good.
pub(super) fn twin(game: &Game, cell: Cell) -> Cell {
    let key = game.key();
    game.images().filter(|image| image.0 == key).last().map_or(cell, |image| image.1.of_cell(cell))
}
