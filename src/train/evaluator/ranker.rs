//! Opponents who rank cells by a heuristic with random weights, or move at random. From them the
//! network learns the player types.

use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::platform::Random;
use crate::rules::Cell;
use crate::search::eval::learned::player_features::PlayerType;
use crate::search::position::{BlockUrgency, Position, Weights, block_due, centrality, ranked};

/// It chooses among this many of the most promising cells.
const SHORTLIST: usize = 30;

#[derive(Clone, Copy)]
pub(super) struct Ranker {
    pub player_type: PlayerType,
    /// What each piece multiplies a window's worth by.
    growth: f32,
    /// What a rival's window counts for, beside its own.
    spoiling: f32,
    weights: Weights,
    /// Each score is multiplied by up to one plus this.
    noise: f32,
    /// Whether it shuns opening the winning cell of any rival, and not only the next.
    is_wary: bool,
}

impl Ranker {
    pub fn new(player_type: PlayerType, random: &mut Random) -> Self {
        Self {
            player_type,
            growth: random.random_range(2.0..10.0),
            spoiling: random.random_range(0.15..1.3),
            weights: Weights { minds_accessibility: random.random_bool(0.4), ..Weights::EVEN },
            noise: random.random_range(0.0_f32..0.9).powi(2),
            is_wary: random.random_bool(0.3),
        }
    }

    /// For a position with no forced move.
    pub fn choose(&self, position: &mut Position, random: &mut Random) -> Option<Cell> {
        let block = block_due(position).filter(|&(_, urgency)| match self.player_type {
            PlayerType::LateBlocker => urgency != BlockUrgency::Optional,
            PlayerType::RandomMover => urgency == BlockUrgency::Now,
            _ => true,
        });
        let cell = match (block, self.player_type) {
            (Some((cell, _)), _) => cell,
            (_, PlayerType::RandomMover) => position.game().open_cells().choose(random)?,
            _ => {
                let cells = ranked(position).into_iter().take(SHORTLIST).map(|(cell, _)| cell);
                let mut noisy =
                    |cell| self.score(position, cell) * (1.0 + self.noise * random.random::<f32>());
                cells.map(|cell| (cell, noisy(cell))).max_by(|a, b| a.1.total_cmp(&b.1))?.0
            }
        };
        Some(position.safeguarded(cell))
    }

    fn score(&self, position: &Position, cell: Cell) -> f32 {
        let windows = position.weigh(
            cell,
            self.weights,
            |pieces| self.growth.powi(pieces as i32),
            |_| self.spoiling,
        );
        let score = windows + 0.1 + centrality(position, cell);
        match position.hands_over_win(cell) {
            true => 0.0,
            false if position.rules().is_misere() => score.recip(),
            false if self.is_wary && position.opens_threat(cell) => 1e-3,
            false => score,
        }
    }
}
