//! Reads the main line of an SGF record. Black is player 1.

use super::sgf_syntax::{Property, main_line};
use super::{Entry, Record, Variant, fault};
use crate::formats::Overrides;
use crate::formats::field::Fault;
use crate::rules::{Cell, MoveError, PlayerId, Rules, Square, excerpt};
use crate::table::Ending;

/// Editors of Go records put it on any game.
const GO: i64 = 1;
pub(super) const GOMOKU: i64 = 4;
/// Little Golem's number, as the standard has none.
pub(super) const CONNECT6: i64 = 511;
/// The names of the columns from the left, and of the rows from the top.
pub(super) const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/// Words in `RU` that say nothing of what wins: the game's name, openings, and editors' defaults for Go.
const VAGUE_RULES: [&str; 14] = [
    "gomoku",
    "five",
    "五子棋",
    "swap",
    "swap1",
    "swap2",
    "pro",
    "japanese",
    "chinese",
    "korean",
    "aga",
    "nz",
    "goe",
    "ing",
];

pub(super) const BLACK: PlayerId = PlayerId::FIRST;
const WHITE: PlayerId = PlayerId::SECOND;

pub(super) fn read<'a>(text: &'a str, stated: &Overrides) -> Result<Record<'a>, Fault<'a>> {
    let properties = main_line(text)?;
    let find = |name| properties.iter().rfind(|property| property.name == name);
    let variant = variant(&properties, stated, text)?;
    let is_connect6 = variant == Some(Variant::Connect6);
    let mut record = board(find("SZ"), if is_connect6 { 19 } else { 15 }, text)?;
    (record.variant, record.set_up) = (variant, Some(text));
    record.ending = find("RE").and_then(|result| ending(&result.values[0]));
    let points = Points { width: record.start.width(), height: record.start.height(), is_connect6 };
    let mut reading = Reading { record, points, has_passed: false };
    for property in &properties {
        reading.take(property)?;
    }
    Ok(reading.record)
}

fn variant<'a>(
    properties: &[Property<'a>],
    stated: &Overrides,
    text: &'a str,
) -> Result<Option<Variant<'a>>, Fault<'a>> {
    let find = |name| properties.iter().rfind(|property| property.name == name);
    let named = find("RU").and_then(|rules| {
        let name = rules.source.split(['[', ']']).nth(1)?.trim();
        let is_vague_word = |word: &str| VAGUE_RULES.contains(&&*word.to_lowercase());
        let is_vague =
            name.is_empty() || name.split(|c: char| !c.is_alphanumeric()).any(is_vague_word);
        Variant::named(name).or((!is_vague).then_some(Variant::Other(name)))
    });
    let has_pairs = || {
        let mut moves = properties.iter().filter(|it| mover(&it.name).is_some());
        moves.any(|it| it.values.iter().flat_map(|value| points_in(value)).count() == 2)
    };
    match find("GM").map(|game| game.parse().map(|number| (number, game.source))).transpose()? {
        Some((GOMOKU, _)) => Ok(named),
        Some((CONNECT6, _)) => Ok(Some(Variant::Connect6)),
        None if has_pairs() => Ok(Some(Variant::Connect6)),
        None | Some((GO, _)) if stated.connect == Some(6) => Ok(Some(Variant::Connect6)),
        None | Some((GO, _))
            if stated.connect.is_some()
                || named.is_some_and(|it| !matches!(it, Variant::Other(_))) =>
        {
            Ok(named)
        }
        None => Err(fault(
            format_args!(
                "without GM[{GOMOKU}] it is not a game of Gomoku, unless its rules are named"
            ),
            text,
        )),
        Some((number, place)) => {
            Err(fault(format_args!("GM[{number}] is another game; Gomoku is GM[{GOMOKU}]"), place))
        }
    }
}

fn board<'a>(
    size: Option<&Property<'a>>,
    usual: usize,
    text: &'a str,
) -> Result<Record<'a>, Fault<'a>> {
    let Some(size) = size else { return Record::new(usual, usual, text) };
    let sides: String = size.parse()?;
    let (width, height) = sides.split_once(':').unwrap_or((&sides, &sides));
    let (Ok(width), Ok(height)) = (width.parse(), height.parse()) else {
        return Err(size.invalid());
    };
    if usize::max(width, height) > LETTERS.len() {
        return Err(fault(format_args!("SZ must be at most {}", LETTERS.len()), size.source));
    }
    Record::new(width, height, size.source)
}

/// What a result means if the board doesn't show it. Any loss but one on time is a resignation.
fn ending(result: &str) -> Option<Ending> {
    let result = result.trim().to_uppercase();
    let Some((winner, how)) = result.split_once('+') else {
        return matches!(&*result, "0" | "DRAW").then_some(Ending::DrawAgreed);
    };
    let loser = if mover(winner)? == BLACK { WHITE } else { BLACK };
    Some(if how.starts_with('T') { Ending::OutOfTime(loser) } else { Ending::Resigned(loser) })
}

/// Whose move a property is, by its name.
pub(super) fn mover(name: &str) -> Option<PlayerId> {
    match name {
        "B" => Some(BLACK),
        "W" => Some(WHITE),
        _ => None,
    }
}

