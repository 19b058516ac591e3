//! The levels that search.

use super::{Player, PlayerError};
use crate::rules::{Game, Move, Rules};
use crate::search::{Engine, Limits};

const HARD_MEMORY: usize = 2 << 20;

pub(super) struct Searching {
    engine: Engine,
    is_hard: bool,
}

impl Searching {
    pub fn hard(seed: u64) -> Self {
        Self { engine: Engine::with_seed(seed), is_hard: true }
    }

    pub fn expert(seed: u64) -> Self {
        Self { engine: Engine::with_seed(seed), is_hard: false }
    }
}

impl Player for Searching {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        let limits = if self.is_hard { &handicapped(limits, game.rules()) } else { limits };
        Ok(self.engine.search(game, limits)?.best())
    }
}

/// Enough to see most traps, and not the parity fights that decide close games. A crowd of rivals
/// on a wide board gets less each, so that a round stays quick.
fn handicapped(limits: &Limits, rules: Rules) -> Limits {
    let most = match rules.players() {
        2 => 500,
        _ => (6000 / rules.width() as u64).clamp(60, 500),
    };
    let (nodes, memory) =
        (limits.nodes().unwrap_or(most).min(most), limits.memory().min(HARD_MEMORY));
    limits.clone().with_nodes(nodes).with_memory(memory).with_threads(1).without_book()
}
