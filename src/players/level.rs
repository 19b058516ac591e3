use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::Player;
use super::searching::Hard;
use super::simple::{Copycat, Leftmost, RandomMover, Tactical};
use crate::rules::excerpt;
use crate::search::Engine;

/// A built-in computer player.
///
/// ```
/// use inarow::{Game, Level, Limits};
///
/// let mut game = Game::default();
/// let reply = Level::Medium.player(7).choose(&game, &Limits::new())?;
/// game.play(reply)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum Level {
    /// Plays any move.
    Random,
    /// Plays the first legal move.
    Leftmost,
    /// Plays in the last move's column, or the nearest legal move.
    Copycat,
    /// Wins if it can, blocks if it must, and otherwise plays at random.
    Easy,
    /// Wins, blocks, avoids giving a win away, and otherwise plays on the most promising lines.
    Medium,
    /// Searches on a small fixed budget: strong, but a careful person can beat it.
    Hard,
    /// Everything the engine has, in one second a move unless the limits say otherwise.
    Expert,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Leftmost,
        Self::Copycat,
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Expert,
    ];

    /// A player of this level, whose random choices follow from the seed.
    pub fn player(self, seed: u64) -> Box<dyn Player> {
        match self {
            Self::Random => Box::new(RandomMover::new(seed)),
            Self::Leftmost => Box::new(Leftmost),
            Self::Copycat => Box::new(Copycat),
            Self::Easy => Box::new(Tactical::easy(seed)),
            Self::Medium => Box::new(Tactical::medium(seed)),
            Self::Hard => Box::new(Hard::new(seed)),
            Self::Expert => Box::new(Engine::with_seed(seed)),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// Who makes a seat's moves. It parses from `human` or a level's name, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum Control {
    /// A person, by keyboard or mouse.
    Human,
    /// A built-in computer player.
    #[serde(untagged)]
    Computer(Level),
}

impl Control {
    /// Every control: a person, then the levels.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        [Self::Human].into_iter().chain(Level::ALL.iter().copied().map(Self::Computer))
    }
}

impl From<Level> for Control {
    fn from(level: Level) -> Self {
        Self::Computer(level)
    }
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.pad("Human"),
            Self::Computer(level) => level.fmt(f),
        }
    }
}

/// A name is none of the controls or levels. The message lists them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{name}\" is not one of {allowed}")]
pub struct UnknownControl {
    name: String,
    allowed: String,
}

fn find_by_name<T: fmt::Display>(
    name: &str,
    all: impl Iterator<Item = T> + Clone,
) -> Result<T, UnknownControl> {
    all.clone().find(|item| item.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
        let allowed = all.map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
        UnknownControl { name: excerpt(name), allowed }
    })
}

impl FromStr for Control {
    type Err = UnknownControl;

    fn from_str(name: &str) -> Result<Self, UnknownControl> {
        find_by_name(name, Self::all())
    }
}

impl FromStr for Level {
    type Err = UnknownControl;

    fn from_str(name: &str) -> Result<Self, UnknownControl> {
        find_by_name(name, Self::ALL.iter().copied())
    }
}
