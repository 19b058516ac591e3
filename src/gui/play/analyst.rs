//! Hints, live analysis and the threats of the position on the board.

use std::cell::RefCell;

use iced::Task;

use crate::gui::work::{Job, Report, Scores, Work};
use crate::{Coach, Commentary, Game, Threat, ThreatTracker};

#[derive(Default)]
pub(super) struct Analyst {
    /// Whether the scores are on show.
    pub is_on: bool,
    /// Whether each position is analysed until that is stopped.
    pub is_unlimited: bool,
    pub scores: Option<Scores>,
    /// The best line that was last played through.
    pub last_line: Option<usize>,
    pub hint: Hint,
    analysing: Job,
    hinting: Job,
    /// Follows the board only while threats are asked for.
    tracker: RefCell<ThreatTracker>,
}

#[derive(Default, PartialEq)]
pub(super) enum Hint {
    #[default]
    Unasked,
    Coming,
    Given(crate::Hint),
}

impl Analyst {
    /// Forgets the last position, and starts to score this one if there is one.
    pub fn look_at(&mut self, game: Option<Game>) -> Task<Report> {
        (self.scores, self.hint) = (None, Hint::Unasked);
        self.last_line = None;
        self.analysing.stop();
        self.hinting.stop();
        game.map_or_else(Task::none, |game| {
            self.analysing.start(Work::Scores(game, self.is_unlimited))
        })
    }

    /// Lifts the limit, or else stops with what has been found.
    pub fn toggle_limit(&mut self, game: &Game) -> Task<Report> {
        if self.stop_unlimited() {
            return Task::none();
        }
        self.is_unlimited = true;
        self.analysing.start(Work::Scores(game.clone(), true))
    }

    /// Returns whether it was going on.
    pub fn stop_unlimited(&mut self) -> bool {
        self.is_unlimited.then(|| self.analysing.stop());
        std::mem::take(&mut self.is_unlimited)
    }

    pub fn ask_for_hint(&mut self, coach: Coach, game: Game) -> Task<Report> {
        if self.hint != Hint::Unasked {
            return Task::none();
        }
        self.hint = Hint::Coming;
        self.hinting.start(Work::Hint(coach, game))
    }

    pub fn hint(&self) -> Option<&crate::Hint> {
        if let Hint::Given(hint) = &self.hint { Some(hint) } else { None }
    }

    pub fn threats(&self, game: &Game) -> Vec<Threat> {
        self.tracker.borrow_mut().threats(game)
    }

    pub fn tell<T>(
        &self,
        coach: &Coach,
        game: &Game,
        tell: impl FnOnce(&mut Commentary) -> T,
    ) -> T {
        tell(&mut coach.commentary(game, &mut self.tracker.borrow_mut()))
    }
}
