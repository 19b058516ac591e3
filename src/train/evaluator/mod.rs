//! Trains the evaluator by self-play, with a core for each family of rules. The numbers are set by hand.

mod gradient;
mod improve;
mod model;
mod random_game;
mod ranker;
mod sample;
mod self_play;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use clap::builder::PossibleValuesParser;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Trained, gather, in_file};
use crate::platform::Random;
use crate::rules::Placement;
use crate::search::eval::learned::family::{Family, Kind};
use crate::search::eval::learned::network::{FORMAT, Network};
use model::Model;

/// The network learns from at most this many of the latest generations, and at first from fewer.
const REPLAY_GENERATIONS: usize = 30;
/// How often a sample is learned from, on average.
const SAMPLE_REUSE: usize = 6;

/// A family's generations, and the samples in each.
fn schedule(Family { placement, kind }: Family) -> (i16, usize) {
    match (placement, kind) {
        (Placement::Gravity, Kind::Crowd) => (125, 30_000),
        (Placement::Gravity, Kind::Two) => (240, 15_000),
        (Placement::Free, Kind::Two) => (100, 15_000),
        (Placement::Gravity, Kind::Misere) => (160, 7500),
        (Placement::Free, Kind::Misere) => (200, 7500),
        (Placement::Free, Kind::Crowd) => (95, 7500),
        _ => (100, 7500),
    }
}

#[derive(Args)]
pub(super) struct Training {
    /// Where the weights go. Any that are there already are trained on from where they stopped
    folder: PathBuf,
    /// Train only these families
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(Family::all().map(Family::name)))]
    only: Vec<String>,
    /// The rounds of self-play and learning, in all [default: as many as the built-in weights have had]
    #[arg(long, value_name = "N")]
    generations: Option<i16>,
    /// Fix the random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
}

impl Training {
    pub fn run(&self) -> Trained {
        std::fs::create_dir_all(&self.folder).map_err(|error| in_file(&self.folder, error))?;
        let is_wanted = |family: &Family| {
            self.only.is_empty() || self.only.iter().any(|name| name == family.name())
        };
        let families = Family::all().filter(is_wanted).collect();
        let train = |family: Family| {
            let file = self.folder.join(family.name()).with_extension("bin");
            Vec::from_iter(self.train(family, &file).err().map(|error| error.to_string()))
        };
        let errors = gather(families, train);
        if errors.is_empty() { Ok(()) } else { Err(errors.join("\n").into()) }
    }

    fn train(&self, family: Family, file: &Path) -> Trained {
        let mut model = match std::fs::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Model::new(&mut Random::seed_from_u64(self.seed.into()))
            }
            read => {
                let bytes = read.map_err(|error| in_file(file, error))?;
                Model::from_numbers(FORMAT.read(&bytes).map_err(|error| in_file(file, error))?)
            }
        };
        let mut replay_buffer = VecDeque::new();
        let (generations, fresh) = schedule(family);
        while model.generation < self.generations.unwrap_or(generations) {
            let seed = u64::from(self.seed) << 32 | model.generation as u64;
            let (mut random, mut samples) = (Random::seed_from_u64(seed), Vec::new());
            let network = Arc::new(Network::new(FORMAT.read(&FORMAT.write(model.numbers()))?));
            let mut games = 0;
            while samples.len() < fresh {
                self_play::play(
                    family,
                    &network,
                    &mut Random::seed_from_u64(random.random()),
                    &mut samples,
                );
                games += 1;
            }
            // They are new to the model, so this is an honest test of it.
            let [value, moves] = model.losses(&samples);
            replay_buffer.extend(samples);
            let most = fresh * REPLAY_GENERATIONS.min(4 + model.generation as usize / 3);
            replay_buffer.drain(..replay_buffer.len().saturating_sub(most));
            let pool = &*replay_buffer.make_contiguous();
            let draws = (SAMPLE_REUSE * fresh).min(2 * pool.len());
            model.learn((0..draws).filter_map(|_| pool.choose(&mut random)));
            eprintln!(
                "{} {}: {games} games, losses {value:.4} and {moves:.3}",
                family.name(),
                model.generation
            );
            crate::write_file(file, &FORMAT.write(model.numbers()))?;
        }
        Ok(())
    }
}
