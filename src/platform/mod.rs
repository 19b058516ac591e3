//! All that a browser does differently: the clock, entropy, table memory, threads and vector instructions.

mod entropy;
mod memory;
mod threads;
mod vectors;

#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;
#[cfg(target_family = "wasm")]
pub(crate) use web_time::Instant;

pub(crate) use entropy::Random;
pub use entropy::fresh_seed;
pub(crate) use memory::{TableMemory, prefetch};
pub(crate) use threads::{cores, with_helpers};
pub(crate) use vectors::with_wide_vectors;
