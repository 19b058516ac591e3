//! The levels that search.

use super::{Player, PlayerError};
use crate::rules::{Game, Move};
use crate::search::{Engine, Limits};

/// `Hard`'s budget: enough to see most traps, and not the parity fights that decide close games.
const HARD_NODES: u64 = 2000;
const HARD_MEMORY: usize = 2 << 20;

pub(super) struct Searching {
    engine: Engine,
    most_nodes: Option<u64>,
}

impl Searching {
    pub fn hard(seed: u64) -> Self {
        Self { engine: Engine::with_seed(seed), most_nodes: Some(HARD_NODES) }
    }

    pub fn expert(seed: u64) -> Self {
        Self { engine: Engine::with_seed(seed), most_nodes: None }
    }
}

impl Player for Searching {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        let limits = match self.most_nodes {
            Some(most) => {
                let (nodes, memory) =
                    (limits.nodes().unwrap_or(most).min(most), limits.memory().min(HARD_MEMORY));
                limits.clone().with_nodes(nodes).with_memory(memory).with_threads(1).without_book()
            }
            None => limits.clone(),
        };
        Ok(self.engine.search(game, &limits)?.best())
    }
}
