//! The arguments of `go`.

use std::time::Duration;

use inarow::{Game, Limits};

use super::{quoted, send};

/// Kept back from a clock, for the time that a move takes to arrive.
const LAG: Duration = Duration::from_millis(15);
/// A clock is spread over no more moves than this, as later ones are mostly quicker.
const MOVES_AHEAD: usize = 20;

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
            let time =
                share_of_clock(game, clock, increment).min(limits.time().unwrap_or(Duration::MAX));
            limits = limits.with_time(time);
        }
        Self { limits, is_infinite }
    }
}

fn share_of_clock(game: &Game, clock: Duration, increment: Duration) -> Duration {
    let own_moves = (game.rules().area() - game.ply()).div_ceil(game.rules().players());
    // A long game keeps a reserve for all the moves that it may yet take.
    let parts = own_moves.clamp(1, MOVES_AHEAD) + own_moves / 8;
    let spare = clock.saturating_sub(LAG);
    (spare / parts as u32).saturating_add(increment / 4 * 3).min(spare / 2)
}

#[test]
fn a_move_never_takes_more_than_half_of_the_clock() {
    for (clock, increment) in [(0, 0), (10, 5000), (1000, 0), (u64::MAX, u64::MAX)] {
        let [clock, increment] = [clock, increment].map(Duration::from_millis);
        assert!(share_of_clock(&Game::default(), clock, increment) <= clock / 2);
    }
    let go = Go::parse(
        "ponder p1time 0 p2time 90000 p2inc 1000".split(' '),
        &Game::default(),
        Limits::new(),
    );
    assert_eq!(go.limits.time(), Some(Duration::ZERO));
}
