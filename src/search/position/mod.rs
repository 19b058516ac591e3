//! A game with its windows and threats kept up to date, move by move.

mod counting;
mod follow_up;
mod forcing;
mod long_turn;
mod ranking;
mod setting_up;
mod static_bounds;
mod tactics;
mod tally;
#[cfg(test)]
mod tests;
mod threats;
mod urgency;
mod worth;

use std::cell::OnceCell;

use long_turn::Defence;
pub(crate) use ranking::{appeal, centrality, most_promising, ranked};
pub(crate) use static_bounds::{static_bounds, unblocked_bounds};
use tally::Tally;
pub use threats::{Threat, ThreatTracker};
pub(crate) use urgency::{BlockUrgency, block_due};

use crate::rules::{Cell, Game, Placement, PlayerId, Replay, Rules, Window};

/// An empty cell on which a player would complete a run, and so in misère lose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WinningCell {
    pub cell: Cell,
    pub player: PlayerId,
}

/// A move touches at most four times `connect` windows, whatever the board's size and the
/// number of players.
#[derive(Clone)]
pub(crate) struct Position {
    game: Game,
    key: u64,
    tallies: Vec<u32>,
    /// For each cell, how many windows lack only that cell.
    gaps: Vec<u16>,
    winning_cells: Vec<WinningCell>,
    /// Those of the winning cells that can be played now.
    threats: Vec<WinningCell>,
    /// Where a turn can have several pieces, the live windows that hold at least `close_pieces`,
    /// which one turn could fill. In no order.
    close_windows: Vec<Window>,
    close_pieces: usize,
    /// Where turns are planned, one for each ply up to this one.
    defences: Vec<OnceCell<Defence>>,
    /// For each player in turn, how many live windows hold 0, 1, 2… of their pieces. The empty
    /// windows are all counted under the first player.
    census: Vec<i32>,
    potentials: Vec<i64>,
    /// A window's worth, by the pieces in it.
    worth: Vec<u32>,
    /// The cells that a move has made or unmade winning cells. Kept to save an allocation.
    stale: Vec<Cell>,
}

impl Position {
    pub fn of(game: &Game) -> Self {
        let mut position = Self::at_start_of(game);
        position.replay(game.history());
        position
    }

    /// Catches up with a game, replaying only what differs.
    pub fn follow(&mut self, game: &Game) {
        if self.game.origin() != game.origin() {
            *self = Self::at_start_of(game);
        }
        self.replay(game.history());
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn rules(&self) -> Rules {
        self.game.rules()
    }

    pub fn ply(&self) -> usize {
        self.game.ply()
    }

    /// A hash of the pieces played, which tells apart the positions that have one origin.
    pub fn key(&self) -> u64 {
        self.key
    }

    pub fn mover(&self) -> PlayerId {
        self.game.turn()
    }

    /// Whose turn comes after the mover's.
    pub fn next_mover(&self) -> PlayerId {
        self.game.turn_order().after(self.mover())
    }

    pub fn threats(&self) -> &[WinningCell] {
        &self.threats
    }

    /// Everybody's winning cells, playable or not.
    pub fn winning_cells(&self) -> &[WinningCell] {
        &self.winning_cells
    }

    pub fn is_winning_cell(&self, cell: Cell) -> bool {
        self.gaps[self.rules().index(cell)] > 0
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.game.landing(self.rules().placement().move_to(cell)) == Ok(cell)
    }

    /// Whether playing here makes anybody's winning cell playable.
    #[inline]
    pub fn opens_threat(&self, cell: Cell) -> bool {
        self.opened_by(cell).is_some_and(|above| self.is_winning_cell(above))
    }

    /// A window's owner and pieces. A spoiled one counts as having more pieces than would fit.
    #[inline(always)]
    pub fn holding(&self, window: Window) -> (PlayerId, usize) {
        let (tally, too_many) = (Tally(self.tallies[window.id]), self.rules().connect() + 1);
        (
            tally.owner(),
            std::hint::select_unpredictable(tally.is_spoiled(), too_many, tally.pieces()),
        )
    }

    #[inline(always)]
    pub fn for_each_tally(&self, cell: Cell, mut visit: impl FnMut(Window, PlayerId, usize)) {
        self.rules().for_each_window(
            cell,
            #[inline(always)]
            |window| {
                let (owner, pieces) = self.holding(window);
                visit(window, owner, pieces);
            },
        );
    }

    /// The fewest pieces that would fill one of the player's windows, if any is left.
    #[inline]
    pub fn pieces_needed(&self, player: PlayerId) -> Option<usize> {
        let connect = self.rules().connect();
        let placed = self.game.starting_squares().len() + self.rules().most_moves(self.ply());
        let most_held = connect.min(placed);
        let counts = &self.census[player.index() * (connect + 1)..];
        let fullest = (1..=most_held).rev().find(|&pieces| counts[pieces] > 0);
        fullest.or((self.census[0] > 0).then_some(0)).map(|pieces| connect - pieces)
    }

    /// The cell that a move here makes playable.
    pub fn opened_by(&self, cell: Cell) -> Option<Cell> {
        let rules = self.rules();
        let above = Cell::new(cell.column(), cell.row() + 1);
        (rules.placement() == Placement::Gravity && rules.contains(above)).then_some(above)
    }

    #[inline]
    pub fn completes_run(&self, cell: Cell, player: PlayerId) -> bool {
        // No window holds a piece before a run of one is complete.
        if self.rules().connect() == 1 {
            return self.game.completes_run(cell, player);
        }
        self.is_winning_cell(cell) && self.winning_cells.contains(&WinningCell { cell, player })
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::of(&Game::default())
    }
}
