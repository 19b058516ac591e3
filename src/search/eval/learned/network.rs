//! The weights for one family of rules.

use super::head::{HEAD_ROWS, Vector, WIDTH};
use super::site::SITE_ROWS;
use crate::search::vector::vector;
use crate::search::weights::Format;

/// What 1 is in a file, and in the first layer.
pub(crate) const UNIT: f32 = 256.0;

/// The sites' rows, the head's, and last how many generations of training they have had.
pub(crate) const FORMAT: Format =
    Format { name: "inarow-evaluator-1", count: (SITE_ROWS + HEAD_ROWS) * WIDTH + 1 };

/// The first layer is in whole numbers, so that what is added to a sum can be taken out exactly.
pub(super) type Row = [i16; WIDTH];

pub(crate) struct Network {
    sites: Vec<Row>,
    pub(super) head: Vec<Vector>,
}

impl Network {
    /// Takes the numbers that `FORMAT` has read.
    pub fn new(numbers: &[[u8; 2]]) -> Self {
        let numbers: Vec<_> = numbers.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
        let (sites, head) = numbers.as_chunks().0.split_at(SITE_ROWS);
        let head = head.iter().map(|row: &Row| vector(|unit| f32::from(row[unit]) / UNIT));
        Self { sites: sites.to_vec(), head: head.collect() }
    }

    #[inline(always)]
    pub(super) fn add(&self, sum: &mut Row, row: usize) {
        let weights = &self.sites[row];
        *sum = vector(|unit| sum[unit].saturating_add(weights[unit]));
    }
}
