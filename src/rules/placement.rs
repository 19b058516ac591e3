use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Cell, Move, excerpt};

/// Where a piece may go. It parses from its name, in any case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Placement {
    /// A piece falls down its column.
    #[default]
    #[serde(alias = "gravity")]
    Gravity,
    /// A piece goes on any empty cell: the classic m,n,k game.
    #[serde(alias = "free")]
    Free,
}

impl Placement {
    /// The move that aims at a cell: under gravity, its column.
    #[inline]
    pub fn move_to(self, cell: Cell) -> Move {
        match self {
            Self::Gravity => Move::drop(cell.column()),
            Self::Free => Move::place(cell),
        }
    }

    /// Whether an empty cell can be played now, when its column holds `pile` pieces.
    #[inline]
    pub(crate) fn allows(self, cell: Cell, pile: usize) -> bool {
        self == Self::Free || cell.row() == pile
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// Text that names no placement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not Gravity or Free")]
pub struct UnknownPlacement(String);

impl FromStr for Placement {
    type Err = UnknownPlacement;

    fn from_str(name: &str) -> Result<Self, UnknownPlacement> {
        let is_named = |placement: &Self| placement.to_string().eq_ignore_ascii_case(name.trim());
        [Self::Gravity, Self::Free]
            .into_iter()
            .find(is_named)
            .ok_or_else(|| UnknownPlacement(excerpt(name)))
    }
}
