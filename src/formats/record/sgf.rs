//! Gomoku games as SGF, read and written. Black is player 1.

use super::sgf_syntax::{Property, escaped, main_line};
use super::{Entry, Record, fault, five_in_a_row};
use crate::formats::ConfigError;
use crate::formats::field::Fault;
use crate::rules::{Cell, Game, MoveError, Outcome, PlayerId, Square, excerpt};
use crate::table::SavedGame;

const GOMOKU: i64 = 4;
/// The names of the columns from the left, and of the rows from the top.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const USUAL_SIDE: usize = 15;
const MOVES_IN_A_LINE: usize = 12;

const BLACK: PlayerId = PlayerId::FIRST;
const WHITE: PlayerId = PlayerId::SECOND;

pub(super) fn read(text: &str) -> Result<Record<'_>, Fault<'_>> {
    let properties = main_line(text)?;
    let mut reading = Reading { record: board(&properties, text)?, has_passed: false };
    for property in &properties {
        reading.take(property)?;
    }
    Ok(reading.record)
}

fn board<'a>(properties: &[Property<'a>], text: &'a str) -> Result<Record<'a>, Fault<'a>> {
    let find = |name| properties.iter().rfind(|property| property.name == name);
    let missing = || fault(format_args!("without GM[{GOMOKU}] it is not a game of Gomoku"), text);
    let game = find("GM").ok_or_else(missing)?;
    let number: i64 = game.parse()?;
    if number != GOMOKU {
        let message = format_args!("GM[{number}] is another game; Gomoku is GM[{GOMOKU}]");
        return Err(fault(message, game.source));
    }
    let Some(size) = find("SZ") else { return Record::new(USUAL_SIDE, USUAL_SIDE, text) };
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

struct Reading<'a> {
    record: Record<'a>,
    has_passed: bool,
}

impl<'a> Reading<'a> {
    fn take(&mut self, property: &Property<'a>) -> Result<(), Fault<'a>> {
        let Property { name, values, source } = property;
        match name.as_str() {
            "B" => self.play(BLACK, &property.parse::<String>()?, source)?,
            "W" => self.play(WHITE, &property.parse::<String>()?, source)?,
            "AB" => self.set_up(Square::Piece(BLACK), values, source)?,
            "AW" => self.set_up(Square::Piece(WHITE), values, source)?,
            "AE" => self.set_up(Square::Empty, values, source)?,
            "PL" if self.record.moves.is_empty() => match property.parse()? {
                'B' => self.state_turn(Some(BLACK)),
                'W' => self.state_turn(Some(WHITE)),
                _ => return Err(property.invalid()),
            },
            "PB" => self.record.names[BLACK.index()] = values.first().cloned(),
            "PW" => self.record.names[WHITE.index()] = values.first().cloned(),
            "RU" => self.record.is_exact = values.concat().to_lowercase().contains("standard"),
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
        values: &[String],
        source: &'a str,
    ) -> Result<(), Fault<'a>> {
        for value in values.iter().filter(|value| !value.is_empty()) {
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

impl SavedGame {
    /// The game and its players' names as SGF, with player 1 as Black. It must be Gomoku, freestyle
    /// or standard, with no blocks and on a board of up to 52×52.
    ///
    /// ```
    /// use inarow::{Config, SavedGame};
    ///
    /// let config = Config::preset("gomoku")?;
    /// let mut game = config.game();
    /// game.play_moves("h8 a15")?;
    /// assert!(SavedGame::new(config, game).to_sgf()?.contains(";B[hh];W[aa]"));
    /// assert!(SavedGame::default().to_sgf().is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_sgf(&self) -> Result<String, ConfigError> {
        let game = self.game();
        check(game).map_err(|reason| ConfigError::new(format!("SGF {reason}")))?;
        let mut text = format!("(;{}", self.root());
        for (ply, &cell) in game.history().iter().enumerate() {
            let gap = if ply % MOVES_IN_A_LINE == 0 { "\n" } else { "" };
            text += &format!("{gap};{}{}", color(game.mover_at(ply)), point(game, cell));
        }
        Ok(text + ")\n")
    }

    fn root(&self) -> String {
        let (game, rules) = (self.game(), self.game().rules());
        let size = match (rules.width(), rules.height()) {
            (width, height) if width == height => width.to_string(),
            (width, height) => format!("{width}:{height}"),
        };
        let variant = if rules.is_exact() { "Standard" } else { "Freestyle" };
        let mut root = format!("FF[4]GM[{GOMOKU}]CA[UTF-8]SZ[{size}]RU[{variant}]");
        for (player, seat) in rules.player_ids().zip(self.config().seats()) {
            root += &format!("P{}[{}]", color(player), escaped(seat.name()));
        }
        root.extend(self.outcome().map(|outcome| match outcome {
            Outcome::Won(winner) => format!("RE[{}+]", color(winner)),
            Outcome::Draw => "RE[0]".to_owned(),
        }));
        for player in rules.player_ids() {
            let own = game.starting_squares().iter().filter(|it| it.1 == Square::Piece(player));
            let points: String = own.map(|&(cell, _)| point(game, cell)).collect();
            if !points.is_empty() {
                root += &format!("A{}{points}", color(player));
            }
        }
        root.extend(game.start().map(|_| format!("PL[{}]", color(game.mover_at(0)))));
        root
    }
}

fn check(game: &Game) -> Result<(), String> {
    let rules = game.rules();
    if five_in_a_row(rules.width(), rules.height()) != Ok(rules.with_exact(false)) {
        Err(format!("is only for Gomoku (5 in a row, free placement), not for {rules}"))
    } else if rules.width().max(rules.height()) > LETTERS.len() {
        Err(format!("has no board with a side longer than {}", LETTERS.len()))
    } else if game.starting_squares().iter().any(|&(_, square)| square == Square::Blocked) {
        Err("has no blocked cells".to_owned())
    } else {
        Ok(())
    }
}

fn color(player: PlayerId) -> char {
    if player == BLACK { 'B' } else { 'W' }
}

/// The cell as a value, such as `[hh]`.
fn point(game: &Game, cell: Cell) -> String {
    let (x, y) = (cell.column(), game.rules().height() - 1 - cell.row());
    format!("[{}{}]", &LETTERS[x..=x], &LETTERS[y..=y])
}
