//! What lies on the board.

use crate::{Cell, Diagram, Game, Rules, Square};

#[derive(Clone, Copy)]
pub(in crate::gui) enum Subject<'a> {
    Game(&'a Game),
    /// A position that is being edited, and may make no game yet.
    Diagram(Rules, &'a Diagram),
}

impl<'a> Subject<'a> {
    pub fn game(self) -> Option<&'a Game> {
        match self {
            Self::Game(game) => Some(game),
            Self::Diagram(..) => None,
        }
    }

    pub fn rules(self) -> Rules {
        match self {
            Self::Game(game) => game.rules(),
            Self::Diagram(rules, _) => rules,
        }
    }

    #[inline]
    pub fn square(self, cell: Cell) -> Square {
        match self {
            Self::Game(game) => game.square(cell),
            Self::Diagram(_, diagram) => diagram.get(cell),
        }
    }

    /// What was there before the moves.
    pub fn start(self) -> Option<&'a Diagram> {
        match self {
            Self::Game(game) => game.start(),
            Self::Diagram(_, diagram) => Some(diagram),
        }
    }

    pub fn moves(self) -> &'a [Cell] {
        self.game().map_or(&[], Game::history)
    }
}
