//! The cell heuristic: what windows and cells are worth without search, and the moves ranked by it.

use rand::RngExt;

use super::Position;
use crate::platform::Random;
use crate::rules::{Cell, Placement, PlayerId, Square, Window};

// These three are set by hand. They keep a ranking from scanning a large free board.
/// How far from a piece, along its lines, a move counts as near.
const NEARBY: usize = 2;
/// Up to this area, every cell of a free board is ranked.
const SMALL_BOARD: usize = 400;
/// Roughly how many windows the root may read to rank its moves.
const ROOT_WORK: usize = 160_000;

/// What each piece multiplies a window's worth by. Chosen by self-play and matches against `Medium`.
const GROWTH: f32 = 5.0;
/// Spoiling a window is worth this over the number of players, counted up to `CROWD`. Set by hand.
const SPOILING: f32 = 1.6;
const CROWD: usize = 4;
/// A cell's accessibility is halved by this many empty cells under its row, in the two columns on
/// either side. Set by hand.
const HALVING_GAP: usize = 3;
/// The worth of a window that lacks one piece.
const ALMOST_WON: f32 = 1024.0;

/// What a kind of window counts for, beside one of the mover's own along a row.
#[derive(Clone, Copy)]
pub(crate) struct Weights {
    pub diagonal: f32,
    pub upright: f32,
    /// Whether a row or a diagonal counts for less the longer it must wait for the columns beside it.
    pub minds_accessibility: bool,
}

impl Weights {
    pub const EVEN: Self = Self { diagonal: 1.0, upright: 1.0, minds_accessibility: true };
}

/// A window's worth, by the pieces in it. The linear term still tells windows apart when a long run
/// is far from complete.
pub(super) fn window_worths(connect: usize) -> Vec<u32> {
    let worth = |pieces: usize| ALMOST_WON * GROWTH.powi(pieces as i32 + 1 - connect as i32);
    (0..=connect).map(|pieces| 1 + pieces as u32 + worth(pieces) as u32).collect()
}

impl Position {
    /// Under gravity a column's run is always open to a block, so it promises nothing.
    #[inline]
    pub fn is_promising(&self, window: Window) -> bool {
        !window.is_upright() || self.rules().placement() != Placement::Gravity
    }

    /// By the pieces in it, as `holding` counts them. A spoiled window has none.
    #[inline(always)]
    pub fn window_worth(&self, pieces: usize) -> u32 {
        self.worth.get(pieces).copied().unwrap_or(0)
    }

    /// The worth of all the windows that the player holds alone, in windows that lack one piece.
    pub fn potential(&self, player: PlayerId) -> f32 {
        self.potentials[player.index()] as f32 / ALMOST_WON
    }

    /// The same for the windows through one cell.
    pub fn support(&self, cell: Cell, player: PlayerId) -> f32 {
        let mut total = 0;
        self.for_each_tally(
            cell,
            #[inline(always)]
            |window, owner, pieces| {
                let is_held = owner == player && pieces > 0 && self.is_promising(window);
                total += self.window_worth(pieces) * u32::from(is_held);
            },
        );
        total as f32 / ALMOST_WON
    }

    /// The heuristic with the usual weights. The more opponents there are, the less it pays to spoil
    /// one's window.
    pub fn promise(&self, cell: Cell) -> f32 {
        let spoiling = SPOILING / self.rules().players().min(CROWD) as f32;
        self.weigh(cell, Weights::EVEN, |pieces| self.window_worth(pieces) as f32, |_| spoiling)
    }

    /// The worth to the mover of the live windows through a cell: those to build on, and those to
    /// spoil. `worth` goes by the pieces in a window, and `spoiling` is the weight of a rival's.
    #[inline(always)]
    pub fn weigh(
        &self,
        cell: Cell,
        weights: Weights,
        worth: impl Fn(usize) -> f32,
        spoiling: impl Fn(PlayerId) -> f32,
    ) -> f32 {
        let (connect, mover, mut total) = (self.rules().connect(), self.mover(), 0.0);
        let row = if weights.minds_accessibility { self.accessibility(cell) } else { 1.0 };
        self.for_each_tally(
            cell,
            #[inline(always)]
            |window, owner, pieces| {
                let direction = match window {
                    _ if window.is_upright() => weights.upright,
                    _ if window.is_diagonal() => weights.diagonal * row,
                    _ => row,
                };
                let side = if pieces == 0 || owner == mover { 1.0 } else { spoiling(owner) };
                total += if pieces < connect { worth(pieces) * direction * side } else { 0.0 };
            },
        );
        total
    }

    /// From 1 down: the further a cell stands above the columns beside it, the longer its rows
    /// and diagonals must wait.
    pub fn accessibility(&self, cell: Cell) -> f32 {
        let rules = self.rules();
        if rules.placement() != Placement::Gravity {
            return 1.0;
        }
        let gap_in = |column| cell.row().saturating_sub(self.game.pile(column));
        let gap: usize = rules.columns_near(cell.column(), 2).map(gap_in).sum();
        HALVING_GAP as f32 / (HALVING_GAP + gap) as f32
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
