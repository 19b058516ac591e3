//! `inarow match` and `inarow gauntlet`.

mod gauntlet;
mod interrupt;
mod report;
mod seat;
mod terms;

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::{Args, value_parser};
use inarow::{Config, Control, GameRecord, Level, SavedGame};

pub use gauntlet::Gauntlet;

use super::rules_args::RulesArgs;
use report::Report;
use terms::{Arena, Terms};

#[derive(Args)]
pub struct Match {
    /// The number of games
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: u32,
    /// How many random moves open each game [default: one for each player]
    #[arg(long, value_name = "PLIES")]
    opening: Option<usize>,
    /// Keep each game in this folder, as a saved game
    #[arg(long, value_name = "FOLDER")]
    keep: Option<PathBuf>,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    rules: RulesArgs,
}

impl Match {
    pub fn run(self) -> anyhow::Result<()> {
        let controls =
            self.terms.seats.iter().map(|seat| seat.level().unwrap_or(Level::Expert).into());
        let (config, start) = self.rules.open_with_seats(controls.collect())?.into_parts();
        anyhow::ensure!(
            config.opening().is_none(),
            "a match has no Swap2, as it plays each opening from both sides"
        );
        let (seed, opening) = (self.terms.seed(), self.opening.unwrap_or(start.rules().players()));
        let arena = Arena::open(&self.terms, Some(start.rules()), self.games.into())?;
        let tournament =
            arena.tournament(start, self.games as usize)?.with_opening(opening).with_seed(seed);
        if let Some(folder) = &self.keep {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("{}: cannot make this folder", folder.display()))?;
        }

        let (mut standings, mut kept) = (tournament.clone().with_games(0).run(|_| {}), Ok(()));
        let played = arena.follow(tournament, |record, so_far| {
            if let (Some(folder), Ok(())) = (&self.keep, &kept) {
                kept = keep_game(&arena, folder, config.clone(), record);
            }
            standings = so_far;
        });
        played.and(kept).and(arena.close(&Report::new(&standings, seed)))
    }
}

fn keep_game(
    arena: &Arena,
    folder: &Path,
    mut config: Config,
    record: &GameRecord,
) -> anyhow::Result<()> {
    for (player, &index) in config.rules().player_ids().zip(record.seats()) {
        let entrant = arena.seat(index);
        let control = entrant.level().map_or(Control::Human, Into::into);
        let seat = config.seats()[player.index()].clone().with_name(&entrant.name);
        config = config.with_seat(player, seat.with_control(control));
    }
    let saved = SavedGame::new(config, record.game().clone());
    let path = folder.join(format!("game-{:04}.ron", record.index() + 1));
    saved.keep(path, None)?;
    Ok(())
}
