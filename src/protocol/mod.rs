//! How the programs talk to other programs. This is no part of the library, and uses only its
//! public items. `pbrain-inarow` takes `gomocup` and `lines` from this folder.

pub mod lines;
pub mod ugi;
