//! A game with its windows and threats kept up to date, move by move.

mod follow_up;
mod heuristic;
mod long_turn;
mod static_bounds;
mod tactics;
mod tally;
#[cfg(test)]
mod tests;
mod threats;

use std::cell::OnceCell;

pub(crate) use heuristic::{Weights, appeal, centrality, most_promising, ranked};
use long_turn::Defence;
pub(crate) use static_bounds::{static_bounds, unblocked_bounds};
pub(crate) use tactics::{BlockUrgency, block_due};
use tally::Tally;
pub use threats::{Threat, ThreatTracker};

use crate::rules::{
    Cell, DIRECTIONS, Game, Key, Placement, PlayerId, Replay, Rules, Square, Window,
};

const LARGEST_RECOUNTED: usize = 400;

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
    window_counts: Vec<i32>,
    potentials: Vec<i64>,
    /// A window's worth, by the pieces in it.
    worth: Vec<u32>,
    /// The cells that a move has made or unmade winning cells. Kept to save an allocation.
    stale: Vec<Cell>,
    /// A player who is taken not to know misère's follow-up strategy, so that no bound rests on it.
    pub erring: Option<PlayerId>,
}

impl Position {
    pub fn of(game: &Game) -> Self {
        let mut position = Self::at_start_of(game);
        position.replay(game.history());
        position
    }

    pub fn at_start_of(game: &Game) -> Self {
        let rules = game.rules();
        let mut window_counts = vec![0; rules.players() * (rules.connect() + 1)];
        window_counts[0] = rules.window_count() as i32;
        let close_pieces = match rules.longest_turn() {
            stones @ 2.. if !rules.is_misere() => rules.connect().saturating_sub(stones).max(1),
            _ => usize::MAX,
        };
        let mut position = Self {
            game: game.restarted(),
            key: 0,
            tallies: vec![0; rules.area() * DIRECTIONS.len()],
            gaps: vec![0; rules.area()],
            winning_cells: Vec::new(),
            threats: Vec::new(),
            close_windows: Vec::new(),
            close_pieces,
            defences: Vec::new(),
            window_counts,
            potentials: vec![0; rules.players()],
            worth: heuristic::window_worths(rules.connect()),
            stale: Vec::new(),
            erring: None,
        };
        position.defences.extend(position.plans_turns().then(Default::default));
        position.count_start(game);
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
        let counts = &self.window_counts[player.index() * (connect + 1)..];
        let fullest = (1..=most_held).rev().find(|&pieces| counts[pieces] > 0);
        fullest.or((self.window_counts[0] > 0).then_some(0)).map(|pieces| connect - pieces)
    }

