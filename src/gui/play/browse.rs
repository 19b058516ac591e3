//! Looking round a game without changing it: earlier positions, the review's lessons, and far-off cells.

use iced::Task;

use super::{Lesson, Message, Play, Review};
use crate::gui::history::latest_of;
use crate::rules::{Cell, Move, PlayerId, Replay};

impl Play {
    pub(super) fn show(&mut self, ply: usize) -> Task<Message> {
        let (game, earlier) = (self.session.game(), self.earlier.take());
        self.earlier = (ply < game.ply()).then(|| {
            let mut position = earlier.unwrap_or_else(|| game.clone());
            position.replay(&game.history()[..ply]);
            position
        });
        self.reveal_lesson();
        (self.remark, self.question, self.urgent) = (None, None, self.urgent_threat());
        self.analyse()
    }

    pub(super) fn scroll(&mut self, lines: f32) -> Task<Message> {
        let steps = self.wheel - lines;
        self.wheel = steps.fract();
        match steps as isize {
            0 => Task::none(),
            steps => self.show(self.shown().ply().saturating_add_signed(steps)),
        }
    }

    pub(super) fn start_review(&mut self) -> Task<Message> {
        let (review, task) = Review::start(&self.session);
        self.review = Some(review);
        task.map(Message::Reviewed)
    }

    pub(super) fn next_mistake(&self) -> Option<usize> {
        self.review.as_ref()?.mistake_after(self.shown().ply())
    }

    /// The review's mistake in the position on the board.
    pub(super) fn lesson(&self) -> Option<&Lesson> {
        self.review.as_ref()?.lesson_at(self.shown().ply())
    }

    pub(super) fn answer_lesson(&mut self, attempt: Option<Move>) {
        let ply = self.shown().ply();
        self.review.iter_mut().for_each(|review| review.answer(ply, attempt));
        self.reveal_lesson();
    }

    fn reveal_lesson(&mut self) {
        let mv = self.lesson().map(|lesson| lesson.answer().unwrap_or(lesson.mistake.played()));
        self.camera.reveal(mv.and_then(|mv| self.shown().landing(mv).ok()).unwrap_or(self.focus()));
    }

    pub(super) fn aim_at_hint(&mut self) {
        self.go_to(
            self.analyst.given_hint().and_then(|hint| self.shown().landing(hint.best()).ok()),
        );
    }

    pub(super) fn find_next(&mut self) {
        let last = self.found.unwrap_or(self.shown().turn());
        self.find_latest(self.shown().rules().turn_order().after(last));
    }

    pub(super) fn find_latest(&mut self, player: PlayerId) {
        self.found = Some(player);
        self.go_to(latest_of(self.shown(), player));
    }

    pub(super) fn go_to(&mut self, cell: Option<Cell>) {
        if let Some(cell) = cell {
            self.aim.point_at(cell);
            self.camera.reveal(cell);
        }
    }
}
