//! Editing by keyboard.

use iced::keyboard::key::Named;
use iced::widget::operation::{RelativeOffset, snap_to};

use super::view::PALETTE;
use super::{Editor, Message};
use crate::gui::action::Action;
use crate::gui::keys::{Key, Press};
use crate::gui::next::{Next, Request};
use crate::gui::parts::cycle;
use crate::rules::{Cell, Placement, Square};

/// For the list of keys.
pub(in crate::gui) const KEYS: [(&str, &str); 9] = [
    ("Put a player's piece", "1 to 9"),
    ("Put a block", "X"),
    ("Erase", "0, Backspace"),
    ("Choose what Enter puts", "Tab"),
    ("Who moves", "M"),
    ("Pieces left in the turn", "L"),
    ("Clear the board", "C"),
    ("Analyse, or play", "A, G"),
    ("Use it in a new game", "N"),
];

impl Editor {
    pub(super) fn press(&mut self, Press { key, repeat }: Press) -> Next<Message> {
        let action = Action::for_key(key);
        let repeats = matches!(key, Key::Arrow(..) | Key::Pan(..) | Key::Tab { .. });
        if repeat && !repeats && !action.is_some_and(Action::repeats) {
            return Next::stay();
        }
        let (rules, was_leaving) = (self.config.rules(), std::mem::take(&mut self.is_leaving));
        match key {
            Key::Escape if was_leaving || !self.sketch.can_undo() => return Request::Close.into(),
            Key::Escape => self.is_leaving = true,
            Key::Arrow(right, up) => self.step(right, up),
            Key::Pan(right, up) => self.camera.pan(right, up),
            Key::Enter | Key::Space => self.type_square(self.brush),
            Key::Digit(0) => self.type_square(Square::Empty),
            Key::Digit(digit) => {
                if let Some(player) = rules.player_ids().nth(usize::from(digit) - 1) {
                    self.type_square(Square::Piece(player));
                }
            }
            Key::Letter('x' | '#') => self.type_square(Square::Blocked),
            Key::Backspace | Key::Named(Named::Delete) => self.put(self.aim.cell(), Square::Empty),
            Key::Tab { backwards } => return self.change_brush(if backwards { -1 } else { 1 }),
            Key::Letter('c') => return self.update(Message::Clear),
            Key::Letter('m') => return self.update(Message::Mover(1)),
            Key::Letter('l') if rules.longest_turn() > 1 => {
                return self.update(Message::ToPlace(-1));
            }
            _ => return action.map_or_else(Next::stay, |action| self.act(action)),
        }
        Next::stay()
    }

    fn is_stacking(&self) -> bool {
        self.config.rules().placement() == Placement::Gravity
    }

    /// Under gravity a step to the side goes to the top of that pile, ready for its next piece.
    fn step(&mut self, right: isize, up: isize) {
        self.aim.shift(right, up);
        let (cell, top) = (self.aim.cell(), self.config.rules().height() - 1);
        self.aim_at(if right != 0 && self.is_stacking() {
            Cell::new(cell.column(), top)
        } else {
            cell
        });
        self.camera.reveal(self.aim.cell());
    }

    /// Under gravity the aim then moves up, so that a column is typed from the bottom.
    fn type_square(&mut self, square: Square) {
        let cell = self.aim.cell();
        self.brush = square;
        self.put(cell, square);
        if self.is_stacking() && square != Square::Empty {
            self.aim_at(Cell::new(cell.column(), cell.row() + 1));
        }
        self.camera.reveal(self.aim.cell());
    }

    fn change_brush(&mut self, by: isize) -> Next<Message> {
        let rules = self.config.rules();
        let brushes = rules.player_ids().map(Square::Piece).chain([Square::Blocked, Square::Empty]);
        self.brush = cycle(brushes, Some(self.brush), by);
        let Square::Piece(player) = self.brush else { return Next::stay() };
        let y = player.index() as f32 / (rules.players() - 1) as f32;
        Next::Run(snap_to(PALETTE, RelativeOffset { x: 0.0, y }))
    }
}
