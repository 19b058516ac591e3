//! The library has the entry points, in `src/gui/web.rs`.

use inarow as _;
