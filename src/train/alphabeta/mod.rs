//! Trains alpha-beta's network by self-play. The numbers here are set by hand.

mod fit;
mod self_play;

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::path::PathBuf;

use clap::Args;
use rand::{RngExt, SeedableRng};

use super::{Trained, gather, in_file};
use crate::platform::Random;
use crate::rules::Placement;
use crate::search::alphabeta::patterns::network::Network;
use crate::search::alphabeta::patterns::trained;
use fit::Model;

/// The network learns from this many of the latest generations.
const REPLAY_GENERATIONS: usize = 8;
/// The learning rate of each pass over the samples, and the same for the last generation.
const RATES: &[f32] = &[2e-3, 4e-4];
const LAST_RATES: &[f32] = &[2e-3, 1e-3, 3e-4, 1e-4];

#[derive(Args)]
pub(super) struct Training {
    /// gravity or free
    placement: Placement,
    /// The weights to go on from, if the file is there. It is rewritten after each generation
    file: PathBuf,
    /// The rounds of self-play and learning
    #[arg(long, value_name = "N", default_value_t = 10)]
    generations: usize,
    /// The games in each generation
    #[arg(long, value_name = "N", default_value_t = 3000)]
    games: u32,
    /// The search for each move
    #[arg(long, value_name = "N", default_value_t = 800)]
    nodes: u64,
    /// Fix the random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Training {
    pub fn run(&self) -> Trained {
        let has_gravity = self.placement == Placement::Gravity;
        let format = trained::format(has_gravity);
        let mut bytes = match std::fs::read(&self.file) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                format.write(vec![0; format.count])
            }
            read => read.map_err(|error| in_file(&self.file, error))?,
        };
        // A board borrows its network for good.
        let read = |bytes: &[u8]| -> Result<&'static Network, String> {
            let numbers = format.read(bytes).map_err(|error| in_file(&self.file, error))?;
            Ok(Box::leak(Box::new(trained::network(numbers, has_gravity))))
        };
        let (mut random, mut generations) = (Random::seed_from_u64(self.seed), VecDeque::new());
        let mut model = Model::new(read(&bytes)?, has_gravity, &mut random);
        for generation in 1..=self.generations {
            let (network, seeds) =
                (read(&bytes)?, (0..self.games).map(|_| random.random()).collect());
            let samples = gather(seeds, |seed| {
                self_play::play(
                    self.placement,
                    network,
                    self.nodes,
                    &mut Random::seed_from_u64(seed),
                )
            });
            // They are new to the model, so this is an honest test of it.
            let (value_loss, move_loss) = model.losses(&samples);
            eprintln!(
                "{generation}: {} positions, losses {value_loss:.4} and {move_loss:.3}",
                samples.len()
            );
            generations.push_front(samples);
            generations.truncate(REPLAY_GENERATIONS);
            let mut samples: Vec<_> = generations.iter().flatten().collect();
            let rates = if generation == self.generations { LAST_RATES } else { RATES };
            rates.iter().for_each(|&rate| model.learn(&mut samples, rate, &mut random));
            bytes = format.write(model.weights());
            crate::write_file(&self.file, &bytes)?;
        }
        Ok(())
    }
}
