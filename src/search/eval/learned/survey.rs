//! Each player's sum over the sites, kept up move by move.

use std::sync::Arc;

use super::claims::Claims;
use super::head::{Vector, WIDTH};
use super::network::{Network, UNIT};
use super::site::sight;
use super::views::{Viewer, Views};
use crate::platform::with_wide_vectors;
use crate::rules::{Cell, Origin, Placement, PlayerId, Replay, Rules, shared_plies};
use crate::search::position::Position;
use crate::search::vector::vector;

/// No more moves than this get a prior: under gravity or in misère, and otherwise. Set by hand.
const MOST_COLUMNS: usize = 128;
const MOST_CELLS: usize = 40;
/// Catching up looks at the clock after this many moves, over the run length.
const BATCH_WORK: usize = 256;

/// All that it holds follows from the position, so an undo is only another change.
#[derive(Clone)]
pub(crate) struct Survey {
    pub(super) network: Arc<Network>,
    rules: Rules,
    pub(super) origin: Origin,
    claims: Claims,
    viewer: Viewer,
    history: Vec<Cell>,
    /// The sites where somebody has a stake, in no order.
    active: Vec<(Cell, Arc<Views>)>,
    /// Theirs, apart from the views so that a scan is quick.
    heats: Vec<u32>,
    /// For each site by its number, its place in `active` plus one, or 0.
    places: Vec<u32>,
    sums: Vec<[i32; WIDTH]>,
    /// Cells that were filled or emptied, and have not been looked at yet.
    backlog: Vec<Cell>,
    stale: Vec<usize>,
    is_stale: Vec<bool>,
    hottest: Vec<(u32, Cell)>,
}

impl Survey {
    pub fn new(position: &Position, network: Arc<Network>) -> Self {
        let (rules, game) = (position.rules(), position.game());
        let sites =
            if rules.placement() == Placement::Gravity { rules.width() } else { rules.area() };
        Self {
            viewer: Viewer::new(position, Arc::clone(&network)),
            network,
            rules,
            origin: game.origin(),
            claims: Claims::new(rules),
            history: Vec::new(),
            active: Vec::new(),
            heats: Vec::new(),
            places: vec![0; sites],
            sums: vec![[0; WIDTH]; rules.players()],
            backlog: game.starting_squares().iter().map(|&(cell, _)| cell).collect(),
            stale: Vec::new(),
            is_stale: vec![false; sites],
            hottest: Vec::new(),
        }
    }

    /// Takes in a position with the same origin.
    #[inline]
    pub fn follow(&mut self, position: &Position) {
        let older = self.backlog.len();
        self.note_changes(position);
        self.work_off(position, older);
    }

    /// The same, but newest moves first and only while there is time. The rest wait for the next call.
    pub(super) fn catch_up(&mut self, position: &Position, mut has_time: impl FnMut() -> bool) {
        // A move touches more sites the longer the run is.
        let batch = BATCH_WORK.div_ceil(self.rules.connect());
        self.note_changes(position);
        loop {
            self.work_off(position, self.backlog.len().saturating_sub(batch));
            if self.backlog.is_empty() || !has_time() {
                return;
            }
        }
    }

    #[inline]
    fn note_changes(&mut self, position: &Position) {
        let shared = shared_plies(&self.history, position.history());
        let played = &position.history()[shared..];
        self.backlog.extend(self.history.drain(shared..).chain(played.iter().copied()));
        self.history.extend_from_slice(played);
    }

    fn work_off(&mut self, position: &Position, keep: usize) {
        let (rules, game, has_gravity) = (self.rules, position.game(), self.has_gravity());
        let mut mark = |number: usize| {
            if !std::mem::replace(&mut self.is_stale[number], true) {
                self.stale.push(number);
            }
        };
        let moved = &self.backlog[keep..];
        if has_gravity {
            moved.iter().flat_map(|cell| rules.columns_near(cell.column(), 1)).for_each(&mut mark);
            self.claims.renew(position, moved, |index| {
                let cell = rules.cell(index);
                if cell.row() < game.pile(cell.column()) + sight(rules) {
                    mark(cell.column());
                }
            });
        } else {
            moved.iter().for_each(|&cell| mark(rules.index(cell)));
            self.claims.renew(position, moved, &mut mark);
        }
        self.backlog.truncate(keep);
        with_wide_vectors(
            #[inline(always)]
            || {
                while let Some(number) = self.stale.pop() {
                    self.is_stale[number] = false;
                    let cell = if has_gravity {
                        Cell::new(number, game.pile(number))
                    } else {
                        rules.cell(number)
                    };
                    self.recount(position, number, cell);
                }
            },
        );
    }

