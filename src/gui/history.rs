//! What the window asks of a game's past.

use crate::rules::{Cell, Game, PlayerId};

/// The cell that a player filled last.
pub(super) fn latest_of(game: &Game, player: PlayerId) -> Option<Cell> {
    game.history().iter().copied().rfind(|&cell| game.owner(cell) == Some(player))
}
