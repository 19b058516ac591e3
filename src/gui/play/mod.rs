//! The game screen's state, and what each message does to it.

mod analyst;
mod input;
mod levels;
mod move_list;
mod pace;
mod panel;
pub(super) mod puzzles;
mod review;
mod scene;
mod session;
mod spinner;
mod view;
mod words;

use std::cell::RefCell;

use iced::Task;

use super::action::Action;
use super::aim::Aim;
use super::background::Report;
use super::board::{Camera, Gesture, Shift};
use super::history::latest_of;
use super::keys::Press;
use super::parts::sentence;
use crate::coach;
use crate::players::{Level, Reply, TurnError};
use crate::rules::{Cell, Game, Move, PlayerId, Replay};
use crate::search::position::Position;
use analyst::{Analyst, Finding, Hint};
use pace::Pace;
use review::{Lesson, Progress, Review};
pub(super) use session::Session;

pub(super) struct Play {
    pub session: Session,
    /// A game that has just been left, for the window to offer back.
    pub left: Option<Session>,
    pub camera: Camera,
    /// An earlier position, while it is on show in place of the game.
    earlier: Option<Game>,
    aim: Aim,
    /// Why the last input did nothing.
    remark: Option<String>,
    pace: Pace,
    analyst: Analyst,
    review: Option<Review>,
    /// Follows the board only while threats are on show.
    threats: RefCell<Position>,
    /// Whose latest move was last looked for.
    found: Option<PlayerId>,
    /// The part of a step that the wheel has turned over the move list.
    wheel: f32,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Act(Action),
    Pressed(Press),
    Board(Gesture),
    /// Shows the position after this many moves.
    Show(usize),
    /// The wheel has turned this many lines over the move list.
    Scrolled(f32),
    FindLatest(PlayerId),
    Replied(Reply),
    Analysed(Finding),
    Hinted(Report<coach::Hint>),
    Reviewed(Report<Progress>),
    /// The computers are to play at this level.
    Level(Level),
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl Play {
    pub fn new(session: Session) -> (Self, Task<Message>) {
        let rules = session.config().rules();
        let mut play = Self {
            session,
            left: None,
            camera: Camera::whole(rules, 1.0),
            earlier: None,
            aim: Aim::new(rules),
            remark: None,
            pace: Pace::default(),
            analyst: Analyst::default(),
            review: None,
            threats: RefCell::default(),
            found: None,
            wheel: 0.0,
        };
        let task = play.open(true);
        (play, task)
    }

    /// Puts another game on the board.
    pub fn replace(&mut self, session: Session) -> Task<Message> {
        let mut old = std::mem::replace(&mut self.session, session);
        old.interrupt();
        let has_new_board = old.game().origin() != self.session.game().origin();
        let is_lost = |old: &Session| has_new_board || old.game().ply() > 0;
        self.left = Some(old)
            .filter(|old| old.is_worth_keeping() && old.game().outcome().is_none())
            .filter(is_lost);
        self.open(has_new_board)
    }

    fn open(&mut self, has_new_board: bool) -> Task<Message> {
        let (game, rules) = (self.session.game(), self.session.config().rules());
        if has_new_board {
            self.aim = Aim::new(rules);
            self.aim.open_on(game);
        }
        self.aim.clear_typed();
        self.session.undo_point().inspect(|&ply| self.aim.point_at(game.history()[ply]));
        (self.earlier, self.pace.is_paused) = (None, false);
        if self.session.has_people() {
            self.pace = Pace::default();
        }
        if has_new_board {
            let room = self.camera.room();
            self.camera = Camera::opening_on(rules, self.camera.scale, self.focus());
            self.camera.shift(Shift::Resize(room));
        }
        self.camera.reveal(self.focus());
        self.game_changed()
    }

    /// The position on the board.
    pub fn shown(&self) -> &Game {
        self.earlier.as_ref().unwrap_or(self.session.game())
    }

    /// It begins with the next position.
    pub fn show_analysis(&mut self) {
        self.analyst.is_on = true;
    }

    pub fn is_reviewing(&self) -> bool {
        self.review.is_some()
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Act(action) if self.can(action) => {
                self.remark = None;
                return self.act(action);
            }
            Message::Act(action) => self.remark = self.obstacle(action).map(str::to_owned),
            Message::Pressed(press) => return self.press(press),
            Message::Board(gesture) => return self.gesture(gesture),
            Message::Show(ply) => return self.show(ply),
            Message::Scrolled(lines) => {
                let steps = self.wheel - lines;
                self.wheel = steps.fract();
                if steps.abs() >= 1.0 {
                    return self.show(self.shown().ply().saturating_add_signed(steps as isize));
                }
            }
            Message::FindLatest(player) => self.find_latest(player),
            Message::Replied(reply) => match self.session.accept(reply) {
                Ok(()) => return self.computer_moved(),
                Err(TurnError::Stale) => {}
                Err(error) => self.remark = Some(sentence(error)),
            },
            Message::Analysed(finding) => {
                self.analyst.analysis = finding.fresh().or(self.analyst.analysis.take());
            }
            Message::Hinted(hint) => {
                if let Some(hint) = hint.fresh() {
                    self.analyst.hint = Hint::Given(hint);
                    self.aim_at_hint();
                }
            }
            Message::Reviewed(progress) => {
                let first = self.review.as_mut().and_then(|it| it.receive(progress, &self.session));
                if let Some(ply) = first.filter(|_| self.earlier.is_none()) {
                    return self.show(ply);
                }
            }
            Message::Level(level) => return self.set_level(level),
        }
        Task::none()
    }

