//! What the move ordering knows of a move: counts that mean the same on any board.

use super::Node;
use super::bits::Bits;
use super::follow_up::FollowUp;
use super::shape::Shape;

pub(crate) const FEATURES: usize = 32;

#[inline(always)]
pub(crate) fn features<B: Bits>(
    shape: &Shape<B>,
    node: &Node<B>,
    cell: B,
    threats: B,
) -> [u64; FEATURES] {
    let (ours, theirs, filled) =
        (node.pieces | cell, node.pieces ^ node.filled, node.filled | cell);
    let (empty, open) = (shape.board & !filled, shape.open(filled));
    let our_live = shape.within(shape.board & !theirs);
    let their_live = shape.within(theirs | empty);
    let [_, our_twos, our_threes] = shape.nearly_full(our_live, ours);
    let [_, their_twos, their_threes] = shape.nearly_full(their_live, theirs);
    let their_threats = node.rival_threats & empty;

    // The rows that each player gets if the columns fill up in turn.
    let our_rows = shape.top_parity ^ shape.board.when(node.empties % 2 == 0);
    let plan = FollowUp::plan(shape, filled, node.empties - 1, threats);
    let in_reach = shape.up_to(their_threats & !our_rows & !open);
    let their_plan = theirs | empty & (!our_rows | open) & !plan.unreached;
    let our_plan = ours | empty & our_rows & in_reach;
    let soon = open | open.up(1) & shape.board;
    let our_forcing = shape.within(ours | open).and(our_twos);
    let their_forcing = shape.within(theirs | open).and(their_twos);
    let (sure, feared) = plan.lines(shape, theirs, ours);
    let our_next = shape.within(ours | open | empty & our_rows);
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
        shape.within(their_plan).wide_count(),
        shape.within(their_plan).and(their_twos).wide_count(),
        shape.within(our_plan).and(our_twos).wide_count(),
        our_forcing.wide_count(),
        their_forcing.wide_count(),
        shape.within(ours | soon).and(our_twos).wide_count(),
        shape.within(theirs | soon).and(their_twos).wide_count(),
        (shape.cover(our_twos) & cell.up(1)).wide_count(),
        (shape.cover(their_twos) & cell.up(1)).wide_count(),
        (cell & our_rows).wide_count(),
        (cell & node.last.up(1)).wide_count(),
        (shape.columns_of(cell) & empty).wide_count(),
        (shape.columns_of(cell) & (threats | their_threats)).wide_count(),
        if plan.is_possible { 4 - feared.wide_count().min(4) } else { 0 },
        u64::from(sure.any()),
        (their_threats & !open & !our_rows).wide_count(),
        our_next.and(our_twos).wide_count(),
        our_next.and(our_threes).wide_count(),
        shape.within(their_plan).and(their_threes).wide_count(),
        (open & our_rows).wide_count(),
        (shape.cover(their_twos) & cell.up(2) & !our_rows).wide_count(),
    ]
}
