//! Opening rules, which decide who sits at which colour.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::players::{CHOICE_PLIES, Swap2Choice};
use crate::rules::{Game, Placement, PlayerId, Square, excerpt};

/// A rule that makes the start of a game fair. It parses from its name, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub enum OpeningRule {
    /// The first seat places three stones: black, white and black. The second takes a colour, or
    /// places a white and a black stone and lets the first choose. White moves next.
    ///
    /// Players 1 and 2 are always Black and White. A choice may exchange who sits at them.
    Swap2,
}

/// Text that names no opening rule, or a game that the rule is not for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningError {
    /// No rule has this name.
    #[error("\"{0}\" is not Swap2")]
    Unknown(String),
    /// The rule doesn't fit the game.
    #[error(
        "Swap2 needs two players, five in a row, free placement, one piece a turn, and player 1 to start with no piece on the board"
    )]
    Misfit,
}

/// What is to be done next in the opening. It prints as an instruction to the one who has to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpeningStep {
    /// This many more stones are to be placed, each in the colour whose turn it is.
    Place(usize),
    /// One of these is to be chosen.
    Choose(&'static [Swap2Choice]),
}

impl OpeningRule {
    /// Whether it is for a game's rules and start.
    pub fn fits(self, game: &Game) -> bool {
        let rules = game.rules();
        (rules.players(), rules.connect(), rules.placement()) == (2, 5, Placement::Free)
            && (rules.longest_turn() == 1 && game.mover_at(0) == PlayerId::FIRST)
            && game.starting_squares().iter().all(|&(_, square)| square == Square::Blocked)
    }
}

impl FromStr for OpeningRule {
    type Err = OpeningError;

    fn from_str(name: &str) -> Result<Self, OpeningError> {
        let is_swap2 = name.trim().eq_ignore_ascii_case("swap2");
        is_swap2.then_some(Self::Swap2).ok_or_else(|| OpeningError::Unknown(excerpt(name)))
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

impl fmt::Display for OpeningStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const THEN: &str = "Keep it even, as your rival then picks a colour.";
        match self {
            Self::Place(1) => write!(f, "Place a last black stone. {THEN}"),
            Self::Place(2) => write!(f, "Place a white stone, then a black one. {THEN}"),
            Self::Place(_) => write!(f, "Place three stones: black, white, black. {THEN}"),
            Self::Choose([_, _]) => f.write_str("Take a colour. White moves next."),
            Self::Choose(_) => f.write_str(
                "Take a colour, or add two stones and let your rival pick. White moves next.",
            ),
        }
    }
}

/// The choices that have been made in one game's Swap2. Seats are named by the colour that they
/// have now. A game that has gone past a choice without it, as moves that were brought in may, has
/// kept its colours.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Swap2 {
    pub choices: Vec<Swap2Choice>,
}

impl Swap2 {
    pub fn is_swapped(&self) -> bool {
        matches!(self.choices[..], [Swap2Choice::Black] | [_, Swap2Choice::White])
    }

    /// Who makes the offer with this index: the first three stones, or the next two.
    fn offerer(&self, offer: usize) -> PlayerId {
        PlayerId::new(((offer + usize::from(self.is_swapped())) % 2) as u8)
    }

    /// Who chooses after that offer.
    pub fn chooser(&self, offer: usize) -> PlayerId {
        self.offerer(offer + 1)
    }

    /// Who places the stone after `ply` moves, if it is part of an offer.
    pub fn placer(&self, ply: usize) -> Option<PlayerId> {
        let offers = 1 + usize::from(self.choices.first() == Some(&Swap2Choice::PlaceTwo));
        CHOICE_PLIES[..offers].iter().position(|&end| ply < end).map(|offer| self.offerer(offer))
    }

    /// What is due after `ply` moves, and from whom.
    pub fn step(&self, ply: usize) -> Option<(PlayerId, OpeningStep)> {
        use Swap2Choice::*;
        let (offer, choices): (_, &[_]) = match self.choices[..] {
            [] => (0, &[Black, White, PlaceTwo]),
            [PlaceTwo] => (1, &[Black, White]),
            _ => return None,
        };
        Some(match CHOICE_PLIES[offer].checked_sub(ply)? {
            0 => (self.chooser(offer), OpeningStep::Choose(choices)),
            left => (self.offerer(offer), OpeningStep::Place(left)),
        })
    }
}
