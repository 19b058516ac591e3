//! What a position forces, and what that proves.

use super::value::{Value, win_at};
use crate::search::alphabeta::patterns::{Field, Place, Shape, Side};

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

    /// Visits the moves worth searching where nothing is urgent. If no other move can be better
    /// than a proven loss, it returns that loss.
    #[inline]
    pub fn candidates(&self, visit: impl FnMut(Place)) -> Option<Value> {
        self.for_each_candidate(visit);
        let has_seen_all = self.has_gravity() && self.columns().len() == self.rules.width();
        let plies = if self.has_fork(self.mover ^ 1) { Some(4) } else { has_seen_all.then_some(2) };
        plies.map(|plies| -win_at(self.ply() + plies))
    }
}
