//! Loads a RON config, and lets its computers play until it is a person's turn:
//! `cargo run --release --example load_config -- configs/three_players.ron`.

use std::process::ExitCode;

use inarow::{Config, Turn};

fn main() -> ExitCode {
    // A config's errors are written for people, with the file, the line and the column.
    run()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let config = match std::env::args().nth(1) {
        Some(path) => Config::load(path)?,
        None => Config::from_ron("(width: 7, seats: [(control: Medium), (control: Hard)])")?,
    };
    println!("{}", config.rules());
    for seat in config.seats() {
        println!("{} ({}): {}", seat.name(), seat.color(), seat.control());
    }
    let mut table = config.table(config.game(), 1);
    while let Turn::Computer(thought) = table.turn() {
        table.accept(thought.think())?;
    }
    println!("{}", table.game());
    Ok(())
}
