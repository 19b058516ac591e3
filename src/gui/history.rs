//! What the window asks of a game's past.

use crate::rules::{Cell, Game, PlayerId};

/// The cell that a player filled last.
pub(super) fn latest_of(game: &Game, player: PlayerId) -> Option<Cell> {
    let players = game.rules().players();
    let rounds = game.ply().checked_sub(player.number())? / players;
    Some(game.history()[rounds * players + player.index()])
}

/// Takes a position from some game back or on, to where that game was after `ply` moves.
pub(super) fn go_to(position: &mut Game, game: &Game, ply: usize) {
    while position.ply() > ply {
        position.undo();
    }
    for &cell in &game.history()[position.ply()..ply] {
        position.play(game.rules().placement().move_to(cell)).expect("the game had this move here");
    }
}
