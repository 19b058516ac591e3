//! The input features of a position, and of a move. Nothing here depends on the board's size.
//!
//! A position is a sum over *move slots*: columns under gravity, and otherwise cells. Each of a
//! move slot's features has two rows of weights, for when the mover has it and when the other side
//! does.

use super::board::{CellIndex, PatternBoard};
use super::column::{self, COLUMN_FEATURES};
use super::pattern::CellShape;
use crate::rules::Cell;

/// A move's distances from the last two moves are told apart up to this.
const FARTHEST: usize = 6;
const OFFSETS: usize = (FARTHEST + 1) * (FARTHEST + 1);
/// The cells of its column that a move's prior looks at.
const NEAREST: usize = 3;
/// With free placement, a move has a feature for each of its rays, and for both sides' shapes.
const RAY_CODES: usize = 1 << u8::BITS;
const CELL_ROWS: usize = RAY_CODES + position_rows(false);

pub(crate) const fn position_rows(has_gravity: bool) -> usize {
    2 * if has_gravity { COLUMN_FEATURES } else { 2 * CellShape::COUNT }
}

/// With free placement, a cell's features have other weights where the mover has to stop a fork.
pub(crate) const fn move_rows(has_gravity: bool) -> usize {
    2 * OFFSETS + if has_gravity { position_rows(true) } else { 2 * CELL_ROWS }
}

/// Each move slot's rows, by a scan of the whole position.
#[cfg(any(test, feature = "train"))]
pub(crate) fn slots(board: &PatternBoard) -> Vec<Vec<usize>> {
    let of_column = |column| {
        let mut rows = Vec::new();
        column::for_each_row(board, column, column::HIGHEST, |row| rows.push(row));
        rows
    };
    let of_cell = |place| {
        let shapes = (0..2).map(|turn| (turn, board.shape(place, board.mover ^ turn)));
        let shapes = shapes.filter(|&(_, shape)| shape != CellShape::NOTHING);
        shapes.map(|(turn, shape)| 2 * board.feature(shape, board.mover ^ turn) + turn).collect()
    };
    let mut slots: Vec<Vec<_>> = match board.has_gravity() {
        true => board.columns().map(of_column).collect(),
        false => board.near().map(of_cell).collect(),
    };
    slots.retain(|rows| !rows.is_empty());
    slots
}

/// What the features of all the moves in a position share.
#[derive(Clone, Copy)]
pub(crate) struct MoveFeatures {
    recent: [Option<Cell>; 2],
    /// The first row for each side's shape, the mover's first, and for the rays.
    shapes: [usize; 2],
    rays: usize,
}

impl MoveFeatures {
    #[inline(always)]
    pub fn new(board: &mut PatternBoard) -> Self {
        board.update_rays();
        let rays = 2 * OFFSETS + usize::from(board.has_fork(board.mover ^ 1)) * CELL_ROWS;
        let shapes = [0, 1].map(|turn| {
            rays + RAY_CODES + 2 * board.feature(CellShape::NOTHING, board.mover ^ turn) + turn
        });
        Self { recent: [board.recent(0), board.recent(1)], shapes, rays }
    }

    /// Visits each feature of a move.
    #[inline(always)]
    pub fn for_each(&self, board: &PatternBoard, place: CellIndex, mut visit: impl FnMut(usize)) {
        let cell = board.cell(place);
        for turn in 0..2 {
            let offset = self.recent[turn].map_or(0, |last| {
                let across = cell.column().abs_diff(last.column()).min(FARTHEST);
                across * (FARTHEST + 1) + cell.row().abs_diff(last.row()).min(FARTHEST)
            });
            visit(turn * OFFSETS + offset);
        }
        if board.has_gravity() {
            let visit = |row| visit(2 * OFFSETS + row);
            return column::for_each_row(board, cell.column(), NEAREST, visit);
        }
        for turn in 0..2 {
            visit(self.shapes[turn] + 2 * board.shape(place, board.mover ^ turn).index());
        }
        for ray in board.rays(place, cell) {
            visit(self.rays + usize::from(ray));
        }
    }
}

/// Feature factorisation: coarser features, used only in training, through which related ones
/// share what is learnt. Their numbers are arbitrary.
#[cfg(feature = "train")]
pub(crate) mod factors {
    use super::super::pattern::{SHAPES, strongest_first};
    use super::*;

    /// The factor, and which side has it.
    pub type Name = ([usize; 3], usize);

    /// Black's shapes in Renju have the usual factors, and the same again of their own.
    fn of_shape(feature: usize) -> Vec<[usize; 3]> {
        let is_shape = |&lines: &u16| SHAPES.of(lines).index() == feature % CellShape::COUNT;
        let lines = (0..=u16::MAX).find(is_shape).unwrap_or_default();
        let [a, b, c, d] = strongest_first(lines).map(usize::from);
        let of_set = |set: usize| {
            [a, b, c, d].map(|pattern| [2 * set, pattern, 0]).into_iter().chain([[
                2 * set + 1,
                a,
                b,
            ]])
        };
        let all = (0..=feature / CellShape::COUNT).flat_map(of_set);
        all.filter(|&[_, pattern, _]| pattern > 0).collect()
    }

    pub fn of_position(has_gravity: bool, row: usize) -> Vec<Name> {
        let factors = if has_gravity { column::factors(row / 2) } else { of_shape(row / 2) };
        factors.into_iter().map(|factors| (factors, row % 2)).collect()
    }

    pub fn of_move(has_gravity: bool, row: usize) -> Vec<Name> {
        let Some(row) = row.checked_sub(2 * OFFSETS) else { return Vec::new() };
        let (set, row) = match has_gravity {
            true => (0, Some(row)),
            false => (row / CELL_ROWS, (row % CELL_ROWS).checked_sub(RAY_CODES)),
        };
        let factors = row.into_iter().flat_map(|row| of_position(has_gravity, row));
        factors.map(|(factors, side)| (factors, 2 * set + side)).collect()
    }
}
