//! Where the puzzle screen's positions come from: the puzzle maker, the person's losses, or a lesson.

use iced::Task;

use super::Message;
use crate::gui::platform::in_background;
use crate::gui::store::Store;
use crate::gui::work::{Found, Job, Work};
use crate::{
    Config, Exercise, Game, Idea, Lesson, Placement, Puzzle, PuzzleError, PuzzleTask, Rules,
    SavedGame, fresh_seed,
};

/// The losses are sought among this many of the newest past games.
const MOST_GAMES: usize = 100;

/// What a person can choose to solve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gui) enum Kind {
    Made(PuzzleTask, Option<Idea>),
    Losses,
    /// By its index.
    Lesson(usize),
}

impl Kind {
    pub const USUAL: Self = Self::Made(PuzzleTask::Win, None);

    /// This one and the others that it is listed with.
    pub fn choices(self, rules: Rules) -> Vec<Self> {
        if let Self::Lesson(_) = self {
            return (0..Lesson::all().len()).map(Self::Lesson).collect();
        }
        let ideas: &[_] = match rules.placement() {
            _ if rules.is_misere() || rules.stones() > 1 => &[],
            _ if rules.is_renju() => &[Idea::Fork, Idea::Forcing, Idea::ForbiddenBlock],
            Placement::Free => &[Idea::Fork, Idea::Forcing],
            _ => &[Idea::Fork, Idea::Stack, Idea::Zugzwang],
        };
        let wins = ideas.iter().map(|&idea| Self::Made(PuzzleTask::Win, Some(idea)));
        let rest = [Self::Made(PuzzleTask::Defend, None), Self::Losses];
        [Self::USUAL].into_iter().chain(wins).chain(rest).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Made(PuzzleTask::Defend, _) => "Find the only defence",
            Self::Made(_, Some(Idea::Fork)) => "Two threats at once",
            Self::Made(_, Some(Idea::Stack)) => "Stacked threats",
            Self::Made(_, Some(Idea::Zugzwang)) => "No safe move",
            Self::Made(_, Some(Idea::ForbiddenBlock)) => "A forbidden block",
            Self::Made(_, Some(_)) => "A series of threats",
            Self::Made(_, None) => "Any win",
            Self::Losses => "From your own losses",
            Self::Lesson(index) => Lesson::all()[index].title(),
        }
    }
}

/// A puzzle with its seats, or why there is none.
pub(super) type Offer = Result<(Config, Puzzle), &'static str>;

pub(super) enum Source {
    Made(Box<Made>),
    Losses(Box<Losses>),
    Lesson {
        lesson: &'static Lesson,
        /// How many of its exercises have been shown.
        shown: usize,
    },
}

/// The next puzzle is made while one is being solved.
pub(super) struct Made {
    config: Config,
    task: PuzzleTask,
    idea: Option<Idea>,
    /// The positions that won't come again, until there are no others.
    seen: Vec<Game>,
    /// The rules have yielded no longer win.
    longest: usize,
    /// The length of the next puzzle.
    ordered: usize,
    ready: Option<Offer>,
    job: Job,
}

/// The lost games are reviewed one at a time, as their puzzles are needed.
#[derive(Default)]
pub(super) struct Losses {
    /// The newest last, once they have been read.
    games: Option<Vec<SavedGame>>,
    /// The seats of the game last reviewed, and its puzzles that are left.
    config: Config,
    ready: Vec<Puzzle>,
    is_reviewing: bool,
    job: Job,
}

impl Source {
    pub fn new(kind: Kind, config: &Config, store: &Store) -> (Self, Task<Message>) {
        match kind {
            Kind::Made(task, idea) => {
                let (config, seen, job) = (config.clone(), Vec::new(), Job::default());
                let (longest, ordered, ready) = (usize::MAX, 0, None);
                let made = Made { config, task, idea, seen, longest, ordered, ready, job };
                (Self::Made(Box::new(made)), Task::none())
            }
            Kind::Losses => {
                let store = store.clone();
                let read = move || store.games().take(MOST_GAMES).flatten().map(|it| it.saved);
                let lost = move || Message::Losses(read().filter(is_loss).collect());
                (Self::Losses(Box::default()), in_background(lost))
            }
            Kind::Lesson(index) => {
                (Self::Lesson { lesson: &Lesson::all()[index], shown: 0 }, Task::none())
            }
        }
    }

