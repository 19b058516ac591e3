//! Each kind of long work that the window orders.

use std::time::Duration;

use super::platform::Work;
use crate::coach::{Coach, Hint, Puzzle, PuzzleError, PuzzleMaker, PuzzleReply, Review};
use crate::formats::Config;
use crate::players::Table;
use crate::rules::{Game, Move};
use crate::search::{Analysis, Engine, Limits, Score, Stop};

/// Analysis ends after this, so that a window left open does nothing.
const ANALYSIS_TIME: Duration = Duration::from_secs(8);

/// A computer's move.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Thinking {
    pub config: Config,
    pub seed: u64,
    pub game: Game,
    pub time: Duration,
}

impl Work for Thinking {
    type Found = Move;
    /// The players, who reuse what they have found.
    type Memory = Option<((Config, u64), Table)>;

    fn run(self, players: &mut Self::Memory, stop: &Stop, _: &dyn Fn(Move)) -> Option<Move> {
        let seating = (self.config, self.seed);
        players.take_if(|(known, _)| *known != seating);
        let (_, table) = players.get_or_insert_with(|| {
            let table = seating.0.table(self.game.restarted(), seating.1);
            (seating, table)
        });
        table.choose(&self.game, &Limits::new().with_time(self.time).with_stop(stop.clone()))
    }
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Analysing(pub Game);

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Scores {
    /// Those that were searched, the best first.
    pub moves: Vec<(Move, Score)>,
    pub line: Vec<Move>,
}

impl Work for Analysing {
    type Found = Scores;
    type Memory = Engine;

    fn run(self, engine: &mut Engine, stop: &Stop, report: &dyn Fn(Scores)) -> Option<Scores> {
        let scores = |analysis: &Analysis| Scores {
            moves: analysis.moves().iter().copied().filter(|it| it.1.is_searched()).collect(),
            line: analysis.line().to_vec(),
        };
        let limits =
            Limits::new().with_time(ANALYSIS_TIME).scoring_every_move().with_stop(stop.clone());
        // Figures that change ten times a second can't be read.
        let mut reports = (0..).map(|count| count % 4 == 0);
        let progress = |analysis: &Analysis| {
            // While only the solver has worked, an open move's estimate says nothing.
            if analysis.score().is_searched() && reports.next() == Some(true) {
                report(scores(analysis));
            }
        };
        engine.search_with_progress(&self.0, &limits, progress).ok().as_ref().map(scores)
    }
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hinting(pub Coach, pub Game);

impl Work for Hinting {
    type Found = Hint;
    type Memory = ();

    fn run(self, (): &mut (), stop: &Stop, _: &dyn Fn(Hint)) -> Option<Hint> {
        let Self(coach, game) = self;
        coach.addressing(game.turn()).with_stop(stop.clone()).hint(&game).ok()
    }
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Reviewing(pub Coach, pub Game);

#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Progress {
    Percent(u32),
    Done(Review),
}

impl Work for Reviewing {
    type Found = Progress;
    type Memory = ();

    fn run(self, (): &mut (), stop: &Stop, report: &dyn Fn(Progress)) -> Option<Progress> {
        let (Self(coach, game), mut shown) = (self, 0);
        let review = coach.with_stop(stop.clone()).review_with_progress(&game, |part| {
            let percent = 5 * (20.0 * part) as u32;
            if std::mem::replace(&mut shown, percent) != percent {
                report(Progress::Percent(percent));
            }
        });
        Some(Progress::Done(review))
    }
}

/// A puzzle that is not among those seen.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Puzzling {
    pub start: Game,
    pub seed: u64,
    pub turns: usize,
    pub seen: Vec<Game>,
}

impl Work for Puzzling {
    type Found = Result<Puzzle, PuzzleError>;
    type Memory = ();

    fn run(self, (): &mut (), stop: &Stop, _: &dyn Fn(Self::Found)) -> Option<Self::Found> {
        let maker = PuzzleMaker::new(&self.start, self.seed);
        Some(maker.and_then(|it| it.without(&self.seen).with_stop(stop.clone()).make(self.turns)))
    }
}

/// An attempt at a puzzle.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Judging(pub Puzzle, pub Game);

impl Work for Judging {
    type Found = PuzzleReply;
    type Memory = ();

    fn run(self, (): &mut (), _: &Stop, _: &dyn Fn(PuzzleReply)) -> Option<PuzzleReply> {
        Some(self.0.reply(&self.1))
    }
}
