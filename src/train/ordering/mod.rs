//! Trains the solver's move ordering. Costs depend on the ordering that is built in, so a second
//! run, after a rebuild, gains a little more.

mod fit;
mod sampling;

use std::path::PathBuf;

use clap::Args;
use rand::{RngExt, SeedableRng};

use super::{Trained, gather};
use crate::platform::Random;
use crate::rules::{Placement, Rules};
use crate::search::solver::bitboard::ordering::{FORMAT, NETWORKS};

/// Width, height, run length and placement, each as often as it should count.
const SHAPES: [(usize, usize, usize, Placement); 16] = [
    (7, 6, 4, Placement::Gravity),
    (7, 6, 4, Placement::Gravity),
    (7, 6, 4, Placement::Gravity),
    (6, 6, 4, Placement::Gravity),
    (8, 6, 4, Placement::Gravity),
    (9, 6, 4, Placement::Gravity),
    (5, 8, 4, Placement::Gravity),
    (7, 5, 4, Placement::Gravity),
    (8, 5, 4, Placement::Gravity),
    (9, 5, 4, Placement::Gravity),
    (10, 5, 4, Placement::Gravity),
    (6, 7, 4, Placement::Gravity),
    (7, 7, 4, Placement::Gravity),
    (8, 6, 5, Placement::Gravity),
    (6, 5, 4, Placement::Free),
    (7, 7, 5, Placement::Free),
];
/// Weights are stored as whole multiples of this fraction.
const PRECISION: f32 = 512.0;

#[derive(Args)]
pub(super) struct Training {
    /// Where the weights go
    file: PathBuf,
    /// The search for each shape of board
    #[arg(long, value_name = "N", default_value_t = 120_000_000)]
    nodes: u64,
    /// Fix the random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Training {
    pub fn run(&self) -> Trained {
        let (mut random, mut jobs) = (Random::seed_from_u64(self.seed), Vec::new());
        for (width, height, connect, placement) in SHAPES {
            jobs.push((
                Rules::new(width, height, connect)?.with_placement(placement),
                random.random(),
            ));
        }
        let mut samples = gather(jobs, |(rules, seed)| {
            // A node has many times the moves with free placement.
            let share = if rules.placement() == Placement::Free { 5 } else { 1 };
            sampling::collect(rules, self.nodes / share, seed)
        });
        let mut weights = Vec::new();
        for network in 0..NETWORKS {
            let own: Vec<_> = samples.extract_if(.., |sample| sample.network == network).collect();
            if own.is_empty() {
                return Err("one kind of node has no samples; give more --nodes".into());
            }
            let fitted = fit::fit(own, &mut random);
            weights.extend(
                fitted.as_flattened().iter().map(|weight| (weight * PRECISION).round() as i16),
            );
        }
        Ok(crate::write_file(&self.file, &FORMAT.write(weights))?)
    }
}
