// This page is also the one on crates.io, so it has no pictures and no links to other files.
#![doc = include_str!("../docs/library.md")]
#![warn(missing_docs)]

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod coach;
mod formats;
#[cfg(feature = "gui")]
pub mod gui;
mod platform;
mod players;
pub mod rooms;
mod rules;
mod search;
#[cfg(feature = "server")]
pub mod server;
mod table;
#[cfg(feature = "train")]
#[doc(hidden)]
pub mod train;

pub use coach::{
    Coach, Commentary, Exercise, Finish, Hint, Idea, Lesson, Mistake, MistakeKind, Puzzle,
    PuzzleError, PuzzleMaker, PuzzleReply, PuzzleTask, Reason, Review, Step, Theme, Tip, Warning,
};
pub use formats::{
    BoardPicture, ConfigError, ListedGame, Overrides, PositionError, PositionReader, read_text,
    write_file,
};
pub use platform::fresh_seed;
pub use players::{
    Computer, Control, Engines, Entrant, GameRecord, Level, Player, PlayerError, SeatCountError,
    Sparring, Standing, Standings, Style, Swap2Choice, Tournament, TurnError, UnknownControl,
};
pub use rules::{
    ActionError, BatchError, Cell, Diagram, DiagramError, Foul, Game, GameBatch, Key, Move,
    MoveError, NotationError, Outcome, ParseError, Placement, PlayerId, Rules, RulesError, Setup,
    Square, StartError, StepBuffers, Surface, Symmetry, UnknownPlacement, UnknownSurface,
    write_observations,
};
pub use search::{
    Analysis, BatchSearch, Book, BookError, Engine, Evaluator, GameOver, LazyNode, LazyTree,
    Limits, Node, Proof, Score, SearchResult, SearchSettings, Solution, SolveError, Solver, Stop,
    Threat, ThreatTracker,
};
pub use table::{
    Color, Command, Config, Ending, Event, MoveTree, OpeningError, OpeningRule, OpeningStep, Reply,
    SavedGame, Seat, Table, Thought, TimeControl, Turn, UnknownColor, UnknownTimeControl,
    Variation,
};
