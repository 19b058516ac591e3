//! What can end a game at a table besides its moves: clocks, resigning and agreeing a draw.

use std::time::Duration;

use super::clock::Clocks;
use super::{Ending, Table, TimeControl, TurnError};
use crate::rules::{MoveError, Outcome, PlayerId};

impl Table {
    /// Gives every player a clock. They stand until the next move, or [`Table::start_clock`].
    /// Computers pace themselves by theirs, within the table's limits.
    ///
    /// ```
    /// use std::time::Duration;
    /// use inarow::{Ending, Game, Move, Outcome, PlayerId, Table};
    ///
    /// let mut table = Table::new(Game::default(), [], 0).with_clock("5+3".parse()?);
    /// table.play(Move::drop(2))?;
    /// assert_eq!(table.time_left(PlayerId::FIRST), Some(Duration::from_secs(303)));
    /// table.resign(PlayerId::SECOND)?;
    /// assert_eq!(table.ending(), Some(Ending::Resigned(PlayerId::SECOND)));
    /// assert_eq!(table.outcome(), Some(Outcome::Won(PlayerId::FIRST)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_clock(mut self, control: TimeControl) -> Self {
        self.clocks = Some(Clocks::new(control, self.seats.len()));
        self
    }

    /// What a seat's clock shows now, if there are clocks.
    pub fn time_left(&self, seat: PlayerId) -> Option<Duration> {
        self.clocks.as_ref()?.left(seat)
    }

    /// Sets a seat's clock, as for a handicap or a slow connection.
    pub fn set_time_left(&mut self, seat: PlayerId, time: Duration) {
        self.clocks.iter_mut().for_each(|clocks| clocks.set(seat, time));
    }

    /// Whether the mover's time is running down.
    pub fn is_clock_running(&self) -> bool {
        self.clocks.as_ref().and_then(Clocks::running).is_some() && self.outcome().is_none()
    }

    /// Starts the mover's clock.
    pub fn start_clock(&mut self) {
        let mover = self.game.to_move().filter(|_| self.ending().is_none());
        self.clocks.iter_mut().for_each(|clocks| clocks.run(mover));
    }

    /// Stops the clocks until the next move.
    pub fn stop_clock(&mut self) {
        self.clocks.iter_mut().for_each(|clocks| clocks.run(None));
    }

    /// Ends the game with a loss for this seat, at any time.
    pub fn resign(&mut self, seat: PlayerId) -> Result<(), TurnError> {
        self.check_seated(seat)?;
        self.end(Ending::Resigned(seat));
        Ok(())
    }

    /// Offers a draw, or accepts one. The game is drawn once every seat has, and a move by one
    /// that hasn't declines it. The built-in computers never do.
    pub fn offer_draw(&mut self, seat: PlayerId) -> Result<(), TurnError> {
        self.check_seated(seat)?;
        self.draw_offers.insert(seat);
        if self.draw_offers.len() == self.seats.len() {
            self.end(Ending::DrawAgreed);
        }
        Ok(())
    }

    /// Whether this seat's offer of a draw stands.
    pub fn offers_draw(&self, seat: PlayerId) -> bool {
        self.draw_offers.contains(&seat)
    }

    /// What has ended the game, if the board hasn't. A clock runs out with no call needed.
    pub fn ending(&self) -> Option<Ending> {
        let is_out = |&mover: &PlayerId| self.time_left(mover) == Some(Duration::ZERO);
        self.declared.or_else(|| self.game.to_move().filter(is_out).map(Ending::OutOfTime))
    }

    /// The result, on the board or by an [`Ending`]. If one of three or more players resigns or
    /// runs out of time, it is a draw among the others.
    pub fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().or_else(|| Some(self.ending()?.outcome(self.game.rules())))
    }

    pub(crate) fn end(&mut self, ending: Ending) {
        self.declared = Some(ending);
        self.draw_offers.clear();
        self.stop_clock();
        self.interrupt();
    }

    /// Takes back any ending, so that the game can go on. A clock that ran out starts afresh.
    pub fn reopen(&mut self) {
        self.stop_clock();
        if let (Some(Ending::OutOfTime(loser)), Some(clocks)) = (self.ending(), &mut self.clocks) {
            clocks.set(loser, clocks.control.initial());
        }
        self.declared = None;
        self.draw_offers.clear();
    }

    pub(super) fn after_move(&mut self, mover: PlayerId) {
        if !self.offers_draw(mover) {
            self.draw_offers.clear();
        }
        let next = self.game.to_move();
        if let Some(clocks) = &mut self.clocks {
            clocks.run(next);
            if next != Some(mover) {
                clocks.add_increment(mover);
            }
        }
    }

    pub(super) fn check_open(&self) -> Result<(), MoveError> {
        self.outcome().map_or(Ok(()), |_| Err(MoveError::GameOver))
    }

    fn check_seated(&self, seat: PlayerId) -> Result<(), TurnError> {
        self.check_open()?;
        self.seats.get(seat.index()).map(drop).ok_or(TurnError::NoSuchSeat(seat))
    }
}
