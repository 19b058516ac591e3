//! Configs and saved games, in RON and in JSON.
#![no_main]

use inarow::{Config, Overrides, SavedGame, read_text};
use inarow_fuzz::{check_error, check_saved};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = read_text(bytes) else { return };
    match SavedGame::from_ron(&text, &Overrides::default()) {
        Ok(saved) => check_saved(&saved),
        Err(error) => check_error(error),
    }
    serde_json::from_str::<SavedGame>(&text).iter().for_each(check_saved);
    serde_json::from_str::<Config>(&text).into_iter().for_each(|it| check_saved(&it.into()));
});
