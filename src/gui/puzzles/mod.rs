//! The puzzle screen's state, and what each message does to it.

mod view;

use std::time::Duration;

use iced::Task;

use super::action::Action;
use super::aim::{Aim, Keyed};
use super::art::Look;
use super::board::Gesture;
use super::keys::{Key, Press};
use super::next::{Next, Request};
use super::parts::sentence;
use super::platform::after;
use super::store::Streak;
use super::work::{Found, Job, Report, Work};
use crate::{Cell, Config, Game, Puzzle, PuzzleError, PuzzleReply, fresh_seed};

/// An instant reply can't be followed.
const PAUSE: Duration = Duration::from_millis(350);

pub(super) struct Puzzles {
    pub config: Config,
    pub looks: Vec<Look>,
    /// The puzzle, with the moves so far.
    pub game: Game,
    pub aim: Aim,
    /// Why the last input did nothing.
    remark: Option<String>,
    streak: Streak,
    /// The positions that won't come again.
    seen: Vec<Game>,
    puzzle: Option<Box<Puzzle>>,
    stage: Stage,
    /// Whether this puzzle has yet to count for the streak or against it.
    is_at_stake: bool,
    /// Until the person points somewhere, an aim would look like a hint.
    is_aiming: bool,
    /// The rules have yielded no longer win.
    longest: usize,
    /// The length of the next puzzle, which is made while this one is being solved.
    ordered: usize,
    ready: Option<Result<Box<Puzzle>, PuzzleError>>,
    making: Job,
    judging: Job,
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
pub(super) enum Message {
    Act(Action),
    Pressed(Press),
    Board(Gesture),
    Found(Report),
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
        let game = config.game();
        let mut aim = Aim::new(&game);
        aim.open_on(aim.focus(&game, true), aim.camera);
        let mut puzzles = Self {
            looks: Look::of_seats(config.seats()),
            game,
            aim,
            remark: None,
            streak,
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
        let task = puzzles.next();
        (puzzles, task)
    }

    pub fn update(&mut self, message: Message) -> Next<Message> {
        self.is_aiming |=
            matches!(message, Message::Pressed(_) | Message::Board(Gesture::Hovered(_)));
        match message {
            Message::Pressed(press) => return self.press(press),
            Message::Act(action) => return self.act(action),
            Message::Board(Gesture::Clicked(_)) if !self.is_asking() => {}
            Message::Board(gesture) => {
                let clicked = self.aim.gesture(gesture, self.focus());
                return clicked.map_or_else(Task::none, |cell| self.play_at(cell)).into();
            }
            Message::Found(report) => match report.fresh() {
                Some(Found::Puzzle(Err(PuzzleError::NoneFound(turns @ 3..)))) => {
                    let shorter = self.puzzle.as_ref().map(|it| it.wins_in());
                    self.longest = shorter.filter(|&it| it < turns).unwrap_or(turns.div_ceil(2));
                    return self.order(self.longest).into();
                }
                Some(Found::Puzzle(made)) => {
                    self.ready = Some(made);
                    if self.stage == Stage::Making {
                        return self.next().into();
                    }
                }
                Some(Found::Judged(reply)) => return Next::stay().and(self.receive(reply)),
                _ => {}
            },
        }
        Next::stay()
    }

    fn press(&mut self, press: Press) -> Next<Message> {
        match (press.key, Action::for_key(press.key).filter(|_| !self.aim.wants(press.key))) {
            (Key::Enter | Key::Space, _) if self.is_over() && !press.repeat => self.next().into(),
            (_, Some(action)) if press.repeat && !action.repeats() => Next::stay(),
            (_, Some(Action::Dismiss)) => Request::Close.into(),
            (_, Some(action)) => self.act(action),
            (Key::Command(_) | Key::Named(_), _) => Next::stay(),
            _ if self.is_asking() => {
                match self.aim.press(press, &self.game) {
                    Keyed::Nothing => {}
                    Keyed::Aimed => self.remark = None,
                    Keyed::Refused(why) => self.remark = Some(why),
                    Keyed::Chose(cell) => return self.play_at(cell).into(),
                }
                Next::stay()
            }
            _ => Next::stay(),
        }
    }

    fn act(&mut self, action: Action) -> Next<Message> {
        match (action, self.puzzle.clone()) {
            (Action::Hint, Some(puzzle)) if self.is_asking() => {
                self.show(puzzle.game().clone());
                self.stage = Stage::Shown;
                return Next::stay().and(self.settle(Streak::end));
            }
            (Action::PlayAgain, Some(puzzle)) if self.stage != Stage::Making => {
                self.show(puzzle.game().clone());
                self.stage = Stage::Asking;
                self.judging.stop();
            }
            (Action::NextMistake, _) if self.is_over() => return self.next().into(),
            (Action::Puzzles, _) => return Request::Close.into(),
            (Action::Dismiss | Action::Help | Action::Share, _) => {
                return Request::Act(action).into();
            }
            (Action::ZoomIn | Action::ZoomOut | Action::Fit, _) => {
                self.aim.camera.act(action, self.focus());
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
    fn next(&mut self) -> Task<Message> {
        let mut streak = self.streak;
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
        let (start, except) = (self.config.game(), self.seen.clone());
        let work = Work::Puzzle { start, seed: fresh_seed(), turns: self.ordered, except };
        self.making.start(work).map(Message::Found)
    }

    fn focus(&self) -> Cell {
        self.aim.focus(&self.game, true)
    }

    fn show(&mut self, game: Game) {
        (self.game, self.is_aiming, self.remark) = (game, false, None);
        self.aim.point_at(self.game.history().last().copied().unwrap_or(self.aim.cell()));
        self.aim.camera.reveal(self.focus());
        self.aim.follow(&self.game, self.focus());
    }

    /// Plays a move, and has it judged.
    fn play_at(&mut self, cell: Cell) -> Task<Message> {
        self.remark =
            self.game.play(self.game.rules().placement().move_to(cell)).err().map(sentence);
        let Some(puzzle) = self.puzzle.clone().filter(|_| self.remark.is_none()) else {
            return Task::none();
        };
        self.aim.point_at(cell);
        self.stage = Stage::Judging;
        let is_defended =
            self.game.outcome().is_none() && self.game.to_move() != puzzle.game().to_move();
        let pause = if is_defended { PAUSE } else { Duration::ZERO };
        let judged = self.judging.start(Work::Judge(puzzle, self.game.clone()));
        judged.then(move |reply| after(pause, Message::Found(reply)))
    }

    fn receive(&mut self, reply: PuzzleReply) -> Option<Request> {
        self.stage = Stage::Asking;
        match reply {
            PuzzleReply::Right(defence) => {
                defence.into_iter().for_each(|mv| _ = self.game.play(mv))
            }
            PuzzleReply::Wrong => {
                self.stage =
                    self.game.history().last().copied().map_or(Stage::Asking, Stage::Wrong);
                self.game.undo();
                return self.settle(Streak::end);
            }
            PuzzleReply::Unknown => {
                self.game.undo();
                self.remark = Some("That move is too hard to judge. Try another.".to_owned());
            }
            _ => {}
        }
        self.aim.follow(&self.game, self.focus());
        // In misère it is the defence that ends the game.
        self.game.outcome()?;
        self.stage = Stage::Solved;
        self.settle(Streak::extend)
    }

    /// Only a puzzle's first result counts for the streak.
    fn settle(&mut self, result: fn(&mut Streak)) -> Option<Request> {
        std::mem::take(&mut self.is_at_stake).then(|| result(&mut self.streak))?;
        Some(Request::Streak(result))
    }
}
