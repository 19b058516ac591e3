//! The game in a terminal.

mod input;
mod saver;
mod words;

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{anyhow, ensure};
use inarow::{
    Cell, Command, Control, Event, PlayerId, SavedGame, Square, Table, Thought, Turn, TurnError,
};

use super::picture::{self, Focus, name};
use super::{review, spaced, warn};
use crate::protocol::lines::Lines;
use input::{HELP, Input, moves_in};
use saver::Saver;

/// What a turn prints beside the rows and the rivals' moves: the caption, labels, status and prompt.
const OTHER_LINES: usize = 7;

struct Terminal {
    table: Table,
    saver: Option<Saver>,
    /// Opened at the first question, so that computers alone never wait for input.
    input: Option<Lines>,
}

pub fn play(start: SavedGame, seed: u64, save: Option<&Path>) -> anyhow::Result<()> {
    let is_here = |control| !matches!(control, Control::Remote | Control::Custom);
    ensure!(
        start.config().controls().all(is_here),
        "a seat of this game is played elsewhere; say who plays here with --seats"
    );
    say(format_args!("{}. Type ? for help, or q to quit.", start.game().rules()))?;
    if !start.game().rules().is_plain() || start.game().start().is_some() {
        say(start.game().how_to_play())?;
    }
    let mut terminal = Terminal { table: start.table(seed), saver: None, input: None };
    loop {
        terminal.saver = save.map(Saver::new);
        let plays_again = terminal.play_game();
        // This comes first, because a closed pipe would pass for success.
        terminal.saver.take().map_or(Ok(()), |saver| saver.finish(&terminal.table))?;
        if !plays_again? {
            return Ok(());
        }
        terminal.table.restart();
    }
}

fn say(words: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{words}")
}

impl Terminal {
    /// Returns whether a rematch is wanted.
    fn play_game(&mut self) -> anyhow::Result<bool> {
        // A script that has resigned can't be asked, and gets the rest of the game.
        let mut is_watching = !io::stdin().is_terminal() || !self.had_people();
        loop {
            let has_people =
                self.table.game().rules().player_ids().any(|it| self.table.is_human(it));
            let answer = match self.table.turn() {
                Turn::Computer(_) if !has_people && !is_watching => {
                    let answer = self.confirm("Watch the rest? [y/n] ")?;
                    is_watching = answer == Some(true);
                    answer.filter(|_| !is_watching)
                }
                Turn::Computer(thought) => self.let_computer_move(thought).map(|()| None)?,
                Turn::Human(player) => self.ask_for_move(player)?,
                Turn::Over(_) => self.offer_rematch()?,
            };
            if let Some(plays_again) = answer {
                return Ok(plays_again);
            }
        }
    }

    /// Has the table carry out a command, and tells and saves what happens. Returns whether the
    /// game has moved on.
    fn apply(&mut self, command: Command) -> io::Result<Result<bool, TurnError>> {
        let events = match self.table.apply(command) {
            Ok(events) if events.is_empty() => return Ok(Ok(false)),
            Ok(events) => events,
            Err(refusal) => return Ok(Err(refusal)),
        };
        self.saver.iter_mut().for_each(|saver| saver.after_change(&self.table));
        events.iter().filter_map(|&event| words::news(&self.table, event)).try_for_each(say)?;
        Ok(Ok(events.iter().any(|event| matches!(event, Event::ToMove(_) | Event::Ended(_)))))
    }

    /// The same for what a person has asked for, who is told of a refusal.
    fn attempt(&mut self, command: Command) -> io::Result<bool> {
        self.apply(command)?.or_else(|refusal| say(format_args!("No: {refusal}.")).map(|()| false))
    }

    fn let_computer_move(&mut self, thought: Thought) -> anyhow::Result<()> {
        let name = name(self.table.config(), thought.player());
        match self.apply(Command::Accept(thought.think()))? {
            // Its clock has run out.
            Err(TurnError::Stale) => Ok(self.attempt(Command::Tick).map(drop)?),
            other => other.map(drop).map_err(|error| anyhow!("{name} could not move: {error}")),
        }
    }

    /// A crowd plays all over the board, so the mover sees what they must block, or else their own last piece.
    fn focus(&self) -> Option<Cell> {
        let game = self.table.game();
        let mover = game.to_move().filter(|_| game.rules().players() > 2)?;
        words::urgent_threat(game)
            .map(|it| it.cell())
            .or(game.latest_turn_of(mover).last().copied())
    }

