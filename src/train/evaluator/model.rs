//! The weights while they are trained, by gradient descent with Adam.

use rand::RngExt;

use super::gradient::Gradient;
use super::sample::Sample;
use crate::platform::{Random, with_wide_vectors};
use crate::search::eval::learned::head::{HEAD_ROWS, INPUT, Vector, WIDTH};
use crate::search::eval::learned::move_slot::{RULES_FEATURES, SLOT_FEATURES};
use crate::search::eval::learned::network::UNIT;
use crate::search::weights::Numbers;
use crate::train::adam::{Adam, Moments};

const ROWS: usize = SLOT_FEATURES + HEAD_ROWS;
const BATCH: usize = 256;
/// The learning rate, and how fast the averaged weights follow. Both fall over this many generations.
const FIRST_RATE: f32 = 0.003;
const FIRST_AVERAGING: f32 = 0.01;
const DECAY_GENERATIONS: f32 = 30.0;
const ADAM: Adam = Adam { square_rate: 0.005, epsilon: 0.02, decay: 0.02 };
/// The size of a new network's weights.
const FIRST_WEIGHT: f32 = 0.2;

pub(super) struct Model {
    pub generation: i16,
    weights: Vec<Vector>,
    /// The weights' exponential moving average, which is steadier. It is what plays, and what is saved.
    averaged: Vec<Vector>,
    moments: Vec<Moments>,
    gradient: Gradient,
}

impl Model {
    /// Feature embeddings start at zero, so that one which is never met says nothing.
    pub fn new(random: &mut Random) -> Self {
        let mut weights = vec![[0.0; WIDTH]; ROWS];
        weights[..RULES_FEATURES].fill([FIRST_WEIGHT / 10.0; WIDTH]);
        let layers = weights[SLOT_FEATURES + INPUT.at([0; 3])..].as_flattened_mut();
        layers.fill_with(|| random.random_range(-FIRST_WEIGHT..FIRST_WEIGHT));
        Self::of(weights, 0)
    }

    pub fn from_numbers(numbers: Numbers) -> Self {
        let numbers = Vec::from_iter(numbers.iter());
        let (rows, rest) = numbers.as_chunks();
        let weights = rows.iter().map(|row| row.map(|number| f32::from(number) / UNIT));
        Self::of(weights.collect(), rest[0])
    }

    fn of(weights: Vec<Vector>, generation: i16) -> Self {
        Self {
            generation,
            averaged: weights.clone(),
            weights,
            moments: vec![Moments { mean: 0.0, square: 1.0 }; ROWS * WIDTH],
            gradient: Gradient::new(ROWS),
        }
    }

    pub fn numbers(&self) -> impl Iterator<Item = i16> {
        let weights = self.averaged.as_flattened().iter();
        weights.map(|weight| (weight * UNIT).round() as i16).chain([self.generation])
    }

    /// The mean losses of the shares and of the moves.
    pub fn losses(&self, samples: &[Sample]) -> [f32; 2] {
        let mut gradient = Gradient::new(ROWS);
        let losses = samples.iter().map(|sample| gradient.add(&self.averaged, sample));
        losses.fold([0.0; 2], |sums, losses| {
            [0, 1].map(|at| sums[at] + losses[at] / samples.len() as f32)
        })
    }

    /// One generation's learning.
    pub fn learn<'a>(&mut self, samples: impl Iterator<Item = &'a Sample>) {
        for (count, sample) in (1..).zip(samples) {
            with_wide_vectors(
                #[inline(always)]
                || self.gradient.add(&self.weights, sample),
            );
            if count % BATCH == 0 {
                with_wide_vectors(
                    #[inline(always)]
                    || self.step(),
                );
            }
        }
        self.generation += 1;
    }

    #[inline(always)]
    fn step(&mut self) {
        let age = 1.0 + f32::from(self.generation) / DECAY_GENERATIONS;
        let (rate, averaging) = (FIRST_RATE / age.sqrt(), FIRST_AVERAGING / age);
        let weights = self.weights.as_flattened_mut().iter_mut().zip(&mut self.moments);
        let gradients = self.gradient.gradients.as_flattened_mut();
        for (((weight, moments), grad), averaged) in
            weights.zip(gradients).zip(self.averaged.as_flattened_mut())
        {
            ADAM.step(weight, moments, std::mem::take(grad), rate);
            *averaged += averaging * (*weight - *averaged);
        }
    }
}
