//! What the move ordering knows of a move: counts that mean the same on any board.

use super::Node;
use super::bits::Bits;
use super::follow_up::FollowUp;
use super::shape::Shape;

pub(super) const FEATURES: usize = 32;

#[inline(always)]
pub(super) fn features<B: Bits>(
    shape: &Shape<B>,
    node: &Node<B>,
    cell: B,
    threats: B,
) -> [i32; FEATURES] {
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
        (threats & open).count(),
        (threats & !open & our_rows & in_reach).count(),
        (threats & !open & !our_rows & in_reach).count(),
        (threats & open.up(1)).count(),
        (threats & threats.down(1)).count(),
        (their_threats & open.up(1)).count(),
        our_twos.count(),
        our_threes.count(),
        their_twos.count(),
        their_threes.count(),
        their_live.count(),
        shape.within(their_plan).count(),
        shape.within(their_plan).and(their_twos).count(),
        shape.within(our_plan).and(our_twos).count(),
        our_forcing.count(),
        their_forcing.count(),
        shape.within(ours | soon).and(our_twos).count(),
        shape.within(theirs | soon).and(their_twos).count(),
        (shape.cover(our_twos) & cell.up(1)).count(),
        (shape.cover(their_twos) & cell.up(1)).count(),
        (cell & our_rows).count(),
        (cell & node.last.up(1)).count(),
        (shape.columns_of(cell) & empty).count(),
        (shape.columns_of(cell) & (threats | their_threats)).count(),
        if plan.is_possible { 4 - feared.count().min(4) } else { 0 },
        i32::from(sure.any()),
        (their_threats & !open & !our_rows).count(),
        our_next.and(our_twos).count(),
        our_next.and(our_threes).count(),
        shape.within(their_plan).and(their_threes).count(),
        (open & our_rows).count(),
        (shape.cover(their_twos) & cell.up(2) & !our_rows).count(),
    ]
}
