//! Work in a Web Worker, which runs a second instance of this program and is sent text.

use std::cell::RefCell;

use iced::Task;
use iced::futures::channel::mpsc;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::host::{Listener, Thinker};
use crate::Stop;
use crate::gui::work::{Found, Memory, Work};

#[derive(Default)]
pub(in crate::gui) struct Worker {
    thinker: Option<Thinker>,
    listener: Option<Listener>,
}

impl Worker {
    pub fn start(&mut self, work: Work, _: Stop) -> Task<Found> {
        let (sender, receiver) = mpsc::unbounded();
        let listener = Listener::new(move |found: Option<String>, is_done| {
            if let Some(text) = found {
                _ = sender.unbounded_send(decode(&text));
            }
            if is_done {
                sender.close_channel();
            }
        });
        self.thinker.get_or_insert_with(Thinker::new).start(&encode(&work), &listener);
        self.listener = Some(listener);
        Task::stream(receiver)
    }

    /// No flag can reach a busy worker, so it is ended, and the next work gets a new one.
    pub fn stop(&mut self) {
        if let Some(thinker) = &self.thinker {
            thinker.stop();
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some(thinker) = &self.thinker {
            thinker.close();
        }
    }
}

/// Does the work, inside a worker.
pub(in crate::gui) fn serve(work: &str, report: fn(String)) -> Option<String> {
    thread_local!(static MEMORY: RefCell<Memory> = RefCell::default());
    let run =
        |memory: &mut _| decode::<Work>(work).run(memory, Stop::new(), &|it| report(encode(&it)));
    MEMORY.with_borrow_mut(run).as_ref().map(encode)
}

fn encode(value: &impl Serialize) -> String {
    ron::to_string(value).expect("plain data always serializes")
}

fn decode<T: DeserializeOwned>(text: &str) -> T {
    ron::from_str(text).expect("this same program wrote it")
}
