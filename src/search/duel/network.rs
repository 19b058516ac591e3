//! The evaluation and the moves' priors: a small network for each placement, made by `training`.

use std::sync::LazyLock;

use super::features::{self, move_rows, position_rows};
use super::field::{Field, Place};
use super::pattern::Shape;
use super::value::{LOGIT, MOST_ESTIMATED, Value};
use crate::rules::{Cell, Placement};

pub(super) const WIDTH: usize = 16;
/// What 1 is in the features' weights, and in the later layers' as they are stored.
pub(super) const FEATURE_UNIT: f32 = 128.0;
pub(super) const HEAD_UNIT: f32 = 2048.0;
/// The rows of the later layers: the first's biases, the second's biases, the output's weights
/// for each of them, and then the second's weights.
pub(super) const HEAD_ROWS: usize = 4 + WIDTH;

pub(super) type Sums = [i16; WIDTH];

pub(super) struct Network {
    /// For each feature, what it adds when the mover has it, and when the other side does.
    pub position: Vec<[Sums; 2]>,
    pub moves: Vec<i16>,
    pub head: Head,
}

#[derive(Clone, Copy)]
pub(super) struct Head(pub [[f32; WIDTH]; HEAD_ROWS]);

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
    pub fn trained(placement: Placement) -> &'static Self {
        static FREE: LazyLock<Network> =
            LazyLock::new(|| Network::read(include_bytes!("free.bin"), false));
        static GRAVITY: LazyLock<Network> =
            LazyLock::new(|| Network::read(include_bytes!("gravity.bin"), true));
        if placement == Placement::Gravity { &GRAVITY } else { &FREE }
    }

    /// The file is its numbers in order, as little-endian 16-bit integers. Missing ones are zero.
    pub fn read(bytes: &[u8], has_gravity: bool) -> Self {
        let mut numbers = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next = || numbers.next().unwrap_or(0);
        let position =
            (0..position_rows(has_gravity)).map(|_| [(); 2].map(|()| [(); WIDTH].map(|()| next())));
        Self {
            position: position.collect(),
            moves: (0..move_rows(has_gravity)).map(|_| next()).collect(),
            head: Head(
                [(); HEAD_ROWS].map(|()| [(); WIDTH].map(|()| f32::from(next()) / HEAD_UNIT)),
            ),
        }
    }

    /// Replaces both sides' shapes on a cell, in the sums for either side to move.
    #[inline(always)]
    pub fn swap(&self, sums: &mut [Sums; 2], old: [Shape; 2], new: [Shape; 2]) {
        for side in [0, 1] {
            let (old, new) = (&self.position[old[side].index()], &self.position[new[side].index()]);
            for role in [0, 1] {
                let sums = &mut sums[side ^ role];
                *sums = std::array::from_fn(|unit| {
                    sums[unit].wrapping_add(new[role][unit]).wrapping_sub(old[role][unit])
                });
            }
        }
    }

    #[inline]
    pub fn evaluate(&self, field: &Field) -> Value {
        let mut sums = field.sums();
        if field.has_gravity() {
            features::of_position(field, |row, side| {
                let weights = &self.position[row][side ^ field.mover];
                sums = std::array::from_fn(|unit| sums[unit].wrapping_add(weights[unit]));
            });
        }
        let (_, odds) = self.head.run(sums.map(|sum| f32::from(sum) / FEATURE_UNIT));
        ((odds * LOGIT as f32) as Value).clamp(-MOST_ESTIMATED, MOST_ESTIMATED)
    }

    /// The log of a move's chance to be the best, less some constant, in `FEATURE_UNIT`s.
    #[inline(always)]
    pub fn prior(&self, field: &Field, place: Place, recent: [Option<Cell>; 2]) -> i32 {
        let mut sum = 0;
        features::of_move(field, place, recent, |row| sum += i32::from(self.moves[row]));
        sum
    }
}
