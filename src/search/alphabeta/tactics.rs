//! What a position forces, and which moves are worth a search.

use super::value::{Value, win_at};
use crate::search::eval::learned::{Field, Pattern, Place, Shape, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Urgency {
    /// The result is plain, and worth this.
    Settled(Value),
    Block(Place),
    None,
}

impl Field {
    #[inline]
    pub fn urgency(&self) -> Urgency {
        let (ply, mover) = (self.ply(), self.mover);
        if self.open_fives(mover).0 > 0 {
            return Urgency::Settled(win_at(ply + 1));
        }
        match self.open_fives(mover ^ 1) {
            (2.., _) => Urgency::Settled(-win_at(ply + 2)),
            (_, Some(place)) => Urgency::Block(place),
            _ if ply == self.rules.area() => Urgency::Settled(0),
            _ if self.has_fork(mover) => Urgency::Settled(win_at(ply + 3)),
            _ => Urgency::None,
        }
    }

    /// How many cells win for a side at once, and one of them.
    #[inline]
    fn open_fives(&self, side: Side) -> (u32, Option<Place>) {
        match self.counts(side) {
            [.., 0] => (0, None),
            _ if self.has_gravity() => {
                let fives = self.tops().filter(|&place| self.shape(place, side) == Shape::FIVE);
                fives.fold((0, None), |(count, _), place| (count + 1, Some(place)))
            }
            [.., count] => (count, self.five(side)),
        }
    }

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

    /// Visits the moves worth searching where nothing is urgent. If no other move can be better
    /// than a proven loss, it returns that loss.
    #[inline]
    pub fn candidates(&self, mut visit: impl FnMut(Place)) -> Option<Value> {
        let (ply, rival) = (self.ply(), self.mover ^ 1);
        if !self.has_fork(rival) {
            self.for_each_live_move(visit);
            let has_seen_all = self.has_gravity() && self.columns().len() == self.rules.width();
            return has_seen_all.then(|| -win_at(ply + 2));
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
        Some(-win_at(ply + 4))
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
    pub fn shared_line(&self, first: Place, second: Place) -> Option<usize> {
        self.rules.direction_between(self.rules.cell(first), self.rules.cell(second))
    }
}
