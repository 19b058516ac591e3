//! The short texts, and the JSON of what a program may store or receive.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use inarow::rooms::{Invitation, RoomState};
use inarow::{Cell, Color, Control, Diagram, Game, Hint, Move, Puzzle, Review, Rules, TimeControl};
use inarow_fuzz::{check_error, check_game};

fn check<T: FromStr<Err: Display> + Display + PartialEq + Debug>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse::<T>().ok(), Some(value)),
        Err(error) => check_error(error),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let checks = [
        check::<Cell>,
        check::<Color>,
        check::<Control>,
        check::<Diagram>,
        check::<Move>,
        check::<Rules>,
        check::<TimeControl>,
    ];
    checks.iter().for_each(|check| check(text));
    if let Some(invitation) = Invitation::find(text) {
        assert_eq!(Invitation::find(&invitation.to_string()), Some(invitation));
    }
    serde_json::from_str::<Game>(text).iter().for_each(check_game);
    serde_json::from_str::<Puzzle>(text).iter().for_each(|puzzle| check_game(puzzle.game()));
    if let Ok(review) = serde_json::from_str::<Review>(text) {
        _ = (review.turning_point(), review.chances_at(1));
    }
    _ = (serde_json::from_str::<Hint>(text), serde_json::from_str::<RoomState>(text));
});
