//! What each player has been seen to do, so that the search expects more of the same.

use super::Position;
use super::duty::{Duty, duty};
use super::heat::{Heat, SCALES, Scale};
use super::policy::{BUILDER, Policy, TASTES};
use crate::rules::{Cell, PlayerId};

/// Old moves fade by this much with each new one, so that a change of style is noticed.
const MEMORY: f32 = 0.98;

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

    /// Starts from `usual`, which weighs as much as half an observation.
    fn guess(self, usual: f32) -> f32 {
        (self.done + 0.5 * usual) / (self.chances + 0.5)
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

/// How one player is expected to play.
#[derive(Clone, Copy, Debug)]
pub(super) struct Habit {
    blocks: [f32; 3],
    /// How willing they are to open the winning cell of a player other than the next, from 0 to 1.
    pub opens: f32,
    /// An index into [`TASTES`].
    pub taste: usize,
}

impl Habit {
    /// A competent player: one who blocks when it is needed, and now and then before.
    pub const USUAL: Self = Self { blocks: [1.0, 0.9, 0.3], opens: 0.7, taste: 0 };

    /// A player who moves at random may not block at all.
    const AIMLESS: Self = Self { blocks: [0.5, 0.05, 0.05], ..Self::USUAL };

    /// The chance that a quiet move is made at random.
    pub fn whim(&self) -> f32 {
        TASTES[self.taste].whim
    }

    pub fn is_aimless(&self) -> bool {
        self.whim() > 0.9
    }

    /// The chance of a block.
    pub fn blocks(&self, duty: Duty) -> f32 {
        self.blocks[duty as usize]
    }
}

/// How the whole table is expected to play.
#[derive(Clone)]
pub(super) struct Expectation {
    /// One for all, as a search can afford to keep up only one.
    pub scale: Scale,
    /// One for each player, or none if all are expected to play their best.
    pub habits: Vec<Habit>,
}

impl Expectation {
    pub const BEST_PLAY: Self = Self { scale: SCALES[0], habits: Vec::new() };
}

#[derive(Clone, Default)]
pub(super) struct Habits {
    records: Vec<Record>,
    /// Everybody's moves together stand in for a player who hasn't shown a habit yet.
    table: Record,
}

impl Habits {
    /// Notes the move that is about to be played. `heats` has one for each of [`SCALES`].
    pub fn observe(
        &mut self,
        position: &Position,
        heats: &[Heat],
        policy: &mut Policy,
        cell: Cell,
    ) {
        self.records.resize(position.rules().players(), Record::default());
        let record = &mut self.records[position.mover().index()];
        let blocks = position.threats().iter().any(|threat| threat.cell == cell);
        if let Some((_, duty)) = duty(position) {
            record.blocks[duty as usize].note(blocks);
            self.table.blocks[duty as usize].note(blocks);
        }
        if blocks {
            return;
        }
        if policy.is_tempted_to_open(position, &heats[0]) || position.opens_threat(cell) {
            record.opens.note(position.opens_threat(cell));
            self.table.opens.note(position.opens_threat(cell));
        }
        for (fits, heat) in record.fits.iter_mut().zip(heats) {
            for (taste, fit) in fits.iter_mut().enumerate() {
                *fit = *fit * MEMORY + policy.chance_of(position, heat, taste, cell).ln();
            }
        }
    }

    /// Each player's habit, as the hero should expect it.
    pub fn expected(&self, position: &Position, hero: PlayerId) -> Expectation {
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
            let usual = |duty: usize| match seen.is_aimless() {
                true => Habit::AIMLESS.blocks[duty],
                false => self.table.blocks[duty].guess(Habit::USUAL.blocks[duty]),
            };
            let blocks = |duty: usize| record.blocks[duty].guess(usual(duty));
            Habit {
                blocks: std::array::from_fn(blocks),
                // Even a player who doesn't care opens such a cell only about every other time.
                opens: (2.0 * record.opens.guess(self.table.opens.guess(0.35))).min(1.0),
                ..seen
            }
        };
        Expectation {
            scale: SCALES[scale],
            habits: position.rules().player_ids().map(habit).collect(),
        }
    }
}

/// The index of the greatest, or of the first among equals.
fn best(fits: &[f32]) -> usize {
    (0..fits.len()).rev().max_by(|&a, &b| fits[a].total_cmp(&fits[b])).unwrap_or(0)
}
