//! Aiming and playing, by keyboard and by pointer.

use iced::Task;

use super::{Lesson, Message, Play};
use crate::gui::action::Action;
use crate::gui::board::Gesture;
use crate::gui::keys::{Key, Press};
use crate::gui::next::{Next, Request};
use crate::gui::parts::sentence;
use crate::players::TurnError;
use crate::rules::{Cell, Placement};

impl Play {
    pub(super) fn is_free(&self) -> bool {
        self.shown().rules().placement() == Placement::Free
    }

    pub(super) fn gesture(&mut self, gesture: Gesture) -> Task<Message> {
        match gesture {
            // A nudge of the mouse must not cost a half-typed number.
            Gesture::Hovered(cell) if !self.aim.is_typing() => self.aim.point_at(cell),
            Gesture::Hovered(_) | Gesture::RightClicked(_) => {}
            Gesture::Clicked(cell) => return self.play_at(cell),
            Gesture::Shifted(shift) => self.camera.follow(shift, self.focus()),
        }
        Task::none()
    }

    pub(super) fn press(&mut self, press: Press) -> Next<Message> {
        match (press.key, Action::for_press(press)) {
            (Key::Enter | Key::Escape, _) if self.question.is_some() && !press.repeat => {
                self.answer(press.key == Key::Enter).into()
            }
            (Key::Letter(_), _) if self.aim.is_naming() => self.aim_by(press).into(),
            (Key::Escape, _) if self.aim.is_typing() => self.aim_by(press).into(),
            (Key::Escape, Some(_)) if self.lines.is_some() => Request::Close.into(),
            (Key::Escape, _) if self.earlier.is_some() => self.show(usize::MAX).into(),
            (Key::Escape, _) => self.act(Action::Decline),
            (Key::Tab { backwards }, _) => self.change_line(if backwards { -1 } else { 1 }).into(),
            (_, Some(action)) => self.act(action),
            (_, None) => self.aim_by(press).into(),
        }
    }

    fn aim_by(&mut self, Press { key, repeat }: Press) -> Task<Message> {
        let drops = matches!(key, Key::Arrow(0, ..0)) && !self.is_free();
        // Holding a key down aims, pans or erases. It never plays a second move.
        if repeat && (drops || !matches!(key, Key::Arrow(..) | Key::Pan(..) | Key::Backspace)) {
            return Task::none();
        }
        let is_direct = !self.is_free() && self.shown().rules().width() <= 9;
        match key {
            Key::Digit(digit) if is_direct && !self.aim.is_naming() => {
                return self.play_at(Cell::new(usize::from(digit).wrapping_sub(1), 0));
            }
            Key::Digit(digit) => self.aim.type_in(char::from(b'0' + digit)),
            Key::Letter('/' | ':') => self.aim.begin_name(),
            Key::Letter(letter @ 'a'..='z') if self.aim.is_naming() => self.aim.type_in(letter),
            Key::Backspace => self.aim.erase(),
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
            None if self.aim.is_naming() => {
                self.aim.clear_typed();
                self.remark = Some("A cell is a letter and a number, such as b2.".to_owned());
                Task::none()
            }
            Some(cell) if self.is_free() && self.aim.named_cell().is_none() => {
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
        if self.session.check_clock() {
            return self.game_changed();
        }
        let (game, mv) = (self.shown(), self.shown().rules().placement().move_to(cell));
        let refusal = match game.landing(mv) {
            _ if self.mover().is_none() => return Task::none(),
            _ if self.person_to_move().is_none() => Some(TurnError::ComputersTurn),
            landing => landing.err().map(TurnError::from),
        };
        if refusal.is_none() && self.lesson().is_some_and(Lesson::is_asked) {
            self.remark = None;
            self.answer_lesson(Some(mv));
            return Task::none();
        }
        if let (Ok(landing), Some(_)) = (game.landing(mv), &self.lines) {
            self.aim.point_at(cell);
            return self.try_move(landing);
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
