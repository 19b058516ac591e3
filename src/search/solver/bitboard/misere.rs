//! What can be seen of a move in misère, where the threats are the cells that a player must shun.

use super::bits::Bits;
use super::layout::{Layout, Windows};
use super::node::Node;
use super::static_bounds::StaticBounds;
use crate::rules::DIRECTIONS;
use crate::search::points::{Points, win_now};

// The priority's terms, in the ordering network's units, chosen by node counts on four shapes.
const PER_REPLY: i32 = 360_000;
const ON_THE_LAST_MOVE: i32 = 240_000;
const PER_RIVAL_THREAT: i32 = 140_000;
const PER_RIVAL_WINDOW: i32 = 80_000;
const PER_THREAT_OR_THREE: i32 = 40_000;
const ON_OWN_ROW: i32 = 40_000;

#[inline(always)]
pub(crate) fn static_bounds<B: Bits>(
    layout: &Layout<B>,
    node: &Node<B>,
    cell: B,
) -> StaticBounds<B> {
    let (ours, theirs, filled) =
        (node.pieces | cell, node.pieces ^ node.filled, node.filled | cell);
    let (empty, open, empties) = (layout.board & !filled, layout.open(filled), node.empties - 1);
    let our_live = layout.within(ours | empty);
    let their_live = layout.within(theirs | empty);
    let [fours, threes] = layout.nearly_full(our_live, ours);
    let threats = layout.cover(fours) & empty;
    let replies = open & !node.rival_threats;

    let low = if our_live.any() { -win_now(empties - 1) } else { 0 };
    let high = if their_live.any() { win_now(empties - 2) } else { 0 };
    let low = if empties % 2 == 0 { low.max(follow_up(layout, ours, theirs)) } else { low };
    let (low, high) =
        if replies.any() { (low, high) } else { (win_now(empties), win_now(empties)) };

    let our_rows = layout.top_parity ^ layout.board.when(empties % 2 == 1);
    let rough_priority = PER_RIVAL_THREAT * (node.rival_threats & empty).count()
        + PER_RIVAL_WINDOW * their_live.count()
        - PER_REPLY * replies.count()
        - PER_THREAT_OR_THREE * (threats.count() + threes.count())
        + ON_OWN_ROW * (cell & our_rows).count()
        + ON_THE_LAST_MOVE * (cell & node.last.up(1)).count();
    let key = [ours.plus(filled).plus(layout.floor), B::NONE];
    StaticBounds { rough_priority, threats, replies, low, high, key }
}

/// The least that the follower scores by always answering in the column just played, with the
/// leader to move and an even number of empty cells. `position/follow_up.rs` has the reasons.
#[inline(always)]
pub(crate) fn follow_up<B: Bits>(layout: &Layout<B>, follower: B, leader: B) -> Points {
    let (empty, open) = (layout.board & !(follower | leader), layout.open(follower | leader));
    let sure = layout.within(leader | empty & !layout.top_parity);
    let Windows(mut feared) = layout.within(follower | empty & layout.top_parity);
    let paired = layout.with_a_pair(open & layout.top_parity);
    for direction in 0..DIRECTIONS.len() {
        feared[direction] = feared[direction] & !sure.0[direction].up(1) & !paired.0[direction];
    }
    if Windows(feared).any() { Points::MIN } else { Points::from(sure.any()) }
}
