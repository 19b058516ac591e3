//! What the network is shown of a player, beside their sites.

use super::rows::Rows;
use super::site::{RUN_CLASSES, run_class};
use super::strength::MOST_LACKING;
use crate::rules::{PlayerId, Surface};
use crate::search::position::{Position, block_due};

/// How somebody plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    /// As the engine does.
    #[default]
    Searching,
    /// On the most promising lines, and blocks every threat.
    Eager,
    /// The same, but blocks only when the players in between are too few.
    Patient,
    /// At random.
    Aimless,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::Searching, Self::Eager, Self::Patient, Self::Aimless];
}

/// A player's place in the order of turns. Each has weights of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// With one piece left to place.
    Mover,
    LongMover,
    Next,
    Later,
    Last,
}

impl Role {
    pub const COUNT: usize = 5;

    pub fn of(position: &Position, wait: usize) -> Self {
        match wait {
            0 if position.game().ends_turn() => Self::Mover,
            0 => Self::LongMover,
            1 => Self::Next,
            _ if wait + 1 < position.rules().players() => Self::Later,
            _ => Self::Last,
        }
    }
}

/// Tables are told apart up to this many players.
pub(super) const CROWD: usize = 8;

const WAIT: Rows<2> = Rows::START.then([CROWD - 1, CROWD]);
const STYLE: Rows<2> = WAIT.then([Role::COUNT, Style::ALL.len()]);
/// The first is for a player who can't win.
const NEEDED: Rows<2> = STYLE.then([3, MOST_LACKING]);
const RUN: Rows<1> = NEEDED.then([RUN_CLASSES]);
const VARIANT: Rows<2> = RUN.then([2, 2]);
const TURN: Rows<2> = VARIANT.then([4, 4]);
const EMPTY_CELLS: Rows<1> = TURN.then([20]);
const LEFT_OVER: Rows<2> = EMPTY_CELLS.then([4, 5]);
const URGENCY: Rows<2> = LEFT_OVER.then([Style::ALL.len(), 4]);
pub(crate) const SEAT_ROWS: usize = URGENCY.end();

/// The mover's rows also tell of the game as a whole.
#[inline]
pub(crate) fn for_each_row(
    position: &Position,
    player: PlayerId,
    style: Style,
    mut visit: impl FnMut(usize),
) {
    let (rules, game) = (position.rules(), position.game());
    let (players, wait) = (rules.players(), game.turn_order().wait(position.mover(), player));
    visit(WAIT.at([players - 2, wait]));
    visit(STYLE.at([Role::of(position, wait) as usize, style as usize]));
    visit(NEEDED.at([wait, position.pieces_needed(player).unwrap_or(0)]));
    if wait == 0 {
        let (empties, urgency) = (game.empty_cells(), block_due(position));
        visit(RUN.at([run_class(rules)]));
        visit(VARIANT.at([rules.is_exact().into(), (rules.surface() != Surface::Flat).into()]));
        visit(TURN.at([rules.stones() - 1, game.to_place() - 1]));
        visit(EMPTY_CELLS.at([(empties as u64).pow(2).ilog2() as usize]));
        visit(LEFT_OVER.at([players - 2, empties % players]));
        visit(URGENCY.at([style as usize, urgency.map_or(0, |(_, urgency)| urgency as usize + 1)]));
    }
}
