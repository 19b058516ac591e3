//! Which part of a large board a picture shows.

use std::ops::Range;

use inarow::{Cell, Game, Placement};

/// A board this tall is never cut, and a taller one with gravity keeps this many rows.
const WHOLE_HEIGHT: usize = 20;
/// With free placement, this many empty rows stay above the play and below it.
const MARGIN: usize = 5;

pub struct Crop {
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

    /// At most this many columns, and rows if the board is tall: round a cell, or else round all
    /// the play if it fits, or else round the last move.
    pub fn to_play(game: &Game, cell: Option<Cell>, columns: usize, rows: Option<usize>) -> Self {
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
        let most = rows.filter(|_| rules.height() > WHOLE_HEIGHT).unwrap_or(all.len());
        Self { rows: around(centre.row(), play, most.max(2 * MARGIN), all), columns }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.column()) && self.rows.contains(&cell.row())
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
