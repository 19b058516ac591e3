//! The features of a column under gravity.

use std::sync::LazyLock;

use super::board::PatternBoard;
use super::pattern::Pattern;
use crate::rules::DIRECTIONS;

/// How far above the pile the features look, and the heights that they tell apart.
pub(super) const HIGHEST: usize = 6;
const HEIGHTS: usize = 4;

/// Patterns are lumped into ranks: nothing, a closed three, any other three, and then these.
const FOUR: usize = 3;
const OPEN_FOUR: usize = 4;
const FIVE: usize = 5;
const RANKS: usize = FIVE + 1;
/// A cell's *kind* is made of its rank in the row and of one of these for both diagonals. A five
/// is a kind of its own.
const SLANTS: usize = 7;
const KINDS: usize = FIVE * SLANTS + 1;
/// Who gets the cell if the board fills up, whether an odd number of cells lie above it, and
/// whose winning cell comes first under it.
const SETTINGS: usize = 2 * 2 * 3;
/// The numbers of empty cells that are told apart. Any more count as the last two, by parity.
const ROOMS: usize = 8;

/// After the cells' features come those for a cell and the one under it where both are fours or
/// more, of one side or of both.
const STACKS: usize = KINDS * HEIGHTS * SETTINGS;
const STACK_RANKS: usize = RANKS - FOUR;
/// And then those for the pile: its upright pattern, with the room above it.
const PILES: usize = STACKS + STACK_RANKS * STACK_RANKS * 2 * HEIGHTS * 2;
pub(super) const COLUMN_FEATURES: usize = PILES + RANKS * ROOMS;

/// What a side's four patterns on a cell come to.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
pub(super) struct Digest {
    kind: u8,
    /// The best, but for the upright one. That has a rank of its own, as it is so easily blocked.
    rank: u8,
    upright: u8,
}

pub(super) static DIGESTS: LazyLock<Box<[Digest; 1 << 16]>> = LazyLock::new(|| {
    let mut digests = Box::new([Digest::default(); 1 << 16]);
    digests.iter_mut().zip(0..=u16::MAX).for_each(|(digest, lines)| *digest = Digest::of(lines));
    digests
});

impl Digest {
    fn of(lines: u16) -> Self {
        let (mut row, mut upright, mut diagonals) = (0, 0, (0, 0));
        for (line, direction) in DIRECTIONS.iter().enumerate() {
            use Pattern::*;
            let steps = [Three, LooseThree, Four, OpenFour, Five].into_iter();
            let rank = steps.filter(|&step| lines >> (4 * line) & 15 >= step as u16).count();
            match (direction.across, direction.up) {
                (0, _) => upright = rank,
                (_, 0) => row = rank,
                _ => diagonals = (diagonals.0.max(rank), diagonals.0.min(rank)),
            }
        }
        let slant = match diagonals {
            (OPEN_FOUR.., _) | (_, FOUR..) => 6,
            (FOUR, 1..) => 5,
            (FOUR, _) => 4,
            (_, 1..) => 3,
            (only, _) => only,
        };
        let rank = row.max(diagonals.0);
        let kind = if rank == FIVE { KINDS - 1 } else { row * SLANTS + slant };
        Self { kind: kind as u8, rank: rank as u8, upright: upright as u8 }
    }
}

/// Visits the rows for a column's pile, and for some of the cells above it.
#[inline(always)]
pub(super) fn for_each_row(
    board: &PatternBoard,
    column: usize,
    cells: usize,
    mut visit: impl FnMut(usize),
) {
    let (digests, places, mover) = (&**DIGESTS, board.column(column), board.mover);
    let (room, area) = (places.len(), board.rules.area());
    let (mut win_below, mut below) = ([0; 2], [0; 2]);
    for (elevation, place) in places.take(cells).enumerate() {
        let digest = |side| digests[usize::from(board.lines(place, side))];
        let (both, left) = ([digest(mover), digest(mover ^ 1)], room - elevation);
        let (ranks, height) =
            ([both[0].rank, both[1].rank].map(usize::from), elevation.min(HEIGHTS - 1));
        let gets = |turn| usize::from((area - left + board.ply()) % 2 == turn);
        for turn in 0..2 {
            let setting = (gets(turn) * 2 + left % 2) * 3 + win_below[turn];
            let kind = usize::from(both[turn].kind);
            visit(2 * ((kind * HEIGHTS + height) * SETTINGS + setting) + turn);
            if elevation == 0 {
                let room = (room - 1).min(ROOMS - 2 + (room - 1) % 2);
                visit(2 * (PILES + usize::from(both[turn].upright) * ROOMS + room) + turn);
            }
        }
        if ranks[0].max(ranks[1]) >= FOUR {
            for (turn, other) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let (upper, lower) = (ranks[turn], below[turn ^ other]);
                if upper.min(lower) >= FOUR {
                    let pair = ((upper - FOUR) * STACK_RANKS + lower - FOUR) * 2 + other;
                    let height = (elevation - 1).min(HEIGHTS - 1);
                    visit(2 * (STACKS + (pair * HEIGHTS + height) * 2 + gets(turn)) + turn);
                }
            }
            match ranks {
                // Nothing above a cell that wins for both is ever played.
                [FIVE, FIVE] => break,
                [FIVE, _] if win_below == [0; 2] => win_below = [1, 2],
                [_, FIVE] if win_below == [0; 2] => win_below = [2, 1],
                _ => {}
            }
        }
        below = ranks;
    }
}

/// Feature factorisation: the coarser features whose weights this one shares in training.
#[cfg(feature = "train")]
pub(super) fn factors(feature: usize) -> Vec<[usize; 3]> {
    let (kind, height, setting) =
        (feature / SETTINGS / HEIGHTS, feature / SETTINGS % HEIGHTS, feature % SETTINGS);
    let rank = (kind / SLANTS).max([0, 1, 2, 2, FOUR, FOUR, OPEN_FOUR][kind % SLANTS]);
    match feature {
        ..STACKS => vec![[0, kind, 0], [1, kind, height], [2, rank, height], [3, rank, setting]],
        STACKS..PILES => vec![[4, (feature - STACKS) / HEIGHTS / 2, 0]],
        _ => vec![[5, (feature - PILES) / ROOMS, 0]],
    }
}
