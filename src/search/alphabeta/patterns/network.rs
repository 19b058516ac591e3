//! The network's weights and arithmetic.

use super::pattern::Shape;

/// The log of the mover's odds, in units of `LOGIT`.
pub(crate) type Estimate = i32;

pub(crate) const LOGIT: Estimate = 256;
pub(crate) const MOST_ESTIMATED: Estimate = 16 * LOGIT;
/// An expected share is shown no nearer to certainty than this log of the odds. Set by hand.
const SUREST: f32 = 6.0;

pub(crate) const WIDTH: usize = 16;
/// What 1 is in the features' weights, and in the later layers' as they are stored.
pub(crate) const FEATURE_UNIT: f32 = 128.0;
pub(crate) const HEAD_UNIT: f32 = 2048.0;
/// Features' weights are cut off here. The longest game that a field supports gives a few hundred
/// thousand cells a pattern, so no sum can overflow.
const LARGEST_WEIGHT: i16 = 2048;
/// The rows of the later layers: the first's biases, the second's biases, the output's weights
/// for each of them, and then the second's weights.
pub(crate) const HEAD_ROWS: usize = 4 + WIDTH;

/// The first layer. A large board's sums outgrow the 16 bits of a weight.
pub(crate) type Sums = [i32; WIDTH];

pub(crate) struct Network {
    /// For each feature, what it adds when the mover has it, and when the other side does.
    pub position: Vec<[[i16; WIDTH]; 2]>,
    pub moves: Vec<i16>,
    pub head: Head,
}

#[derive(Clone, Copy)]
pub(crate) struct Head(pub [[f32; WIDTH]; HEAD_ROWS]);

impl Head {
    /// The two layers' activations, and the log of the mover's odds.
    #[inline]
    pub fn run(&self, sums: [f32; WIDTH]) -> ([[f32; WIDTH]; 2], f32) {
        let [bias, second_bias, first_out, second_out, weights @ ..] = &self.0;
        let first: [f32; WIDTH] = std::array::from_fn(|unit| (sums[unit] + bias[unit]).max(0.0));
        let mut second = *second_bias;
        for (input, weights) in first.iter().zip(weights) {
            second = std::array::from_fn(|unit| second[unit] + input * weights[unit]);
        }
        let second = second.map(|sum| sum.max(0.0));
        let terms =
            (0..WIDTH).map(|unit| first[unit] * first_out[unit] + second[unit] * second_out[unit]);
        ([first, second], terms.sum())
    }
}

impl Network {
    /// How many numbers a network with these rows has.
    pub const fn size(position_rows: usize, move_rows: usize) -> usize {
        (2 * position_rows + HEAD_ROWS) * WIDTH + move_rows
    }

    /// Takes `Network::size` numbers, in the order of the fields.
    pub fn new(numbers: &[[u8; 2]], position_rows: usize, move_rows: usize) -> Self {
        let mut numbers = numbers.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next = || numbers.next().expect("the file's length was checked");
        let position = (0..position_rows).map(|_| {
            [(); 2].map(|()| [(); WIDTH].map(|()| next().clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT)))
        });
        Self {
            position: position.collect(),
            moves: (0..move_rows).map(|_| next()).collect(),
            head: Head(
                [(); HEAD_ROWS].map(|()| [(); WIDTH].map(|()| f32::from(next()) / HEAD_UNIT)),
            ),
        }
    }

    /// Replaces both sides' shapes on a cell, in the sums for either side to move.
    #[inline(always)]
    pub fn swap(&self, sums: &mut [Sums; 2], old: [Shape; 2], new: [Shape; 2]) {
        let [old, new] = [old, new].map(|shapes| shapes.map(|shape| &self.position[shape.index()]));
        for (mover, sums) in sums.iter_mut().enumerate() {
            let total = |rows: [&[[i16; WIDTH]; 2]; 2], unit: usize| {
                rows[0][mover][unit].wrapping_add(rows[1][mover ^ 1][unit])
            };
            // One cell's change fits 16 bits, because no weight is beyond `LARGEST_WEIGHT`.
            let change: [i16; WIDTH] =
                std::array::from_fn(|unit| total(new, unit).wrapping_sub(total(old, unit)));
            *sums = std::array::from_fn(|unit| sums[unit].wrapping_add(change[unit].into()));
        }
    }
}

/// The expected share of the game, which only a proof brings to 0 or 1.
pub(crate) fn expected_share(estimate: Estimate) -> f32 {
    let odds = (estimate as f32 / LOGIT as f32).clamp(-SUREST, SUREST);
    1.0 / (1.0 + (-odds).exp())
}
