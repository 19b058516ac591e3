//! A game as plain text.

use std::fmt;

use super::{Cell, Game};

/// The board from the top row down, with each piece as its player's number, and then the state.
///
/// ```
/// let game = inarow::Game::from_moves(inarow::Rules::new(4, 2, 3)?, "2 2 3")?;
/// assert_eq!(game.to_string(), ". 2 . .\n. 1 1 .\nPlayer 2 to move");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, digits) = (self.rules(), self.rules().players().ilog10() as usize + 1);
        for row in (0..rules.height()).rev() {
            for column in 0..rules.width() {
                let width = digits + usize::from(column > 0);
                match self.owner(Cell::new(column, row)) {
                    Some(player) => write!(f, "{player:>width$}")?,
                    None => write!(f, "{:>width$}", ".")?,
                }
            }
            writeln!(f)?;
        }
        match self.outcome() {
            None => write!(f, "Player {} to move", self.turn()),
            Some(outcome) => write!(f, "{outcome}"),
        }
    }
}
