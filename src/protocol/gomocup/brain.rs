//! The protocol's commands.

use std::time::{Duration, Instant};

use inarow::{Cell, Engine};

use super::listener::Interruptions;
use super::settings::Settings;
use super::stones::{Owner, Stones, coordinates};
use super::swap2;

#[derive(Default)]
pub struct Brain {
    engine: Engine,
    settings: Settings,
    stones: Option<Stones>,
    arriving: Option<Arriving>,
    /// The opponent has the choice in Swap2, so the stones' owners are yet to be seen.
    has_offered: bool,
    /// The last command was an unknown one of Yixin-Board's, so a list of cells and a `DONE` may still belong to it.
    is_skipping: bool,
}

/// A position between its command and `DONE`.
struct Arriving {
    /// Or the first thing wrong with them.
    stones: Result<Stones, String>,
    kind: BoardCommand,
}

#[derive(Clone, Copy, PartialEq)]
enum BoardCommand {
    Board,
    /// It gets no move.
    YxBoard,
    Swap2Board,
}

impl Brain {
    /// The reply to a line, if it gets one. A refused command changes nothing.
    pub fn handle_line(&mut self, line: &str, heard: &Interruptions) -> Option<String> {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let command = command.to_ascii_uppercase();
        let is_listed = line.starts_with(|c: char| c.is_ascii_digit()) || command.is_empty();
        if std::mem::take(&mut self.is_skipping) && (is_listed || command == "DONE") {
            self.is_skipping = is_listed;
            return None;
        }
        let reply = match (command.as_str(), self.arriving.take()) {
            ("", arriving) => return self.wait_for(arriving),
            ("DONE", Some(Arriving { stones: Ok(stones), kind: BoardCommand::YxBoard })) => {
                (self.stones, self.has_offered) = (Some(stones), false);
                return None;
            }
            ("DONE", Some(Arriving { stones, kind: BoardCommand::Swap2Board })) => {
                stones.and_then(|stones| self.answer_swap2(stones, heard))
            }
            ("DONE", Some(Arriving { stones, .. })) => {
                stones.and_then(|stones| self.play_on(stones, heard))
            }
            (_, Some(arriving)) => {
                let stones =
                    arriving.stones.and_then(|stones| with_stone(stones, line, arriving.kind));
                return self.wait_for(Some(Arriving { stones, ..arriving }));
            }
            ("BOARD", _) => return self.await_stones(BoardCommand::Board),
            ("YXBOARD", _) => return self.await_stones(BoardCommand::YxBoard),
            ("SWAP2BOARD", _) => return self.await_stones(BoardCommand::Swap2Board),
            ("INFO", _) => {
                let (key, value) = rest.trim().split_once(char::is_whitespace)?;
                self.settings.set(key, value.trim());
                return None;
            }
            ("START", _) => empty_board(rest).and_then(|stones| self.start(stones)),
            ("RECTSTART", _) => {
                numbers(rest).and_then(|[width, height]| self.start(Stones::new(width, height)?))
            }
            ("RESTART", _) => {
                self.board().map(Stones::cleared).and_then(|stones| self.start(stones))
            }
            ("BEGIN", _) => self.begin(heard),
            ("TURN", _) => self.turn(rest, heard),
            ("TAKEBACK", _) => self.take_back(rest),
            ("ABOUT", _) => {
                Ok(concat!(r#"name="inarow", version=""#, env!("CARGO_PKG_VERSION"), '"')
                    .to_owned())
            }
            _ => {
                self.is_skipping = command.starts_with("YX");
                return Some("UNKNOWN command".to_owned());
            }
        };
        Some(reply.unwrap_or_else(|problem| format!("ERROR {problem}")))
    }

    /// The reply to a line that could not be read.
    pub fn handle_unreadable_line(&mut self, problem: String) -> Option<String> {
        match self.arriving.take() {
            Some(arriving) => self.wait_for(Some(Arriving { stones: Err(problem), ..arriving })),
            None => Some(format!("ERROR {problem}")),
        }
    }

    fn await_stones(&mut self, kind: BoardCommand) -> Option<String> {
        self.wait_for(Some(Arriving { stones: self.board().map(Stones::cleared), kind }))
    }

    fn wait_for(&mut self, arriving: Option<Arriving>) -> Option<String> {
        self.arriving = arriving;
        None
    }

    fn board(&self) -> Result<&Stones, String> {
        self.stones.as_ref().ok_or_else(|| "there is no board yet: send START first".to_owned())
    }

    fn start(&mut self, stones: Stones) -> Result<String, String> {
        self.settings.start_game();
        // A rule that is not played is refused at the first move, as it may yet be changed.
        let game =
            stones.game(self.settings.rules(stones.freestyle).unwrap_or(stones.freestyle))?;
        self.engine.prepare(&game, &self.settings.limits(Duration::ZERO));
        (self.stones, self.has_offered) = (Some(stones), false);
        Ok("OK".to_owned())
    }

    fn answer_swap2(
        &mut self,
        mut stones: Stones,
        heard: &Interruptions,
    ) -> Result<String, String> {
        let (start, mut offer) = (Instant::now(), stones.clone());
        let [black, white] = offer.counts();
        // A game is replayed with the brain to move, and after three or five stones that is White.
        if black > white {
            offer.exchange();
        }
        let mut game = offer.game(self.settings.rules(stones.freestyle)?)?;
        let limits = self.settings.limits(start.elapsed()).with_stop(heard.stop.clone());
        let (is_white, reply) = swap2::answer(&mut game, &limits)?;
        let placed = &game.history()[black + white..];
        placed.iter().try_for_each(|&cell| stones.add_in_turn(cell))?;
        if is_white {
            stones.exchange();
        }
        (self.stones, self.has_offered) = (Some(stones), placed.len() > 1);
        self.settings.spend(start.elapsed());
        Ok(reply)
    }

    /// After an offer, the move is the brain's only if the opponent has taken Black.
    fn begin(&mut self, heard: &Interruptions) -> Result<String, String> {
        let mut stones = self.board()?.clone();
        if self.has_offered {
            stones.exchange();
        }
        self.play_on(stones, heard)
    }

    fn turn(&mut self, place: &str, heard: &Interruptions) -> Result<String, String> {
        let (mut stones, [x, y]) = (self.board()?.clone(), numbers(place)?);
        stones.add(Cell::new(x, y), Owner::Opponent)?;
        self.play_on(stones, heard)
    }

    fn take_back(&mut self, place: &str) -> Result<String, String> {
        let (mut stones, [x, y]) = (self.board()?.clone(), numbers(place)?);
        stones.remove(Cell::new(x, y))?;
        self.stones = Some(stones);
        Ok("OK".to_owned())
    }

    fn play_on(&mut self, mut stones: Stones, heard: &Interruptions) -> Result<String, String> {
        let start = Instant::now();
        let game = stones.game(self.settings.rules(stones.freestyle)?)?;
        let limits = self.settings.limits(start.elapsed()).with_stop(heard.stop.clone());
        let analysis =
            self.engine.search_with_progress(&game, &limits, |_| heard.heed_end(start.elapsed()));
        heard.heed_end(start.elapsed());
        let cell =
            analysis.ok().and_then(|analysis| analysis.best().cell()).ok_or("the game is over")?;
        stones.add(cell, Owner::Brain)?;
        (self.stones, self.has_offered) = (Some(stones), false);
        self.settings.spend(start.elapsed());
        Ok(coordinates(cell))
    }
}

/// The board that the rest of a `START` line asks for.
fn empty_board(sides: &str) -> Result<Stones, String> {
    // Yixin-Board gives the width and then the height, but the row first in every place.
    let (y_side, x_side) = sides.trim().split_once(char::is_whitespace).unwrap_or((sides, sides));
    let ([width], [height]) = (numbers(x_side)?, numbers(y_side)?);
    Stones::new(width, height)
}

fn with_stone(mut stones: Stones, line: &str, kind: BoardCommand) -> Result<Stones, String> {
    if kind == BoardCommand::Swap2Board {
        let [x, y] = numbers(line)?;
        return stones.add_in_turn(Cell::new(x, y)).map(|()| stones);
    }
    match numbers(line)? {
        [x, y, 1] => stones.add(Cell::new(x, y), Owner::Brain)?,
        [x, y, 2] => stones.add(Cell::new(x, y), Owner::Opponent)?,
        _ => return Err("a stone is 1 for the brain's, or 2 for the opponent's".to_owned()),
    }
    Ok(stones)
}

fn numbers<const COUNT: usize>(text: &str) -> Result<[usize; COUNT], String> {
    let numbers: Option<Vec<_>> =
        text.splitn(COUNT, ',').map(|part| part.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| match COUNT {
        1 => "expected a whole number".to_owned(),
        _ => format!("expected {COUNT} whole numbers from 0, with commas between them"),
    })
}
