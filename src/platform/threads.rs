use std::sync::LazyLock;
use std::thread;

/// How many threads can run at once. More would only keep the one that watches the clock waiting.
pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Runs `lead` here and each helper on a thread of its own, and waits for them all.
///
/// Helpers from the first that the system refuses are dropped, as all are in a browser. So `lead`
/// must be able to do the whole job.
pub(crate) fn with_helpers<T>(
    helpers: impl IntoIterator<Item = impl FnOnce() + Send>,
    lead: impl FnOnce() -> T,
) -> T {
    thread::scope(|scope| {
        helpers.into_iter().all(|help| thread::Builder::new().spawn_scoped(scope, help).is_ok());
        lead()
    })
}
