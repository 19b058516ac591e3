//! The protocol's commands.

use std::time::Instant;

use inarow::{Cell, Engine};

use crate::settings::Settings;
use crate::stones::{Owner, Stones, coordinates};

#[derive(Default)]
pub struct Brain {
    engine: Engine,
    settings: Settings,
    stones: Option<Stones>,
    /// The position between `BOARD` and `DONE`, or the first thing wrong with it.
    arriving: Option<Result<Stones, String>>,
}

impl Brain {
    /// The reply to a line, if it gets one. A refused command changes nothing.
    pub fn hear(&mut self, line: &str) -> Option<String> {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let reply = match (command.to_ascii_uppercase().as_str(), self.arriving.take()) {
            ("", arriving) => return self.wait_for(arriving),
            ("DONE", Some(stones)) => stones.and_then(|stones| self.play_on(stones)),
            (_, Some(stones)) => {
                return self.wait_for(Some(stones.and_then(|stones| with_stone(stones, line))));
            }
            ("BOARD", _) => return self.wait_for(Some(self.board().map(Stones::cleared))),
            ("INFO", _) => {
                let (key, value) = rest.trim().split_once(char::is_whitespace)?;
                self.settings.set(key, value.trim());
                return None;
            }
            ("START", _) => numbers(rest).and_then(|[side]| self.start(Stones::new(side, side)?)),
            ("RECTSTART", _) => {
                numbers(rest).and_then(|[width, height]| self.start(Stones::new(width, height)?))
            }
            ("RESTART", _) => {
                self.board().map(Stones::cleared).and_then(|stones| self.start(stones))
            }
            ("BEGIN", _) => self.board().cloned().and_then(|stones| self.play_on(stones)),
            ("TURN", _) => self.turn(rest),
            ("TAKEBACK", _) => self.take_back(rest),
            ("ABOUT", _) => {
                Ok(concat!(r#"name="inarow", version=""#, env!("CARGO_PKG_VERSION"), '"')
                    .to_owned())
            }
            _ => return Some("UNKNOWN command".to_owned()),
        };
        Some(reply.unwrap_or_else(|problem| format!("ERROR {problem}")))
    }

    /// The reply to a line that could not be read.
    pub fn miss(&mut self, problem: String) -> Option<String> {
        match self.arriving {
            Some(_) => self.wait_for(Some(Err(problem))),
            None => Some(format!("ERROR {problem}")),
        }
    }

    fn wait_for(&mut self, arriving: Option<Result<Stones, String>>) -> Option<String> {
        self.arriving = arriving;
        None
    }

    fn board(&self) -> Result<&Stones, String> {
        self.stones.as_ref().ok_or_else(|| "there is no board yet: send START first".to_owned())
    }

    fn start(&mut self, stones: Stones) -> Result<String, String> {
        self.stones = Some(stones);
        self.settings.start_game();
        Ok("OK".to_owned())
    }

    fn turn(&mut self, place: &str) -> Result<String, String> {
        let (mut stones, [x, y]) = (self.board()?.clone(), numbers(place)?);
        stones.add(Cell::new(x, y), Owner::Opponent)?;
        self.play_on(stones)
    }

    fn take_back(&mut self, place: &str) -> Result<String, String> {
        let (mut stones, [x, y]) = (self.board()?.clone(), numbers(place)?);
        stones.remove(Cell::new(x, y))?;
        self.stones = Some(stones);
        Ok("OK".to_owned())
    }

    fn play_on(&mut self, mut stones: Stones) -> Result<String, String> {
        let start = Instant::now();
        if self.settings.rule != 0 {
            return Err(format!(
                "rule {} is not played, only rule 0: freestyle",
                self.settings.rule
            ));
        }
        let game = stones.game()?;
        let analysis = self.engine.search(&game, &self.settings.limits(start.elapsed()));
        let cell =
            analysis.ok().and_then(|analysis| analysis.best().cell()).ok_or("the game is over")?;
        stones.add(cell, Owner::Brain)?;
        self.stones = Some(stones);
        self.settings.spend(start.elapsed());
        Ok(coordinates(cell))
    }
}

fn with_stone(mut stones: Stones, line: &str) -> Result<Stones, String> {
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
