//! A position as the network sees it, with its training targets.

use crate::rules::{Cell, PlayerId};
use crate::search::eval::learned::LearnedEvaluator;
use crate::search::eval::learned::move_slot::rules_features;
use crate::search::eval::learned::player_features::{self, Role};
use crate::search::position::Position;

/// One move slot as one player sees it.
#[derive(Clone, Copy)]
pub(super) struct SlotSample {
    /// How many of the sample's features are its own.
    pub features: u16,
    /// The player whose accumulator includes it, counted from the mover.
    pub seat: Option<u8>,
    /// For one of the mover's candidates.
    pub chance: Option<f32>,
}

pub(super) struct PlayerSample {
    pub player: PlayerId,
    pub role: Role,
    pub features: Vec<usize>,
    pub share: f32,
}

pub(super) struct Sample {
    pub rules_features: [usize; 3],
    pub slots: Vec<SlotSample>,
    /// Those of one slot after another.
    pub features: Vec<u16>,
    /// From the mover on.
    pub seats: Vec<PlayerSample>,
}

impl Sample {
    /// A policy target of all zeros teaches nothing, and is left out.
    pub fn new(
        position: &Position,
        evaluator: &mut LearnedEvaluator,
        chances: &[(Cell, f32)],
    ) -> Self {
        let (mover, order, accumulator) =
            (position.mover(), position.game().turn_order(), &mut evaluator.accumulator);
        accumulator.follow(position);
        let chances = if chances.iter().any(|chance| chance.1 > 0.0) { chances } else { &[] };
        let (counted, mut slots, mut features) = (accumulator.counted(), Vec::new(), Vec::new());
        let uncounted =
            chances.iter().map(|&(cell, _)| (cell, mover)).filter(|pair| !counted.contains(pair));
        for (at, (cell, player)) in counted.iter().copied().chain(uncounted).enumerate() {
            let (slot, first) = (accumulator.read(position, cell), features.len());
            features.extend(slot.shared_features().iter().map(|&feature| feature as u16));
            slot.for_each_feature(&[player], |_, feature| features.push(feature as u16));
            slots.push(SlotSample {
                features: (features.len() - first) as u16,
                seat: (at < counted.len()).then(|| order.wait(mover, player) as u8),
                chance: chances
                    .iter()
                    .find(|chance| (chance.0, mover) == (cell, player))
                    .map(|chance| chance.1),
            });
        }
        let players = position.rules().players_from(mover);
        let seat = |(wait, player): (usize, PlayerId)| {
            let mut features = Vec::new();
            player_features::for_each_feature(
                position,
                player,
                evaluator.player_types[player.index()],
                |feature| features.push(feature),
            );
            PlayerSample { player, role: Role::of(position, wait), features, share: 0.0 }
        };
        let seats = players.enumerate().map(seat).collect();
        features.shrink_to_fit();
        slots.shrink_to_fit();
        Self { rules_features: rules_features(position.rules()), slots, features, seats }
    }

    /// `shares` are by player.
    pub fn with_shares(mut self, shares: &[f32]) -> Self {
        self.seats.iter_mut().for_each(|seat| seat.share = shares[seat.player.index()]);
        self
    }
}
