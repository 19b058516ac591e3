//! Opponent modelling: infers each player's type from their moves, by maximum a posteriori.

use super::player_features::PlayerType;
use crate::rules::Rules;

/// Old moves fade by this much with each new one, so that a change of play is noticed. Set by hand.
const DECAY: f32 = 0.97;
/// Fewer moves than this show no type. Set by hand.
const LEAST_MOVES: usize = 3;
/// The chance of a move that the priors don't foresee. Set by hand.
const SEARCHER_NOISE: f32 = 0.15;
const RANKER_NOISE: f32 = 0.03;
/// The prior log odds against each type. In matches, taking a searcher for less cost more than
/// the other mistake.
const LOG_ODDS_AGAINST: [f32; PlayerType::ALL.len()] = [0.0, 6.0, 6.0, 5.0];
/// With a long run, quiet moves are all about equal, so a searcher's priors are little better than
/// chance. There is also time to change one's mind. Set by hand.
const LONG_RUN: usize = 8;
const LOG_ODDS_AGAINST_IN_A_LONG_RUN: [f32; PlayerType::ALL.len()] = [0.0, 3.0, 3.0, -1.0];

/// What one player has been seen to do.
#[derive(Clone, Copy, Default)]
pub(super) struct OpponentModel {
    /// The log-likelihood of the moves under each type.
    log_likelihoods: [f32; PlayerType::ALL.len()],
    moves: usize,
    pub has_blocked: bool,
}

impl OpponentModel {
    /// Notes a move out of `legal` ones, to which each type's priors gave some chance.
    pub fn note(&mut self, legal: usize, mut prior: impl FnMut(PlayerType) -> f32) {
        self.moves += 1;
        for (fit, player_type) in self.log_likelihoods.iter_mut().zip(PlayerType::ALL) {
            let (noise, prior) = match player_type {
                PlayerType::RandomMover => (1.0, 0.0),
                PlayerType::Searching => (SEARCHER_NOISE, prior(player_type)),
                _ => (RANKER_NOISE, prior(player_type)),
            };
            *fit = *fit * DECAY + ((1.0 - noise) * prior + noise / legal as f32).ln();
        }
    }

    pub fn player_type(&self, rules: Rules) -> PlayerType {
        if self.moves < LEAST_MOVES {
            return PlayerType::Searching;
        }
        let against = if rules.connect() >= LONG_RUN * rules.stones() && !rules.is_misere() {
            LOG_ODDS_AGAINST_IN_A_LONG_RUN
        } else {
            LOG_ODDS_AGAINST
        };
        let fit = |player_type: &PlayerType| {
            self.log_likelihoods[*player_type as usize] - against[*player_type as usize]
        };
        PlayerType::ALL.into_iter().max_by(|a, b| fit(a).total_cmp(&fit(b))).unwrap_or_default()
    }
}
