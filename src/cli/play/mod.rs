//! Starts a game, in a window or else in the terminal.

#[cfg(feature = "gui")]
mod window;

use std::path::PathBuf;

use clap::Args;
use inarow::rooms::Invitation;
use inarow::{Config, Control, ListedGame, PositionReader, SavedGame, TimeControl};

use super::rules_args::RulesArgs;
use super::{summary, terminal};

#[derive(Args)]
pub struct Play {
    /// A config, a saved game, or a .psq or .sgf record to open, a folder of them, a link to a game, or an invitation
    #[arg(conflicts_with_all = ["config", "preset"])]
    file: Option<PathBuf>,
    /// Who plays, in turn order: human, level1 to level10, easy, medium, hard, expert, random, leftmost or copycat
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    seats: Vec<Control>,
    /// Give each player so many minutes, and so many seconds more for each turn
    #[arg(long, value_name = "MINUTES+SECONDS")]
    clock: Option<TimeControl>,
    /// Fix the computers' random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep the game in this file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play in the terminal
    #[arg(long)]
    terminal: bool,
    /// Play in the terminal by ear: each move is told in words, and the board is shown only on request
    #[arg(long)]
    words: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

/// What the arguments name.
enum Opened {
    Game(Box<SavedGame>),
    List(Vec<ListedGame>),
}

impl Play {
    pub fn run(mut self) -> anyhow::Result<()> {
        let (opened, seed) = (self.open(), self.seed.unwrap_or_else(rand::random));
        if let (Ok(Opened::Game(start)), Some(path)) = (&opened, &self.save)
            && let Some(backup) = start.prepare_to_save(path)?
        {
            super::warn(format_args!(
                "{} held another game, which is kept as {}.",
                path.display(),
                backup.display()
            ));
        }
        #[cfg(feature = "gui")]
        if !self.terminal && !self.words && window::show(&self, &opened, seed)? {
            return Ok(());
        }
        match opened? {
            Opened::Game(start) => terminal::play(*start, seed, self.save.as_deref(), self.words),
            Opened::List(games) => Ok(summary::list(&games)?),
        }
    }

    fn url(&self) -> Option<&str> {
        self.file.as_deref()?.to_str().filter(|it| it.contains("://"))
    }

    fn link(&self) -> Option<&str> {
        self.url().filter(|url| local_file(url).is_none())
    }

    /// A file that is named on its own becomes the config.
    fn open(&mut self) -> anyhow::Result<Opened> {
        let file = self.url().map_or(self.file.clone(), local_file);
        if let Some(word) = file.as_ref().filter(|it| it.extension().is_none() && !it.exists()) {
            anyhow::bail!(
                "{}: no such file or command; a command goes first, and --help lists them",
                word.display()
            );
        }
        self.rules.config = file.or(self.rules.config.take());
        if let Some(games) = self.rules.list()? {
            let is_for_one = self.save.is_some() || self.clock.is_some() || !self.seats.is_empty();
            anyhow::ensure!(
                !is_for_one,
                "--save, --clock and --seats need one game; pick it with --game N"
            );
            return Ok(Opened::List(games));
        }
        let start = match self.link() {
            Some(link) => self.open_link(link)?,
            None => self.rules.open_with_seats(self.seats.clone())?,
        };
        Ok(Opened::Game(Box::new(match self.clock {
            Some(clock) => start.table(0).with_clock(clock).saved(),
            None => start,
        })))
    }

    /// If a link has no seats, or has friends', people here take any that are not given.
    fn open_link(&self, link: &str) -> anyhow::Result<SavedGame> {
        anyhow::ensure!(
            Invitation::find(link).is_none(),
            "a room opens only in the window, which needs a display, and with no other options"
        );
        let reader = PositionReader::new(&Config::default(), &self.rules.overrides());
        let is_whole =
            |it: &SavedGame| !it.config().has_control(Control::Remote) && self.seats.is_empty();
        if let Some(saved) = reader.read_link(link).transpose()?.filter(is_whole) {
            return Ok(saved);
        }
        let game = reader.read(link)?;
        Ok(SavedGame::new(
            Config::for_link(game.rules()).with_controls(self.seats.iter().copied()),
            game,
        ))
    }
}

/// The path of a `file://` address, as a desktop passes it.
fn local_file(url: &str) -> Option<PathBuf> {
    let path = url.strip_prefix("file://")?.trim_start_matches("localhost");
    let path = if cfg!(windows) { path.trim_start_matches('/') } else { path };
    Some(percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned().into())
}
