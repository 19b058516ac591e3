use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::Rules;

/// What is certain for one player.
///
/// A win holds whatever the others play. A loss holds if the one who can force it does so:
/// it never rests on a third player's choice. `plies` counts to the end of the game, and
/// includes the move being scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Proof {
    /// The player can force a win.
    Win {
        /// The win takes at most this many plies.
        plies: usize,
        /// Whether no quicker win can be forced.
        exact: bool,
    },
    /// Somebody else wins.
    Loss {
        /// The loss comes within this many plies.
        plies: usize,
        /// Whether the player can hold out that long.
        exact: bool,
    },
    /// The player can force a draw, and no more.
    Draw,
    /// The player cannot win, and may or may not lose.
    NoWin,
    /// The player can avoid losing, and may or may not win.
    NoLoss,
}

impl Proof {
    /// The kind of proof as JSON has it: `win`, `loss`, `draw`, `no_win` or `no_loss`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win { .. } => "win",
            Self::Loss { .. } => "loss",
            Self::Draw => "draw",
            Self::NoWin => "no_win",
            Self::NoLoss => "no_loss",
        }
    }

    /// The most plies that a win or a loss takes.
    pub fn plies(self) -> Option<usize> {
        match self {
            Self::Win { plies, .. } | Self::Loss { plies, .. } => Some(plies),
            _ => None,
        }
    }
}

/// The worth of a move to the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedScore")]
pub struct Score {
    pub(super) proof: Option<Proof>,
    pub(super) estimate: f32,
    pub(super) searched: bool,
}

#[derive(Deserialize)]
#[serde(rename = "Score", deny_unknown_fields)]
struct UncheckedScore {
    proof: Option<Proof>,
    estimate: f32,
    searched: bool,
}

impl TryFrom<UncheckedScore> for Score {
    type Error = String;

    fn try_from(
        UncheckedScore { proof, estimate, searched }: UncheckedScore,
    ) -> Result<Self, String> {
        let allowed = match proof {
            Some(Proof::Win { plies: 0, .. } | Proof::Loss { plies: 0, .. }) => {
                return Err("a win or a loss takes at least one ply".to_owned());
            }
            Some(Proof::Win { .. } | Proof::Loss { .. } | Proof::Draw) if !searched => {
                return Err("a proven result has been searched".to_owned());
            }
            Some(Proof::Win { .. }) => 1.0..=1.0,
            Some(Proof::Loss { .. }) => 0.0..=0.0,
            Some(Proof::Draw) => 1.0 / Rules::MAX_PLAYERS as f32..=0.5,
            Some(Proof::NoWin) => 0.0..=0.5,
            _ => 0.0..=1.0,
        };
        match allowed.contains(&estimate) {
            true => Ok(Self { proof, estimate, searched }),
            false => Err(format!(
                "the estimate must be from {} to {}, not {estimate}",
                allowed.start(),
                allowed.end()
            )),
        }
    }
}

impl Score {
    /// What has been proven, if anything.
    pub fn proof(&self) -> Option<Proof> {
        self.proof
    }

    /// The expected share of the game, from 0 to 1. A draw is shared equally.
    pub fn estimate(&self) -> f32 {
        self.estimate
    }

    /// `false` for a move that was never searched, or is illegal. Its estimate then only fills
    /// the place, and says nothing about the move.
    pub fn is_searched(&self) -> bool {
        self.searched
    }

    /// `true` with a forced win, `false` once proven that there is none, and otherwise `None`.
    pub fn can_win(&self) -> Option<bool> {
        match self.proof? {
            Proof::Win { .. } => Some(true),
            Proof::Loss { .. } | Proof::Draw | Proof::NoWin => Some(false),
            Proof::NoLoss => None,
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let distance = |plies, exact| {
            let unit = if plies == 1 { "ply" } else { "plies" };
            format!("{} {plies} {unit}", if exact { "in" } else { "within" })
        };
        match *self {
            Self::Win { plies, exact } => f.pad(&format!("wins {}", distance(plies, exact))),
            Self::Loss { plies, exact } => f.pad(&format!("loses {}", distance(plies, exact))),
            Self::Draw => f.pad("draws"),
            Self::NoWin => f.pad("cannot win"),
            Self::NoLoss => f.pad("cannot lose"),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let about = format!("about {:.0}%", self.estimate * 100.0);
        match self.proof {
            Some(bound @ (Proof::NoWin | Proof::NoLoss)) if self.searched => {
                f.pad(&format!("{bound}, {about}"))
            }
            Some(proof) => proof.fmt(f),
            None => f.pad(if self.searched { &about } else { "not searched" }),
        }
    }
}