    #[inline(always)]
    fn recount(&mut self, position: &Position, number: usize, cell: Cell) {
        let new = self.viewer.look(position, &self.claims, cell, None);
        let place = (self.places[number] as usize).checked_sub(1);
        if let Some(place) = place {
            if Arc::ptr_eq(&self.active[place].1, new) {
                return;
            }
            book::<-1>(&mut self.sums, &self.active[place].1);
        }
        book::<1>(&mut self.sums, new);
        match (place, new.rows.is_empty()) {
            (Some(place), false) => {
                (self.active[place], self.heats[place]) = ((cell, Arc::clone(new)), new.heat)
            }
            (None, false) => {
                self.heats.push(new.heat);
                self.active.push((cell, Arc::clone(new)));
                self.places[number] = self.active.len() as u32;
            }
            (Some(place), true) => {
                let last = self.number(self.active[self.active.len() - 1].0);
                self.places[last] = place as u32 + 1;
                self.places[number] = 0;
                self.active.swap_remove(place);
                self.heats.swap_remove(place);
            }
            (None, true) => {}
        }
    }

    #[inline(always)]
    pub(super) fn sum(&self, player: PlayerId) -> Vector {
        let sums = &self.sums[player.index()];
        vector(|unit| sums[unit] as f32 / UNIT)
    }

    /// How the mover sees the site of a move.
    #[inline(always)]
    pub(super) fn movers_view(&mut self, position: &Position, cell: Cell) -> Vector {
        let (mover, place) =
            (position.mover(), (self.places[self.number(cell)] as usize).checked_sub(1));
        let kept =
            place.and_then(|place| self.active[place].1.rows.iter().find(|view| view.0 == mover));
        let (_, row) = kept.unwrap_or_else(|| {
            &self.viewer.look(position, &self.claims, cell, Some(mover)).rows[0]
        });
        vector(|unit| f32::from(row[unit]) / UNIT)
    }

    /// The moves that are worth a prior: all if they are few, and otherwise where most is at stake.
    /// None hands the next player a win.
    pub fn candidates(&mut self, position: &Position, mut visit: impl FnMut(Cell)) {
        let (game, is_misere) = (position.game(), self.rules.is_misere());
        let most = if self.has_gravity() || is_misere { MOST_COLUMNS } else { MOST_CELLS };
        let is_safe = |&cell: &Cell| !position.hands_over_win(cell);
        if is_misere || game.legal_moves().len() <= most {
            return game.open_cells().filter(is_safe).take(most).for_each(visit);
        }
        self.hottest.clear();
        self.hottest
            .extend(self.heats.iter().zip(&self.active).map(|(heat, site)| (!heat, site.0)));
        if self.hottest.len() > most {
            self.hottest.select_nth_unstable(most);
        }
        let cells = self.hottest.iter().take(most).map(|&(_, cell)| cell);
        // With a backlog, a site may be out of date.
        cells.filter(|&cell| position.is_open(cell)).filter(is_safe).for_each(&mut visit);
    }

    /// Each site and player that the sums count.
    #[cfg(feature = "train")]
    pub fn counted(&self) -> Vec<(Cell, PlayerId)> {
        self.active
            .iter()
            .flat_map(|(cell, views)| views.rows.iter().map(|view| (*cell, view.0)))
            .collect()
    }

    #[cfg(feature = "train")]
    pub fn read(&mut self, position: &Position, cell: Cell) -> &super::site::Site {
        let site = &mut self.viewer.site;
        site.go_to(position, &self.claims, cell);
        site.read(&self.claims);
        site
    }

    #[inline(always)]
    fn has_gravity(&self) -> bool {
        self.rules.placement() == Placement::Gravity
    }

    #[inline(always)]
    fn number(&self, cell: Cell) -> usize {
        if self.has_gravity() { cell.column() } else { self.rules.index(cell) }
    }
}

#[inline(always)]
fn book<const SIGN: i32>(sums: &mut [[i32; WIDTH]], views: &Views) {
    for (owner, row) in &views.rows {
        let sum = &mut sums[owner.index()];
        *sum = vector(|unit| sum[unit].wrapping_add(SIGN * i32::from(row[unit])));
    }
}
