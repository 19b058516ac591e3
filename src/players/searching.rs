//! The levels that search.

use super::simple::Tactical;
use super::{Player, PlayerError};
use crate::rules::{Game, Move, Rules};
use crate::search::{Engine, Limits};

const HARD_MEMORY: usize = 2 << 20;
/// Among three or more, `Hard` leaves the steady move only for one that scores this many times
/// as much. So small a search is noisy, and a table that follows it blindly is a lottery.
const CLEARLY_BETTER: f32 = 1.5;

pub(super) struct Expert(pub Engine);

impl Player for Expert {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        Ok(self.0.search(game, limits)?.best())
    }
}

pub(super) struct Hard {
    engine: Engine,
    steady: Tactical,
}

impl Hard {
    pub fn new(seed: u64) -> Self {
        Self { engine: Engine::with_seed(seed), steady: Tactical::medium(seed) }
    }
}

impl Player for Hard {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        let analysis = self.engine.search(game, &handicapped(limits, game.rules()))?;
        if game.rules().players() == 2 || analysis.score().proof().is_some() {
            return Ok(analysis.best());
        }
        let steady = self.steady.choose(game, limits)?;
        let tried = analysis.moves().iter().find(|&&(mv, _)| mv == steady);
        let usual =
            tried.map_or(1.0 / game.rules().players() as f32, |(_, score)| score.estimate());
        Ok(if analysis.score().estimate() > CLEARLY_BETTER * usual {
            analysis.best()
        } else {
            steady
        })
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
