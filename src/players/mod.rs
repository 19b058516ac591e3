//! Who plays: the [`Player`] trait, the built-in levels, the table that seats them, and matches.

mod entrant;
mod level;
mod searching;
mod sharing;
mod simple;
mod sparring;
mod standings;
mod style;
mod table;
mod tournament;

pub use entrant::Entrant;
pub use level::{Control, Level, UnknownControl};
pub use sparring::Sparring;
pub use standings::{GameRecord, Standing, Standings};
pub(crate) use style::Eye;
pub use style::Style;
pub use table::{Ending, Reply, Table, Thought, TimeControl, Turn, TurnError, UnknownTimeControl};
pub use tournament::{SeatCountError, Tournament};

use crate::rules::{Game, Move};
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

/// Why a player has no move to offer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
