//! The forward pass and backpropagation for one sample.

use super::sample::Sample;
use crate::search::eval::learned::head::{
    DRAW, Head, INPUT, PLAYER, QUERY, Vector, WIDTH, WIN, pooling_weight,
};
use crate::search::eval::learned::move_slot::SLOT_FEATURES;
use crate::search::vector::{add_scaled, dot, softmax, vector};

/// The weight of the policy loss, beside the value loss.
pub(super) const POLICY_WEIGHT: f32 = 0.25;
const ZERO: Vector = [0.0; WIDTH];

/// Sums the gradients of the losses: the cross-entropies of the shares and of the moves' chances.
pub(super) struct Gradient {
    pub gradients: Vec<Vector>,
    head: Head,
    hidden_vectors: Vec<Vector>,
    /// For each player, the accumulator, and later the gradient of that.
    sums: Vec<Vector>,
    /// For each candidate, its chance, and later the gradient of its logit.
    errors: Vec<f32>,
}

#[inline(always)]
fn where_active(grad: Vector, activation: &Vector) -> Vector {
    vector(|unit| if activation[unit] > 0.0 { grad[unit] } else { 0.0 })
}

impl Gradient {
    pub fn new(rows: usize) -> Self {
        Self {
            gradients: vec![ZERO; rows],
            head: Head::default(),
            hidden_vectors: Vec::new(),
            sums: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// Returns how far each loss is above its least.
    #[inline(always)]
    pub fn add(&mut self, weights: &[Vector], sample: &Sample) -> [f32; 2] {
        let (slots, head) = weights.split_at(SLOT_FEATURES);
        self.forward(slots, head, sample);
        let query = self.head.query(head);
        let (to_query, move_loss) = self.policy_loss(&query, sample);
        self.back_through_head(head, &to_query, sample);
        self.back_through_slots(&query, sample);
        let shares = sample.seats.iter().zip(self.head.shares());
        [shares.map(|(seat, share)| kl_term(seat.share, share)).sum(), move_loss]
    }

    #[inline(always)]
    fn forward(&mut self, slots: &[Vector], head: &[Vector], sample: &Sample) {
        let (mut base, mut rows) = (ZERO, &sample.features[..]);
        sample.rules_features.iter().for_each(|&row| add_scaled(&mut base, &slots[row], 1.0));
        self.hidden_vectors.clear();
        self.sums.clear();
        self.sums.resize(sample.seats.len(), ZERO);
        for slot in &sample.slots {
            let mut sum = base;
            for &row in rows.split_off(..slot.features.into()).unwrap_or_default() {
                add_scaled(&mut sum, &slots[usize::from(row)], 1.0);
            }
            let sum = vector(|unit| sum[unit].max(0.0));
            slot.seat.inspect(|&seat| add_scaled(&mut self.sums[usize::from(seat)], &sum, 1.0));
            self.hidden_vectors.push(sum);
        }
        self.head.clear();
        for (seat, &sum) in sample.seats.iter().zip(&self.sums) {
            self.head.add_player(head, seat.role, sample.seats.len(), sum, &seat.features);
        }
        self.head.run(head);
    }

    /// Returns the gradient of the policy query, and the loss.
    #[inline(always)]
    fn policy_loss(&mut self, query: &Vector, sample: &Sample) -> (Vector, f32) {
        let candidates = sample
            .slots
            .iter()
            .zip(&self.hidden_vectors)
            .filter_map(|(slot, hidden)| Some((slot.chance?, hidden)));
        self.errors.clear();
        self.errors.extend(candidates.clone().map(|(_, hidden)| dot(query, hidden)));
        softmax(&mut self.errors, |logit| logit);
        let (mut to_query, mut loss) = (ZERO, 0.0);
        for (error, (chance, hidden)) in self.errors.iter_mut().zip(candidates) {
            loss += kl_term(chance, *error);
            *error = POLICY_WEIGHT * (*error - chance);
            add_scaled(&mut to_query, hidden, *error);
        }
        (to_query, loss)
    }

    #[inline(always)]
    fn back_through_head(&mut self, weights: &[Vector], to_query: &Vector, sample: &Sample) {
        let (gradients, head, players) =
            (&mut self.gradients[SLOT_FEATURES..], &self.head, sample.seats.len());
        let ratios: Vec<_> = sample
            .seats
            .iter()
            .zip(head.shares())
            .map(|(seat, share)| seat.share / share.max(1e-9))
            .collect();
        let to_draw = head.chances[players] * (1.0 - ratios.iter().sum::<f32>() / players as f32)
            / players as f32;
        let mut to_pooled = ZERO;
        for (wait, (seat, ratio)) in head.seats.iter().zip(ratios).enumerate() {
            let mut grad = ZERO;
            for (row, error) in [
                (WIN.at([seat.role as usize]), head.chances[wait] * (1.0 - ratio)),
                (DRAW.at([]), to_draw),
            ] {
                add_scaled(&mut grad, &weights[row], error);
                add_scaled(&mut gradients[row], &seat.hidden, error);
            }
            if wait == 0 {
                add_scaled(&mut gradients[QUERY.at([WIDTH])], to_query, 1.0);
                for unit in 0..WIDTH {
                    grad[unit] += dot(&weights[QUERY.at([unit])], to_query);
                    add_scaled(&mut gradients[QUERY.at([unit])], to_query, seat.hidden[unit]);
                }
            }
            self.sums[wait] = where_active(grad, &seat.hidden);
            add_scaled(&mut to_pooled, &self.sums[wait], 1.0);
        }
        for ((seat, given), sum) in head.seats.iter().zip(&sample.seats).zip(&mut self.sums) {
            let parts = [*sum, vector(|unit| to_pooled[unit] * pooling_weight(seat.role, players))];
            *sum = ZERO;
            for (part, grad) in parts.iter().enumerate() {
                given
                    .features
                    .iter()
                    .for_each(|&row| add_scaled(&mut gradients[PLAYER.at([row, part])], grad, 1.0));
                for (unit, &input) in seat.input.iter().enumerate() {
                    let row = INPUT.at([seat.role as usize, unit, part]);
                    sum[unit] += dot(&weights[row], grad) * 0.5 / (1.0 + input);
                    add_scaled(&mut gradients[row], grad, input);
                }
            }
        }
    }

    #[inline(always)]
    fn back_through_slots(&mut self, query: &Vector, sample: &Sample) {
        let (mut to_base, mut rows, mut errors) = (ZERO, &sample.features[..], self.errors.iter());
        for (slot, hidden) in sample.slots.iter().zip(&self.hidden_vectors) {
            let mut grad = slot.seat.map_or(ZERO, |seat| self.sums[usize::from(seat)]);
            slot.chance
                .and_then(|_| errors.next())
                .inspect(|&&error| add_scaled(&mut grad, query, error));
            let grad = where_active(grad, hidden);
            for &row in rows.split_off(..slot.features.into()).unwrap_or_default() {
                add_scaled(&mut self.gradients[usize::from(row)], &grad, 1.0);
            }
            add_scaled(&mut to_base, &grad, 1.0);
        }
        sample
            .rules_features
            .iter()
            .for_each(|&row| add_scaled(&mut self.gradients[row], &to_base, 1.0));
    }
}

/// One term of the Kullback-Leibler divergence.
fn kl_term(truth: f32, guess: f32) -> f32 {
    truth * (truth.max(1e-9) / guess.max(1e-9)).ln()
}
