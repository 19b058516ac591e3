//! A computer's turn, on its way from a table to a worker and back.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::players::{Computer, Engines, Level, Player, PlayerError, Swap2Choice, catching_panics};
use crate::rules::{Game, Move, PlayerId};
use crate::search::{Limits, Stop};

pub(super) type Shared<T> = Arc<Mutex<T>>;

/// A computer's turn, ready to be thought about on any thread.
pub struct Thought {
    pub(super) thinker: Thinker,
    pub(super) seat: PlayerId,
    /// Whether it is for a choice in the opening, and not a move.
    pub(super) is_choice: bool,
    pub(super) game: Arc<Game>,
    pub(super) limits: Box<Limits>,
    pub(super) stop: Stop,
}

pub(super) enum Thinker {
    /// With the table's own engines.
    BuiltIn(Computer, Shared<Engines>),
    /// A restored table has none until it is given one again.
    Custom(Option<Shared<Box<dyn Player>>>),
}

/// A computer's answer, for [`Table::accept`](crate::Table::accept).
#[derive(Clone, Debug)]
pub struct Reply {
    pub(super) answer: Result<Answer, PlayerError>,
    /// Tells which position it is for.
    pub(super) stop: Stop,
    pub(super) is_caretakers: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Answer {
    Move(Move),
    Choice(Swap2Choice),
}

impl Thought {
    /// Whose turn it is.
    pub fn player(&self) -> PlayerId {
        self.seat
    }

    /// The position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The built-in player that is to move, unless it is one of your own.
    pub fn computer(&self) -> Option<&Computer> {
        if let Thinker::BuiltIn(computer, _) = &self.thinker { Some(computer) } else { None }
    }

    /// The level that has to choose a side in the opening, if that is due in place of a move. See
    /// [`Engines::choose_side`].
    pub fn chooser(&self) -> Option<Level> {
        match self.computer() {
            Some(&Computer::Opener(level)) if self.is_choice => Some(level),
            _ => None,
        }
    }

    /// The table's limits, within the player's clock. They stop once the answer is of no use.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Gives the player this much time, in place of the table's limit.
    #[must_use]
    pub fn within(self, time: Duration) -> Self {
        Self { limits: Box::new(self.limits.with_time(time)), ..self }
    }

    /// Lets the player choose, with engines that the table keeps. It ends early if the table's game
    /// changes or the table is dropped. A player's panic becomes a [`PlayerError`].
    pub fn think(self) -> Reply {
        let Self { game, limits, .. } = &self;
        self.reply(match &self.thinker {
            Thinker::BuiltIn(computer, engines) => return self.ask(computer, &mut lock(engines)),
            Thinker::Custom(Some(player)) => catching_panics(|| lock(player).choose(game, limits)),
            Thinker::Custom(None) => {
                Err(PlayerError::Failed("its seat is for another program's player".to_owned()))
            }
        })
    }

    /// The same with a worker's engines, so that the table needs none.
    pub fn think_with(self, engines: &mut Engines) -> Reply {
        match self.computer() {
            Some(computer) => self.ask(computer, engines),
            None => self.think(),
        }
    }

    fn ask(&self, computer: &Computer, engines: &mut Engines) -> Reply {
        match self.chooser() {
            Some(level) => self.reply_side(engines.choose_side(level, &self.game, &self.limits)),
            None => self.reply(engines.choose(computer, &self.game, &self.limits)),
        }
    }

    /// Makes a reply of a move that was chosen elsewhere, as in another process.
    pub fn reply(&self, choice: Result<Move, PlayerError>) -> Reply {
        self.answer(choice.map(Answer::Move))
    }

    /// The same for the [chooser](Self::chooser)'s side.
    pub fn reply_side(&self, choice: Result<Swap2Choice, PlayerError>) -> Reply {
        self.answer(choice.map(Answer::Choice))
    }

    fn answer(&self, answer: Result<Answer, PlayerError>) -> Reply {
        let is_caretakers = matches!(self.computer(), Some(Computer::Caretaker(_)));
        Reply { answer, stop: self.stop.clone(), is_caretakers }
    }
}

fn lock<T>(shared: &Shared<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl fmt::Debug for Thought {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Thought").field("ply", &self.game.ply()).finish_non_exhaustive()
    }
}

/// The stop flag of the thoughts on a table's present position. Dropping it raises it, and a copy
/// of the table gets a flag of its own.
#[derive(Default)]
pub(super) struct StopGuard(pub Stop);

impl Clone for StopGuard {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Drop for StopGuard {
    fn drop(&mut self) {
        self.0.stop();
    }
}
