//! The levels that search.

use super::simple::Tactical;
use super::{Player, PlayerError};
use crate::rules::{Game, Move, Rules};
use crate::search::{Engine, Limits};

// `Hard`'s numbers were chosen by matches against `Medium` and `Expert`.
const HARD_NODES: u64 = 500;
/// A crowd's nodes are this over the columns, but no fewer than the least.
const CROWD_WORK: u64 = 6000;
const LEAST_NODES: u64 = 60;
const HARD_MEMORY: usize = 2 << 20;
/// Among three or more, `Hard` leaves the steady move only for one that scores this many times
/// as much. So small a search is noisy, and a table that follows it blindly is a lottery.
const CLEARLY_BETTER: f32 = 1.5;

/// An engine plays as `Expert` does.
impl Player for Engine {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        Ok(self.search(game, limits)?.best())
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
        let usual = tried.map_or(game.rules().fair_share(), |(_, score)| score.estimate());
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
        2 => HARD_NODES,
        _ => (CROWD_WORK / rules.width() as u64).clamp(LEAST_NODES, HARD_NODES),
    };
    let (nodes, memory) =
        (limits.nodes().unwrap_or(most).min(most), limits.memory().min(HARD_MEMORY));
    limits.clone().with_nodes(nodes).with_memory(memory).with_threads(1).without_book()
}
