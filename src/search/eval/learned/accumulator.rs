//! The accumulator: each player's sum of the move slots' hidden vectors, updated incrementally.

use std::sync::Arc;

use super::first_layer::{FirstLayer, HiddenVectors};
use super::head::{Vector, WIDTH};
use super::line_strengths::LineStrengths;
use super::move_slot::visible_cells;
use super::network::{Network, UNIT};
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
pub(crate) struct Accumulator {
    pub(super) network: Arc<Network>,
    rules: Rules,
    pub(super) origin: Origin,
    line_strengths: LineStrengths,
    first_layer: FirstLayer,
    history: Vec<Cell>,
    /// The move slots where somebody has a live window, in no order.
    active: Vec<(Cell, Arc<HiddenVectors>)>,
    /// Their activities, stored apart so that a scan is quick.
    activities: Vec<u32>,
    /// For each move slot by its number, its place in `active` plus one, or 0.
    places: Vec<u32>,
    sums: Vec<[i32; WIDTH]>,
    /// Cells that were filled or emptied, and have not been looked at yet.
    backlog: Vec<Cell>,
    stale: Vec<usize>,
    is_stale: Vec<bool>,
    most_active: Vec<(u32, Cell)>,
}

impl Accumulator {
    pub fn new(position: &Position, network: Arc<Network>) -> Self {
        let (rules, game) = (position.rules(), position.game());
        let slots =
            if rules.placement() == Placement::Gravity { rules.width() } else { rules.area() };
        Self {
            first_layer: FirstLayer::new(position, Arc::clone(&network)),
            network,
            rules,
            origin: game.origin(),
            line_strengths: LineStrengths::new(rules),
            history: Vec::new(),
            active: Vec::new(),
            activities: Vec::new(),
            places: vec![0; slots],
            sums: vec![[0; WIDTH]; rules.players()],
            backlog: game.starting_squares().iter().map(|&(cell, _)| cell).collect(),
            stale: Vec::new(),
            is_stale: vec![false; slots],
            most_active: Vec::new(),
        }
    }

    /// Takes in a position with the same origin.
    #[inline]
    pub fn follow(&mut self, position: &Position) {
        let older = self.backlog.len();
        self.note_changes(position);
        self.update_backlog(position, older);
    }

    /// The same, but newest moves first and only while there is time. The rest wait for the next call.
    pub(super) fn catch_up(&mut self, position: &Position, mut has_time: impl FnMut() -> bool) {
        // A move touches more move slots the longer the run is.
        let batch = BATCH_WORK.div_ceil(self.rules.connect());
        self.note_changes(position);
        loop {
            self.update_backlog(position, self.backlog.len().saturating_sub(batch));
            if self.backlog.is_empty() || !has_time() {
                debug_assert_eq!(self.sums, self.recounted_sums());
                return;
            }
        }
    }

    fn recounted_sums(&self) -> Vec<[i32; WIDTH]> {
        let mut sums = vec![[0; WIDTH]; self.sums.len()];
        self.active.iter().for_each(|(_, vectors)| accumulate::<1>(&mut sums, vectors));
        sums
    }

    #[inline]
    fn note_changes(&mut self, position: &Position) {
        let shared = shared_plies(&self.history, position.history());
        let played = &position.history()[shared..];
        self.backlog.extend(self.history.drain(shared..).chain(played.iter().copied()));
        self.history.extend_from_slice(played);
    }

