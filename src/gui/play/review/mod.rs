//! The review of a game: its course, and the moves that changed the result.

mod graph;
mod judge;
mod view;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use iced::Task;

use crate::gui::background::{Job, Report};
use crate::rules::Game;
pub(super) use judge::Note;

const REPORT_INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct Review {
    /// One for each move, once it has been looked at.
    notes: Vec<Option<Note>>,
    done: usize,
    /// For each, the number of moves before it.
    mistakes: BTreeSet<usize>,
    _job: Job,
}

pub(in crate::gui) type Notes = Report<Vec<(usize, Note)>>;

impl Review {
    pub fn start(game: &Game) -> (Self, Task<Notes>) {
        let (mut job, notes, game) = (Job::default(), vec![None; game.ply()], game.clone());
        let task = job.start(move |stop, report| {
            let (mut batch, mut sent) = (Vec::new(), Instant::now());
            judge::judge(&game, stop, |ply, note| {
                batch.push((ply, note));
                if sent.elapsed() >= REPORT_INTERVAL {
                    report(std::mem::take(&mut batch));
                    sent = Instant::now();
                }
            });
            report(batch);
        });
        (Self { notes, done: 0, mistakes: BTreeSet::new(), _job: job }, task)
    }

    pub fn receive(&mut self, notes: Notes) {
        for (ply, note) in notes.fresh().into_iter().flatten() {
            self.notes[ply] = Some(note);
            self.mistakes.extend(note.mistake().map(|_| ply));
            self.done += 1;
        }
    }

    /// The mistake made after this many moves, if there is one.
    pub fn mistake_at(&self, ply: usize) -> Option<&Note> {
        self.notes.get(ply)?.as_ref().filter(|_| self.mistakes.contains(&ply))
    }

    /// After the last mistake comes the first.
    pub fn mistake_after(&self, ply: usize) -> Option<usize> {
        self.mistakes.range(ply + 1..).next().or(self.mistakes.first()).copied()
    }
}
