//! The lines of the Gomocup protocol. Each search is stopped at once.
#![no_main]
#![allow(dead_code)]

#[path = "../../src/protocol"]
mod protocol {
    pub mod lines;
    pub mod gomocup {
        pub mod brain;
        pub mod listener;
        mod settings;
        mod stones;
        mod swap2;
    }
}

use protocol::gomocup::{brain::Brain, listener::Interruptions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut brain, heard) = (Brain::default(), Interruptions::default());
    heard.stop.stop();
    for line in text.lines().map(str::trim).take(30) {
        if let Some(reply) = brain.handle_line(line, &heard) {
            inarow_fuzz::check_error(reply);
        }
    }
});
