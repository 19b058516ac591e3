//! Which moves are worth a look, in what order, without scanning the board.

use rand::RngExt;

use super::{Position, Random};
use crate::rules::{Cell, Placement};

/// How many of the root's best cells stay candidates throughout a search.
const SHORTLIST: usize = 40;
/// How far from a piece, along its lines, a move counts as near.
const NEARBY: usize = 2;
/// Roughly how many windows the root may read to rank its moves.
const ROOT_WORK: usize = 400_000;

/// The cells that a search considers: a shortlist from its root, and those near later moves.
#[derive(Clone)]
pub(super) struct Candidates {
    shortlist: Vec<Cell>,
    root_ply: usize,
    scratch: Vec<Cell>,
}

/// The next move to add to the tree.
pub(super) struct Untried {
    pub cell: Cell,
    pub prior: f32,
    /// The prior of the move after this one, if there is any.
    pub next_prior: Option<f32>,
}

impl Candidates {
    pub fn new(position: &Position) -> Self {
        let shortlist =
            ranked(position).into_iter().take(SHORTLIST).map(|(cell, _)| cell).collect();
        Self { shortlist, root_ply: position.ply(), scratch: Vec::new() }
    }

    /// The best legal move that is not in `tried`, which is sorted. Moves that hand the next
    /// player a win come last.
    pub fn best_untried(&mut self, position: &Position, tried: &[Cell]) -> Option<Untried> {
        let is_new = |cell: &Cell| tried.binary_search(cell).is_err();
        self.scratch.clear();
        self.scratch.extend(self.shortlist.iter().filter_map(|&cell| open_cell(position, cell)));
        for &cell in &position.game().history()[self.root_ply..] {
            add_nearby(position, cell, &mut self.scratch);
        }
        self.scratch.sort_unstable();
        self.scratch.dedup();

        let (mut total, mut best, mut second) = (0.0, None, 0.0_f32);
        for &cell in self.scratch.iter().filter(|&&cell| !position.hands_over_win(cell)) {
            // Squaring sharpens the priors towards the best few cells.
            let weight = appeal(position, cell).powi(2);
            total += weight;
            match best {
                _ if !is_new(&cell) => {}
                Some((_, top)) if weight <= top => second = second.max(weight),
                _ => second = best.replace((cell, weight)).map_or(0.0, |(_, top)| top),
            }
        }
        if let Some((cell, weight)) = best {
            let has_more = position.game().open_cells().nth(tried.len() + 1).is_some();
            let next_prior = has_more.then_some(second / total);
            return Some(Untried { cell, prior: weight / total, next_prior });
        }
        let mut rest = position.game().open_cells().filter(is_new);
        let cell =
            rest.clone().find(|&cell| !position.hands_over_win(cell)).or(rest.clone().next())?;
        Some(Untried { cell, prior: 0.0, next_prior: rest.nth(1).map(|_| 0.0) })
    }

    /// A random candidate, which is as often near a recent move as from the shortlist.
    pub fn sample(&self, position: &Position, random: &mut Random) -> Option<Cell> {
        let recent = &position.game().history()[self.root_ply..];
        if recent.is_empty() || random.random() {
            let index = random.random_range(0..self.shortlist.len().max(1));
            return open_cell(position, *self.shortlist.get(index)?);
        }
        let origin = recent[random.random_range(0..recent.len())];
        let mut shift = |at: usize| (at + random.random_range(0..=2 * NEARBY)).checked_sub(NEARBY);
        open_cell(position, Cell::new(shift(origin.column())?, shift(origin.row())?))
    }
}

/// One of the cells on the most promising lines, avoiding if possible those that hand over a win.
pub(crate) fn most_promising(position: &Position, random: &mut Random) -> Option<Cell> {
    let ranking = ranked(position);
    let &(_, top) = ranking.first()?;
    let ties = ranking.iter().take_while(|&&(_, appeal)| appeal == top).count();
    Some(ranking[random.random_range(0..ties)].0)
}

/// The open cells worth ranking, best first: all of them, unless the board is large and free.
fn ranked(position: &Position) -> Vec<(Cell, f32)> {
    let (rules, game) = (position.rules(), position.game());
    let affordable = ROOT_WORK / (4 * rules.connect());
    let mut cells = Vec::new();
    if rules.placement() == Placement::Free && rules.area() > affordable {
        cells.extend(open_cell(position, Cell::new(rules.width() / 2, rules.height() / 2)));
        for &cell in game.history().iter().rev().take(affordable / (8 * NEARBY)) {
            add_nearby(position, cell, &mut cells);
        }
        cells.sort_unstable();
        cells.dedup();
    }
    if cells.is_empty() {
        cells.extend(game.open_cells().take(affordable.max(rules.width())));
    }
    let value = |cell| if position.hands_over_win(cell) { 0.0 } else { appeal(position, cell) };
    let mut ranking: Vec<_> = cells.into_iter().map(|cell| (cell, value(cell))).collect();
    ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranking
}

/// A cell's promise, with ties going to the centre. Always positive.
fn appeal(position: &Position, cell: Cell) -> f32 {
    let rules = position.rules();
    let off_centre = (2 * cell.column() + 1).abs_diff(rules.width())
        + (2 * cell.row() + 1).abs_diff(rules.height());
    position.promise(cell) + 1.0 - off_centre as f32 / (rules.width() + rules.height()) as f32
}

/// Where a move aimed at this cell lands, if it is legal.
fn open_cell(position: &Position, cell: Cell) -> Option<Cell> {
    position.game().landing(position.rules().placement().move_to(cell)).ok()
}

fn add_nearby(position: &Position, origin: Cell, cells: &mut Vec<Cell>) {
    let rules = position.rules();
    cells.extend(open_cell(position, origin));
    let lines = rules.lines_through(origin, NEARBY);
    // Under gravity the row already passes through every nearby column.
    let distinct = if rules.placement() == Placement::Gravity { 1 } else { lines.len() };
    for line in &lines[..distinct] {
        let near = line.behind().chain(line.ahead());
        cells.extend(near.filter_map(|index| open_cell(position, rules.cell(index))));
    }
}
