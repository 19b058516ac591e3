//! The game in a terminal.

mod input;
mod saver;
mod words;

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{anyhow, ensure};
use inarow::{
    Cell, Command, Config, Control, Event, Level, Move, OpeningStep, PlayerId, SavedGame, Table,
    Thought, ThreatTracker, Turn, TurnError, Warning,
};

use super::picture::{self, Focus, name};
use super::{review, say, spaced, warn};
use crate::protocol::lines::Lines;
use input::{HELP, Input, moves_in, word_for};
use saver::Saver;

/// What a turn prints beside the rows and the rivals' moves: the caption, labels, status, warning and prompt.
const OTHER_LINES: usize = 8;

struct Terminal {
    table: Table,
    saver: Option<Saver>,
    /// Opened at the first question, so that computers alone never wait for input.
    input: Option<Lines>,
    /// Whether the board is shown only when it is asked for, and each move is told in full.
    is_in_words: bool,
    tracker: ThreatTracker,
}

/// How a person leaves a game.
enum Exit {
    Quit,
    Rematch,
    New(Box<Config>),
}

/// The answer of a person who has no move left to make.
enum Answer {
    Yes,
    /// They have gone back into the game, as by taking a move back.
    Resume,
    Leave(Exit),
}

pub fn play(
    start: SavedGame,
    seed: u64,
    save: Option<&Path>,
    is_in_words: bool,
) -> anyhow::Result<()> {
    let is_here = |control| !matches!(control, Control::Remote | Control::Custom);
    ensure!(
        start.config().controls().all(is_here),
        "a seat of this game is played elsewhere; say who plays here with --seats"
    );
    let (table, tracker) = (start.table(seed), ThreatTracker::default());
    let mut terminal = Terminal { table, saver: None, input: None, is_in_words, tracker };
    terminal.introduce()?;
    loop {
        terminal.saver = save.map(Saver::new);
        let exit = terminal.play_game();
        // This comes first, because a closed pipe would pass for success.
        terminal.saver.take().map_or(Ok(()), |saver| saver.finish(&terminal.table))?;
        match exit? {
            Exit::Quit => return Ok(()),
            Exit::Rematch => terminal.table.restart(),
            Exit::New(config) => {
                terminal.table = config
                    .clone()
                    .with_clock(terminal.table.config().clock())
                    .table(config.game(), seed);
            }
        }
        say("A new game.")?;
        terminal.introduce()?;
    }
}

impl Terminal {
    fn introduce(&self) -> io::Result<()> {
        let game = self.table.game();
        say(format_args!("{}. Type ? for help, or q to quit.", game.rules()))?;
        if !game.rules().is_plain() || game.start().is_some() {
            say(game.how_to_play())?;
        }
        Ok(())
    }

    fn play_game(&mut self) -> anyhow::Result<Exit> {
        // A script that has resigned can't be asked, and gets the rest of the game.
        let mut is_watching = !io::stdin().is_terminal() || !self.had_people();
        loop {
            let has_people =
                self.table.game().rules().player_ids().any(|it| self.table.is_human(it));
            let exit = match self.table.turn() {
                Turn::Computer(_) if !has_people && !is_watching => {
                    match self.confirm("Watch the rest? [y/n] ")? {
                        Answer::Yes => is_watching = true,
                        Answer::Resume => {}
                        Answer::Leave(exit) => return Ok(exit),
                    }
                    None
                }
                Turn::Computer(thought) => self.let_computer_move(thought).map(|()| None)?,
                Turn::Human(player) => self.ask_for_move(player)?,
                Turn::Over(_) => self.offer_rematch()?,
            };
            if let Some(exit) = exit {
                return Ok(exit);
            }
        }
    }

