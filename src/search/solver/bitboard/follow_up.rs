//! What a player gets, with no search, by always answering in the column just played.
//!
//! In a column with an even number of empty cells, the *follower* gets every second one. The odd
//! columns are paired off: when the *leader* takes the lowest cell of one, the follower takes that
//! of its partner, and both are even. A column effectively ends at a winning cell of the follower's,
//! and ending one there can also mend an odd total. These are Allis's claimeven, baseinverse,
//! aftereven and odd-threat rules, for whole boards at once.

use super::bits::Bits;
use super::layout::{Layout, Windows};
use crate::search::points::Points;

/// How the empty cells would be shared out.
#[derive(Clone, Copy)]
pub(crate) struct FollowUp<B> {
    /// Whether the follower always has an answer.
    pub is_possible: bool,
    /// The cells that the leader may get, besides the bases.
    pub leaders: B,
    /// The lowest cells of the odd columns. The leader gets one of each pair.
    pub bases: B,
    pub followers: B,
    /// The follower's winning cells at which columns end.
    pub ends: B,
    /// The cells above those, which are never played.
    pub unreached: B,
}

impl<B: Bits> FollowUp<B> {
    /// The leader is to move, with `empties` cells left.
    #[inline(always)]
    pub fn plan(layout: &Layout<B>, filled: B, empties: i32, follower_threats: B) -> Self {
        let (empty, open) = (layout.board & !filled, layout.open(filled));
        let threats = follower_threats & !open;
        let is_odd = empties % 2 == 1;
        let mender = (threats & !layout.top_parity).first().when(is_odd);
        let parity = layout.top_parity ^ layout.columns_of(mender);
        let reached = empty & layout.up_to(threats & parity);
        Self {
            is_possible: !is_odd || mender.any(),
            leaders: reached & !parity,
            bases: open & parity,
            followers: reached & parity & !open,
            ends: reached & parity & threats,
            unreached: empty & !reached,
        }
    }

    /// The windows that the follower is sure to fill, and those that the leader may fill first.
    #[inline(always)]
    pub fn lines(&self, layout: &Layout<B>, leader: B, follower: B) -> (Windows<B>, Windows<B>) {
        let sure = layout.within(follower | self.followers);
        let mut feared = layout.within(leader | self.leaders | self.bases);
        // A window right above one of the follower's can only be filled after it.
        for direction in 0..4 {
            feared.0[direction] = feared.0[direction] & layout.up_to(sure.0[direction]);
        }
        (sure, feared)
    }

    /// The most that the leader can score, or `Points::MAX` if the plan doesn't hold.
    #[inline(always)]
    pub fn cap(&self, layout: &Layout<B>, leader: B, follower: B) -> Points {
        let (sure, feared) = self.lines(layout, leader, follower);
        // The leader can put off the end only by filling every other column first.
        let spare = self.unreached.count() + 2 * (self.ends.count() - 1).max(0);
        match self.is_possible & !feared.any() {
            true if sure.any() => -1 - spare / 2,
            true => 0,
            false => Points::MAX,
        }
    }
}
