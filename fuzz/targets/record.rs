//! Piskvork's, SGF and PlayOK's records, one or many to a file, in any encoding.
#![no_main]

use std::path::Path;

use inarow::{ListedGame, Overrides};
use inarow_fuzz::{check_error, check_saved};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["game.psq", "game.sgf", "game.txt"] {
        for game in
            ListedGame::read(Path::new(name), Ok(bytes), &Overrides::default()).iter().take(5)
        {
            game.open().map_or_else(check_error, |saved| check_saved(&saved));
        }
    }
});
