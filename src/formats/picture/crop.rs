//! Which part of a large board a picture shows.

use std::ops::Range;

use crate::rules::{Cell, Game, Placement, Square};

/// A board this tall keeps its empty rows, and a taller one with gravity keeps this many rows.
const WHOLE_HEIGHT: usize = 20;
/// With free placement, this many empty rows stay above the play and below it.
const MARGIN: usize = 5;

pub(super) struct Crop {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Crop {
    /// Every piece, block and column. A tall board with gravity is mostly sky, which is left out.
    pub fn whole(game: &Game) -> Self {
        let rules = game.rules();
        let top = match rules.placement() {
            Placement::Free => rules.height(),
            _ => game.squares().map(|(cell, _)| cell.row() + 3).fold(WHOLE_HEIGHT, usize::max),
        };
        Self { columns: 0..rules.width(), rows: 0..top.min(rules.height()) }
    }

    /// At most this many columns and rows: round a cell, or else round all the play if it fits, or
    /// else round the last move.
    pub fn to_play(game: &Game, cell: Option<Cell>, columns: usize, rows: usize) -> Self {
        let (rules, filled) = (game.rules(), game.squares().map(|(cell, _)| cell));
        let bottom = if rules.placement() == Placement::Free { rules.height() / 2 } else { 0 };
        let centre = cell.or(filled.clone().next_back());
        let centre = centre.unwrap_or(Cell::new(rules.width() / 2, bottom));
        let play = filled.clone().filter(|_| cell.is_none()).map(|cell| cell.column());
        let columns = around(centre.column(), play, columns, 0..rules.width());

        let mut all = Self::whole(game).rows;
        let play = filled.filter(|cell| columns.contains(&cell.column())).map(|cell| cell.row());
        if rules.placement() == Placement::Free && rules.height() > WHOLE_HEIGHT {
            let play = extent(centre.row(), play.clone());
            all = play.start.saturating_sub(MARGIN)..rules.height().min(play.end + MARGIN);
        }
        Self { rows: around(centre.row(), play, rows, all), columns }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.column()) && self.rows.contains(&cell.row())
    }

    /// A line about the part of the board that is left out, if any is.
    pub fn caption(&self, game: &Game) -> String {
        let (rules, Self { columns, rows }) = (game.rules(), self);
        if columns.len() == rules.width() && rows.start == 0 {
            if rows.end == rules.height() {
                return String::new();
            } else if game.squares().all(|(cell, _)| self.contains(cell)) {
                return format!("(rows {} to {} are empty)\n", rows.end + 1, rules.height());
            }
        }
        let outside = game.squares().filter(|&(cell, _)| !self.contains(cell));
        let has_block = outside.clone().any(|(_, square)| square == Square::Blocked);
        let kind = if has_block { "filled cell" } else { "piece" };
        let hidden = match outside.count() {
            0 => "the rest is empty".to_owned(),
            1 => format!("1 {kind} lies outside"),
            count => format!("{count} {kind}s lie outside"),
        };
        let [left, right] =
            [columns.start, columns.end - 1].map(|column| rules.column_label(column));
        format!("(columns {left} to {right}, rows {} to {}; {hidden})\n", rows.start + 1, rows.end)
    }
}

/// At most so many of a range, with all the play in the middle if it fits, and otherwise the centre.
fn around(
    centre: usize,
    play: impl Iterator<Item = usize>,
    most: usize,
    all: Range<usize>,
) -> Range<usize> {
    let count = most.clamp(1, all.len());
    let focus =
        Some(extent(centre, play)).filter(|it| it.len() <= count).unwrap_or(centre..centre + 1);
    let start =
        focus.start.saturating_sub((count - focus.len()) / 2).clamp(all.start, all.end - count);
    start..start + count
}

/// The shortest range that holds them all.
fn extent(first: usize, others: impl Iterator<Item = usize>) -> Range<usize> {
    others.fold(first..first + 1, |range, at| range.start.min(at)..range.end.max(at + 1))
}
