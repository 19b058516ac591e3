//! Ranks a position's moves from scratch, without scanning a large free board. The numbers are
//! set by hand.

use rand::RngExt;

use super::Position;
use crate::platform::Random;
use crate::rules::{Cell, Placement, Square};

/// How far from a piece, along its lines, a move counts as near.
const NEARBY: usize = 2;
/// Up to this area, every cell of a free board is ranked.
const SMALL_BOARD: usize = 400;
/// Roughly how many windows the root may read to rank its moves.
const ROOT_WORK: usize = 160_000;

/// One of the cells on the most promising lines, avoiding if possible those that hand over a win.
pub(crate) fn most_promising(position: &Position, random: &mut Random) -> Option<Cell> {
    let ranking = ranked(position);
    let &(_, top) = ranking.first()?;
    let ties = ranking.iter().take_while(|&&(_, appeal)| appeal == top).count();
    Some(ranking[random.random_range(0..ties)].0)
}

/// The open cells worth ranking, best first: all of them, unless the board is large and free.
pub(crate) fn ranked(position: &Position) -> Vec<(Cell, f32)> {
    let (rules, game) = (position.rules(), position.game());
    let affordable = ROOT_WORK / (4 * rules.connect());
    let mut cells = Vec::new();
    if rules.is_misere() {
        let safe = game.open_cells().filter(|&cell| !position.hands_over_win(cell));
        cells.extend(safe.take(affordable.max(rules.width())));
    } else if rules.placement() == Placement::Free && rules.area() > affordable.min(SMALL_BOARD) {
        cells.extend(open_cell(position, Cell::new(rules.width() / 2, rules.height() / 2)));
        let pieces = game.squares().rev().filter(|&(_, square)| square != Square::Blocked);
        for (cell, _) in pieces.take(affordable / (8 * NEARBY)) {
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

/// A cell's promise, with ties going to the centre. In misère it pays to build nothing, and to
/// spoil nothing of the other player's. Always positive.
pub(crate) fn appeal(position: &Position, cell: Cell) -> f32 {
    let promise = position.promise(cell) + centrality(position, cell);
    if position.rules().is_misere() { promise.sqrt().recip() } else { promise }
}

/// Between 0 and 1.
pub(crate) fn centrality(position: &Position, cell: Cell) -> f32 {
    let rules = position.rules();
    let off_centre = (2 * cell.column() + 1).abs_diff(rules.width())
        + (2 * cell.row() + 1).abs_diff(rules.height());
    1.0 - off_centre as f32 / (rules.width() + rules.height()) as f32
}

/// Where a move aimed at this cell lands, if it is legal.
fn open_cell(position: &Position, cell: Cell) -> Option<Cell> {
    position.game().landing(position.rules().placement().move_to(cell)).ok()
}

fn add_nearby(position: &Position, origin: Cell, cells: &mut Vec<Cell>) {
    let rules = position.rules();
    for line in rules.lines_through(origin, NEARBY) {
        let near = line.behind().chain(line.ahead());
        cells.extend(near.filter_map(|index| open_cell(position, rules.cell(index))));
    }
}
