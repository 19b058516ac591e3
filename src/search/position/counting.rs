//! What a move and its undo change in the windows and the threats.

use std::cell::OnceCell;

use super::{Position, Tally, WinningCell};
use crate::rules::{Cell, Key, PlayerId, Replay, Square, Window};

impl Replay for Position {
    fn history(&self) -> &[Cell] {
        self.game.history()
    }

    fn play(&mut self, cell: Cell) {
        let fills_a_window = self.count_piece::<1>(cell, self.mover());
        if self.rules().is_exact() {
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
        if self.rules().is_exact() {
            self.count_flanks(cell, self.mover(), -1);
        }
        self.count_piece::<-1>(cell, self.mover());
        self.refresh_threats(cell);
    }
}

impl Position {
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
                    self.account(window, cell, before, after, SIGN);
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

    pub(super) fn is_flanked(&self, window: Window, player: PlayerId) -> bool {
        window.flanks(&self.rules()).any(|index| self.game.owner_at(index) == Some(player))
    }

    /// Books the change that filling `cell` makes to a live window, or takes it back.
    #[inline(always)]
    fn account(&mut self, window: Window, cell: Cell, before: Tally, after: Tally, sign: i16) {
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
    pub(super) fn count_window(&mut self, window: Window, tally: Tally, sign: i16) {
        let (owner, pieces) = (tally.owner().index(), tally.pieces());
        let worth = self.worth[pieces] * u32::from(pieces > 0 && self.is_promising(window));
        self.census[owner * self.worth.len() + pieces] += i32::from(sign);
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
    pub(super) fn count_gap(
        &mut self,
        window: Window,
        tally: Tally,
        played: Option<usize>,
        sign: i16,
    ) {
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

    pub(super) fn list_winning_cells(&mut self) {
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
