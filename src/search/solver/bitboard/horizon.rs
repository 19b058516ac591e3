//! Bounds for the last plies before a test's goal is out of reach, where most nodes would be.

use super::bits::Bits;
use super::layout::Layout;
use super::node::Node;
use crate::rules::DIRECTIONS;
use crate::search::points::{Points, win_now};

/// Whether all now hangs on a win in two: the mover's after one more reply, or else the rival's.
#[inline]
pub(crate) fn is_at_horizon(empties: i32, goal: Points) -> bool {
    goal == if goal > 0 { win_now(empties - 4) } else { -win_now(empties - 5) }
}

/// Whether a move leaves the attacker, who is the mover or the rival, no win in two.
#[inline(always)]
pub(crate) fn holds<B: Bits>(
    layout: &Layout<B>,
    node: &Node<B>,
    mover_attacks: bool,
    [cell, threats, replies]: [B; 3],
) -> bool {
    let on_top = replies & cell.up(1);
    let reply = if on_top.any() { on_top } else { replies.first() };
    let (pieces, threats, filled) = match mover_attacks {
        true => (node.pieces | cell, threats, node.filled | cell | reply),
        false => (node.pieces ^ node.filled, node.rival_threats, node.filled | cell),
    };
    !may_win_in_two(layout, pieces, threats & !filled, filled)
}

/// Whether the player to move, who can't win at once, might leave the other no safe move. It
/// errs only towards yes.
#[inline(always)]
fn may_win_in_two<B: Bits>(layout: &Layout<B>, pieces: B, threats: B, filled: B) -> bool {
    let open = layout.open(filled);
    let soon = open | open.up(1) & layout.board;
    let twos = layout.nearly_full::<2>(layout.within(pieces | soon), pieces)[1];
    let forcing = twos.and(layout.within(pieces | open));
    let (two_cells, forcing_cells) = (layout.covers(twos), layout.covers(forcing));

    // Lifts make a threat right on top of themselves, and forces one in another open column.
    let (mut lifts, mut forces, mut overlaps) = (threats.down(1), B::NONE, B::NONE);
    let (mut on_one_line, mut on_two_lines) = (B::NONE, B::NONE);
    for direction in 0..4 {
        if DIRECTIONS[direction].across == 0 {
            lifts = lifts | two_cells[direction];
            continue;
        }
        on_two_lines = on_two_lines | on_one_line & two_cells[direction];
        on_one_line = on_one_line | two_cells[direction];
        forces = forces | forcing_cells[direction];
        for place in 1..layout.connect {
            let windows = forcing.0[direction];
            overlaps = overlaps | windows & layout.ahead(windows, direction, place);
        }
    }
    let forks = open & (forces & (on_two_lines | lifts) | lifts & threats.down(2));
    // Against a quiet move the other needs a safe one, and the move takes at most one of these.
    let waits = open & !(threats | on_one_line).down(1);
    (forks | overlaps).any() | !waits.without_first().any()
}