/// Parts `c3e3` or `ccec` into its points.
fn points_in(value: &str) -> impl Iterator<Item = &str> {
    let mut rest = value.trim();
    std::iter::from_fn(move || {
        let mut after = rest.chars();
        after.next()?;
        let is_numbered = after.next().is_some_and(|second| second.is_ascii_digit());
        let after = after.as_str().trim_start_matches(|c: char| is_numbered && c.is_ascii_digit());
        let point = &rest[..rest.len() - after.len()];
        rest = after.trim_start();
        Some(point)
    })
}

/// Reads the points of a board.
#[derive(Clone, Copy)]
pub(super) struct Points {
    width: usize,
    height: usize,
    /// Then a move may have two.
    is_connect6: bool,
}

impl Points {
    pub fn of(rules: Rules) -> Self {
        Self { width: rules.width(), height: rules.height(), is_connect6: rules.stones() > 1 }
    }

    /// A pass has none.
    pub fn of_move<'a>(self, property: &Property<'a>) -> Result<Vec<Cell>, Fault<'a>> {
        let points = match self.is_connect6 {
            true => Vec::from_iter(property.values.iter().flat_map(|it| points_in(it)).take(3)),
            false => Vec::from_iter(property.values.iter().map(|it| it.trim())),
        };
        match points[..] {
            [] | [""] => Ok(Vec::new()),
            ["tt"] if self.cell("tt", property.source).is_err() => Ok(Vec::new()),
            _ if points.len() > 1 + usize::from(self.is_connect6) => Err(property.invalid()),
            _ => points.into_iter().map(|point| self.cell(point, property.source)).collect(),
        }
    }

    /// Two letters, or as sites write it, a cell's name.
    fn cell<'a>(self, point: &str, source: &'a str) -> Result<Cell, Fault<'a>> {
        let Self { width, height, .. } = self;
        let mut places = point.chars().map(|letter| LETTERS.find(letter));
        let cell = match (places.next(), places.next(), places.next()) {
            (Some(Some(x)), Some(Some(y)), None) if y < height => {
                Some(Cell::new(x, height - 1 - y))
            }
            _ => point.parse::<Cell>().ok(),
        };
        cell.filter(|cell| cell.column() < width && cell.row() < height).ok_or_else(|| {
            let found = excerpt(point);
            fault(format_args!("[{found}] is no point of the {width}×{height} board"), source)
        })
    }
}

struct Reading<'a> {
    record: Record<'a>,
    points: Points,
    has_passed: bool,
}

impl<'a> Reading<'a> {
    fn take(&mut self, property: &Property<'a>) -> Result<(), Fault<'a>> {
        let Property { name, values, source } = property;
        match name.as_str() {
            "B" | "W" => self.play(property)?,
            "AB" => self.set_up(Square::Piece(BLACK), values, source)?,
            "AW" => self.set_up(Square::Piece(WHITE), values, source)?,
            "AE" => self.set_up(Square::Empty, values, source)?,
            "PL" if self.record.moves.is_empty() => {
                let player = mover(&property.parse::<String>()?);
                self.state_turn(Some(player.ok_or_else(|| property.invalid())?));
            }
            "PB" => self.record.names[BLACK.index()] = values.first().cloned(),
            "PW" => self.record.names[WHITE.index()] = values.first().cloned(),
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, property: &Property<'a>) -> Result<(), Fault<'a>> {
        let (cells, player, source) =
            (self.points.of_move(property)?, mover(&property.name), property.source);
        if std::mem::replace(&mut self.has_passed, cells.is_empty()) && !cells.is_empty() {
            self.start_at(source)?;
        }
        self.record.moves.extend(cells.into_iter().map(|cell| Entry { cell, player, source }));
        Ok(())
    }

    /// A value is a point, or a rectangle from one corner to the other, as in `aa:cc`.
    fn set_up(
        &mut self,
        square: Square,
        values: &[String],
        source: &'a str,
    ) -> Result<(), Fault<'a>> {
        for value in values.iter().filter(|value| !value.is_empty()) {
            self.start_at(source)?;
            let (first, last) = value.split_once(':').unwrap_or((value, value));
            let (first, last) = (self.points.cell(first, source)?, self.points.cell(last, source)?);
            let span = |a: usize, b: usize| a.min(b)..=a.max(b);
            for column in span(first.column(), last.column()) {
                for row in span(first.row(), last.row()) {
                    self.record.start.set(Cell::new(column, row), square);
                }
            }
        }
        Ok(())
    }

    /// Makes the moves before a place part of the start, since a game has no passes or later set-ups.
    fn start_at(&mut self, place: &'a str) -> Result<(), Fault<'a>> {
        self.record.set_up = Some(place);
        if !self.record.moves.is_empty() {
            // A start would hide a foul.
            if self.record.variant == Some(Variant::Renju)
                && let Some(foul) = self.record.game(Variant::Renju, &Overrides::default())?.foul()
            {
                return Err(fault(
                    format_args!("the game is over, as the last stone made {foul}"),
                    place,
                ));
            }
            self.state_turn(None);
        }
        for Entry { cell, player, source } in self.record.moves.drain(..) {
            if self.record.start.get(cell) != Square::Empty {
                return Err(fault(MoveError::Taken(cell), source));
            }
            self.record.start.set(cell, player.map_or(Square::Empty, Square::Piece));
        }
        Ok(())
    }

    fn state_turn(&mut self, player: Option<PlayerId>) {
        self.record.start = self.record.start.clone().with_to_move(player);
    }
}
