//! A fast two-player board that knows what each player would make on each empty cell.

use std::ops::Range;

use super::network::{Accumulator, Network, Row};
use super::pattern::{BLACK_SHAPES, CellShape, CellShapes, Patterns, RUNS, SHAPES, reach, threes};
use super::rays::Rays;
use super::strips::{Side, Strips};
use crate::rules::{
    Cell, Game, Origin, Placement, PlayerId, Replay, Rules, Square, Surface, shared_plies,
};
use crate::search::vector::vector;

/// Each move played keeps some hundreds of bytes for its undo, and slows every node.
const LONGEST_GAME: usize = 10_000;
/// Catching up looks at the clock after this many moves.
const MOVES_PER_POLL: usize = 64;

/// More than the cells that one move can change.
const MOST_CHANGES: usize = 42;

/// The fixed-point bits of `reciprocal`, enough to divide any cell's index by the width exactly.
const RECIPROCAL_BITS: u32 = 40;

/// A cell's index.
pub(crate) type CellIndex = usize;
/// Stands for a side where a cell is blocked, and then reads as the board's edge does.
const NEITHER: Side = 2;

/// Each side's patterns on the four lines, with four bits to each, and then each side's shape. Plain
/// numbers, so that an empty board is untouched memory.
type CellPatterns = [[u16; 2]; 2];

#[derive(Clone, Copy)]
struct Change {
    place: u32,
    old: CellPatterns,
    shapes: [CellShape; 2],
}

/// What an undo restores at one stroke.
#[derive(Clone, Debug, Default, PartialEq)]
struct Totals {
    key: u64,
    /// How many cells give each side at least a four, at least a fork, and a five.
    counts: [[u32; 3]; 2],
    newest_five: [CellIndex; 2],
    /// The columns within a run's length of a piece.
    columns: Range<usize>,
    changes: usize,
    near: usize,
}

/// A move costs time in proportion to the run length, whatever the board's size.
#[derive(Clone)]
pub(crate) struct PatternBoard {
    pub rules: Rules,
    pub network: &'static Network,
    pub mover: Side,
    /// One over the width, in fixed point.
    reciprocal: u64,
    shapes: [&'static CellShapes; 2],
    patterns: Patterns,
    strips: Strips,
    /// Only with free placement. `update_rays` brings them up to date when moves are listed.
    rays: Rays,
    /// One more than the side that fills each cell, or else 0.
    owners: Vec<u8>,
    piles: Vec<u16>,
    cell_patterns: Vec<CellPatterns>,
    /// With free placement, every cell that has had a pattern, so that no search has to scan the board.
    near: Vec<u32>,
    is_near: Vec<bool>,
    totals: Totals,
    origin: Origin,
    /// The start's cells, and from `first_move` on those played.
    filled: Vec<Cell>,
    first_move: usize,
    /// The totals before each of them.
    earlier: Vec<Totals>,
    changes: Vec<Change>,
    /// With free placement, the network's accumulator after each filled cell, for either side to move.
    /// It lags until it is needed.
    sums: Vec<[Accumulator; 2]>,
}

impl PatternBoard {
    /// With longer runs, matches show that the tree is stronger.
    pub fn supports(game: &Game) -> bool {
        let rules = game.rules();
        let fits_placement = match rules.placement() {
            Placement::Free => rules.is_renju() || rules.with_exact(false).is_plain(),
            Placement::Gravity => rules.is_plain() && rules.connect() < *RUNS.end(),
        };
        (fits_placement && rules.players() == 2)
            && RUNS.contains(&rules.connect())
            && rules.area() - game.empty_cells() <= LONGEST_GAME
    }

    pub fn new(rules: Rules, network: &'static Network) -> Self {
        Self {
            rules,
            network,
            mover: 0,
            reciprocal: (1_u64 << RECIPROCAL_BITS).div_ceil(rules.width() as u64),
            shapes: [if rules.is_renju() { &BLACK_SHAPES } else { &SHAPES }, &SHAPES],
            patterns: Patterns::new(rules),
            strips: Strips::new(rules),
            rays: if rules.placement() == Placement::Free {
                Rays::new(rules)
            } else {
                Rays::default()
            },
            owners: vec![0; rules.area()],
            piles: vec![0; rules.width()],
            cell_patterns: vec![[[0; 2]; 2]; rules.area()],
            near: Vec::new(),
            is_near: vec![false; rules.area()],
            totals: Totals::default(),
            origin: rules.into(),
            filled: Vec::new(),
            first_move: 0,
            earlier: Vec::new(),
            changes: Vec::new(),
            sums: Vec::new(),
        }
    }

