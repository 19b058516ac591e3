//! Long work that must not hold up the window, and whose results can go out of date.

use std::time::Duration;

use iced::Task;
use serde::{Deserialize, Serialize};

use super::platform::{IS_PAGE, Worker};
use crate::{
    Analysis, Coach, Computer, Engine, Engines, Game, Hint, Idea, Level, Limits, Move, PlayerError,
    PlayerId, Puzzle, PuzzleError, PuzzleMaker, PuzzleReply, PuzzleTask, Review, Score, Stop,
    Swap2Choice,
};

/// Analysis ends after this, so that a window left open does nothing.
const ANALYSIS_TIME: Duration = Duration::from_secs(8);

/// Without limit it keeps this much of its tree and tables. A page may have little to give.
const UNLIMITED_MEMORY: usize = if IS_PAGE { 128 << 20 } else { 512 << 20 };
pub(super) const BEST_LINES: usize = 3;
/// A line with fewer moves than this gets a search of its own, of this length.
const SHORT_LINE: (usize, Duration) = (4, Duration::from_millis(300));

/// It is data, because a browser's workers share no memory with the page.
#[derive(Serialize, Deserialize)]
pub(super) enum Work {
    Move(Computer, Game, Duration),
    Side(Level, Game, Duration),
    /// With whether it goes on without limit.
    Scores(Game, bool),
    Hint(Coach, Game),
    Review(Coach, Game),
    Puzzle {
        start: Game,
        seed: u64,
        task: PuzzleTask,
        idea: Option<Idea>,
        turns: usize,
        except: Vec<Game>,
    },
    /// From this player's mistakes.
    Puzzles(Game, PlayerId),
    Judge(Box<Puzzle>, Game),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Found {
    Move(Result<Move, PlayerError>),
    Side(Result<Swap2Choice, PlayerError>),
    Scores(Scores),
    Hint(Hint),
    /// How far a review has got.
    Percent(u32),
    Review(Review),
    Puzzle(Result<Box<Puzzle>, PuzzleError>),
    Puzzles(Vec<Puzzle>),
    /// With the refutation of a wrong move.
    Judged(PuzzleReply, Vec<Move>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Scores {
    /// Those that were searched, the best first.
    pub moves: Vec<(Move, Score)>,
    /// Those of the first few moves.
    pub lines: Vec<Vec<Move>>,
    pub depth: usize,
    pub nodes: u64,
}

/// What one piece of work leaves for its job's next. It is lost when a browser stops the work.
#[derive(Default)]
pub(super) struct Memory {
    players: Engines,
    analyst: Option<Engine>,
}

impl Work {
    /// Reports what it finds on the way, and returns the last word.
    pub fn run(self, memory: &mut Memory, stop: Stop, report: &dyn Fn(Found)) -> Option<Found> {
        let limits = |time| Limits::new().with_time(time).with_stop(stop.clone());
        Some(match self {
            Self::Move(computer, game, time) => {
                Found::Move(memory.players.choose(&computer, &game, &limits(time)))
            }
            Self::Side(level, game, time) => {
                Found::Side(memory.players.choose_side(level, &game, &limits(time)))
            }
            Self::Scores(game, is_unlimited) => {
                let brief = limits(SHORT_LINE.1).without_opponent_model();
                let limits = match is_unlimited {
                    true => limits(Duration::MAX)
                        .with_threads(Limits::MAX_THREADS)
                        .with_memory(UNLIMITED_MEMORY),
                    false => limits(ANALYSIS_TIME),
                };
                let limits = limits.scoring_every_move().without_opponent_model();
                // Figures that change ten times a second can't be read.
                let mut reports = (0..).map(|count| count % 4 == 0);
                let progress = |analysis: &Analysis| {
                    // While only the solver has worked, an open move's estimate says nothing.
                    if analysis.score().is_searched() && reports.next() == Some(true) {
                        report(Found::Scores(Scores::of(analysis)));
                    }
                };
                let engine = memory.analyst.get_or_insert_default();
                let mut scores =
                    Scores::of(&engine.search_with_progress(&game, &limits, progress).ok()?);
                report(Found::Scores(scores.clone()));
                scores.lengthen_lines(&game, &brief);
                Found::Scores(scores)
            }
            Self::Hint(coach, game) => {
                Found::Hint(coach.addressing(game.turn()).with_stop(stop).hint(&game).ok()?)
            }
            Self::Review(coach, game) => {
                let mut shown = 0;
                Found::Review(coach.with_stop(stop).review_with_progress(&game, |part| {
                    let percent = 5 * (20.0 * part) as u32;
                    if std::mem::replace(&mut shown, percent) != percent {
                        report(Found::Percent(percent));
                    }
                }))
            }
            Self::Puzzle { start, seed, task, idea, turns, except } => {
                let make = |maker: PuzzleMaker| {
                    maker
                        .with_task(task)
                        .with_idea(idea)
                        .without(&except)
                        .with_stop(stop)
                        .make(turns)
                };
                Found::Puzzle(PuzzleMaker::new(&start, seed).and_then(make).map(Box::new))
            }
            Self::Puzzles(game, player) => {
                let review = Coach::new().with_stop(stop).review(&game);
                let own = review.mistakes().iter().rev().filter(|it| it.player() == player);
                Found::Puzzles(own.filter_map(|it| Puzzle::from_mistake(&game, it)).collect())
            }
            Self::Judge(puzzle, attempt) => match puzzle.reply(&attempt) {
                PuzzleReply::Wrong => {
                    Found::Judged(PuzzleReply::Wrong, puzzle.refutation(&attempt))
                }
                reply => Found::Judged(reply, Vec::new()),
            },
        })
    }
}

impl Scores {
    fn of(analysis: &Analysis) -> Self {
        let moves =
            Vec::from_iter(analysis.moves().iter().copied().filter(|it| it.1.is_searched()));
        let line = |&(mv, _): &(Move, Score)| analysis.line_of(mv).unwrap_or(&[mv]).to_vec();
        let lines = moves.iter().take(BEST_LINES).map(line).collect();
        Self { moves, lines, depth: analysis.depth(), nodes: analysis.nodes() }
    }

    /// A book or the solver can score a move and leave no line for it in the tree.
    fn lengthen_lines(&mut self, game: &Game, limits: &Limits) {
        let mut engine = Engine::new();
        for line in self.lines.iter_mut().filter(|line| line.len() < SHORT_LINE.0) {
            let next = game.after(line[0]).ok().and_then(|it| engine.search(&it, limits).ok());
            line.splice(1.., next.iter().flat_map(Analysis::line).copied());
        }
    }
}

/// One piece of work at a time, in the background. It stops when this is dropped.
#[derive(Default)]
pub(super) struct Job {
    worker: Worker,
    stop: Stop,
}

/// Something that a job has found.
#[derive(Clone, Debug)]
pub(super) struct Report(Found, Stop);

impl Job {
    /// Takes the place of the work that was going on.
    pub fn start(&mut self, work: Work) -> Task<Report> {
        self.stop();
        let stop = self.stop.clone();
        self.worker.start(work, stop.clone()).map(move |found| Report(found, stop.clone()))
    }

    pub fn stop(&mut self) {
        std::mem::take(&mut self.stop).stop();
        self.worker.stop();
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Report {
    /// Nothing, if its work has been stopped since.
    pub fn fresh(self) -> Option<Found> {
        (!self.1.is_stopped()).then_some(self.0)
    }
}
