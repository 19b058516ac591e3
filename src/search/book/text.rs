//! A book as text: a header, and then a line for each position of the repertoire, and for each
//! group of the database.

use std::str::FromStr;

use super::Book;
use crate::rules::{Game, Rules, Setup, excerpt};
use crate::search::bounds::Bounds;
use crate::search::points::{Points, Range};

/// The rules follow as they print, and then `; ` and the start if there is one.
const FORMAT: &str = "inarow-book-2";
/// Only read. It has plain rules as single words, and no start.
const FIRST_FORMAT: &str = "inarow-book-1";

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
    /// The first line of the book's text.
    pub fn header(&self) -> String {
        let start = self.start.start().map(|start| format!("; {start}"));
        format!("{FORMAT} {}{}", self.rules(), start.unwrap_or_default())
    }

    /// Halves the time by skipping the easy positions, which matter only while a book is being made.
    pub(super) fn read_entries(text: &str) -> Option<Self> {
        Self::read_lines(text.lines().filter(|line| line.contains(' '))).ok()
    }

    fn read_lines<'a>(mut lines: impl Iterator<Item = &'a str>) -> Result<Self, BookError> {
        let header = lines.next().unwrap_or_default();
        let reason =
            format!("\"{}\" is not a header such as \"{FORMAT} 7×6, 4 in a row\"", excerpt(header));
        let mut book = Self::for_start(&read_header(header).ok_or(BookError { line: 1, reason })?);
        for (line, text) in (2..).zip(lines) {
            book.read_line(text).map_err(|error| BookError { line, reason: error.to_string() })?;
        }
        Ok(book)
    }

    fn read_line(&mut self, line: &str) -> Result<(), Box<dyn std::error::Error>> {
        let fields: Vec<_> = line.split_whitespace().take(4).collect();
        let Some(moves) = fields.first() else { return Ok(()) };
        if self.rules().players() > 2 || self.rules().area() > Self::MAX_AREA {
            return Err(format!("no book for {} has any position", self.rules()).into());
        }
        let mut game = self.start.clone();
        game.play_moves(moves)?;
        let solved = match fields[1..] {
            [] => None,
            ["=", entries] => {
                return Ok(self.database.read_group(&game, entries, possible_scores(&game))?);
            }
            [best, points] => {
                let (best, points) = (self.rules().parse_move(best)?, points.parse::<Points>()?);
                game.landing(best)?;
                if !possible_scores(&game).contains(points) {
                    return Err(format!("no game from here scores {points}").into());
                }
                Some((best, points))
            }
            _ => {
                let expected = "nothing, a move and a score, or = and a group's entries";
                return Err(format!("expected the moves, and then {expected}").into());
            }
        };
        self.insert(&game, solved);
        Ok(())
    }
}

impl FromStr for Book {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Self, BookError> {
        Self::read_lines(text.trim_start_matches('\u{feff}').lines())
    }
}

/// From the quickest loss to the quickest win.
fn possible_scores(game: &Game) -> Range {
    let (rules, mover) = (game.rules(), game.turn());
    let [one, other] = [mover, game.turn_order().after(mover)].map(|runner| {
        let ply = game.ply() + game.plies_to_place(runner, 1);
        Bounds::won(game, mover, rules.winner_by_run_of(runner), ply).points(rules).low
    });
    Range { low: one.min(other), high: one.max(other) }
}

/// The game that the book starts from.
fn read_header(header: &str) -> Option<Game> {
    let Some(rest) = header.trim_start().strip_prefix(FORMAT) else {
        return read_first_header(header).map(Game::new);
    };
    let rest = rest.strip_prefix(char::is_whitespace)?;
    match rest.split_once(';') {
        Some((rules, start)) => {
            Game::from_diagram(rules.parse().ok()?, &start.trim().parse().ok()?).ok()
        }
        None => rest.parse().ok().map(Game::new),
    }
}

fn read_first_header(header: &str) -> Option<Rules> {
    let words: Vec<_> = header.split_whitespace().take(7).collect();
    let (width, height, connect, placement, players) = match words[..] {
        [FIRST_FORMAT, width, height, connect, placement] => {
            (width, height, connect, placement, "2")
        }
        [FIRST_FORMAT, width, height, connect, placement, players] => {
            (width, height, connect, placement, players)
        }
        _ => return None,
    };
    let setup = Setup {
        width: width.parse().ok()?,
        height: height.parse().ok()?,
        connect: connect.parse().ok()?,
        players: players.parse().ok()?,
        placement: placement.parse().ok()?,
        ..Setup::default()
    };
    setup.rules().ok()
}
