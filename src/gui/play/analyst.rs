//! Hints and live analysis of the position on the board.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use iced::Task;

use crate::coach::{self, Coach};
use crate::gui::background::{Job, Report};
use crate::rules::Game;
use crate::search::{Analysis, Engine, Limits};

/// Analysis ends after this, so that a window left open does nothing.
const ANALYSIS_TIME: Duration = Duration::from_secs(8);

#[derive(Default)]
pub(super) struct Analyst {
    /// Whether the analysis is on show.
    pub is_on: bool,
    pub analysis: Option<Arc<Analysis>>,
    pub hint: Hint,
    engine: Arc<Mutex<Engine>>,
    analysing: Job,
    hinting: Job,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Hint {
    #[default]
    Unasked,
    Coming,
    Given(coach::Hint),
}

pub(in crate::gui) type Finding = Report<Arc<Analysis>>;

impl Analyst {
    /// Forgets the last position, and starts on this one if there is one and the analysis is on.
    pub fn look_at(&mut self, game: Option<&Game>) -> Task<Finding> {
        (self.analysis, self.hint) = (None, Hint::Unasked);
        (self.analysing, self.hinting) = Default::default();
        let Some(game) = game.filter(|_| self.is_on).cloned() else { return Task::none() };
        let engine = Arc::clone(&self.engine);
        self.analysing.start(move |stop, report| {
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            let limits =
                Limits::new().with_time(ANALYSIS_TIME).scoring_every_move().with_stop(stop.clone());
            // Figures that change ten times a second can't be read.
            let mut reports = (0..).map(|count| count % 4 == 0);
            let progress = |analysis: &Analysis| {
                // While only the solver has worked, an open move's estimate says nothing.
                if analysis.score().is_searched() && reports.next() == Some(true) {
                    report(Arc::new(analysis.clone()));
                }
            };
            if let Ok(analysis) = engine.search_with_progress(&game, &limits, progress) {
                report(Arc::new(analysis));
            }
        })
    }

    pub fn ask_for_hint(&mut self, coach: Coach, game: Game) -> Task<Report<coach::Hint>> {
        if self.hint != Hint::Unasked {
            return Task::none();
        }
        self.hint = Hint::Coming;
        self.hinting.start(move |stop, report| {
            coach
                .addressing(game.turn())
                .with_stop(stop.clone())
                .hint(&game)
                .into_iter()
                .for_each(report);
        })
    }

    pub fn given_hint(&self) -> Option<&coach::Hint> {
        if let Hint::Given(hint) = &self.hint { Some(hint) } else { None }
    }
}
