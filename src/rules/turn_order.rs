//! Whose turn it is.

use super::{PlayerId, Rules};

/// Who moves, and how many pieces they place before the next player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TurnState {
    pub player: PlayerId,
    pub left: u8,
}

impl TurnState {
    /// The state before the last move, which `player` made.
    #[inline]
    pub(super) fn before(self, player: PlayerId) -> Self {
        Self { player, left: if player == self.player { self.left + 1 } else { 1 } }
    }
}

/// A ply is a number of moves played, and the move made then has the next number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnOrder {
    players: u8,
    stones: u8,
}

impl Rules {
    #[inline]
    pub(crate) fn turn_order(&self) -> TurnOrder {
        TurnOrder { players: self.players() as u8, stones: self.stones() as u8 }
    }

    /// The players in the order of their turns, beginning with one of them.
    pub fn players_from(&self, first: PlayerId) -> impl Iterator<Item = PlayerId> + use<> {
        let players = self.players();
        (0..players).map(move |wait| PlayerId::new(((first.index() + wait) % players) as u8))
    }

    /// Whose turn comes after a player's.
    pub fn player_after(&self, player: PlayerId) -> PlayerId {
        self.turn_order().after(player)
    }

    /// The turn on an empty board.
    #[inline]
    pub(super) fn first_turn(&self) -> TurnState {
        TurnState { player: PlayerId::FIRST, left: self.first_stones() as u8 }
    }

    /// The most pieces that any turn has.
    #[inline]
    pub fn longest_turn(&self) -> usize {
        self.stones().max(self.first_stones())
    }

    /// No player makes more moves than this in so many plies. With one piece a turn, one does.
    #[inline]
    pub(crate) fn most_moves(&self, plies: usize) -> usize {
        plies.div_ceil(self.players()) + 2 * (self.longest_turn() - 1)
    }
}

impl TurnOrder {
    /// Whose turn comes after `player`'s.
    #[inline]
    pub fn after(self, player: PlayerId) -> PlayerId {
        let next = (player.index() as u8).wrapping_add(1);
        PlayerId::new(if next == self.players { 0 } else { next })
    }

    /// The state one move on.
    #[inline]
    pub fn next(self, turn: TurnState) -> TurnState {
        match turn.left {
            1 => TurnState { player: self.after(turn.player), left: self.stones },
            left => TurnState { left: left - 1, ..turn },
        }
    }

    /// The state any number of moves on.
    #[inline]
    pub(super) fn advance(self, turn: TurnState, plies: usize) -> TurnState {
        let Some(later) = plies.checked_sub(turn.left.into()) else {
            return TurnState { left: turn.left - plies as u8, ..turn };
        };
        let turns = later / self.stones() % self.players();
        TurnState {
            player: PlayerId::new(((turn.player.index() + 1 + turns) % self.players()) as u8),
            left: (self.stones() - later % self.stones()) as u8,
        }
    }

    /// How many turns a player has to wait while it is `mover`'s.
    #[inline]
    pub fn wait(self, mover: PlayerId, player: PlayerId) -> usize {
        let (mover, player) = (mover.index(), player.index());
        if player >= mover { player - mover } else { player + self.players() - mover }
    }

    /// How many pieces a player puts down in this many moves.
    pub fn pieces_placed(self, turn: TurnState, player: PlayerId, plies: usize) -> usize {
        let (now, lead) = self.before_whole_turn(turn, player);
        let (later, round) = (plies.saturating_sub(lead), self.players() * self.stones());
        now.min(plies) + later / round * self.stones() + (later % round).min(self.stones())
    }

    /// How many moves it takes for a player to put down one or more pieces.
    #[inline]
    pub fn plies_to_place(self, turn: TurnState, player: PlayerId, pieces: usize) -> usize {
        let (now, lead) = self.before_whole_turn(turn, player);
        let Some(others) = pieces.checked_sub(now + 1) else { return pieces };
        let turns = if self.stones == 1 { others } else { others / self.stones() };
        lead + turns * (self.players() - 1) * self.stones() + others + 1
    }

    /// The pieces that a player has left in this turn, and the moves before their next one.
    #[inline]
    fn before_whole_turn(self, turn: TurnState, player: PlayerId) -> (usize, usize) {
        let (left, between) = (turn.left.into(), self.wait(self.after(turn.player), player));
        (if player == turn.player { left } else { 0 }, left + between * self.stones())
    }

    #[inline]
    fn players(self) -> usize {
        self.players.into()
    }

    #[inline]
    fn stones(self) -> usize {
        self.stones.into()
    }
}
