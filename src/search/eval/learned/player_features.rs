//! The input features of a player, beside those of their move slots.

use super::feature_table::FeatureTable;
use super::move_slot::{RUN_CLASSES, run_class};
use super::strength::MOST_LACKING;
use crate::rules::{PlayerId, Surface};
use crate::search::position::{Position, block_due};

/// How somebody plays, as far as the opponent model tells. The strongest comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PlayerType {
    /// As the engine does.
    #[default]
    Searching,
    /// By the cell heuristic, and blocks every threat.
    EarlyBlocker,
    /// The same, but blocks only when the players in between are too few.
    LateBlocker,
    /// At random.
    RandomMover,
}

impl PlayerType {
    pub const ALL: [Self; 4] =
        [Self::Searching, Self::EarlyBlocker, Self::LateBlocker, Self::RandomMover];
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

/// Numbers of players are told apart up to this.
pub(super) const CROWD: usize = 8;

const WAIT: FeatureTable<2> = FeatureTable::START.then([CROWD - 1, CROWD]);
const PLAYER_TYPE: FeatureTable<2> = WAIT.then([Role::COUNT, PlayerType::ALL.len()]);
/// The first is for a player who can't win.
const NEEDED: FeatureTable<2> = PLAYER_TYPE.then([3, MOST_LACKING]);
const RUN: FeatureTable<1> = NEEDED.then([RUN_CLASSES]);
const VARIANT: FeatureTable<2> = RUN.then([2, 2]);
const TURN: FeatureTable<2> = VARIANT.then([4, 4]);
const EMPTY_CELLS: FeatureTable<1> = TURN.then([20]);
const LEFT_OVER: FeatureTable<2> = EMPTY_CELLS.then([4, 5]);
const URGENCY: FeatureTable<2> = LEFT_OVER.then([PlayerType::ALL.len(), 4]);
pub(crate) const PLAYER_FEATURES: usize = URGENCY.end();

/// The mover's features also describe the game as a whole.
#[inline]
pub(crate) fn for_each_feature(
    position: &Position,
    player: PlayerId,
    player_type: PlayerType,
    mut visit: impl FnMut(usize),
) {
    let (rules, game) = (position.rules(), position.game());
    let (players, wait) = (rules.players(), game.turn_order().wait(position.mover(), player));
    visit(WAIT.at([players - 2, wait]));
    visit(PLAYER_TYPE.at([Role::of(position, wait) as usize, player_type as usize]));
    visit(NEEDED.at([wait, position.pieces_needed(player).unwrap_or(0)]));
    if wait == 0 {
        let (empties, urgency) = (game.empty_cells(), block_due(position));
        visit(RUN.at([run_class(rules)]));
        visit(VARIANT.at([rules.is_exact().into(), (rules.surface() != Surface::Flat).into()]));
        visit(TURN.at([rules.stones() - 1, game.to_place() - 1]));
        visit(EMPTY_CELLS.at([(empties as u64).pow(2).ilog2() as usize]));
        visit(LEFT_OVER.at([players - 2, empties % players]));
        visit(
            URGENCY
                .at([player_type as usize, urgency.map_or(0, |(_, urgency)| urgency as usize + 1)]),
        );
    }
}
