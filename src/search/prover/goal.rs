//! What the prover is asked.

use crate::rules::{Game, PlayerId};

/// The question is still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfNodes;

/// A win for `attacker`, against all the others together, with move number `last_ply` or sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Goal {
    pub attacker: PlayerId,
    pub last_ply: usize,
    /// If the attacker may play only threats, the depth that is left for them.
    pub(super) threats: Option<u32>,
}

impl Goal {
    /// A win within this many of the attacker's turns, a turn under way included. In misère it
    /// comes with the reply to the last.
    pub fn within(turns: usize, attacker: PlayerId, game: &Game) -> Self {
        let (rules, is_mover) = (game.rules(), game.turn() == attacker);
        let first = if is_mover { game.to_place() } else { rules.stones() };
        let plies = match (turns, rules.is_misere()) {
            (0, true) if !is_mover => game.to_place(),
            (0, _) => 0,
            (_, is_misere) => {
                game.plies_to_place(attacker, first + (turns - 1) * rules.stones())
                    + usize::from(is_misere) * rules.stones()
            }
        };
        Self::within_plies(plies, attacker, game)
    }

    pub fn within_plies(plies: usize, attacker: PlayerId, game: &Game) -> Self {
        Self { attacker, last_ply: game.ply() + plies.min(game.empty_cells()), threats: None }
    }

    /// The same through threats alone. A yes still proves the win, and a no proves nothing.
    pub fn by_threats(self) -> Self {
        Self { threats: Some(u32::MAX), ..self }
    }

    pub(super) fn deepest(self) -> Self {
        Self { threats: self.threats.map(|_| u32::MAX), ..self }
    }
}
