//! What an SGF's properties mean for a Gomoku game. Black is player 1.

use std::collections::{BTreeSet, HashSet};

use sgf_parse::Color;
use sgf_parse::unknown_game::Prop;

use super::sgf_line::main_line;
use super::{Entry, Record, fault};
use crate::formats::field::Fault;
use crate::rules::{Cell, MoveError, PlayerId, Square, excerpt};

pub(super) const GOMOKU: i64 = 4;
/// The names of the columns from the left, and of the rows from the top.
pub(super) const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const USUAL_SIDE: usize = 15;

const BLACK: PlayerId = PlayerId::FIRST;
const WHITE: PlayerId = PlayerId::SECOND;

pub(super) fn read(text: &str) -> Result<Record<'_>, Fault<'_>> {
    let properties = main_line(text)?;
    let mut reading = Reading { record: board(&properties, text)?, has_passed: false };
    for (property, source) in &properties {
        reading.take(property, source)?;
    }
    Ok(reading.record)
}

fn board<'a>(properties: &[(Prop, &'a str)], text: &'a str) -> Result<Record<'a>, Fault<'a>> {
    let (mut is_gomoku, mut size) = (false, (USUAL_SIDE, USUAL_SIDE, text));
    for &(ref property, source) in properties {
        match *property {
            Prop::GM(GOMOKU) => is_gomoku = true,
            Prop::GM(other) => {
                let message = format_args!("GM[{other}] is another game; Gomoku is GM[{GOMOKU}]");
                return Err(fault(message, source));
            }
            Prop::SZ((width, height)) => size = (width.into(), height.into(), source),
            _ => {}
        }
    }
    let (width, height, source) = size;
    if !is_gomoku {
        Err(fault(format_args!("without GM[{GOMOKU}] it is not a game of Gomoku"), text))
    } else if width.max(height) > LETTERS.len() {
        Err(fault(format_args!("SZ must be at most {}", LETTERS.len()), source))
    } else {
        Record::new(width, height, source)
    }
}

struct Reading<'a> {
    record: Record<'a>,
    has_passed: bool,
}

impl<'a> Reading<'a> {
    fn take(&mut self, property: &Prop, source: &'a str) -> Result<(), Fault<'a>> {
        match property {
            Prop::B(point) => self.play(BLACK, point.trim(), source)?,
            Prop::W(point) => self.play(WHITE, point.trim(), source)?,
            Prop::AB(points) => self.set_up(Square::Piece(BLACK), points, source)?,
            Prop::AW(points) => self.set_up(Square::Piece(WHITE), points, source)?,
            Prop::AE(points) => self.set_up(Square::Empty, points, source)?,
            Prop::PL(color) if self.record.moves.is_empty() => {
                self.state_turn(Some(if *color == Color::Black { BLACK } else { WHITE }))
            }
            Prop::PB(name) => self.record.names[BLACK.index()] = Some(name.text.clone()),
            Prop::PW(name) => self.record.names[WHITE.index()] = Some(name.text.clone()),
            Prop::RU(rules) => {
                self.record.is_exact = rules.text.to_lowercase().contains("standard")
            }
            Prop::Invalid(name, values)
                if ["B", "W", "AB", "AW", "AE", "SZ", "PL"].contains(&&**name) =>
            {
                let found = excerpt(&values.join("]["));
                return Err(fault(format_args!("{name} cannot be [{found}]"), source));
            }
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, player: PlayerId, point: &str, source: &'a str) -> Result<(), Fault<'a>> {
        let cell = self.cell(point, source);
        if point.is_empty() || (point == "tt" && cell.is_err()) {
            self.has_passed = true;
            return Ok(());
        }
        if std::mem::take(&mut self.has_passed) {
            self.start_here()?;
        }
        self.record.moves.push(Entry { cell: cell?, player: Some(player), source });
        Ok(())
    }

    /// A value is a point, or a rectangle from one corner to the other, as in `aa:cc`.
    fn set_up(
        &mut self,
        square: Square,
        values: &HashSet<String>,
        source: &'a str,
    ) -> Result<(), Fault<'a>> {
        for value in values.iter().filter(|value| !value.is_empty()).collect::<BTreeSet<_>>() {
            self.start_here()?;
            let (first, last) = value.split_once(':').unwrap_or((value, value));
            let (first, last) = (self.cell(first, source)?, self.cell(last, source)?);
            let span = |a: usize, b: usize| a.min(b)..=a.max(b);
            for column in span(first.column(), last.column()) {
                for row in span(first.row(), last.row()) {
                    self.record.start.set(Cell::new(column, row), square);
                }
            }
        }
        Ok(())
    }

    /// Makes the moves so far part of the start, since a game has no passes or later set-ups.
    fn start_here(&mut self) -> Result<(), Fault<'a>> {
        if !self.record.moves.is_empty() {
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

    fn cell(&self, point: &str, source: &'a str) -> Result<Cell, Fault<'a>> {
        let (width, height) = (self.record.start.width(), self.record.start.height());
        let mut places = point.chars().map(|letter| LETTERS.find(letter));
        match (places.next(), places.next(), places.next()) {
            (Some(Some(x)), Some(Some(y)), None) if x < width && y < height => {
                Ok(Cell::new(x, height - 1 - y))
            }
            _ => {
                let found = excerpt(point);
                Err(fault(
                    format_args!("[{found}] is no point of the {width}×{height} board"),
                    source,
                ))
            }
        }
    }
}
