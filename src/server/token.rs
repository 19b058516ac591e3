//! The secrets: rooms' names and seats' tokens.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// All that is kept of a token. Tokens are random, so a hash with no salt is enough.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TokenHash(String);

impl TokenHash {
    pub fn of(token: &str) -> Self {
        Self(format!("{:x}", Sha256::digest(token)))
    }
}

/// 128 bits from the system's generator, in hexadecimal.
pub(super) fn secret() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a random generator");
    format!("{:032x}", u128::from_le_bytes(bytes))
}

/// Whether a client's own token has room for as many bits, and fits in a header.
pub(super) fn is_fit(token: &str) -> bool {
    (32..=128).contains(&token.len()) && token.bytes().all(|byte| byte.is_ascii_graphic())
}
