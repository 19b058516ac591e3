use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::excerpt;

/// Which edges of the board join, so that runs go on across them. Gravity is the same on each. It
/// parses from its name, in any case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Surface {
    /// None.
    #[default]
    #[serde(alias = "flat")]
    Flat,
    /// The left and the right.
    #[serde(alias = "cylinder")]
    Cylinder,
    /// The left and the right, and the top and the bottom.
    #[serde(alias = "torus")]
    Torus,
}

impl Surface {
    /// Every surface.
    pub const ALL: &[Self] = &[Self::Flat, Self::Cylinder, Self::Torus];

    /// Whether the left and right edges join.
    #[inline]
    pub fn joins_sides(self) -> bool {
        self != Self::Flat
    }

    /// Whether the top and bottom edges join.
    #[inline]
    pub fn joins_top_and_bottom(self) -> bool {
        self == Self::Torus
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// Text that names no surface.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not Flat, Cylinder or Torus")]
pub struct UnknownSurface(String);

impl FromStr for Surface {
    type Err = UnknownSurface;

    fn from_str(name: &str) -> Result<Self, UnknownSurface> {
        let is_named = |surface: &&Self| surface.to_string().eq_ignore_ascii_case(name.trim());
        Self::ALL.iter().find(is_named).copied().ok_or_else(|| UnknownSurface(excerpt(name)))
    }
}
