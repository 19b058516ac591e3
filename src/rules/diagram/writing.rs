//! Diagrams and games as plain text.

use std::fmt;

use super::{Diagram, Square};
use crate::rules::{Cell, Game};

/// `.`, `#` or the player's number.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.pad("."),
            Self::Blocked => f.pad("#"),
            Self::Piece(player) => player.fmt(f),
        }
    }
}

impl Diagram {
    /// The rows, top first. Spaces part the cells if a player's number has two digits.
    pub fn rows(&self) -> Vec<String> {
        let is_wide = |square| matches!(square, Square::Piece(player) if player.number() > 9);
        let gap = if self.squares.iter().copied().any(is_wide) { " " } else { "" };
        // Otherwise one column of such numbers would read as several.
        let end =
            if self.width == 1 && self.squares.iter().copied().all(is_wide) { "," } else { "" };
        let row =
            |row: &[Square]| Vec::from_iter(row.iter().map(Square::to_string)).join(gap) + end;
        self.squares.rchunks(self.width).map(row).collect()
    }
}

/// The rows on one line, and after them the turn if it is stated.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = self.rows().join("/");
        text.extend(self.to_move.map(|player| format!("/Player {player} to move")));
        text.extend(self.to_place.map(|pieces| format!(", {}", to_place(pieces, true))));
        f.pad(&text)
    }
}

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
                write!(f, "{:>width$}", self.square(Cell::new(column, row)))?;
            }
            writeln!(f)?;
        }
        match (self.outcome(), self.pieces_to_place_text()) {
            (Some(outcome), _) => write!(f, "{outcome}"),
            (None, Some(pieces)) => write!(f, "Player {} to move, {pieces}", self.turn()),
            (None, None) => write!(f, "Player {} to move", self.turn()),
        }
    }
}

impl Game {
    /// What is left of the turn, such as "1 more piece to place". There is nothing to say in a
    /// finished game, or where every turn is one piece.
    ///
    /// ```
    /// use inarow::{Game, Rules};
    ///
    /// let game = Game::from_moves(Rules::default().with_stones(2, 1)?, "3 4")?;
    /// assert_eq!(game.pieces_to_place_text().as_deref(), Some("1 more piece to place"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pieces_to_place_text(&self) -> Option<String> {
        let (rules, left) = (self.rules(), self.to_place());
        let has_begun = match self.ply().checked_sub(1) {
            Some(last) => self.mover_at(last) == self.turn(),
            None => left < rules.stones() && self.starting_squares().iter().any(is_piece),
        };
        (left > 0 && rules.longest_turn() > 1).then(|| to_place(left, has_begun))
    }
}

fn is_piece(&(_, square): &(Cell, Square)) -> bool {
    matches!(square, Square::Piece(_))
}

fn to_place(pieces: usize, has_begun: bool) -> String {
    let more = if has_begun { " more" } else { "" };
    format!("{pieces}{more} {} to place", if pieces == 1 { "piece" } else { "pieces" })
}
