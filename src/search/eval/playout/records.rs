//! What each player has been seen to do, so that the search expects more of the same. The
//! numbers are set by hand.

use super::candidate_scores::{CandidateScores, SCALES};
use super::habit::{BUILDER, Habit, TASTES};
use super::policy::Policy;
use crate::rules::{Cell, PlayerId};
use crate::search::position::{Position, block_due};

/// Old moves fade by this much with each new one, so that a change of style is noticed.
const MEMORY: f32 = 0.98;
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
        self.done = self.done * MEMORY + f32::from(done);
        self.chances = self.chances * MEMORY + 1.0;
    }

    fn guess(self, usual: f32) -> f32 {
        (self.done + USUAL_WEIGHT * usual) / (self.chances + USUAL_WEIGHT)
    }
}

#[derive(Clone, Default)]
struct Record {
    blocks: [Rate; 3],
    /// Quiet moves that opened a later player's winning cell.
    opens: Rate,
    /// For each of [`SCALES`] and [`TASTES`], the log of how well it foresaw the quiet moves.
    fits: [[f32; TASTES.len()]; SCALES.len()],
}

/// How the whole table is expected to play.
#[derive(Clone, Default)]
pub(crate) struct Expectation {
    /// An index into [`SCALES`]. It is one for all, as a search can afford to keep up only one.
    pub scale: usize,
    /// One for each player.
    pub habits: Vec<Habit>,
}

#[derive(Clone, Default)]
pub(crate) struct Records {
    records: Vec<Record>,
    /// Everybody's moves together stand in for a player who hasn't shown a habit yet.
    table: Record,
}

impl Records {
    /// Notes the move that is about to be played. `candidates` has one for each of [`SCALES`].
    pub fn observe(
        &mut self,
        position: &Position,
        candidates: &[CandidateScores],
        policy: &mut Policy,
        cell: Cell,
    ) {
        self.records.resize(position.rules().players(), Record::default());
        let record = &mut self.records[position.mover().index()];
        let blocks = position.threats().iter().any(|threat| threat.cell == cell);
        if let Some((_, urgency)) = block_due(position) {
            record.blocks[urgency as usize].note(blocks);
            self.table.blocks[urgency as usize].note(blocks);
        }
        if blocks {
            return;
        }
        if policy.is_tempted_to_open(position, &candidates[0]) || position.opens_threat(cell) {
            record.opens.note(position.opens_threat(cell));
            self.table.opens.note(position.opens_threat(cell));
        }
        for (fits, scores) in record.fits.iter_mut().zip(candidates) {
            for (taste, fit) in fits.iter_mut().enumerate() {
                *fit = *fit * MEMORY + policy.chance_of(position, scores, taste, cell).ln();
            }
        }
    }

    /// Each player's habit, as the player to move should expect it.
    pub fn expected(&self, position: &Position) -> Expectation {
        let hero = position.mover();
        let rivals = || self.records.iter().enumerate().filter(|&(index, _)| index != hero.index());
        let fit = |scale: usize| {
            rivals().map(|(_, record)| record.fits[scale][best(&record.fits[scale])]).sum()
        };
        let scale = best(&std::array::from_fn::<_, { SCALES.len() }, _>(fit));
        let habit = |player: PlayerId| {
            let Some(record) = self.records.get(player.index()).filter(|_| player != hero) else {
                return Habit { taste: if player == hero { BUILDER } else { 0 }, ..Habit::USUAL };
            };
            let seen = Habit { taste: best(&record.fits[scale]), ..Habit::USUAL };
            let usual = |urgency: usize| match seen.is_aimless() {
                true => Habit::AIMLESS.blocks[urgency],
                false => self.table.blocks[urgency].guess(Habit::USUAL.blocks[urgency]),
            };
            let blocks = |urgency: usize| record.blocks[urgency].guess(usual(urgency));
            Habit {
                blocks: std::array::from_fn(blocks),
                opens: (record.opens.guess(self.table.opens.guess(USUAL_OPENING))
                    / CARELESS_OPENING)
                    .min(1.0),
                ..seen
            }
        };
        Expectation { scale, habits: position.rules().player_ids().map(habit).collect() }
    }
}

/// The index of the greatest, or of the first among equals.
fn best(fits: &[f32]) -> usize {
    (0..fits.len()).rev().max_by(|&a, &b| fits[a].total_cmp(&fits[b])).unwrap_or(0)
}