    /// Follows a game under the same rules while `has_time` says so, and returns whether it got there.
    pub fn catch_up(&mut self, game: &Game, mut has_time: impl FnMut() -> bool) -> bool {
        if self.origin != game.origin() {
            self.set_up(game);
        }
        self.rewind(shared_plies(self.history(), game.history()));
        let mut batches = game.history()[self.history().len()..].chunks(MOVES_PER_POLL);
        while let Some(batch) = batches.next() {
            batch.iter().for_each(|&cell| self.play(cell));
            if batches.len() > 0 && !has_time() {
                return false;
            }
        }
        true
    }

    fn set_up(&mut self, game: &Game) {
        let (start, first_mover) = (game.starting_squares(), game.mover_at(0));
        let (origin, first_move) = (game.origin(), start.len());
        *self = Self { origin, first_move, ..Self::new(self.rules, self.network) };
        for &(cell, square) in start {
            let side = match square {
                Square::Piece(player) => player.index(),
                _ => NEITHER,
            };
            self.fill(self.rules.index(cell), side);
        }
        // From another start, the same pieces may have the other side to move.
        if self.mover != first_mover.index() {
            (self.mover, self.totals.key) = (first_mover.index(), !self.totals.key);
        }
    }

    #[inline]
    pub fn has_gravity(&self) -> bool {
        self.rules.placement() == Placement::Gravity
    }

    /// How many cells are filled, as if the start's had been moves.
    #[inline]
    pub fn ply(&self) -> usize {
        self.filled.len()
    }

    #[inline]
    pub fn key(&self) -> u64 {
        self.totals.key
    }

    /// As `Rules::cell`, without its slow division.
    #[inline(always)]
    pub fn cell(&self, place: CellIndex) -> Cell {
        let row = ((place as u64 * self.reciprocal) >> RECIPROCAL_BITS) as usize;
        Cell::new(place - row * self.rules.width(), row)
    }

    /// The key after a move.
    #[inline]
    pub fn key_after(&self, place: CellIndex) -> u64 {
        self.totals.key ^ mix(2 * place + self.mover)
    }

    /// The move before the last `age` ones.
    #[inline]
    pub fn recent(&self, age: usize) -> Option<Cell> {
        Some(self.filled[self.ply().checked_sub(age + 1)?])
    }

    /// Nothing, on a cell that is taken.
    #[inline]
    pub fn shape(&self, place: CellIndex, side: Side) -> CellShape {
        CellShape::from_number(self.cell_patterns[place][1][side])
    }

    /// Whether a side is Black in Renju.
    #[inline(always)]
    pub fn can_foul(&self, side: Side) -> bool {
        self.rules.is_renju() && side == PlayerId::FIRST.index()
    }

    /// Whether a cell would be a foul of Black's if all its threes were real.
    #[inline(always)]
    pub fn looks_forbidden(&self, place: CellIndex) -> bool {
        let shape = self.shape(place, 0);
        shape == CellShape::FOUL || (shape < CellShape::FOUL && threes(self.lines(place, 0)) > 1)
    }

    /// Whether the mover would lose by playing on an empty cell.
    #[inline(always)]
    pub fn is_forbidden(&self, place: CellIndex) -> bool {
        let square = |at: CellIndex| match self.owners[at] {
            0 => Square::Empty,
            1 => Square::Piece(PlayerId::FIRST),
            _ => Square::Blocked,
        };
        (self.can_foul(self.mover) && self.looks_forbidden(place))
            && self.rules.foul_on(place, square).is_some()
    }

    /// The index of a side's shape among the network's features. Black has its own in Renju.
    #[inline(always)]
    pub fn feature(&self, shape: CellShape, side: Side) -> usize {
        shape.index() + usize::from(self.can_foul(side)) * CellShape::COUNT
    }

    /// The patterns on the four lines, with four bits to each.
    #[inline(always)]
    pub fn lines(&self, place: CellIndex, side: Side) -> u16 {
        self.cell_patterns[place][0][side % 2]
    }

    /// The pattern on one line, as a number.
    #[inline]
    pub fn pattern(&self, place: CellIndex, side: Side, direction: usize) -> u16 {
        self.lines(place, side) >> (4 * direction) & 15
    }

    /// How many cells give a side at least a four, at least a fork, and a five.
    #[inline]
    pub fn counts(&self, side: Side) -> [u32; 3] {
        self.totals.counts[side]
    }

