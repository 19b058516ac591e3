//! The game in a terminal.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{anyhow, ensure};
use inarow::{Cell, Config, ConfigError, Game, Move, Placement, PlayerId, SavedGame, Table, Turn};

use super::picture::{name, picture};
use super::{is_variant, review, warn};
use crate::protocol::lines::Lines;

struct Terminal {
    config: Config,
    table: Table,
    /// Opened at the first question, so that computers alone never wait for input.
    input: Option<Lines>,
}

pub fn play(start: SavedGame, seed: u64, save: Option<&Path>) -> anyhow::Result<()> {
    let (config, game) = start.into_parts();
    writeln!(io::stdout(), "{}. Type h for a hint, or q to quit.", config.rules())?;
    if is_variant(&game) {
        writeln!(io::stdout(), "{}", game.how_to_play())?;
    }
    let table = config.table(game, seed);
    let mut terminal = Terminal { config, table, input: None };
    loop {
        let mut saver = save.map(|path| Saver::new(path, terminal.table.game().ply()));
        let played = terminal.play_game(saver.as_mut());
        // This comes first, because a closed pipe would pass for success.
        saver.map_or(Ok(()), |saver| saver.finish(&terminal))?;
        if !played? || !terminal.offer_rematch()? {
            return Ok(());
        }
    }
}

/// Keeps one game in a file.
struct Saver<'a> {
    path: &'a Path,
    /// Where the game is, if another program has taken `path`.
    place: PathBuf,
    kept: Option<SavedGame>,
    /// Moves past this one are not saved yet.
    kept_ply: usize,
    is_failing: bool,
    /// Between computers' moves, saving gets at most half of the time.
    due: Instant,
}

impl<'a> Saver<'a> {
    fn new(path: &'a Path, kept_ply: usize) -> Self {
        Self {
            path,
            place: path.to_owned(),
            kept: None,
            kept_ply,
            is_failing: false,
            due: Instant::now(),
        }
    }

    /// The game goes on after a failure, since a later save may work.
    fn after_move(&mut self, terminal: &Terminal) {
        let start = Instant::now();
        if start < self.due && matches!(terminal.table.turn(), Turn::Computer(_)) {
            return;
        }
        let result = self.keep(terminal.saved());
        if let (Err(error), false) = (&result, self.is_failing) {
            warn(format_args!("{error}; trying again after each move"));
        }
        self.is_failing = result.is_err();
        self.due = Instant::now() + start.elapsed();
    }

    /// If the last attempt fails too, the error carries the game.
    fn finish(mut self, terminal: &Terminal) -> anyhow::Result<()> {
        let saved = terminal.saved();
        if saved.game().ply() == self.kept_ply {
            return Ok(());
        }
        self.keep(saved).map_err(|error| {
            let text = terminal.saved().to_ron();
            anyhow!("{error}\nTo keep the game, put this in a file:\n{}", text.trim_end())
        })
    }

    fn keep(&mut self, saved: SavedGame) -> Result<(), ConfigError> {
        let place = saved.keep(self.path, self.kept.as_ref())?;
        if place != self.place {
            let (old, new) = (self.place.display(), place.display());
            warn(format_args!("Another program has written {old}, so this game is kept as {new}."));
        }
        (self.kept_ply, self.kept, self.place) = (saved.game().ply(), Some(saved), place);
        Ok(())
    }
}

impl Terminal {
    /// Returns whether the game reached its end.
    fn play_game(&mut self, mut saver: Option<&mut Saver>) -> anyhow::Result<bool> {
        loop {
            match self.table.turn() {
                Turn::Over(_) => return Ok(self.show_board().map(|()| true)?),
                Turn::Human(player) => {
                    if !self.ask_for_move(player)? {
                        return Ok(false);
                    }
                }
                Turn::Computer(thought) => {
                    let name = name(&self.config, thought.player());
                    let cell = self.table.accept(thought.think())?;
                    let mv = self.config.rules().placement().move_to(cell);
                    writeln!(io::stdout(), "{name} plays {mv}.")?;
                }
            }
            saver.iter_mut().for_each(|saver| saver.after_move(self));
        }
    }

    fn saved(&self) -> SavedGame {
        SavedGame::new(self.config.clone(), self.table.game().clone())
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
        let several = match self.table.game().to_place() {
            1 => String::new(),
            pieces => format!(" (one, or up to {pieces} on a line)"),
        };
        let prompt = format!("{}, {range}{several}: ", name(&self.config, player));
        while let Some(answer) = self.ask(&prompt)? {
            if ["h", "hint"].contains(&answer.as_str()) {
                let hint = self.config.coach().addressing(player).hint(self.table.game())?;
                writeln!(io::stdout(), "{}{}", hint.text(), review::pointing_at(hint.cells()))?;
                continue;
            } else if ["v", "review"].contains(&answer.as_str()) {
                self.show_review()?;
                continue;
            }
            match moves_in(&answer, self.table.game()) {
                Ok(moves) => {
                    moves.into_iter().try_for_each(|mv| self.table.play(mv).map(drop))?;
                    return Ok(true);
                }
                Err(error) => writeln!(io::stdout(), "Try again: {error}.")?,
            }
        }
        Ok(false)
    }

    fn offer_rematch(&mut self) -> anyhow::Result<bool> {
        if !self.config.rules().player_ids().any(|player| self.table.is_human(player)) {
            return Ok(false);
        }
        writeln!(io::stdout(), "Type v for a review.")?;
        while let Some(answer) = self.ask("Play again? [y/n] ")? {
            match answer.as_str() {
                "y" | "yes" | "r" => {
                    self.table.restart();
                    return Ok(true);
                }
                "n" | "no" => break,
                "v" | "review" => self.show_review()?,
                _ => {}
            }
        }
        Ok(false)
    }

    fn show_review(&self) -> io::Result<()> {
        review::print(&self.config, &review::with_progress(&self.config, self.table.game()))
    }

    fn show_board(&self) -> io::Result<()> {
        writeln!(anstream::stdout(), "\n{}", picture(&self.config, self.table.game()))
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

/// One or more legal moves of the present turn. Any after the end of the game are left out.
fn moves_in(answer: &str, game: &Game) -> anyhow::Result<Vec<Move>> {
    let mut trial = game.clone();
    if game.pieces_to_place_text().is_some() {
        for word in answer.split([' ', '\t', ',']) {
            if trial.outcome().is_none() {
                trial.play_moves(word)?;
            }
        }
    }
    if trial.ply() == game.ply() {
        trial.play(game.rules().parse_move(answer)?)?;
    }
    let (typed, left) = (trial.ply() - game.ply(), game.to_place());
    ensure!(typed <= left, "that is {typed} pieces, and this turn has {left} left");
    Ok(trial.moves().skip(game.ply()).collect())
}
