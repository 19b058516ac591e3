//! A game in progress, for every front end. It has no window, thread, file or socket in it.

mod clock;
mod color;
mod command;
mod config;
mod opening;
mod saved_game;
mod seat;
mod thought;
mod tree;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::platform::Instant;
use crate::players::{Computer, Control, Engines, Level, Player, Swap2Choice, TurnError};
use crate::rules::{Cell, Game, Move, MoveError, Outcome, PlayerId, shared_plies};
use crate::search::Limits;
use clock::whole_millis;
pub use clock::{TimeControl, UnknownTimeControl};
pub use color::{Color, UnknownColor};
pub use command::{Command, Event};
pub use config::Config;
pub(crate) use opening::Swap2;
pub use opening::{OpeningError, OpeningRule, OpeningStep};
pub(crate) use saved_game::Departure;
pub use saved_game::{Ending, SavedGame};
pub use seat::Seat;
use thought::{Answer, Shared, StopGuard, Thinker};
pub use thought::{Reply, Thought};
pub use tree::{MoveTree, Variation};

/// A game in progress: its seats, move tree, clocks, offers and endings.
///
/// A [`Command`] goes in through [`Table::apply`], and [`Event`]s come out. The commonest commands
/// are methods too, for a program that needs no events. A computer's move takes three steps, so
/// that the middle one can run on another thread: [`Table::turn`], [`Thought::think`] and
/// [`Table::accept`].
///
/// ```
/// use inarow::{Game, Level, Table, Turn};
///
/// let mut table = Table::new(Game::default(), [Level::Medium.into(), Level::Easy.into()], 1);
/// while let Turn::Computer(thought) = table.turn() {
///     table.accept(thought.think())?;
/// }
/// assert!(table.outcome().is_some());
/// # Ok::<(), inarow::TurnError>(())
/// ```
///
/// A clone goes on by itself, and shares the engines and your own players.
#[derive(Clone)]
pub struct Table {
    /// The running clock is as of `running_since`.
    state: SavedGame,
    /// By the seats as they were before any swap in the opening.
    custom: BTreeMap<PlayerId, Shared<Box<dyn Player>>>,
    engines: Shared<Engines>,
    limits: Limits,
    thoughts: StopGuard,
    now: Arc<dyn Fn() -> Instant + Send + Sync>,
    is_clock_started: bool,
    is_clock_paused: bool,
    running_since: Option<Instant>,
    /// Losses on time that no event has told of yet.
    unreported: Vec<Ending>,
}

/// What a [`Table`] is waiting for.
#[derive(Debug)]
pub enum Turn {
    /// The move of a person, here or elsewhere, or their [step in the opening](Table::opening_step).
    Human(PlayerId),
    /// The same of a computer. The built-in one plays the opening for a player of your own.
    Computer(Thought),
    /// Nothing: the game has ended, on the board or by an [`Ending`].
    Over(Outcome),
}

impl Table {
    /// Seats the controls in turn order. Seats beyond the list are people.
    pub fn new(game: Game, controls: impl IntoIterator<Item = Control>, seed: u64) -> Self {
        let controls = controls.into_iter().chain(std::iter::repeat(Control::Human));
        Self::restore(SavedGame::new(Config::new(game.rules()).with_controls(controls), game), seed)
    }

    fn restore(state: SavedGame, seed: u64) -> Self {
        Self {
            state,
            custom: BTreeMap::new(),
            engines: Arc::new(Mutex::new(Engines::with_seed(seed))),
            limits: Limits::new(),
            thoughts: StopGuard::default(),
            now: Arc::new(Instant::now),
            is_clock_started: false,
            is_clock_paused: false,
            running_since: None,
            unreported: Vec::new(),
        }
    }

    /// Gives a seat to a player of your own. A seat that the game doesn't have is ignored.
    #[must_use]
    pub fn with_player(mut self, seat: PlayerId, player: Box<dyn Player>) -> Self {
        _ = self.set_player(seat, player);
        self
    }

