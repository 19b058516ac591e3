//! All that the window does differently in a browser. Both sides have the same items.

#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
mod system;

use std::path::PathBuf;
use std::time::Duration;

use iced::Task;

pub(super) use system::*;

/// Whether this is a web page, which has an address and can't quit.
pub(super) const IS_PAGE: bool = cfg!(target_family = "wasm");

/// Where a page is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Address {
    /// What follows `#`.
    pub link: String,
    /// The session, which the tab keeps beside the link. A link from elsewhere has none.
    pub snapshot: String,
}

/// What a browser hands to the page.
#[derive(Clone, Debug)]
#[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
pub(super) enum Arrival {
    Pasted(String),
    File(PathBuf, Vec<u8>),
    Address(Address),
    /// The browser's Back, with the number of screens that are to stay over the game.
    Back(usize),
    /// Another tab has written to the store.
    Stored,
    Trouble(String),
}

pub(super) fn after<T: Send + 'static>(wait: Duration, value: T) -> Task<T> {
    Task::future(async move {
        network::pause(wait).await;
        value
    })
}
