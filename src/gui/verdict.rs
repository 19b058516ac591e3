//! A score as the window shows it.

use iced::Color;

use super::style::Colors;
use crate::search::{Proof, Score};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Verdict {
    pub proof: Option<Proof>,
    /// The expected share of the game.
    pub share: f32,
    players: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    Terse,
    Short,
    Full,
}

impl Verdict {
    pub fn new(score: Score, players: usize) -> Self {
        Self { proof: score.proof(), share: score.estimate(), players }
    }

    /// With two players, the verdict on the move that led to a position with this one.
    pub fn for_last_move(self) -> Self {
        let proof = self.proof.map(|proof| match proof {
            Proof::Win { plies, exact } => Proof::Loss { plies: plies + 1, exact },
            Proof::Loss { plies, exact } => Proof::Win { plies: plies + 1, exact },
            Proof::Draw => Proof::Draw,
            Proof::NoWin => Proof::NoLoss,
            Proof::NoLoss => Proof::NoWin,
        });
        Self { proof, share: 1.0 - self.share, ..self }
    }

    pub fn fair_share(self) -> f32 {
        1.0 / self.players as f32
    }

    /// The worst and the best result that it leaves open: -1 a loss, 0 a draw and 1 a win.
    pub fn results(self) -> (i8, i8) {
        match self.proof {
            Some(Proof::Win { .. }) => (1, 1),
            Some(Proof::Loss { .. }) => (-1, -1),
            Some(Proof::Draw) => (0, 0),
            Some(Proof::NoWin) => (-1, 0),
            Some(Proof::NoLoss) => (0, 1),
            None => (-1, 1),
        }
    }

    /// Only a settled result has a colour.
    pub fn color(self, colors: Colors) -> Option<Color> {
        match self.results() {
            (1, 1) => Some(colors.good),
            (0, 0) => Some(colors.faint_ink),
            (-1, -1) => Some(colors.bad),
            _ => None,
        }
    }

    /// A distance counts the winner's moves.
    pub fn text(self, length: Length) -> String {
        let (moves, percent) =
            (|plies: usize| plies.div_ceil(self.players), (self.share * 100.0).clamp(1.0, 99.0));
        match (self.proof, length) {
            (Some(Proof::Win { plies, .. }), Length::Full) => format!("wins in {}", moves(plies)),
            (Some(Proof::Loss { plies, .. }), Length::Full) => {
                format!("loses in {}", moves(plies - 1))
            }
            (Some(Proof::Draw), Length::Full) => "draws".to_owned(),
            (Some(Proof::Win { plies, .. }), _) => format!("W{}", moves(plies)),
            (Some(Proof::Loss { plies, .. }), _) => format!("L{}", moves(plies - 1)),
            (Some(Proof::Draw), _) => "=".to_owned(),
            (_, Length::Full) => format!("about {percent:.0}%"),
            (_, Length::Short) => format!("{percent:.0}%"),
            (_, Length::Terse) => format!("{percent:.0}"),
        }
    }
}
