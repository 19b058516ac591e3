//! A desktop, with threads, files and dialogs.

mod dialogs;
#[cfg(target_os = "linux")]
mod display;
pub(in crate::gui) mod network;
pub(in crate::gui) mod storage;
mod threads;
mod writer;

use iced::widget::{Id, operation};
use iced::{Subscription, Task, clipboard};

pub(in crate::gui) use dialogs::{choose_file, save_file};
pub(in crate::gui) use threads::{Worker, in_background, on_thread};
pub(in crate::gui) use writer::Writer;

use super::Arrival;
use crate::gui::WindowError;

pub(in crate::gui) fn check_display() -> Result<(), WindowError> {
    #[cfg(target_os = "linux")]
    display::check()?;
    Ok(())
}

/// Links lead to the site that the build was told of, and otherwise to the installed program.
pub(in crate::gui) fn site() -> String {
    option_env!("INAROW_SITE").unwrap_or("inarow://play/").to_owned()
}

pub(in crate::gui) fn copy<T>(text: String) -> Task<T> {
    clipboard::write(text)
}

pub(in crate::gui) fn paste() -> Task<Option<String>> {
    clipboard::read()
}

/// Gives a field the focus. It then reports its changes by itself.
pub(in crate::gui) fn start_typing(field: Id, _label: &str, _value: &str) -> Task<String> {
    operation::focus(field.clone()).chain(operation::select_all(field))
}

/// The system's fonts have what ours lacks.
pub(in crate::gui) fn drawable(text: String) -> String {
    text
}

pub(in crate::gui) fn arrivals() -> Subscription<Arrival> {
    Subscription::none()
}

pub(in crate::gui) fn set_address(_link: &str, _snapshot: &str) {}

pub(in crate::gui) fn set_depth(_screens: usize) {}

pub(in crate::gui) fn announce(_title: &str, _news: &str) {}
