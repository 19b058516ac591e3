//! What the mate search is asked.

use crate::rules::{Game, PlayerId};

/// The question is still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OutOfNodes;

/// A win for `attacker`, against all the others together, with move number `deadline` or sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Goal {
    pub attacker: PlayerId,
    pub deadline: usize,
    /// Whether each of the attacker's turns has to force the reply.
    pub(super) is_forcing: bool,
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
        Self { attacker, deadline: (game.ply() + plies).min(game.room()), is_forcing: false }
    }

    /// The same through threats alone. A yes still proves the win, and a no proves nothing.
    pub fn by_threats(self) -> Self {
        Self { is_forcing: true, ..self }
    }
}
