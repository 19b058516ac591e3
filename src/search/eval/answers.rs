//! The values and priors that a caller has given to a [`BatchSearch`](crate::BatchSearch).

use std::collections::HashMap;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_distr::{Distribution, Gamma};
use rustc_hash::FxBuildHasher;

use super::tree_evaluator::{Priors, TreeEvaluator, TreeTuning};
use crate::platform::Random;
use crate::rules::Game;
use crate::search::position::Position;

/// One tree's evaluator. It keeps answers by position, so a transposition is asked about once.
pub(crate) struct Answers {
    /// Where each position's answer starts in `numbers`.
    starts: HashMap<u64, usize, FxBuildHasher>,
    /// Each answer's values, the mover's first, and then its prior for each action.
    numbers: Vec<f32>,
    tuning: TreeTuning,
    pub random: Random,
}

impl Answers {
    pub fn new(tuning: TreeTuning, seed: u64) -> Self {
        let random = Random::seed_from_u64(seed);
        Self { starts: HashMap::default(), numbers: Vec::new(), tuning, random }
    }

    /// Takes weights that are finite and not negative, and scales them to sum to 1.
    pub fn insert(&mut self, position: &Position, values: &[f32], priors: &[f32]) {
        let (start, legal) = (self.numbers.len(), position.game().legal_mask());
        self.starts.insert(position.key(), start);
        self.numbers.extend(values.iter().chain(priors));
        let (values, priors) = self.numbers[start..].split_at_mut(values.len());
        normalize(values, std::iter::repeat(true));
        normalize(priors, legal.iter().copied());
    }

    /// Mixes a fraction of Dirichlet noise into the priors of the answer last inserted.
    pub fn add_noise(&mut self, game: &Game, fraction: f32, concentration: f32) {
        let legal = game.legal_mask();
        let Ok(gamma) = Gamma::new(f64::from(concentration), 1.0) else { return };
        let draw = |&is_legal: &bool| if is_legal { gamma.sample(&mut self.random) } else { 0.0 };
        let noise: Vec<f64> = legal.iter().map(draw).collect();
        let total: f64 = noise.iter().sum();
        // A tiny concentration can make every draw underflow.
        if total > 0.0 {
            let start = self.numbers.len() - legal.len();
            for (prior, noise) in self.numbers[start..].iter_mut().zip(noise) {
                *prior += fraction * ((noise / total) as f32 - *prior);
            }
        }
    }

    fn get(&self, position: &Position) -> Option<(&[f32], &[f32])> {
        let (rules, start) = (position.rules(), *self.starts.get(&position.key())?);
        let answer = &self.numbers[start..][..rules.players() + rules.action_count()];
        Some(answer.split_at(rules.players()))
    }
}

/// Scales the weights that count to sum to 1, or makes them equal if all are 0. The rest become 0.
fn normalize(weights: &mut [f32], counts: impl Iterator<Item = bool> + Clone) {
    let counted = weights.iter().zip(counts.clone()).filter(|pair| pair.1);
    let (total, count) =
        counted.fold((0.0, 0.0), |(total, count), (&it, _)| (total + f64::from(it), count + 1.0));
    for (weight, counts) in weights.iter_mut().zip(counts) {
        *weight = match counts {
            true if total > 0.0 => (f64::from(*weight) / total) as f32,
            true => 1.0 / count,
            false => 0.0,
        };
    }
}

impl TreeEvaluator for Answers {
    fn is_ready(&self, position: &Position) -> bool {
        self.starts.contains_key(&position.key())
    }

    fn evaluate(&mut self, position: &mut Position, shares: &mut [f32]) {
        let (values, _) = self.get(position).expect("a simulation waits for its leaf's answer");
        shares.copy_from_slice(values);
        shares.rotate_right(position.mover().index());
    }

    fn priors(&mut self, position: &Position, priors: &mut Priors) {
        // The search for proofs comes to positions that no simulation has.
        let Some((_, given)) = self.get(position) else {
            return priors.fill_from_heuristic(position);
        };
        let (game, rules) = (position.game(), position.rules());
        let prior = |cell| Some((cell, given[rules.action_of(rules.placement().move_to(cell))?]));
        priors.0.reserve(game.legal_moves().len());
        priors.0.extend(game.open_cells().filter_map(prior));
        // Equal priors would otherwise be tried from the left edge on.
        priors.0.shuffle(&mut self.random);
    }

    fn tuning(&self) -> TreeTuning {
        self.tuning
    }

    fn fork(&mut self) -> Option<Box<dyn TreeEvaluator>> {
        None
    }
}
