//! `inarow review`, and the review as the terminal game shows it too.

use std::io::{self, Write};

use clap::Args;
use inarow::{Config, Control, SavedGame};
use indicatif::ProgressBar;

use super::picture::{name, with_result};
use super::positions::PositionArgs;
use super::{print_json, say, spaced, summary};

#[derive(Args)]
pub struct Review {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

impl Review {
    pub fn run(self) -> anyhow::Result<()> {
        let saved = match self.position.listed()?.as_deref() {
            None => self.position.open()?,
            Some([only]) => only.open()?,
            Some(games) => return summary::review(games, self.json),
        };
        let review = with_progress(&saved);
        if self.json {
            return print_json(&review);
        }
        writeln!(anstream::stdout(), "{}", with_result(&saved))?;
        Ok(print(saved.config(), &review)?)
    }
}

pub fn with_progress(saved: &SavedGame) -> inarow::Review {
    let bar = ProgressBar::new(100);
    let show = |part| bar.set_position((100.0 * part) as u64);
    let review = saved.config().coach().review_with_progress(saved.game(), show);
    bar.finish_and_clear();
    saved.without_caretakers(review)
}

/// Each player's mistakes, those of people first.
pub fn print(config: &Config, review: &inarow::Review) -> io::Result<()> {
    let mut mistakes: Vec<_> = review.mistakes().iter().collect();
    mistakes.sort_by_key(|it| {
        (config.seats()[it.player().index()].control() != Control::Human, it.player())
    });
    for own in mistakes.chunk_by(|a, b| a.player() == b.player()) {
        say(format_args!("\nMistakes by {}:", name(config, own[0].player())))?;
        for &mistake in own {
            let turning =
                if review.turning_point() == Some(mistake) { ", the turning point" } else { "" };
            let (ply, played, text) = (mistake.ply(), mistake.played().in_words(), mistake.text());
            say(format_args!(
                "  Move {ply}, {played}{turning}: {text}{}",
                pointing_at(mistake.cells())
            ))?;
            if mistake.idea().is_some() && mistake.line().len() > 2 {
                say(format_args!("    The line: {}", spaced(mistake.line())))?;
            }
            if let Some(tip) = mistake.tip() {
                say(format_args!("    {tip}"))?;
            }
        }
    }
    if let Some(finish) = review.finish() {
        say(format_args!("\n{}", finish.text()))?;
    }
    if mistakes.is_empty() {
        say("\nNo mistake found.")?;
    }
    Ok(())
}

/// The cells that the coach's words point at, to follow them.
pub fn pointing_at(cells: &[inarow::Cell]) -> String {
    if cells.len() < 2 { String::new() } else { format!(" ({})", spaced(cells)) }
}
