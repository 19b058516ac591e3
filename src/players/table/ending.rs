use crate::rules::{Outcome, PlayerId, Rules};

/// How a game at a [`Table`](crate::Table) has ended, where the board didn't end it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// This player gave up.
    Resigned(PlayerId),
    /// This player's clock ran out.
    OutOfTime(PlayerId),
    /// All the players agreed on a draw.
    DrawAgreed,
}

impl Ending {
    /// The player who has lost by it.
    pub fn loser(self) -> Option<PlayerId> {
        match self {
            Self::Resigned(player) | Self::OutOfTime(player) => Some(player),
            Self::DrawAgreed => None,
        }
    }

    /// A loser's one rival wins. Several rivals draw among themselves.
    pub(crate) fn outcome(self, rules: Rules) -> Outcome {
        let loser = self.loser().filter(|_| rules.players() == 2);
        loser.map_or(Outcome::Draw, |loser| Outcome::Won(rules.turn_order().after(loser)))
    }
}
