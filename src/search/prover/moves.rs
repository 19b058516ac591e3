//! The moves that a full-width search has to try.

use std::cmp::Reverse;

use super::goal::{Goal, OutOfNodes};
use crate::rules::{Cell, Placement, Square, Window};
use crate::search::position::{Position, ranked};

/// Reading this many windows takes as long as a node.
const WINDOWS_PER_NODE: usize = 12;

pub(super) struct List {
    /// Likeliest first.
    pub cells: Vec<Cell>,
    /// With free placement, those that can still be filled in time.
    pub windows: Option<Vec<Window>>,
    /// In nodes.
    pub work: u64,
}

#[derive(Default)]
pub(super) struct Lister {
    /// By cell, and zero between calls.
    scores: Vec<u32>,
}

impl Lister {
    pub fn list(
        &mut self,
        position: &Position,
        goal: Goal,
        windows: Option<&[Window]>,
        most_work: u64,
    ) -> Result<List, OutOfNodes> {
        let (game, rules) = (position.game(), position.rules());
        if rules.placement() == Placement::Gravity {
            let mut cells: Vec<_> = ranked(position).into_iter().map(|(cell, _)| cell).collect();
            // A ranking of misère has only the safe moves.
            let is_partial = cells.len() < game.legal_moves().len();
            let unranked = game.open_cells().filter(|cell| is_partial && !cells.contains(cell));
            cells.extend(unranked.collect::<Vec<_>>());
            let work = (rules.width() * rules.connect() / WINDOWS_PER_NODE) as u64;
            return Ok(List { cells, windows: None, work });
        }
        let plies = goal.last_ply - game.ply();
        let pieces_left =
            |player| game.turn_order().pieces_placed(game.turn_state(), player, plies);
        let left: Vec<_> = rules.player_ids().map(pieces_left).collect();
        let can_fill_any = left.iter().any(|&pieces| pieces >= rules.connect());
        let can_fill = |&window: &Window| match position.holding(window) {
            (_, 0) => can_fill_any,
            (owner, pieces) => {
                pieces < rules.connect() && pieces + left[owner.index()] >= rules.connect()
            }
        };
        let read = windows.map_or_else(|| at_most(position, can_fill_any), <[_]>::len);
        let read = read + if rules.is_renju() { rules.area() } else { 0 };
        let work = Some((read / WINDOWS_PER_NODE) as u64).filter(|&work| work <= most_work);
        let work = work.ok_or(OutOfNodes)?;
        let windows = match windows {
            Some(windows) => windows.iter().copied().filter(can_fill).collect(),
            None => all_windows(position, can_fill_any, can_fill),
        };
        Ok(List { cells: self.cells_in(position, &windows), windows: Some(windows), work })
    }

    /// The empty cells that bear on the windows. All the others are alike, so one stands for them,
    /// except in Renju, where any stone may change what is forbidden.
    fn cells_in(&mut self, position: &Position, windows: &[Window]) -> Vec<Cell> {
        let (game, rules, mut found) = (position.game(), position.rules(), Vec::new());
        self.scores.resize(rules.area(), 0);
        for &window in windows {
            let (owner, pieces) = position.holding(window);
            let (lacking, is_own) = (rules.connect() - pieces, owner == position.mover());
            let worth = 1 + ((3 + u32::from(is_own)) << (3 * 5_usize.saturating_sub(lacking)));
            let flanks = rules.is_exact().then(|| window.flanks(&rules).map(|index| (index, 1)));
            let cells = window.cells(&rules).map(|index| (index, worth));
            for (index, worth) in cells.chain(flanks.into_iter().flatten()) {
                if game.square_at(index) == Square::Empty {
                    found.extend((self.scores[index] == 0).then_some(index));
                    self.scores[index] += worth;
                }
            }
        }
        found.sort_unstable_by_key(|&index| Reverse(self.scores[index]));
        let is_idle = |&cell: &Cell| self.scores[rules.index(cell)] == 0;
        let most_idle = if rules.is_renju() { usize::MAX } else { 1 };
        let idle = Vec::from_iter(game.open_cells().filter(is_idle).take(most_idle));
        found.iter().for_each(|&index| self.scores[index] = 0);
        let mut cells: Vec<_> =
            found.into_iter().map(|index| rules.cell(index)).chain(idle).collect();
        if rules.is_misere() {
            cells.reverse();
        }
        cells
    }
}

/// How many windows `all_windows` reads.
fn at_most(position: &Position, with_empty_ones: bool) -> usize {
    let (game, rules) = (position.game(), position.rules());
    4 * if with_empty_ones {
        rules.area()
    } else {
        (rules.area() - game.empty_cells()) * rules.connect()
    }
}

fn all_windows(
    position: &Position,
    with_empty_ones: bool,
    is_wanted: impl Fn(&Window) -> bool,
) -> Vec<Window> {
    let (rules, mut windows) = (position.rules(), Vec::new());
    if with_empty_ones {
        let all = (0..rules.area()).flat_map(|index| rules.windows_from(rules.cell(index)));
        return all.filter(is_wanted).collect();
    }
    for (cell, _) in position.game().squares() {
        rules.for_each_window(cell, |window| windows.extend(Some(window).filter(&is_wanted)));
    }
    windows.sort_unstable();
    windows.dedup();
    windows
}
