//! Starts a game, in a window or else in the terminal.

use std::path::{Path, PathBuf};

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

impl Play {
    /// The game to play, and the list to show over it if several were named.
    fn open(&mut self) -> anyhow::Result<(SavedGame, Option<Vec<ListedGame>>)> {
        let mut link = self.file.take_if(|file| is_url(file));
        if let Some(path) = link.as_deref().and_then(local_file) {
            (link, self.file) = (None, Some(path));
        }
        if let Some(word) =
            self.file.as_ref().filter(|file| file.extension().is_none() && !file.exists())
        {
            anyhow::bail!(
                "{}: no such file or command; a command goes first, and --help lists them",
                word.display()
            );
        }
        self.rules.config = self.file.take().or(self.rules.config.take());
        if let Some(games) = self.rules.list()? {
            let is_for_one = self.save.is_some() || self.clock.is_some() || !self.seats.is_empty();
            anyhow::ensure!(
                !is_for_one,
                "--save, --clock and --seats need one game; pick it with --game N"
            );
            return Ok((SavedGame::default(), Some(games)));
        }
        let start = match link {
            Some(link) => self.open_link(&link.to_string_lossy())?,
            None => self.rules.open_with_seats(self.seats.clone())?,
        };
        Ok(match self.clock {
            Some(clock) => (start.table(0).with_clock(clock).saved(), None),
            None => (start, None),
        })
    }

    /// If a link has no seats, or has friends', people here take any that are not given.
    fn open_link(&self, link: &str) -> anyhow::Result<SavedGame> {
        anyhow::ensure!(
            Invitation::find(link).is_none(),
            "a room opens only in the window, with no other options"
        );
        let reader = PositionReader::new(&Config::default(), &self.rules.overrides());
        let is_here = |it: &SavedGame| it.config().controls().all(|it| it != Control::Remote);
        if let Some(saved) =
            reader.read_link(link).transpose()?.filter(|it| is_here(it) && self.seats.is_empty())
        {
            return Ok(saved);
        }
        let game = reader.read(link)?;
        Ok(SavedGame::new(
            Config::for_link(game.rules()).with_controls(self.seats.iter().copied()),
            game,
        ))
    }

    /// Whether any option says which game it is.
    #[cfg(feature = "gui")]
    fn has_game_options(&self) -> bool {
        self.rules.names_config()
            || self.rules.overrides() != Default::default()
            || self.clock.is_some()
            || !self.seats.is_empty()
    }

    pub fn run(mut self) -> anyhow::Result<()> {
        #[cfg(feature = "gui")]
        let is_chosen = self.has_game_options() || self.file.is_some();
        #[cfg(feature = "gui")]
        let is_from_desktop =
            self.file.as_deref().is_some_and(is_url) && !self.terminal && !self.words;
        // Only the window knows which of its games and seats a link is for.
        #[cfg(feature = "gui")]
        let link = self.file.as_deref().and_then(Path::to_str).map(str::to_owned).filter(|link| {
            let has_game = Invitation::find(link).is_some()
                || matches!(PositionReader::default().read_link(link), Some(Ok(_)));
            has_game && is_from_desktop && !self.has_game_options()
        });
        let opened = self.open();
        #[cfg(feature = "gui")]
        let needs_window = opened.is_err();
        let (start, games) = match opened {
            #[cfg(feature = "gui")]
            Err(_) if link.is_some() => (SavedGame::default(), None),
            // Whoever has clicked on a link has no terminal to read the error in.
            #[cfg(feature = "gui")]
            Err(error) if is_from_desktop => {
                let window = inarow::gui::Window::new(SavedGame::default()).remembering();
                let notice = format!("That could not be opened: {error}.");
                return window.with_last_setup().with_notice(notice).run().map_err(|_| error);
            }
            other => other?,
        };
        let seed = self.seed.unwrap_or_else(rand::random);
        if let Some(path) = &self.save
            && let Some(backup) = start.prepare_to_save(path)?
        {
            super::warn(format_args!(
                "{} held another game, which is kept as {}.",
                path.display(),
                backup.display()
            ));
        }
        #[cfg(feature = "gui")]
        if !self.terminal && !self.words {
            use inarow::gui::{Window, WindowError};

            let mut window = Window::new(start.clone()).with_seed(seed).remembering();
            if let Some(path) = &self.save {
                window = window.saving_to(path);
            }
            if let Some(link) = link {
                window = window.with_link(link);
            }
            if !is_chosen || games.is_some() {
                window = window.with_last_setup().with_list(games.clone().unwrap_or_default());
            }
            #[cfg(windows)]
            close_own_console();
            match window.run() {
                Err(WindowError::NoDisplay) if needs_window => {
                    anyhow::bail!("there is no display, and a room opens only in the window");
                }
                Err(WindowError::NoDisplay) => {
                    super::warn(
                        "There is no display for a window, so this game is in the terminal.",
                    );
                }
                Err(WindowError::Unsaved(error)) => anyhow::bail!(error),
                Err(error) => anyhow::bail!("{error}; or play with --terminal"),
                Ok(()) => return Ok(()),
            }
        }
        match games {
            Some(games) => Ok(summary::list(&games)?),
            None => terminal::play(start, seed, self.save.as_deref(), self.words),
        }
    }
}

fn is_url(file: &Path) -> bool {
    file.to_string_lossy().contains("://")
}

/// The path of a `file://` address, as a desktop passes it.
fn local_file(url: &Path) -> Option<PathBuf> {
    let path = url.to_str()?.strip_prefix("file://")?.trim_start_matches("localhost");
    let path = if cfg!(windows) { path.trim_start_matches('/') } else { path };
    Some(percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned().into())
}

/// Started by a double click, the program has a console to itself, which nobody wants to see.
#[cfg(all(windows, feature = "gui"))]
fn close_own_console() {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleProcessList(ids: *mut u32, count: u32) -> u32;
        safe fn FreeConsole() -> i32;
    }
    // SAFETY: there is room for the one id that is asked for.
    if unsafe { GetConsoleProcessList(&mut 0, 1) } == 1 {
        FreeConsole();
    }
}
