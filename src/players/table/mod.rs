//! Whose turn it is and who plays it, for every front end.

mod clock;
mod ending;
mod referee;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rand::{RngExt, SeedableRng};

use super::sharing::{SharedPlayer, Sharing};
use super::{Control, Player, PlayerError, Style};
use crate::platform::Random;
use crate::rules::{Cell, Game, Move, MoveError, Outcome, PlayerId};
use crate::search::{Limits, Stop};
use clock::Clocks;
pub use clock::{TimeControl, UnknownTimeControl};
pub use ending::Ending;

/// A game with its players seated.
///
/// A computer's move takes three steps, so that the middle one can run on another thread:
/// [`Table::turn`], [`Thought::think`] and [`Table::accept`].
///
/// ```
/// use inarow::{Game, Level, Table, Turn};
///
/// let mut table = Table::new(Game::default(), [Level::Medium.into(), Level::Easy.into()], 1);
/// while let Turn::Computer(thought) = table.turn() {
///     table.accept(thought.think())?;
/// }
/// assert!(table.game().outcome().is_some());
/// # Ok::<(), inarow::TurnError>(())
/// ```
pub struct Table {
    game: Arc<Game>,
    /// `None` is a person.
    seats: Vec<Option<SharedPlayer>>,
    limits: Limits,
    /// Raised and replaced whenever the game changes, which ends and outdates any thought.
    current: Stop,
    clocks: Option<Clocks>,
    declared: Option<Ending>,
    draw_offers: BTreeSet<PlayerId>,
}

/// What a [`Table`] is waiting for.
#[derive(Debug)]
pub enum Turn {
    /// A person's move, through [`Table::play`].
    Human(PlayerId),
    /// A computer's move.
    Computer(Thought),
    /// Nothing: the game has ended, on the board or by an [`Ending`].
    Over(Outcome),
}

/// A computer's turn, ready to be thought about on any thread.
pub struct Thought {
    player: SharedPlayer,
    game: Arc<Game>,
    limits: Limits,
    stop: Stop,
}

/// A computer's answer, for [`Table::accept`].
#[derive(Clone, Debug)]
pub struct Reply {
    choice: Result<Move, PlayerError>,
    stop: Stop,
}

/// Why a move at a [`Table`] was not played.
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
    /// The reply is for another position: the game has moved on or restarted.
    #[error("the reply came too late")]
    Stale,
    /// The game has fewer players.
    #[error("there is no player {0}")]
    NoSuchSeat(PlayerId),
}

impl Table {
    /// Seats the controls in turn order. Seats beyond the list are people.
    pub fn new(game: Game, controls: impl IntoIterator<Item = Control>, seed: u64) -> Self {
        Self::with_styles(game, controls.into_iter().map(|control| (control, Style::Steady)), seed)
    }

    pub(crate) fn with_styles(
        game: Game,
        controls: impl Iterator<Item = (Control, Style)>,
        seed: u64,
    ) -> Self {
        let (mut random, mut controls) = (Random::seed_from_u64(seed), controls.fuse());
        let mut sharing = Sharing::new(game.rules());
        let seat = |_| match controls.next()? {
            (Control::Human, _) => None,
            (Control::Computer(level), style) => {
                let player = level.player_with_style(style, random.random());
                Some(sharing.seat(Some((level, style, None)), player))
            }
        };
        let seats = game.rules().player_ids().map(seat).collect();
        Self::seated(game, seats)
    }

    pub(super) fn seated(game: Game, seats: Vec<Option<SharedPlayer>>) -> Self {
        Self {
            game: Arc::new(game),
            seats,
            limits: Limits::new(),
            current: Stop::new(),
            clocks: None,
            declared: None,
            draw_offers: BTreeSet::new(),
        }
    }

    /// Gives a seat to a player of your own. A seat that the game doesn't have is ignored.
    #[must_use]
    pub fn with_player(mut self, seat: PlayerId, player: Box<dyn Player>) -> Self {
        if let Some(seat) = self.seats.get_mut(seat.index()) {
            *seat = Some(Arc::new(Mutex::new(player)));
        }
        self
    }

    /// Sets the limits for each computer move. The table supplies its own stop flag.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether a person plays this seat.
    pub fn is_human(&self, seat: PlayerId) -> bool {
        self.seats.get(seat.index()).is_some_and(Option::is_none)
    }

