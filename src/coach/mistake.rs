use std::num::NonZero;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::rules::{Cell, Move, PlayerId};

/// A move where another was better.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    #[serde(deserialize_with = "from_one")]
    pub(super) ply: usize,
    pub(super) player: PlayerId,
    #[serde(rename = "move")]
    pub(super) played: Move,
    pub(super) kind: MistakeKind,
    #[serde(deserialize_with = "one_or_more")]
    pub(super) better: Vec<Move>,
    pub(super) text: String,
    pub(super) cells: Vec<Cell>,
}

/// What was wrong with a move. All but `Doubtful` are proven. With serde they are in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MistakeKind {
    /// The turn could have won the game.
    MissedWin,
    /// It left a rival's threat open.
    MissedBlock,
    /// It made a rival's winning cell playable, or in misère completed a run.
    GaveWin,
    /// It let a rival make more threats at once than can be stopped.
    AllowedFork,
    /// It let a rival force a win in a few turns in some other way.
    AllowedForcedWin,
    /// With best play from then on, it gets a worse result than another move.
    WorseResult,
    /// It loses sooner than another. Only the turning point of a game with no other mistake is this.
    QuickerLoss,
    /// It seems much worse than another, by estimates.
    Doubtful,
}

impl MistakeKind {
    /// What such a move does, in a few words, as in "column 3 misses a win". The wording may change.
    pub fn summary(self) -> &'static str {
        match self {
            Self::MissedWin => "misses a win",
            Self::MissedBlock => "misses a block",
            Self::GaveWin => "gives away a win",
            Self::AllowedFork => "allows a fork",
            Self::AllowedForcedWin => "walks into a trap",
            Self::WorseResult => "gives up a win or a draw",
            Self::QuickerLoss => "loses sooner",
            Self::Doubtful => "is doubtful",
        }
    }
}

impl Mistake {
    /// The move's number, from 1.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Who made it.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The move.
    pub fn played(&self) -> Move {
        self.played
    }

    /// What was wrong with it.
    pub fn kind(&self) -> MistakeKind {
        self.kind
    }

    /// One or more better moves, the best first. On a large board there may be others.
    pub fn better(&self) -> &[Move] {
        &self.better
    }

    /// The explanation, which names a better move. The wording may change.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The cells that the text points at, such as those of "this diagonal".
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

fn from_one<'de, D: Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
    NonZero::deserialize(from).map(NonZero::<usize>::get)
}

fn one_or_more<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Move>, D::Error> {
    let moves = Some(Vec::deserialize(from)?).filter(|moves| !moves.is_empty());
    moves.ok_or_else(|| Error::custom("a mistake has at least one better move"))
}
