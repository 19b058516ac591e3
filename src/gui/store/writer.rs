//! Writes files in order on a thread of its own, so that a slow disk never stalls the window.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};

use iced::Task;
use iced::futures::channel::oneshot;

use crate::config::ConfigError;

type Write = Box<dyn FnOnce() -> Result<(), ConfigError> + Send>;

struct Order {
    /// An order is skipped if a later one for the same file is already waiting.
    file: Option<PathBuf>,
    write: Write,
    reply: oneshot::Sender<Result<(), ConfigError>>,
}

#[derive(Clone, Debug)]
pub(in crate::gui) struct Writer(Sender<Order>);

impl Writer {
    pub fn start() -> Self {
        let (sender, receiver) = mpsc::channel::<Order>();
        std::thread::spawn(move || {
            while let Ok(first) = receiver.recv() {
                let mut orders = vec![first];
                for order in receiver.try_iter() {
                    orders.retain(|earlier| earlier.file.is_none() || earlier.file != order.file);
                    orders.push(order);
                }
                orders.into_iter().for_each(|order| drop(order.reply.send((order.write)())));
            }
        });
        Self(sender)
    }

    /// The write goes ahead at once. The task only brings its result.
    pub fn write(
        &self,
        file: &Path,
        write: impl FnOnce(&Path) -> Result<(), ConfigError> + Send + 'static,
    ) -> Task<Result<(), ConfigError>> {
        let path = file.to_owned();
        let result = self.order(Some(path.clone()), Box::new(move || write(&path)));
        Task::future(async { result.await.ok() }).and_then(Task::done)
    }

    /// Waits until everything ordered so far is written.
    pub fn flush(&self) {
        let _ = iced::futures::executor::block_on(self.order(None, Box::new(|| Ok(()))));
    }

    fn order(
        &self,
        file: Option<PathBuf>,
        write: Write,
    ) -> oneshot::Receiver<Result<(), ConfigError>> {
        let (reply, result) = oneshot::channel();
        let _ = self.0.send(Order { file, write, reply });
        result
    }
}
