//! What a server of rooms and its clients say to each other. With serde these have the fields of the
//! JSON that `docs/server.md` describes.

mod invitation;

use serde::{Deserialize, Serialize};

use crate::players::{Control, Swap2Choice};
use crate::rules::{Game, PlayerId};
use crate::table::SavedGame;
pub use invitation::Invitation;

/// All that anybody is told of a room. Each one replaces the last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomState {
    /// The rules, the start and the moves.
    pub game: Game,
    /// It rises by one with each move, take-back or rematch.
    pub revision: u64,
    /// Whether every person's seat is taken.
    pub started: bool,
    /// The seat that has to act, until the game is over.
    pub to_move: Option<PlayerId>,
    /// What that seat has to choose from in Swap2, in place of a move.
    pub choices: Vec<Swap2Choice>,
    /// Each seat's share of a finished game.
    pub shares: Option<Vec<f32>>,
    /// In turn order.
    pub seats: Vec<RoomSeat>,
    /// What some of the players have agreed to, and the rest have yet to answer.
    pub offer: Option<Offer>,
    /// Whether the seat to move has been away for so long that [`RoomAction::Forfeit`] is allowed.
    pub can_forfeit: bool,
    /// How long that takes.
    pub forfeit_seconds: u64,
    /// Whether the time of the seat to move is running down.
    pub clock_running: bool,
    /// How many games the room has had before this one.
    pub round: usize,
    /// How many of those were drawn.
    pub draws: usize,
    /// Whether the server has the game's page, so that a guest needs only a browser.
    pub site: bool,
    /// The whole game, with its seats, clocks and ending.
    pub saved: SavedGame,
    /// The seat whose token came with the request. A WebSocket's states have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub you: Option<PlayerId>,
}

/// One seat of a [`RoomState`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomSeat {
    /// As one line of plain text.
    pub name: String,
    /// The seat that this player had at first. Swap2 and rematches move players, and this follows them.
    pub id: PlayerId,
    /// `Human`, or a computer's level.
    pub control: Control,
    /// Whether it waits for a person to take it.
    pub open: bool,
    /// Whether the person who has it is out of touch.
    pub away: bool,
    /// Whether they have made or accepted the room's offer.
    pub agrees: bool,
    /// In the room's earlier games.
    pub wins: usize,
    /// What their clock shows, if there are clocks.
    pub milliseconds_left: Option<u64>,
}

impl RoomSeat {
    /// The most characters in a person's name.
    pub const LONGEST_NAME: usize = 40;
}

/// Something that happens once all the people whom it concerns agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Offer {
    /// The game is drawn.
    Draw,
    /// The game goes back to before the last move of whoever asked first.
    TakeBack,
    /// A new game begins, in which the next player starts.
    Rematch,
}

/// What a player can ask for besides a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomAction {
    /// Gives the game up.
    Resign,
    /// Makes or accepts [`Offer::Draw`].
    Draw,
    /// Makes or accepts [`Offer::TakeBack`].
    TakeBack,
    /// Makes or accepts [`Offer::Rematch`].
    Rematch,
    /// Refuses or withdraws the offer.
    Decline,
    /// Counts the absent player whose turn it is as having resigned.
    Forfeit,
    /// [`Swap2Choice::Black`].
    Black,
    /// [`Swap2Choice::White`].
    White,
    /// [`Swap2Choice::PlaceTwo`].
    PlaceTwo,
}

impl From<Offer> for RoomAction {
    fn from(offer: Offer) -> Self {
        match offer {
            Offer::Draw => Self::Draw,
            Offer::TakeBack => Self::TakeBack,
            Offer::Rematch => Self::Rematch,
        }
    }
}

impl From<Swap2Choice> for RoomAction {
    fn from(choice: Swap2Choice) -> Self {
        match choice {
            Swap2Choice::Black => Self::Black,
            Swap2Choice::White => Self::White,
            Swap2Choice::PlaceTwo => Self::PlaceTwo,
        }
    }
}
