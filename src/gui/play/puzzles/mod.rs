//! The puzzle screen. It plays on a game screen of its own, and looks at each move that is made there.

mod view;

use std::time::Duration;

use iced::Task;

use super::{Play, Session};
use crate::coach::{Puzzle, PuzzleError, PuzzleReply};
use crate::formats::{Config, SavedGame};
use crate::gui::action::Action;
use crate::gui::background::{Job, Report};
use crate::gui::board::Gesture;
use crate::gui::keys::{Key, Press};
use crate::gui::next::{Next, Request};
use crate::gui::platform::after;
use crate::gui::store::Streak;
use crate::gui::work::{Judging, Puzzling};
use crate::platform::fresh_seed;
use crate::rules::{Cell, Game};

/// An instant reply can't be followed.
const PAUSE: Duration = Duration::from_millis(350);

pub(in crate::gui) struct Puzzles {
    pub play: Play,
    config: Config,
    /// The positions that won't come again.
    seen: Vec<Game>,
    puzzle: Option<Puzzle>,
    stage: Stage,
    /// Whether this puzzle has yet to count for the streak or against it.
    is_at_stake: bool,
    /// Until the person points somewhere, an aim would look like a hint.
    is_aiming: bool,
    /// The rules have yielded no longer win.
    longest: usize,
    /// The length of the next puzzle, which is made while this one is being solved.
    ordered: usize,
    ready: Option<Result<Puzzle, PuzzleError>>,
    making: Job<Puzzling>,
    judging: Job<Judging>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Making,
    Unavailable(PuzzleError),
    Asking,
    Judging,
    /// This move was tried, and has been taken back.
    Wrong(Cell),
    Solved,
    /// The solution is on the board.
    Shown,
}

