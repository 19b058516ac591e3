//! How a person is doing at puzzles.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// Puzzles get a turn longer after this many in a row.
const SOLVED_PER_STEP: u32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::gui) struct Streak {
    /// Solved at the first try, since the last that wasn't.
    pub solved: u32,
    pub best: u32,
    turns: usize,
}

impl Streak {
    pub const TURNS: RangeInclusive<usize> = 2..=6;

    /// The length of win that suits them.
    pub fn turns(self) -> usize {
        self.turns.clamp(*Self::TURNS.start(), *Self::TURNS.end())
    }

    pub fn extend(&mut self) {
        self.solved = self.solved.saturating_add(1);
        self.best = self.best.max(self.solved);
        self.turns = self.turns() + usize::from(self.solved.is_multiple_of(SOLVED_PER_STEP));
    }

    pub fn end(&mut self) {
        (self.solved, self.turns) = (0, self.turns() - 1);
    }
}
