//! What the network is shown of a position, and of a move. Nothing here depends on the board's
//! size or the run length.

use std::sync::LazyLock;

use super::field::{Field, Place, Side};
use super::pattern::{SHAPES, Shape};
use crate::rules::Cell;

/// Under gravity, the patterns are lumped into these ranks.
const RANKS: usize = 9;
const RANK_OF_PATTERN: [usize; 15] = [0, 1, 1, 1, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8];
const THREE: usize = 4;
const FIVE: usize = RANKS - 1;
/// A cell's two best ranks make its kind.
const KINDS: usize = RANKS * (RANKS + 1) / 2;
/// The heights above the pile that are told apart, and how far up the features look.
const HEIGHTS: usize = 4;
const HIGHEST: usize = 6;
/// Who gets the cell if the board fills up, whether an odd number of cells lie above it, and
/// whose winning cell comes first under it.
const SETTINGS: usize = 2 * 2 * 3;
const CELL_ROWS: usize = KINDS * HEIGHTS * SETTINGS;
/// For the ranks of a cell and of the one above it, for the same side or the other.
const STACK_ROWS: usize = RANKS * RANKS * HEIGHTS * 2;
/// A move's distances from the last two moves are told apart up to this.
const FARTHEST: usize = 6;
const OFFSETS: usize = (FARTHEST + 1) * (FARTHEST + 1);

/// Each shape's best rank, and its kind.
static RANKED: LazyLock<Vec<[u8; 2]>> = LazyLock::new(|| {
    let ranked = |patterns: &[u16; 4]| {
        let [best, second] = [0, 1].map(|line| RANK_OF_PATTERN[usize::from(patterns[line])]);
        [best, best * (best + 1) / 2 + second].map(|number| number as u8)
    };
    SHAPES.patterns.iter().map(ranked).collect()
});

/// How many features a position has to choose from. With free placement they are the shapes.
pub(crate) const fn position_rows(has_gravity: bool) -> usize {
    if has_gravity { CELL_ROWS + STACK_ROWS } else { Shape::COUNT }
}

pub(crate) const fn move_rows(has_gravity: bool) -> usize {
    Shape::COUNT * if has_gravity { 4 } else { 2 } + 2 * OFFSETS
}

/// Visits each feature of a position, with the side that has it.
#[inline]
pub(crate) fn of_position(field: &Field, mut visit: impl FnMut(usize, Side)) {
    if !field.has_gravity() {
        let shapes =
            field.near().flat_map(|place| [0, 1].map(|side| (field.shape(place, side), side)));
        return shapes
            .filter(|(shape, _)| *shape != Shape::NOTHING)
            .for_each(|(shape, side)| visit(shape.index(), side));
    }
    let (ranked, area) = (&RANKED[..], field.rules.area());
    for cells in field.columns().map(|column| field.column(column)) {
        let (empties, mut shades, mut below) = (cells.len(), [0; 2], [0; 2]);
        for (air, place) in cells.take(HIGHEST).enumerate() {
            let [first, second] =
                [0, 1].map(|side| ranked[field.shape(place, side).index()].map(usize::from));
            let (ranks, left) = ([first[0], second[0]], empties - air);
            // A cell of no kind has features too, whose weights stay zero, as that beats a branch.
            for (side, [_, kind]) in [(0, first), (1, second)] {
                let setting =
                    (usize::from((area - left) % 2 == side) * 2 + left % 2) * 3 + shades[side];
                visit((kind * HEIGHTS + air.min(HEIGHTS - 1)) * SETTINGS + setting, side);
            }
            if ranks[0].max(ranks[1]).min(below[0].max(below[1])) >= THREE {
                for (side, other) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    let pair = ranks[side] * RANKS + below[side ^ other];
                    if ranks[side].min(below[side ^ other]) >= THREE {
                        visit(
                            CELL_ROWS + (pair * HEIGHTS + (air - 1).min(HEIGHTS - 1)) * 2 + other,
                            side,
                        );
                    }
                }
            }
            below = ranks;
            match ranks {
                // Nothing above a cell that wins for both is ever played.
                [FIVE, FIVE] => break,
                [FIVE, _] if shades == [0; 2] => shades = [1, 2],
                [_, FIVE] if shades == [0; 2] => shades = [2, 1],
                _ => {}
            }
        }
    }
}

/// Visits each feature of a move.
#[inline(always)]
pub(crate) fn of_move(
    field: &Field,
    place: Place,
    recent: [Option<Cell>; 2],
    mut visit: impl FnMut(usize),
) {
    let cell = field.rules.cell(place);
    for (turn, side) in [field.mover, field.mover ^ 1].into_iter().enumerate() {
        let offset = recent[turn].map_or(0, |last| {
            let across = cell.column().abs_diff(last.column()).min(FARTHEST);
            across * (FARTHEST + 1) + cell.row().abs_diff(last.row()).min(FARTHEST)
        });
        visit(turn * OFFSETS + offset);
        visit(2 * OFFSETS + turn * Shape::COUNT + field.shape(place, side).index());
        if field.has_gravity() {
            visit(2 * OFFSETS + (2 + turn) * Shape::COUNT + field.shape_above(place, side).index());
        }
    }
}

/// Coarser features that share what is learnt between related ones, as arbitrary numbers.
#[cfg(feature = "train")]
pub(crate) mod kin {
    use super::*;

    fn of_shape(group: usize, shape: usize) -> Vec<[usize; 3]> {
        let [a, b, c, d] = SHAPES.patterns[shape].map(usize::from);
        let lines = [a, b, c, d]
            .into_iter()
            .filter(|&pattern| pattern > 0)
            .map(|pattern| [group, 0, pattern]);
        lines.chain([[group, 1, a * 16 + b]]).collect()
    }

    /// Whether a feature says anything.
    pub fn is_telling(has_gravity: bool, row: usize) -> bool {
        row >= if has_gravity { HEIGHTS * SETTINGS } else { 1 }
    }

    pub fn of_position(has_gravity: bool, row: usize) -> Vec<[usize; 3]> {
        let (kind, height, setting) =
            (row / SETTINGS / HEIGHTS, row / SETTINGS % HEIGHTS, row % SETTINGS);
        let rank = (0..RANKS).rfind(|rank| rank * (rank + 1) / 2 <= kind).unwrap_or(0);
        match row {
            _ if !has_gravity => of_shape(0, row),
            ..CELL_ROWS => vec![[0, kind, 0], [1, rank, height], [2, rank, setting]],
            _ => vec![[3, (row - CELL_ROWS) / HEIGHTS / 2, row % 2]],
        }
    }

    pub fn of_move(row: usize) -> Vec<[usize; 3]> {
        row.checked_sub(2 * OFFSETS)
            .map_or(Vec::new(), |row| of_shape(row / Shape::COUNT, row % Shape::COUNT))
    }
}
