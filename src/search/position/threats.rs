//! The cells on which players would win, for a front end to show.

use super::Position;
use crate::rules::{Cell, Game, PlayerId, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Threat {
    pub cell: Cell,
    pub player: PlayerId,
    /// Whether the cell can be played now.
    pub is_open: bool,
}

/// Keeps the last position that it was asked about, so that the next costs only the difference.
pub(crate) struct ThreatFinder(Position);

impl ThreatFinder {
    pub fn new() -> Self {
        Self(Position::new(Rules::default()))
    }

    /// In the order of their cells. A finished game has none.
    pub fn find(&mut self, game: &Game) -> Vec<Threat> {
        self.0.follow(game);
        let cells = self.0.winning_cells().iter().filter(|_| game.outcome().is_none());
        let threat = |cell, player| Threat { cell, player, is_open: self.0.is_open(cell) };
        let mut threats: Vec<_> = cells.map(|found| threat(found.cell, found.player)).collect();
        threats.sort_unstable();
        threats
    }
}
