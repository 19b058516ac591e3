//! A score as the window shows it.

use iced::Color;

use super::style::Colors;
use crate::{Game, Proof, Score};

/// Beside smaller cells than these, a score is cut short.
pub(super) const SMALLEST_SPELLED: f32 = 72.0;
/// Below this it is only a dot.
pub(super) const SMALLEST_WRITTEN: f32 = 18.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Verdict {
    pub proof: Option<Proof>,
    /// The expected share of the game.
    pub share: f32,
    /// To a proven end, in turns of the player who completes the run.
    distance: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    Terse,
    Short,
    Full,
}

impl Verdict {
    /// The score of a move in this position.
    pub fn new(score: Score, game: &Game) -> Self {
        let plies = match score.proof() {
            Some(Proof::Win { plies, .. } | Proof::Loss { plies, .. }) => plies,
            _ => 0,
        };
        Self { proof: score.proof(), share: score.estimate(), distance: game.turns_in(plies) }
    }

    pub fn is_decisive(self) -> bool {
        matches!(self.proof, Some(Proof::Win { .. } | Proof::Loss { .. }))
    }

    /// Only a settled result has a colour.
    pub fn color(self, colors: Colors) -> Option<Color> {
        match self.proof? {
            Proof::Win { .. } => Some(colors.good),
            Proof::Draw => Some(colors.faint_ink),
            Proof::Loss { .. } => Some(colors.bad),
            _ => None,
        }
    }

    pub fn text(self, length: Length) -> String {
        let (distance, percent) = (self.distance, (self.share * 100.0).clamp(1.0, 99.0));
        match (self.proof, length) {
            (Some(Proof::Win { .. }), Length::Full) => format!("wins in {distance}"),
            (Some(Proof::Loss { .. }), Length::Full) => format!("loses in {distance}"),
            (Some(Proof::Draw), Length::Full) => "draws".to_owned(),
            (Some(Proof::Win { .. }), _) => format!("W{distance}"),
            (Some(Proof::Loss { .. }), _) => format!("L{distance}"),
            (Some(Proof::Draw), _) => "=".to_owned(),
            (_, Length::Full) => format!("about {percent:.0}%"),
            (_, Length::Short) => format!("{percent:.0}%"),
            (_, Length::Terse) => format!("{percent:.0}"),
        }
    }
}
