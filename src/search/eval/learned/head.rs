//! The network's upper layers, from each player's sum of sites to the shares and the priors.

use super::rows::Rows;
use super::seat::{CROWD, Role, SEAT_ROWS};
use crate::search::vector::{add_times, dot, rectified, vector};

pub(crate) const WIDTH: usize = 32;

pub(crate) type Vector = [f32; WIDTH];

// These two have pairs of rows: for the player, and for the whole table.
pub(crate) const SEAT: Rows<2> = Rows::START.then([SEAT_ROWS, 2]);
pub(crate) const INPUT: Rows<3> = SEAT.then([Role::COUNT, WIDTH, 2]);
pub(crate) const WIN: Rows<1> = INPUT.then([Role::COUNT]);
pub(crate) const DRAW: Rows<0> = WIN.then([]);
/// The last is the bias.
pub(crate) const AIM: Rows<1> = DRAW.then([WIDTH + 1]);
pub(crate) const HEAD_ROWS: usize = AIM.end();

/// Turns logs of weights into chances.
#[inline]
pub(crate) fn softmax<T>(items: &mut [T], logit: impl Fn(&mut T) -> &mut f32) {
    let top = items.iter_mut().map(|item| *logit(item)).fold(f32::MIN, f32::max);
    items.iter_mut().map(&logit).for_each(|logit| *logit = (*logit - top).exp());
    let total: f32 = items.iter_mut().map(|item| *logit(item)).sum();
    items.iter_mut().for_each(|item| *logit(item) /= total);
}

/// One player's way through the layers.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub role: Role,
    #[cfg(feature = "train")]
    pub input: Vector,
    pub hidden: Vector,
}

/// One run of the layers. The mover is seated first, and the others in their turn.
#[derive(Clone, Default)]
pub(crate) struct Head {
    pub seats: Vec<Seat>,
    table: Vector,
    /// The chance that each seat wins, and then that of a draw.
    pub chances: Vec<f32>,
}

/// A crowd's later players count as no more than those at the largest table of the training.
pub(crate) fn say(role: Role, players: usize) -> f32 {
    if role == Role::Later && players > CROWD {
        (CROWD - 3) as f32 / (players - 3) as f32
    } else {
        1.0
    }
}

impl Head {
    pub fn clear(&mut self) {
        self.seats.clear();
        self.chances.clear();
        self.table = [0.0; WIDTH];
    }

    /// `rows` are those of the player's seat.
    #[inline(always)]
    pub fn seat(
        &mut self,
        weights: &[Vector],
        role: Role,
        players: usize,
        sites: Vector,
        rows: &[usize],
    ) {
        // Few threats count one by one, and the many of a large board stay in range.
        let input: Vector = vector(|unit| (1.0 + rectified(sites[unit])).sqrt() - 1.0);
        let (mut hidden, mut table) = ([0.0; WIDTH], [0.0; WIDTH]);
        let pairs = weights.as_chunks::<2>().0;
        for &row in rows {
            add_times(&mut hidden, &pairs[SEAT.at([row, 0]) / 2][0], 1.0);
            add_times(&mut table, &pairs[SEAT.at([row, 0]) / 2][1], 1.0);
        }
        for (pair, &input) in pairs[INPUT.at([role as usize, 0, 0]) / 2..].iter().zip(&input) {
            add_times(&mut hidden, &pair[0], input);
            add_times(&mut table, &pair[1], input);
        }
        add_times(&mut self.table, &table, say(role, players));
        self.seats.push(Seat {
            role,
            #[cfg(feature = "train")]
            input,
            hidden,
        });
    }

    /// Once all are seated.
    #[inline(always)]
    pub fn run(&mut self, weights: &[Vector]) {
        let (mut mean, part) = ([0.0; WIDTH], 1.0 / self.seats.len() as f32);
        for seat in &mut self.seats {
            seat.hidden = vector(|unit| rectified(seat.hidden[unit] + self.table[unit]));
            self.chances.push(dot(&seat.hidden, &weights[WIN.at([seat.role as usize])]));
            add_times(&mut mean, &seat.hidden, part);
        }
        self.chances.push(dot(&mean, &weights[DRAW.at([])]));
        softmax(&mut self.chances, |logit| logit);
    }

    pub fn shares(&self) -> impl Iterator<Item = f32> {
        let (wins, draw) = self.chances.split_at(self.seats.len());
        wins.iter().map(|win| win + draw[0] / wins.len() as f32)
    }

    /// What the mover looks for. Its dot product with a site is the log of that move's weight.
    #[inline(always)]
    pub fn aim(&self, weights: &[Vector]) -> Vector {
        let mut aim = weights[AIM.at([WIDTH])];
        for (row, &hidden) in weights[AIM.at([0])..].iter().zip(&self.seats[0].hidden) {
            add_times(&mut aim, row, hidden);
        }
        aim
    }
}
