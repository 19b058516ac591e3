//! Writes files in order on a thread of its own, so that a slow disk never stalls the window.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};

use iced::Task;
use iced::futures::channel::oneshot;

use crate::gui::store::{Aftermath, Target};

type Outcome = Result<Aftermath, String>;

enum Order {
    /// It is skipped if a later one with the same key is already waiting.
    Write {
        key: (Target, u64),
        write: Box<dyn FnOnce() -> Outcome + Send>,
        reply: oneshot::Sender<Outcome>,
    },
    Flush(Sender<Result<(), String>>),
}

#[derive(Clone, Debug)]
pub(in crate::gui) struct Writer(Sender<Order>);

impl Writer {
    pub fn start() -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || serve(&receiver));
        Self(sender)
    }

    /// The write goes ahead at once. The task only brings its result.
    pub fn write(
        &self,
        key: (Target, u64),
        write: impl FnOnce() -> Outcome + Send + 'static,
    ) -> Task<Outcome> {
        let (reply, result) = oneshot::channel();
        let _ = self.0.send(Order::Write { key, write: Box::new(write), reply });
        Task::future(async { result.await.ok() }).and_then(Task::done)
    }

    /// Waits until everything ordered so far is written, and says if a file's last write failed.
    pub fn flush(&self) -> Result<(), String> {
        let (reply, result) = mpsc::channel();
        let _ = self.0.send(Order::Flush(reply));
        result.recv().unwrap_or(Ok(()))
    }

    /// Quitting from the menu of macOS ends the process without returning from the window.
    #[cfg(unix)]
    pub fn flush_at_exit(&self) {
        static WRITER: std::sync::OnceLock<Writer> = std::sync::OnceLock::new();
        extern "C" fn flush() {
            let _ = WRITER.get().map(Writer::flush);
        }
        if WRITER.set(self.clone()).is_ok() {
            // SAFETY: the function lives as long as the program, and neither unwinds nor exits.
            unsafe { libc::atexit(flush) };
        }
    }
}

fn serve(orders: &Receiver<Order>) {
    let mut latest = BTreeMap::new();
    while let Ok(first) = orders.recv() {
        let mut waiting = vec![first];
        for order in orders.try_iter() {
            if let Order::Write { key: later, .. } = &order {
                waiting.retain(|order| !matches!(order, Order::Write { key, .. } if key == later));
            }
            waiting.push(order);
        }
        for order in waiting {
            match order {
                Order::Write { key, write, reply } => {
                    let outcome = write();
                    latest.insert(key, outcome.clone().map(drop));
                    let _ = reply.send(outcome);
                }
                Order::Flush(reply) => drop(reply.send(latest.values().cloned().collect())),
            }
        }
    }
}
