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
    /// People's mistakes first, and of those the ones that teach something, led by the turning point.
    entries: Vec<Entry>,
    job: Job,
}

pub(super) struct Entry {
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
        (Self { subject, looks, percent: 0, found: None, entries: Vec::new(), job }, task)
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
        let is_persons = |mistake: &Mistake| {
            self.subject.config().seats()[mistake.player().index()].control() == Control::Human
        };
        let mut mistakes = Vec::from_iter(review.mistakes());
        mistakes.sort_by_key(|&it| {
            (!is_persons(it), Some(it) != review.turning_point(), it.cells().is_empty())
        });
        let entry = |&it: &&Mistake| {
            let stage =
                if is_persons(it) && it.is_quiz() { Stage::Asked(None) } else { Stage::Told };
            Entry { mistake: it.clone(), stage }
        };
        self.entries = mistakes.iter().map(entry).collect();
        mistakes.first().filter(|it| is_persons(it)).map(|mistake| mistake.ply() - 1)
    }

    fn index_at(&self, ply: usize) -> Option<usize> {
        self.entries.iter().position(|entry| entry.mistake.ply() == ply + 1)
    }

    /// The mistake made after this many moves, if there is one.
    pub fn entry_at(&self, ply: usize) -> Option<&Entry> {
        self.index_at(ply).map(|index| &self.entries[index])
    }

    /// Takes a try at the mistake made after this many moves, or with none tells the answer.
    pub fn answer(&mut self, ply: usize, attempt: Option<Move>) {
        let Some(entry) = self.index_at(ply).map(|index| &mut self.entries[index]) else { return };
        let is_right =
            |mv| [entry.mistake.better(), entry.mistake.adequate()].concat().contains(&mv);
        entry.stage = match attempt {
            Some(mv) if is_right(mv) => Stage::Found(mv),
            Some(mv) => Stage::Asked(Some(mv)),
            None => Stage::Told,
        };
    }

    /// How the game was decided.
    pub fn finish(&self) -> Option<&str> {
        Some(self.found.as_ref()?.finish()?.text())
    }

    pub fn is_done(&self) -> bool {
        self.found.is_some()
    }

    /// Whether the list ends with the mistake made after this many moves.
    pub fn ends_at(&self, ply: usize) -> bool {
        self.index_at(ply).is_some_and(|index| index + 1 == self.entries.len())
    }

    /// The next in the list. After the last comes the first.
    pub fn mistake_after(&self, ply: usize) -> Option<usize> {
        let next = self.index_at(ply).and_then(|index| self.entries.get(index + 1));
        Some(next.or(self.entries.first())?.mistake.ply() - 1)
    }
}

impl Entry {
    pub fn is_asked(&self) -> bool {
        matches!(self.stage, Stage::Asked(_))
    }

    /// The better move to show.
    pub fn answer(&self) -> Option<Move> {
        match self.stage {
            Stage::Asked(_) => None,
            Stage::Found(mv) if self.mistake.better().contains(&mv) => Some(mv),
            _ => Some(self.mistake.recommended()),
        }
    }
}