    /// What has to happen next.
    pub fn turn(&self) -> Turn {
        let mover = self.game.turn();
        match (self.outcome(), &self.seats[mover.index()]) {
            (Some(outcome), _) => Turn::Over(outcome),
            (None, None) => Turn::Human(mover),
            (None, Some(player)) => Turn::Computer(Thought {
                player: Arc::clone(player),
                game: Arc::clone(&self.game),
                limits: self.limits_for(mover).with_stop(self.current.clone()),
                stop: self.current.clone(),
            }),
        }
    }

    /// A clock is for keeping to the limits in time, and not for thinking longer than they allow.
    fn limits_for(&self, mover: PlayerId) -> Limits {
        let (limits, clocks) = (self.limits.clone(), self.clocks.as_ref());
        match clocks.and_then(|clocks| Some((clocks.left(mover)?, clocks.control.increment()))) {
            Some((left, increment)) => {
                let usual = limits.time_for(&self.game);
                limits.with_time(usual).with_clock(left, increment)
            }
            None => limits,
        }
    }

    /// Plays a person's move. A refused move costs no turn.
    pub fn play(&mut self, mv: Move) -> Result<Cell, TurnError> {
        self.check_open()?;
        match self.game.to_move() {
            Some(mover) if !self.is_human(mover) => Err(TurnError::ComputersTurn),
            _ => self.force(mv),
        }
    }

    /// Plays a move on behalf of one person's seat, as a server does, and refuses it out of turn.
    pub fn play_as(&mut self, seat: PlayerId, mv: Move) -> Result<Cell, TurnError> {
        self.check_open()?;
        self.game.check_turn(seat)?;
        self.play(mv)
    }

    /// Plays a computer's move, unless the game has changed since it began to think.
    pub fn accept(&mut self, reply: Reply) -> Result<Cell, TurnError> {
        if !reply.stop.is_same(&self.current) {
            return Err(TurnError::Stale);
        }
        self.force(reply.choice?)
    }

    /// Plays a move for whoever is to move, as a redo does, and stops any thinking.
    pub fn force(&mut self, mv: Move) -> Result<Cell, TurnError> {
        self.check_open()?;
        let mover = self.game.turn();
        let cell = Arc::make_mut(&mut self.game).play(mv)?;
        self.after_move(mover);
        self.interrupt();
        Ok(cell)
    }

    /// Takes back the last move, if there is one, and any [`Ending`]. It stops any thinking, and
    /// the clocks until the next move.
    pub fn undo(&mut self) -> Option<Move> {
        self.reopen();
        self.interrupt();
        Arc::make_mut(&mut self.game).undo()
    }

    /// Goes back to the start for a rematch, with full clocks, and stops any thinking.
    pub fn restart(&mut self) {
        self.reopen();
        self.clocks = self.clocks.take().map(|it| Clocks::new(it.control, self.seats.len()));
        self.interrupt();
        self.game = Arc::new(self.game.restarted());
    }

    /// What the computer in the mover's seat would play in another game.
    #[cfg(feature = "gui")]
    pub(crate) fn choose(&self, game: &Game, limits: &Limits) -> Option<Move> {
        let player = self.seats.get(game.turn().index())?.as_ref()?;
        player.lock().unwrap_or_else(PoisonError::into_inner).choose(game, limits).ok()
    }

    /// Stops any thinking, and outdates its reply.
    pub fn interrupt(&mut self) {
        std::mem::take(&mut self.current).stop();
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.current.stop();
    }
}

impl Thought {
    /// Whose turn it is.
    pub fn player(&self) -> PlayerId {
        self.game.turn()
    }

    /// Gives the player this much time, in place of the table's limit.
    #[must_use]
    pub fn within(self, time: Duration) -> Self {
        Self { limits: self.limits.with_time(time), ..self }
    }

    /// For thinking that is done elsewhere: its time, and what makes its move a reply.
    #[cfg(feature = "gui")]
    pub(crate) fn hand_over(self) -> (Duration, impl Fn(Move) -> Reply + Clone + use<>) {
        let (time, stop) = (self.limits.time_for(&self.game), self.stop);
        (time, move |mv| Reply { choice: Ok(mv), stop: stop.clone() })
    }

    /// Lets the player choose. It ends early if the table's game changes or the table is dropped.
    pub fn think(self) -> Reply {
        let mut player = self.player.lock().unwrap_or_else(PoisonError::into_inner);
        Reply { choice: player.choose(&self.game, &self.limits), stop: self.stop }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("game", &self.game).finish_non_exhaustive()
    }
}

impl fmt::Debug for Thought {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Thought").field("ply", &self.game.ply()).finish_non_exhaustive()
    }
}
