//! The review of a game: its course, and its mistakes, which a person may first try to mend.

mod graph;
mod view;

use std::sync::Arc;

use iced::Task;

use crate::gui::art::Look;
use crate::gui::session::Session;
use crate::gui::work::{Found, Job, Report, Work};
use crate::{Control, Game, Mistake, Move, SavedGame};

pub(super) struct Review {
    subject: SavedGame,
    looks: Vec<Look>,
    percent: u32,
    found: Option<Arc<crate::Review>>,
    /// People's mistakes first, and of those the ones that show on the board, led by the turning point.
    lessons: Vec<Lesson>,
    job: Job,
}

pub(super) struct Lesson {
    pub mistake: Mistake,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// The person is looking for a better move, and may have tried one that is not.
    Asked(Option<Move>),
    Found(Move),
    Told,
}

impl Review {
    /// `line` is the game, or one of its variations.
    pub fn start(session: &Session, line: &Game) -> (Self, Task<Report>) {
        let mut job = Job::default();
        let task = job.start(Work::Review(session.coach(), line.clone()));
        let subject = match line == session.game() {
            true => session.table().saved(),
            false => SavedGame::new(session.config().clone(), line.clone()),
        };
        let looks = session.looks().to_vec();
        (Self { subject, looks, percent: 0, found: None, lessons: Vec::new(), job }, task)
    }

    /// Once it is done, returns the position to begin with, if a person made a mistake.
    pub fn receive(&mut self, found: Found) -> Option<usize> {
        if let Found::Percent(percent) = found {
            self.percent = percent;
        }
        let Found::Review(review) = found else { return None };
        let review = self.found.insert(Arc::new(self.subject.without_caretakers(review)));
        // A browser gets its worker's memory back.
        self.job = Job::default();
        let is_persons = |mistake: &&Mistake| {
            self.subject.config().seats()[mistake.player().index()].control() == Control::Human
        };
        let (mut own, others): (Vec<_>, Vec<_>) = review.mistakes().iter().partition(is_persons);
        own.sort_by_key(|&mistake| {
            (mistake.cells().is_empty(), Some(mistake) != review.turning_point())
        });
        let first = own.first().copied();
        let lesson = |stage| move |mistake: &Mistake| Lesson { mistake: mistake.clone(), stage };
        self.lessons.extend(own.into_iter().map(lesson(Stage::Asked(None))));
        self.lessons.extend(others.into_iter().map(lesson(Stage::Told)));
        first.map(|mistake| mistake.ply() - 1)
    }

    fn index_at(&self, ply: usize) -> Option<usize> {
        self.lessons.iter().position(|lesson| lesson.mistake.ply() == ply + 1)
    }

    /// The mistake made after this many moves, if there is one.
    pub fn lesson_at(&self, ply: usize) -> Option<&Lesson> {
        self.index_at(ply).map(|index| &self.lessons[index])
    }

    /// Takes a try at the mistake made after this many moves, or with none tells the answer.
    pub fn answer(&mut self, ply: usize, attempt: Option<Move>) {
        let Some(lesson) = self.index_at(ply).map(|index| &mut self.lessons[index]) else { return };
        lesson.stage = match attempt {
            Some(mv) if lesson.mistake.better().contains(&mv) => Stage::Found(mv),
            Some(mv) => Stage::Asked(Some(mv)),
            None => Stage::Told,
        };
    }

    pub fn is_done(&self) -> bool {
        self.found.is_some()
    }

    /// Whether the list ends with the mistake made after this many moves.
    pub fn ends_at(&self, ply: usize) -> bool {
        self.index_at(ply).is_some_and(|index| index + 1 == self.lessons.len())
    }

    /// The next in the list. After the last comes the first.
    pub fn mistake_after(&self, ply: usize) -> Option<usize> {
        let next = self.index_at(ply).and_then(|index| self.lessons.get(index + 1));
        Some(next.or(self.lessons.first())?.mistake.ply() - 1)
    }
}

impl Lesson {
    pub fn is_asked(&self) -> bool {
        matches!(self.stage, Stage::Asked(_))
    }

    /// The better move to show.
    pub fn answer(&self) -> Option<Move> {
        match self.stage {
            Stage::Asked(_) => None,
            Stage::Found(mv) => Some(mv),
            Stage::Told => self.mistake.better().first().copied(),
        }
    }
}
