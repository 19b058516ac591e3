//! Estimates a position by playing on for a few moves, as plausible players would.

use super::candidates::Candidates;
use super::tree::share;
use super::{Position, Random};
use crate::rules::Cell;

/// Long enough for a few rounds of a five-player game, and for most tactics between two.
const PLIES: usize = 16;
/// A quiet move is the most promising of this many random candidates.
const SAMPLES: usize = 3;
/// Added to each player's potential, so that a small lead counts for little.
const EVEN_FOOTING: f32 = 2000.0;

/// Writes each player's share of the game into `shares`, and leaves the position as it was.
pub(super) fn play_out(
    position: &mut Position,
    candidates: &Candidates,
    random: &mut Random,
    shares: &mut [f32],
) {
    let (rules, start) = (position.rules(), position.ply());
    while position.ply() < start + PLIES && position.game().outcome().is_none() {
        match position.urgent_cell().or_else(|| quiet_move(position, candidates, random)) {
            Some(cell) => position.play(cell),
            None => break,
        }
    }
    for (player, slot) in rules.player_ids().zip(shares.iter_mut()) {
        *slot = match position.game().outcome() {
            Some(outcome) => share(rules, outcome, player),
            None => position.potential(player) + EVEN_FOOTING,
        };
    }
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|slot| *slot /= total);
    position.rewind(start);
}

fn quiet_move(position: &Position, candidates: &Candidates, random: &mut Random) -> Option<Cell> {
    let is_safe = |cell: &Cell| !position.hands_over_win(*cell);
    let mut legal = position.game().open_cells();
    (0..4 * SAMPLES)
        .filter_map(|_| candidates.sample(position, random).filter(is_safe))
        .take(SAMPLES)
        .map(|cell| (cell, position.promise(cell)))
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(cell, _)| cell)
        .or_else(|| legal.clone().find(is_safe))
        .or_else(|| legal.next())
}
