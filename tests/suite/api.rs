//! The traits that embedders rely on. A missing one fails to compile.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use inarow::*;

macro_rules! assert_traits {
    ($name:ident: [$($bound:tt)*] for $($kind:ty),*) => {
        fn $name<T: Debug + Send + 'static + $($bound)*>() {}
        const _: &[fn()] = &[$($name::<$kind>),*];
    };
}

assert_traits!(small_value: [Copy + Eq + Hash + Sync] for Cell, Color, Control, Ending, Event, Key, Level, Move, Outcome, Placement, PlayerId, Proof, Rules, Setup, Symmetry, Threat, TimeControl);
assert_traits!(value: [Clone + Eq + Hash + Sync] for Config, Game, MoveTree, Overrides, SavedGame, Seat);
assert_traits!(printable: [Display] for Cell, Color, Control, Game, Level, Move, Outcome, Placement, PlayerId, Proof, Rules, Score, Solution);
assert_traits!(result: [Clone + PartialEq + Sync] for Analysis, Book, Score, Solution, Standing, Standings);
assert_traits!(shared: [Clone + Sync] for Command, Entrant, GameRecord, Limits, Reply, Stop, Table, Tournament);
assert_traits!(with_default: [Default] for Config, Engine, Game, Limits, Placement, Rules, Solver, Stop);
assert_traits!(movable: [Sized] for Engines, LazyTree, Thought, Turn);
assert_traits!(error: [Error + Clone + Eq + Sync] for BookError, ConfigError, GameOver, MoveError, NotationError, ParseError, PlayerError, RulesError, SeatCountError, SolveError, TurnError, UnknownColor, UnknownControl, UnknownPlacement, UnknownTimeControl);
