use std::num::NonZero;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Idea, Lesson, Theme, Tip};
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
    pub(super) recommended: Move,
    pub(super) adequate: Vec<Move>,
    pub(super) text: String,
    pub(super) cells: Vec<Cell>,
    pub(super) line: Vec<Move>,
    pub(super) winner: Option<PlayerId>,
    pub(super) idea: Option<Idea>,
    pub(super) theme: Option<Theme>,
    pub(super) tip: Option<Tip>,
    pub(super) threats: Vec<Cell>,
    #[serde(rename = "quiz")]
    pub(super) is_quiz: bool,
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
    /// It made a rival's winning cell playable, in misère completed a run, or in Renju was a foul.
    GaveWin,
    /// It let a rival make more threats at once than can be stopped.
    AllowedFork,
    /// It let a rival force a win in a few turns in some other way.
    AllowedForcedWin,
    /// With best play from then on, it gets a worse result than another move.
    WorseResult,
    /// In a game that perfect play would win anyway, it loses sooner than another, and costs chances.
    QuickerLoss,
    /// It seems much worse than another, by estimates.
    Doubtful,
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

    /// One or more better moves, the best first. Where the solver reaches, they include
    /// every move that is as good as the best. On a large board there may be others.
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

    /// The move to show: the first of the better ones, or an adequate one with much better chances.
    pub fn recommended(&self) -> Move {
        self.recommended
    }

    /// Other moves that a quiz takes: they avoid a short loss, or have the best chances in a lost game.
    pub fn adequate(&self) -> &[Move] {
        &self.adequate
    }

    /// Moves that show the point, from the position before the mistake. They begin with the move
    /// played if that loses, and otherwise with the better move. See [`Coach::steps`](super::Coach::steps).
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// Who wins the line, if it is proven. It then ends with the game's last piece.
    pub fn winner(&self) -> Option<PlayerId> {
        self.winner
    }

    /// Why the line's last piece can't be stopped. A move that is wrong only to perfect play has none.
    pub fn idea(&self) -> Option<Idea> {
        self.idea
    }

    /// What there is to learn from it.
    pub fn theme(&self) -> Option<Theme> {
        self.theme
    }

    /// The rule of thumb that would have avoided it.
    pub fn tip(&self) -> Option<Tip> {
        self.tip
    }

    /// The lesson on its theme.
    pub fn lesson(&self) -> Option<&'static Lesson> {
        Lesson::all()
            .iter()
            .find(|lesson| self.theme.is_some_and(|it| lesson.themes().contains(&it)))
    }

    /// The winner's winning cells that decide the line.
    pub fn threats(&self) -> &[Cell] {
        &self.threats
    }

    /// Whether it is fair to ask for a better move: a person could work it out, and every move that
    /// is neither [better](Self::better) nor [adequate](Self::adequate) is proven to fail.
    pub fn is_quiz(&self) -> bool {
        self.is_quiz
    }
}

fn from_one<'de, D: Deserializer<'de>>(from: D) -> Result<usize, D::Error> {
    NonZero::deserialize(from).map(NonZero::<usize>::get)
}

fn one_or_more<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Move>, D::Error> {
    let moves = Some(Vec::deserialize(from)?).filter(|moves| !moves.is_empty());
    moves.ok_or_else(|| Error::custom("a mistake has at least one better move"))
}
