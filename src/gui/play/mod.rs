//! The game screen: a view of one table. This file has its state, and what each message does to it.

mod analyst;
mod best_lines;
mod friends;
mod keys;
mod levels;
mod mode;
mod move_list;
mod obstacles;
mod opening;
mod pace;
mod players;
mod prompt;
mod review;
mod stepping;
mod view;
mod viewpoints;
mod welcome;
mod words;

use iced::Task;
use iced::time::{Duration, Instant};

use super::action::Action;
use super::aim::{Aim, Keyed};
use super::board::Gesture;
use super::friends::{Order, Room};
use super::keys::Press;
use super::next::{Next, Request};
use super::parts::sentence;
use super::platform::{IS_PAGE, start_typing};
use super::session::Session;
use super::store::Preferences;
use super::walkthrough::Walkthrough;
use super::work::{Found, Report};
use crate::rooms::RoomAction;
use crate::{
    Cell, Command, Event, Game, Lesson, Level, Move, OpeningStep, Outcome, PlayerId, Reply,
    Swap2Choice, TurnError, Warning,
};
use analyst::{Analyst, Hint};
use mode::{AnalysisBoard, Before, Mode};
pub(super) use obstacles::NO_HELP;
use obstacles::{obstacle, obstacle_to_move};
use pace::{Pace, State};
use prompt::Prompt;
use review::{Entry, Review};
use stepping::Response;
use viewpoints::Viewpoints;
pub(super) use welcome::Welcome;

/// Following the threats on more cells than this would hold the window up.
const LARGEST_WATCHED: usize = 40_000;
const COMMENT: &str = "comment";
const OFFER_STANDS: &str = "The offer stands until it is taken, or a rival moves.";

