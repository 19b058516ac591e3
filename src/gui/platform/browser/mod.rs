//! A web page. `web/site/host.js` makes the calls to the browser.

mod host;
pub(in crate::gui) mod network;
pub(in crate::gui) mod storage;
mod worker;

use std::path::PathBuf;

use iced::advanced::graphics::text::font_system;
use iced::futures::channel::mpsc;
use iced::widget::Id;
use iced::{Subscription, Task};
use wasm_bindgen::closure::Closure;

pub(in crate::gui) use host::{announce, set_address, set_depth, site};
pub(in crate::gui) use worker::{Worker, serve};

use super::Arrival;
use crate::gui::WindowError;
use crate::gui::store::{Aftermath, Target};

pub(in crate::gui) fn check_display() -> Result<(), WindowError> {
    Ok(())
}

pub(in crate::gui) fn arrivals() -> Subscription<Arrival> {
    Subscription::run(|| {
        let (sender, receiver) = mpsc::unbounded();
        host::listen(host::Inbox(sender));
        receiver
    })
}

pub(in crate::gui) fn copy<T>(text: String) -> Task<T> {
    host::copy(&text);
    Task::none()
}

/// Opens a dialog with a real input element, and reports each change of its text.
pub(in crate::gui) fn start_typing(_: Id, label: &str, value: &str) -> Task<String> {
    let (sender, receiver) = mpsc::unbounded();
    let report = Closure::<dyn Fn(String)>::new(move |text| _ = sender.unbounded_send(text));
    host::ask_text(label, value, report.into_js_value());
    Task::stream(receiver)
}

/// Text in which the browser has drawn what the font lacks, as `web/site/glyphs.js` explains.
pub(in crate::gui) fn drawable(text: String) -> String {
    let mut load =
        |font: Vec<u8>| _ = font_system().write().map(|mut it| it.load_font(font.into()));
    if text.is_ascii() { text } else { host::drawable(&text, &mut load) }
}

/// The text comes as an [`Arrival`].
pub(in crate::gui) fn paste() -> Task<Option<String>> {
    host::paste();
    Task::none()
}

/// The file comes as an [`Arrival`].
pub(in crate::gui) fn choose_file() -> Task<Result<PathBuf, String>> {
    host::upload();
    Task::none()
}

pub(in crate::gui) fn save_file(
    name: &'static str,
    bytes: Vec<u8>,
) -> Task<Result<String, String>> {
    host::download(name, &bytes);
    Task::done(Ok(format!("The browser is downloading {name}.")))
}

/// Runs brief work on the page, after a chance to draw.
pub(in crate::gui) fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Task<T> {
    Task::future(async {
        let _ = host::sleep(0.0).await;
        work()
    })
}

/// The browser's storage takes each write at once.
#[derive(Clone, Debug)]
pub(in crate::gui) struct Writer;

impl Writer {
    pub fn start() -> Self {
        Self
    }

    pub fn write(
        &self,
        _key: (Target, u64),
        write: impl FnOnce() -> Result<Aftermath, String>,
    ) -> Task<Result<Aftermath, String>> {
        Task::done(write())
    }

    pub fn flush(&self) -> Result<(), String> {
        Ok(())
    }
}
