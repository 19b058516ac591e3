use std::fmt;

/// What is certain for one player.
///
/// A win holds whatever the others play. A loss holds if the one who can force it does so:
/// it never rests on a third player's choice. `plies` counts to the end of the game, and
/// includes the move being scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// The worth of a move to the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub(super) proof: Option<Proof>,
    pub(super) estimate: f32,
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

    /// `true` with a forced win, `false` once proven that there is none, and otherwise `None`.
    pub fn can_win(&self) -> Option<bool> {
        match self.proof? {
            Proof::Win { .. } => Some(true),
            Proof::Loss { .. } | Proof::Draw | Proof::NoWin => Some(false),
            Proof::NoLoss => None,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let distance = |plies, exact| {
            let unit = if plies == 1 { "ply" } else { "plies" };
            format!("{} {plies} {unit}", if exact { "in" } else { "within" })
        };
        let percent = self.estimate * 100.0;
        f.pad(&match self.proof {
            Some(Proof::Win { plies, exact }) => format!("wins {}", distance(plies, exact)),
            Some(Proof::Loss { plies, exact }) => format!("loses {}", distance(plies, exact)),
            Some(Proof::Draw) => "draws".to_owned(),
            Some(Proof::NoWin) => format!("cannot win, about {percent:.0}%"),
            Some(Proof::NoLoss) => format!("cannot lose, about {percent:.0}%"),
            None => format!("about {percent:.0}%"),
        })
    }
}
