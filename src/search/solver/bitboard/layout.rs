//! A board's layout in bits, and lines on it. Columns follow each other, with a spare bit on top
//! of each so that no line wraps.

use super::bits::Bits;
use crate::rules::{Cell, DIRECTIONS, Placement, Rules};

#[derive(Clone, Copy)]
pub(crate) struct Layout<B> {
    pub width: u32,
    /// The height and the spare bit.
    pub stride: u32,
    pub connect: u32,
    pub has_gravity: bool,
    pub board: B,
    pub bottom: B,
    /// The top row, and every second row under it.
    pub top_parity: B,
}

/// Windows, each as the bit of its first cell, for each direction.
#[derive(Clone, Copy)]
pub(crate) struct Windows<B>(pub [B; 4]);

impl<B: Bits> Layout<B> {
    pub fn new(rules: Rules) -> Self {
        let (width, stride) = (rules.width() as u32, rules.height() as u32 + 1);
        let bottom = (0..width).fold(B::NONE, |bits, column| bits | B::ONE.up(column * stride));
        let rows = |step| {
            (0..stride - 1).rev().step_by(step).fold(B::NONE, |bits, row| bits | bottom.up(row))
        };
        let (connect, has_gravity) =
            (rules.connect() as u32, rules.placement() == Placement::Gravity);
        Self { width, stride, connect, has_gravity, board: rows(1), bottom, top_parity: rows(2) }
    }

    pub fn bit(&self, cell: Cell) -> B {
        B::ONE.up(cell.column() as u32 * self.stride + cell.row() as u32)
    }

    pub fn cell(&self, bits: B) -> Cell {
        let index = bits.first_index();
        Cell::new((index / self.stride) as usize, (index % self.stride) as usize)
    }

    pub fn mirrored(&self, bits: B) -> B {
        let column = B::ONE.up(self.stride).minus(B::ONE);
        (0..self.width)
            .fold(B::NONE, |mirror, x| mirror.up(self.stride) | bits.down(x * self.stride) & column)
    }

    /// The cells that can be played.
    #[inline(always)]
    pub fn open(&self, filled: B) -> B {
        self.board & if self.has_gravity { filled.plus(self.bottom) } else { !filled }
    }

    /// The moves that don't lose at once to a rival with these winning cells.
    #[inline(always)]
    pub fn safe_moves(&self, filled: B, rival_threats: B) -> B {
        let open = self.open(filled);
        let forced = open & rival_threats;
        let moves = if forced.any() { forced.when(!forced.without_first().any()) } else { open };
        moves & !rival_threats.down(1).when(self.has_gravity)
    }

    /// In each column, the cells up to and including the lowest mark, or all if it has none.
    #[inline(always)]
    pub fn up_to(&self, marks: B) -> B {
        let stops = marks | self.bottom.up(self.stride - 1);
        (stops ^ stops.minus(self.bottom)) & self.board
    }

    /// The whole of each column that has a mark.
    #[inline(always)]
    pub fn columns_of(&self, marks: B) -> B {
        let flags = marks.plus(self.board) & !self.board;
        flags.minus(flags.down(self.stride - 1))
    }

    /// The windows that lie wholly in a set.
    #[inline(always)]
    pub fn within(&self, cells: B) -> Windows<B> {
        let mut windows = [cells; 4];
        for direction in 0..4 {
            let mut length = 1;
            while length < self.connect {
                let more = length.min(self.connect - length);
                windows[direction] =
                    windows[direction] & windows[direction].down(more * self.step(direction));
                length += more;
            }
        }
        Windows(windows)
    }

    /// The cells of some windows.
    #[inline(always)]
    pub fn cover(&self, windows: Windows<B>) -> B {
        let [a, b, c, d] = self.covers(windows);
        a | b | c | d
    }

    /// The same for each direction.
    #[inline(always)]
    pub fn covers(&self, Windows(mut cells): Windows<B>) -> [B; 4] {
        for direction in 0..4 {
            let mut length = 1;
            while length < self.connect {
                let more = length.min(self.connect - length);
                cells[direction] =
                    cells[direction] | cells[direction].up(more * self.step(direction));
                length += more;
            }
        }
        cells
    }

    /// Of a player's live windows, those that lack at most one piece, two, and so on.
    #[inline(always)]
    pub fn nearly_full<const N: usize>(&self, live: Windows<B>, pieces: B) -> [Windows<B>; N] {
        let mut result = [live; N];
        for direction in 0..4 {
            let (mut full, mut lacking) = (!B::NONE, [!B::NONE; N]);
            for place in 0..self.connect {
                let here = pieces.down(place * self.step(direction));
                let mut fewer = full;
                full = full & here;
                for gaps in 0..N {
                    (fewer, lacking[gaps]) = (lacking[gaps], lacking[gaps] & here | fewer);
                }
            }
            for gaps in 0..N {
                result[gaps].0[direction] = live.0[direction] & lacking[gaps];
            }
        }
        result
    }

    /// The empty cells that would complete a run.
    #[inline(always)]
    pub fn threats(&self, pieces: B, empty: B) -> B {
        self.cover(self.nearly_full::<1>(self.within(pieces | empty), pieces)[0]) & empty
    }

    #[inline(always)]
    pub fn step(&self, direction: usize) -> u32 {
        DIRECTIONS[direction].step_by_columns(self.stride)
    }
}

impl<B: Bits> Windows<B> {
    #[inline(always)]
    pub fn any(self) -> bool {
        let [a, b, c, d] = self.0;
        (a | b | c | d).any()
    }

    #[inline(always)]
    pub fn count(self) -> i32 {
        self.wide_count() as i32
    }

    #[inline(always)]
    pub fn wide_count(self) -> u64 {
        let [a, b, c, d] = self.0;
        a.wide_count() + b.wide_count() + c.wide_count() + d.wide_count()
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a & e, b & f, c & g, d & h])
    }
}
