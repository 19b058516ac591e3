//! Work that must not hold up the window, and whose results can go out of date.

use iced::Task;

use super::platform::{Work, Worker};
use crate::search::Stop;

/// Background work that stops when this is dropped.
pub(super) struct Job<W: Work> {
    worker: Worker<W>,
    stop: Stop,
}

/// Something that a job has found.
#[derive(Clone, Debug)]
pub(super) struct Report<T>(T, Stop);

impl<W: Work> Job<W> {
    /// Takes the place of the work that was going on.
    pub fn start(&mut self, work: W) -> Task<Report<W::Found>> {
        self.stop();
        let stop = self.stop.clone();
        self.worker.start(work, stop.clone()).map(move |found| Report(found, stop.clone()))
    }

    pub fn stop(&mut self) {
        std::mem::take(&mut self.stop).stop();
        self.worker.stop();
    }
}

impl<W: Work> Default for Job<W> {
    fn default() -> Self {
        Self { worker: Worker::new(), stop: Stop::new() }
    }
}

impl<W: Work> Drop for Job<W> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<T> Report<T> {
    /// Nothing, if its work has been stopped since.
    pub fn fresh(self) -> Option<T> {
        (!self.1.is_stopped()).then_some(self.0)
    }
}
