//! The screen of puzzles and lessons: its state, and what each message does to it.

mod source;
mod view;

use std::time::Duration;

use iced::Task;

use super::action::Action;
use super::aim::{Aim, Keyed};
use super::art::Look;
use super::board::Gesture;
use super::keys::{Key, Press};
use super::next::{Next, Request};
use super::parts::{cycle, sentence};
use super::platform::after;
use super::store::{Progress, Store, Streak};
use super::walkthrough::Walkthrough;
use super::work::{Found, Job, Report, Work};
use crate::{Cell, Config, Game, Lesson, Move, Puzzle, PuzzleReply, SavedGame};
pub(super) use source::Kind;
use source::Source;

/// An instant reply can't be followed.
const PAUSE: Duration = Duration::from_millis(350);
const STEP: Duration = Duration::from_millis(700);

pub(super) struct Puzzles {
    /// The rules and the seats of the puzzle on show.
    pub config: Config,
    pub looks: Vec<Look>,
    /// The puzzle, with the moves so far.
    game: Game,
    pub aim: Aim,
    /// Why the last input did nothing.
    remark: Option<String>,
    streak: Streak,
    kind: Kind,
    source: Source,
    /// What new puzzles are made for, and where the losses are.
    usual: Config,
    store: Store,
    puzzle: Option<Box<Puzzle>>,
    stage: Stage,
    /// Whether this puzzle has yet to count for the streak or against it.
    is_at_stake: bool,
    /// Until the person points somewhere, an aim would look like a hint.
    is_aiming: bool,
    judging: Job,
}

