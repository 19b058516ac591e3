//! Which moves are worth a look. The network's priors were learned among these.

use super::field::{Field, Place, Side};
use super::pattern::{Pattern, Shape};

impl Field {
    /// Whether a side can make two winning cells that are both open. Under gravity only playing
    /// the move shows that.
    #[inline]
    pub fn has_fork(&self, side: Side) -> bool {
        !self.has_gravity() && self.counts(side)[1] > 0
    }

    /// Whether a move may leave the other side only one answer.
    #[inline]
    pub fn may_force(&self, place: Place) -> bool {
        self.shape(place, self.mover) >= Shape::FOUR
            || (self.has_gravity() && self.shape_above(place, self.mover) == Shape::FIVE)
    }

    /// The cells on which the mover has a fork.
    pub fn forks(&self) -> impl Iterator<Item = Place> {
        self.near().filter(|&place| self.shape(place, self.mover) >= Shape::FORK)
    }

    /// Visits the candidates of a mover with no win, block or fork to play.
    #[inline]
    pub fn for_each_candidate(&self, mut visit: impl FnMut(Place)) {
        let rival = self.mover ^ 1;
        if !self.has_fork(rival) {
            return self.for_each_live_move(visit);
        }
        // Only a four of one's own, or a cell that spoils every fork, puts off the loss.
        let mut forks = [0; 4];
        let mut count = 0;
        for place in self.near().rev().filter(|&place| self.shape(place, rival) >= Shape::FORK) {
            forks[count] = place;
            count += 1;
            if count == forks.len().min(self.counts(rival)[1] as usize) {
                break;
            }
        }
        for place in self.near() {
            let defends = || forks[..count].iter().all(|&fork| self.may_spoil(place, fork));
            if self.may_force(place) || (self.shape(place, rival) >= Shape::FOUR && defends()) {
                visit(place);
            }
        }
    }

    /// Visits the moves near the pieces that are of use to either side, and hand over no win.
    #[inline]
    fn for_each_live_move(&self, visit: impl FnMut(Place)) {
        if self.has_gravity() {
            let is_safe = |&place: &Place| self.shape_above(place, self.mover ^ 1) != Shape::FIVE;
            self.tops().filter(is_safe).for_each(visit);
        } else {
            let is_live =
                |&place: &Place| self.shape(place, 0).max(self.shape(place, 1)) > Shape::NOTHING;
            self.near().filter(is_live).for_each(visit);
        }
    }

    /// Whether a cell is the other side's fork, or could be one of the winning cells that it makes.
    fn may_spoil(&self, place: Place, fork: Place) -> bool {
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
    fn shared_line(&self, first: Place, second: Place) -> Option<usize> {
        self.rules.direction_between(self.rules.cell(first), self.rules.cell(second))
    }
}
