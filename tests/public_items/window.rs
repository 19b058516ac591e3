//! Compiles the window as if it were another crate, which fails if it uses any of the library's
//! private items. It is an example so that it is built without the window's own tests.
#![allow(dead_code, unused_imports)]

#[path = "../../src/gui/mod.rs"]
mod gui;

use inarow::*;

fn main() {}
