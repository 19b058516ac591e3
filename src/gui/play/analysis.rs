//! The analysis board: a place in the table's move tree, apart from where the game stands.

use std::ops::Range;

use super::review::Review;
use crate::gui::parts::cycle;
use crate::{Game, Table};

pub(super) struct AnalysisBoard {
    /// The game, or a side line played to its end.
    pub line: Game,
    pub shown: Game,
    pub before: Before,
}

/// What was on show when the board was opened, to go back to.
#[derive(Default)]
pub(super) struct Before {
    /// With none, the game's last position.
    pub ply: Option<usize>,
    pub shows_scores: bool,
    pub review: Option<Review>,
}

/// The indexes of the tree's lines that are side lines. The first is one only where it goes on past the game.
pub(super) fn side_lines(table: &Table) -> Range<usize> {
    usize::from(table.tree().main_line_length() == table.game().ply())..table.tree().line_count()
}

impl AnalysisBoard {
    /// The moves that the line has in common with the game.
    pub fn fork(&self, table: &Table) -> usize {
        table.game().shared_plies(self.line.history())
    }

    /// The line's index, unless it is the game.
    pub fn side_line(&self, table: &Table) -> Option<usize> {
        side_line_through(&self.line, table)
    }

    /// Takes the game, or else the first side line, that passes through a position, and returns its ply.
    pub fn follow(&mut self, position: &Game, table: &Table) -> usize {
        self.take_line(side_line_through(position, table), table);
        position.ply()
    }

    /// Takes the next or the previous line, and returns the ply to show: where a side line leaves
    /// the game, or where the game was left.
    pub fn change_line(&mut self, by: isize, table: &Table) -> usize {
        let (left_at, lines) =
            (self.fork(table), [None].into_iter().chain(side_lines(table).map(Some)));
        let next = cycle(lines, Some(self.side_line(table)), by);
        self.take_line(next, table);
        if next.is_some() { self.fork(table) + 1 } else { left_at }
    }

    fn take_line(&mut self, side_line: Option<usize>, table: &Table) {
        let line = side_line.and_then(|index| table.tree().line(index));
        self.line = line.unwrap_or_else(|| table.game().clone());
    }
}

fn side_line_through(position: &Game, table: &Table) -> Option<usize> {
    let is_in_game = table.game().history().starts_with(position.history());
    (!is_in_game).then(|| table.tree().line_through(position))?
}
