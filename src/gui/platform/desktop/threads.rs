//! Work on other threads, so that the window stays responsive.

use std::sync::{Arc, Mutex, PoisonError};

use iced::Task;
use iced::futures::channel::{mpsc, oneshot};

use crate::Stop;
use crate::gui::work::{Found, Memory, Work};

#[derive(Default)]
pub(in crate::gui) struct Worker(Arc<Mutex<Memory>>);

impl Worker {
    pub fn start(&mut self, work: Work, stop: Stop) -> Task<Found> {
        let (memory, (sender, receiver)) = (Arc::clone(&self.0), mpsc::unbounded());
        let run = move || {
            let report = |found| drop(sender.unbounded_send(found));
            let mut memory = memory.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(found) = work.run(&mut memory, stop, &report) {
                report(found);
            }
        };
        Task::future(async {
            std::thread::spawn(run);
            receiver
        })
        .then(Task::stream)
    }

    /// A thread ends by itself, at its stop flag.
    pub fn stop(&mut self) {}
}

/// Runs blocking work on a thread of its own, once it is awaited. There is no result if it panics.
pub(in crate::gui) async fn on_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, result) = oneshot::channel();
    std::thread::spawn(move || _ = sender.send(work()));
    result.await.ok()
}

/// The same, as a task.
pub(in crate::gui) fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    Task::future(on_thread(work)).and_then(Task::done)
}
