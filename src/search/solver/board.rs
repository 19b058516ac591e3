//! What the solver's one algorithm needs from a board.

use super::transpositions::Slot;
use crate::rules::{Cell, Game};
use crate::search::points::{Points, Range, plies_to_go};

/// A move that has to be searched.
#[derive(Clone, Copy, Default)]
pub(crate) struct Child<Node> {
    pub node: Node,
    pub slot: Slot,
    /// The board's own number for the move.
    pub id: u32,
    /// Higher goes first.
    pub priority: i32,
}

/// The best that a player gets from the moves that needed no search, and by which of them.
#[derive(Clone, Copy)]
pub(crate) struct Settled {
    /// At least this if it reaches the goal, and otherwise at most this.
    pub points: Points,
    pub id: u32,
}

/// A position at the start of a search.
pub(crate) struct Start<Node> {
    pub node: Node,
    /// Exact if the player to move wins at once, or loses at once whatever they play.
    pub range: Range,
    /// A move that gets at least the range's low end.
    pub first_choice: Cell,
}

/// In every node that is expanded, the player to move cannot win in this turn and has a move that
/// doesn't lose at once.
pub(crate) trait Board: Clone + Send + 'static {
    type Node: Copy + Default + Send + Sync;

    /// How many nodes take some tens of microseconds.
    const NODES_PER_POLL: u64;

    /// Sets up an unfinished game.
    fn start(&mut self, game: &Game) -> Start<Self::Node>;

    /// Looks at each move that doesn't lose at once. It stops at one that is seen to reach the
    /// goal, and otherwise passes to `open` those that still might, with their ids, keys and
    /// rough priorities. It gives up if it takes long and `goes_on` says no.
    fn expand(
        &mut self,
        node: &Self::Node,
        goal: Points,
        open: impl FnMut(Self::Node, u32, u128, i32),
        goes_on: impl FnMut() -> bool,
    ) -> Option<Settled>;

    /// Improves the priorities of a node's children.
    fn rank(&mut self, node: &Self::Node, goal: Points, children: &mut [Child<Self::Node>]);

    /// Hears which move reached the goal, and which were searched in vain before it.
    fn learn(&mut self, _node: &Self::Node, _best: u32, _failed: impl Iterator<Item = u32>) {}

    /// The cell that a move fills.
    fn cell(&self, id: u32) -> Cell;

    /// Whether the other side moves in the children of the node that is being searched.
    #[inline]
    fn changes_side(&self) -> bool {
        true
    }

    /// Roughly how deep a test can go before the goal is out of reach.
    #[inline]
    fn plies_to_go(&self, empties: i32, goal: Points) -> i32 {
        plies_to_go(empties, goal)
    }

    /// Called around the search of a child, for boards that change in place.
    fn enter(&mut self, _child: &Self::Node) {}

    fn leave(&mut self) {}
}
