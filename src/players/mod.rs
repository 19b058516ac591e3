//! Who plays: the [`Player`] trait, the built-in levels, and matches.

mod caretaker;
mod engines;
mod entrant;
mod level;
mod searching;
mod simple;
mod sparring;
mod standings;
mod style;
mod swap2;
mod tournament;

pub use engines::{Computer, Engines};
pub use entrant::Entrant;
pub use level::{Control, Level, UnknownControl};
pub use sparring::Sparring;
pub use standings::{GameRecord, Standing, Standings};
pub(crate) use style::Perception;
pub use style::Style;
pub(crate) use swap2::CHOICE_PLIES;
pub use swap2::Swap2Choice;
pub use tournament::{SeatCountError, Tournament};

use serde::{Deserialize, Serialize};

use crate::rules::{Game, Move, MoveError, PlayerId};
use crate::search::{GameOver, Limits};

/// Anything that can choose a move.
///
/// ```
/// use inarow::{Game, Limits, Move, Player, PlayerError};
///
/// struct Rightmost;
///
/// impl Player for Rightmost {
///     fn choose(&mut self, game: &Game, _: &Limits) -> Result<Move, PlayerError> {
///         game.legal_moves().last().ok_or(PlayerError::GameOver)
///     }
/// }
///
/// assert_eq!(Rightmost.choose(&Game::default(), &Limits::new())?, Move::drop(5));
/// # Ok::<(), PlayerError>(())
/// ```
pub trait Player: Send {
    /// Chooses a legal move for the player whose turn it is, within the limits.
    ///
    /// The game need not continue the one from the last call.
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError>;
}

impl<P: Player + ?Sized> Player for Box<P> {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        (**self).choose(game, limits)
    }
}

/// Asks for a move. A player's panic costs only that move, and not the thread that asked.
pub(crate) fn catching_panics<T>(
    choose: impl FnOnce() -> Result<T, PlayerError>,
) -> Result<T, PlayerError> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(choose)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref().copied()).map(|text| format!(": {text}"));
        Err(PlayerError::Failed(format!("it panicked{}", text.unwrap_or_default())))
    })
}

/// Why a player has no move to offer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PlayerError {
    /// The game is already over.
    #[error("the game is over")]
    GameOver,
    /// The player broke down, for this reason.
    #[error("{0}")]
    Failed(String),
}

impl From<GameOver> for PlayerError {
    fn from(_: GameOver) -> Self {
        Self::GameOver
    }
}

/// Why a [`Table`](crate::Table) refused a command, or a tournament a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TurnError {
    /// The rules refuse the move.
    #[error(transparent)]
    Refused(#[from] MoveError),
    /// The computer had no move.
    #[error(transparent)]
    NoMove(#[from] PlayerError),
    /// A person tried to move for a computer.
    #[error("it is the computer's turn")]
    ComputersTurn,
    /// In Swap2, a stone was played where a colour has to be chosen.
    #[error("a colour has to be chosen first")]
    ChoiceDue,
    /// In Swap2, this player can't make this choice now.
    #[error("that choice is not on offer")]
    NoSuchChoice,
    /// The reply is for another position: the game has moved on or restarted.
    #[error("the reply came too late")]
    Stale,
    /// The game has fewer players.
    #[error("there is no player {0}")]
    NoSuchSeat(PlayerId),
    /// This player has resigned, or run out of time.
    #[error("player {0} has left the game")]
    HasLeft(PlayerId),
    /// The game is at its start, or no person has moved yet.
    #[error("there is no move to take back")]
    NothingToUndo,
    /// No move has been taken back since the last was played.
    #[error("there is no move to bring back")]
    NothingToRedo,
    /// Going back gives no time, so the clock would still show none.
    #[error("a loss on time can't be taken back")]
    LostOnTime,
    /// The position has other rules or another start than the table's game.
    #[error("that position is from another game")]
    OtherGame,
    /// The position is not in the move tree, or the game itself has passed through it.
    #[error("there is no such variation")]
    NoSuchVariation,
}
