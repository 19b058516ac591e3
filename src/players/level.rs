use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::searching::{Fallible, Skill};
use super::simple::{Beginner, Copycat, Leftmost, RandomMover, Tactical};
use super::{Player, Style};
use crate::rules::excerpt;
use crate::search::Engine;

/// A built-in computer player: one of the ten on the [`LADDER`](Level::LADDER), or one of three toys.
///
/// It parses from its name or from `level1` to `level10`, in any case.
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
    /// Level 2. Wins if it can, blocks if it must, and otherwise plays at random.
    Easy,
    /// Level 4. Wins, blocks, avoids giving a win away, and otherwise plays on the most promising lines.
    Medium,
    /// Level 8. Searches on a small fixed budget: strong, but a careful person can beat it.
    Hard,
    /// Level 10. Everything the engine has, in one second a move unless the limits say otherwise.
    Expert,
    /// Plays at random, and alone among the ten may overlook a win or a block.
    Level1,
    /// Plays on lines that look promising, with hardly a thought.
    Level3,
    /// Looks a move ahead, but often trusts its first idea.
    Level5,
    /// Sees most forks coming.
    Level6,
    /// Sets traps, and seldom falls into one.
    Level7,
    /// Searches deeply, and rarely errs.
    Level9,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Leftmost,
        Self::Copycat,
        Self::Level1,
        Self::Easy,
        Self::Level3,
        Self::Medium,
        Self::Level5,
        Self::Level6,
        Self::Level7,
        Self::Hard,
        Self::Level9,
        Self::Expert,
    ];

    /// Levels 1 to 10. Each beats the one below about three times in four.
    pub const LADDER: &[Self] = Self::ALL.split_at(3).1;

    /// The level with a number from 1 to 10.
    pub fn numbered(number: usize) -> Option<Self> {
        Self::LADDER.get(number.checked_sub(1)?).copied()
    }

    /// The level's number, if it is on the ladder.
    pub fn number(self) -> Option<usize> {
        Self::LADDER.iter().position(|&level| level == self).map(|index| index + 1)
    }

    /// The level's rating on Elo's scale, if it is on the ladder. It adds up the results of matches
    /// between neighbours on 7×6, from 0 for level 1.
    pub fn rating(self) -> Option<u32> {
        const RATINGS: [u32; 10] = [0, 200, 420, 730, 900, 1050, 1210, 1370, 1570, 1920];
        self.number().map(|number| RATINGS[number - 1])
    }

    /// Whom the level suits, in a few words. The wording may change.
    pub fn suits(self) -> &'static str {
        match self {
            Self::Random | Self::Leftmost | Self::Copycat => "For trying things out",
            Self::Level1 => "For small children",
            Self::Easy => "For your first games",
            Self::Level3 => "For those who spot every threat",
            Self::Medium => "For those who play now and then",
            Self::Level5 => "For those who look for forks",
            Self::Level6 => "For those who usually beat their friends",
            Self::Level7 => "For those who plan several moves ahead",
            Self::Hard => "For those who have studied the game",
            Self::Level9 => "For masters",
            Self::Expert => "To see the best play there is",
        }
    }

    /// A player of this level, whose random choices follow from the seed.
    pub fn player(self, seed: u64) -> Box<dyn Player> {
        self.player_with_style(Style::Steady, seed)
    }

    /// The same with a style of play.
    pub fn player_with_style(self, style: Style, seed: u64) -> Box<dyn Player> {
        // The numbers were chosen by matches between neighbours, on several boards.
        let fallible = |nodes, temperature| -> Box<dyn Player> {
            Box::new(Fallible::new(
                Skill { nodes, temperature, is_novice: self == Self::Level3 },
                style,
                seed,
            ))
        };
        match self {
            Self::Random => Box::new(RandomMover::new(seed)),
            Self::Leftmost => Box::new(Leftmost),
            Self::Copycat => Box::new(Copycat),
            Self::Level1 => Box::new(Beginner::new(seed)),
            Self::Easy => Box::new(Tactical::easy(seed)),
            Self::Level3 => fallible(6, 10.0),
            Self::Medium => Box::new(Tactical::medium(seed)),
            Self::Level5 => fallible(10, 0.35),
            Self::Level6 => fallible(20, 0.17),
            Self::Level7 => fallible(70, 0.08),
            Self::Hard => fallible(350, 0.04),
            Self::Level9 => fallible(3000, 0.02),
            Self::Expert => Box::new(Engine::with_seed(seed)),
        }
    }

    /// The level that `level1` to `level10` stands for.
    fn by_number(name: &str) -> Option<Self> {
        let is_named = |number: &usize| name.trim().eq_ignore_ascii_case(&format!("level{number}"));
        (1..=Self::LADDER.len()).find(is_named).and_then(Self::numbered)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// Who makes a seat's moves. It parses from `human`, `remote`, `custom` or a level's name, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum Control {
    /// A person here, by keyboard or mouse.
    Human,
    /// A person elsewhere, whose moves the program that hosts the table passes on.
    Remote,
    /// A [`Player`] of your own. See [`Table::set_player`](crate::Table::set_player).
    Custom,
    /// A built-in computer player.
    #[serde(untagged)]
    Computer(Level),
}

impl Control {
    /// Whether it is a person, here or elsewhere.
    pub fn is_person(self) -> bool {
        matches!(self, Self::Human | Self::Remote)
    }

    /// The level, if it is a built-in computer player.
    pub fn level(self) -> Option<Level> {
        if let Self::Computer(level) = self { Some(level) } else { None }
    }

    /// The controls that need no host: a person here, and then the levels.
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
            Self::Computer(level) => level.fmt(f),
            other => f.pad(&format!("{other:?}")),
        }
    }
}

/// A name is none of the controls, levels or styles. The message lists them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{name}\" is not one of {allowed}")]
pub struct UnknownControl {
    name: String,
    allowed: String,
}

pub(super) fn find_by_name<T: fmt::Display>(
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
        let all = Self::all().chain([Self::Remote, Self::Custom]);
        Level::by_number(name).map_or_else(|| find_by_name(name, all), |level| Ok(level.into()))
    }
}

impl FromStr for Level {
    type Err = UnknownControl;

    fn from_str(name: &str) -> Result<Self, UnknownControl> {
        Self::by_number(name).map_or_else(|| find_by_name(name, Self::ALL.iter().copied()), Ok)
    }
}