enum Stage {
    Making,
    Unavailable(&'static str),
    Asking,
    Judging,
    /// A wrong move and its refutation are being played out, or have been.
    Wrong(Box<Walkthrough>, Vec<Move>),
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
    Choose(Kind),
    /// Asks for wins of this many turns.
    Length(usize),
    /// The person's lost games, the newest first.
    Losses(Vec<SavedGame>),
    /// The refutation goes on, if it still stands at this many moves.
    Step(usize),
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl Puzzles {
    /// A crowd's rules have no puzzles, so it gets those of the default game.
    pub fn new(kind: Kind, config: Config, store: Store, streak: Streak) -> (Self, Task<Message>) {
        let config = if config.rules().players() == 2 { config } else { Config::default() };
        let (game, (source, opening)) = (config.game(), Source::new(kind, &config, &store));
        let mut aim = Aim::new(&game);
        aim.open_on(aim.focus(&game, true), aim.camera);
        let mut puzzles = Self {
            looks: Look::of_seats(config.seats()),
            game,
            aim,
            remark: None,
            streak,
            kind,
            source,
            usual: config.clone(),
            store,
            config,
            puzzle: None,
            stage: Stage::Making,
            is_at_stake: false,
            is_aiming: false,
            judging: Job::default(),
        };
        let task = Task::batch([opening, puzzles.next()]);
        (puzzles, task)
    }

    /// The position on the board.
    pub fn shown(&self) -> &Game {
        if let Stage::Wrong(walkthrough, _) = &self.stage { &walkthrough.game } else { &self.game }
    }

    pub fn update(&mut self, message: Message) -> Next<Message> {
        let was_aiming = self.is_aiming;
        self.is_aiming |= matches!(
            message,
            Message::Pressed(_) | Message::Board(Gesture::Hovered(_) | Gesture::Touched(_))
        );
        let task = match message {
            // This only brings the aim into view, so that a second Enter after "Next" plays nothing.
            Message::Pressed(Press { key: Key::Enter | Key::Space, .. })
                if self.is_asking() && !was_aiming =>
            {
                Task::none()
            }
            Message::Pressed(press) => return self.press(press),
            Message::Act(action) => return self.act(action),
            Message::Board(Gesture::Clicked(_) | Gesture::Touched(_)) if self.is_refuting() => {
                return self.act(Action::Undo);
            }
            Message::Board(Gesture::Clicked(_) | Gesture::Touched(_)) if !self.is_asking() => {
                Task::none()
            }
            Message::Board(gesture) => {
                let clicked = self.aim.gesture(gesture, self.focus());
                clicked.map_or_else(Task::none, |cell| self.play_at(cell))
            }
            Message::Found(report) => match report.fresh() {
                Some(Found::Judged(reply, refutation)) => return self.receive(reply, refutation),
                Some(found) => Task::batch([self.source.receive(found), self.next_if_waiting()]),
                None => Task::none(),
            },
            Message::Losses(games) => {
                self.source.take_games(games);
                self.next_if_waiting()
            }
            Message::Choose(kind) if kind == self.kind => Task::none(),
            Message::Choose(kind) => self.choose(kind),
            Message::Length(turns) => return self.set_length(turns),
            Message::Step(ply) => match &mut self.stage {
                Stage::Wrong(walkthrough, _) if walkthrough.game.ply() == ply => {
                    walkthrough.step(1);
                    self.await_step()
                }
                _ => Task::none(),
            },
        };
        task.into()
    }

    fn press(&mut self, press: Press) -> Next<Message> {
        match (press.key, Action::for_key(press.key).filter(|_| !self.aim.wants(press.key))) {
            (Key::Enter | Key::Space, _) if self.is_over() && !press.repeat => {
                self.act(Action::NextMistake)
            }
            (Key::Enter | Key::Space | Key::Digit(_), _) if self.is_refuting() && !press.repeat => {
                self.act(Action::Undo)
            }
            (Key::Tab { backwards }, _) if !press.repeat => {
                self.choose(self.neighbour(if backwards { -1 } else { 1 })).into()
            }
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
        let is_lesson = matches!(self.kind, Kind::Lesson(_));
        match (action, self.puzzle.clone()) {
            (Action::Hint, Some(puzzle)) if self.is_asking() || self.is_refuting() => {
                self.ask(puzzle.game().clone());
                self.stage = Stage::Shown;
                return Next::stay().and(self.settle(Progress::Failed));
            }
            (Action::Undo, _) if self.is_refuting() => self.ask(self.game.clone()),
            (Action::PlayAgain, Some(puzzle)) => self.ask(puzzle.game().clone()),
            (Action::NextMistake, _) if self.is_over() => return self.go_on().into(),
            (Action::Easier, _) => return self.set_length(self.streak.turns() - 1),
            (Action::Harder, _) => return self.set_length(self.streak.turns() + 1),
            (Action::Puzzles, _) if is_lesson => return self.choose(Kind::USUAL).into(),
            (Action::Lessons, _) if !is_lesson => return Request::Act(action).into(),
            (Action::Puzzles | Action::Lessons | Action::Decline, _) => {
                return Request::Close.into();
            }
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
        matches!(self.stage, Stage::Asking)
    }

    fn is_refuting(&self) -> bool {
        matches!(self.stage, Stage::Wrong(..))
    }

    fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Solved | Stage::Shown | Stage::Unavailable(_))
    }

    /// The next or the previous kind in the list.
    fn neighbour(&self, by: isize) -> Kind {
        cycle(self.kind.choices(self.usual.rules()), Some(self.kind), by)
    }

    fn choose(&mut self, kind: Kind) -> Task<Message> {
        let (source, opening) = Source::new(kind, &self.usual, &self.store);
        (self.kind, self.source) = (kind, source);
        Task::batch([opening, self.next()])
    }

    fn set_length(&mut self, turns: usize) -> Next<Message> {
        let is_new = turns != self.streak.turns() && Streak::TURNS.contains(&turns);
        if !is_new || !matches!(self.kind, Kind::Made(..)) {
            return Next::stay();
        }
        self.streak.note(Progress::Length(turns));
        Next::from(self.next()).and([Request::Progress(Progress::Length(turns))])
    }

    /// From a puzzle that is over, or from a kind that has no more.
    fn go_on(&mut self) -> Task<Message> {
        match (&self.stage, self.kind, self.source.exercise()) {
            (Stage::Unavailable(_), Kind::USUAL, _) => self.choose(Kind::Lesson(0)),
            (Stage::Unavailable(_), ..) => self.choose(Kind::USUAL),
            (_, Kind::Lesson(index), Some((_, true))) => match index + 1 < Lesson::all().len() {
                true => self.choose(Kind::Lesson(index + 1)),
                false => self.choose(Kind::USUAL),
            },
            _ => self.next(),
        }
    }

    fn next_if_waiting(&mut self) -> Task<Message> {
        if matches!(self.stage, Stage::Making) { self.next() } else { Task::none() }
    }

    /// Shows the next puzzle, or else waits for it.
    fn next(&mut self) -> Task<Message> {
        let mut solved = self.streak;
        solved.note(Progress::Solved);
        self.judging.stop();
        let (offer, task) = self.source.next([self.streak.turns(), solved.turns()]);
        (self.stage, self.puzzle) = (Stage::Making, None);
        match offer {
            Some(Ok((config, puzzle))) => {
                let (game, camera) = (puzzle.game().clone(), self.aim.camera);
                if game.rules() != self.game.rules() {
                    self.aim = Aim::new(&game);
                    self.aim.open_on(self.aim.focus(&game, true), camera);
                }
                (self.looks, self.config) = (Look::of_seats(config.seats()), config);
                self.is_at_stake = matches!(self.kind, Kind::Made(..));
                self.puzzle = Some(Box::new(puzzle));
                self.ask(game);
            }
            Some(Err(why)) => self.stage = Stage::Unavailable(why),
            None => {}
        }
        task
    }

    fn focus(&self) -> Cell {
        self.aim.focus(self.shown(), true)
    }

    fn ask(&mut self, game: Game) {
        self.judging.stop();
        (self.game, self.stage, self.is_aiming, self.remark) = (game, Stage::Asking, false, None);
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

    fn receive(&mut self, reply: PuzzleReply, refutation: Vec<Move>) -> Next<Message> {
        self.stage = Stage::Asking;
        match &reply {
            PuzzleReply::Right(defence) => defence.iter().for_each(|&mv| _ = self.game.play(mv)),
            PuzzleReply::Wrong => {
                let line = Vec::from_iter(self.game.undo().into_iter().chain(refutation));
                let coach = self.config.coach().addressing(self.game.turn());
                if let Some(walkthrough) = Walkthrough::new(&coach, &self.game, &line) {
                    self.stage = Stage::Wrong(Box::new(walkthrough), line);
                }
                return Next::from(self.await_step()).and(self.settle(Progress::Failed));
            }
            PuzzleReply::Unknown => {
                self.game.undo();
                self.remark = Some("That move is too hard to judge. Try another.".to_owned());
            }
            _ => {}
        }
        self.aim.follow(&self.game, self.focus());
        // In misère it is the defence that ends the game.
        if reply != PuzzleReply::Solved && self.game.outcome().is_none() {
            return Next::stay();
        }
        self.stage = Stage::Solved;
        Next::stay().and(match (self.kind, self.source.exercise()) {
            (Kind::Lesson(index), Some((_, true))) => {
                Some(Request::Progress(Progress::Lesson(index)))
            }
            _ => self.settle(Progress::Solved),
        })
    }

    fn await_step(&mut self) -> Task<Message> {
        self.aim.camera.reveal(self.shown().history().last().copied().unwrap_or(self.focus()));
        match &self.stage {
            Stage::Wrong(it, _) if !it.is_at_end() => after(STEP, Message::Step(it.game.ply())),
            _ => Task::none(),
        }
    }

    /// Only a puzzle's first result counts for the streak.
    fn settle(&mut self, result: Progress) -> Option<Request> {
        std::mem::take(&mut self.is_at_stake).then(|| self.streak.note(result))?;
        Some(Request::Progress(result))
    }
}
