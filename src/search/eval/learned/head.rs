//! The network's upper layers, from each player's accumulator to the value (the shares) and the
//! policy (the priors).

use super::feature_table::FeatureTable;
use super::player_features::{CROWD, PLAYER_FEATURES, Role};
use crate::search::vector::{add_scaled, dot, relu, softmax, vector};

pub(crate) const WIDTH: usize = 32;

pub(crate) type Vector = [f32; WIDTH];

// These two have pairs of rows: for the player's own layer, and for the sum pooled over all players.
pub(crate) const PLAYER: FeatureTable<2> = FeatureTable::START.then([PLAYER_FEATURES, 2]);
pub(crate) const INPUT: FeatureTable<3> = PLAYER.then([Role::COUNT, WIDTH, 2]);
pub(crate) const WIN: FeatureTable<1> = INPUT.then([Role::COUNT]);
pub(crate) const DRAW: FeatureTable<0> = WIN.then([]);
/// The last is the bias.
pub(crate) const QUERY: FeatureTable<1> = DRAW.then([WIDTH + 1]);
pub(crate) const HEAD_ROWS: usize = QUERY.end();

/// One player's activations.
#[derive(Clone, Copy)]
pub(crate) struct PlayerLayer {
    pub role: Role,
    #[cfg(feature = "train")]
    pub input: Vector,
    pub hidden: Vector,
}

/// One forward pass. The mover comes first, and the others in their turn.
#[derive(Clone, Default)]
pub(crate) struct Head {
    pub seats: Vec<PlayerLayer>,
    pooled: Vector,
    /// The chance that each player wins, and then that of a draw.
    pub chances: Vec<f32>,
}

/// Scales down the many later players of a crowd, so that their sum stays in the trained range.
pub(crate) fn pooling_weight(role: Role, players: usize) -> f32 {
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
        self.pooled = [0.0; WIDTH];
    }

    /// Adds the next player, with their accumulator and the indices of their features.
    #[inline(always)]
    pub fn add_player(
        &mut self,
        weights: &[Vector],
        role: Role,
        players: usize,
        accumulator: Vector,
        features: &[usize],
    ) {
        // Few threats count one by one, and the many of a large board stay in range.
        let input: Vector = vector(|unit| (1.0 + relu(accumulator[unit])).sqrt() - 1.0);
        let (mut hidden, mut pooled) = ([0.0; WIDTH], [0.0; WIDTH]);
        let pairs = weights.as_chunks::<2>().0;
        for &feature in features {
            add_scaled(&mut hidden, &pairs[PLAYER.at([feature, 0]) / 2][0], 1.0);
            add_scaled(&mut pooled, &pairs[PLAYER.at([feature, 0]) / 2][1], 1.0);
        }
        for (pair, &input) in pairs[INPUT.at([role as usize, 0, 0]) / 2..].iter().zip(&input) {
            add_scaled(&mut hidden, &pair[0], input);
            add_scaled(&mut pooled, &pair[1], input);
        }
        add_scaled(&mut self.pooled, &pooled, pooling_weight(role, players));
        self.seats.push(PlayerLayer {
            role,
            #[cfg(feature = "train")]
            input,
            hidden,
        });
    }

    /// Once all players have been added.
    #[inline(always)]
    pub fn run(&mut self, weights: &[Vector]) {
        let (mut mean, part) = ([0.0; WIDTH], 1.0 / self.seats.len() as f32);
        for seat in &mut self.seats {
            seat.hidden = vector(|unit| relu(seat.hidden[unit] + self.pooled[unit]));
            self.chances.push(dot(&seat.hidden, &weights[WIN.at([seat.role as usize])]));
            add_scaled(&mut mean, &seat.hidden, part);
        }
        self.chances.push(dot(&mean, &weights[DRAW.at([])]));
        softmax(&mut self.chances, |logit| logit);
    }

    pub fn shares(&self) -> impl Iterator<Item = f32> {
        let (wins, draw) = self.chances.split_at(self.seats.len());
        wins.iter().map(|win| win + draw[0] / wins.len() as f32)
    }

    /// The policy query. A move's logit is the dot product of this and its slot's hidden vector.
    #[inline(always)]
    pub fn query(&self, weights: &[Vector]) -> Vector {
        let mut query = weights[QUERY.at([WIDTH])];
        for (row, &hidden) in weights[QUERY.at([0])..].iter().zip(&self.seats[0].hidden) {
            add_scaled(&mut query, row, hidden);
        }
        query
    }
}
