//! What the move ordering knows of a move: counts that mean the same on any board.

use super::bits::Bits;
use super::follow_up::FollowUp;
use super::layout::Layout;
use super::node::Node;

pub(crate) const FEATURES: usize = 32;

#[inline(always)]
pub(crate) fn features<B: Bits>(
    layout: &Layout<B>,
    node: &Node<B>,
    cell: B,
    threats: B,
) -> [u64; FEATURES] {
    let (ours, theirs, filled) =
        (node.pieces | cell, node.pieces ^ node.filled, node.filled | cell);
    let (empty, open) = (layout.board & !filled, layout.open(filled));
    let our_live = layout.within(layout.board & !theirs);
    let their_live = layout.within(theirs | empty);
    let [_, our_twos, our_threes] = layout.nearly_full(our_live, ours);
    let [_, their_twos, their_threes] = layout.nearly_full(their_live, theirs);
    let their_threats = node.rival_threats & empty;

    // The rows that each player gets if the columns fill up in turn.
    let our_rows = layout.top_parity ^ layout.board.when(node.empties % 2 == 0);
    let plan = FollowUp::plan(layout, filled, node.empties - 1, threats);
    let in_reach = layout.up_to(their_threats & !our_rows & !open);
    let their_plan = theirs | empty & (!our_rows | open) & !plan.unreached;
    let our_plan = ours | empty & our_rows & in_reach;
    let soon = open | open.up(1) & layout.board;
    let our_forcing = layout.within(ours | open).and(our_twos);
    let their_forcing = layout.within(theirs | open).and(their_twos);
    let (sure, feared) = plan.lines(layout, theirs, ours);
    let our_next = layout.within(ours | open | empty & our_rows);
    [
        (threats & open).wide_count(),
        (threats & !open & our_rows & in_reach).wide_count(),
        (threats & !open & !our_rows & in_reach).wide_count(),
        (threats & open.up(1)).wide_count(),
        (threats & threats.down(1)).wide_count(),
        (their_threats & open.up(1)).wide_count(),
        our_twos.wide_count(),
        our_threes.wide_count(),
        their_twos.wide_count(),
        their_threes.wide_count(),
        their_live.wide_count(),
        layout.within(their_plan).wide_count(),
        layout.within(their_plan).and(their_twos).wide_count(),
        layout.within(our_plan).and(our_twos).wide_count(),
        our_forcing.wide_count(),
        their_forcing.wide_count(),
        layout.within(ours | soon).and(our_twos).wide_count(),
        layout.within(theirs | soon).and(their_twos).wide_count(),
        (layout.cover(our_twos) & cell.up(1)).wide_count(),
        (layout.cover(their_twos) & cell.up(1)).wide_count(),
        (cell & our_rows).wide_count(),
        (cell & node.last.up(1)).wide_count(),
        (layout.columns_of(cell) & empty).wide_count(),
        (layout.columns_of(cell) & (threats | their_threats)).wide_count(),
        if plan.is_possible { 4 - feared.wide_count().min(4) } else { 0 },
        u64::from(sure.any()),
        (their_threats & !open & !our_rows).wide_count(),
        our_next.and(our_twos).wide_count(),
        our_next.and(our_threes).wide_count(),
        layout.within(their_plan).and(their_threes).wide_count(),
        (open & our_rows).wide_count(),
        (layout.cover(their_twos) & cell.up(2) & !our_rows).wide_count(),
    ]
}
