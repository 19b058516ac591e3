//! An accelerator for batches: a game under gravity on [`Bits`], with nothing on the heap.

use super::bits::Bits;
use super::encoding::mark_equal;
use super::turn_order::TurnState;
use super::{Cell, Game, Outcome, Placement, PlayerId, Rules, Square};

/// More than any board with [`Bits`] has.
const CELLS: usize = 64;
const BLOCKED: u8 = u8::MAX;

/// A two-player game of four in a row, in fixed arrays. Its rules are passed in, so that a loop over
/// many games reads them once. Indices are taken modulo `CELLS` only to spare the bounds checks.
#[derive(Clone, Copy, Debug)]
pub(super) struct CompactGame {
    bits: Bits,
    turn: TurnState,
    empty_cells: u8,
    /// The owner's number, 0 or `BLOCKED`.
    cells: [u8; CELLS],
    piles: [u8; CELLS],
    /// The history: each move's column, indexed by the number of cells that were empty after it.
    columns: [u8; CELLS],
}

impl CompactGame {
    /// An unfinished game, if its rules allow.
    pub fn of(game: &Game) -> Option<Self> {
        let rules = game.rules();
        let mut compact = Self {
            bits: Bits::new(rules).filter(|_| rules.placement() == Placement::Gravity)?,
            turn: game.turn_state(),
            empty_cells: game.empty_cells() as u8,
            cells: [0; CELLS],
            piles: [0; CELLS],
            columns: [0; CELLS],
        };
        for (cell, square) in game.squares() {
            compact.piles[cell.column()] += 1;
            compact.cells[rules.index(cell)] = BLOCKED;
            if let Square::Piece(player) = square {
                compact.put_piece(rules, cell, player);
            }
        }
        Some(compact)
    }

    /// The game that it has become, given the one that it was made of.
    pub fn to_game(self, start: &Game) -> Game {
        let mut game = start.clone();
        for &column in self.columns[self.empty_cells.into()..start.empty_cells()].iter().rev() {
            game.play_legal_action(column.into());
        }
        game
    }

    #[inline(always)]
    pub fn turn(&self) -> PlayerId {
        self.turn.player
    }

    /// Plays in a column that has room. Returns whether it still has, and the outcome.
    #[inline(always)]
    pub fn play(&mut self, rules: Rules, column: usize) -> (bool, Option<Outcome>) {
        let (column, player) = (column % CELLS, self.turn.player);
        let cell = Cell::new(column, self.piles[column].into());
        let has_run = self.bits.completes_run(cell, player);
        self.put_piece(rules, cell, player);
        self.piles[column] += 1;
        self.empty_cells -= 1;
        self.columns[usize::from(self.empty_cells) % CELLS] = column as u8;
        self.turn = rules.turn_order().next(self.turn);
        let outcome = rules.verdict(has_run.then_some(player), self.empty_cells == 0);
        (cell.row() + 1 < rules.height(), outcome)
    }

    #[inline(always)]
    pub fn write_planes(&self, rules: Rules, planes: &mut [u8]) {
        let (cells, mover) = (&self.cells[..rules.area() % CELLS], self.turn.player.number() as u8);
        for (index, number) in [mover, 3 - mover, 0].into_iter().enumerate() {
            mark_equal(cells, number, &mut planes[index * cells.len()..]);
        }
    }

    #[inline(always)]
    fn put_piece(&mut self, rules: Rules, cell: Cell, player: PlayerId) {
        self.cells[rules.index(cell) % CELLS] = player.number() as u8;
        self.bits.toggle(cell, player);
    }
}
