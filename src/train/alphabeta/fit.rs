//! Fits the network to samples, by gradient descent with Adam. The numbers are set by hand.

use std::collections::HashMap;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::self_play::Sample;
use crate::platform::{Random, with_wide_vectors};
use crate::search::alphabeta::patterns::features::factors;
use crate::search::alphabeta::patterns::network::{
    Activations, FEATURE_UNIT, HALF, HEAD_ROWS, HEAD_UNIT, Head, Network, WIDTH,
};
use crate::search::vector::{add_scaled, dot, vector};
use crate::train::adam::{Adam, Moments};

const BATCH: usize = 1024;
/// The decay pulls a feature's own weights towards zero, so that a rare one follows its factors.
const ADAM: Adam = Adam { square_rate: 0.01, epsilon: 0.05, decay: 0.1 };
/// How much faster the priors learn than the values.
const PRIORS_PACE: f32 = 4.0;
/// The size of a new network's later weights.
const FIRST_WEIGHT: f32 = 0.3;

/// Rows of weights. Each is the sum of a row of its own, and of its factors' rows, which it shares.
struct Layer {
    width: usize,
    parts: Vec<Vec<usize>>,
    /// Each weight of each part.
    weights: Vec<(f32, Moments)>,
    sums: Vec<f32>,
    gradient: Vec<f32>,
}

impl Layer {
    fn new(sums: Vec<f32>, width: usize, factors: impl Fn(usize) -> Vec<factors::Name>) -> Self {
        let (rows, mut shared) = (sums.len() / width, HashMap::new());
        let mut part = |name| {
            let next = rows + shared.len();
            *shared.entry(name).or_insert(next)
        };
        let parts = (0..rows)
            .map(|row| factors(row).into_iter().map(&mut part).chain([row]).collect())
            .collect();
        let mut weights: Vec<_> = sums.iter().map(|&weight| (weight, Moments::default())).collect();
        weights.resize((rows + shared.len()) * width, Default::default());
        Self { width, parts, weights, gradient: vec![0.0; sums.len()], sums }
    }

    fn step(&mut self, rate: f32, decay: f32) {
        let (width, mut grads) = (self.width, vec![0.0; self.weights.len()]);
        for (parts, gradient) in self.parts.iter().zip(self.gradient.chunks_mut(width)) {
            for part in parts {
                grads[part * width..]
                    .iter_mut()
                    .zip(&*gradient)
                    .for_each(|(grad, more)| *grad += more);
            }
            gradient.fill(0.0);
        }
        for (index, ((weight, moments), grad)) in self.weights.iter_mut().zip(grads).enumerate() {
            let decay = if index < self.sums.len() { decay } else { 0.0 };
            Adam { decay, ..ADAM }.step(weight, moments, grad, rate);
        }
        for (parts, sums) in self.parts.iter().zip(self.sums.chunks_mut(width)) {
            sums.fill(0.0);
            for part in parts {
                sums.iter_mut()
                    .zip(&self.weights[part * width..])
                    .for_each(|(sum, weight)| *sum += weight.0);
            }
        }
    }
}

pub(crate) struct Model {
    position: Layer,
    moves: Layer,
    head: Layer,
}

impl Model {
    pub fn new(start: &Network, has_gravity: bool, random: &mut Random) -> Self {
        let unit = |&weight: &i16| f32::from(weight) / FEATURE_UNIT;
        let position = start.position.iter().flat_map(|row| &row.0).map(unit).collect();
        let mut head = start.head.0.as_flattened().to_vec();
        if head.iter().all(|&weight| weight == 0.0) {
            head.fill_with(|| random.random_range(-FIRST_WEIGHT..FIRST_WEIGHT));
            head[..WIDTH].fill(FIRST_WEIGHT);
            head[2 * WIDTH..][..HALF].fill(FIRST_WEIGHT);
        }
        Self {
            position: Layer::new(position, WIDTH, |row| factors::of_position(has_gravity, row)),
            moves: Layer::new(start.moves.iter().map(unit).collect(), 1, |row| {
                factors::of_move(has_gravity, row)
            }),
            head: Layer::new(head, HALF, |_| Vec::new()),
        }
    }

    pub fn learn(&mut self, samples: &mut [&Sample], rate: f32, random: &mut Random) {
        samples.shuffle(random);
        for batch in samples.chunks(BATCH) {
            self.add_gradients(batch.iter().copied());
            self.position.step(rate, ADAM.decay);
            self.moves.step(PRIORS_PACE * rate, ADAM.decay / PRIORS_PACE);
            self.head.step(rate, 0.0);
        }
    }

