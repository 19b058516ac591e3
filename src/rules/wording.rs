//! The rules in a newcomer's words.

use super::{Cell, Game, Move, Placement, Rules, Surface};

impl Rules {
    /// What people call a column, which code counts from 0: its number under gravity, and its letters
    /// with free placement.
    ///
    /// ```
    /// use inarow::{Placement, Rules};
    ///
    /// assert_eq!(Rules::default().column_label(2), "3");
    /// assert_eq!(Rules::default().with_placement(Placement::Free).column_label(2), "c");
    /// ```
    pub fn column_label(&self, column: usize) -> String {
        match self.placement() {
            Placement::Gravity => Move::drop(column).to_string(),
            Placement::Free => Cell::new(column, 0).column_letters(),
        }
    }

    /// "4 in a row", or "exactly 5 in a row".
    pub fn run_in_words(&self) -> String {
        format!("{}{} in a row", if self.is_exact() { "exactly " } else { "" }, self.connect())
    }
}

impl Move {
    /// "column 4", or "h8".
    pub fn in_words(self) -> String {
        if self.cell().is_some() { self.to_string() } else { format!("column {self}") }
    }
}

impl Game {
    /// Tells a newcomer how this game is played, in a sentence or a few. The wording may change.
    ///
    /// ```
    /// assert_eq!(
    ///     inarow::Game::default().how_to_play(),
    ///     "Take turns to drop a piece into a column, and the first with 4 in a row wins."
    /// );
    /// ```
    pub fn how_to_play(&self) -> String {
        let rules = self.rules();
        let mut pieces = match rules.stones() {
            1 => "a piece".to_owned(),
            stones => format!("{stones} pieces"),
        };
        if self.opening_turn() != rules.stones() {
            pieces += &format!(" ({} in the first turn)", self.opening_turn());
        }
        let turn = match rules.placement() {
            Placement::Gravity if rules.stones() == 1 => format!("drop {pieces} into a column"),
            Placement::Gravity => format!("drop {pieces} into any columns"),
            Placement::Free => format!("put {pieces} anywhere"),
        };
        let end = match rules.is_misere() {
            true => format!("whoever makes {} loses", rules.run_in_words()),
            false => format!("the first with {} wins", rules.run_in_words()),
        };
        let longer = if rules.is_exact() { ": a longer run doesn't count" } else { "" };
        let edges = match rules.surface() {
            Surface::Flat => "",
            Surface::Cylinder => " The left and right edges join, so a run can go round.",
            Surface::Torus => " Opposite edges join, so a run can go round.",
        };
        let fouls = match rules.is_renju() {
            true => {
                " Player 1 loses by making two open threes, two fours, or six or more in a row, unless that move makes exactly five."
            }
            false => "",
        };
        let blocks = self.blocks().count();
        let given = if self.starting_squares().len() > blocks {
            " The pieces that are there at the start count too."
        } else {
            ""
        };
        let blocked = if blocks > 0 { " No run goes through a block." } else { "" };
        format!("Take turns to {turn}, and {end}{longer}.{fouls}{edges}{given}{blocked}")
    }

    /// The turns that whoever makes the last of so many more moves has until then, that one included.
    pub fn turns_in(&self, plies: usize) -> usize {
        let later = self.ply() + 1..self.ply() + plies;
        let changes = later.filter(|&ply| self.mover_at(ply) != self.mover_at(ply - 1));
        (1 + changes.count()).div_ceil(self.rules().players())
    }

    /// How many pieces the first turn has. From a start, that need not be the rules' number.
    pub fn opening_turn(&self) -> usize {
        (0..).take_while(|&ply| self.mover_at(ply) == self.mover_at(0)).count()
    }
}
