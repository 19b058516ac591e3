//! What a player gets in misère, with no search, by always answering in the column just played.
//!
//! The *follower* then gets the upper cell of each pair. The columns with an odd number of empty
//! cells are paired off, and when the *leader* takes the lowest cell of one, the follower takes that
//! of its partner. A run of the follower's does no harm where it lies right on top of one of the
//! leader's, which is complete first. Steele and Larremore call this take-even.

use super::Position;
use crate::rules::{Cell, Placement, PlayerId, Square};
use crate::search::bounds::Bounds;

/// The strategy is checked after each move of a node, so where the width times the area is greater
/// than this, it would overrun a short search. Set by hand.
const MOST_WORK: usize = 125_000;

/// What the strategy proves, with the mover as the leader.
pub(super) fn follow_up_bounds(position: &Position, perspective: PlayerId) -> Option<Bounds> {
    let (rules, game, leader) = (position.rules(), position.game(), position.mover());
    let (width, height, follower) = (rules.width(), rules.height(), position.next_mover());
    // An exact run may yet be skipped, by filling a longer one's gap last.
    let applies = (rules.placement() == Placement::Gravity && width * rules.area() <= MOST_WORK)
        && (rules.longest_turn() == 1 && !rules.is_exact())
        && game.empty_cells().is_multiple_of(2)
        && position.erring != Some(follower);
    if !applies {
        return None;
    }
    // For each odd column, its lowest empty cell, the *base*, and the number of its pair.
    let mut bases = vec![None; width];
    let odd_columns = (0..width).filter(|&column| (height - game.pile(column)) % 2 == 1);
    for (count, column) in odd_columns.enumerate() {
        bases[column] = Some((rules.index(Cell::new(column, game.pile(column))), count / 2));
    }
    let pair_of =
        |index: usize| bases[index % width].filter(|base| base.0 == index).map(|base| base.1);
    // A base counts as the follower's, which is the worse case.
    let ends_with = |index: usize, player: PlayerId| match game.square_at(index) {
        Square::Empty => (height - index / width).is_multiple_of(2) == (player == leader),
        square => square == Square::Piece(player),
    };
    let mut leader_has_run = false;
    for window in (0..rules.area()).flat_map(|index| rules.windows_from(rules.cell(index))) {
        let cells = || window.cells(&rules);
        leader_has_run = leader_has_run || cells().all(|index| ends_with(index, leader));
        let is_preceded = |index: usize| index >= width && ends_with(index - width, leader);
        let pairs = || cells().filter_map(pair_of);
        if cells().all(|index| ends_with(index, follower))
            && !cells().all(is_preceded)
            && pairs().zip(pairs().skip(1)).all(|(one, next)| one != next)
        {
            return None;
        }
    }
    let drawn = Bounds { low: 0, high: 0, winner: None };
    Some(match leader_has_run {
        true => Bounds::won_by(game, perspective, follower, game.room() - 1),
        false if perspective == follower => drawn.floor(),
        false => drawn.ceiling(),
    })
}
