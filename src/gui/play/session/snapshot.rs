//! A session as text, which a browser's tab keeps over a reload.

use serde::{Deserialize, Serialize};

use super::Session;
use crate::formats::{Overrides, SavedGame};

#[derive(Serialize, Deserialize)]
struct Snapshot {
    game: String,
    id: u64,
    wins: Vec<usize>,
    draws: usize,
    is_set_up: bool,
    is_by_hand: bool,
    is_rated: bool,
    is_clock_running: bool,
}

impl Session {
    pub fn snapshot(&self) -> String {
        let Self { id, draws, is_set_up, is_by_hand, is_rated, .. } = *self;
        let (game, wins) = (self.saved().to_ron(), self.wins.clone());
        let is_clock_running = self.table.is_clock_running();
        let snapshot =
            Snapshot { game, id, wins, draws, is_set_up, is_by_hand, is_rated, is_clock_running };
        ron::to_string(&snapshot).expect("text, numbers and flags always serialize")
    }

    /// Also returns the id that it had. It gets a new one, since a tab can be duplicated.
    pub fn from_snapshot(text: &str, seed: u64) -> Option<(Self, u64)> {
        let Snapshot { game, id, wins, draws, is_set_up, is_by_hand, is_rated, is_clock_running } =
            ron::from_str(text).ok()?;
        let fresh = Self::new(SavedGame::from_ron(&game, &Overrides::default()).ok()?, seed);
        let wins = Some(wins).filter(|wins| wins.len() == fresh.wins.len())?;
        let mut session = Self { wins, draws, is_set_up, is_by_hand, is_rated, ..fresh };
        session.run_clock(is_clock_running);
        Some((session, id))
    }
}
