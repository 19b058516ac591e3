//! Victory by continuous fours (VCF): each attacking move leaves the defender one reply.

use super::tactics::Tactic;
use super::value::Eval;
use super::worker::Worker;
use crate::rules::Replay;
use crate::search::alphabeta::patterns::{CellIndex, CellShape};

pub(super) struct Vcf<'a> {
    pub worker: &'a mut Worker,
    /// How many more fours it may try.
    pub tries: u32,
}

impl Vcf<'_> {
    /// A proven win for the mover, and its first move. `last` is their last four in this series.
    pub fn find(&mut self, last: Option<CellIndex>) -> Option<(Eval, CellIndex)> {
        let (board, moves) = (&self.worker.board, &mut self.worker.moves);
        let (first, mover) = (moves.len(), board.mover);
        if board.counts(mover)[0] == 0 {
            return None;
        }
        let entry = |place: CellIndex| (place as u32, board.shape(place, mover).index() as i32);
        if board.has_gravity() {
            moves.extend(board.tops().filter(|&place| board.may_force(place)).map(entry));
        } else if let Some(last) = last {
            // A four that builds on none of the others could as well have come first.
            let lines =
                board.rules.lines_through(board.rules.cell(last), board.rules.connect() - 1);
            let near = lines.into_iter().flat_map(|line| line.behind().chain(line.ahead()));
            moves.extend(near.filter(|&place| board.may_force(place)).map(entry));
        } else {
            let fours = |least| board.near().filter(move |&at| board.shape(at, mover) >= least);
            // A four with nothing else to it wins if its block is forbidden.
            let may_trap = board.can_foul(mover ^ 1)
                && fours(CellShape::FOUR).any(|place| board.looks_forbidden(place));
            let least = if may_trap { CellShape::FOUR } else { CellShape::USEFUL_FOUR };
            moves.extend(fours(least).map(entry));
        }
        let found = (first..moves.len()).find_map(|next| {
            let (place, _) = self.worker.take_best(next);
            Some((self.play_four(place)?, place))
        });
        self.worker.moves.truncate(first);
        found
    }

    fn play_four(&mut self, place: CellIndex) -> Option<Eval> {
        self.tries = self.tries.checked_sub(1)?;
        self.worker.board.put(place);
        let value = match self.worker.board.tactic() {
            Tactic::Settled(value) => Some(-value),
            Tactic::Block(block) => {
                self.worker.board.put(block);
                let value = match self.worker.board.tactic() {
                    Tactic::Settled(value) => Some(value),
                    // The block has made a four of its own, so the attack goes on only through that.
                    Tactic::Block(reply) if self.worker.board.may_force(reply) => {
                        self.play_four(reply)
                    }
                    Tactic::Block(_) => None,
                    Tactic::None => self.find(Some(place)).map(|(value, _)| value),
                };
                self.worker.board.undo();
                value
            }
            Tactic::None => None,
        };
        self.worker.board.undo();
        value.filter(|&value| value > 0)
    }
}
