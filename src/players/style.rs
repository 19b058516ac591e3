//! The candidate moves that a computer player considers, before it searches.

use std::fmt;
use std::str::FromStr;

use rand::RngExt;
use serde::Serialize;

use super::level::{UnknownControl, find_by_name};
use crate::platform::Random;
use crate::rules::Cell;
use crate::search::position::{
    BlockUrgency, Position, Weights, appeal, block_due, centrality, ranked,
};

/// The moves that a computer player looks at first. Its [`Level`](crate::Level) says how well it then
/// checks them. Levels 3 and 5 to 9 have a style, and the others play alike under any.
///
/// All but `Steady` attack, and leave a block to the players after them for as long as those are enough.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum Style {
    /// Builds and spoils in equal measure.
    #[default]
    Steady,
    /// Lays rows of its own, and takes no interest in anybody else's.
    Builder,
    /// Goes for diagonals.
    Climber,
    /// Builds where the last move was played.
    Raider,
    /// Tries any line that might come off, columns too.
    Gambler,
}

/// How sharply a steady player sees the board.
#[derive(Clone, Copy)]
pub(crate) struct Perception {
    /// The noise in the log of each move's appeal.
    pub noise: f32,
    /// Whether it fails to look at what a move opens above it.
    pub is_unwary: bool,
}

/// What a style makes of a cell. The numbers were chosen in games of the five-player preset.
struct StyleWeights {
    windows: Weights,
    /// What a cell beside the last move gains.
    nearness: f32,
    /// As a `Perception`'s, at the start of a game.
    noise: f32,
}

/// What each piece multiplies a window's worth by.
const GROWTH: f32 = 4.0;
/// In rounds.
const SHARP_AFTER: f32 = 120.0;
/// A window that lacks more pieces than this counts as if it lacked this many.
const FARTHEST: usize = 8;

impl Style {
    /// Every style.
    pub const ALL: &[Self] =
        &[Self::Steady, Self::Builder, Self::Climber, Self::Raider, Self::Gambler];

    fn weights(self) -> Option<StyleWeights> {
        let attacking = Weights { spoiling: 0.02, upright: 0.2, ..Weights::EVEN };
        let (windows, nearness, noise) = match self {
            Self::Steady => return None,
            Self::Builder => (Weights { spoiling: 0.0, diagonal: 0.6, ..attacking }, 0.0, 2.0),
            Self::Climber => (Weights { diagonal: 2.0, ..attacking }, 0.0, 1.5),
            Self::Raider => (attacking, 3.0, 1.5),
            Self::Gambler => (Weights { upright: 0.6, ..attacking }, 0.0, 1.5),
        };
        Some(StyleWeights { windows, nearness, noise })
    }

    /// The candidate moves, most appealing first.
    pub(crate) fn candidates(
        self,
        position: &Position,
        perception: Perception,
        random: &mut Random,
    ) -> impl Iterator<Item = Cell> + use<> {
        let weights = self.weights().filter(|_| !position.rules().is_misere());
        let noise = weights
            .as_ref()
            .map_or(perception.noise, |weights| weights.noise * noise_decay(position));
        let is_unwary = weights.is_none() && perception.is_unwary;
        let mut cells = ranked(position);
        // A move that hands over a win has no appeal in the ranking.
        cells.retain(|&(_, appeal)| appeal > 0.0 || is_unwary);
        for (cell, worth) in &mut cells {
            let gumbel = -(-random.random_range(f32::EPSILON..1.0).ln()).ln();
            let score = match &weights {
                Some(weights) => weights.appeal(position, *cell),
                None if is_unwary => appeal(position, *cell),
                None => *worth,
            };
            *worth = score * (noise * gumbel).exp();
        }
        cells.sort_by(|a, b| b.1.total_cmp(&a.1));
        let block = block_due(position).filter(|&(_, urgency)| urgency != BlockUrgency::Optional);
        block.map(|(cell, _)| cell).into_iter().chain(cells.into_iter().map(|(cell, _)| cell))
    }
}

/// From 1 down to 0: attackers begin with much noise and lose it, so that a game has room to
/// develop and yet ends.
fn noise_decay(position: &Position) -> f32 {
    let rounds = position.ply() / position.rules().players();
    (1.0 - rounds as f32 / SHARP_AFTER).max(0.0)
}

impl StyleWeights {
    fn appeal(&self, position: &Position, cell: Cell) -> f32 {
        let connect = position.rules().connect();
        let worth = position.weigh(cell, self.windows, |pieces| {
            (1 + pieces) as f32 * GROWTH.powi(-((connect - pieces).min(FARTHEST) as i32))
        });
        let distance = |last: &Cell| last.column().abs_diff(cell.column());
        let last = position.game().history().last().map(distance);
        let nearness = last.map_or(0.0, |columns| self.nearness / (1 + columns / connect) as f32);
        (worth + f32::EPSILON) * (1.0 + nearness) * (1.0 + centrality(position, cell))
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

impl FromStr for Style {
    type Err = UnknownControl;

    fn from_str(name: &str) -> Result<Self, UnknownControl> {
        find_by_name(name, Self::ALL.iter().copied())
    }
}
