//! The game in a terminal.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use inarow::{Cell, Config, Placement, PlayerId, SavedGame, Table, Turn, TurnError};

use super::input::Lines;
use super::picture::{name, picture};
use super::warn;

struct Terminal {
    config: Config,
    table: Table,
    /// Opened at the first question, so that computers alone never wait for input.
    input: Option<Lines>,
}

pub fn play(start: SavedGame, seed: u64, save: Option<&Path>) -> anyhow::Result<()> {
    let (config, game) = start.into_parts();
    writeln!(io::stdout(), "{}. Type q to quit.", config.rules())?;
    let table = Table::new(game, config.controls(), seed);
    let mut terminal = Terminal { config, table, input: None };
    let mut saver = save.map(|path| Saver { path, is_prepared: false, due: Instant::now() });
    while terminal.take_turn()? {
        saver.iter_mut().for_each(|saver| saver.keep(&terminal));
    }
    Ok(())
}

/// Keeps the game in a file.
struct Saver<'a> {
    path: &'a Path,
    /// Whether any other game in the file has been copied.
    is_prepared: bool,
    /// Between computers' moves, saving gets at most half of the time.
    due: Instant,
}

impl Saver<'_> {
    fn keep(&mut self, Terminal { config, table, .. }: &Terminal) {
        let (game, start) = (table.game(), Instant::now());
        let is_hurried = start < self.due && matches!(table.turn(), Turn::Computer(_));
        // A rematch replaces the finished game only once it has a move of its own.
        self.is_prepared &= game.ply() > 0;
        if game.ply() == 0 || is_hurried {
            return;
        }
        let saved = SavedGame::new(config.clone(), game.clone());
        let backup = if self.is_prepared { Ok(None) } else { saved.prepare_to_save(self.path) };
        self.is_prepared = backup.is_ok();
        backup.and_then(|_| saved.save(self.path)).unwrap_or_else(warn);
        self.due = Instant::now() + start.elapsed();
    }
}

impl Terminal {
    /// Returns whether to go on.
    fn take_turn(&mut self) -> anyhow::Result<bool> {
        match self.table.turn() {
            Turn::Human(player) => self.ask_for_move(player),
            Turn::Over(_) => self.offer_rematch(),
            Turn::Computer(thought) => {
                let name = name(&self.config, thought.player());
                let cell = self.table.accept(thought.think())?;
                let mv = self.config.rules().placement().move_to(cell);
                writeln!(io::stdout(), "{name} plays {mv}.")?;
                Ok(true)
            }
        }
    }

    fn ask_for_move(&mut self, player: PlayerId) -> anyhow::Result<bool> {
        self.show_board()?;
        let rules = self.config.rules();
        let range = match rules.placement() {
            Placement::Free => {
                format!("cell a1 to {}", Cell::new(rules.width() - 1, rules.height() - 1))
            }
            _ => format!("column 1 to {}", rules.width()),
        };
        while let Some(answer) = self.ask(&format!("{}, {range}: ", name(&self.config, player)))? {
            let mv = rules.parse_move(&answer).map_err(TurnError::from);
            match mv.and_then(|mv| self.table.play(mv)) {
                Ok(_) => return Ok(true),
                Err(error) => writeln!(io::stdout(), "Try again: {error}.")?,
            }
        }
        Ok(false)
    }

    fn offer_rematch(&mut self) -> anyhow::Result<bool> {
        self.show_board()?;
        if !self.config.rules().player_ids().any(|player| self.table.is_human(player)) {
            return Ok(false);
        }
        while let Some(answer) = self.ask("Play again? [y/n] ")? {
            match answer.as_str() {
                "y" | "yes" | "r" => {
                    self.table.restart();
                    return Ok(true);
                }
                "n" | "no" => break,
                _ => {}
            }
        }
        Ok(false)
    }

    fn show_board(&self) -> io::Result<()> {
        writeln!(io::stdout(), "\n{}", picture(&self.config, self.table.game()))
    }

    /// The answer in lower case, or `None` if the person quits or the input ends.
    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        write!(io::stdout(), "{prompt}")?;
        io::stdout().flush()?;
        let input = match &mut self.input {
            Some(input) => input,
            None => self.input.insert(Lines::new(io::stdin())?),
        };
        let Some(line) = input.next_line()? else {
            writeln!(io::stdout())?;
            return Ok(None);
        };
        let answer = line.map_err(warn).unwrap_or_default().to_lowercase();
        Ok(Some(answer).filter(|answer| !["q", "quit", "exit"].contains(&answer.as_str())))
    }
}
