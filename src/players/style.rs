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
/// All but `Steady` attack, and mind only the players who are ahead: they spoil those players' lines, and
/// are quicker to block them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum Style {
    /// Builds and spoils in equal measure.
    #[default]
    Steady,
    /// Lays rows of its own.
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
/// An attacker's noise decays over this many rounds.
const SHARP_AFTER: f32 = 90.0;
/// An attacker's weight for a rival's window, for each unit of that rival's lead.
const SPOILING: f32 = 0.3;
/// The chance that it makes a block which it could leave to others, and what a unit of lead adds.
const EARLY_BLOCK: (f32, f32) = (0.75, 0.5);
/// A novice attacker overlooks the cell above its move if the next player's lead is below this.
const HARMLESS: f32 = -0.1;
/// A window that lacks more pieces than this counts as if it lacked this many.
const FARTHEST: usize = 8;

impl Style {
    /// Every style.
    pub const ALL: &[Self] =
        &[Self::Steady, Self::Builder, Self::Climber, Self::Raider, Self::Gambler];

    fn weights(self) -> Option<StyleWeights> {
        let attacking = Weights { upright: 0.2, ..Weights::EVEN };
        let (windows, nearness, noise) = match self {
            Self::Steady => return None,
            Self::Builder => (Weights { diagonal: 0.6, ..attacking }, 0.0, 1.0),
            Self::Climber => (Weights { diagonal: 2.0, ..attacking }, 0.0, 0.75),
            Self::Raider => (attacking, 3.0, 0.75),
            Self::Gambler => (Weights { upright: 0.6, ..attacking }, 0.0, 0.75),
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
        let leads = if weights.is_some() { leads(position) } else { Vec::new() };
        let is_watching =
            leads.get(position.next_mover().index()).is_some_and(|&it| it >= HARMLESS);
        let is_unwary = perception.is_unwary && !is_watching;
        let mut cells = ranked(position);
        // A move that hands over a win has no appeal in the ranking.
        cells.retain(|&(_, appeal)| appeal > 0.0 || is_unwary);
        for (cell, worth) in &mut cells {
            let gumbel = -(-random.random_range(f32::EPSILON..1.0).ln()).ln();
            let score = match &weights {
                Some(weights) => weights.appeal(position, *cell, &leads),
                None if is_unwary => appeal(position, *cell),
                None => *worth,
            };
            *worth = score * (noise * gumbel).exp();
        }
        cells.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut is_early = |cell| {
            let owner = position.threats().iter().find(|it| it.cell == cell);
            let lead = owner.and_then(|it| leads.get(it.player.index()));
            lead.is_some_and(|lead| random.random::<f32>() < EARLY_BLOCK.0 + EARLY_BLOCK.1 * lead)
        };
        let block = block_due(position)
            .filter(|&(cell, urgency)| urgency != BlockUrgency::Optional || is_early(cell));
        block.map(|(cell, _)| cell).into_iter().chain(cells.into_iter().map(|(cell, _)| cell))
    }
}

/// How far each player's open lines are worth more than the mean: 0 is level, and 1 twice as much.
fn leads(position: &Position) -> Vec<f32> {
    let all = Vec::from_iter(position.rules().player_ids().map(|it| position.potential(it)));
    let mean = (all.iter().sum::<f32>() / all.len() as f32).max(f32::MIN_POSITIVE);
    all.iter().map(|own| own / mean - 1.0).collect()
}

/// From 1 down to 0: attackers begin with much noise and lose it, so that a game has room to
/// develop and yet ends.
fn noise_decay(position: &Position) -> f32 {
    let rounds = position.ply() / position.rules().players();
    (1.0 - rounds as f32 / SHARP_AFTER).max(0.0)
}

impl StyleWeights {
    fn appeal(&self, position: &Position, cell: Cell, leads: &[f32]) -> f32 {
        let connect = position.rules().connect();
        let worth = |pieces: usize| {
            (1 + pieces) as f32 * GROWTH.powi(-((connect - pieces).min(FARTHEST) as i32))
        };
        let worth = position
            .weigh(cell, self.windows, worth, |rival| SPOILING * leads[rival.index()].max(0.0));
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
