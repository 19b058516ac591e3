//! The history heuristic: how well each side's moves have done lately, in general and as
//! continuations of each of the last two moves.

use super::patterns::{CellIndex, PatternBoard};
use super::tuning::{CONTINUATION_PACE, Tuning};

/// On a larger board, cells share their records.
const SLOTS: usize = 512;
/// For each side: the general row, and one for each of the last two moves on each slot.
const ROWS: usize = 2 * (1 + 2 * SLOTS);

pub(super) struct History(Vec<i16>);

/// The rows that apply in one position, the general one first.
#[derive(Clone, Copy)]
pub(super) struct Context([usize; 3]);

impl Context {
    #[inline(always)]
    pub fn of(board: &PatternBoard) -> Self {
        let slot = |age| board.recent(age).map_or(0, |cell| board.rules.index(cell) % SLOTS);
        Self([0, 1 + slot(0), 1 + SLOTS + slot(1)].map(|row| 2 * row + board.mover))
    }
}

impl History {
    pub fn new() -> Self {
        Self(vec![0; ROWS * SLOTS])
    }

    /// What to add to each move's prior.
    #[inline(always)]
    pub fn bonuses(&self, context: Context) -> impl Fn(CellIndex) -> i32 {
        let rows = self.0.as_chunks::<SLOTS>().0;
        let [general, last, before] = context.0.map(|row| &rows[row]);
        move |place| i32::from(general[place % SLOTS] + last[place % SLOTS] + before[place % SLOTS])
    }

    /// Each record moves towards its limit, and ever more slowly.
    #[inline]
    pub fn update(&mut self, context: Context, place: CellIndex, bonus: i32, tuning: &Tuning) {
        let ([last, before], quick) = (tuning.continuation, CONTINUATION_PACE * bonus);
        let steps = [(bonus, tuning.history), (quick, last), (quick, before)];
        for (row, (bonus, most)) in context.0.into_iter().zip(steps) {
            let (record, bonus) =
                (&mut self.0[row * SLOTS + place % SLOTS], bonus.clamp(-most, most));
            *record += (bonus - i32::from(*record) * bonus.abs() / most) as i16;
        }
    }
}
