//! Each player's share of a game that is still going on.

use super::tuning::{FADING, MOST_SUPPORT, NEARLY_PAIRED, ON_A_STACK, PAIRED, POTENTIAL, WAITING};
use crate::rules::Cell;
use crate::search::position::{Position, WinningCell};
use crate::search::vector::softmax;

/// Higher above its pile than this, a winning cell's neighbours aren't worth a look. Set by hand.
const FAR_ABOVE: usize = 8;

/// Turns the players' standings into shares, after adding a head start for each.
pub(crate) fn evaluate(position: &Position, head_starts: &[f32], shares: &mut [f32]) {
    standings(position, shares);
    shares.iter_mut().zip(head_starts).for_each(|(standing, start)| *standing += start);
    softmax(shares, |standing| standing);
}

/// Each player's standing, as the log of their odds.
pub(crate) fn standings(position: &Position, standings: &mut [f32]) {
    for (player, standing) in position.rules().player_ids().zip(standings.iter_mut()) {
        *standing = POTENTIAL * position.potential(player);
    }
    for &threat in position.winning_cells() {
        standings[threat.player.index()] += threat_value(position, threat);
    }
}

/// A lone threat gets blocked. What wins against several blockers is threats on top of each other.
fn threat_value(position: &Position, WinningCell { cell, player }: WinningCell) -> f32 {
    let (at, row) = (|row| Cell::new(cell.column(), row), cell.row());
    let elevation = row - position.game().pile(cell.column());
    let stack =
        (row - elevation..row).rev().take_while(|&row| position.is_winning_cell(at(row))).count();
    let mut worth = if elevation > 0 { WAITING + ON_A_STACK * stack as f32 } else { 0.0 };
    let neighbours =
        [(elevation > 0).then(|| at(row - 1)), Some(at(row + 1))].into_iter().flatten();
    for neighbour in
        neighbours.filter(|&cell| elevation <= FAR_ABOVE && position.rules().contains(cell))
    {
        worth += match position.completes_run(neighbour, player) {
            true => PAIRED,
            false => NEARLY_PAIRED * position.support(neighbour, player).min(MOST_SUPPORT),
        };
    }
    worth / (1.0 + FADING * (elevation - stack) as f32)
}
