//! The weights while they are trained, by gradient descent with Adam.

use rand::RngExt;

use super::gradient::Gradient;
use super::sample::Sample;
use crate::platform::{Random, with_wide_vectors};
use crate::search::eval::learned::head::{HEAD_ROWS, INPUT, Vector, WIDTH};
use crate::search::eval::learned::network::UNIT;
use crate::search::eval::learned::site::{RULES_ROWS, SITE_ROWS};

const ROWS: usize = SITE_ROWS + HEAD_ROWS;
const BATCH: usize = 256;
/// The learning rate, and how fast the settled weights follow. Both fall over this many generations.
const FIRST_RATE: f32 = 0.003;
const FIRST_SETTLING: f32 = 0.01;
const YOUTH: f32 = 30.0;
const DECAY: f32 = 0.02;
/// It is large, so that a rare feature moves slowly.
const EPSILON: f32 = 0.02;
/// The weight of each new slope in Adam's mean and in its mean square.
const MEAN_RATE: f32 = 0.1;
const SQUARE_RATE: f32 = 0.005;
/// The size of a new network's weights.
const FIRST_WEIGHT: f32 = 0.2;

pub(super) struct Model {
    pub generation: i16,
    weights: Vec<Vector>,
    /// The weights' running mean, which is steadier. It is what plays, and what is saved.
    settled: Vec<Vector>,
    means: Vec<Vector>,
    squares: Vec<Vector>,
    gradient: Gradient,
}

impl Model {
    /// The rows of features start at zero, so that one which is never met says nothing.
    pub fn new(random: &mut Random) -> Self {
        let mut weights = vec![[0.0; WIDTH]; ROWS];
        weights[..RULES_ROWS].fill([FIRST_WEIGHT / 10.0; WIDTH]);
        let layers = weights[SITE_ROWS + INPUT.at([0; 3])..].as_flattened_mut();
        layers.fill_with(|| random.random_range(-FIRST_WEIGHT..FIRST_WEIGHT));
        Self::of(weights, 0)
    }

    pub fn from_numbers(numbers: &[[u8; 2]]) -> Self {
        let (rows, rest) = numbers.as_chunks();
        let weights =
            rows.iter().map(|row| row.map(|bytes| f32::from(i16::from_le_bytes(bytes)) / UNIT));
        Self::of(weights.collect(), i16::from_le_bytes(rest[0]))
    }

    fn of(weights: Vec<Vector>, generation: i16) -> Self {
        let (means, squares) = (vec![[0.0; WIDTH]; ROWS], vec![[1.0; WIDTH]; ROWS]);
        Self {
            generation,
            settled: weights.clone(),
            weights,
            means,
            squares,
            gradient: Gradient::new(ROWS),
        }
    }

    pub fn numbers(&self) -> impl Iterator<Item = i16> {
        let weights = self.settled.as_flattened().iter();
        weights.map(|weight| (weight * UNIT).round() as i16).chain([self.generation])
    }

    /// The mean losses of the shares and of the moves.
    pub fn losses(&self, samples: &[Sample]) -> [f32; 2] {
        let mut gradient = Gradient::new(ROWS);
        let losses = samples.iter().map(|sample| gradient.add(&self.settled, sample));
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
        let age = 1.0 + f32::from(self.generation) / YOUTH;
        let (rate, settling) = (FIRST_RATE / age.sqrt(), FIRST_SETTLING / age);
        let [weights, settled, means, squares, slopes] = [
            &mut self.weights,
            &mut self.settled,
            &mut self.means,
            &mut self.squares,
            &mut self.gradient.slopes,
        ]
        .map(|rows| &mut rows.as_flattened_mut()[..ROWS * WIDTH]);
        for at in 0..ROWS * WIDTH {
            let slope = std::mem::take(&mut slopes[at]);
            // The tiny terms keep the averages out of the slow subnormal range.
            means[at] += MEAN_RATE * (slope - means[at]) + 1e-20;
            squares[at] += SQUARE_RATE * (slope * slope - squares[at]) + 1e-20;
            weights[at] -=
                rate * (means[at] / (squares[at].sqrt() + EPSILON) + DECAY * weights[at]);
            settled[at] += settling * (weights[at] - settled[at]);
        }
    }
}
