//! A depth-first search for a turn that leaves the next player no win.

use super::plan::{Plan, Run};
use crate::rules::Cell;

/// Whether the mover can finish the turn so that the next player's has no win.
#[derive(Clone)]
pub(crate) enum Defence {
    Holds {
        /// A move that begins such a turn, unless any does.
        first: Option<Cell>,
        /// If a win is threatened: every such turn has one of these cells. `first` leads them.
        blocks: Vec<Cell>,
    },
    Fails,
    /// The search ran out of work.
    Unknown,
}

pub(super) struct Defender<'a> {
    pub plan: Plan<'a>,
    /// Cells that have been shown to be in no such turn.
    refuted: Vec<Cell>,
    /// How many more runs it may look at.
    work: usize,
}

impl<'a> Defender<'a> {
    pub fn new(plan: Plan<'a>, work: usize) -> Self {
        Self { plan, refuted: Vec::new(), work }
    }

    /// Whether this many more pieces can hold against some runs. If so they stay in the plan.
    /// `None` if it gives up.
    pub fn holds(&mut self, runs: &[&Run], left: usize) -> Option<bool> {
        let threats = self.plan.threats(runs);
        if threats.is_empty() && (left == 0 || !self.plan.has_gravity()) {
            return Some(true);
        } else if self.needs_more_than(left, &threats) {
            return Some(false);
        }
        let (known, reach) = (self.refuted.len(), self.plan.game.rules().stones() + left - 1);
        for cell in self.choices(&threats) {
            self.work = self.work.checked_sub(runs.len() + self.refuted.len())?;
            self.plan.placed.push(cell);
            let is_live =
                |run: &&Run| self.plan.distance(run).is_some_and(|pieces| pieces <= reach);
            let live: Vec<_> = runs.iter().copied().filter(is_live).collect();
            if self.holds(&live, left - 1)? {
                return Some(true);
            }
            self.refuted.extend(self.plan.placed.pop());
        }
        self.refuted.truncate(known);
        Some(false)
    }

    /// The moves against the quickest threat, or with none the top of each column.
    fn choices(&self, threats: &[&Run]) -> Vec<Cell> {
        let (plan, rules) = (&self.plan, self.plan.game.rules());
        let is_new = |cell: &Cell| !self.refuted.contains(cell);
        let Some(quickest) = threats.first() else {
            let tops = (0..rules.width()).map(|column| plan.top(column));
            return tops.filter(|&top| rules.contains(top)).filter(is_new).collect();
        };
        let blocks = plan.blocks(quickest, threats);
        // With free placement, a block is needless if an earlier one spoils all that it does.
        let is_outdone = |at: usize| {
            let covers = |(_, wider): &(_, Vec<_>)| {
                blocks[at].1.iter().all(|run| wider.binary_search(run).is_ok())
            };
            !plan.has_gravity() && blocks[..at].iter().any(covers)
        };
        (0..blocks.len())
            .filter(|&at| !is_outdone(at))
            .map(|at| blocks[at].0)
            .filter(is_new)
            .collect()
    }

    /// Threats that share no gap each take a piece of their own to stop.
    fn needs_more_than(&self, pieces: usize, threats: &[&Run]) -> bool {
        let mut taken: Vec<Cell> = Vec::new();
        let mut is_apart = |run: &Run| {
            let is_apart = !run.gaps.iter().any(|gap| taken.contains(gap));
            taken.extend(run.gaps.iter().filter(|&gap| is_apart && !self.refuted.contains(gap)));
            is_apart
        };
        threats.iter().filter(|run| is_apart(run)).nth(pieces).is_some()
    }
}
