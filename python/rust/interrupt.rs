//! Long calls, which release the GIL and answer Ctrl+C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use inarow::Stop;
use pyo3::prelude::*;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Threads that share a searcher take turns.
pub fn lock<T>(searcher: &Mutex<T>) -> MutexGuard<'_, T> {
    searcher.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on a thread of its own, since only the calling thread can run Python's signal
/// handlers. If one raises, the work is stopped and its result dropped.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Stop) -> PyResult<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (stop, (running, finished)) = (Stop::new(), mpsc::channel::<()>());
        thread::scope(|scope| {
            let worker = thread::Builder::new().spawn_scoped(scope, || {
                let _running = running;
                work(stop.clone())
            })?;
            while finished.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                // At the interpreter's exit there is nothing left to attach to.
                let signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
                signals.inspect_err(|_| stop.stop())?;
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}
