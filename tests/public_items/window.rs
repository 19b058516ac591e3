//! Compiles the window and the server as if they were another crate, which fails if they use any of the library's
//! private items. It is an example so that it is built without the window's own tests.
#![allow(dead_code, unused_imports)]

#[path = "../../src/gui/mod.rs"]
mod gui;
#[cfg(feature = "server")]
#[path = "../../src/server/mod.rs"]
mod server;

use inarow::*;

fn main() {}
