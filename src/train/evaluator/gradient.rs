//! One sample's way through the network and back.

use super::sample::Sample;
use crate::search::eval::learned::head::{
    AIM, DRAW, Head, INPUT, SEAT, Vector, WIDTH, WIN, say, softmax,
};
use crate::search::eval::learned::site::SITE_ROWS;
use crate::search::vector::{add_times, dot, vector};

/// What the moves' loss counts for, beside that of the shares.
pub(super) const MOVES_WEIGHT: f32 = 0.25;
const ZERO: Vector = [0.0; WIDTH];

/// Sums the slopes of the losses: the cross-entropies of the shares and of the moves' chances.
pub(super) struct Gradient {
    pub slopes: Vec<Vector>,
    head: Head,
    views: Vec<Vector>,
    /// For each seat, its sum of views, and later the slope of that.
    sums: Vec<Vector>,
    /// For each candidate, its chance, and later the slope of its log.
    errors: Vec<f32>,
}

#[inline(always)]
fn where_active(slope: Vector, activation: &Vector) -> Vector {
    vector(|unit| if activation[unit] > 0.0 { slope[unit] } else { 0.0 })
}

impl Gradient {
    pub fn new(rows: usize) -> Self {
        Self {
            slopes: vec![ZERO; rows],
            head: Head::default(),
            views: Vec::new(),
            sums: Vec::new(),
            errors: Vec::new(),
        }
    }

    /// Returns how far each loss is above its least.
    #[inline(always)]
    pub fn add(&mut self, weights: &[Vector], sample: &Sample) -> [f32; 2] {
        let (sites, head) = weights.split_at(SITE_ROWS);
        self.forward(sites, head, sample);
        let aim = self.head.aim(head);
        let (to_aim, move_loss) = self.judge_moves(&aim, sample);
        self.back_through_head(head, &to_aim, sample);
        self.back_through_sites(&aim, sample);
        let shares = sample.seats.iter().zip(self.head.shares());
        [shares.map(|(seat, share)| surprise(seat.share, share)).sum(), move_loss]
    }

    #[inline(always)]
    fn forward(&mut self, sites: &[Vector], head: &[Vector], sample: &Sample) {
        let (mut base, mut rows) = (ZERO, &sample.rows[..]);
        sample.rules_rows.iter().for_each(|&row| add_times(&mut base, &sites[row], 1.0));
        self.views.clear();
        self.sums.clear();
        self.sums.resize(sample.seats.len(), ZERO);
        for view in &sample.views {
            let mut sum = base;
            for &row in rows.split_off(..view.rows.into()).unwrap_or_default() {
                add_times(&mut sum, &sites[usize::from(row)], 1.0);
            }
            let sum = vector(|unit| sum[unit].max(0.0));
            view.seat.inspect(|&seat| add_times(&mut self.sums[usize::from(seat)], &sum, 1.0));
            self.views.push(sum);
        }
        self.head.clear();
        for (seat, &sum) in sample.seats.iter().zip(&self.sums) {
            self.head.seat(head, seat.role, sample.seats.len(), sum, &seat.rows);
        }
        self.head.run(head);
    }

    /// Returns the slope of the aim, and the loss.
    #[inline(always)]
    fn judge_moves(&mut self, aim: &Vector, sample: &Sample) -> (Vector, f32) {
        let candidates = sample
            .views
            .iter()
            .zip(&self.views)
            .filter_map(|(view, seen)| Some((view.chance?, seen)));
        self.errors.clear();
        self.errors.extend(candidates.clone().map(|(_, seen)| dot(aim, seen)));
        softmax(&mut self.errors, |logit| logit);
        let (mut to_aim, mut loss) = (ZERO, 0.0);
        for (error, (chance, seen)) in self.errors.iter_mut().zip(candidates) {
            loss += surprise(chance, *error);
            *error = MOVES_WEIGHT * (*error - chance);
            add_times(&mut to_aim, seen, *error);
        }
        (to_aim, loss)
    }

    #[inline(always)]
    fn back_through_head(&mut self, weights: &[Vector], to_aim: &Vector, sample: &Sample) {
        let (slopes, head, players) =
            (&mut self.slopes[SITE_ROWS..], &self.head, sample.seats.len());
        let ratios: Vec<_> = sample
            .seats
            .iter()
            .zip(head.shares())
            .map(|(seat, share)| seat.share / share.max(1e-9))
            .collect();
        let to_draw = head.chances[players] * (1.0 - ratios.iter().sum::<f32>() / players as f32)
            / players as f32;
        let mut to_table = ZERO;
        for (wait, (seat, ratio)) in head.seats.iter().zip(ratios).enumerate() {
            let mut slope = ZERO;
            for (row, error) in [
                (WIN.at([seat.role as usize]), head.chances[wait] * (1.0 - ratio)),
                (DRAW.at([]), to_draw),
            ] {
                add_times(&mut slope, &weights[row], error);
                add_times(&mut slopes[row], &seat.hidden, error);
            }
            if wait == 0 {
                add_times(&mut slopes[AIM.at([WIDTH])], to_aim, 1.0);
                for unit in 0..WIDTH {
                    slope[unit] += dot(&weights[AIM.at([unit])], to_aim);
                    add_times(&mut slopes[AIM.at([unit])], to_aim, seat.hidden[unit]);
                }
            }
            self.sums[wait] = where_active(slope, &seat.hidden);
            add_times(&mut to_table, &self.sums[wait], 1.0);
        }
        for ((seat, given), sum) in head.seats.iter().zip(&sample.seats).zip(&mut self.sums) {
            let parts = [*sum, vector(|unit| to_table[unit] * say(seat.role, players))];
            *sum = ZERO;
            for (part, slope) in parts.iter().enumerate() {
                given
                    .rows
                    .iter()
                    .for_each(|&row| add_times(&mut slopes[SEAT.at([row, part])], slope, 1.0));
                for (unit, &input) in seat.input.iter().enumerate() {
                    let row = INPUT.at([seat.role as usize, unit, part]);
                    sum[unit] += dot(&weights[row], slope) * 0.5 / (1.0 + input);
                    add_times(&mut slopes[row], slope, input);
                }
            }
        }
    }

    #[inline(always)]
    fn back_through_sites(&mut self, aim: &Vector, sample: &Sample) {
        let (mut to_base, mut rows, mut errors) = (ZERO, &sample.rows[..], self.errors.iter());
        for (view, seen) in sample.views.iter().zip(&self.views) {
            let mut slope = view.seat.map_or(ZERO, |seat| self.sums[usize::from(seat)]);
            view.chance
                .and_then(|_| errors.next())
                .inspect(|&&error| add_times(&mut slope, aim, error));
            let slope = where_active(slope, seen);
            for &row in rows.split_off(..view.rows.into()).unwrap_or_default() {
                add_times(&mut self.slopes[usize::from(row)], &slope, 1.0);
            }
            add_times(&mut to_base, &slope, 1.0);
        }
        sample.rules_rows.iter().for_each(|&row| add_times(&mut self.slopes[row], &to_base, 1.0));
    }
}

/// One term of the Kullback-Leibler divergence.
fn surprise(truth: f32, guess: f32) -> f32 {
    truth * (truth.max(1e-9) / guess.max(1e-9)).ln()
}