pub(super) struct Play {
    pub session: Session,
    pub aim: Aim,
    viewpoints: Viewpoints,
    mode: Mode,
    prompt: Option<Prompt>,
    pace: Pace,
    analyst: Analyst,
    review: Option<Review>,
    /// The line of a hint or a mistake, which is on the board in place of the position that it is about.
    walkthrough: Option<Walkthrough>,
    /// Another screen lies over it.
    is_covered: bool,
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
    /// Shows one of the move tree's lines, after this many moves.
    Branch {
        line: usize,
        ply: usize,
    },
    /// Shows the next line of the move tree, or with -1 the previous one.
    ChangeLine(isize),
    /// Steps through the best line with this index.
    PlayThrough(usize),
    Commented(String),
    FindLatest(PlayerId),
    Find(Cell),
    Answer(bool),
    Choose(Swap2Choice),
    Send(RoomAction),
    /// Closes the review.
    Back,
    /// The running clock has another second to show.
    Tick,
    Replied(Reply),
    Found(Report),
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
        let mut play = Self {
            aim: Aim::new(session.game()),
            session,
            viewpoints: Viewpoints::default(),
            mode: Mode::Playing,
            prompt: None,
            pace: Pace::default(),
            analyst: Analyst::default(),
            review: None,
            walkthrough: None,
            is_covered: false,
            found: None,
            wheel: 0.0,
        };
        let task = play.open(true);
        (play, task)
    }

    /// Puts another game on the board, and returns the one that was there.
    pub fn replace(&mut self, session: Session) -> (Session, Task<Message>) {
        _ = self.close_analysis();
        let mut old = std::mem::replace(&mut self.session, session);
        old.interrupt();
        _ = old.apply(Command::PauseClock(true));
        if let Some(room) = old.room_mut() {
            *room = Room::new(room.invitation.clone());
        }
        let [before, now] = [&old, &self.session].map(|it| (it.game().rules(), it.game().start()));
        let task = self.open(before != now);
        (old, task)
    }

    fn open(&mut self, has_new_board: bool) -> Task<Message> {
        let (game, camera) = (self.session.game(), self.aim.camera);
        if has_new_board {
            self.aim = Aim::new(game);
        }
        let own_last =
            self.session.table().take_back_point().ok().and_then(|it| game.history().get(it));
        self.aim.point_at(own_last.copied().unwrap_or(self.aim.cell()));
        (self.mode, self.prompt, self.is_covered) = (Mode::Playing, None, false);
        self.viewpoints = Viewpoints::default();
        self.analyst.is_on &= !self.session.is_unfinished_with_friends();
        self.pace.restart(self.has_people());
        if has_new_board {
            self.aim.open_on(self.focus(), camera);
        }
        self.aim.camera.reveal(self.focus());
        self.game_changed()
    }

    /// The position on the board.
    pub fn shown(&self) -> &Game {
        self.mode.shown(self.session.game())
    }

    /// The moves that the list shows: the game's, or a variation's.
    fn line(&self) -> &Game {
        self.mode.line(self.session.game())
    }

    pub fn is_analysing(&self) -> bool {
        self.mode.analysis().is_some()
    }

    /// Whether the position on show comes before the last move of the list.
    fn is_earlier(&self) -> bool {
        self.shown().ply() < self.line().ply()
    }

    pub fn is_reviewing(&self) -> bool {
        self.review.is_some()
    }

    pub fn shows_scores(&self) -> bool {
        self.analyst.is_on
    }

    /// How the line on show ends. The analysis board goes by the board alone.
    fn outcome(&self) -> Option<Outcome> {
        if self.is_analysing() { self.line().outcome() } else { self.session.table().outcome() }
    }

    fn winner(&self) -> Option<PlayerId> {
        if let Outcome::Won(winner) = self.outcome()? { Some(winner) } else { None }
    }

    /// Whose turn it is on the board.
    fn mover(&self) -> Option<PlayerId> {
        self.shown().to_move().filter(|_| self.is_earlier() || self.outcome().is_none())
    }

    /// What is due in the opening, if the game on the board stands there.
    fn opening_step(&self) -> Option<OpeningStep> {
        self.session.table().opening_step().filter(|_| !self.is_earlier() && !self.is_by_hand())
    }

    /// Who has to act: the mover, or in the opening perhaps the other seat.
    fn active_seat(&self) -> Option<PlayerId> {
        let table = self.session.table();
        self.mover().map(|mover| match self.mode {
            _ if self.is_by_hand() => mover,
            Mode::Playing => table.active_seat(),
            _ => table.seat_at(self.shown().ply()),
        })
    }

    /// What a person here has to choose from in the opening.
    fn choices(&self) -> &'static [Swap2Choice] {
        match self.opening_step() {
            Some(OpeningStep::Choose(choices)) if self.is_persons_turn() => choices,
            _ => &[],
        }
    }

    fn is_persons_turn(&self) -> bool {
        let is_here = |seat| self.session.is_here(seat) && !self.session.is_waiting_to_start();
        self.active_seat().is_some_and(|seat| self.is_by_hand() || is_here(seat))
    }

    /// Whether a person moves for every side, computers' seats included.
    fn is_by_hand(&self) -> bool {
        self.session.is_by_hand || self.is_analysing()
    }

    /// The one person at this window, who is spoken to.
    fn you(&self) -> Option<PlayerId> {
        self.session.config().only_person().filter(|_| !self.is_by_hand())
    }

    fn has_people(&self) -> bool {
        self.is_by_hand()
            || self.shown().rules().player_ids().any(|it| self.session.table().is_human(it))
    }

    /// Whose piece a person here is to place.
    fn person_to_move(&self) -> Option<PlayerId> {
        self.mover().filter(|_| self.is_persons_turn() && self.choices().is_empty())
    }

    /// Whether a computer is at work on the position on the board.
    fn is_waiting_for_computer(&self) -> bool {
        let is_computers = |player| !self.is_by_hand() && !self.session.table().is_human(player);
        !self.is_earlier() && self.pace.is_running() && self.active_seat().is_some_and(is_computers)
    }

    fn focus(&self) -> Cell {
        self.aim.focus(self.shown(), self.has_people() && !self.is_earlier())
    }

    /// The lone person, or else the one whose turn it is.
    pub fn person_in_turn(&self) -> Option<PlayerId> {
        let is_here = |&player: &PlayerId| self.session.is_here(player);
        let active = self.session.game().to_move().map(|_| self.session.table().active_seat());
        self.you().or(active).filter(is_here)
    }

    /// Whether the board is small enough to follow its threats unasked.
    fn is_watched(&self) -> bool {
        self.shown().rules().area() <= LARGEST_WATCHED
    }

    /// For everybody while the threats are on show, and otherwise for a seat that wants it.
    fn warning(&self, preferences: Preferences) -> Option<Warning> {
        let is_live = !self.is_earlier() && !self.is_by_hand() && self.is_watched();
        let wants =
            self.person_to_move().is_some_and(|it| is_live && self.session.config().warns(it));
        self.mover().filter(|_| wants || preferences.shows_threats)?;
        self.analyst.tell(&self.session.coach(), self.shown(), |it| it.warning())
    }

    /// The review's mistake in the position on the board.
    fn entry(&self) -> Option<&Entry> {
        self.review.as_ref()?.entry_at(self.shown().ply())
    }

    /// When the mover's clock next reads differently, which at the table's deadline is a loss.
    pub fn next_tick(&self) -> Option<Instant> {
        // In a room the server tells of a loss on time.
        let is_due =
            |&deadline: &Instant| self.session.room().is_none() || deadline > Instant::now();
        let deadline = self.session.table().deadline().filter(is_due)?;
        Some(
            deadline
                - Duration::from_secs(deadline.saturating_duration_since(Instant::now()).as_secs()),
        )
    }

    pub fn update(&mut self, message: Message) -> Next<Message> {
        if let Some(walkthrough) = &mut self.walkthrough {
            let Response { goes_on, is_used } = stepping::respond(walkthrough, &message);
            walkthrough.focus().filter(|_| is_used).inspect(|&cell| self.aim.camera.reveal(cell));
            self.walkthrough.take_if(|_| !goes_on);
            if is_used {
                return Next::stay();
            }
        }
        match message {
            Message::Act(action) => return self.act(action),
            Message::Pressed(press) => return self.press(press),
            Message::Board(Gesture::Touched(cell)) if !self.is_playable(cell) => {
                self.aim.settle();
                return self.play_at(cell);
            }
            Message::Board(gesture) => {
                let clicked = self.aim.gesture(gesture, self.focus());
                return clicked.map_or_else(Next::stay, |cell| self.play_at(cell));
            }
            Message::Show(ply) => return self.show(ply).into(),
            Message::Scrolled(lines) => {
                let steps = self.wheel - lines;
                self.wheel = steps.fract();
                let ply = self.shown().ply().saturating_add_signed(steps as isize);
                if ply != self.shown().ply() {
                    return self.show(ply).into();
                }
            }
            Message::Branch { line, ply } => {
                let line = self.session.table().tree().line(line);
                return line.map_or_else(Task::none, |line| self.follow(&line.at_ply(ply))).into();
            }
            Message::ChangeLine(by) => return self.change_line(by).into(),
            Message::PlayThrough(index) => self.play_through(index),
            Message::Commented(text) => {
                let commented = self.session.apply(Command::Comment(self.shown().clone(), text));
                return Next::stay().and(commented.ok().map(Request::Changed));
            }
            Message::FindLatest(player) => self.find_latest(player),
            Message::Find(cell) => self.aim.go_to(Some(cell)),
            Message::Back => return self.go_back().into(),
            Message::Answer(is_yes) => return self.answer(is_yes),
            Message::Choose(choice) if self.choices().contains(&choice) => {
                return self.attempt(Command::Choose(self.session.table().active_seat(), choice));
            }
            // A second press finds the choice gone.
            Message::Choose(_) => {}
            Message::Send(action) => return send(action),
            Message::Tick => return self.attempt(Command::Tick),
            Message::Replied(reply) => match self.apply(Command::Accept(reply)) {
                Ok(next) => return next,
                Err(TurnError::Stale) => {}
                Err(error) => return self.set_pace(State::Failed(sentence(error))).into(),
            },
            Message::Found(report) => match report.fresh() {
                Some(Found::Scores(scores)) => self.analyst.scores = Some(scores),
                Some(Found::Hint(hint)) => {
                    self.analyst.hint = Hint::Given(hint);
                    self.aim_at_hint();
                }
                progress => {
                    let first = self.review.as_mut().and_then(|review| review.receive(progress?));
                    if let Some(ply) = first.filter(|_| !self.is_earlier()) {
                        return self.show(ply).into();
                    }
                }
            },
            Message::Level(level) => return Request::Level(level).into(),
        }
        Next::stay()
    }

    /// The proven line that the words on show are about, if it has more than one move.
    fn told_line(&self) -> Option<&[Move]> {
        let told = self.entry().filter(|it| !it.is_asked() && it.mistake.winner().is_some());
        let line = told.map(|it| it.mistake.line()).or(self.analyst.hint().map(|it| it.line()));
        line.filter(|line| line.len() > 1)
    }

    /// The index of the lesson on the mistake that is being told.
    fn lesson(&self) -> Option<usize> {
        let lesson = self.entry().filter(|it| !it.is_asked())?.mistake.lesson()?;
        Lesson::all().iter().position(|it| it == lesson)
    }

    fn press(&mut self, press: Press) -> Next<Message> {
        if let Some(message) = keys::meaning(self, press) {
            return self.update(message);
        }
        match self.aim.press(press, self.mode.shown(self.session.game())) {
            Keyed::Nothing => {}
            Keyed::Aimed => self.remark(None),
            Keyed::Refused(why) => self.remark(Some(why)),
            Keyed::Chose(cell) => return self.play_at(cell),
        }
        Next::stay()
    }

    /// Takes up the game as its room now has it.
    pub fn follow_room(&mut self, next: Session) -> Next<Message> {
        let old = std::mem::replace(&mut self.session, next);
        let events = Room::events(old.table(), self.session.table());
        let has_offer = self.session.room().is_some_and(Room::has_offer);
        let declined = old.room().and_then(Room::own_offer).filter(|_| !has_offer);
        if let Some(offer) = declined.filter(|_| events.is_empty()) {
            self.remark(Some(format!("The offer of {} is off.", friends::noun(offer))));
        } else if has_offer || old.is_waiting_to_start() {
            self.remark(None);
        }
        self.handle_events(events)
    }

    /// Shows a remark, or clears the last one. Clearing leaves an open question in place.
    pub fn remark(&mut self, remark: Option<String>) {
        if remark.is_some() || !self.prompt.as_ref().is_some_and(Prompt::is_question) {
            self.prompt = remark.map(Prompt::Remark);
        }
    }

    fn is_playable(&self, cell: Cell) -> bool {
        self.person_to_move().is_some()
            && self.shown().is_legal(self.shown().rules().placement().move_to(cell))
    }

    /// A person's move in an earlier position plays on from there, unless the review has asked for it.
    fn play_at(&mut self, cell: Cell) -> Next<Message> {
        let is_too_early = self.session.is_waiting_to_start() && !self.is_by_hand();
        let Some(mover) = self.active_seat().filter(|_| !is_too_early) else { return Next::stay() };
        let mv = self.shown().rules().placement().move_to(cell);
        self.prompt = obstacle_to_move(self, mover, mv).map(Prompt::Remark);
        if self.prompt.is_some() {
            return Next::stay();
        } else if self.entry().is_some_and(Entry::is_asked) {
            self.answer_entry(Some(mv));
            return Next::stay();
        }
        self.aim.point_at(cell);
        self.prompt = self.shown().foul_at(cell).map(|foul| Prompt::Foul(cell, foul));
        if self.prompt.is_some() { Next::stay() } else { self.play(mv) }
    }

    fn play(&mut self, mv: Move) -> Next<Message> {
        match &self.mode {
            Mode::Playing if self.session.is_by_hand => self.attempt(Command::Force(mv)),
            Mode::Playing => self.attempt(Command::Play(self.session.table().active_seat(), mv)),
            Mode::Browsing(earlier) => {
                let mut next = self.session.played_on_from(earlier);
                _ = next.apply(Command::Force(mv));
                Request::PlayOn(Box::new(next)).into()
            }
            Mode::Analysing(board) => {
                board.shown.after(mv).map_or_else(|_| Next::stay(), |it| self.explore(it))
            }
        }
    }

    pub fn can(&self, action: Action) -> bool {
        obstacle(self, action).is_none()
    }

    fn act(&mut self, action: Action) -> Next<Message> {
        self.aim.settle();
        self.prompt = obstacle(self, action).map(Prompt::Remark);
        if self.prompt.is_some() {
            return Next::stay();
        }
        let (ply, mut task) = (self.shown().ply(), Task::none());
        match action {
            Action::Forfeit => return send(RoomAction::Forfeit),
            Action::AnalysisBoard if self.is_analysing() => return Request::Close.into(),
            Action::AnalysisBoard => task = self.open_analysis(ply, true),
            Action::Undo => return self.undo(),
            Action::Redo if self.session.is_by_hand => {
                let next =
                    self.session.table().undone().next().and_then(|mv| self.line().after(mv).ok());
                return next.map_or_else(Next::stay, |next| self.attempt(Command::GoTo(next)));
            }
            Action::Redo => return self.attempt(Command::Redo),
            Action::PlayOn => {
                let mut next = self.session.played_on_from(self.shown());
                next.is_by_hand = false;
                return Request::PlayOn(Box::new(next)).into();
            }
            Action::Edit => {
                return Request::Edit(self.session.config().clone(), self.shown().diagram()).into();
            }
            Action::Easier | Action::Harder => {
                return Next::stay().and(levels::step(&self.session, action).map(Request::Level));
            }
            Action::Pause if self.pace.state == State::Running => {
                task = self.set_pace(State::Paused)
            }
            Action::Pause => task = self.set_pace(State::Running),
            Action::Step if self.pace.state == State::Stepping => {}
            Action::Step => task = self.set_pace(State::Stepping),
            Action::Speed => self.pace.change_speed(),
            Action::Resign => self.prompt = self.person_in_turn().map(Prompt::Resign),
            Action::OfferDraw => {
                let player = self.you().unwrap_or(self.session.table().active_seat());
                // Friends answer on their own screens.
                if self.session.friends.is_some() {
                    return self.attempt(Command::OfferDraw(player));
                }
                self.prompt = Some(Prompt::Draw(player));
            }
            Action::Hint if self.told_line().is_some() => {
                let (coach, line) = (self.session.coach(), self.told_line().unwrap_or_default());
                self.walkthrough = Walkthrough::new(&coach, self.shown(), line);
            }
            Action::Hint if self.entry().is_some() => self.answer_entry(None),
            Action::Lessons if self.lesson().is_some() => {
                return Next::stay().and(self.lesson().map(Request::Lesson));
            }
            Action::Hint => {
                self.aim_at_hint();
                let (coach, game) = (self.session.coach(), self.shown().clone());
                task = self.analyst.ask_for_hint(coach, game).map(Message::Found);
            }
            Action::Scores => {
                (self.analyst.is_on, self.analyst.is_unlimited) = (!self.analyst.is_on, false);
                task = self.analyse();
            }
            Action::Deeper => {
                task = self
                    .analyst
                    .toggle_limit(self.mode.shown(self.session.game()))
                    .map(Message::Found);
            }
            Action::BestLine => {
                self.play_through(self.analyst.last_line.map_or(0, |last| last + 1))
            }
            Action::Comment => {
                self.prompt = (!IS_PAGE).then_some(Prompt::Comment);
                task =
                    start_typing(COMMENT.into(), "Comment", self.comment()).map(Message::Commented);
            }
            Action::Promote => self.prompt = Some(Prompt::Promote),
            Action::DeleteLine => self.prompt = Some(Prompt::DeleteLine),
            Action::Warnings => {
                let change = |it| {
                    let warnings = Some(!self.session.config().warns(it));
                    Command::SetSeat(it, self.session.seat(it).clone().with_warnings(warnings))
                };
                return self
                    .person_in_turn()
                    .map(change)
                    .map_or_else(Next::stay, |it| self.attempt(it));
            }
            Action::Review if self.review.take().is_some() => {}
            Action::Review => task = self.start_review(),
            Action::NextMistake => task = self.show(self.next_mistake().unwrap_or(ply)),
            Action::Back => task = self.show(ply - 1),
            Action::Forward => task = self.show(ply + 1),
            Action::First => task = self.show(0),
            Action::Last => task = self.show(usize::MAX),
            Action::ZoomIn | Action::ZoomOut | Action::Fit => {
                self.aim.camera.act(action, self.focus())
            }
            Action::FindLatest => {
                let last = self.found.unwrap_or(self.shown().turn());
                self.find_latest(self.shown().rules().player_after(last));
            }
            _ => return Request::Act(action).into(),
        }
        task.into()
    }

    fn undo(&mut self) -> Next<Message> {
        if self.is_analysing() {
            return self.delete_after(self.line().ply() - 1);
        }
        if self.outcome().is_some() && self.session.is_kept() {
            self.session = self.session.second_try();
        }
        let is_one_move = self.session.is_by_hand && self.session.table().ending().is_none();
        self.attempt(if is_one_move { Command::Undo } else { Command::TakeBack })
    }

    /// Takes the moves after so many off the side line on show.
    fn delete_after(&mut self, ply: usize) -> Next<Message> {
        let before = self.line().at_ply(ply);
        let deleted = self.attempt(Command::DeleteVariation(self.line().at_ply(ply + 1)));
        Next { task: self.follow(&before), ..deleted }
    }

    /// The moves that the side line on show shares with any other line.
    fn last_fork(&self) -> usize {
        let table = self.session.table();
        let forks = table.tree().variations_of(self.line()).into_iter().map(|it| it.after);
        forks.fold(table.game().shared_plies(self.line().history()), usize::max)
    }

    /// After the last of the best lines comes the first.
    fn play_through(&mut self, index: usize) {
        let Some(lines) =
            self.analyst.scores.as_ref().map(|it| &it.lines).filter(|it| !it.is_empty())
        else {
            return;
        };
        let index = index % lines.len();
        self.walkthrough = Walkthrough::new(&self.session.coach(), self.shown(), &lines[index]);
        self.analyst.last_line = Some(index);
    }

    fn comment(&self) -> &str {
        self.session.table().tree().comment(self.shown()).unwrap_or_default()
    }

    fn answer(&mut self, is_yes: bool) -> Next<Message> {
        match self.prompt.take_if(|it| it.is_question()).filter(|_| is_yes) {
            Some(Prompt::Resign(player)) => self.attempt(Command::Resign(player)),
            Some(Prompt::Draw(_)) => {
                let here = self.shown().rules().player_ids().filter(|&it| self.session.is_here(it));
                let events = self.session.apply_all(here.map(Command::OfferDraw).collect());
                self.handle_events(events)
            }
            Some(Prompt::Promote) => {
                self.session = self.session.promoted(self.line());
                Next::from(self.game_changed()).and([Request::Changed(vec![Event::Jumped])])
            }
            Some(Prompt::Foul(cell, _)) => self.play(Move::place(cell)),
            Some(Prompt::DeleteLine) => self.delete_after(self.last_fork()),
            _ => Next::stay(),
        }
    }

    fn has_levels(&self) -> bool {
        !self.is_by_hand()
            && self.session.friends.is_none()
            && self.has_people()
            && self.session.computers().next().is_some()
    }

    /// A game under way goes on at the new level.
    pub fn set_level(&mut self, level: Level) -> Next<Message> {
        let events = self.session.set_level(level);
        self.handle_events(events)
    }

    pub fn apply(&mut self, command: Command) -> Result<Next<Message>, TurnError> {
        self.session.apply(command).map(|events| self.handle_events(events))
    }

    /// The same for what a person has asked for, who is told of a refusal. In a room, what changes
    /// the game goes to the server.
    fn attempt(&mut self, command: Command) -> Next<Message> {
        if let Some(order) = self.session.room().and(Order::for_command(&command)) {
            return Request::Send(order).into();
        }
        self.apply(command).unwrap_or_else(|refusal| {
            self.remark(Some(sentence(refusal)));
            Next::stay()
        })
    }

    /// Brings the screen up to date with what has happened at the table.
    fn handle_events(&mut self, events: Vec<Event>) -> Next<Message> {
        let mut task = Task::none();
        for &event in &events {
            match event {
                Event::Moved { player, .. } if !self.session.is_here(player) => {
                    let is_watched = !self.has_people() || self.session.game().outcome().is_some();
                    if is_watched && matches!(self.mode, Mode::Playing) {
                        self.aim.camera.reveal(self.focus());
                    }
                }
                // Computers on their own then wait, or they would play it again.
                Event::Jumped => {
                    self.mode = Mode::Playing;
                    self.pace.state =
                        if self.has_people() { State::Running } else { State::Paused };
                    self.aim.camera.reveal(self.focus());
                }
                Event::DrawOffered(player) if !self.session.is_here(player) => {
                    self.prompt = Some(Prompt::Draw(player))
                }
                Event::DrawOffered(_) if self.session.is_by_link() && !self.is_persons_turn() => {}
                Event::DrawOffered(_) => self.remark(Some(OFFER_STANDS.to_owned())),
                Event::ToMove(_) | Event::Ended(_) => task = self.game_changed(),
                _ => {}
            }
        }
        Next::from(task).and([Request::Changed(events)])
    }

    fn game_changed(&mut self) -> Task<Message> {
        // A computer's move doesn't answer a person's question.
        let is_open =
            |it: &Prompt| matches!(it, &Prompt::Resign(player) if self.session.is_here(player));
        self.prompt = self.prompt.take().filter(|it| is_open(it) && self.outcome().is_none());
        self.found = None;
        if !self.is_analysing() {
            self.review = None;
        }
        if let Some(person) = self
            .session
            .game()
            .to_move()
            .filter(|&it| self.session.is_here(it) && !self.is_by_hand())
        {
            self.viewpoints.hand_to(person, &mut self.aim);
        }
        let focus = self.focus();
        self.aim.follow(self.session.game(), focus);
        self.set_pace(match self.pace.state {
            State::Stepping | State::Paused => State::Paused,
            _ => State::Running,
        })
    }

    /// Sets the clocks, the computers and the analysis going or not, as is due.
    fn set_pace(&mut self, state: State) -> Task<Message> {
        self.pace.state = state;
        self.hold_clock();
        let is_free = !self.is_by_hand() && self.session.room().is_none();
        let thinking = self.pace.think(&mut self.session, is_free).map(Message::Replied);
        let is_live = matches!(self.mode, Mode::Playing);
        Task::batch([thinking, if is_live { self.analyse() } else { Task::none() }])
    }

    pub fn cover(&mut self, is_covered: bool) {
        self.is_covered = is_covered;
        if is_covered {
            self.analyst.stop_unlimited();
        }
        self.hold_clock();
    }

    /// Nobody loses time while the game waits or is out of sight, unless a rival elsewhere would wait too.
    fn hold_clock(&mut self) {
        let is_held = self.is_covered || self.is_by_hand() || self.pace.state != State::Running;
        let is_shared = self.session.has_remote() || self.session.friends.is_some();
        // Once a clock has run out, it is for the next tick to tell of that.
        if self.session.table().deadline().is_none_or(|deadline| deadline > Instant::now()) {
            _ = self.session.apply(Command::PauseClock(is_held && !is_shared));
        }
    }

    /// The analysis leaves the processor to a computer whose turn it is.
    fn analyse(&mut self) -> Task<Message> {
        self.walkthrough = None;
        let game =
            (self.analyst.is_on && !self.is_waiting_for_computer()).then(|| self.shown().clone());
        self.analyst.look_at(game).map(Message::Found)
    }

    fn show(&mut self, ply: usize) -> Task<Message> {
        self.mode.show(ply, self.session.game());
        self.reveal_entry();
        self.aim.settle();
        self.prompt = None;
        self.analyse()
    }

    /// Opens the analysis board at the game's end, with its review or else with the scores, which
    /// would give the review's answers away.
    pub fn study(&mut self, reviews: bool) -> Task<Message> {
        let reviews = reviews && self.session.game().ply() > 0;
        let opened = self.open_analysis(usize::MAX, !reviews);
        Task::batch([opened].into_iter().chain(reviews.then(|| self.start_review())))
    }

    fn open_analysis(&mut self, ply: usize, shows_scores: bool) -> Task<Message> {
        _ = self.close_analysis();
        let before = Before {
            ply: self.is_earlier().then(|| self.shown().ply()),
            shows_scores: std::mem::replace(&mut self.analyst.is_on, shows_scores),
            review: self.review.take().filter(Review::is_done),
        };
        let line = self.session.game().clone();
        self.mode = Mode::Analysing(Box::new(AnalysisBoard { shown: line.clone(), line, before }));
        Task::batch([self.set_pace(self.pace.state.clone()), self.show(ply)])
    }

    pub fn close_analysis(&mut self) -> Task<Message> {
        let Mode::Analysing(board) = &mut self.mode else { return Task::none() };
        let Before { ply, shows_scores, review } = std::mem::take(&mut board.before);
        (self.mode, self.analyst.is_on, self.review) = (Mode::Playing, shows_scores, review);
        self.analyst.is_unlimited = false;
        Task::batch([self.set_pace(self.pace.state.clone()), self.show(ply.unwrap_or(usize::MAX))])
    }

    /// How many of a review, the analysis board and a line on it lie over the game.
    pub fn depth(&self) -> usize {
        [self.walkthrough.is_some(), self.review.is_some(), self.is_analysing()]
            .map(usize::from)
            .iter()
            .sum()
    }

    /// Closes the topmost of those.
    pub fn go_back(&mut self) -> Task<Message> {
        match (self.walkthrough.take(), self.is_analysing()) {
            (Some(_), _) => Task::none(),
            (None, true) if self.review.take().is_some() => Task::none(),
            (None, true) => self.close_analysis(),
            (None, false) => {
                self.review = None;
                self.show(usize::MAX)
            }
        }
    }

    /// Shows a position on the analysis board, and adds it to the move tree if it is new.
    fn explore(&mut self, position: Game) -> Next<Message> {
        if self.line().history().starts_with(position.history()) {
            return self.show(position.ply()).into();
        }
        let added = self.attempt(Command::AddVariation(position.clone()));
        Next { task: self.follow(&position), ..added }
    }

    fn change_line(&mut self, by: isize) -> Task<Message> {
        let Some(ply) = self.mode.change_line(by, self.session.table()) else {
            return Task::none();
        };
        self.review = None;
        self.show(ply)
    }

    /// Shows a position of the move tree, in a line that passes through it.
    fn follow(&mut self, position: &Game) -> Task<Message> {
        self.mode.take_line_through(position, self.session.table());
        self.review = None;
        self.show(position.ply())
    }

    fn start_review(&mut self) -> Task<Message> {
        let (review, task) = Review::start(&self.session, self.line());
        self.review = Some(review);
        task.map(Message::Found)
    }

    fn next_mistake(&self) -> Option<usize> {
        self.review.as_ref()?.mistake_after(self.shown().ply())
    }

    fn answer_entry(&mut self, attempt: Option<Move>) {
        let ply = self.shown().ply();
        if let Some(review) = &mut self.review {
            review.answer(ply, attempt);
        }
        self.reveal_entry();
    }

    fn reveal_entry(&mut self) {
        let mv = self.entry().map(|entry| entry.answer().unwrap_or(entry.mistake.played()));
        let cell = mv.and_then(|mv| self.shown().landing(mv).ok()).unwrap_or(self.focus());
        self.aim.camera.reveal(cell);
    }

    fn aim_at_hint(&mut self) {
        self.aim.go_to(self.analyst.hint().and_then(|hint| self.shown().landing(hint.best()).ok()));
    }

    fn find_latest(&mut self, player: PlayerId) {
        self.found = Some(player);
        self.aim.go_to(self.shown().latest_turn_of(player).last().copied());
    }
}

fn send(action: RoomAction) -> Next<Message> {
    Request::Send(Order::Act(action)).into()
}
