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

pub(crate) const fn position_rows(has_gravity: bool) -> usize {
    2 * if has_gravity { COLUMN_FEATURES } else { CellShape::COUNT }
}

/// With free placement, shapes have other weights where the mover has to stop a fork.
pub(crate) const fn move_rows(has_gravity: bool) -> usize {
    2 * OFFSETS + position_rows(has_gravity) * if has_gravity { 1 } else { 2 }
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
        shapes.map(|(turn, shape)| 2 * shape.index() + turn).collect()
    };
    let mut slots: Vec<Vec<_>> = match board.has_gravity() {
        true => board.columns().map(of_column).collect(),
        false => board.near().map(of_cell).collect(),
    };
    slots.retain(|rows| !rows.is_empty());
    slots
}

/// Visits each feature of a move.
#[inline(always)]
pub(crate) fn of_move(
    board: &PatternBoard,
    place: CellIndex,
    recent: [Option<Cell>; 2],
    mut visit: impl FnMut(usize),
) {
    let cell = board.cell(place);
    for (turn, last) in recent.into_iter().enumerate() {
        let offset = last.map_or(0, |last| {
            let across = cell.column().abs_diff(last.column()).min(FARTHEST);
            across * (FARTHEST + 1) + cell.row().abs_diff(last.row()).min(FARTHEST)
        });
        visit(turn * OFFSETS + offset);
    }
    if board.has_gravity() {
        return column::for_each_row(board, cell.column(), NEAREST, |row| visit(2 * OFFSETS + row));
    }
    let first = 2 * OFFSETS + usize::from(board.has_fork(board.mover ^ 1)) * position_rows(false);
    for turn in 0..2 {
        visit(first + 2 * board.shape(place, board.mover ^ turn).index() + turn);
    }
}

/// Feature factorisation: coarser features, used only in training, through which related ones
/// share what is learnt. Their numbers are arbitrary.
#[cfg(feature = "train")]
pub(crate) mod factors {
    use super::super::pattern::SHAPES;
    use super::*;

    /// The factor, and which side has it.
    pub type Name = ([usize; 3], usize);

    fn of_shape(shape: usize) -> Vec<[usize; 3]> {
        let [a, b, c, d] = SHAPES.patterns[shape].map(usize::from);
        let lines = [a, b, c, d].map(|pattern| [0, pattern, 0]);
        let all = lines.into_iter().chain([[1, a, b]]);
        all.filter(|&[_, pattern, _]| pattern > 0).collect()
    }

    pub fn of_position(has_gravity: bool, row: usize) -> Vec<Name> {
        let factors = if has_gravity { column::factors(row / 2) } else { of_shape(row / 2) };
        factors.into_iter().map(|factors| (factors, row % 2)).collect()
    }

    pub fn of_move(has_gravity: bool, row: usize) -> Vec<Name> {
        let Some(row) = row.checked_sub(2 * OFFSETS) else { return Vec::new() };
        let (set, row) = (row / position_rows(has_gravity), row % position_rows(has_gravity));
        let factors = of_position(has_gravity, row).into_iter();
        factors.map(|(factors, side)| (factors, 2 * set + side)).collect()
    }
}
