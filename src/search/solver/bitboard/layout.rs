//! A board's layout in bits, and lines on it. Columns follow each other, with a spare bit on top
//! of each so that no line wraps.

use super::bits::Bits;
use crate::rules::{Cell, DIRECTIONS, Game, Placement};

#[derive(Clone, Copy)]
pub(crate) struct Layout<B> {
    pub width: u32,
    /// The height and the spare bit.
    pub stride: u32,
    pub connect: u32,
    pub has_gravity: bool,
    /// Whether the left and right edges join.
    pub wraps: bool,
    pub is_misere: bool,
    /// The cells that are not blocked.
    pub board: B,
    pub bottom: B,
    /// The bottom row plus the blocks. Adding the pieces carries to the top of each pile.
    pub floor: B,
    /// The top row, and every second row under it.
    pub top_parity: B,
}

/// Windows, each as the bit of its first cell, for each direction.
#[derive(Clone, Copy)]
pub(crate) struct Windows<B>(pub [B; 4]);

impl<B: Bits> Layout<B> {
    pub fn new(game: &Game) -> Self {
        let rules = game.rules();
        let (width, stride) = (rules.width() as u32, rules.height() as u32 + 1);
        let bottom = (0..width).fold(B::NONE, |bits, column| bits | B::ONE.up(column * stride));
        let rows = |step| {
            (0..stride - 1).rev().step_by(step).fold(B::NONE, |bits, row| bits | bottom.up(row))
        };
        let whole = Self {
            width,
            stride,
            connect: rules.connect() as u32,
            has_gravity: rules.placement() == Placement::Gravity,
            wraps: rules.surface().joins_sides(),
            is_misere: rules.is_misere(),
            board: rows(1),
            bottom,
            floor: bottom,
            top_parity: rows(2),
        };
        let blocks = game.blocks().fold(B::NONE, |bits, cell| bits | whole.bit(cell));
        Self {
            board: whole.board & !blocks,
            floor: bottom.plus(blocks),
            top_parity: whole.top_parity & !blocks,
            ..whole
        }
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
        self.board & if self.has_gravity { filled.plus(self.floor) } else { !filled }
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
        let spare = self.bottom.up(self.stride - 1);
        let flags = marks.plus(spare.minus(self.bottom)) & spare;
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
                    windows[direction] & self.back(windows[direction], direction, more);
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
                cells[direction] = cells[direction] | self.ahead(cells[direction], direction, more);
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
                let here = self.back(pieces, direction, place);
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

    /// Pairs off cells of different columns from left to right, and returns the windows in which a
    /// pair lies side by side.
    #[inline(always)]
    pub fn with_a_pair(&self, cells: B) -> Windows<B> {
        let mut is_odd = cells;
        for doubling in 0..B::SIZE.ilog2() {
            is_odd = is_odd ^ is_odd.up(1 << doubling);
        }
        let mut windows = [B::NONE; 4];
        for direction in 0..4 {
            let pairs = cells & is_odd & cells.down(self.step(direction));
            for place in 0..self.connect - 1 {
                windows[direction] = windows[direction] | self.back(pairs, direction, place);
            }
        }
        Windows(windows)
    }

    /// The empty cells that would complete a run.
    #[inline(always)]
    pub fn threats(&self, pieces: B, empty: B) -> B {
        self.cover(self.nearly_full::<1>(self.within(pieces | empty), pieces)[0]) & empty
    }

    /// Moves cells some steps along their lines. On a cylinder that is a rotation, which leaves
    /// stray bits beyond the board.
    #[inline(always)]
    pub fn ahead(&self, cells: B, direction: usize, steps: u32) -> B {
        let places = steps * self.step(direction);
        cells.up(places) | cells.down(self.way_round(places)).when(self.goes_round(direction))
    }

    /// The same the other way, for cells that have no stray bits.
    #[inline(always)]
    pub fn back(&self, cells: B, direction: usize, steps: u32) -> B {
        let places = steps * self.step(direction);
        cells.down(places) | cells.up(self.way_round(places)).when(self.goes_round(direction))
    }

    #[inline(always)]
    fn goes_round(&self, direction: usize) -> bool {
        self.wraps && DIRECTIONS[direction].across != 0
    }

    #[inline(always)]
    fn way_round(&self, places: u32) -> u32 {
        (self.width * self.stride).wrapping_sub(places)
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
