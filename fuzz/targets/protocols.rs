//! The lines of UGI from both ends, of Gomocup, and of a person at a terminal. Each search is stopped at once.
#![no_main]
#![allow(dead_code, unused_imports, clippy::duplicate_mod)]

#[path = "../../src/protocol"]
mod protocol {
    pub mod lines;
    pub mod ugi;
    pub mod gomocup {
        pub mod brain;
        pub mod listener;
        mod settings;
        mod stones;
        mod swap2;
    }
}
#[path = "../../src/cli/terminal/input.rs"]
mod input;
#[path = "../../src/protocol/ugi/offer.rs"]
mod offer;

use inarow::{Config, Game, Level, Limits, Overrides, Style};
use protocol::gomocup::{brain::Brain, listener::Interruptions};
use protocol::ugi::{RuleOptions, Session};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (game, limits) = (Game::default(), Limits::new().with_memory(1 << 20));
    let rules = RuleOptions::new(&game, Overrides::default(), false);
    let mut session = Session::new(game, rules, Level::Expert, Style::Steady, Some(1), limits);
    let (mut brain, heard) = (Brain::default(), Interruptions::default());
    heard.stop.stop();
    let connect6 =
        Config::preset("connect6").unwrap().game().after("j10".parse().unwrap()).unwrap();
    for line in text.lines().map(str::trim).take(20) {
        _ = session.obey(line).map_err(inarow_fuzz::check_error);
        _ = session.obey("stop");
        brain.handle_line(line, &heard).into_iter().for_each(inarow_fuzz::check_error);
        _ = offer::Offer::parse(line).map(|offer| offer.allows("7"));
        _ = (input::Input::read(line), input::moves_in(line, &connect6));
    }
});
