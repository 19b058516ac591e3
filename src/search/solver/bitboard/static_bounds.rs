//! What can be seen of a move without search. It has no branches, so that the compiler can do
//! it for all of a node's moves at once.

use super::bits::Bits;
use super::follow_up::FollowUp;
use super::layout::{Layout, Windows};
use super::node::Node;
use crate::search::points::{Points, win_now};

// The rough priority's terms, in the ordering network's units, chosen by node counts. A threat on
// the mover's own rows counts twice.
const PER_THREAT: i32 = 160_000;
const PER_REPLY: i32 = 120_000;
const PER_LIVE_WINDOW: i32 = 80_000;
const ON_OWN_ROW: i32 = 40_000;
const PER_POTENTIAL: i32 = 24_000;

/// The potential of a full window.
const FULL: i32 = 64;

pub(crate) struct StaticBounds<B> {
    /// The mover's winning cells after the move.
    pub threats: B,
    /// The replies worth searching.
    pub replies: B,
    /// Bounds on the mover's score.
    pub low: Points,
    pub high: Points,
    /// A priority that costs far less than the network's.
    pub rough_priority: i32,
    /// Under gravity only the first half is used.
    pub key: [B; 2],
}

#[inline(always)]
pub(crate) fn static_bounds<B: Bits>(
    layout: &Layout<B>,
    node: &Node<B>,
    cell: B,
) -> StaticBounds<B> {
    let (ours, theirs, filled) =
        (node.pieces | cell, node.pieces ^ node.filled, node.filled | cell);
    let (empty, empties) = (layout.board & !filled, node.empties - 1);
    let our_live = layout.within(layout.board & !theirs);
    let their_live = layout.within(theirs | empty);
    let threats = layout.cover(layout.nearly_full::<1>(our_live, ours)[0]) & empty;
    let mut replies = layout.safe_moves(filled, threats);
    let wins_next = !replies.any() & (empties > 0);

    let mut low = if their_live.any() { -win_now(empties - 2) } else { 0 };
    let mut high = if our_live.any() { win_now(empties - 3) } else { 0 };
    let (key, rough_priority);
    if layout.has_gravity {
        let plan = FollowUp::plan(layout, filled, empties, threats);
        low = low.max(-plan.cap(layout, theirs, ours));
        key = [ours.plus(filled).plus(layout.floor), B::NONE];
        let our_rows = layout.top_parity ^ layout.board.when(empties % 2 == 1);
        rough_priority = PER_THREAT * (threats.count() + (threats & our_rows).count())
            - PER_LIVE_WINDOW * their_live.count()
            - PER_REPLY * replies.count()
            + ON_OWN_ROW * (cell & our_rows).count();
    } else {
        // Erdős and Selfridge: a defender who takes the cell of most potential keeps it from growing.
        let our_potential = potential(layout, our_live, ours);
        let their_potential = potential(layout, their_live, theirs);
        low = if 2 * their_potential < FULL { 0 } else { low };
        high = if our_potential < FULL { 0 } else { high };
        // An extra piece never hurts, so a cell on no live window is never the best move.
        let (our_cover, their_cover) = (layout.cover(our_live), layout.cover(their_live));
        replies = replies & (our_cover | their_cover);
        // Nor does it matter who owns a piece on no live window, so such positions share a key.
        key = [filled & !(ours & our_cover), filled & !(theirs & their_cover)];
        rough_priority = PER_POTENTIAL * (our_potential - their_potential);
    }
    let (low, high) =
        if wins_next { (win_now(empties - 1), win_now(empties - 1)) } else { (low, high) };
    StaticBounds { rough_priority, threats, replies, low, high, key }
}

/// Each piece that a window lacks halves its part, down to 1.
#[inline(always)]
fn potential<B: Bits>(layout: &Layout<B>, live: Windows<B>, pieces: B) -> i32 {
    let (lacking, mut total) = (layout.nearly_full::<5>(live, pieces), 0);
    for gaps in 0..5 {
        total = 2 * total + lacking[gaps].wide_count();
    }
    (total + live.wide_count()) as i32
}
