//! The game in a terminal.

mod command;
mod saver;
mod words;

use std::io::{self, Write};
use std::path::Path;

use inarow::{Cell, Config, PlayerId, SavedGame, Square, Table, Turn};

use super::picture::{self, Focus, name};
use super::{review, warn};
use crate::protocol::lines::Lines;
use command::{Command, HELP, moves_in};
use saver::Saver;

/// What a turn prints beside the rows and the rivals' moves: the caption, labels, status and prompt.
const OTHER_LINES: usize = 7;

struct Terminal {
    config: Config,
    table: Table,
    /// Opened at the first question, so that computers alone never wait for input.
    input: Option<Lines>,
}

/// What follows a game.
#[derive(PartialEq)]
enum Sequel {
    Quit,
    Rematch,
    PlayOn,
}

pub fn play(start: SavedGame, seed: u64, save: Option<&Path>) -> anyhow::Result<()> {
    let (config, table) = (start.config().clone(), start.table(seed));
    say(format_args!("{}. Type ? for help, or q to quit.", config.rules()))?;
    if !config.rules().is_plain() || table.game().start().is_some() {
        say(table.game().how_to_play())?;
    }
    let mut terminal = Terminal { config, table, input: None };
    loop {
        let mut saver = save.map(Saver::new);
        let sequel = terminal.play_game(saver.as_mut());
        // This comes first, because a closed pipe would pass for success.
        saver.map_or(Ok(()), |saver| saver.finish(&terminal))?;
        match sequel? {
            Sequel::Quit => return Ok(()),
            _ => terminal.table.restart(),
        }
    }
}

fn say(words: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{words}")
}

impl Terminal {
    fn play_game(&mut self, mut saver: Option<&mut Saver>) -> anyhow::Result<Sequel> {
        loop {
            let sequel = match self.table.turn() {
                Turn::Over(_) => self.offer_rematch()?,
                Turn::Human(player) => self.ask_for_move(player)?,
                Turn::Computer(thought) => {
                    let (name, reply) = (name(&self.config, thought.player()), thought.think());
                    if self.table.outcome().is_none() {
                        let mv = self.config.rules().placement().move_to(self.table.accept(reply)?);
                        say(format_args!("{name} plays {mv}."))?;
                    }
                    Sequel::PlayOn
                }
            };
            if sequel != Sequel::PlayOn {
                return Ok(sequel);
            }
            saver.iter_mut().for_each(|saver| saver.after_change(self));
        }
    }

    fn saved(&self) -> SavedGame {
        SavedGame::at_table(self.config.clone(), &self.table)
    }

    fn people(&self) -> impl Iterator<Item = PlayerId> {
        self.config.rules().player_ids().filter(|&player| self.table.is_human(player))
    }

    /// A crowd plays all over the board, so the mover sees what they must block, or else their own last piece.
    fn focus(&self) -> Option<Cell> {
        let game = self.table.game();
        let mover = game.to_move().filter(|_| game.rules().players() > 2)?;
        let own = || (0..game.ply()).rfind(|&ply| game.mover_at(ply) == mover);
        words::urgent_threat(game).map(|it| it.cell()).or_else(|| Some(game.history()[own()?]))
    }

    fn ask_for_move(&mut self, player: PlayerId) -> anyhow::Result<Sequel> {
        self.show_board(self.focus())?;
        while let Some(answer) = self.ask(&words::prompt(&self.config, &self.table, player))? {
            let has_changed = match Command::read(&answer) {
                _ if self.table.outcome().is_some() => true,
                Command::Hint => {
                    let hint = self.config.coach().addressing(player).hint(self.table.game())?;
                    say(format_args!("{}{}", hint.text(), review::pointing_at(hint.cells())))?;
                    false
                }
                Command::Resign => self.table.resign(player).is_ok(),
                Command::Draw => self.offer_draw(player)?,
                Command::Other(moves) => match moves_in(moves, self.table.game()) {
                    Ok(moves) => {
                        // Only a clock that has just run out refuses them.
                        moves.into_iter().for_each(|mv| _ = self.table.play(mv));
                        true
                    }
                    Err(error) => say(format_args!("Try again: {error}.")).map(|()| false)?,
                },
                other => self.obey(other)?,
            };
            if has_changed {
                return Ok(Sequel::PlayOn);
            }
        }
        Ok(Sequel::Quit)
    }

