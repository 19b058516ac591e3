//! A proven line on the board, one step at a time, with the coach's words on each.

use crate::{Cell, Coach, Game, Move, Step};

pub(super) struct Walkthrough {
    /// The position after the step on show.
    pub game: Game,
    start: usize,
    line: Vec<Move>,
    steps: Vec<Step>,
    index: usize,
}

impl Walkthrough {
    /// At its first step, if the line has a move.
    pub fn new(coach: &Coach, game: &Game, line: &[Move]) -> Option<Self> {
        let (start, steps) = (game.ply(), coach.steps(game, line));
        let mut it = Self { game: game.clone(), start, line: line.to_vec(), steps, index: 0 };
        it.go_to(0).then_some(it)
    }

    /// Returns whether there is a step that way.
    pub fn step(&mut self, by: isize) -> bool {
        self.index.checked_add_signed(by).is_some_and(|index| self.go_to(index))
    }

    fn go_to(&mut self, index: usize) -> bool {
        let Some(step) = self.steps.get(index) else { return false };
        (self.index, self.game) = (index, self.game.at_ply(self.start));
        self.line[..step.plies()].iter().for_each(|&mv| _ = self.game.play(mv));
        true
    }

    pub fn is_at_end(&self) -> bool {
        self.index + 1 == self.steps.len()
    }

    pub fn title(&self) -> String {
        format!("Step {} of {}", self.index + 1, self.steps.len())
    }

    pub fn words(&self) -> &str {
        self.steps[self.index].text()
    }

    pub fn cells(&self) -> &[Cell] {
        self.steps[self.index].cells()
    }

    /// The last piece.
    pub fn focus(&self) -> Option<Cell> {
        self.game.history().last().copied()
    }
}
