//! The cells of a diagram's rows.

use super::{DiagramError, Flaw};
use crate::rules::emoji::{EMOJI_FORM, KEYCAP};
use crate::rules::{Cell, Diagram, PlayerId, Rules, Setup, Square, excerpt};

pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '|' | '│')
}

pub(super) fn words(row: &str) -> impl Iterator<Item = &str> + Clone {
    row.split(is_gap).filter(|word| !word.is_empty())
}

/// The word's characters, each as a string.
pub(super) fn signs(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.matches(|c| !is_gap(c) && !matches!(c, EMOJI_FORM | KEYCAP))
}

pub(super) fn read(rows: &[&str], expected: Option<Setup>) -> Result<Diagram, DiagramError> {
    let is_parted = |row: &&str| words(row).nth(1).is_some();
    let all_words = || rows.iter().flat_map(|row| words(row));
    let is_one_column = all_words().all(|word| square(word).is_some())
        && (all_words().any(|word| word.len() == 1)
            || rows.iter().all(|row| row.ends_with(','))
            || expected.is_some_and(|it| it.width == 1));
    if is_one_column || rows.iter().any(is_parted) {
        return Diagram::from_cells(rows.iter().map(|row| parted(row)));
    }
    // Nothing here writes an empty cell as 0, so after a digit it may well be part of a number.
    let has_ten =
        |row: &&str| row.as_bytes().windows(2).any(|it| matches!(it, [b'1'..=b'9', b'0']));
    match rows.iter().position(has_ten) {
        Some(row) if expected.is_some_and(|it| it.players >= 10) => {
            Err(Flaw::Unparted { row: row + 1 }.into())
        }
        _ => Diagram::from_cells(rows.iter().map(|row| signs(row))),
    }
}

/// In a row with a bar round each cell, such as `| |X|O|`, a blank is an empty cell.
fn parted(row: &str) -> impl Iterator<Item = &str> {
    let inner = row.strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    inner.unwrap_or(row).split('|').flat_map(move |field| {
        let is_blank = inner.is_some() && !field.is_empty() && field.trim().is_empty();
        words(field).chain(is_blank.then_some("."))
    })
}

impl Diagram {
    /// Reads each row's cells, top row first.
    pub(crate) fn from_cells<'a>(
        rows: impl IntoIterator<Item = impl Iterator<Item = &'a str>>,
    ) -> Result<Self, DiagramError> {
        let (mut board, mut seen) = (Vec::<Vec<Square>>::new(), [false; 4]);
        for (row, texts) in (1..=Rules::MAX_SIDE + 1).zip(rows) {
            let read = |(cell, text)| {
                let kinds: [&[_]; 4] = [&["0"], &[".", "_", "·"], &["X", "x"], &["O", "o"]];
                seen.iter_mut()
                    .zip(kinds)
                    .for_each(|(is_seen, kind)| *is_seen |= kind.contains(&text));
                square(text).ok_or_else(|| Flaw::UnknownCell { row, cell, text: excerpt(text) })
            };
            let squares: Vec<_> =
                (1..=Rules::MAX_SIDE + 1).zip(texts).map(read).collect::<Result<_, _>>()?;
            let (cells, first) = (squares.len(), board.first().unwrap_or(&squares).len());
            if cells > Rules::MAX_SIDE {
                return Err(Flaw::TooLarge.into());
            } else if cells != first {
                return Err(Flaw::Ragged { row, cells, first }.into());
            }
            board.push(squares);
        }
        let [has_zero, has_other_empty, has_x, has_o] = seen;
        if has_zero && has_other_empty && has_x && !has_o {
            return Err(Flaw::ZeroForO.into());
        }
        let mut diagram =
            Self::new(board.first().map_or(0, Vec::len), board.len()).map_err(Flaw::from)?;
        for (row, squares) in board.into_iter().rev().enumerate() {
            for (column, square) in squares.into_iter().enumerate() {
                diagram.set(Cell::new(column, row), square);
            }
        }
        Ok(diagram)
    }
}

pub(super) fn square(text: &str) -> Option<Square> {
    Some(match text.trim_end_matches(EMOJI_FORM) {
        "." | "_" | "0" | "·" => Square::Empty,
        "#" => Square::Blocked,
        "X" | "x" => Square::Piece(PlayerId::FIRST),
        "O" | "o" => Square::Piece(PlayerId::SECOND),
        emoji if !emoji.is_ascii() => Square::from_emoji(emoji.parse().ok()?)?,
        number if !number.starts_with('0') => Square::Piece(number.parse().ok()?),
        _ => return None,
    })
}
