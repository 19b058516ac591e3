//! The built-in players that one worker keeps, whatever game it is asked about.

use std::collections::HashMap;
use std::fmt;

use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use super::caretaker::Caretaker;
use super::swap2::Opener;
use super::{Level, Player, PlayerError, Style, Swap2Choice, catching_panics};
use crate::platform::{Random, fresh_seed};
use crate::rules::{Game, Move, PlayerId};
use crate::search::Limits;

/// A built-in player, as data that can be sent to another process.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Computer {
    /// A level, with its style.
    Level(Level, Style),
    /// The stand-in for a player who has left a game of three or more. It blocks when it must, and
    /// builds nothing. The list is of all who have left, whose threats need no block.
    Caretaker(Vec<PlayerId>),
    /// A level that places the stones of a Swap2 opening, so that neither colour is ahead.
    Opener(Level),
}

/// One player for each level and style, made when it is first needed.
///
/// A search's tables take megabytes, so a host of many games keeps one of these for each worker
/// thread, and passes it to [`Thought::think_with`](crate::Thought::think_with).
pub struct Engines {
    levels: HashMap<(Level, Style), Box<dyn Player>>,
    caretaker: Option<Box<Caretaker>>,
    opener: Option<Box<Opener>>,
    random: Random,
}

impl Engines {
    /// Players whose random choices differ from run to run.
    pub fn new() -> Self {
        Self::with_seed(fresh_seed())
    }

    /// Players whose random choices follow from a seed.
    pub fn with_seed(seed: u64) -> Self {
        let random = Random::seed_from_u64(seed);
        Self { levels: HashMap::new(), caretaker: None, opener: None, random }
    }

    /// The move that a built-in player makes in a game.
    pub fn choose(
        &mut self,
        computer: &Computer,
        game: &Game,
        limits: &Limits,
    ) -> Result<Move, PlayerError> {
        // A player is out of its place while it thinks, so one that panics is made anew.
        catching_panics(|| match *computer {
            Computer::Level(level, style) => {
                let make = || level.player_with_style(style, self.random.random());
                let mut player = self.levels.remove(&(level, style)).unwrap_or_else(make);
                let choice = player.choose(game, limits);
                self.levels.insert((level, style), player);
                choice
            }
            Computer::Caretaker(ref absent) => {
                let mut caretaker = self.caretaker.take().unwrap_or_default();
                let choice = caretaker.choose(game, absent);
                self.caretaker = Some(caretaker);
                choice.ok_or(PlayerError::GameOver)
            }
            Computer::Opener(level) => self.with_opener(|it| it.place(level, game, limits)),
        })
    }

    /// What a level chooses in Swap2, when it is offered three stones or five.
    pub fn choose_side(
        &mut self,
        level: Level,
        game: &Game,
        limits: &Limits,
    ) -> Result<Swap2Choice, PlayerError> {
        catching_panics(|| self.with_opener(|it| it.choose_side(level, game, limits)))
    }

    fn with_opener<T>(&mut self, work: impl FnOnce(&mut Opener) -> T) -> T {
        let mut opener =
            self.opener.take().unwrap_or_else(|| Box::new(Opener::new(self.random.random())));
        let result = work(&mut opener);
        self.opener = Some(opener);
        result
    }
}

impl Default for Engines {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.levels.keys()).finish()
    }
}
