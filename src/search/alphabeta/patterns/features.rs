//! What the network is shown of a position, and of a move. Nothing here depends on the board's size.
//!
//! A position is a sum over *sites*: columns under gravity, and otherwise cells. Each of a site's
//! features has two rows of weights, for when the mover has it and when the other side does.

use super::column::{self, COLUMN_FEATURES};
use super::field::{Field, Place};
use super::pattern::Shape;
use crate::rules::Cell;

/// A move's distances from the last two moves are told apart up to this.
const FARTHEST: usize = 6;
const OFFSETS: usize = (FARTHEST + 1) * (FARTHEST + 1);
/// The cells of its column that a move's prior looks at.
const NEAREST: usize = 3;

pub(crate) const fn position_rows(has_gravity: bool) -> usize {
    2 * if has_gravity { COLUMN_FEATURES } else { Shape::COUNT }
}

/// With free placement, shapes have other weights where the mover has to stop a fork.
pub(crate) const fn move_rows(has_gravity: bool) -> usize {
    2 * OFFSETS + position_rows(has_gravity) * if has_gravity { 1 } else { 2 }
}

/// Each site's rows, by a scan of the whole position.
#[cfg(any(test, feature = "train"))]
pub(crate) fn sites(field: &Field) -> Vec<Vec<usize>> {
    let of_column = |column| {
        let mut rows = Vec::new();
        column::for_each_row(field, column, column::HIGHEST, |row| rows.push(row));
        rows
    };
    let of_cell = |place| {
        let shapes = (0..2).map(|turn| (turn, field.shape(place, field.mover ^ turn)));
        let shapes = shapes.filter(|&(_, shape)| shape != Shape::NOTHING);
        shapes.map(|(turn, shape)| 2 * shape.index() + turn).collect()
    };
    let mut sites: Vec<Vec<_>> = match field.has_gravity() {
        true => field.columns().map(of_column).collect(),
        false => field.near().map(of_cell).collect(),
    };
    sites.retain(|rows| !rows.is_empty());
    sites
}

/// Visits each feature of a move.
#[inline(always)]
pub(crate) fn of_move(
    field: &Field,
    place: Place,
    recent: [Option<Cell>; 2],
    mut visit: impl FnMut(usize),
) {
    let cell = field.cell(place);
    for (turn, last) in recent.into_iter().enumerate() {
        let offset = last.map_or(0, |last| {
            let across = cell.column().abs_diff(last.column()).min(FARTHEST);
            across * (FARTHEST + 1) + cell.row().abs_diff(last.row()).min(FARTHEST)
        });
        visit(turn * OFFSETS + offset);
    }
    if field.has_gravity() {
        return column::for_each_row(field, cell.column(), NEAREST, |row| visit(2 * OFFSETS + row));
    }
    let first = 2 * OFFSETS + usize::from(field.has_fork(field.mover ^ 1)) * position_rows(false);
    for turn in 0..2 {
        visit(first + 2 * field.shape(place, field.mover ^ turn).index() + turn);
    }
}

/// Coarser features that share what is learnt between related ones, as arbitrary numbers.
#[cfg(feature = "train")]
pub(crate) mod kin {
    use super::super::pattern::SHAPES;
    use super::*;

    /// The kin, and which side has it.
    pub type Name = ([usize; 3], usize);

    fn of_shape(shape: usize) -> Vec<[usize; 3]> {
        let [a, b, c, d] = SHAPES.patterns[shape].map(usize::from);
        let lines = [a, b, c, d].map(|pattern| [0, pattern, 0]);
        let all = lines.into_iter().chain([[1, a, b]]);
        all.filter(|&[_, pattern, _]| pattern > 0).collect()
    }

    pub fn of_position(has_gravity: bool, row: usize) -> Vec<Name> {
        let kin = if has_gravity { column::kin(row / 2) } else { of_shape(row / 2) };
        kin.into_iter().map(|kin| (kin, row % 2)).collect()
    }

    pub fn of_move(has_gravity: bool, row: usize) -> Vec<Name> {
        let Some(row) = row.checked_sub(2 * OFFSETS) else { return Vec::new() };
        let (set, row) = (row / position_rows(has_gravity), row % position_rows(has_gravity));
        let kin = of_position(has_gravity, row).into_iter();
        kin.map(|(kin, side)| (kin, 2 * set + side)).collect()
    }
}