    /// Whether the state that moves and undos have kept up equals that of a fresh position. It is for
    /// assertions, and passes a large board unchecked to keep them quick.
    pub fn matches_a_recount(&self) -> bool {
        let state = |position: &Self| {
            let Self { key, tallies, gaps, window_counts, potentials, .. } = position.clone();
            let mut lists = (
                position.winning_cells.clone(),
                position.threats.clone(),
                position.close_windows.clone(),
            );
            lists.0.sort();
            lists.1.sort();
            lists.2.sort();
            (key, tallies, gaps, window_counts, potentials, lists)
        };
        self.rules().area() > LARGEST_RECOUNTED || state(self) == state(&Self::of(&self.game))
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

impl Replay for Position {
    fn history(&self) -> &[Cell] {
        self.game.history()
    }

    fn play(&mut self, cell: Cell) {
        debug_assert!(self.is_open(cell), "{cell} is not a legal move");
        let fills_a_window = self.count_piece::<1>(cell, self.mover());
        if self.rules().is_exact_for(self.mover()) {
            self.count_flanks(cell, self.mover(), 1);
        }
        self.game.fill(cell, fills_a_window);
        if !self.defences.is_empty() {
            self.defences.push(OnceCell::new());
        }
        self.refresh_threats(cell);
    }

    fn undo(&mut self) {
        let Some(&cell) = self.game.history().last() else { return };
        self.game.undo();
        self.defences.pop();
        if self.rules().is_exact_for(self.mover()) {
            self.count_flanks(cell, self.mover(), -1);
        }
        self.count_piece::<-1>(cell, self.mover());
        self.refresh_threats(cell);
    }
}

/// The incremental updates of windows and threats.
impl Position {
    /// The start's pieces are all on the board at once, so each window is counted only when whole.
    fn count_start(&mut self, game: &Game) {
        let (rules, mut touched) = (game.rules(), Vec::new());
        for &(cell, square) in game.starting_squares() {
            rules.for_each_window(cell, |window| {
                let tally = Tally(self.tallies[window.id]);
                touched.extend(tally.is_empty().then_some(window));
                self.tallies[window.id] = match square {
                    Square::Piece(player) => tally.with(player).0,
                    _ => Tally::BLOCKED.0,
                };
            });
        }
        self.window_counts[0] -= touched.len() as i32;
        for window in touched {
            let tally = Tally(self.tallies[window.id]);
            if rules.is_exact_for(tally.owner()) && self.is_flanked(window, tally.owner()) {
                self.tallies[window.id] = tally.spoiled().0;
            } else if !tally.is_spoiled() {
                self.count_window(window, tally, 1);
                self.count_gap(window, tally, None, 1);
            }
        }
        self.list_winning_cells();
    }

    fn lacks_one(&self, tally: Tally) -> bool {
        !tally.is_spoiled() && tally.pieces() > 0 && tally.pieces() + 1 == self.rules().connect()
    }

    /// Adds a player's piece to the windows through a cell, or with a `SIGN` of -1
    /// takes it out. The cell is empty on the board either way. Returns whether it fills a window.
    #[inline(always)]
    fn count_piece<const SIGN: i16>(&mut self, cell: Cell, player: PlayerId) -> bool {
        let (rules, mut fills_a_window) = (self.rules(), false);
        self.key ^= Key::bits_of_square(cell, Square::Piece(player)) as u64;
        rules.for_each_window(
            cell,
            #[inline(always)]
            |window| {
                let old = Tally(self.tallies[window.id]);
                let new = if SIGN > 0 { old.with(player) } else { old.without(player) };
                self.tallies[window.id] = new.0;
                let (before, after) = if SIGN > 0 { (old, new) } else { (new, old) };
                if !before.is_spoiled() {
                    self.count_change(window, cell, before, after, SIGN);
                    fills_a_window |= after.pieces() == rules.connect();
                }
            },
        );
        fills_a_window
    }

    /// Where runs must be exact, a piece at either end of its player's window spoils that. Here it is
    /// either the new piece, or one beside a window in which the new piece is the first.
    #[inline(never)]
    fn count_flanks(&mut self, cell: Cell, player: PlayerId, sign: i16) {
        let (rules, played) = (self.rules(), self.rules().index(cell));
        let spoil = |position: &mut Self, window: Window| {
            let old = Tally(position.tallies[window.id]);
            if old.is_empty() || old.owner() != player {
                return;
            }
            let new = if sign > 0 { old.spoiled() } else { old.unspoiled() };
            position.tallies[window.id] = new.0;
            let unflanked = if sign > 0 { old } else { new };
            if !unflanked.is_spoiled() {
                position.count_window(window, unflanked, -sign);
                position.count_gap(window, unflanked, Some(played), -sign);
            }
        };
        rules.windows_beside(cell).for_each(|window| spoil(self, window));
        rules.for_each_window(cell, |window| {
            if Tally(self.tallies[window.id]).pieces() == 1 && self.is_flanked(window, player) {
                spoil(self, window);
            }
        });
    }

    pub fn is_flanked(&self, window: Window, player: PlayerId) -> bool {
        window.flanks(&self.rules()).any(|index| self.game.owner_at(index) == Some(player))
    }

    /// Counts the change that filling `cell` makes to a live window, or takes it back.
    #[inline(always)]
    fn count_change(&mut self, window: Window, cell: Cell, before: Tally, after: Tally, sign: i16) {
        self.count_window(window, before, -sign);
        if !after.is_spoiled() {
            self.count_window(window, after, sign);
        }
        let played = self.rules().index(cell);
        if self.lacks_one(before) {
            self.gaps[played] = self.gaps[played].wrapping_add_signed(-sign);
            self.stale.push(cell);
        } else {
            self.count_gap(window, after, Some(played), sign);
        }
    }

    #[inline(always)]
    fn count_window(&mut self, window: Window, tally: Tally, sign: i16) {
        let (owner, pieces) = (tally.owner().index(), tally.pieces());
        let worth = self.worth[pieces] * u32::from(pieces > 0 && self.is_promising(window));
        self.window_counts[owner * self.worth.len() + pieces] += i32::from(sign);
        self.potentials[owner] += i64::from(sign) * i64::from(worth);
        if pieces >= self.close_pieces {
            self.count_close_window(window, sign);
        }
    }

    #[inline(never)]
    fn count_close_window(&mut self, window: Window, sign: i16) {
        if sign > 0 {
            self.close_windows.push(window);
        } else if let Some(place) = self.close_windows.iter().rposition(|&close| close == window) {
            self.close_windows.swap_remove(place);
        }
    }

    /// Counts the one cell that a window lacks, if it lacks no more. `played` is as good as filled.
    #[inline(always)]
    fn count_gap(&mut self, window: Window, tally: Tally, played: Option<usize>, sign: i16) {
        let is_gap = |&index: &usize| Some(index) != played && self.game.owner_at(index).is_none();
        if self.lacks_one(tally)
            && let Some(gap) = window.cells(&self.rules()).find(is_gap)
        {
            self.gaps[gap] = self.gaps[gap].wrapping_add_signed(sign);
            self.stale.push(self.rules().cell(gap));
        }
    }

    fn refresh_threats(&mut self, moved: Cell) {
        if !self.stale.is_empty() || self.opens_threat(moved) {
            self.list_winning_cells();
        }
    }

    fn list_winning_cells(&mut self) {
        let rules = self.rules();
        while let Some(cell) = self.stale.pop() {
            self.winning_cells.retain(|threat| threat.cell != cell);
            if !self.is_winning_cell(cell) {
                continue;
            }
            let others = self.winning_cells.len();
            rules.for_each_window(
                cell,
                #[inline(always)]
                |window| {
                    let tally = Tally(self.tallies[window.id]);
                    let threat = WinningCell { cell, player: tally.owner() };
                    if self.lacks_one(tally) && !self.winning_cells[others..].contains(&threat) {
                        self.winning_cells.push(threat);
                    }
                },
            );
        }
        let is_open = |threat: &&WinningCell| {
            rules.placement().allows(threat.cell, self.game.pile(threat.cell.column()))
        };
        self.threats.clear();
        self.threats.extend(self.winning_cells.iter().filter(is_open));
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::of(&Game::default())
    }
}
