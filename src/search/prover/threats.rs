//! Proposes turns that would take all the next player's pieces to answer. They prove nothing, so
//! some may be missing and some may fail. The numbers are set by hand.

use std::cmp::Reverse;

use crate::rules::{Cell, Placement, Window};
use crate::search::position::Position;

/// Roughly how many windows are read, around the latest pieces.
const MOST_WINDOWS: usize = 3000;
/// How many runs it may look at, as the ways to fill a turn are exponential in its pieces.
const MOST_WORK: usize = 30_000;

/// Some of [`TurnSearch::cells`], a bit for each.
type CellSet = u128;

/// Ways to finish the mover's turn, likeliest first.
pub(super) fn forcing_turns(position: &Position) -> Vec<Vec<Cell>> {
    let (stones, left) = (position.rules().stones(), position.game().to_place());
    let reach = stones + left.max(stones);
    let mut turn_search =
        TurnSearch { cells: Vec::new(), stones, turns: Vec::new(), work: MOST_WORK };
    let runs = windows_lacking(position, reach).into_iter().filter_map(|window| {
        let gaps = || cells_to_fill(position, window);
        gaps().nth(reach).is_none().then(|| turn_search.set_of(gaps()))?
    });
    let runs: Vec<_> = runs.collect();
    turn_search.extend(&runs, 0, 0, left);
    let mut turns: Vec<_> = turn_search
        .turns
        .iter()
        .map(|&(turn, blocks)| (turn_search.cells_of(turn), blocks))
        .collect();
    turns.sort_by_cached_key(|(cells, blocks)| {
        Reverse((
            *blocks,
            cells.iter().map(|&cell| own_pieces_through(position, cell)).sum::<usize>(),
        ))
    });
    turns.into_iter().map(|(cells, _)| cells).collect()
}

/// The mover's live windows that lack no more than this. Those of a line come in its order.
fn windows_lacking(position: &Position, most: usize) -> Vec<Window> {
    let (connect, mover, mut windows) = (position.rules().connect(), position.mover(), Vec::new());
    let latest = position.game().squares().rev().take(MOST_WINDOWS / (2 * connect));
    for (cell, _) in latest.filter(|&(cell, _)| position.game().owner(cell) == Some(mover)) {
        position.for_each_tally(cell, |window, _, pieces| {
            if pieces < connect && pieces + most >= connect {
                windows.push(window);
            }
        });
    }
    windows.sort_unstable();
    windows.dedup();
    windows
}

/// A window's gaps, and under gravity the empty cells below them.
fn cells_to_fill(position: &Position, window: Window) -> impl Iterator<Item = Cell> {
    let rules = position.rules();
    let gaps = window.cells(&rules).filter(|&index| position.game().owner_at(index).is_none());
    gaps.map(move |index| rules.cell(index)).flat_map(move |gap| {
        let falls = rules.placement() == Placement::Gravity && !window.is_upright();
        let lowest = if falls { position.game().pile(gap.column()) } else { gap.row() };
        (lowest..=gap.row()).map(move |row| Cell::new(gap.column(), row))
    })
}

/// The mover's pieces in the live windows through a cell, from which the next threats will come.
fn own_pieces_through(position: &Position, cell: Cell) -> usize {
    let (connect, mover, mut total) = (position.rules().connect(), position.mover(), 0);
    position.for_each_tally(cell, |_, owner, pieces| {
        total += if owner == mover && pieces < connect { pieces } else { 0 };
    });
    total
}

/// A search among sets of cells, in which a run is the cells that it lacks.
struct TurnSearch {
    cells: Vec<Cell>,
    stones: usize,
    /// Each with the pieces that it would take to block.
    turns: Vec<(CellSet, usize)>,
    work: usize,
}

impl TurnSearch {
    /// Adds `left` more cells to those `placed`, in each way that uses none of those `tried`.
    fn extend(&mut self, runs: &[CellSet], placed: CellSet, mut tried: CellSet, left: usize) {
        let blocks = self.blocks_needed(runs);
        if left == 0 {
            return self.turns.extend((blocks >= self.stones).then_some((placed, blocks)));
        }
        let (stones, reach) = (self.stones, self.stones + left);
        let unfinished = runs.iter().filter(|&&run| (stones + 1..=reach).contains(&size(run)));
        let is_spare = blocks >= stones;
        let useful = if is_spare { CellSet::MAX } else { unfinished.fold(0, |all, run| all | run) };
        let mut next = Vec::new();
        for cell in (0..self.cells.len()).map(|bit| 1 << bit).filter(|cell| useful & cell != 0) {
            if tried & cell == 0 && self.work > 0 {
                self.work = self.work.saturating_sub(runs.len());
                tried |= cell;
                next.clear();
                next.extend(runs.iter().map(|run| run & !cell).filter(|&run| size(run) < reach));
                self.extend(&next, placed | cell, tried, left - 1);
            }
        }
    }

    /// Threats that share no cell each take a piece of their own.
    fn blocks_needed(&self, runs: &[CellSet]) -> usize {
        let threats = runs.iter().filter(|&&run| size(run) <= self.stones);
        let add = |(taken, count), run| match taken & run {
            0 => (taken | run, count + 1),
            _ => (taken, count),
        };
        threats.copied().fold((0, 0), add).1
    }

    /// `None` once the bits have run out.
    fn set_of(&mut self, mut cells: impl Iterator<Item = Cell>) -> Option<CellSet> {
        cells.try_fold(0, |set, cell| {
            let bit = self.cells.iter().position(|&own| own == cell).unwrap_or(self.cells.len());
            let single = CellSet::checked_shl(1, bit as u32)?;
            self.cells.extend((bit == self.cells.len()).then_some(cell));
            Some(set | single)
        })
    }

    /// Lowest first in each column.
    fn cells_of(&self, set: CellSet) -> Vec<Cell> {
        let members = self.cells.iter().enumerate().filter(|(bit, _)| set >> bit & 1 == 1);
        let mut cells: Vec<_> = members.map(|(_, &cell)| cell).collect();
        cells.sort_unstable();
        cells
    }
}

fn size(set: CellSet) -> usize {
    set.count_ones() as usize
}
