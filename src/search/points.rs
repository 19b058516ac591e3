//! The solver's and the books' scores, and what is known of one.

use crate::rules::Rules;

/// For the player to move: 0 for a draw, `1 + (cells still empty at the end) / 2` for a win, and the
/// negative for a loss.
///
/// That tells the game's last ply only where two players alternate. In a crowd, where a turn
/// can have several pieces, or where a foul can end the game, the cells are not halved.
pub(crate) type Points = i32;

/// How many lengths of a game share a score, of which at most one can come about.
#[inline]
pub(crate) fn values_per_point(rules: Rules) -> i32 {
    if rules.longest_turn() == 1 && rules.players() == 2 && !rules.is_renju() { 2 } else { 1 }
}

/// The score for winning with the next move, when this many cells are empty and the players alternate.
#[inline]
pub(crate) fn win_now(empties: i32) -> Points {
    (empties + 1).max(0) / 2
}

/// Roughly how deep a test can go before the goal is out of reach.
#[inline]
pub(crate) fn plies_to_go(empties: i32, goal: Points) -> i32 {
    empties + 1 - (2 * goal - 1).abs()
}

/// The scores that are still possible, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub low: Points,
    pub high: Points,
}

impl Range {
    pub const ALL: Self = Self { low: -Points::MAX, high: Points::MAX };
    /// As a window, it asks only who wins.
    pub const WEAK: Self = Self { low: -1, high: 1 };

    /// The same for the other player.
    pub fn reversed(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    /// The same across a move, after which the other side may or may not be to move.
    #[inline]
    pub fn across_move(self, changes_side: bool) -> Self {
        if changes_side { self.reversed() } else { self }
    }

    /// As a window, it asks only whether a score is reached.
    pub fn reaching(points: Points) -> Self {
        Self { low: points - 1, high: points }
    }

    pub fn exactly(points: Points) -> Self {
        Self { low: points, high: points }
    }

    pub fn contains(self, points: Points) -> bool {
        (self.low..=self.high).contains(&points)
    }

    pub fn is_exact(self) -> bool {
        self.low == self.high
    }
}
