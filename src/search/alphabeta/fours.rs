//! Wins by an unbroken series of fours, each of which leaves the defender one move.

use super::search::Search;
use super::tactics::Urgency;
use super::value::Value;
use crate::rules::Replay;
use crate::search::alphabeta::patterns::{Place, Shape};

impl Search<'_> {
    /// A proven win for the mover, and its first move, if one is found within `tries` fours.
    pub fn win_by_fours(&mut self, mut tries: u32) -> Option<(Value, Place)> {
        self.try_fours(None, &mut tries)
    }

    fn try_fours(&mut self, last: Option<Place>, tries: &mut u32) -> Option<(Value, Place)> {
        let (field, moves) = (&self.worker.field, &mut self.worker.moves);
        let (first, mover) = (moves.len(), field.mover);
        if field.counts(mover)[0] == 0 {
            return None;
        }
        let entry = |place: Place| (place as u32, field.shape(place, mover).index() as i32);
        if field.has_gravity() {
            moves.extend(field.tops().filter(|&place| field.may_force(place)).map(entry));
        } else if let Some(last) = last {
            // A four that builds on none of the others could as well have come first.
            let lines =
                field.rules.lines_through(field.rules.cell(last), field.rules.connect() - 1);
            let near = lines.into_iter().flat_map(|line| line.behind().chain(line.ahead()));
            moves.extend(near.filter(|&place| field.may_force(place)).map(entry));
        } else {
            moves.extend(
                field
                    .near()
                    .filter(|&place| field.shape(place, mover) >= Shape::USEFUL_FOUR)
                    .map(entry),
            );
        }
        let found = (first..moves.len()).find_map(|next| {
            let (place, _) = self.worker.take_best(next);
            Some((self.play_four(place, tries)?, place))
        });
        self.worker.moves.truncate(first);
        found
    }

    fn play_four(&mut self, place: Place, tries: &mut u32) -> Option<Value> {
        *tries = tries.checked_sub(1)?;
        self.count_node();
        self.worker.field.put(place);
        let value = match self.worker.field.urgency() {
            Urgency::Settled(value) => Some(-value),
            Urgency::Block(block) => {
                self.worker.field.put(block);
                let value = match self.worker.field.urgency() {
                    Urgency::Settled(value) => Some(value),
                    // The block has made a four of its own, so the attack goes on only through that.
                    Urgency::Block(reply) if self.worker.field.may_force(reply) => {
                        self.play_four(reply, tries)
                    }
                    Urgency::Block(_) => None,
                    Urgency::None => self.try_fours(Some(place), tries).map(|(value, _)| value),
                };
                self.worker.field.undo();
                value
            }
            Urgency::None => None,
        };
        self.worker.field.undo();
        value.filter(|&value| value > 0)
    }
}