#[derive(Clone, Debug)]
pub(in crate::gui) enum Message {
    Act(Action),
    Pressed(Press),
    Board(Gesture),
    Made(Report<Result<Puzzle, PuzzleError>>),
    Judged(Report<PuzzleReply>),
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl Puzzles {
    /// A crowd's rules have no puzzles, so it gets those of the default game.
    pub fn new(config: Config, streak: Streak) -> (Self, Task<Message>) {
        let config = if config.rules().players() == 2 { config } else { Config::default() };
        let session = Session::new(SavedGame::new(config.clone(), config.game()), 0).by_hand();
        let mut puzzles = Self {
            play: Play::new(session).0,
            seen: Vec::new(),
            config,
            puzzle: None,
            stage: Stage::Making,
            is_at_stake: false,
            is_aiming: false,
            longest: usize::MAX,
            ordered: 0,
            ready: None,
            making: Job::default(),
            judging: Job::default(),
        };
        let task = puzzles.next(streak);
        (puzzles, task)
    }

    pub fn update(&mut self, message: Message, streak: &mut Streak) -> Next<Message> {
        self.is_aiming |=
            matches!(message, Message::Pressed(_) | Message::Board(Gesture::Hovered(_)));
        match message {
            Message::Pressed(press) => return self.press(press, streak),
            Message::Act(action) => return self.act(action, streak),
            Message::Board(Gesture::Clicked(_)) if !self.is_asking() => {}
            Message::Board(gesture) => return self.pass_on(super::Message::Board(gesture)).into(),
            Message::Made(made) => match made.fresh() {
                Some(Err(PuzzleError::NoneFound(turns @ 3..))) => {
                    let shorter = self.puzzle.as_ref().map(|it| it.wins_in());
                    self.longest = shorter.filter(|&it| it < turns).unwrap_or(turns.div_ceil(2));
                    return self.order(self.longest).into();
                }
                Some(made) => {
                    self.ready = Some(made);
                    if self.stage == Stage::Making {
                        return self.next(*streak).into();
                    }
                }
                None => {}
            },
            Message::Judged(reply) => {
                reply.fresh().into_iter().for_each(|it| self.receive(it, streak))
            }
        }
        Next::stay()
    }

    fn press(&mut self, press: Press, streak: &mut Streak) -> Next<Message> {
        let is_typing =
            self.play.takes_letters() || (press.key == Key::Escape && self.play.aim.is_typing());
        match (press.key, Action::for_key(press.key).filter(|_| !is_typing)) {
            (Key::Enter | Key::Space, _) if self.is_over() && !press.repeat => {
                self.next(*streak).into()
            }
            (_, Some(action)) if press.repeat && !action.repeats() => Next::stay(),
            (_, Some(Action::Dismiss)) => Request::Close.into(),
            (_, Some(action)) => self.act(action, streak),
            (Key::Command(_) | Key::Named(_), _) => Next::stay(),
            _ if self.is_asking() => self.pass_on(super::Message::Pressed(press)).into(),
            _ => Next::stay(),
        }
    }

    fn act(&mut self, action: Action, streak: &mut Streak) -> Next<Message> {
        match (action, self.puzzle.clone()) {
            (Action::Hint, Some(puzzle)) if self.is_asking() => {
                self.settle(streak, Streak::end);
                self.show(puzzle.game().clone());
                self.stage = Stage::Shown;
            }
            (Action::PlayAgain, Some(puzzle)) if self.stage != Stage::Making => {
                self.show(puzzle.game().clone());
                self.stage = Stage::Asking;
                self.judging.stop();
            }
            (Action::NextMistake, _) if self.is_over() => return self.next(*streak).into(),
            (Action::Puzzles, _) => return Request::Close.into(),
            (Action::Dismiss | Action::Help | Action::Share, _) => {
                return Request::Act(action).into();
            }
            (Action::ZoomIn | Action::ZoomOut | Action::Fit, _) => {
                return self.pass_on(action.into()).into();
            }
            _ => {}
        }
        Next::stay()
    }

    fn is_asking(&self) -> bool {
        matches!(self.stage, Stage::Asking | Stage::Wrong(_))
    }

    fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Solved | Stage::Shown)
    }

    /// Shows the next puzzle, or else waits for it.
    fn next(&mut self, mut streak: Streak) -> Task<Message> {
        self.stage = Stage::Making;
        if self.ordered != streak.turns().min(self.longest) {
            return self.order(streak.turns());
        }
        match self.ready.take() {
            Some(Ok(puzzle)) => {
                self.seen.push(puzzle.game().clone());
                self.show(puzzle.game().clone());
                (self.puzzle, self.stage, self.is_at_stake) = (Some(puzzle), Stage::Asking, true);
                // A failure would call for a shorter one, and those are quick to make.
                streak.extend();
                return self.order(streak.turns());
            }
            Some(Err(error)) => self.stage = Stage::Unavailable(error),
            None => {}
        }
        Task::none()
    }

    fn order(&mut self, turns: usize) -> Task<Message> {
        (self.ordered, self.ready) = (turns.min(self.longest), None);
        let (start, seen) = (self.config.game(), self.seen.clone());
        let work = Puzzling { start, seed: fresh_seed(), turns: self.ordered, seen };
        self.making.start(work).map(Message::Made)
    }

    /// A game by hand with no analysis starts no work, so its tasks can be dropped.
    fn show(&mut self, game: Game) {
        self.is_aiming = false;
        _ = self.play.replace(Session::new(SavedGame::new(self.config.clone(), game), 0).by_hand());
    }

    /// Hands input to the board, and has any move that it makes judged.
    fn pass_on(&mut self, message: super::Message) -> Task<Message> {
        let before = self.play.shown().ply();
        _ = self.play.update(message);
        let Some(puzzle) = self.puzzle.clone().filter(|_| self.play.shown().ply() > before) else {
            return Task::none();
        };
        let attempt = self.play.shown().clone();
        self.stage = Stage::Judging;
        let is_defended =
            attempt.outcome().is_none() && attempt.to_move() != puzzle.game().to_move();
        let pause = if is_defended { PAUSE } else { Duration::ZERO };
        let judged = self.judging.start(Judging(puzzle, attempt));
        judged.then(move |reply| after(pause, Message::Judged(reply)))
    }

    fn receive(&mut self, reply: PuzzleReply, streak: &mut Streak) {
        self.stage = Stage::Asking;
        match reply {
            PuzzleReply::Right(defence) => {
                defence.into_iter().for_each(|mv| _ = self.play.session.play(mv));
                _ = self.play.computer_moved();
            }
            PuzzleReply::Wrong => {
                self.stage =
                    self.play.shown().history().last().copied().map_or(Stage::Asking, Stage::Wrong);
                _ = self.play.revise(Session::undo);
                self.settle(streak, Streak::end);
            }
            PuzzleReply::Solved => {}
        }
        // In misère it is the defence that ends the game.
        if self.play.shown().outcome().is_some() {
            self.stage = Stage::Solved;
            self.settle(streak, Streak::extend);
        }
    }

    fn settle(&mut self, streak: &mut Streak, result: fn(&mut Streak)) {
        if std::mem::take(&mut self.is_at_stake) {
            result(streak);
        }
    }
}
