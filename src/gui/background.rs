//! Work that must not hold up the window.

use iced::Task;
use iced::futures::channel::mpsc;

use crate::search::Stop;

/// Runs blocking work on a thread of its own, once the task is started.
pub(super) fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    reporting(|report| report(work()))
}

fn reporting<T: Send + 'static>(work: impl FnOnce(&dyn Fn(T)) + Send + 'static) -> Task<T> {
    Task::future(async {
        let (sender, receiver) = mpsc::unbounded();
        std::thread::spawn(move || work(&|result| drop(sender.unbounded_send(result))));
        receiver
    })
    .then(Task::stream)
}

/// Background work that stops when this is dropped.
#[derive(Default)]
pub(super) struct Job(Stop);

/// Something that a job has found.
#[derive(Clone, Debug)]
pub(super) struct Report<T>(T, Stop);

impl Job {
    /// Takes the place of the work that was going on.
    pub fn start<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Stop, &dyn Fn(T)) + Send + 'static,
    ) -> Task<Report<T>> {
        *self = Self::default();
        let stop = self.0.clone();
        reporting(move |report| work(&stop, &|found| report(Report(found, stop.clone()))))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl<T> Report<T> {
    /// Nothing, if its job has been dropped since.
    pub fn fresh(self) -> Option<T> {
        (!self.1.is_stopped()).then_some(self.0)
    }
}
