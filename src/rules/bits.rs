//! An accelerator for the usual game: two players and four in a row, on a board that fits a word.

use super::{Cell, DIRECTIONS, PlayerId, Rules, Setup, Surface};

/// Columns follow each other, with a spare bit on top of each so that no line wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bits {
    pieces: [u64; 2],
    stride: u32,
}

impl Bits {
    /// Names every rule, so that a new one doesn't compile until it is supported or refused.
    #[inline]
    pub fn new(rules: Rules) -> Option<Self> {
        let Setup {
            width,
            height,
            connect,
            players,
            placement: _,
            surface,
            exact,
            misere: _,
            renju: _,
            stones: _,
            first_stones: _,
        } = rules.setup();
        let stride = height + 1;
        // Two steps along a diagonal have to stay within the word.
        let fits = width * stride <= 64 && stride < 31;
        (fits && players == 2 && connect == 4 && surface == Surface::Flat && !exact)
            .then_some(Self { pieces: [0; 2], stride: stride as u32 })
    }

    #[inline]
    fn bit(&self, cell: Cell) -> u64 {
        1 << (cell.column() as u32 * self.stride + cell.row() as u32)
    }

    /// Puts a piece on a cell, or takes it off.
    #[inline]
    pub fn toggle(&mut self, cell: Cell, player: PlayerId) {
        self.pieces[player.index() % 2] ^= self.bit(cell);
    }

    #[inline]
    pub fn completes_run(&self, cell: Cell, player: PlayerId) -> bool {
        let (pieces, mut starts) = (self.pieces[player.index() % 2] | self.bit(cell), 0);
        for direction in DIRECTIONS {
            let step = direction.step_by_columns(self.stride);
            let pairs = pieces & pieces >> step;
            starts |= pairs & pairs >> (2 * step);
        }
        starts != 0
    }
}
