//! Work in a Web Worker, which runs a second instance of this program and is sent text.

use std::any::{Any, type_name};
use std::cell::RefCell;
use std::marker::PhantomData;

use iced::Task;
use iced::futures::channel::mpsc;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::host::{Listener, Thinker};
use crate::gui::platform::Work;
use crate::search::Stop;

/// What can go to a [`Worker`] and back.
pub(in crate::gui) trait Portable:
    Serialize + DeserializeOwned + Send + 'static
{
}

impl<T: Serialize + DeserializeOwned + Send + 'static> Portable for T {}

pub(in crate::gui) struct Worker<W> {
    thinker: Thinker,
    listener: Option<Listener>,
    kind: PhantomData<W>,
}

impl<W: Work> Worker<W> {
    pub fn new() -> Self {
        Self { thinker: Thinker::new(), listener: None, kind: PhantomData }
    }

    pub fn start(&mut self, work: W, _: Stop) -> Task<W::Found> {
        let (sender, receiver) = mpsc::unbounded();
        let listener = Listener::new(move |found: Option<String>, is_done| {
            found.iter().for_each(|text| _ = sender.unbounded_send(decode(text)));
            if is_done {
                sender.close_channel();
            }
        });
        self.thinker.start(type_name::<W>(), &encode(&work), &listener);
        self.listener = Some(listener);
        Task::stream(receiver)
    }

    /// No flag can reach a busy worker, so it is ended, and the next work gets a new one.
    pub fn stop(&mut self) {
        self.thinker.stop();
    }
}

impl<W> Drop for Worker<W> {
    fn drop(&mut self) {
        self.thinker.close();
    }
}

/// Does the work, inside a worker, if it is of this kind.
pub(in crate::gui) fn serve<W: Work>(
    kind: &str,
    work: &str,
    report: &dyn Fn(String),
) -> Option<String> {
    thread_local!(static MEMORY: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) });
    if kind != type_name::<W>() {
        return None;
    }
    MEMORY.with_borrow_mut(|memory| {
        let memory = memory.get_or_insert_with(|| Box::new(W::Memory::default())).downcast_mut()?;
        let last = decode::<W>(work).run(memory, &Stop::new(), &|found| report(encode(&found)));
        last.as_ref().map(encode)
    })
}

fn encode(value: &impl Portable) -> String {
    ron::to_string(value).expect("plain data always serializes")
}

fn decode<T: Portable>(text: &str) -> T {
    ron::from_str(text).expect("this same program wrote it")
}
