//! The weights for one family of rules.

use super::head::{HEAD_ROWS, Vector, WIDTH};
use super::move_slot::SLOT_FEATURES;
use crate::search::vector::vector;
use crate::search::weights::{Format, Numbers};

/// What 1 is in a file, and in the first layer.
pub(crate) const UNIT: f32 = 256.0;

/// The feature embeddings, the head's rows, and last how many generations of training they have had.
pub(crate) const FORMAT: Format =
    Format { name: "inarow-evaluator-2", count: (SLOT_FEATURES + HEAD_ROWS) * WIDTH + 1 };

/// The first layer is in whole numbers, so that what is added to a sum can be taken out exactly.
pub(super) type Embedding = [i16; WIDTH];

pub(crate) struct Network {
    slots: Vec<Embedding>,
    pub(super) head: Vec<Vector>,
}

impl Network {
    /// Takes the numbers that `FORMAT` has read.
    pub fn new(numbers: Numbers) -> Self {
        let numbers = Vec::from_iter(numbers.iter());
        let (slots, head) = numbers.as_chunks().0.split_at(SLOT_FEATURES);
        let head =
            head.iter().map(|weights: &Embedding| vector(|unit| f32::from(weights[unit]) / UNIT));
        Self { slots: slots.to_vec(), head: head.collect() }
    }

    #[inline(always)]
    pub(super) fn add(&self, sum: &mut Embedding, feature: usize) {
        let weights = &self.slots[feature];
        *sum = vector(|unit| sum[unit].saturating_add(weights[unit]));
    }
}
