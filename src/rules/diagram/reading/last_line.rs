//! The line under a board, which says who moves or how the game ended.

use super::cells::square;
use super::{Flaw, unreadable};
use crate::rules::{Diagram, PlayerId, Square};

/// A result says nothing that the board doesn't.
#[derive(Clone, Copy, Default)]
pub(super) struct LastLine {
    to_move: Option<PlayerId>,
    to_place: Option<usize>,
    /// A sentence about a seat, unlike a diagram's own words, may leave out that a turn has begun.
    pub is_vague: bool,
}

impl LastLine {
    /// Takes it from the end of the lines, where it may also follow the rows after a `/`.
    pub fn take(lines: &mut Vec<&str>) -> Result<Option<Self>, Flaw> {
        let Some(&line) = lines.last() else { return Ok(None) };
        // Under a picture, a `/` is part of a name.
        let is_sentence = lines.len() > 1 && line.ends_with('.');
        let (rows, words) = line.rsplit_once('/').filter(|_| !is_sentence).unwrap_or(("", line));
        let last_line = Self::read(words.trim())?;
        if last_line.is_some() {
            lines.pop();
            lines.extend(Some(rows).filter(|rows| !rows.is_empty()));
        }
        Ok(last_line)
    }

    /// It is read from its end, since a name can hold any words.
    fn read(line: &str) -> Result<Option<Self>, Flaw> {
        let words = line.strip_suffix('.').unwrap_or(line);
        let (words, pieces) =
            match words.strip_suffix(" to place").and_then(|it| it.rsplit_once(", ")) {
                Some((words, pieces)) => (words, pieces.split(' ').next()),
                None => (words, None),
            };
        let Some(mover) = words.strip_suffix(" to move") else {
            let cause = words.rsplit_once(") made ").map_or("", |it| it.1);
            if cause.starts_with("a double ") || cause.starts_with("an overline") {
                return Err(Flaw::Foul);
            }
            let is_result =
                words.contains(") wins") || words.ends_with(" has won") || words.ends_with(" draw");
            return Ok(is_result.then(Self::default));
        };
        let seat = mover.strip_suffix(')').and_then(|it| it.rsplit_once('(')).map(|it| it.1);
        let player = square(seat.or(mover.strip_prefix("Player ")).unwrap_or(mover));
        let (Some(Square::Piece(player)), Ok(to_place)) =
            (player, pieces.map(str::parse).transpose())
        else {
            return Err(unreadable(line));
        };
        Ok(Some(Self {
            to_move: Some(player),
            to_place,
            is_vague: seat.is_some() && to_place.is_none(),
        }))
    }

    pub fn stated_on(self, diagram: Diagram) -> Diagram {
        let diagram = diagram.with_to_move(self.to_move);
        match self.to_place {
            Some(count) => diagram.with_to_place(count),
            None => diagram,
        }
    }
}
