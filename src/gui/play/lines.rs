//! The analysis board's lines of play: the game, and the side lines that have been tried.

use iced::widget::{column, text};
use iced::{Center, Element, Task};

use super::{Message, Play};
use crate::gui::parts::{card, cycle, faint};
use crate::gui::style::Emphasis;
use crate::gui::tool::{arrows, stepper};
use crate::rules::{Cell, shared_plies};

pub(super) const HEIGHT: f32 = 44.0;

pub(super) struct Lines {
    /// Each from the start. The first is the game, which never changes.
    all: Vec<Vec<Cell>>,
    current: usize,
}

impl Lines {
    pub fn new(game: &[Cell]) -> Self {
        Self { all: vec![game.to_vec()], current: 0 }
    }

    pub fn is_on_game(&self) -> bool {
        self.current == 0
    }

    pub fn has_side_lines(&self) -> bool {
        self.all.len() > 1
    }

    fn line(&self) -> &[Cell] {
        &self.all[self.current]
    }

    /// The moves that the current line has in common with the game.
    fn fork(&self) -> usize {
        shared_plies(&self.all[0], self.line())
    }

    /// Goes to a line that begins with these moves, or makes one.
    fn enter(&mut self, moves: Vec<Cell>) {
        let known = [self.current].into_iter().chain(0..self.all.len());
        match known.into_iter().find(|&index| self.all[index].starts_with(&moves)) {
            Some(index) => self.current = index,
            None if !self.is_on_game() && moves.starts_with(self.line()) => {
                self.all[self.current] = moves
            }
            None => {
                self.current = self.all.len();
                self.all.push(moves);
            }
        }
    }

    /// Takes the last move off a side line, and returns how many are left.
    fn shorten(&mut self) -> usize {
        let mut moves = self.all.remove(self.current);
        moves.pop();
        let plies = moves.len();
        self.current = 0;
        self.enter(moves);
        plies
    }
}

impl Play {
    pub(super) fn try_move(&mut self, cell: Cell) -> Task<Message> {
        let moves = [self.shown().history(), &[cell]].concat();
        self.change_lines(|lines| {
            let plies = moves.len();
            lines.enter(moves);
            plies
        })
    }

    pub(super) fn shorten_line(&mut self) -> Task<Message> {
        self.change_lines(Lines::shorten)
    }

    /// Shows another line where it leaves the game, or the game where that was left.
    pub(super) fn change_line(&mut self, by: isize) -> Task<Message> {
        if !self.lines.as_ref().is_some_and(Lines::has_side_lines) {
            return Task::none();
        }
        self.change_lines(|lines| {
            let left_at = lines.fork();
            lines.current = cycle(0..lines.all.len(), Some(lines.current), by);
            if lines.is_on_game() { left_at } else { lines.fork() + 1 }
        })
    }

    /// The change returns the number of moves to show.
    fn change_lines(&mut self, change: impl FnOnce(&mut Lines) -> usize) -> Task<Message> {
        let Some(lines) = &mut self.lines else { return Task::none() };
        let ply = change(lines);
        if lines.line() != self.session.game().history() {
            self.session.follow(lines.line());
            self.review = None;
        }
        self.show(ply)
    }

    pub(super) fn lines_card<'a>(&self, lines: &Lines) -> Element<'a, Message> {
        let (placement, others) = (self.shown().rules().placement(), lines.all.len() - 1);
        let (name, about) = match lines.line().get(lines.fork()).filter(|_| !lines.is_on_game()) {
            None => ("The game".to_owned(), format!("Side lines: {others}")),
            Some(&cell) => (
                format!("Side line {} of {others}", lines.current),
                format!("Move {} is {}", lines.fork() + 1, placement.move_to(cell).in_words()),
            ),
        };
        let arrows = arrows(Message::ChangeLine)
            .map(|it| it.tip("Another line", "Tab").emphasis(Emphasis::Flat));
        let words = column![text(name), faint(about).size(12)].align_x(Center);
        card(stepper(arrows, words, HEIGHT)).padding(0).into()
    }
}
