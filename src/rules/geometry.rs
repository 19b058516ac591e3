//! How cells are numbered, and which of them form a line.

use super::{Cell, Rules};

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

/// The part of one line that lies within some distance of a cell, as cell indices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    centre: usize,
    step: usize,
    behind: usize,
    ahead: usize,
}

impl Line {
    /// How many cells lie on either side of the centre.
    #[inline]
    pub fn lengths(self) -> (usize, usize) {
        (self.behind, self.ahead)
    }

    /// The cell this many steps ahead of the centre.
    #[inline]
    pub fn at(self, steps: isize) -> usize {
        self.centre.wrapping_add_signed(steps * self.step as isize)
    }

    /// The cells on one side of the centre, nearest first.
    #[inline]
    pub fn behind(self) -> impl Iterator<Item = usize> {
        (1..self.behind + 1).map(move |n| self.centre - n * self.step)
    }

    /// The cells on the other side, nearest first.
    #[inline]
    pub fn ahead(self) -> impl Iterator<Item = usize> {
        (1..self.ahead + 1).map(move |n| self.centre + n * self.step)
    }
}

/// `connect` cells in a row: a place where somebody could win.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    /// Unique on the board, and below `DIRECTIONS.len()` times its area.
    pub id: usize,
    step: usize,
}

impl Window {
    #[inline]
    pub fn is_upright(self) -> bool {
        DIRECTIONS[self.id % DIRECTIONS.len()].across == 0
    }

    #[inline]
    pub fn cells(self, rules: &Rules) -> impl Iterator<Item = usize> + use<> {
        let first = self.id / DIRECTIONS.len();
        (0..rules.connect()).map(move |n| first + n * self.step)
    }
}

impl Rules {
    /// Numbers the cells row by row, so that a low pile on a huge board touches little memory.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row() * self.width() + cell.column()
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let (index, width) = (index as u32, self.width() as u32);
        Cell::new((index % width) as usize, (index / width) as usize)
    }

    /// The four lines through a cell, cut off at the edges and at `distance` steps from it.
    #[inline]
    pub(crate) fn lines_through(&self, cell: Cell, distance: usize) -> [Line; 4] {
        let room = |step: isize, at: usize, size: usize| match step {
            0 => distance,
            1 => distance.min(size - 1 - at),
            _ => distance.min(at),
        };
        let reach =
            |dx, dy| room(dx, cell.column(), self.width()).min(room(dy, cell.row(), self.height()));
        let line = |direction: Direction| Line {
            centre: self.index(cell),
            step: direction.step_by_rows(self.width()) as usize,
            behind: reach(-direction.across, -direction.up),
            ahead: reach(direction.across, direction.up),
        };
        let [row, column, rising, falling] = DIRECTIONS;
        [line(row), line(column), line(rising), line(falling)]
    }

    /// Whether a piece on a cell might be in four in a row. With no branches and no regard for the
    /// edges, it rules most moves out at little cost.
    #[inline]
    pub(super) fn may_make_four(&self, cells: &[u8], cell: Cell, piece: u8) -> bool {
        let (centre, mut is_possible) = (self.index(cell), false);
        let Some(last) = cells.len().checked_sub(1) else { return false };
        for direction in DIRECTIONS {
            let step = direction.step_by_rows(self.width());
            let owns =
                |steps: isize| cells[centre.wrapping_add_signed(steps * step).min(last)] == piece;
            let (ahead, behind) = (owns(1) & owns(2), owns(-1) & owns(-2));
            is_possible |= ahead & (owns(3) | owns(-1)) | behind & (owns(-3) | owns(1));
        }
        is_possible
    }

    /// The index of the direction in which a window could hold two different cells.
    #[inline]
    pub(crate) fn direction_between(&self, from: Cell, to: Cell) -> Option<usize> {
        let across = to.column() as isize - from.column() as isize;
        let up = to.row() as isize - from.row() as isize;
        let is_near = across.unsigned_abs().max(up.unsigned_abs()) < self.connect();
        DIRECTIONS.iter().position(|step| is_near && across * step.up == up * step.across)
    }

    /// Visits every window that holds the cell: at most four times `connect`.
    #[inline]
    pub(crate) fn for_each_window(&self, cell: Cell, mut visit: impl FnMut(Window)) {
        let span = self.connect() - 1;
        for (direction, line) in self.lines_through(cell, span).into_iter().enumerate() {
            let first = line.centre - line.behind * line.step;
            for n in 0..(line.behind + line.ahead + 1).saturating_sub(span) {
                let id = (first + n * line.step) * DIRECTIONS.len() + direction;
                visit(Window { id, step: line.step });
            }
        }
    }

    /// How many windows the board has.
    pub(crate) fn window_count(&self) -> usize {
        let starts = |step: isize, size: usize| {
            size.saturating_sub(step.unsigned_abs() * (self.connect() - 1))
        };
        DIRECTIONS
            .iter()
            .map(|step| starts(step.across, self.width()) * starts(step.up, self.height()))
            .sum()
    }
}