    #[inline(always)]
    pub fn sums(&mut self) -> Accumulator {
        for ply in self.sums.len()..self.ply() {
            let end = self.earlier.get(ply + 1).map_or(self.changes.len(), |next| next.changes);
            let mut gains = [Row::default(); 2];
            for change in &self.changes[self.earlier[ply].changes..end] {
                let old = self.hidden_vectors(change.old[1].map(CellShape::from_number));
                let new = self.hidden_vectors(change.shapes);
                for side in 0..2 {
                    gains[side] = gains[side].plus(&new[side].minus(&old[side]));
                }
            }
            let mut sums = self.sums.last().copied().unwrap_or_default();
            for side in 0..2 {
                sums[side] = vector(|unit| sums[side][unit] + i32::from(gains[side].0[unit]));
            }
            self.sums.push(sums);
        }
        self.sums.last().map_or_else(Accumulator::default, |sums| sums[self.mover])
    }

    #[inline(always)]
    fn hidden_vectors(&self, [first, second]: [CellShape; 2]) -> [Row; 2] {
        self.network.hidden_vectors([self.feature(first, 0), self.feature(second, 1)])
    }

    /// Brings up to date what only the moves' features need.
    #[inline]
    pub fn update_rays(&mut self) {
        while self.rays.ply < self.ply() && !self.has_gravity() {
            let cell = self.filled[self.rays.ply];
            self.rays.toggle(
                self.rules,
                cell,
                usize::from(self.owners[self.rules.index(cell)] - 1),
            );
            self.rays.ply += 1;
        }
    }

    #[inline(always)]
    pub fn rays(&self, place: CellIndex, cell: Cell) -> [u8; 8] {
        debug_assert_eq!(self.rays.ply, self.ply());
        self.rays.seen_by(self.mover, place, cell)
    }

    /// The cells that have or once had a pattern, oldest first.
    #[inline]
    pub fn near(&self) -> impl DoubleEndedIterator<Item = CellIndex> + Clone {
        self.near.iter().map(|&place| place as CellIndex)
    }

    #[inline]
    pub fn near_count(&self) -> usize {
        self.near.len()
    }

    pub fn five(&self, side: Side) -> Option<CellIndex> {
        let likeliest = std::iter::once(self.totals.newest_five[side]);
        likeliest.chain(self.near().rev()).find(|&place| self.shape(place, side) == CellShape::FIVE)
    }

    #[inline]
    pub fn columns(&self) -> Range<usize> {
        self.totals.columns.clone()
    }

    pub fn has_pile_near(&self, column: usize) -> bool {
        self.rules.columns_near(column, self.rules.connect() - 1).any(|near| self.piles[near] > 0)
    }

    /// A column's empty cells under gravity, lowest first.
    #[inline]
    pub fn column(
        &self,
        column: usize,
    ) -> impl ExactSizeIterator<Item = CellIndex> + Clone + use<> {
        let width = self.rules.width();
        (usize::from(self.piles[column])..self.rules.height()).map(move |row| row * width + column)
    }

    /// Under gravity, the cells that can be played near the pieces.
    #[inline]
    pub fn tops(&self) -> impl Iterator<Item = CellIndex> + Clone {
        self.columns().filter_map(|column| self.column(column).next())
    }

    /// What a side would make right above a cell.
    #[inline]
    pub fn shape_above(&self, place: CellIndex, side: Side) -> CellShape {
        self.cell_patterns
            .get(place + self.rules.width())
            .map_or(CellShape::NOTHING, |patterns| CellShape::from_number(patterns[1][side]))
    }

    pub fn is_open(&self, place: CellIndex) -> bool {
        let is_supported =
            || place < self.rules.width() || self.owners[place - self.rules.width()] > 0;
        self.owners.get(place) == Some(&0) && (!self.has_gravity() || is_supported())
    }

    pub fn put(&mut self, place: CellIndex) {
        debug_assert!(self.is_open(place));
        self.fill(place, self.mover);
    }

