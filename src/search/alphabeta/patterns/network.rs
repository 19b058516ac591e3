//! The network's weights and arithmetic.

use std::hint::black_box;

use crate::search::vector::{add_scaled, relu, total, vector};
use crate::search::weights::Numbers;

/// The log of the mover's odds, in units of `LOGIT`.
pub(crate) type Estimate = i32;

pub(crate) const LOGIT: Estimate = 256;
pub(crate) const MOST_ESTIMATED: Estimate = 16 * LOGIT;
/// An expected share is shown no nearer to certainty than this log of the odds. Set by hand.
const SUREST: f32 = 6.0;

pub(crate) const WIDTH: usize = 32;
/// The second layer's width, and how many units of the first get a ReLU in each move slot.
pub(crate) const HALF: usize = WIDTH / 2;
/// What 1 is in the features' weights, and in the later layers' as they are stored.
pub(crate) const FEATURE_UNIT: f32 = 128.0;
pub(crate) const HEAD_UNIT: f32 = 2048.0;
/// The rows of the later layers: two each for the first's biases and its weights in the output,
/// one each for the second's, and then the second's weights.
pub(crate) const HEAD_ROWS: usize = 6 + WIDTH;

/// The first layer. A large board's sums outgrow the 16 bits of a weight.
pub(crate) type Accumulator = [i32; WIDTH];

/// A feature's weights, or a sum of them.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Row(pub [i16; WIDTH]);

impl Row {
    #[inline(always)]
    pub fn plus(self, other: &Self) -> Self {
        Self(vector(|unit| self.0[unit].saturating_add(other.0[unit])))
    }

    #[inline(always)]
    pub fn minus(self, other: &Self) -> Self {
        Self(vector(|unit| self.0[unit].saturating_sub(other.0[unit])))
    }

    #[inline(always)]
    pub fn at_least(self, floor: &Self) -> Self {
        Self(vector(|unit| self.0[unit].max(floor.0[unit])))
    }
}

pub(crate) struct Network {
    pub position: Vec<Row>,
    pub moves: Vec<i16>,
    pub head: Head,
    /// The least value of each unit of a slot's sum: 0 for a ReLU, which lets its features combine.
    pub floor: Row,
}

#[derive(Clone, Copy)]
pub(crate) struct Head(pub [[f32; HALF]; HEAD_ROWS]);

/// One run of the later layers.
pub(crate) struct Activations {
    #[cfg(feature = "train")]
    pub first: [f32; WIDTH],
    #[cfg(feature = "train")]
    pub second: [f32; HALF],
    /// The log of the mover's odds.
    pub odds: f32,
}

impl Head {
    #[inline(always)]
    pub fn run(&self, sums: [f32; WIDTH]) -> Activations {
        let (bias, first_out) = self.0.as_flattened().split_at(WIDTH);
        let [_, _, _, _, second_bias, second_out, weights @ ..] = &self.0;
        // The compiler vectorises each layer only if it has to be stored.
        let first: [f32; WIDTH] = black_box(vector(|unit| relu(sums[unit] + bias[unit])));
        // In two parts, so that fewer additions wait for each other.
        let (mut low, mut high) = (*second_bias, [0.0; HALF]);
        for input in 0..HALF {
            add_scaled(&mut low, &weights[input], first[input]);
            add_scaled(&mut high, &weights[HALF + input], first[HALF + input]);
        }
        let second: [f32; HALF] = black_box(vector(|unit| relu(low[unit] + high[unit])));
        let odds = total::<HALF>(black_box(vector(|unit| {
            first[unit] * first_out[unit]
                + first[HALF + unit] * first_out[HALF + unit]
                + second[unit] * second_out[unit]
        })));
        Activations {
            #[cfg(feature = "train")]
            first,
            #[cfg(feature = "train")]
            second,
            odds,
        }
    }
}

impl Network {
    /// How many numbers a network with these rows has.
    pub const fn size(position_rows: usize, move_rows: usize) -> usize {
        position_rows * WIDTH + move_rows + HEAD_ROWS * HALF
    }

    /// Takes `Network::size` numbers, in the order of the fields.
    pub fn new(numbers: Numbers, position_rows: usize, move_rows: usize) -> Self {
        let mut numbers = numbers.iter();
        let mut next = || numbers.next().expect("the file's length was checked");
        Self {
            position: (0..position_rows).map(|_| Row([(); WIDTH].map(|()| next()))).collect(),
            floor: Row(vector(|unit| if unit < HALF { 0 } else { i16::MIN })),
            moves: (0..move_rows).map(|_| next()).collect(),
            head: Head(
                [(); HEAD_ROWS].map(|()| [(); HALF].map(|()| f32::from(next()) / HEAD_UNIT)),
            ),
        }
    }

    /// What a cell with both sides' features adds to the first layer, for either side to move.
    #[inline(always)]
    pub fn hidden_vectors(&self, features: [usize; 2]) -> [Row; 2] {
        let rows = self.position.as_chunks::<2>().0;
        let (first, second) = (&rows[features[0]], &rows[features[1]]);
        [
            first[0].plus(&second[1]).at_least(&self.floor),
            first[1].plus(&second[0]).at_least(&self.floor),
        ]
    }
}

/// The expected share of the game, which only a proof brings to 0 or 1.
pub(crate) fn expected_share(estimate: Estimate) -> f32 {
    let odds = (estimate as f32 / LOGIT as f32).clamp(-SUREST, SUREST);
    1.0 / (1.0 + (-odds).exp())
}
