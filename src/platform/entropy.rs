use std::hash::{BuildHasher, RandomState};

#[cfg(not(target_family = "wasm"))]
use std::time::SystemTime;
#[cfg(target_family = "wasm")]
use web_time::SystemTime;

/// A generator that gives the same numbers for a seed on every platform.
pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

/// A seed that differs from call to call and from run to run, also in a browser.
pub fn fresh_seed() -> u64 {
    // A browser gives the hasher no random key, so the time goes in too.
    RandomState::new().hash_one(SystemTime::now())
}