    /// Sets the limits for each computer move. The table supplies its own stop flag.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Gives every player a clock. They stand until the next move, or [`Table::start_clock`].
    /// Computers pace themselves by theirs, within the table's limits.
    ///
    /// ```
    /// use std::time::Duration;
    /// use inarow::{Game, Move, PlayerId, Table};
    ///
    /// let mut table = Table::new(Game::default(), [], 0).with_clock("5+3".parse()?);
    /// table.play(Move::drop(2))?;
    /// assert_eq!(table.time_left(PlayerId::FIRST), Some(Duration::from_secs(303)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_clock(mut self, control: TimeControl) -> Self {
        _ = self.apply(Command::SetClock(Some(control)));
        self
    }

    /// Has the clocks read the time from this function, so that a test need not sleep.
    #[must_use]
    pub fn with_time_source(mut self, now: impl Fn() -> Instant + Send + Sync + 'static) -> Self {
        self.update_clocks();
        Self { running_since: self.running_since.map(|_| now()), now: Arc::new(now), ..self }
    }

    /// The rules, the start and the seats as they are now.
    pub fn config(&self) -> &Config {
        &self.state.config
    }

    /// The game, as far as it has been played.
    pub fn game(&self) -> &Game {
        &self.state.game
    }

    /// The variations and the comments.
    pub fn tree(&self) -> &MoveTree {
        &self.state.tree
    }

    /// All that the table knows, as it stands now. [`SavedGame::table`] makes a table of it again.
    pub fn saved(&self) -> SavedGame {
        let mut saved = self.state.clone();
        saved.charge(self.elapsed());
        saved.clocks.iter_mut().for_each(|clock| clock.left = whole_millis(clock.left));
        saved
    }

    /// What has to happen next.
    pub fn turn(&self) -> Turn {
        let (state, mover, step) = (self.current(), self.active_seat(), self.opening_step());
        let seat = &state.config.seats[mover.index()];
        let built_in = |computer| Thinker::BuiltIn(computer, Arc::clone(&self.engines));
        let thinker = match (state.outcome(), seat.control()) {
            (Some(outcome), _) => return Turn::Over(outcome),
            _ if state.departure(mover).is_some() => built_in(Computer::Caretaker(
                state.departures.iter().filter_map(|it| it.cause.loser()).collect(),
            )),
            (_, Control::Human | Control::Remote) => return Turn::Human(mover),
            (_, control) if step.is_some() => {
                built_in(Computer::Opener(control.level().unwrap_or(Level::Expert)))
            }
            (_, Control::Custom) => {
                Thinker::Custom(self.custom.get(&self.unswapped(mover)).cloned())
            }
            (_, Control::Computer(level)) => built_in(Computer::Level(level, seat.style())),
        };
        let (game, stop) = (Arc::clone(&state.game), self.thoughts.0.clone());
        let mut limits = self.limits.clone().with_stop(stop.clone());
        // A clock is for keeping to the limits in time, and not for thinking longer than they allow.
        if let Some((left, control)) = self.time_left(mover).zip(self.config().clock) {
            let usual = limits.time_for(&game);
            limits = limits.with_time(usual).with_clock(left, control.increment());
        }
        let is_choice = matches!(step, Some(OpeningStep::Choose(_)));
        Turn::Computer(Thought {
            thinker,
            seat: mover,
            is_choice,
            game,
            limits: Box::new(limits),
            stop,
        })
    }

    /// The seat that the table waits for. In the opening it need not be the one whose piece comes next.
    pub fn active_seat(&self) -> PlayerId {
        self.state.active_seat()
    }

    /// The seat that makes the move after `ply` moves. In the opening that need not be the piece's colour.
    pub fn seat_at(&self, ply: usize) -> PlayerId {
        self.state.seat_at(ply)
    }

    /// What the active seat has to do, for as long as an [`OpeningRule`] has not settled the colours.
    pub fn opening_step(&self) -> Option<OpeningStep> {
        self.current().opening_step().map(|(_, step)| step)
    }

    /// Whether a choice in the opening has the players at other colours than they began with.
    pub fn is_swapped(&self) -> bool {
        self.state.is_swapped()
    }

    /// Whether a person plays this seat, here or elsewhere, and has not left.
    pub fn is_human(&self, seat: PlayerId) -> bool {
        self.current().is_human(seat)
    }

    /// The result, on the board or by an [`Ending`]. The last player left wins. A run by the
    /// caretaker of a player who has left is a draw.
    pub fn outcome(&self) -> Option<Outcome> {
        self.current().outcome()
    }

    /// Each player's share of a finished game, from 0 to 1. Those who remain share a draw.
    ///
    /// ```
    /// use inarow::{Game, PlayerId, Rules, Table};
    ///
    /// let mut table = Table::new(Game::new(Rules::default().with_players(3)?), [], 0);
    /// table.resign(PlayerId::FIRST)?;
    /// assert_eq!(table.shares(), None);
    /// table.resign(PlayerId::SECOND)?;
    /// assert_eq!(table.shares(), Some(vec![0.0, 0.0, 1.0]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shares(&self) -> Option<Vec<f32>> {
        self.current().shares()
    }

    /// What has ended the game, if the board hasn't. A clock runs out with no call needed.
    pub fn ending(&self) -> Option<Ending> {
        self.current().ending
    }

    /// How a player has left the game, if they have. A caretaker then plays their seat.
    pub fn departure(&self, seat: PlayerId) -> Option<Ending> {
        self.current().departure(seat)
    }

    /// The players who have not left, in turn order.
    pub fn remaining(&self) -> Vec<PlayerId> {
        self.current().remaining().collect()
    }

    /// Whether this seat's offer of a draw stands.
    pub fn offers_draw(&self, seat: PlayerId) -> bool {
        self.current().draw_offers.contains(&seat)
    }

    /// How many moves [`Command::TakeBack`] would leave, or why it would be refused.
    pub fn take_back_point(&self) -> Result<usize, TurnError> {
        let (state, plies) = (self.current(), self.game().ply());
        let last_move = (0..plies).rfind(state.undo_stops());
        let resignations = state.departures.iter().filter(|it| it.is_resignation());
        match state.ending {
            Some(Ending::OutOfTime(_)) => Err(TurnError::LostOnTime),
            Some(Ending::DrawAgreed) => Ok(plies),
            _ => {
                let others = last_move.into_iter().chain(state.last_persons_choice());
                resignations.map(|it| it.ply).chain(others).max().ok_or(TurnError::NothingToUndo)
            }
        }
    }

    /// The moves that have been taken back and can be brought back, the next one first.
    pub fn undone(&self) -> impl Iterator<Item = Move> {
        let (ply, placement) = (self.game().ply(), self.game().rules().placement());
        let cells = &self.tree().main_line()[ply..][..self.state.undone];
        cells.iter().map(move |&cell| placement.move_to(cell))
    }

    /// What a seat's clock shows now, in whole milliseconds, if there are clocks.
    pub fn time_left(&self, seat: PlayerId) -> Option<Duration> {
        let used = if seat == self.active_seat() { self.elapsed() } else { Duration::ZERO };
        Some(whole_millis(self.state.clocks.get(seat.index())?.left.saturating_sub(used)))
    }

    /// Whether the mover's time is running down.
    pub fn is_clock_running(&self) -> bool {
        self.running_since.is_some() && self.current().timed_player().is_some()
    }

    /// When the running clock runs out. Send [`Command::Tick`] then, to get the events.
    pub fn deadline(&self) -> Option<Instant> {
        if !self.unreported.is_empty() {
            return Some((self.now)());
        }
        self.running_since?.checked_add(self.state.clocks[self.active_seat().index()].left)
    }

    /// A tag's value.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.state.tag(name)
    }

    /// Keeps a note of your own with this game, like a tag in PGN. It is saved, and a rematch drops it.
    pub fn set_tag(&mut self, name: impl Into<String>, value: impl Into<String>) {
        self.state.tags.insert(name.into(), value.into());
    }

    /// Takes a tag away.
    pub fn remove_tag(&mut self, name: &str) {
        self.state.tags.remove(name);
    }

    /// Carries out a command, and returns what has happened since the last one, in order. A refused
    /// command changes nothing.
    ///
    /// ```
    /// use inarow::{Command, Ending, Event, Game, Outcome, PlayerId, Table};
    ///
    /// let events = Table::new(Game::default(), [], 0).apply(Command::Resign(PlayerId::SECOND))?;
    /// let (left, won) = (Ending::Resigned(PlayerId::SECOND), Outcome::Won(PlayerId::FIRST));
    /// assert_eq!(events, [Event::Left(left), Event::Ended(won)]);
    /// # Ok::<(), inarow::TurnError>(())
    /// ```
    pub fn apply(&mut self, command: Command) -> Result<Vec<Event>, TurnError> {
        self.update_clocks();
        let (thoughts, earlier) = (self.thoughts.0.clone(), self.unreported.len());
        let event = self.carry_out(command)?;
        self.update_clocks();
        if !self.unreported.is_empty() {
            self.interrupt();
        }
        let mut events = Vec::from_iter(self.unreported.drain(..).map(Event::Left));
        // The command's event goes between the losses on time before it and those that it caused.
        events.splice(earlier..earlier, event);
        // Whatever changes the turn also stops the thinking, so that flag tells of the change.
        if thoughts.is_stopped() {
            let to_move = Event::ToMove(self.active_seat());
            events.push(self.state.outcome().map_or(to_move, Event::Ended));
        }
        Ok(events)
    }

    /// Plays the move of the person whose turn it is. A refused move costs no turn.
    pub fn play(&mut self, mv: Move) -> Result<Cell, TurnError> {
        self.play_as(self.active_seat(), mv)
    }

    /// [`Command::Play`], which returns the cell that was filled.
    pub fn play_as(&mut self, seat: PlayerId, mv: Move) -> Result<Cell, TurnError> {
        self.apply_move(Command::Play(seat, mv))
    }

    /// [`Command::Accept`], which returns the cell that was filled last.
    pub fn accept(&mut self, reply: Reply) -> Result<Cell, TurnError> {
        self.apply_move(Command::Accept(reply))
    }

    /// [`Command::Force`], which returns the cell that was filled.
    pub fn force(&mut self, mv: Move) -> Result<Cell, TurnError> {
        self.apply_move(Command::Force(mv))
    }

    /// [`Command::Undo`], which returns the move unless it is refused.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.game().moves().next_back();
        self.apply(Command::Undo).ok().and(last)
    }

    /// [`Command::Resign`].
    pub fn resign(&mut self, seat: PlayerId) -> Result<(), TurnError> {
        self.apply(Command::Resign(seat)).map(drop)
    }

    /// [`Command::OfferDraw`].
    pub fn offer_draw(&mut self, seat: PlayerId) -> Result<(), TurnError> {
        self.apply(Command::OfferDraw(seat)).map(drop)
    }

    /// [`Command::Rematch`], with the seats as they are.
    pub fn restart(&mut self) {
        _ = self.apply(Command::Rematch { rotate: false });
    }

    /// [`Command::StartClock`].
    pub fn start_clock(&mut self) {
        _ = self.apply(Command::StartClock);
    }

    /// [`Command::SetTimeLeft`]. A seat that has no clock is ignored.
    pub fn set_time_left(&mut self, seat: PlayerId, time: Duration) {
        _ = self.apply(Command::SetTimeLeft(seat, time));
    }

    /// Gives a seat to a player of your own, at any time. A saved game says only that the seat is
    /// [`Control::Custom`], so give the player again to a restored table.
    pub fn set_player(
        &mut self,
        seat: PlayerId,
        player: Box<dyn Player>,
    ) -> Result<Vec<Event>, TurnError> {
        let custom = self.seat(seat)?.clone().with_control(Control::Custom);
        self.custom.insert(self.unswapped(seat), Arc::new(Mutex::new(player)));
        self.apply(Command::SetSeat(seat, custom))
    }

    /// Stops any thinking, and outdates its reply.
    pub fn interrupt(&mut self) {
        self.thoughts = StopGuard::default();
    }

    fn apply_move(&mut self, command: Command) -> Result<Cell, TurnError> {
        self.apply(command).map(|_| self.game().history()[self.game().ply() - 1])
    }

    /// Every refusal comes before any change.
    fn carry_out(&mut self, command: Command) -> Result<Option<Event>, TurnError> {
        let (mover, ply) = (self.active_seat(), self.game().ply());
        let event = match command {
            Command::Play(seat, mv) => {
                self.check_persons_turn(seat)?;
                self.check_no_choice()?;
                self.make_move(mv)?
            }
            Command::Choose(seat, choice) => {
                self.check_persons_turn(seat)?;
                self.choose(choice)?
            }
            Command::Accept(Reply { answer, stop, is_caretakers }) => {
                // A clock runs out with no call, so the flag can't tell that the seat has changed hands.
                let has_left = self.state.departure(mover).is_some();
                if !stop.is_same(&self.thoughts.0) || is_caretakers != has_left {
                    return Err(TurnError::Stale);
                }
                match answer? {
                    Answer::Move(mv) => self.check_no_choice().and_then(|()| self.make_move(mv))?,
                    Answer::Choice(choice) => self.choose(choice)?,
                }
            }
            Command::Force(mv) => self.make_move(mv)?,
            Command::Resign(seat) => {
                self.check_present(seat)?;
                self.state.leave(Ending::Resigned(seat));
                self.interrupt();
                Event::Left(Ending::Resigned(seat))
            }
            Command::OfferDraw(seat) => {
                self.check_present(seat)?;
                self.state.draw_offers.insert(seat);
                if self.state.draw_offers.len() == self.state.remaining().count() {
                    self.state.draw_offers.clear();
                    self.state.ending = Some(Ending::DrawAgreed);
                    self.interrupt();
                }
                Event::DrawOffered(seat)
            }
            Command::Undo => self.jump(ply.checked_sub(1).ok_or(TurnError::NothingToUndo)?, &[])?,
            Command::TakeBack => {
                let point = self.take_back_point()?;
                let is_move = point < ply && self.state.undo_stops()(&point);
                let resignation = self.state.departures.iter().rfind(|it| it.is_resignation());
                // What is neither a move nor an ending is a resignation in a crowd, or a choice.
                let is_other = !is_move && self.state.ending.is_none();
                let resignation = resignation.copied().filter(|_| is_other);
                let event = self.jump(point, &[])?;
                if is_other {
                    self.state.forget_choices_from(point);
                }
                self.state.readmit(|it| Some(*it) == resignation);
                event
            }
            Command::Redo => {
                self.check_open()?;
                self.check_no_choice()?;
                let last = Some(ply + self.state.undone).filter(|&last| last > ply);
                let last = last.ok_or(TurnError::NothingToRedo)?;
                let stop = (ply + 1..last).find(self.state.undo_stops()).unwrap_or(last);
                let stop = match self.opening_step() {
                    Some(OpeningStep::Place(left)) => stop.min(ply + left),
                    _ => stop,
                };
                let cells = self.tree().main_line()[ply..stop].to_vec();
                self.jump(ply, &cells)?
            }
            Command::GoTo(position) => {
                let cells = self.moves_to(&position)?;
                let shared = shared_plies(self.game().history(), cells);
                self.jump(shared, &cells[shared..])?
            }
            Command::AddVariation(position) => {
                let cells = self.moves_to(&position)?;
                Arc::make_mut(&mut self.state.tree).add(0, cells);
                Event::Annotated
            }
            Command::DeleteVariation(position) => {
                let node = self.tree().find(&position).filter(|it| it.line > 0 || it.ply > ply);
                let node = node.ok_or(TurnError::NoSuchVariation)?;
                Arc::make_mut(&mut self.state.tree).remove(node);
                if node.line == 0 {
                    self.state.undone = self.state.undone.min(node.ply - ply - 1);
                }
                Event::Annotated
            }
            Command::Comment(position, text) => {
                let cells = self.moves_to(&position)?;
                let tree = Arc::make_mut(&mut self.state.tree);
                let node = tree.add(0, cells);
                tree.set_comment(node, &text);
                Event::Annotated
            }
            Command::SetSeat(player, seat) => {
                self.seat(player)?;
                if seat.control() != Control::Custom {
                    self.custom.remove(&self.unswapped(player));
                }
                self.state.config.seats[player.index()] = seat;
                if player == mover && self.state.outcome().is_none() {
                    self.interrupt();
                }
                Event::SeatChanged(player)
            }
            Command::SetClock(control) => {
                self.is_clock_started = false;
                self.set_clocks(|state| state.set_clock(control))
            }
            Command::SetTimeLeft(seat, time) => {
                self.seat(seat)?;
                self.set_clocks(|state| state.set_time_left(seat, time))
            }
            Command::StartClock => {
                self.is_clock_started = true;
                Event::ClockChanged
            }
            Command::PauseClock(is_paused) => {
                self.is_clock_paused = is_paused;
                Event::ClockChanged
            }
            Command::Tick => return Ok(None),
            Command::Rematch { rotate } => self.rematch(usize::from(rotate)),
        };
        Ok(Some(event))
    }

    fn make_move(&mut self, mv: Move) -> Result<Event, TurnError> {
        self.check_open()?;
        let (player, cell) = (self.game().turn(), self.game().landing(mv)?);
        self.interrupt();
        self.state.advance(&[cell]);
        self.is_clock_started = true;
        Ok(Event::Moved { player, cell })
    }

    fn choose(&mut self, choice: Swap2Choice) -> Result<Event, TurnError> {
        self.check_open()?;
        let is_due =
            matches!(self.opening_step(), Some(OpeningStep::Choose(all)) if all.contains(&choice));
        is_due.then_some(()).ok_or(TurnError::NoSuchChoice)?;
        self.interrupt();
        self.state.change_choices(|choices| choices.push(choice));
        Ok(Event::Chose(choice))
    }

    /// Goes back to `ply` moves, and on with others. The clocks run on, or thinking would be free.
    fn jump(&mut self, ply: usize, cells: &[Cell]) -> Result<Event, TurnError> {
        if let Some(Ending::OutOfTime(_)) = self.state.ending {
            return Err(TurnError::LostOnTime);
        }
        self.interrupt();
        self.state.rewind(ply);
        self.state.advance(cells);
        Ok(Event::Jumped)
    }

    fn set_clocks(&mut self, set: impl FnOnce(&mut SavedGame)) -> Event {
        let absent = self.state.departures.len();
        set(&mut self.state);
        if self.state.departures.len() != absent {
            self.interrupt();
        }
        Event::ClockChanged
    }

    fn rematch(&mut self, rotation: usize) -> Event {
        self.state.forget_choices_from(0);
        let (mut config, players) = (self.config().clone(), self.game().rules().players());
        match rotation > 0 && seat::has_stones(config.rules()) {
            true => config.swap_sides(),
            false => config.seats.rotate_left(rotation),
        }
        let moved =
            |seat: PlayerId| PlayerId::new(((seat.index() + players - rotation) % players) as u8);
        self.custom = self.custom.iter().map(|(&seat, it)| (moved(seat), Arc::clone(it))).collect();
        self.state = SavedGame::new(config, self.game().restarted());
        self.is_clock_started = false;
        self.interrupt();
        Event::Restarted
    }

    /// Charges the mover for the time so far, and runs the clock that is due.
    fn update_clocks(&mut self) {
        let now = (!self.state.clocks.is_empty()).then(|| (self.now)());
        let used =
            now.zip(self.running_since).map(|(now, since)| now.saturating_duration_since(since));
        if let Some(late) = self.state.charge(used.unwrap_or_default()) {
            self.unreported.push(late);
        }
        let runs = self.is_clock_started && !self.is_clock_paused;
        self.running_since = now.filter(|_| runs && self.state.timed_player().is_some());
    }

    fn elapsed(&self) -> Duration {
        self.running_since
            .map_or(Duration::ZERO, |since| (self.now)().saturating_duration_since(since))
    }

    /// The state, with a loss on time that no command has recorded yet.
    fn current(&self) -> Cow<'_, SavedGame> {
        match self.running_since.and_then(|_| self.time_left(self.active_seat())) {
            Some(Duration::ZERO) => Cow::Owned(self.saved()),
            _ => Cow::Borrowed(&self.state),
        }
    }

    fn seat(&self, player: PlayerId) -> Result<&Seat, TurnError> {
        self.config().seats.get(player.index()).ok_or(TurnError::NoSuchSeat(player))
    }

    /// The seat that somebody had before any swap in the opening.
    fn unswapped(&self, seat: PlayerId) -> PlayerId {
        if self.is_swapped() { self.game().rules().player_after(seat) } else { seat }
    }

    fn check_persons_turn(&self, seat: PlayerId) -> Result<(), TurnError> {
        self.check_open()?;
        let active = self.active_seat();
        if seat != active {
            return Err(MoveError::OutOfTurn { to_move: active }.into());
        }
        self.check_present(seat)?;
        self.state.is_human(seat).then_some(()).ok_or(TurnError::ComputersTurn)
    }

    fn check_no_choice(&self) -> Result<(), TurnError> {
        match self.opening_step() {
            Some(OpeningStep::Choose(_)) => Err(TurnError::ChoiceDue),
            _ => Ok(()),
        }
    }

    fn check_open(&self) -> Result<(), MoveError> {
        self.state.outcome().map_or(Ok(()), |_| Err(MoveError::GameOver))
    }

    fn check_present(&self, seat: PlayerId) -> Result<(), TurnError> {
        self.check_open()?;
        self.seat(seat)?;
        self.state.departure(seat).map_or(Ok(()), |_| Err(TurnError::HasLeft(seat)))
    }

    fn moves_to<'a>(&self, position: &'a Game) -> Result<&'a [Cell], TurnError> {
        let is_this_game = position.origin() == self.game().origin();
        is_this_game.then(|| position.history()).ok_or(TurnError::OtherGame)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("state", &self.state).finish_non_exhaustive()
    }
}
