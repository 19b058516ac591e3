//! The places where a run could be completed.

use std::ops::Range;

use super::geometry::Direction;
use super::{Cell, DIRECTIONS, Line, Rules};

/// `connect` cells in a row: a place where somebody could complete a run. A ring of just that
/// length has a window for each of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Window {
    /// Unique on the board, and below `DIRECTIONS.len()` times its area.
    pub id: usize,
}

impl Window {
    #[inline]
    pub fn is_upright(self) -> bool {
        DIRECTIONS[self.direction()].across == 0
    }

    #[inline]
    pub fn is_diagonal(self) -> bool {
        !self.is_upright() && DIRECTIONS[self.direction()].up != 0
    }

    #[inline]
    pub fn cells(self, rules: &Rules) -> impl Iterator<Item = usize> + Clone + use<> {
        let line = rules.line(rules.cell(self.first()), self.direction(), 0);
        (0..rules.connect() as isize).map(move |n| line.at(n))
    }

    /// The cells just beyond its ends, where a piece would make its run longer.
    pub fn flanks(self, rules: &Rules) -> impl Iterator<Item = usize> + use<> {
        let connect = rules.connect();
        let line = rules.line(rules.cell(self.first()), self.direction(), connect);
        let before = (line.behind > 0 && line.period > connect).then(|| line.at(-1));
        before.into_iter().chain((line.ahead == connect).then(|| line.at(connect as isize)))
    }

    #[inline]
    fn first(self) -> usize {
        self.id / DIRECTIONS.len()
    }

    #[inline]
    fn direction(self) -> usize {
        self.id % DIRECTIONS.len()
    }
}

impl Line {
    /// The window whose first cell is this many steps ahead of the centre.
    #[inline]
    fn window(self, steps: isize, direction: usize) -> Window {
        Window { id: self.at(steps) * DIRECTIONS.len() + direction }
    }
}

/// Part of a line, counted in steps from the cell at its centre.
pub(crate) struct Stretch {
    pub line: Line,
    pub direction: usize,
    pub cells: Range<isize>,
    /// The first cells of the windows that hold any of those.
    pub windows: Range<isize>,
}

impl Stretch {
    #[inline]
    pub fn window(&self, steps: isize) -> Window {
        self.line.window(steps, self.direction)
    }
}

impl Rules {
    /// Visits the cells within reach of one, on each of its lines that has room for a run.
    #[inline(always)]
    pub(crate) fn for_each_stretch(
        &self,
        cell: Cell,
        reach: usize,
        mut visit: impl FnMut(Stretch),
    ) {
        let span = self.connect() - 1;
        self.for_each_line(
            cell,
            reach + span,
            #[inline(always)]
            |direction, line| {
                let is_ring = line.period < usize::MAX;
                let sides = if is_ring { [reach + span; 2] } else { [line.behind, line.ahead] };
                let ([behind, ahead], reach) = (sides.map(|side| side as isize), reach as isize);
                let windows = -behind..ahead + 1 - span as isize;
                if line.period > span && !windows.is_empty() {
                    let cells = -behind.min(reach)..ahead.min(reach) + 1;
                    visit(Stretch { line, direction, cells, windows });
                }
            },
        );
    }

    /// Visits every window that holds the cell: at most four times `connect`.
    #[inline(always)]
    pub(crate) fn for_each_window(&self, cell: Cell, mut visit: impl FnMut(Window)) {
        let span = self.connect() - 1;
        self.for_each_line(
            cell,
            span,
            #[inline(always)]
            |direction, line| {
                let count = if line.period > span { line.behind + line.ahead + 1 } else { 0 };
                for n in 0..count.saturating_sub(span) as isize {
                    visit(line.window(n - line.behind as isize, direction));
                }
            },
        );
    }

    /// The windows whose first cell this is.
    pub(crate) fn windows_from(&self, cell: Cell) -> impl Iterator<Item = Window> + use<> {
        let span = self.connect() - 1;
        let lines = self.lines_through(cell, span).into_iter().enumerate();
        lines.filter(move |(_, line)| line.ahead == span).map(|(at, line)| line.window(0, at))
    }

    /// The windows that have this cell as a flank. One that has it at both ends comes twice.
    pub(crate) fn windows_beside(&self, cell: Cell) -> impl Iterator<Item = Window> + use<> {
        let connect = self.connect();
        self.lines_through(cell, connect).into_iter().enumerate().flat_map(move |(at, line)| {
            let behind = (line.behind == connect).then(|| line.window(-(connect as isize), at));
            behind.into_iter().chain((line.ahead == connect).then(|| line.window(1, at)))
        })
    }

    /// How many windows the board has.
    pub(crate) fn window_count(&self) -> usize {
        let (span, surface) = (self.connect() - 1, self.surface());
        let starts = |step: isize, size: usize, joins: bool| {
            size.saturating_sub(if joins { 0 } else { step.unsigned_abs() * span })
        };
        let count = |Direction { across, up }| {
            starts(across, self.width(), surface.joins_sides())
                * starts(up, self.height(), surface.joins_top_and_bottom())
        };
        (0..DIRECTIONS.len())
            .filter(|&at| self.period(at) > span)
            .map(|at| count(DIRECTIONS[at]))
            .sum()
    }
}
