//! Which position of the table's move tree is on show.

use std::ops::Range;

use super::review::Review;
use crate::gui::parts::cycle;
use crate::{Game, Table};

pub(super) enum Mode {
    Playing,
    /// An earlier position is on show, and the game stays as it is.
    Browsing(Box<Game>),
    /// A person moves for every side, and each new move adds to the table's variations.
    Analysing(Box<AnalysisBoard>),
}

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

impl Mode {
    pub fn analysis(&self) -> Option<&AnalysisBoard> {
        if let Self::Analysing(board) = self { Some(board) } else { None }
    }

    pub fn shown<'a>(&'a self, game: &'a Game) -> &'a Game {
        match self {
            Self::Playing => game,
            Self::Browsing(earlier) => earlier,
            Self::Analysing(board) => &board.shown,
        }
    }

    /// The game, or a variation.
    pub fn line<'a>(&'a self, game: &'a Game) -> &'a Game {
        self.analysis().map_or(game, |board| &board.line)
    }

    /// Shows the line after so many moves, or else at its end.
    pub fn show(&mut self, ply: usize, game: &Game) {
        let line = self.line(game);
        let position = (ply < line.ply()).then(|| line.at_ply(ply));
        match self {
            Self::Analysing(board) => board.shown = position.unwrap_or_else(|| board.line.clone()),
            _ => *self = position.map(Box::new).map_or(Self::Playing, Self::Browsing),
        }
    }

    /// The analysis board takes the game, or else the first side line, that passes through a position.
    pub fn take_line_through(&mut self, position: &Game, table: &Table) {
        if let Self::Analysing(board) = self {
            board.take_line(side_line_through(position, table), table);
        }
    }

    /// It takes the next or the previous line, if there is another. Returns the ply to show: where
    /// a side line leaves the game, or where the game was left.
    pub fn change_line(&mut self, by: isize, table: &Table) -> Option<usize> {
        let (Self::Analysing(board), false) = (self, side_lines(table).is_empty()) else {
            return None;
        };
        let lines = [None].into_iter().chain(side_lines(table).map(Some));
        let (left_at, next) = (board.fork(table), cycle(lines, Some(board.side_line(table)), by));
        board.take_line(next, table);
        Some(if next.is_some() { board.fork(table) + 1 } else { left_at })
    }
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

    fn take_line(&mut self, side_line: Option<usize>, table: &Table) {
        let line = side_line.and_then(|index| table.tree().line(index));
        self.line = line.unwrap_or_else(|| table.game().clone());
    }
}

fn side_line_through(position: &Game, table: &Table) -> Option<usize> {
    let is_in_game = table.game().history().starts_with(position.history());
    (!is_in_game).then(|| table.tree().line_through(position))?
}
