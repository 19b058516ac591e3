//! Aiming and playing by keyboard.

use iced::Task;

use super::{Lesson, Message, Play};
use crate::gui::keys::{Key, Press};
use crate::gui::parts::sentence;
use crate::players::TurnError;
use crate::rules::{Cell, Placement};

impl Play {
    pub(super) fn is_free(&self) -> bool {
        self.shown().rules().placement() == Placement::Free
    }

    pub(super) fn press(&mut self, Press { key, repeat }: Press) -> Task<Message> {
        let drops = matches!(key, Key::Arrow(0, ..0)) && !self.is_free();
        // Holding a key down aims, pans or erases. It never plays a second move.
        if repeat && (drops || !matches!(key, Key::Arrow(..) | Key::Pan(..) | Key::Backspace)) {
            return Task::none();
        }
        match key {
            Key::Digit(digit) if !self.is_free() && self.shown().rules().width() <= 9 => {
                return self.play_at(Cell::new(usize::from(digit).wrapping_sub(1), 0));
            }
            Key::Digit(digit) => self.aim.type_digit(digit),
            Key::Backspace => self.aim.erase_digit(),
            Key::Escape if self.aim.typed().is_empty() && self.earlier.is_some() => {
                return self.show(usize::MAX);
            }
            Key::Escape => self.aim.clear_typed(),
            Key::Enter | Key::Space => return self.confirm(),
            Key::Arrow(..) if drops => return self.confirm(),
            Key::Arrow(right, up) => self.aim.shift(right, up),
            Key::Pan(right, up) => {
                self.camera.pan(right, up);
                return Task::none();
            }
            _ => return Task::none(),
        }
        self.remark = None;
        // A first digit would fling the view to the far left on the way to its column.
        if self.aim.typed().len() != 1 {
            self.camera.reveal(self.landing().unwrap_or(self.focus()));
        }
        Task::none()
    }

    fn confirm(&mut self) -> Task<Message> {
        let rules = self.shown().rules();
        match self.aim.typed_cell() {
            Some(cell) if self.is_free() => {
                self.aim.point_at(cell);
                self.camera.reveal(self.aim.cell());
                let width = rules.width();
                self.remark =
                    (!rules.contains(cell)).then(|| format!("Columns go from 1 to {width}."));
                Task::none()
            }
            typed => {
                let task = self.play_at(typed.unwrap_or(self.aim.cell()));
                self.camera.reveal(self.focus());
                task
            }
        }
    }

    /// A person's move in an earlier position plays on from there, unless the review has asked for it.
    pub(super) fn play_at(&mut self, cell: Cell) -> Task<Message> {
        self.aim.clear_typed();
        let (game, mv) = (self.shown(), self.shown().rules().placement().move_to(cell));
        let refusal = match game.landing(mv) {
            _ if game.outcome().is_some() => return Task::none(),
            _ if self.person_to_move().is_none() => Some(TurnError::ComputersTurn),
            landing => landing.err().map(TurnError::from),
        };
        if refusal.is_none() && self.lesson().is_some_and(Lesson::is_asked) {
            self.remark = None;
            self.answer_lesson(Some(mv));
            return Task::none();
        }
        if let Some(earlier) = self.earlier.take_if(|_| refusal.is_none()) {
            self.left = Some(self.session.branch(earlier.ply()));
        }
        self.remark = refusal.or_else(|| self.session.play(mv).err()).map(sentence);
        if self.remark.is_some() {
            return Task::none();
        }
        self.aim.point_at(cell);
        self.game_changed()
    }
}