    /// The next puzzle if it is there, and the work on it or on the one after. `turns` has the
    /// length wanted now, and the one wanted if this puzzle is solved.
    pub fn next(&mut self, turns: [usize; 2]) -> (Option<Offer>, Task<Message>) {
        match self {
            Self::Made(made) => made.next(turns),
            Self::Losses(losses) => losses.next(),
            Self::Lesson { lesson, shown } => {
                *shown += 1;
                let puzzle = lesson.exercises().get(*shown - 1).map(Exercise::puzzle);
                let offer = puzzle.map(|it| (Config::new(it.game().rules()), it.clone()));
                (offer.map(Ok), Task::none())
            }
        }
    }

    pub fn receive(&mut self, found: Found) -> Task<Message> {
        match (self, found) {
            (Self::Made(made), Found::Puzzle(puzzle)) => return made.receive(puzzle),
            (Self::Losses(losses), Found::Puzzles(puzzles)) => {
                (losses.ready, losses.is_reviewing) = (puzzles, false);
            }
            _ => {}
        }
        Task::none()
    }

    pub fn take_games(&mut self, newest_first: Vec<SavedGame>) {
        if let Self::Losses(losses) = self {
            losses.games.get_or_insert_with(|| newest_first.into_iter().rev().collect());
        }
    }

    /// The lesson's exercise on show, and whether it is the last.
    pub fn exercise(&self) -> Option<(&'static Exercise, bool)> {
        let Self::Lesson { lesson, shown } = *self else { return None };
        Some((lesson.exercises().get(shown.checked_sub(1)?)?, shown == lesson.exercises().len()))
    }
}

fn is_loss(saved: &SavedGame) -> bool {
    let own = saved.config().only_person().zip(saved.shares());
    saved.game().rules().players() == 2 && own.is_some_and(|(it, shares)| shares[it.index()] == 0.0)
}

impl Made {
    fn next(&mut self, [now, later]: [usize; 2]) -> (Option<Offer>, Task<Message>) {
        if self.ordered != self.length(now) {
            return (None, self.order(now));
        }
        match self.ready.clone() {
            Some(Ok((config, puzzle))) => {
                self.seen.push(puzzle.game().clone());
                // A failure would call for a shorter one, and those are quick to make.
                (Some(Ok((config, puzzle))), self.order(later))
            }
            other => (other, Task::none()),
        }
    }

    /// A series takes at least two threats before the win.
    fn shortest(&self) -> usize {
        if self.idea == Some(Idea::Forcing) { 3 } else { 2 }
    }

    fn length(&self, turns: usize) -> usize {
        turns.min(self.longest).max(self.shortest())
    }

    fn order(&mut self, turns: usize) -> Task<Message> {
        (self.ordered, self.ready) = (self.length(turns), None);
        let Self { task, idea, ordered: turns, .. } = *self;
        let (start, seed, except) = (self.config.game(), fresh_seed(), self.seen.clone());
        self.job.start(Work::Puzzle { start, seed, task, idea, turns, except }).map(Message::Found)
    }

    fn receive(&mut self, made: Result<Box<Puzzle>, PuzzleError>) -> Task<Message> {
        match made {
            Ok(puzzle) => self.ready = Some(Ok((self.config.clone(), *puzzle))),
            Err(_) if self.ordered > self.shortest() => {
                self.longest = self.ordered.div_ceil(2).max(self.ordered.min(4) - 1);
                return self.order(self.longest);
            }
            Err(_) if !self.seen.is_empty() => {
                self.seen.clear();
                return self.order(self.ordered);
            }
            Err(_) => self.ready = Some(Err("No such puzzle turned up under these rules.")),
        }
        Task::none()
    }
}

impl Losses {
    fn next(&mut self) -> (Option<Offer>, Task<Message>) {
        if let Some(puzzle) = self.ready.pop() {
            return (Some(Ok((self.config.clone(), puzzle))), Task::none());
        }
        let Some(games) = self.games.as_mut().filter(|_| !self.is_reviewing) else {
            return (None, Task::none());
        };
        let next = games.pop().and_then(|saved| Some((saved.config().only_person()?, saved)));
        let Some((person, saved)) = next else {
            return (Some(Err("Your lost games have no more puzzles in them.")), Task::none());
        };
        (self.config, self.is_reviewing) = (saved.config().clone().with_clock(None), true);
        (None, self.job.start(Work::Puzzles(saved.game().clone(), person)).map(Message::Found))
    }
}
