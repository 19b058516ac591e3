//! Opponent modelling for rollouts: statistics of each player's moves, and the behaviour that they
//! predict. The numbers are set by hand.

use super::behaviour::{BUILDER, Behaviour, STYLES};
use super::candidate_scores::{CandidateScores, SCALES};
use super::policy::Policy;
use crate::rules::{Cell, PlayerId};
use crate::search::position::{Position, block_due};

/// Old moves fade by this much with each new one, so that a change of style is noticed.
const DECAY: f32 = 0.98;
/// How many observations the usual rate weighs as much as.
const USUAL_WEIGHT: f32 = 0.5;
/// How often a tempted player opens a later player's winning cell: usually, and if they don't care.
const USUAL_OPENING: f32 = 0.35;
const CARELESS_OPENING: f32 = 0.5;

/// How often something was done, out of the times that it could have been.
#[derive(Clone, Copy, Default)]
struct Rate {
    done: f32,
    chances: f32,
}

impl Rate {
    fn note(&mut self, done: bool) {
        self.done = self.done * DECAY + f32::from(done);
        self.chances = self.chances * DECAY + 1.0;
    }

    fn guess(self, usual: f32) -> f32 {
        (self.done + USUAL_WEIGHT * usual) / (self.chances + USUAL_WEIGHT)
    }
}

#[derive(Clone, Default)]
struct Statistics {
    blocks: [Rate; 3],
    /// Quiet moves that opened a later player's winning cell.
    opens: Rate,
    /// For each of [`SCALES`] and [`STYLES`], the log-likelihood of the quiet moves.
    log_likelihoods: [[f32; STYLES.len()]; SCALES.len()],
}

/// How all the players are expected to play.
#[derive(Clone, Default)]
pub(crate) struct Expectation {
    /// An index into [`SCALES`]. It is one for all, as a search can afford to keep up only one.
    pub scale: usize,
    /// One for each player.
    pub behaviours: Vec<Behaviour>,
}

#[derive(Clone, Default)]
pub(crate) struct OpponentModel {
    records: Vec<Statistics>,
    /// Everybody's moves together stand in for a player who hasn't shown a behaviour yet.
    everybody: Statistics,
}

impl OpponentModel {
    /// Notes the move that is about to be played. `candidates` has one for each of [`SCALES`].
    pub fn observe(
        &mut self,
        position: &Position,
        candidates: &[CandidateScores],
        policy: &mut Policy,
        cell: Cell,
    ) {
        self.records.resize(position.rules().players(), Statistics::default());
        let record = &mut self.records[position.mover().index()];
        let blocks = position.threats().iter().any(|threat| threat.cell == cell);
        if let Some((_, urgency)) = block_due(position) {
            record.blocks[urgency as usize].note(blocks);
            self.everybody.blocks[urgency as usize].note(blocks);
        }
        if blocks {
            return;
        }
        if policy.is_tempted_to_open(position, &candidates[0]) || position.opens_threat(cell) {
            record.opens.note(position.opens_threat(cell));
            self.everybody.opens.note(position.opens_threat(cell));
        }
        for (log_likelihoods, scores) in record.log_likelihoods.iter_mut().zip(candidates) {
            for (style, fit) in log_likelihoods.iter_mut().enumerate() {
                *fit = *fit * DECAY + policy.chance_of(position, scores, style, cell).ln();
            }
        }
    }

    /// Each player's behaviour, as the player to move should expect it.
    pub fn expected(&self, position: &Position) -> Expectation {
        let root_player = position.mover();
        let rivals =
            || self.records.iter().enumerate().filter(|&(index, _)| index != root_player.index());
        let fit = |scale: usize| {
            rivals()
                .map(|(_, record)| {
                    record.log_likelihoods[scale][best(&record.log_likelihoods[scale])]
                })
                .sum()
        };
        let scale = best(&std::array::from_fn::<_, { SCALES.len() }, _>(fit));
        let behaviour = |player: PlayerId| {
            let Some(record) = self.records.get(player.index()).filter(|_| player != root_player)
            else {
                return Behaviour {
                    style: if player == root_player { BUILDER } else { 0 },
                    ..Behaviour::USUAL
                };
            };
            let seen =
                Behaviour { style: best(&record.log_likelihoods[scale]), ..Behaviour::USUAL };
            let usual = |urgency: usize| match seen.is_random() {
                true => Behaviour::RANDOM.blocks[urgency],
                false => self.everybody.blocks[urgency].guess(Behaviour::USUAL.blocks[urgency]),
            };
            let blocks = |urgency: usize| record.blocks[urgency].guess(usual(urgency));
            Behaviour {
                blocks: std::array::from_fn(blocks),
                opens: (record.opens.guess(self.everybody.opens.guess(USUAL_OPENING))
                    / CARELESS_OPENING)
                    .min(1.0),
                ..seen
            }
        };
        Expectation { scale, behaviours: position.rules().player_ids().map(behaviour).collect() }
    }
}

/// The index of the greatest, or of the first among equals.
fn best(log_likelihoods: &[f32]) -> usize {
    (0..log_likelihoods.len())
        .rev()
        .max_by(|&a, &b| log_likelihoods[a].total_cmp(&log_likelihoods[b]))
        .unwrap_or(0)
}
