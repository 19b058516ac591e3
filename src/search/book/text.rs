//! A book as text: a header, and then a position a line.

use std::str::FromStr;

use super::Book;
use crate::rules::{Game, Rules, excerpt};
use crate::search::points::Points;

const FORMAT: &str = "inarow-book-1";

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
        let rules = self.rules;
        format!(
            "{FORMAT} {} {} {} {}",
            rules.width(),
            rules.height(),
            rules.connect(),
            rules.placement()
        )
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