    #[inline(always)]
    fn fill(&mut self, place: CellIndex, side: Side) {
        let (cell, reach) = (self.cell(place), reach(self.rules));
        (self.totals.changes, self.totals.near) = (self.changes.len(), self.near.len());
        self.filled.push(cell);
        self.earlier.push(self.totals.clone());
        self.owners[place] = side as u8 + 1;
        self.piles[cell.column()] += 1;
        self.totals.key ^= mix(if side == NEITHER { !place >> 1 } else { 2 * place + side });
        let (from, to) = (
            cell.column().saturating_sub(reach),
            (cell.column() + reach + 1).min(self.rules.width()),
        );
        if side != NEITHER {
            let Range { start, end } =
                if self.columns().is_empty() { from..to } else { self.columns() };
            self.totals.columns = start.min(from)..end.max(to);
        }
        // The cells that change are listed first, which takes no branch.
        let (mut changed, mut count) = ([(0, [0; 2]); MOST_CHANGES], 1);
        changed[0].0 = place as u32;
        let (mask, behind) = ((1 << (4 * reach + 2)) - 1, (1 << (2 * reach)) - 1);
        // No other surface is supported, and saying so makes for quicker code.
        let flat = self.rules.with_surface(Surface::Flat);
        flat.for_each_line(
            cell,
            2 * reach,
            #[inline(always)]
            |direction, line| {
                let strip =
                    self.strips.around(cell, direction, line) | (side as u64 + 1) << (4 * reach);
                // One bit for each empty cell whose pattern can see the move.
                let near = strip >> (2 * reach);
                let mut empties = !(near | near >> 1) & mask & 0x5555_5555_5555_5555;
                while empties != 0 {
                    let offset = empties.trailing_zeros() as usize;
                    empties &= empties - 1;
                    let neighbour = line.at(offset as isize / 2 - reach as isize);
                    let seen = strip >> offset & mask;
                    let found = self.patterns.of(seen & behind | seen >> 2 & !behind);
                    let old = self.cell_patterns[neighbour][0];
                    let lines = [0, 1].map(|side| {
                        old[side] & !(15 << (4 * direction)) | found[side] << (4 * direction)
                    });
                    changed[count] = (neighbour as u32, lines);
                    count += usize::from(lines != old);
                }
            },
        );
        for &(place, lines) in &changed[..count] {
            self.change(place as CellIndex, lines);
        }
        self.strips.toggle(cell, side);
        self.mover ^= 1;
    }

    #[inline(always)]
    fn change(&mut self, place: CellIndex, lines: [u16; 2]) {
        let shapes = [0, 1].map(|side| self.shapes[side].of(lines[side]));
        let old = std::mem::replace(
            &mut self.cell_patterns[place],
            [lines, shapes.map(CellShape::number)],
        );
        self.changes.push(Change { place: place as u32, old, shapes });
        let (old_lines, old_shapes) = (old[0], old[1].map(CellShape::from_number));
        if !self.has_gravity()
            && old_lines == [0; 2]
            && !std::mem::replace(&mut self.is_near[place], true)
        {
            self.near.push(place as u32);
        }
        if shapes[0].max(shapes[1]).max(old_shapes[0]).max(old_shapes[1]) >= CellShape::FOUR {
            self.count_threats(place, old_shapes, shapes);
        }
    }

    #[inline]
    fn count_threats(&mut self, place: CellIndex, before: [CellShape; 2], after: [CellShape; 2]) {
        for side in [0, 1] {
            let least = [CellShape::FOUR, CellShape::FORK, CellShape::FIVE];
            for (count, least) in self.totals.counts[side].iter_mut().zip(least) {
                *count =
                    *count + u32::from(after[side] >= least) - u32::from(before[side] >= least);
            }
            if after[side] == CellShape::FIVE {
                self.totals.newest_five[side] = place;
            }
        }
    }
}

impl Replay for PatternBoard {
    fn history(&self) -> &[Cell] {
        &self.filled[self.first_move..]
    }

    fn play(&mut self, cell: Cell) {
        self.put(self.rules.index(cell));
    }

    fn undo(&mut self) {
        let Some((cell, totals)) = self.filled.pop().zip(self.earlier.pop()) else { return };
        for &Change { place, old, .. } in self.changes[totals.changes..].iter().rev() {
            self.cell_patterns[place as CellIndex] = old;
        }
        self.changes.truncate(totals.changes);
        self.sums.truncate(self.filled.len());
        self.near.drain(totals.near..).for_each(|place| self.is_near[place as CellIndex] = false);
        self.owners[self.rules.index(cell)] = 0;
        self.strips.toggle(cell, self.mover ^ 1);
        if self.rays.ply > self.ply() {
            self.rays.toggle(self.rules, cell, self.mover ^ 1);
            self.rays.ply -= 1;
        }
        self.piles[cell.column()] -= 1;
        (self.totals, self.mover) = (totals, self.mover ^ 1);
    }
}

/// SplitMix64's finish, in place of a table of random keys as large as the board.
#[inline]
pub(crate) fn mix(number: usize) -> u64 {
    let bits = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
