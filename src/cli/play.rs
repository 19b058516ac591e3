//! Starts a game, in a window or else in the terminal.

use std::path::PathBuf;

use clap::Args;
use inarow::Control;

use super::rules_args::RulesArgs;
use super::terminal;

#[derive(Args)]
pub struct Play {
    /// A config, a saved game, or a .psq or .sgf record to open
    #[arg(conflicts_with_all = ["config", "preset"])]
    file: Option<PathBuf>,
    /// Who plays, in turn order: human, level1 to level10, easy, medium, hard, expert, random, leftmost or copycat
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    seats: Vec<Control>,
    /// Fix the computers' random choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep the game in this file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play in the terminal
    #[arg(long)]
    terminal: bool,
    #[command(flatten)]
    rules: RulesArgs,
}

impl Play {
    pub fn run(mut self) -> anyhow::Result<()> {
        if let Some(word) =
            self.file.as_ref().filter(|file| file.extension().is_none() && !file.exists())
        {
            anyhow::bail!(
                "{}: no such file or command; a command goes first, and --help lists them",
                word.display()
            );
        }
        self.rules.config = self.file.or(self.rules.config);
        let start = self.rules.open_with_seats(self.seats)?;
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
        if !self.terminal {
            use inarow::gui::{Window, WindowError};

            let mut window = Window::new(start.clone()).with_seed(seed).remembering();
            if let Some(path) = &self.save {
                window = window.saving_to(path);
            }
            match window.run() {
                Err(WindowError::NoDisplay) => {
                    super::warn(
                        "There is no display for a window, so this game is in the terminal.",
                    );
                }
                Err(WindowError::Unsaved(error)) => return Err(error.into()),
                Err(error) => anyhow::bail!("{error}; or play with --terminal"),
                Ok(()) => return Ok(()),
            }
        }
        terminal::play(start, seed, self.save.as_deref())
    }
}
