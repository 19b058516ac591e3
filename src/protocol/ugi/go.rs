//! The arguments of `go`.

use std::time::Duration;

use inarow::{Game, Limits};

use super::{quoted, send};

pub struct Go {
    pub limits: Limits,
    /// The move is held back until `stop`.
    pub is_infinite: bool,
}

impl Go {
    /// What it can't read gets an `info string`, since the sender is waiting for a move anyway.
    pub fn parse<'a>(
        words: impl Iterator<Item = &'a str>,
        game: &Game,
        mut limits: Limits,
    ) -> Self {
        let (mut is_infinite, mut clock, mut increment) = (false, None, Duration::ZERO);
        let mover = game.to_move().map_or(0, |player| player.number());
        let mut words = words.peekable();
        while let Some(word) = words.next() {
            if word == "infinite" {
                is_infinite = true;
                limits = limits.with_time(Duration::MAX);
                continue;
            }
            // A clock that has run out may be negative.
            let Some(number) = words.peek().and_then(|text| text.parse::<i128>().ok()) else {
                send(format_args!(
                    "info string go: {} is unknown, or lacks its number",
                    quoted(word)
                ));
                continue;
            };
            words.next();
            let number = number.clamp(0, u64::MAX.into()) as u64;
            let time = Duration::from_millis(number);
            let seat = |suffix| word.strip_prefix('p')?.strip_suffix(suffix)?.parse::<usize>().ok();
            match (word, seat("time"), seat("inc")) {
                ("movetime", ..) => limits = limits.with_time(time),
                ("nodes", ..) => limits = limits.with_nodes(number),
                ("depth", ..) => {
                    limits = limits.with_depth(number.try_into().unwrap_or(usize::MAX))
                }
                (_, Some(seat), _) => clock = if seat == mover { Some(time) } else { clock },
                (.., Some(seat)) => increment = if seat == mover { time } else { increment },
                _ => send(format_args!("info string go: {} is unknown", quoted(word))),
            }
        }
        if let Some(clock) = clock {
            limits = limits.with_clock(clock, increment);
        }
        Self { limits, is_infinite }
    }
}
