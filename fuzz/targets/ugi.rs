//! The lines of UGI, from both ends. Each search is stopped at once.
#![no_main]
#![allow(dead_code, unused_imports, clippy::duplicate_mod)]

#[path = "../../src/protocol"]
mod protocol {
    pub mod lines;
    pub mod ugi;
}
#[path = "../../src/protocol/ugi/offer.rs"]
mod offer;

use inarow::{Game, Level, Limits, Overrides, Style};
use protocol::ugi::{RuleOptions, Session};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (game, limits) = (Game::default(), Limits::new().with_memory(1 << 20));
    let rules = RuleOptions::new(&game, Overrides::default(), false);
    let mut session = Session::new(game, rules, Level::Expert, Style::Steady, Some(1), limits);
    for line in text.lines().map(str::trim).take(20) {
        _ = session.obey(line).map_err(inarow_fuzz::check_error);
        _ = session.obey("stop");
        _ = offer::Offer::parse(line).map(|offer| offer.allows("7"));
    }
});
