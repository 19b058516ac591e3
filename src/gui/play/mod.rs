//! The game screen's state, and what each message does to it. The analysis board is one too.

mod actions;
mod analyst;
mod browse;
mod clock;
mod close_ups;
mod headline;
mod input;
mod levels;
mod lines;
mod move_list;
mod pace;
mod players;
pub(super) mod puzzles;
mod review;
mod scene;
mod session;
mod view;
mod words;

use std::cell::RefCell;

use iced::Task;

use super::action::Action;
use super::aim::Aim;
use super::background::Report;
use super::board::{Camera, Gesture, Shift};
use super::keys::Press;
use super::next::{Next, Request};
use super::parts::sentence;
use super::work::{Progress, Scores};
use crate::coach;
use crate::formats::SavedGame;
use crate::players::{Level, Reply, TurnError};
use crate::rules::{Cell, Game, PlayerId};
use crate::search::Threat;
use crate::search::position::Position;
use actions::Question;
use analyst::{Analyst, Hint};
use lines::Lines;
use pace::Pace;
use review::{Lesson, Review};
pub(super) use session::Session;

pub(super) struct Play {
    pub session: Session,
    /// A game that has just been left, for the window to offer back.
    pub left: Option<Session>,
    pub camera: Camera,
    /// An earlier position, while it is on show in place of the game.
    earlier: Option<Game>,
    /// Only the analysis board has them. The session's game is the one that is being followed.
    lines: Option<Lines>,
    aim: Aim,
    /// Why the last input did nothing.
    remark: Option<String>,
    question: Option<Question>,
    pace: Pace,
    /// The clock was running when the game was covered or paused.
    is_clock_held: bool,
    analyst: Analyst,
    review: Option<Review>,
    /// Follows the board only while threats are asked for.
    threats: RefCell<Position>,
    /// What a person has to block now, where that is easy to overlook.
    urgent: Option<Threat>,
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
    /// Follows the next or the previous line of play.
    ChangeLine(isize),
    FindLatest(PlayerId),
    Find(Cell),
    Answer(bool),
    /// The running clock has another second to show.
    Tick,
    Replied(Reply),
    Analysed(Report<Scores>),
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
            lines: None,
            aim: Aim::new(rules),
            remark: None,
            question: None,
            pace: Pace::default(),
            is_clock_held: false,
            analyst: Analyst::default(),
            review: None,
            threats: RefCell::default(),
            urgent: None,
            found: None,
            wheel: 0.0,
        };
        let task = play.open(true);
        (play, task)
    }

    /// An analysis board on a copy of a game, which shows the position after this many moves.
    pub fn analysing(saved: SavedGame, ply: usize) -> (Self, Task<Message>) {
        let mut play = Self::studying(saved);
        play.analyst.is_on = true;
        let task = play.show(ply);
        (play, task)
    }

    /// An analysis board that begins with a review. Scores would give its answers away.
    pub fn reviewing(saved: SavedGame) -> (Self, Task<Message>) {
        let mut play = Self::studying(saved);
        let task = play.start_review();
        (play, task)
    }

    fn studying(saved: SavedGame) -> Self {
        let (config, game) = saved.into_parts();
        let lines = Some(Lines::new(game.history()));
        let session = Session::new(SavedGame::new(config.with_clock(None), game), 0);
        Self { lines, ..Self::new(session.by_hand()).0 }
    }

    /// Puts another game on the board.
    pub fn replace(&mut self, session: Session) -> Task<Message> {
        let mut old = std::mem::replace(&mut self.session, session);
        old.interrupt();
        let game = self.session.game();
        let has_new_board = old.game().origin() != game.origin();
        let is_lost = has_new_board || (old.game().ply() > 0 && old.game() != game);
        self.left = (is_lost && old.is_worth_keeping() && old.outcome().is_none()).then_some(old);
        self.left.iter_mut().for_each(|left| left.run_clock(false));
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
        (self.earlier, self.pace.is_paused, self.is_clock_held) = (None, false, false);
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

    pub fn is_reviewing(&self) -> bool {
        self.review.is_some()
    }

    pub fn shows_scores(&self) -> bool {
        self.analyst.is_on
    }

    /// Whether letters are wanted for a cell's name, and so are no commands.
    pub fn takes_letters(&self) -> bool {
        self.aim.is_naming()
    }

    pub fn update(&mut self, message: Message) -> Next<Message> {
        match message {
            Message::Act(action) => return self.act(action),
            Message::Pressed(press) => return self.press(press),
            Message::Board(gesture) => return self.gesture(gesture).into(),
            Message::Show(ply) => return self.show(ply).into(),
            Message::Scrolled(lines) => return self.scroll(lines).into(),
            Message::ChangeLine(by) => return self.change_line(by).into(),
            Message::FindLatest(player) => self.find_latest(player),
            Message::Find(cell) => self.go_to(Some(cell)),
            Message::Answer(is_yes) => return self.answer(is_yes).into(),
            Message::Tick if self.session.check_clock() => return self.game_changed().into(),
            Message::Tick => {}
            Message::Replied(_) if self.session.check_clock() => return self.game_changed().into(),
            Message::Replied(reply) => match self.session.accept(reply) {
                Ok(()) => return self.computer_moved().into(),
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
                    return self.show(ply).into();
                }
            }
            Message::Level(level) => return Request::Level(level).into(),
        }
        Next::stay()
    }

    /// Whether a computer is at work on the position on the board.
    fn is_waiting_for_computer(&self) -> bool {
        self.earlier.is_none()
            && self.pace.is_running()
            && self.mover().is_some()
            && self.person_to_move().is_none()
    }

    /// Whose turn it is on the board.
    fn mover(&self) -> Option<PlayerId> {
        self.shown()
            .to_move()
            .filter(|_| self.earlier.is_some() || self.session.outcome().is_none())
    }

    fn person_to_move(&self) -> Option<PlayerId> {
        self.mover().filter(|&player| self.session.is_moved_by_hand(player))
    }

    fn landing(&self) -> Option<Cell> {
        let game = self.shown();
        game.landing(game.rules().placement().move_to(self.aim.cell())).ok()
    }

    /// The cell that matters most: the middle of a finished run, a person's aim, or the last move.
    fn focus(&self) -> Cell {
        let run = self.shown().winning_line();
        let last = run.get(run.len() / 2).or(self.shown().history().last()).copied();
        let is_aiming = self.session.has_people() && self.earlier.is_none();
        let watched = last.filter(|_| !is_aiming || self.shown().outcome().is_some());
        let top = Cell::new(self.aim.cell().column(), self.shown().rules().height() - 1);
        watched.or(self.landing()).unwrap_or(if self.is_free() { self.aim.cell() } else { top })
    }

    /// Changes the game's past. Computers on their own then wait, or they would play it again.
    fn revise(&mut self, change: impl FnOnce(&mut Session)) -> Task<Message> {
        change(&mut self.session);
        self.earlier = None;
        self.pace.is_paused = !self.session.has_people();
        self.camera.reveal(self.focus());
        self.game_changed()
    }

    fn computer_moved(&mut self) -> Task<Message> {
        let is_watched = !self.session.has_people() || self.session.game().outcome().is_some();
        if is_watched && self.earlier.is_none() {
            self.camera.reveal(self.focus());
        }
        let question = self.question.filter(|_| self.session.outcome().is_none());
        let task = self.game_changed();
        self.question = question;
        task
    }

    fn game_changed(&mut self) -> Task<Message> {
        (self.remark, self.question, self.review, self.found) = (None, None, None, None);
        (self.pace.is_stepping, self.urgent) = (false, self.urgent_threat());
        if !self.is_free() {
            let game = self.session.game();
            let tallest = (0..game.rules().width()).map(|column| game.pile(column)).max();
            self.camera.make_room_for(tallest.unwrap_or(0), self.focus());
        }
        let run = self.shown().winning_line();
        run.iter().chain(run.get(run.len() / 2)).for_each(|&cell| self.camera.reveal(cell));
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