    fn update_backlog(&mut self, position: &Position, keep: usize) {
        let (rules, game, has_gravity) = (self.rules, position.game(), self.has_gravity());
        let mut mark = |number: usize| {
            if !std::mem::replace(&mut self.is_stale[number], true) {
                self.stale.push(number);
            }
        };
        let moved = &self.backlog[keep..];
        if has_gravity {
            moved.iter().flat_map(|cell| rules.columns_near(cell.column(), 1)).for_each(&mut mark);
            self.line_strengths.update(position, moved, |index| {
                let cell = rules.cell(index);
                if cell.row() < game.pile(cell.column()) + visible_cells(rules) {
                    mark(cell.column());
                }
            });
        } else {
            moved.iter().for_each(|&cell| mark(rules.index(cell)));
            self.line_strengths.update(position, moved, &mut mark);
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
        let new = self.first_layer.get(position, &self.line_strengths, cell, None);
        let place = (self.places[number] as usize).checked_sub(1);
        if let Some(place) = place {
            if Arc::ptr_eq(&self.active[place].1, new) {
                return;
            }
            accumulate::<-1>(&mut self.sums, &self.active[place].1);
        }
        accumulate::<1>(&mut self.sums, new);
        match (place, new.vectors.is_empty()) {
            (Some(place), false) => {
                (self.active[place], self.activities[place]) =
                    ((cell, Arc::clone(new)), new.activity)
            }
            (None, false) => {
                self.activities.push(new.activity);
                self.active.push((cell, Arc::clone(new)));
                self.places[number] = self.active.len() as u32;
            }
            (Some(place), true) => {
                let last = self.number(self.active[self.active.len() - 1].0);
                self.places[last] = place as u32 + 1;
                self.places[number] = 0;
                self.active.swap_remove(place);
                self.activities.swap_remove(place);
            }
            (None, true) => {}
        }
    }

    #[inline(always)]
    pub(super) fn sum(&self, player: PlayerId) -> Vector {
        let sums = &self.sums[player.index()];
        vector(|unit| sums[unit] as f32 / UNIT)
    }

    /// The hidden vector of a move's slot, from the mover's perspective.
    #[inline(always)]
    pub(super) fn movers_hidden_vector(&mut self, position: &Position, cell: Cell) -> Vector {
        let (mover, place) =
            (position.mover(), (self.places[self.number(cell)] as usize).checked_sub(1));
        let kept =
            place.and_then(|place| self.active[place].1.vectors.iter().find(|own| own.0 == mover));
        let (_, hidden) = kept.unwrap_or_else(|| {
            &self.first_layer.get(position, &self.line_strengths, cell, Some(mover)).vectors[0]
        });
        vector(|unit| f32::from(hidden[unit]) / UNIT)
    }

    /// The moves that are worth a prior: all if they are few, and otherwise the most active.
    /// None hands the next player a win.
    pub fn candidates(&mut self, position: &Position, mut visit: impl FnMut(Cell)) {
        let (game, is_misere) = (position.game(), self.rules.is_misere());
        let most = if self.has_gravity() || is_misere { MOST_COLUMNS } else { MOST_CELLS };
        let is_safe = |&cell: &Cell| !position.hands_over_win(cell);
        if is_misere || game.legal_moves().len() <= most {
            return game.open_cells().filter(is_safe).take(most).for_each(visit);
        }
        self.most_active.clear();
        self.most_active.extend(
            self.activities.iter().zip(&self.active).map(|(activity, slot)| (!activity, slot.0)),
        );
        if self.most_active.len() > most {
            self.most_active.select_nth_unstable(most);
        }
        let cells = self.most_active.iter().take(most).map(|&(_, cell)| cell);
        // With a backlog, a move slot may be out of date.
        cells.filter(|&cell| position.is_open(cell)).filter(is_safe).for_each(&mut visit);
    }

    /// Each move slot and player that the sums count.
    #[cfg(feature = "train")]
    pub fn counted(&self) -> Vec<(Cell, PlayerId)> {
        self.active
            .iter()
            .flat_map(|(cell, hidden_vectors)| {
                hidden_vectors.vectors.iter().map(|own| (*cell, own.0))
            })
            .collect()
    }

    #[cfg(feature = "train")]
    pub fn read(&mut self, position: &Position, cell: Cell) -> &super::move_slot::MoveSlot {
        let slot = &mut self.first_layer.slot;
        slot.go_to(position, &self.line_strengths, cell);
        slot.read(&self.line_strengths);
        slot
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
fn accumulate<const SIGN: i32>(sums: &mut [[i32; WIDTH]], hidden_vectors: &HiddenVectors) {
    for (owner, hidden) in &hidden_vectors.vectors {
        let sum = &mut sums[owner.index()];
        *sum = vector(|unit| sum[unit].wrapping_add(SIGN * i32::from(hidden[unit])));
    }
}