    /// The mean squared error of the shares, and the cross-entropy of the best moves.
    pub fn losses(&mut self, samples: &[Sample]) -> (f32, f32) {
        let (value, moves) = self.add_gradients(samples.iter());
        [&mut self.position, &mut self.moves, &mut self.head]
            .into_iter()
            .for_each(|layer| layer.gradient.fill(0.0));
        (value / samples.len() as f32, moves / samples.len() as f32)
    }

    fn add_gradients<'a>(&mut self, samples: impl Iterator<Item = &'a Sample>) -> (f32, f32) {
        let head =
            Head(std::array::from_fn::<_, HEAD_ROWS, _>(|row| self.head.sums.as_chunks().0[row]));
        let (mut losses, mut hidden_vectors) = ((0.0, 0.0), Vec::new());
        for sample in samples {
            losses.0 += with_wide_vectors(
                #[inline(always)]
                || self.fit_value(&head, sample, &mut hidden_vectors),
            );
            losses.1 += self.fit_moves(sample);
        }
        losses
    }

    /// `slots` is room for each move slot's sum.
    #[inline(always)]
    fn fit_value(&mut self, head: &Head, sample: &Sample, slots: &mut Vec<[f32; WIDTH]>) -> f32 {
        // Zero passes, so that a new network can learn.
        let passing = |slot: &[f32; WIDTH], row: &[f32; WIDTH]| -> [f32; WIDTH] {
            vector(|unit| if unit < HALF && slot[unit] < 0.0 { 0.0 } else { row[unit] })
        };
        let (mut sums, rows) = ([0.0; WIDTH], self.position.sums.as_chunks().0);
        slots.clear();
        for features in sample.slots.iter() {
            let mut slot = [0.0; WIDTH];
            for &row in features {
                add_scaled(&mut slot, &rows[usize::from(row)], 1.0);
            }
            add_scaled(&mut sums, &passing(&slot, &slot), 1.0);
            slots.push(slot);
        }
        let Activations { first, second, odds } = head.run(sums);
        let error = 1.0 / (1.0 + (-odds).exp()) - sample.target;
        let first_out = &head.0.as_flattened()[WIDTH..];
        let [_, _, _, _, _, second_out, weights @ ..] = &head.0;
        let to_second: [f32; HALF] =
            vector(|unit| f32::from(second[unit] > 0.0) * second_out[unit]);
        let to_first: [f32; WIDTH] = vector(|unit| {
            f32::from(first[unit] > 0.0) * (first_out[unit] + dot(&weights[unit], &to_second))
        });
        let (own, weights) = self.head.gradient.split_at_mut(3 * WIDTH);
        let grads = to_first.iter().chain(&first).chain(&to_second).chain(&second);
        own.iter_mut().zip(grads).for_each(|(sum, grad)| *sum += error * grad);
        for (row, input) in weights.as_chunks_mut().0.iter_mut().zip(first) {
            add_scaled(row, &to_second, error * input);
        }
        let gradient = self.position.gradient.as_chunks_mut().0;
        for (features, slot) in sample.slots.iter().zip(&*slots) {
            let grad = passing(slot, &to_first);
            for &row in features {
                add_scaled(&mut gradient[usize::from(row)], &grad, error);
            }
        }
        error * error
    }

    fn fit_moves(&mut self, sample: &Sample) -> f32 {
        let prior = |rows: &[u16]| {
            rows.iter().map(|&row| self.moves.sums[usize::from(row)]).sum::<f32>().exp()
        };
        let weights: Vec<_> = sample.moves.iter().map(prior).collect();
        let total: f32 = weights.iter().sum();
        for (rank, (rows, weight)) in sample.moves.iter().zip(&weights).enumerate() {
            let error = weight / total - f32::from(rank == 0);
            rows.iter().for_each(|&row| self.moves.gradient[usize::from(row)] += error);
        }
        weights.first().map_or(0.0, |best| -(best / total).ln())
    }

    pub fn weights(&self) -> Vec<i16> {
        let layers =
            [(&self.position, FEATURE_UNIT), (&self.moves, FEATURE_UNIT), (&self.head, HEAD_UNIT)];
        let numbers = layers
            .into_iter()
            .flat_map(|(layer, unit)| layer.sums.iter().map(move |weight| weight * unit));
        numbers.map(|number| number.round() as i16).collect()
    }
}
