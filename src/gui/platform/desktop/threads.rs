use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use iced::Task;
use iced::futures::channel::mpsc;

use crate::Stop;
use crate::gui::work::{Found, Memory, Work};

#[derive(Default)]
pub(in crate::gui) struct Worker(Arc<Mutex<Memory>>);

impl Worker {
    pub fn start(&mut self, work: Work, stop: Stop) -> Task<Found> {
        let memory = Arc::clone(&self.0);
        reporting(move |report| {
            let mut memory = memory.lock().unwrap_or_else(PoisonError::into_inner);
            work.run(&mut memory, stop, report).into_iter().for_each(report);
        })
    }

    /// A thread ends by itself, at its stop flag.
    pub fn stop(&mut self) {}
}

/// Runs brief blocking work on a thread of its own, once the task is started.
pub(in crate::gui) fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    reporting(|report| report(work()))
}

pub(in crate::gui) fn after<T: Send + 'static>(wait: Duration, value: T) -> Task<T> {
    in_background(move || {
        std::thread::sleep(wait);
        value
    })
}

fn reporting<T: Send + 'static>(work: impl FnOnce(&dyn Fn(T)) + Send + 'static) -> Task<T> {
    Task::future(async {
        let (sender, receiver) = mpsc::unbounded();
        std::thread::spawn(move || work(&|result| drop(sender.unbounded_send(result))));
        receiver
    })
    .then(Task::stream)
}
