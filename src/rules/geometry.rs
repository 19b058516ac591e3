//! How cells are numbered, and which of them form a line.

use super::{Cell, Placement, Rules, Surface};

/// One step along a line, in columns and rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction {
    pub across: isize,
    pub up: isize,
}

/// Along a row, up a column, and up the two diagonals.
pub(crate) const DIRECTIONS: [Direction; 4] = [
    Direction { across: 1, up: 0 },
    Direction { across: 0, up: 1 },
    Direction { across: 1, up: 1 },
    Direction { across: -1, up: 1 },
];

impl Direction {
    /// How far apart neighbours lie where rows of this length follow each other.
    #[inline(always)]
    fn step_by_rows(self, width: usize) -> isize {
        self.up * width as isize + self.across
    }

    /// The same where columns follow each other, as on a bitboard.
    #[inline(always)]
    pub fn step_by_columns(self, stride: u32) -> u32 {
        (self.across as i32 * stride as i32 + self.up as i32).unsigned_abs()
    }
}

/// The part of one line that lies within some distance of a cell, as cell indices. On a ring each
/// side stops short of the centre, so the two may share cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    centre: usize,
    stride: Stride,
    pub(super) behind: usize,
    pub(super) ahead: usize,
    /// The steps that lead round a ring, or `usize::MAX` on a line with ends.
    pub(super) period: usize,
}

/// How to get from a cell's index to the next along a line.
#[derive(Clone, Copy, Debug)]
enum Stride {
    Flat(isize),
    /// Coordinates go round at every edge. Lines end before one that doesn't join.
    Wrapping {
        direction: u8,
        from: Cell,
        width: u16,
        height: u16,
    },
}

/// Divides only for a line that has gone round more than once.
#[inline]
fn wrapped(at: usize, steps: isize, size: u16) -> usize {
    let (to, size) = (at as isize + steps, size as isize);
    let once = to + if to < 0 { size } else { 0 } - if to >= size { size } else { 0 };
    (if (0..size).contains(&once) { once } else { once.rem_euclid(size) }) as usize
}

impl Line {
    /// How many cells lie on either side of the centre.
    #[inline]
    pub fn lengths(self) -> (usize, usize) {
        (self.behind, self.ahead)
    }

    /// The cell this many steps ahead of the centre.
    #[inline(always)]
    pub fn at(self, steps: isize) -> usize {
        match self.stride {
            Stride::Flat(step) => self.centre.wrapping_add_signed(steps * step),
            Stride::Wrapping { direction, from, width, height } => {
                let Direction { across, up } =
                    DIRECTIONS[usize::from(direction) % DIRECTIONS.len()];
                wrapped(from.row(), steps * up, height) * usize::from(width)
                    + wrapped(from.column(), steps * across, width)
            }
        }
    }

    /// The cells on one side of the centre, nearest first.
    #[inline]
    pub fn behind(self) -> impl Iterator<Item = usize> {
        (1..self.behind as isize + 1).map(move |n| self.at(-n))
    }

    /// The cells on the other side, nearest first.
    #[inline]
    pub fn ahead(self) -> impl Iterator<Item = usize> {
        (1..self.ahead as isize + 1).map(move |n| self.at(n))
    }
}

