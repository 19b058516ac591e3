//! What a table can be told, and what it says has happened.

use std::time::Duration;

use serde::Serialize;

use super::{Ending, Reply, Seat, TimeControl};
use crate::players::Swap2Choice;
use crate::rules::{Cell, Game, Move, Outcome, PlayerId};

/// A change to a table, for [`Table::apply`](crate::Table::apply). A position is given as the
/// [`Game`] whose moves lead to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Command {
    /// A person's move. It is refused out of turn.
    Play(PlayerId, Move),
    /// A person's choice in the opening. It is refused unless [that is due](crate::Table::opening_step).
    Choose(PlayerId, Swap2Choice),
    /// A computer's move or choice. It is refused if the game has changed since it began to think.
    Accept(Reply),
    /// A move for whoever is to move. Where a choice is due, the players keep their colours.
    Force(Move),
    /// The player gives up, at any time. Of three or more, the rest play on.
    Resign(PlayerId),
    /// Offers a draw, or accepts one. The game is drawn once all who remain have, and a move by one
    /// who hasn't declines it. The built-in computers never do.
    OfferDraw(PlayerId),
    /// Takes back one move, and any resignation or agreed draw since.
    Undo,
    /// Takes back the last thing that a person did, with the replies to it: a move, a choice, a resignation or
    /// an agreed draw. Between computers it is one move.
    TakeBack,
    /// Brings back moves that were taken back, up to a person's next or a choice. Between computers it is one move.
    Redo,
    /// Plays on from this position, which may be earlier, in a variation, or new.
    GoTo(Game),
    /// Adds a variation, and leaves the game where it is.
    AddVariation(Game),
    /// Deletes the move that leads to this position, with all that follows from it.
    DeleteVariation(Game),
    /// Sets the comment on a position, which is added if it is new. Empty text removes it.
    Comment(Game, String),
    /// Changes a seat's name, colour, control, style or warnings.
    SetSeat(PlayerId, Seat),
    /// Gives every player a full clock, or takes the clocks away. Anyone who had run out of time is
    /// back in the game.
    SetClock(Option<TimeControl>),
    /// Sets one clock, as for a handicap or a slow connection. With time, a player who had run out is back.
    SetTimeLeft(PlayerId, Duration),
    /// Starts the mover's clock. Otherwise the clocks start with the next move.
    StartClock,
    /// While this is `true` the clocks stand, whatever is played.
    PauseClock(bool),
    /// Changes nothing, and so only reports a clock that has run out. Send it at the
    /// [deadline](crate::Table::deadline).
    Tick,
    /// Starts a new game, with the same rules, start and seats.
    Rematch {
        /// Whether each moves up a seat, so that the second one starts. In a game of black and white
        /// stones the two change colours.
        rotate: bool,
    },
}

/// Something that has happened at a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum Event {
    /// A piece was played.
    Moved {
        /// Whose it is. In the opening, the other seat may have placed it.
        player: PlayerId,
        /// Where it landed.
        cell: Cell,
    },
    /// A choice was made in the opening. [`Table::config`](crate::Table::config) has the seats as they
    /// are after it.
    Chose(Swap2Choice),
    /// The game went back, forward or into another line, or an ending was taken back.
    Jumped,
    /// A new game has begun.
    Restarted,
    /// A player resigned, or ran out of time.
    Left(Ending),
    /// A player offered a draw, or accepted one.
    DrawOffered(PlayerId),
    /// A variation or a comment changed.
    Annotated,
    /// A seat changed.
    SeatChanged(PlayerId),
    /// A clock was set, started or paused.
    ClockChanged,
    /// The table now waits for this player, and earlier thoughts are out of date.
    /// [`Table::turn`](crate::Table::turn) says who makes the move.
    ToMove(PlayerId),
    /// The game is over.
    Ended(Outcome),
}
