//! Hints and live analysis of the position on the board.

use iced::Task;

use crate::coach::{self, Coach};
use crate::gui::background::{Job, Report};
use crate::gui::work::{Analysing, Hinting, Scores};
use crate::rules::Game;

#[derive(Default)]
pub(super) struct Analyst {
    /// Whether the analysis is on show.
    pub is_on: bool,
    pub analysis: Option<Scores>,
    pub hint: Hint,
    analysing: Job<Analysing>,
    hinting: Job<Hinting>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Hint {
    #[default]
    Unasked,
    Coming,
    Given(coach::Hint),
}

impl Analyst {
    /// Forgets the last position, and starts on this one if there is one and the analysis is on.
    pub fn look_at(&mut self, game: Option<&Game>) -> Task<Report<Scores>> {
        (self.analysis, self.hint) = (None, Hint::Unasked);
        self.analysing.stop();
        self.hinting.stop();
        let game = game.filter(|_| self.is_on).cloned();
        game.map_or_else(Task::none, |game| self.analysing.start(Analysing(game)))
    }

    pub fn ask_for_hint(&mut self, coach: Coach, game: Game) -> Task<Report<coach::Hint>> {
        if self.hint != Hint::Unasked {
            return Task::none();
        }
        self.hint = Hint::Coming;
        self.hinting.start(Hinting(coach, game))
    }

    pub fn given_hint(&self) -> Option<&coach::Hint> {
        if let Hint::Given(hint) = &self.hint { Some(hint) } else { None }
    }
}
