//! The levels that search. Below `Expert` they think as people do: a heuristic picks a few
//! candidate moves, a small search checks them, and the first that seems good enough is played.

use std::ops::Range;

use rand::{RngExt, SeedableRng};

use super::style::Perception;
use super::{Player, PlayerError, Style};
use crate::platform::Random;
use crate::rules::{Game, Move, Placement};
use crate::search::method::Method;
use crate::search::position::Position;
use crate::search::{Engine, Limits};

/// How many candidate moves are checked.
const CANDIDATES: usize = 3;
/// The noise of all but a novice. Misère is won by sparing a little with every move, so there the
/// same noise would leave them below `Medium`.
const NOISE: f32 = 0.2;
const MISERE_NOISE: f32 = 0.01;
/// The log of a novice's noise in one game. `Easy` and `Medium` are so far apart that a player who
/// was the same in every game could not be a fair match for both.
const NOVICE_LOG_NOISE: Range<f32> = -3.0..3.0;
/// With free placement more of the moves are critical, so the same temperature would cost more.
const COOLING_WITHOUT_GRAVITY: f32 = 1.8;
/// Between two players who take single moves in turn, estimates lie about twice as far apart.
const WARMING_FOR_TWO: f32 = 2.0;
const MEMORY: usize = 4 << 20;
/// With rollouts a level gets this many times fewer nodes, which keeps a round of a crowd quick.
const ROLLOUT_DIVISOR: u64 = 8;

/// An engine plays as `Expert` does.
impl Player for Engine {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        Ok(self.search(game, limits)?.best())
    }
}

/// How well a level thinks.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    pub nodes: u64,
    /// A move that seems worse than the best by this much, from 0 to 1, is still played about
    /// one time in three.
    pub temperature: f32,
    /// Whether it plays as a novice does: blind to the cell above its move, and with good and bad days.
    pub is_novice: bool,
}

pub(super) struct Fallible {
    skill: Skill,
    style: Style,
    /// In this game.
    novice_noise: f32,
    engine: Engine,
    position: Position,
    random: Random,
}

impl Fallible {
    pub fn new(skill: Skill, style: Style, seed: u64) -> Self {
        let (engine, random) = (Engine::with_seed(seed), Random::seed_from_u64(seed));
        Self { skill, style, novice_noise: NOISE, engine, position: Position::default(), random }
    }

    fn handicapped(&self, limits: &Limits, game: &Game) -> Limits {
        let divisor = if Method::of(game, true) == Method::Rollouts { ROLLOUT_DIVISOR } else { 1 };
        let most = (self.skill.nodes / divisor).max(2 * CANDIDATES as u64);
        let (nodes, memory) =
            (limits.nodes().unwrap_or(most).min(most), limits.memory().min(MEMORY));
        let limits = limits.clone().with_nodes(nodes).with_memory(memory).with_threads(1);
        limits.tree_only().without_opponent_model()
    }
}

impl Player for Fallible {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        game.to_move().ok_or(PlayerError::GameOver)?;
        let is_new_game = self.position.ply() == 0 || game.ply() < self.position.ply();
        self.position.follow(game);
        if self.skill.is_novice && is_new_game {
            let mut day = Random::seed_from_u64(self.random.random::<u64>() ^ self.position.key());
            self.novice_noise = day.random_range(NOVICE_LOG_NOISE).exp();
        }
        let noise = match self.skill.is_novice {
            true => self.novice_noise,
            false if game.rules().is_misere() => MISERE_NOISE,
            false => NOISE,
        };
        let perception = Perception { noise, is_unwary: self.skill.is_novice };
        let (placement, forced) = (game.rules().placement(), self.position.forced_moves());
        let candidates: Vec<_> = match forced[..] {
            [only] => return Ok(placement.move_to(self.position.safeguarded(only))),
            [] => {
                let all = self.style.candidates(&self.position, perception, &mut self.random);
                all.take(CANDIDATES).collect()
            }
            _ => Vec::new(),
        };
        let limits = self.handicapped(limits, game).considering(&candidates);
        let analysis = self.engine.search(game, &limits)?;
        let best = analysis.score().estimate();
        let cooling = if placement == Placement::Free { COOLING_WITHOUT_GRAVITY } else { 1.0 };
        let is_duel = game.rules().players() == 2 && game.rules().stones() == 1;
        let temperature =
            self.skill.temperature / cooling * if is_duel { WARMING_FOR_TWO } else { 1.0 };
        let good_enough = candidates.into_iter().find(|&cell| {
            let own = analysis.score_of(placement.move_to(cell)).estimate();
            let shortfall = (best - own) / (best + own + f32::EPSILON);
            self.random.random::<f32>() < (-shortfall / temperature).exp()
        });
        let cell = good_enough.filter(|_| analysis.can_win() != Some(true));
        Ok(cell.map_or(analysis.best(), |cell| placement.move_to(self.position.safeguarded(cell))))
    }
}