    pub fn can(&self, action: Action) -> bool {
        self.obstacle(action).is_none()
    }

    /// Why an action can't be taken now.
    fn obstacle(&self, action: Action) -> Option<&'static str> {
        let (game, is_earlier) = (self.session.game(), self.earlier.is_some());
        Some(match action {
            Action::Undo if self.session.undo_point().is_none() => "There is no move to take back.",
            Action::Redo if !self.session.can_redo() => "There is no move to bring back.",
            Action::Pause | Action::Step | Action::Speed if self.session.has_people() => {
                "That is for games between computers."
            }
            Action::Pause | Action::Step if game.outcome().is_some() => "The game is over.",
            Action::Hint if self.review.is_some() && self.earlier.is_none() => {
                "Choose a move in the review first."
            }
            Action::Hint if self.shown().outcome().is_some() => "The game is over.",
            Action::Hint if self.is_waiting_for_computer() => "It is the computer's turn.",
            Action::Review if game.outcome().is_none() => "The review opens when the game is over.",
            Action::Review | Action::PlayAgain if game.ply() == 0 && game.outcome().is_some() => {
                "This position came with no moves. Press B to change it."
            }
            Action::NextMistake if self.next_mistake().is_none() => {
                "The review has no mistake to show."
            }
            Action::Easier | Action::Harder if !self.has_levels() => {
                "That is for games against the computer."
            }
            Action::Easier | Action::Harder if self.level_for(action).is_none() => {
                "The levels go from 1 to 10."
            }
            Action::Back | Action::First if self.shown().ply() == 0 => "This is the start.",
            Action::Forward | Action::Last if !is_earlier => "This is the last move.",
            Action::PlayOn if !is_earlier && !self.session.is_by_hand() => {
                "Step back to an earlier move first."
            }
            _ => return None,
        })
    }

    fn act(&mut self, action: Action) -> Task<Message> {
        let ply = self.shown().ply();
        match action {
            Action::Undo => return self.revise(Session::undo),
            Action::Redo => return self.revise(Session::redo),
            Action::PlayOn => {
                if self.earlier.is_some() {
                    self.left = Some(self.session.branch(ply));
                }
                return self.revise(Session::seat_computers);
            }
            Action::Pause => return self.set_pace(!self.pace.is_paused, false),
            Action::Step if self.pace.is_stepping => {}
            Action::Step => return self.set_pace(true, true),
            Action::Speed => self.pace.change_speed(),
            Action::Hint if self.lesson().is_some() => self.answer_lesson(None),
            Action::Hint => {
                self.aim_at_hint();
                let (coach, game) = (self.session.config().coach(), self.shown().clone());
                return self.analyst.ask_for_hint(coach, game).map(Message::Hinted);
            }
            Action::Analysis => {
                self.analyst.is_on ^= true;
                return self.analyse();
            }
            Action::Review if self.review.take().is_some() => {}
            Action::Review => {
                let (review, task) = Review::start(&self.session);
                self.review = Some(review);
                return task.map(Message::Reviewed);
            }
            Action::NextMistake => return self.show(self.next_mistake().unwrap_or(ply)),
            Action::Back => return self.show(ply - 1),
            Action::Forward => return self.show(ply + 1),
            Action::First => return self.show(0),
            Action::Last => return self.show(usize::MAX),
            Action::ZoomIn | Action::ZoomOut | Action::Fit => self.camera.act(action, self.focus()),
            Action::FindLatest => {
                let last = self.found.unwrap_or(self.shown().turn());
                self.find_latest(self.shown().rules().turn_order().after(last));
            }
            // The rest concern the whole window.
            _ => {}
        }
        Task::none()
    }

    fn gesture(&mut self, gesture: Gesture) -> Task<Message> {
        match gesture {
            // A nudge of the mouse must not cost a half-typed number.
            Gesture::Hovered(cell) if self.aim.typed().is_empty() => self.aim.point_at(cell),
            Gesture::Hovered(_) | Gesture::RightClicked(_) => {}
            Gesture::Clicked(cell) => return self.play_at(cell),
            Gesture::Shifted(shift) => self.camera.follow(shift, self.focus()),
        }
        Task::none()
    }

    /// Whether a computer is at work on the position on the board.
    fn is_waiting_for_computer(&self) -> bool {
        self.earlier.is_none()
            && self.pace.is_running()
            && self.shown().to_move().is_some()
            && self.person_to_move().is_none()
    }

    /// The person whose turn it is on the board, if it is a person's.
    fn person_to_move(&self) -> Option<PlayerId> {
        self.shown().to_move().filter(|&player| self.session.table().is_human(player))
    }

    fn landing(&self) -> Option<Cell> {
        let game = self.shown();
        game.landing(game.rules().placement().move_to(self.aim.cell())).ok()
    }

    /// The cell that matters most: where a person is aiming, or else the last move.
    fn focus(&self) -> Cell {
        let last = self.shown().history().last().copied();
        let is_aiming = self.session.has_people() && self.earlier.is_none();
        let watched = last.filter(|_| !is_aiming || self.shown().outcome().is_some());
        let top = Cell::new(self.aim.cell().column(), self.shown().rules().height() - 1);
        watched.or(self.landing()).unwrap_or(if self.is_free() { self.aim.cell() } else { top })
    }

    fn next_mistake(&self) -> Option<usize> {
        self.review.as_ref()?.mistake_after(self.shown().ply())
    }

    /// The review's mistake in the position on the board.
    fn lesson(&self) -> Option<&Lesson> {
        self.review.as_ref()?.lesson_at(self.shown().ply())
    }

    fn answer_lesson(&mut self, attempt: Option<Move>) {
        let ply = self.shown().ply();
        self.review.iter_mut().for_each(|review| review.answer(ply, attempt));
        self.reveal_lesson();
    }

    fn reveal_lesson(&mut self) {
        let mv = self.lesson().map(|lesson| lesson.answer().unwrap_or(lesson.mistake.played()));
        self.camera.reveal(mv.and_then(|mv| self.shown().landing(mv).ok()).unwrap_or(self.focus()));
    }

    fn aim_at_hint(&mut self) {
        if let Some(hint) = self.analyst.given_hint()
            && let Ok(cell) = self.shown().landing(hint.best())
        {
            self.aim.point_at(cell);
            self.camera.reveal(cell);
        }
    }

    fn find_latest(&mut self, player: PlayerId) {
        self.found = Some(player);
        if let Some(cell) = latest_of(self.shown(), player) {
            self.aim.point_at(cell);
            self.camera.reveal(cell);
        }
    }

    fn show(&mut self, ply: usize) -> Task<Message> {
        let (game, earlier) = (self.session.game(), self.earlier.take());
        self.earlier = (ply < game.ply()).then(|| {
            let mut position = earlier.unwrap_or_else(|| game.clone());
            position.replay(&game.history()[..ply]);
            position
        });
        self.reveal_lesson();
        self.remark = None;
        self.analyse()
    }

    /// Changes the game's past. Computers on their own then wait, or they would play it again.
    fn revise(&mut self, change: impl FnOnce(&mut Session)) -> Task<Message> {
        change(&mut self.session);
        self.earlier = None;
        self.pace.is_paused = !self.session.has_people();
        self.camera.reveal(self.focus());
        self.game_changed()
    }

    fn set_pace(&mut self, is_paused: bool, is_stepping: bool) -> Task<Message> {
        (self.pace.is_paused, self.pace.is_stepping) = (is_paused, is_stepping);
        self.session.interrupt();
        Task::batch([self.pace.think(&self.session).map(Message::Replied), self.analyse()])
    }

    fn computer_moved(&mut self) -> Task<Message> {
        let is_watched = !self.session.has_people() || self.session.game().outcome().is_some();
        if is_watched && self.earlier.is_none() {
            self.camera.reveal(self.focus());
        }
        self.game_changed()
    }

    fn game_changed(&mut self) -> Task<Message> {
        (self.remark, self.review, self.found) = (None, None, None);
        self.pace.is_stepping = false;
        self.shown().winning_line().into_iter().for_each(|cell| self.camera.reveal(cell));
        let analysis = if self.earlier.is_none() { self.analyse() } else { Task::none() };
        Task::batch([self.pace.think(&self.session).map(Message::Replied), analysis])
    }

    /// The analysis leaves the processor to a computer whose turn it is.
    fn analyse(&mut self) -> Task<Message> {
        let is_free = !self.is_waiting_for_computer();
        let game = self.earlier.as_ref().unwrap_or(self.session.game());
        self.analyst.look_at(is_free.then_some(game)).map(Message::Analysed)
    }
}
