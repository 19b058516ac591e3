//! Single values as text: cells, moves, players, outcomes and rules.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Move, Outcome, Placement, PlayerId, Rules, Setup, Surface, excerpt};

/// Text that doesn't spell a [`Cell`], a [`Move`], a [`PlayerId`] or some [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{text}\": {reason}")]
pub struct ParseError {
    text: String,
    reason: String,
}

impl ParseError {
    fn new(text: &str, reason: impl fmt::Display) -> Self {
        Self { text: excerpt(text), reason: reason.to_string() }
    }
}

/// Reads `h8`, in either case.
impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let found = cell(text.trim()).filter(|&cell| is_on_some_board(Move::place(cell)));
        found.ok_or_else(|| ParseError::new(text, "expected a cell, such as h8"))
    }
}

/// Reads a column such as `4`, or a cell such as `h8`.
impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let found =
            ordinal(text.trim()).map(Self::drop).or_else(|| cell(text.trim()).map(Self::place));
        let reason = "expected a column, such as 4, or a cell, such as h8";
        found.filter(|&mv| is_on_some_board(mv)).ok_or_else(|| ParseError::new(text, reason))
    }
}

/// Reads a player's number, counted from 1.
impl FromStr for PlayerId {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let index = ordinal(text.trim()).filter(|&index| index < Rules::MAX_PLAYERS);
        let reason = format_args!("players go from 1 to {}", Rules::MAX_PLAYERS);
        index.map(|index| Self::new(index as u8)).ok_or_else(|| ParseError::new(text, reason))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won(winner) => f.pad(&format!("Player {winner} has won")),
            Self::Draw => f.pad("A draw"),
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup {
            width,
            height,
            connect: _,
            players,
            placement,
            surface,
            exact: _,
            misere,
            renju,
            stones,
            first_stones,
        } = self.setup();
        let parts = [
            (true, format!("{width}×{height}, {}", self.run_in_words())),
            (players > 2, format!("{players} players")),
            (placement == Placement::Free, "free placement".to_owned()),
            (surface != Surface::Flat, surface.to_string().to_lowercase()),
            (misere, "misère".to_owned()),
            (renju, "Renju".to_owned()),
            (stones > 1, format!("{stones} stones a turn")),
            (first_stones > 1, format!("{first_stones} stones first")),
        ];
        let said: Vec<_> = parts.into_iter().filter(|part| part.0).map(|part| part.1).collect();
        f.pad(&said.join(", "))
    }
}

/// Reads rules as they print, with `x` for `×` if need be. Parts that are left out take their defaults.
///
/// ```
/// let rules: inarow::Rules = "19x19, exactly 6 in a row, free placement, torus, 2 stones a turn".parse()?;
/// assert_eq!(rules.to_string().parse(), Ok(rules));
/// # Ok::<(), inarow::ParseError>(())
/// ```
impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut setup, mut seen) = (Setup::default(), Vec::new());
        for part in text.split(',').map(str::trim) {
            let reason = "expected rules such as 9x7, 4 in a row, 3 players, free placement";
            let rule = read_rule(&part.to_lowercase(), &mut setup)
                .ok_or_else(|| ParseError::new(part, reason))?;
            if seen.contains(&rule) {
                return Err(ParseError::new(part, format_args!("the {rule} is given twice")));
            }
            seen.push(rule);
        }
        setup.rules().map_err(|error| ParseError::new(text, error))
    }
}

/// Returns the rule's name.
fn read_rule(part: &str, setup: &mut Setup) -> Option<&'static str> {
    let Setup {
        width,
        height,
        connect,
        players,
        placement,
        surface,
        exact,
        misere,
        renju,
        stones,
        first_stones,
    } = setup;
    let count = |text: &str, field: &mut usize| text.parse().ok().map(|number| *field = number);
    match part.split_once(' ') {
        Some((number, "in a row")) => count(number, connect).and(Some("run length")),
        Some(("exactly", rest)) => {
            *exact = true;
            count(rest.strip_suffix(" in a row")?, connect).and(Some("run length"))
        }
        Some((number, "players")) => count(number, players).and(Some("number of players")),
        Some((number, "stones a turn")) => count(number, stones).and(Some("number of stones")),
        Some((number, "stones first")) => count(number, first_stones).and(Some("first turn")),
        None if matches!(part, "misère" | "misere") => {
            *misere = true;
            Some("goal")
        }
        None if part == "renju" => {
            *renju = true;
            Some("rule of Renju")
        }
        None if !part.contains(['×', 'x']) => {
            part.parse().ok().map(|named| *surface = named).and(Some("surface"))
        }
        Some((name, "placement")) => {
            name.parse().ok().map(|named| *placement = named).and(Some("placement"))
        }
        _ => {
            let (across, up) = part.split_once(['×', 'x'])?;
            (*width, *height) = (across.trim().parse().ok()?, up.trim().parse().ok()?);
            Some("size")
        }
    }
}

pub(super) fn is_on_some_board(mv: Move) -> bool {
    mv.column().max(mv.cell().map_or(0, Cell::row)) < Rules::MAX_SIDE
}

/// Turns a number counted from 1 into an index. Zero and huge numbers land off every board.
pub(super) fn ordinal(text: &str) -> Option<usize> {
    let digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| text.parse().unwrap_or(usize::MAX).wrapping_sub(1))
}

pub(super) fn cell(text: &str) -> Option<Cell> {
    let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let column = letters.bytes().fold(0_usize, |sum, letter| {
        sum.saturating_mul(26).saturating_add(usize::from(letter.to_ascii_lowercase() - b'a') + 1)
    });
    Some(Cell::new(column.checked_sub(1)?, ordinal(digits)?))
}