    /// Has the table carry out a command, and tells and saves what happens. Returns whether the
    /// game has moved on.
    fn apply(&mut self, command: Command) -> io::Result<Result<bool, TurnError>> {
        let active = self.table.active_seat();
        let events = match self.table.apply(command) {
            Ok(events) if events.is_empty() => return Ok(Ok(false)),
            Ok(events) => events,
            Err(refusal) => return Ok(Err(refusal)),
        };
        if let Some(saver) = &mut self.saver {
            saver.after_change(&self.table);
        }
        for &event in &events {
            match event {
                Event::Moved { .. } if self.is_in_words => {
                    let coach = words::coach(self.table.config());
                    let (config, game) = (self.table.config(), self.table.game());
                    let tells_threats =
                        config.seats()[game.turn().index()].warnings() != Some(false);
                    say(coach.commentary(game, &mut self.tracker).last_moves(1, tells_threats))?;
                }
                _ => words::news(&self.table, event, active).into_iter().try_for_each(say)?,
            }
        }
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

    /// Returns nothing once the game has moved on.
    fn ask_for_move(&mut self, player: PlayerId) -> anyhow::Result<Option<Exit>> {
        self.show_state()?;
        let step = self.table.opening_step();
        while let Some(answer) = self.ask(&words::prompt(&self.table, player))? {
            let is_out_of_time = self.attempt(Command::Tick)?;
            let has_moved_on = match Input::read(&answer) {
                _ if is_out_of_time => true,
                Input::Hint if step.is_some() => {
                    say("Hints begin once the colours are settled.").map(|()| false)?
                }
                Input::Hint => {
                    let coach = self.table.config().coach().addressing(player);
                    let hint = coach.hint(self.table.game())?;
                    say(format_args!("{}{}", hint.text(), review::pointing_at(hint.cells())))?;
                    if hint.line().len() > 2 {
                        say(format_args!("The line: {}", spaced(hint.line())))?;
                    }
                    false
                }
                Input::New(preset) => match self.new_game(preset)? {
                    None => false,
                    exit => return Ok(exit),
                },
                Input::Resign => self.attempt(Command::Resign(player))?,
                Input::Draw => self.offer_draw(player)?,
                Input::Other(word) if matches!(step, Some(OpeningStep::Choose(_))) => {
                    self.choose(player, word)?
                }
                Input::Other(moves) => match moves_in(moves, self.table.game()) {
                    Ok(moves) if !self.confirm_any_foul(&moves)? => false,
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
        Ok(Some(Exit::Quit))
    }

    /// Returns whether the word was a choice in Swap2, which has been made.
    fn choose(&mut self, player: PlayerId, word: &str) -> io::Result<bool> {
        use inarow::Swap2Choice::*;
        match [Black, White, PlaceTwo].into_iter().find(|&choice| word_for(choice) == word) {
            Some(choice) => self.attempt(Command::Choose(player, choice)),
            None => say("Try again: a colour has to be chosen first.").map(|()| false),
        }
    }

    /// Returns nothing if the game is opened again.
    fn offer_rematch(&mut self) -> anyhow::Result<Option<Exit>> {
        self.show_state()?;
        if !self.had_people() {
            return Ok(Some(Exit::Quit));
        }
        Ok(match self.confirm("Play again? [y/n] ")? {
            Answer::Yes => Some(Exit::Rematch),
            Answer::Resume => None,
            Answer::Leave(exit) => Some(exit),
        })
    }

    /// It asks before a game that is under way is left.
    fn new_game(&mut self, preset: &str) -> io::Result<Option<Exit>> {
        let exit = match Config::preset(preset) {
            _ if preset.is_empty() => Exit::Rematch,
            Ok(config) if config.rules().players() == self.table.config().seats().len() => {
                Exit::New(Box::new(config.with_controls(self.table.config().controls())))
            }
            Ok(config) => Exit::New(Box::new(config)),
            Err(error) => return say(format_args!("Try again: {error}.")).map(|()| None),
        };
        let is_under_way = self.table.outcome().is_none() && self.table.take_back_point().is_ok();
        Ok((!is_under_way || self.agrees("Leave this game unfinished?")?).then_some(exit))
    }

    /// Returns whether the moves are to be played.
    fn confirm_any_foul(&mut self, moves: &[Move]) -> io::Result<bool> {
        let cell = moves.first().and_then(|mv| mv.cell());
        let Some((cell, foul)) = cell.and_then(|it| Some((it, self.table.game().foul_at(it)?)))
        else {
            return Ok(true);
        };
        self.agrees(&format!("{cell} makes {foul}, which is forbidden and loses. Play it anyway?"))
    }

    fn agrees(&mut self, question: &str) -> io::Result<bool> {
        Ok(matches!(self.ask(&format!("{question} [y/n] "))?.as_deref(), Some("y" | "yes")))
    }

    fn set_level(&mut self, name: &str) -> io::Result<()> {
        let level = name.parse().ok().and_then(Level::numbered).or(name.parse().ok());
        let seats = self.table.config().rules().player_ids().zip(self.table.config().seats());
        let computers = Vec::from_iter(
            seats
                .filter(|it| !it.1.control().is_person())
                .map(|(player, seat)| (player, seat.clone())),
        );
        let Some(level) = level.filter(|_| !computers.is_empty()) else {
            let none = computers.is_empty();
            return say(if none {
                "No computer plays here."
            } else {
                "Try again: the levels go from 1 to 10."
            });
        };
        for (player, seat) in computers {
            self.attempt(Command::SetSeat(player, seat.with_control(level.into())))?;
        }
        let name = level.number().map_or(level.to_string(), |number| number.to_string());
        say(format_args!("The level is now {name}. {}.", level.suits()))
    }

    fn had_people(&self) -> bool {
        self.table.config().controls().any(Control::is_person)
    }

    /// Asks a person who has no move left to make.
    fn confirm(&mut self, question: &str) -> anyhow::Result<Answer> {
        say("Type v for a review, or u to take back your last move.")?;
        while let Some(answer) = self.ask(question)? {
            match Input::read(&answer) {
                Input::Other("y" | "yes" | "r") => return Ok(Answer::Yes),
                Input::Other("n" | "no") => break,
                Input::New(preset) => {
                    if let Some(exit) = self.new_game(preset)? {
                        return Ok(Answer::Leave(exit));
                    }
                }
                other => {
                    if self.obey(other)? {
                        return Ok(Answer::Resume);
                    }
                }
            }
        }
        Ok(Answer::Leave(Exit::Quit))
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
            Input::Board => self.show_board()?,
            Input::Threats => {
                say(words::coach(config).commentary(game, &mut self.tracker).threats())?
            }
            Input::Moves => say(words::moves(config, game))?,
            Input::Level(name) => self.set_level(name)?,
            Input::Help => say(format_args!("{}\n{HELP}", game.how_to_play()))?,
            Input::Look(at) => self.look(at)?,
            _ => {}
        }
        Ok(false)
    }

    fn offer_draw(&mut self, player: PlayerId) -> io::Result<bool> {
        let seats = self.table.remaining();
        if !seats.iter().all(|&seat| self.table.is_human(seat)) {
            return say("The computer plays on. Type resign to give up.").map(|()| false);
        }
        for &other in seats.iter().filter(|&&other| other != player) {
            if !self
                .agrees(&format!("{}, do you agree to a draw?", name(self.table.config(), other)))?
            {
                return Ok(false);
            }
        }
        seats
            .into_iter()
            .try_fold(false, |is_over, seat| Ok(is_over || self.attempt(Command::OfferDraw(seat))?))
    }

    /// A column alone stands for the cell where its next piece lands.
    fn look(&self, at: &str) -> io::Result<()> {
        let (config, game, rules) =
            (self.table.config(), self.table.game(), self.table.game().rules());
        let next = |column| Cell::new(column, game.pile(column).min(rules.height() - 1));
        let mv = rules.parse_move(at).ok().filter(|&mv| rules.action_of(mv).is_some());
        let cell = at.parse().ok().or(mv.map(|mv| mv.cell().unwrap_or_else(|| next(mv.column()))));
        let Some(cell) = cell.filter(|&cell| rules.contains(cell)) else {
            return say("Try again: look takes a move on the board.");
        };
        if !self.is_in_words {
            self.draw(Some(cell))?;
        }
        say(words::column(config, game, cell.column()))?;
        say(config.coach().read_cell(rules, cell, |cell| game.square(cell)))
    }

    fn warning(&mut self) -> Option<Warning> {
        let (config, game) = (self.table.config(), self.table.game());
        (config.warns(game.turn()) && self.table.outcome().is_none()).then_some(())?;
        words::coach(config).commentary(game, &mut self.tracker).warning()
    }

    /// Who is to move, with any warning, or how the game ended and was decided.
    fn show_state(&mut self) -> io::Result<()> {
        if !self.is_in_words {
            self.show_board()?;
        }
        if let Some(step) = self.table.opening_step() {
            return say(format_args!("Swap2. {step}"));
        }
        let warning = self.warning().map(|it| it.text().to_owned());
        let (config, game) = (self.table.config(), self.table.game());
        let finish = game
            .outcome()
            .and_then(|_| words::coach(config).commentary(game, &mut self.tracker).finish());
        let status =
            picture::ending(&self.table.saved()).unwrap_or_else(|| picture::status(config, game));
        let more = warning.or(finish.map(|it| it.text().to_owned()));
        let is_open = self.table.outcome().is_none() && game.rules().is_renju();
        let forbidden =
            is_open.then(|| words::coach(config).commentary(game, &mut self.tracker).forbidden());
        say(more
            .into_iter()
            .chain(forbidden.flatten())
            .fold(status, |status, more| format!("{status} {more}")))
    }

    /// A crowd plays all over the board, so the mover sees what they are warned of, or else their own last piece.
    fn show_board(&mut self) -> io::Result<()> {
        let (warned, game) = (self.warning().map(|it| it.cell()), self.table.game());
        let mover = game.to_move().filter(|_| game.rules().players() > 2);
        self.draw(warned.or(mover.and_then(|mover| game.latest_turn_of(mover).last().copied())))
    }

    /// On a terminal the rivals' moves stay in view above it.
    fn draw(&self, cell: Option<Cell>) -> io::Result<()> {
        let (config, game, rules) =
            (self.table.config(), self.table.game(), self.table.game().rules());
        let focus =
            Focus { cell, other_lines: OTHER_LINES + (rules.players() - 1) * rules.stones() };
        write!(anstream::stdout(), "\n{}", picture::board(config, game, Some(focus)))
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
