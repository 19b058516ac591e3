//! What can be seen of a move without search. It has no branches, so that the compiler can do
//! it for all of a node's moves at once.

use super::Node;
use super::bits::Bits;
use super::follow_up::FollowUp;
use super::shape::Shape;
use crate::search::points::{Points, win_now};

// The fallback priority's terms, set by hand. A threat on the mover's own rows counts twice.
const PER_THREAT: i32 = 4;
const PER_REPLY: i32 = 3;
const PER_LIVE_WINDOW: i32 = 2;

pub(crate) struct StaticBounds<B> {
    /// The mover's winning cells after the move.
    pub threats: B,
    /// The replies worth searching.
    pub replies: B,
    /// Bounds on the mover's score.
    pub low: Points,
    pub high: Points,
    /// A rough priority, for where the network would cost more than it saves.
    pub fallback_priority: i32,
    /// Under gravity only the first half is used.
    pub key: [B; 2],
}

#[inline(always)]
pub(crate) fn static_bounds<B: Bits>(shape: &Shape<B>, node: &Node<B>, cell: B) -> StaticBounds<B> {
    let (ours, theirs, filled) =
        (node.pieces | cell, node.pieces ^ node.filled, node.filled | cell);
    let (empty, empties) = (shape.board & !filled, node.empties - 1);
    let our_live = shape.within(shape.board & !theirs);
    let their_live = shape.within(theirs | empty);
    let threats = shape.cover(shape.nearly_full(our_live, ours)[0]) & empty;
    let mut replies = shape.safe_moves(filled, threats);
    let wins_next = !replies.any() & (empties > 0);

    let mut low = if their_live.any() { -win_now(empties - 2) } else { 0 };
    let high = if our_live.any() { win_now(empties - 3) } else { 0 };
    let key = if shape.has_gravity {
        let plan = FollowUp::plan(shape, filled, empties, threats);
        low = low.max(-plan.cap(shape, theirs, ours));
        [ours.plus(filled).plus(shape.bottom), B::NONE]
    } else {
        // An extra piece never hurts, so a cell on no live window is never the best move.
        let (our_cover, their_cover) = (shape.cover(our_live), shape.cover(their_live));
        replies = replies & (our_cover | their_cover);
        // Nor does it matter who owns a piece on no live window, so such positions share a key.
        [filled & !(ours & our_cover), filled & !(theirs & their_cover)]
    };
    let (low, high) =
        if wins_next { (win_now(empties - 1), win_now(empties - 1)) } else { (low, high) };
    let our_rows = shape.top_parity ^ shape.board.when(empties % 2 == 1);
    let fallback_priority = PER_THREAT * (threats.count() + (threats & our_rows).count())
        - PER_LIVE_WINDOW * their_live.count()
        - PER_REPLY * replies.count()
        + (cell & our_rows).count();
    StaticBounds { fallback_priority, threats, replies, low, high, key }
}