    fn offer_rematch(&mut self) -> anyhow::Result<Sequel> {
        self.show_board(None)?;
        if self.people().next().is_none() {
            return Ok(Sequel::Quit);
        }
        say("Type v for a review, or u to take back your last move.")?;
        while let Some(answer) = self.ask("Play again? [y/n] ")? {
            match answer.as_str() {
                "y" | "yes" | "r" => return Ok(Sequel::Rematch),
                "n" | "no" => break,
                other if self.obey(Command::read(other))? => return Ok(Sequel::PlayOn),
                _ => {}
            }
        }
        Ok(Sequel::Quit)
    }

    /// The commands that work also when the game is over. Returns whether it has changed.
    fn obey(&mut self, command: Command) -> io::Result<bool> {
        let (config, game) = (&self.config, self.table.game());
        match command {
            Command::Undo => return self.undo(),
            Command::Review => review::print(config, &review::with_progress(config, game))?,
            Command::Board => self.show_board(self.focus())?,
            Command::Help => say(format_args!("{}\n{HELP}", game.how_to_play()))?,
            Command::Look(at) => match game.rules().parse_move(at) {
                Ok(mv) if game.rules().action_of(mv).is_some() => {
                    let top = (0..game.rules().height()).map(|row| Cell::new(mv.column(), row));
                    let top = top.take_while(|&cell| game.square(cell) != Square::Empty).last();
                    self.show_board(mv.cell().or(top).or(Some(Cell::new(mv.column(), 0))))?;
                    say(words::column(config, game, mv.column()))?;
                }
                _ => say("Try again: look takes a move on the board.")?,
            },
            _ => {}
        }
        Ok(false)
    }

    /// Takes back a resignation, or else a person's last piece and the replies to it.
    fn undo(&mut self) -> io::Result<bool> {
        let game = self.table.game();
        let last = (0..game.ply()).rfind(|&ply| self.table.is_human(game.mover_at(ply)));
        match last {
            _ if self.table.ending().is_some() => self.table.reopen(),
            Some(ply) => (ply..game.ply()).for_each(|_| _ = self.table.undo()),
            None => return say("There is no move to take back.").map(|()| false),
        }
        say("Taken back.").map(|()| true)
    }

    fn offer_draw(&mut self, player: PlayerId) -> io::Result<bool> {
        let people: Vec<_> = self.people().collect();
        if people.len() < self.config.seats().len() {
            return say("The computer plays on. Type resign to give up.").map(|()| false);
        }
        for &other in people.iter().filter(|&&other| other != player) {
            let question = format!("{}, do you agree to a draw? [y/n] ", name(&self.config, other));
            if !matches!(self.ask(&question)?.as_deref(), Some("y" | "yes")) {
                return Ok(false);
            }
        }
        people.into_iter().for_each(|seat| _ = self.table.offer_draw(seat));
        Ok(true)
    }

    /// On a terminal the rivals' moves stay in view above it.
    fn show_board(&self, cell: Option<Cell>) -> io::Result<()> {
        let (config, game, rules) = (&self.config, self.table.game(), self.config.rules());
        let focus =
            Focus { cell, other_lines: OTHER_LINES + (rules.players() - 1) * rules.stones() };
        let status = words::ending(config, &self.table).unwrap_or_else(|| {
            let warning = words::warning(config, game).map(|warning| format!(" {warning}"));
            picture::status(config, game) + &warning.unwrap_or_default()
        });
        writeln!(anstream::stdout(), "\n{}{status}", picture::board(config, game, Some(focus)))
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
