//! Other people's move lists: `h8i9j10`, `h8_i9`, `1. d1 d2 2. e1` and `1.4 2.4 3.5`.

use super::diagram;
use super::error::{Cause, Form, Refusal};
use crate::rules::{Cell, Game, Move, MoveError, Placement, excerpt};

/// Which kind of list it is, unless it is no more than a plain one.
pub(super) fn form(text: &str) -> Option<Form> {
    let is_move = |word: &str| word.chars().all(char::is_alphanumeric);
    let is_cell = |word: &str| {
        word.starts_with(char::is_alphabetic) && word.ends_with(|c: char| c.is_ascii_digit())
    };
    if numbered(words(text).next()?).0.is_some() {
        // Rows may begin as numbered moves do, so text that has several must keep that up.
        let has_rows = diagram::has_rows(without_result(text));
        (!has_rows || words(text).all(|word| is_move(numbered(word).1))).then_some(Form::Numbered)
    } else {
        (text.contains('_') || words(text).any(is_cell)).then_some(Form::Moves)
    }
}

pub(super) fn play(mut game: Game, text: &str) -> Result<Game, Cause> {
    // The last number, and the ply at which it stood.
    let mut last: Option<(usize, usize)> = None;
    let is_numbered = words(text).next().is_some_and(|word| numbered(word).0.is_some());
    for word in words(text) {
        let (number, moves) = if is_numbered { numbered(word) } else { (None, word) };
        if let Some(number) = number {
            check_number(number, last, game.ply(), word.ends_with("..."))?;
            last = Some((number, game.ply()));
        }
        for text in run_together(moves) {
            let number = game.ply() + 1;
            play_one(&mut game, text).map_err(|refusal| Cause::Move {
                number,
                text: excerpt(text),
                refusal,
            })?;
        }
    }
    match last {
        Some((number, ply)) if ply == game.ply() => Err(no_move_after(number)),
        _ => Ok(game),
    }
}

/// Lists number each move, each pair or every other move, so only the order is checked.
fn check_number(
    number: usize,
    last: Option<(usize, usize)>,
    ply: usize,
    is_reply: bool,
) -> Result<(), Cause> {
    match last {
        None if number != 1 && ply == 0 => {
            Err(Cause::Other(format!("the numbers begin at {number}, not at 1")))
        }
        Some((before, then)) if then == ply => Err(no_move_after(before)),
        Some((before, _)) if number < before || (number == before && !is_reply) => {
            Err(Cause::Other(format!("number {number} comes after number {before}")))
        }
        _ => Ok(()),
    }
}

fn no_move_after(number: usize) -> Cause {
    Cause::Other(format!("no move follows number {number}"))
}

fn play_one(game: &mut Game, text: &str) -> Result<Cell, Refusal> {
    let rules = game.rules();
    if rules.placement() == Placement::Free || !text.starts_with(char::is_alphabetic) {
        return Ok(game.play(rules.parse_move(text)?)?);
    }
    let last = Cell::new(rules.width() - 1, rules.height() - 1);
    let cell = match rules.with_placement(Placement::Free).parse_move(text).map(Move::cell) {
        Ok(Some(cell)) if rules.contains(cell) => cell,
        Err(MoveError::CellExpected) => return Err(MoveError::ColumnExpected.into()),
        _ => return Err(MoveError::NoSuchCell { last }.into()),
    };
    let mv = rules.placement().move_to(cell);
    match game.landing(mv)? {
        landing if landing == cell => Ok(game.play(mv)?),
        landing if landing.row() < cell.row() => Err(Refusal::FallsTo(landing)),
        _ if game.owner(cell).is_some() => Err(MoveError::Taken(cell).into()),
        _ => Err(MoveError::Blocked(cell).into()),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | '_');
    without_result(text).split(is_gap).filter(|word| !word.is_empty())
}

fn without_result(text: &str) -> &str {
    match text.rsplit_once(char::is_whitespace) {
        Some((moves, "1-0" | "0-1" | "1/2-1/2" | "½-½" | "*")) => moves,
        _ => text,
    }
}

/// Takes the number off `1.`, `1.d1`, `1)` or `1...`.
fn numbered(word: &str) -> (Option<usize>, &str) {
    let split = word.strip_suffix("...").map(|number| (number, "")).or(word.split_once(['.', ')']));
    let split = split.and_then(|(number, rest)| Some((Some(number.parse().ok()?), rest)));
    split.unwrap_or((None, word))
}

/// Parts a word wherever a letter follows a digit.
fn run_together(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_joint = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic();
        let end = word.as_bytes().windows(2).position(is_joint).map_or(word.len(), |at| at + 1);
        let first;
        (first, word) = word.split_at(end);
        Some(first).filter(|first| !first.is_empty())
    })
}