    /// Returns `Some(false)` if the person quits, and nothing once the game has moved on.
    fn ask_for_move(&mut self, player: PlayerId) -> anyhow::Result<Option<bool>> {
        self.show_board(self.focus())?;
        while let Some(answer) = self.ask(&words::prompt(&self.table, player))? {
            let is_out_of_time = self.attempt(Command::Tick)?;
            let has_moved_on = match Input::read(&answer) {
                _ if is_out_of_time => true,
                Input::Hint => {
                    let coach = self.table.config().coach().addressing(player);
                    let hint = coach.hint(self.table.game())?;
                    say(format_args!("{}{}", hint.text(), review::pointing_at(hint.cells())))?;
                    if hint.line().len() > 2 {
                        say(format_args!("The line: {}", spaced(hint.line())))?;
                    }
                    false
                }
                Input::Resign => self.attempt(Command::Resign(player))?,
                Input::Draw => self.offer_draw(player)?,
                Input::Other(moves) => match moves_in(moves, self.table.game()) {
                    Ok(moves) => moves
                        .into_iter()
                        .try_fold(false, |_, mv| self.attempt(Command::Play(player, mv)))?,
                    Err(error) => say(format_args!("Try again: {error}.")).map(|()| false)?,
                },
                other => self.obey(other)?,
            };
            if has_moved_on {
                return Ok(None);
            }
        }
        Ok(Some(false))
    }

    /// Returns the answer, or nothing if the game is opened again.
    fn offer_rematch(&mut self) -> anyhow::Result<Option<bool>> {
        self.show_board(None)?;
        if self.had_people() { self.confirm("Play again? [y/n] ") } else { Ok(Some(false)) }
    }

    fn had_people(&self) -> bool {
        self.table.config().controls().any(Control::is_person)
    }

    /// Asks a person who has no move left to make. Returns nothing if they go back into the game.
    fn confirm(&mut self, question: &str) -> anyhow::Result<Option<bool>> {
        say("Type v for a review, or u to take back your last move.")?;
        while let Some(answer) = self.ask(question)? {
            match answer.as_str() {
                "y" | "yes" | "r" => return Ok(Some(true)),
                "n" | "no" => break,
                other if self.obey(Input::read(other))? => return Ok(None),
                _ => {}
            }
        }
        Ok(Some(false))
    }

    /// What works also when the game is over. Returns whether the game has moved on.
    fn obey(&mut self, input: Input) -> io::Result<bool> {
        let (config, game) = (self.table.config(), self.table.game());
        match input {
            Input::Undo => {
                return Ok(self.attempt(Command::TakeBack)? && say("Taken back.").is_ok());
            }
            Input::Redo => return Ok(self.attempt(Command::Redo)? && say("Brought back.").is_ok()),
            Input::Review => review::print(config, &review::with_progress(&self.table.saved()))?,
            Input::Board => self.show_board(self.focus())?,
            Input::Help => say(format_args!("{}\n{HELP}", game.how_to_play()))?,
            Input::Look(at) => match game.rules().parse_move(at) {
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

    fn offer_draw(&mut self, player: PlayerId) -> io::Result<bool> {
        let remains = |&seat: &PlayerId| self.table.departure(seat).is_none();
        let seats = Vec::from_iter(self.table.game().rules().player_ids().filter(remains));
        if !seats.iter().all(|&seat| self.table.is_human(seat)) {
            return say("The computer plays on. Type resign to give up.").map(|()| false);
        }
        for &other in seats.iter().filter(|&&other| other != player) {
            let question =
                format!("{}, do you agree to a draw? [y/n] ", name(self.table.config(), other));
            if !matches!(self.ask(&question)?.as_deref(), Some("y" | "yes")) {
                return Ok(false);
            }
        }
        seats
            .into_iter()
            .try_fold(false, |is_over, seat| Ok(is_over || self.attempt(Command::OfferDraw(seat))?))
    }

    /// On a terminal the rivals' moves stay in view above it.
    fn show_board(&self, cell: Option<Cell>) -> io::Result<()> {
        let (config, game, rules) =
            (self.table.config(), self.table.game(), self.table.game().rules());
        let focus =
            Focus { cell, other_lines: OTHER_LINES + (rules.players() - 1) * rules.stones() };
        let status = picture::ending(&self.table.saved()).unwrap_or_else(|| {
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