impl Rules {
    /// Numbers the cells row by row, so that a low pile on a huge board touches little memory.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row() * self.width() + cell.column()
    }

    /// Every cell, row by row from the bottom left.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let rules = *self;
        (0..self.area()).map(move |index| rules.cell(index))
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let (index, width) = (index as u32, self.width() as u32);
        Cell::new((index % width) as usize, (index / width) as usize)
    }

    /// The line through a cell in one direction, cut off at `distance` steps from it and at the
    /// edges that don't join.
    #[inline(always)]
    pub(super) fn line(&self, cell: Cell, direction: usize, distance: usize) -> Line {
        let (Direction { across, up }, surface) = (DIRECTIONS[direction], self.surface());
        let period = self.period(direction);
        let distance = distance.min(period - 1);
        let room = |step: isize, at: usize, size: usize, joins: bool| match step {
            1 if !joins => distance.min(size - 1 - at),
            -1 if !joins => distance.min(at),
            _ => distance,
        };
        let reach = |sign: isize| {
            room(sign * across, cell.column(), self.width(), surface.joins_sides()).min(room(
                sign * up,
                cell.row(),
                self.height(),
                surface.joins_top_and_bottom(),
            ))
        };
        let (centre, stride) = (self.index(cell), self.stride(cell, direction));
        Line { centre, stride, behind: reach(-1), ahead: reach(1), period }
    }

    /// The same in each direction.
    #[inline(always)]
    pub(crate) fn lines_through(&self, cell: Cell, distance: usize) -> [Line; 4] {
        [
            self.line(cell, 0, distance),
            self.line(cell, 1, distance),
            self.line(cell, 2, distance),
            self.line(cell, 3, distance),
        ]
    }

    #[inline(always)]
    fn stride(&self, from: Cell, direction: usize) -> Stride {
        let (width, height) = (self.width() as u16, self.height() as u16);
        match self.surface() {
            Surface::Flat => Stride::Flat(DIRECTIONS[direction].step_by_rows(self.width())),
            _ => Stride::Wrapping { direction: direction as u8, from, width, height },
        }
    }

    #[inline(always)]
    pub(super) fn period(&self, direction: usize) -> usize {
        match (self.surface(), DIRECTIONS[direction]) {
            (Surface::Cylinder | Surface::Torus, Direction { up: 0, .. }) => self.width(),
            (Surface::Torus, Direction { across: 0, .. }) => self.height(),
            (Surface::Torus, _) => self.area() / gcd(self.width(), self.height()),
            _ => usize::MAX,
        }
    }

    /// The columns within a distance of one, each once.
    #[inline]
    pub(crate) fn columns_near(
        &self,
        column: usize,
        distance: usize,
    ) -> impl Iterator<Item = usize> + use<> {
        let (width, wraps) = (self.width(), self.surface().joins_sides());
        let (behind, count) = match wraps {
            true => (distance.min(width - 1), width.min(2 * distance + 1)),
            false => (
                distance.min(column),
                width.min(column + distance + 1) - column.saturating_sub(distance),
            ),
        };
        let first = if behind > column { column + width - behind } else { column - behind };
        (first..first + count)
            .map(move |column| if column < width { column } else { column - width })
    }

    /// Whether a piece on an open cell of a flat board might be in four in a row. With few
    /// branches and no regard for the edges, it rules most moves out at little cost.
    #[inline]
    pub(super) fn may_make_four(&self, cells: &[u8], cell: Cell, piece: u8) -> bool {
        let (centre, mut is_possible) = (self.index(cell), false);
        let Some(last) = cells.len().checked_sub(1) else { return false };
        for direction in DIRECTIONS {
            let step = direction.step_by_rows(self.width());
            let owns =
                |steps: isize| cells[centre.wrapping_add_signed(steps * step).min(last)] == piece;
            if direction.across == 0 && self.placement() == Placement::Gravity {
                is_possible |= owns(-1) & owns(-2) & owns(-3);
                continue;
            }
            let (ahead, behind) = (owns(1) & owns(2), owns(-1) & owns(-2));
            is_possible |= ahead & (owns(3) | owns(-1)) | behind & (owns(-3) | owns(1));
        }
        is_possible
    }

    /// The index of the direction in which a window could hold two different cells of a flat board.
    #[inline]
    pub(crate) fn direction_between(&self, from: Cell, to: Cell) -> Option<usize> {
        let across = to.column() as isize - from.column() as isize;
        let up = to.row() as isize - from.row() as isize;
        let is_near = across.unsigned_abs().max(up.unsigned_abs()) < self.connect();
        DIRECTIONS.iter().position(|step| is_near && across * step.up == up * step.across)
    }

    /// Visits the line through a cell in each direction. A flat board gets code of its own for each,
    /// and so pays nothing for the other surfaces, provided that `visit` is inlined.
    #[inline(always)]
    pub(crate) fn for_each_line(
        &self,
        cell: Cell,
        distance: usize,
        mut visit: impl FnMut(usize, Line),
    ) {
        if self.surface() == Surface::Flat {
            let flat = self.with_surface(Surface::Flat);
            visit(0, flat.line(cell, 0, distance));
            visit(1, flat.line(cell, 1, distance));
            visit(2, flat.line(cell, 2, distance));
            visit(3, flat.line(cell, 3, distance));
        } else {
            for direction in 0..DIRECTIONS.len() {
                visit(direction, self.line(cell, direction, distance));
            }
        }
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
