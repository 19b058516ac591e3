//! Whose turn it is.

use super::{PlayerId, Rules};

/// A ply is a number of moves played, and the move made then has the next number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnOrder {
    players: u8,
}

impl TurnOrder {
    #[inline]
    pub(super) fn new(rules: Rules) -> Self {
        Self { players: rules.players() as u8 }
    }

    #[inline]
    pub fn mover_at(self, ply: usize) -> PlayerId {
        PlayerId::new((ply % self.players()) as u8)
    }

    /// Who moves after `player`.
    #[inline]
    pub fn after(self, player: PlayerId) -> PlayerId {
        let next = (player.index() as u8).wrapping_add(1);
        PlayerId::new(if next == self.players { 0 } else { next })
    }

    /// How many turns a player has to wait while it is `mover`'s.
    #[inline]
    pub fn wait(self, mover: PlayerId, player: PlayerId) -> usize {
        let (mover, player) = (mover.index(), player.index());
        if player >= mover { player - mover } else { player + self.players() - mover }
    }

    /// How many moves it takes, from `mover`'s on, for a player to put down one or more pieces.
    #[inline]
    pub fn plies_to_place(self, mover: PlayerId, player: PlayerId, pieces: usize) -> usize {
        1 + self.wait(mover, player) + (pieces - 1) * self.players()
    }

    /// The most moves that any one player makes in this many plies.
    #[inline]
    pub fn most_moves(self, plies: usize) -> usize {
        plies.div_ceil(self.players())
    }

    #[inline]
    fn players(self) -> usize {
        self.players.into()
    }
}
