use iced::Task;
use iced::futures::channel::oneshot;

/// Runs blocking work on a thread of its own, once the task is started.
pub(super) fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    Task::future(async {
        let (sender, receiver) = oneshot::channel();
        std::thread::spawn(move || sender.send(work()));
        receiver.await.ok()
    })
    .and_then(Task::done)
}
