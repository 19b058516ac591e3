//! Narrows a score with null-window searches, called *tests*, in the manner of MTD(f).

use super::team::Tester;
use super::worker::Halt;
use crate::rules::Cell;
use crate::search::points::{Points, Range};

// These were chosen by node counts on random positions of each phase of the game.
const FIRST_ALLOWANCE: u64 = 256;
const QUICK_GROWTH: u64 = 2;
const CENTRAL_GROWTH: u64 = 4;
/// After the first round, a test for a quick result skips this many scores.
const LEAP: Points = 2;
/// Once the winner is known, the central test skips `1 / STRIDE` of the scores in doubt.
const STRIDE: Points = 4;
/// Threads take longer to start than a test of this many nodes.
const SOLO_NODES: u64 = 2000;

/// What is known so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Narrowed {
    pub range: Range,
    /// A move that gets at least the low end.
    pub best: Cell,
}

pub(crate) struct Narrowing<'a> {
    pub tester: &'a mut dyn Tester,
    pub found: Narrowed,
    /// Scores beyond this window need not be told apart.
    pub window: Range,
    /// Whether a win for the mover would come sooner than a loss of the same size.
    pub wins_ties: bool,
    pub threads: usize,
    /// Gets what is known and the nodes since its last call, and says whether to go on.
    pub poll: &'a mut dyn FnMut(Range, u64) -> bool,
}

impl Narrowing<'_> {
    /// A quick win is found soonest by asking for the quickest first, and a close game by starting
    /// from a draw. Nobody knows which this is, so the two take turns, on a growing allowance.
    /// The table keeps what an unfinished test has found.
    pub fn run(&mut self) -> Result<(), Halt> {
        let (mut quick, mut central) = (FIRST_ALLOWANCE, FIRST_ALLOWANCE);
        while self.is_open() {
            // On a wide board the very quickest win may be the only one in reach.
            let leap = if quick == FIRST_ALLOWANCE { 0 } else { LEAP };
            let quick_fits = self.spend(quick, |this| this.extreme_goal(leap))?;
            if !self.spend(central, Self::central_goal)? {
                central = 0;
            }
            if !quick_fits && central == 0 {
                return Err(Halt::TooLarge);
            }
            quick = quick.saturating_mul(QUICK_GROWTH);
            central = central.saturating_mul(CENTRAL_GROWTH);
        }
        Ok(())
    }

    fn is_open(&self) -> bool {
        let Range { low, high } = self.found.range;
        low < high && low < self.window.high && high > self.window.low
    }

    /// The goal nearest to a draw that is still in doubt, or a stride beyond it once the winner is
    /// known: a slow win can be harder to prove than the quicker one that is there.
    fn central_goal(&self) -> Points {
        let Range { low, high } = self.found.range;
        let stride = (high - low - 1) / STRIDE;
        let goal = if low > 0 {
            low + 1 + stride
        } else if high < 0 {
            high - stride
        } else {
            0
        };
        goal.clamp(low.max(self.window.low) + 1, high.min(self.window.high))
    }

    /// The quickest win or loss that is still in doubt.
    fn extreme_goal(&self, leap: Points) -> Points {
        let Range { low, high } = self.found.range;
        if high + Points::from(self.wins_ties) > -low {
            (high - leap).max(low + 1)
        } else {
            (low + 1 + leap).min(high)
        }
    }

    /// Runs tests until the nodes are used up. Returns whether they fit in memory.
    fn spend(&mut self, nodes: u64, next_goal: impl Fn(&Self) -> Points) -> Result<bool, Halt> {
        let threads = if nodes > SOLO_NODES { self.threads } else { 1 };
        let end = self.tester.nodes().saturating_add(nodes);
        while self.is_open() && self.tester.nodes() < end {
            let (goal, range) = (next_goal(self), self.found.range);
            let (mut left, mut is_stopped) = (end - self.tester.nodes(), false);
            let answer = self.tester.test(goal, threads, &mut |nodes| {
                left = left.saturating_sub(nodes);
                is_stopped = !(self.poll)(range, nodes);
                left > 0 && !is_stopped
            });
            match answer {
                Ok((low, best)) if low >= goal => {
                    self.found = Narrowed { range: Range { low, ..range }, best }
                }
                Ok((high, _)) => self.found.range.high = high,
                Err(Halt::TooLarge) => return Ok(false),
                Err(Halt::Interrupted) if is_stopped => return Err(Halt::Interrupted),
                Err(Halt::Interrupted) => break,
            }
        }
        Ok(true)
    }
}
