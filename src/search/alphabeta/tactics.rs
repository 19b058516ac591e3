//! What a position forces, what that proves, and which moves are worth searching. The network's
//! priors were learned among those moves.

use super::value::{Eval, mate_at};
use crate::search::alphabeta::patterns::{CellIndex, CellShape, Pattern, PatternBoard, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tactic {
    /// The result is plain, and worth this.
    Settled(Eval),
    Block(CellIndex),
    None,
}

impl PatternBoard {
    #[inline]
    pub fn tactic(&self) -> Tactic {
        let (ply, mover) = (self.ply(), self.mover);
        if self.open_fives(mover).0 > 0 {
            return Tactic::Settled(mate_at(ply + 1));
        }
        match self.open_fives(mover ^ 1) {
            (2.., _) => Tactic::Settled(-mate_at(ply + 2)),
            (_, Some(place)) if self.is_forbidden(place) => Tactic::Settled(-mate_at(ply + 2)),
            (_, Some(place)) => Tactic::Block(place),
            _ if ply == self.rules.area() => Tactic::Settled(0),
            _ if self.has_fork(mover) => Tactic::Settled(mate_at(ply + 3)),
            _ => Tactic::None,
        }
    }

    /// How many cells win for a side at once, and one of them.
    #[inline]
    fn open_fives(&self, side: Side) -> (u32, Option<CellIndex>) {
        match self.counts(side) {
            [.., 0] => (0, None),
            _ if self.has_gravity() => {
                let fives = self.tops().filter(|&place| self.shape(place, side) == CellShape::FIVE);
                fives.fold((0, None), |(count, _), place| (count + 1, Some(place)))
            }
            [.., count] => (count, self.five(side)),
        }
    }

    /// Visits the moves worth searching where nothing is urgent. If no other move can be better
    /// than a proven loss, it returns that loss. In Renju some of them may be forbidden.
    #[inline(always)]
    pub fn candidates(&self, visit: impl FnMut(CellIndex)) -> Option<Eval> {
        self.for_each_candidate(visit);
        let has_seen_all = self.has_gravity() && self.columns().len() == self.rules.width();
        let plies = if self.has_fork(self.mover ^ 1) { Some(4) } else { has_seen_all.then_some(2) };
        plies.map(|plies| -mate_at(self.ply() + plies))
    }

    /// Whether a side can make two winning cells that are both open. Under gravity only playing
    /// the move shows that.
    #[inline]
    pub fn has_fork(&self, side: Side) -> bool {
        !self.has_gravity() && self.counts(side)[1] > 0
    }

    /// Whether a move may leave the other side only one answer.
    #[inline]
    pub fn may_force(&self, place: CellIndex) -> bool {
        self.shape(place, self.mover) >= CellShape::FOUR
            || (self.has_gravity() && self.shape_above(place, self.mover) == CellShape::FIVE)
    }

    /// The cells on which the mover has a fork.
    pub fn forks(&self) -> impl Iterator<Item = CellIndex> {
        self.near().filter(|&place| self.shape(place, self.mover) >= CellShape::FORK)
    }

    /// Visits the candidates of a mover with no win, block or fork to play.
    #[inline(always)]
    fn for_each_candidate(&self, mut visit: impl FnMut(CellIndex)) {
        let rival = self.mover ^ 1;
        if !self.has_fork(rival) {
            return self.for_each_live_move(visit);
        }
        // Only a four of one's own, or a cell that spoils every fork, puts off the loss.
        let mut forks = [0; 4];
        let mut count = 0;
        for place in self.near().rev().filter(|&place| self.shape(place, rival) >= CellShape::FORK)
        {
            forks[count] = place;
            count += 1;
            if count == forks.len().min(self.counts(rival)[1] as usize) {
                break;
            }
        }
        for place in self.near() {
            let defends = || forks[..count].iter().all(|&fork| self.may_spoil(place, fork));
            // A foul's shape can hide a four.
            let may_be_four = |side| self.shape(place, side) >= CellShape::FOUL;
            if may_be_four(self.mover) || (may_be_four(rival) && defends()) {
                visit(place);
            }
        }
    }

    /// Visits the moves near the pieces that are of use to either side, and hand over no win.
    #[inline(always)]
    fn for_each_live_move(&self, mut visit: impl FnMut(CellIndex)) {
        if self.has_gravity() {
            let is_safe =
                |&place: &CellIndex| self.shape_above(place, self.mover ^ 1) != CellShape::FIVE;
            self.tops().filter(is_safe).for_each(visit);
        } else {
            for place in self.near() {
                if self.shape(place, 0).max(self.shape(place, 1)) > CellShape::NOTHING {
                    visit(place);
                }
            }
        }
    }

    /// Whether a cell is the other side's fork, or could be one of the winning cells that it makes.
    fn may_spoil(&self, place: CellIndex, fork: CellIndex) -> bool {
        let is_four = |place, direction| {
            self.pattern(place, self.mover ^ 1, direction) >= Pattern::Four as u16
        };
        place == fork
            || self
                .shared_line(place, fork)
                .is_some_and(|line| is_four(place, line) && is_four(fork, line))
    }

    /// The direction of a window that could hold two different cells.
    #[inline]
    fn shared_line(&self, first: CellIndex, second: CellIndex) -> Option<usize> {
        self.rules.direction_between(self.rules.cell(first), self.rules.cell(second))
    }
}
