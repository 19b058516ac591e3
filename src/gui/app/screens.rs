//! The screens that can lie over the game, and the ways from one to another.

use std::mem::discriminant;
use std::path::PathBuf;

use iced::{Element, Task};

use super::{App, Message};
use crate::formats::{Config, SavedGame};
use crate::gui::action::Action;
use crate::gui::board::Camera;
use crate::gui::context::Context;
use crate::gui::editor::{self, Editor};
use crate::gui::keys::Press;
use crate::gui::next::{Next, Request};
use crate::gui::past::{self, Past};
use crate::gui::play::puzzles::{self, Puzzles};
use crate::gui::play::{self, Play, Session};
use crate::gui::setup::{self, Setup};
use crate::gui::store::Streak;
use crate::players::Level;
use crate::rules::Diagram;

pub(in crate::gui) enum Screen {
    Setup(Box<Setup>),
    Editor(Box<Editor>),
    Puzzles(Box<Puzzles>),
    Analysis(Box<Play>),
    Past(Past),
}

impl Screen {
    /// Nothing, if the message is another screen's.
    fn update(&mut self, message: Message, streak: &mut Streak) -> Option<Next<Message>> {
        Some(match (self, message) {
            (Self::Setup(it), Message::Setup(message)) => it.update(message).map(Message::Setup),
            (Self::Editor(it), Message::Editor(message)) => it.update(message).map(Message::Editor),
            (Self::Puzzles(it), Message::Puzzles(message)) => {
                it.update(message, streak).map(Message::Puzzles)
            }
            (Self::Analysis(it), Message::Analysis(message)) => {
                it.update(message).map(Message::Analysis)
            }
            (Self::Past(it), Message::Past(message)) => it.update(message).map(Message::Past),
            _ => return None,
        })
    }

    pub(super) fn pressed(&self, press: Press) -> Message {
        match self {
            Self::Setup(_) => Message::Setup(setup::Message::Pressed(press.key)),
            Self::Editor(_) => Message::Editor(editor::Message::Pressed(press)),
            Self::Puzzles(_) => Message::Puzzles(puzzles::Message::Pressed(press)),
            Self::Analysis(_) => Message::Analysis(play::Message::Pressed(press)),
            Self::Past(_) => Message::Past(past::Message::Pressed(press)),
        }
    }

    pub(super) fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        match self {
            Self::Setup(setup) => setup.view(context).map(Message::Setup),
            Self::Editor(editor) => editor.view(context).map(Message::Editor),
            Self::Puzzles(puzzles) => puzzles.view(context).map(Message::Puzzles),
            Self::Analysis(play) => play.view(context).map(Message::Analysis),
            Self::Past(past) => past.view(context).map(Message::Past),
        }
    }

    pub(super) fn title(&self) -> String {
        match self {
            Self::Setup(_) => "New game".to_owned(),
            Self::Editor(_) => "Set up a position".to_owned(),
            Self::Puzzles(puzzles) => puzzles.status(),
            Self::Analysis(play) => format!("Analysis: {}", play.title()),
            Self::Past(_) => "Past games".to_owned(),
        }
    }

    pub(super) fn camera(&mut self) -> Option<&mut Camera> {
        match self {
            Self::Editor(editor) => Some(&mut editor.camera),
            Self::Puzzles(puzzles) => Some(&mut puzzles.play.camera),
            Self::Analysis(play) => Some(&mut play.camera),
            Self::Setup(_) | Self::Past(_) => None,
        }
    }
}

impl App {
    /// The game on show, or under a screen that has none, the one being played.
    pub fn board(&self) -> &Play {
        match self.screens.last() {
            Some(Screen::Analysis(play)) => play,
            Some(Screen::Puzzles(puzzles)) => &puzzles.play,
            _ => &self.play,
        }
    }

    /// Hands a message to its screen, if that is still open, and does what the screen asks.
    pub(super) fn deliver(&mut self, message: Message) -> Task<Message> {
        let streak = &mut self.preferences.puzzles;
        let next = match message {
            Message::Play(message) => Some(self.play.update(message).map(Message::Play)),
            other => {
                self.screens.iter_mut().find_map(|screen| screen.update(other.clone(), streak))
            }
        };
        match next {
            Some(Next::Run(task)) => task,
            Some(Next::Ask(request)) => self.grant(*request),
            None => Task::none(),
        }
    }

    fn grant(&mut self, request: Request) -> Task<Message> {
        match request {
            Request::Act(action) => return self.act(action),
            Request::Close => _ = self.screens.pop(),
            Request::Start(config) => {
                let session = self.session(SavedGame::new(config.clone(), config.game()));
                return Task::batch([self.remember(config), self.seat(session)]);
            }
            Request::PlayOn(saved) => {
                let is_set_up =
                    saved.game().start() != self.play.session.config_for_new_game().start();
                let mut session = self.session(saved).unrated();
                session.mark_changed();
                return self.seat(if is_set_up { session.set_up() } else { session });
            }
            Request::Analyse(saved, ply) => return self.open_analysis(Play::analysing(saved, ply)),
            Request::Review(saved) => return self.open_analysis(Play::reviewing(saved)),
            Request::Edit(config, diagram) => {
                let is_for_form = matches!(self.screens.last(), Some(Screen::Setup(_)));
                self.open(Screen::Editor(Box::new(Editor::new(config, &diagram, is_for_form))));
            }
            Request::Form(config, start) => {
                self.screens.pop();
                if !matches!(self.screens.last(), Some(Screen::Setup(_))) {
                    self.open(Screen::Setup(Box::new(Setup::new(&config))));
                }
                if let Some(Screen::Setup(setup)) = self.screens.last_mut() {
                    setup.set_start(&config, start);
                }
            }
            Request::Reopen(saved, file) => return self.seat(self.resumed(saved, file)),
            Request::Level(level) => return self.set_level(level),
            Request::Tell(text) => self.notice = Some(text.into()),
        }
        Task::none()
    }

    /// It takes the place of any of its kind, and of what lies over that.
    pub(super) fn open(&mut self, screen: Screen) {
        let twin =
            self.screens.iter().position(|other| discriminant(other) == discriminant(&screen));
        self.screens.truncate(twin.unwrap_or(usize::MAX));
        self.screens.push(screen);
        self.sheet = None;
        self.notice.take_if(|notice| notice.text.is_ok());
    }

    pub(super) fn open_analysis(
        &mut self,
        (play, task): (Play, Task<play::Message>),
    ) -> Task<Message> {
        self.open(Screen::Analysis(Box::new(play)));
        task.map(Message::Analysis)
    }

    fn remember(&mut self, config: Config) -> Task<Message> {
        self.last_setup = config.clone();
        self.store.keep_setup(config).map(Message::Written)
    }

    /// A finished game keeps its seats, and the new level starts another.
    fn set_level(&mut self, level: Level) -> Task<Message> {
        let task = if self.play.session.level() == Some(level) {
            return Task::none();
        } else if self.play.session.outcome().is_none() || !self.play.can(Action::PlayAgain) {
            self.play.set_level(level).map(Message::Play)
        } else {
            let mut rematch = self.play.session.rematch(self.preferences.rotates);
            rematch.set_level(level);
            self.seat(rematch)
        };
        // A game that came from a flag or a file doesn't become the usual one by this.
        let config = self.play.session.config_for_new_game();
        if config.rules() == self.last_setup.rules() {
            Task::batch([task, self.remember(config)])
        } else {
            task
        }
    }

    /// A game from the archive with no moves is a position that was set up.
    pub(super) fn resumed(&self, saved: SavedGame, file: PathBuf) -> Session {
        let mut session = self.session(saved);
        session.source = Some(file);
        if session.game().ply() == 0 {
            return session.set_up().waiting();
        }
        if session.game().start().is_some_and(|start| !self.is_usual(start)) {
            session = session.set_up();
            session.take_change();
        }
        session
    }

    /// A saved game doesn't say whether its start was edited, or came with its rules.
    fn is_usual(&self, start: &Diagram) -> bool {
        let presets = Config::preset_names().filter_map(|name| Config::preset(name).ok());
        presets.chain([self.last_setup.clone()]).any(|config| config.start() == Some(start))
    }

    pub(super) fn session(&self, start: SavedGame) -> Session {
        Session::new(start, self.play.session.next_seed())
    }

    pub(super) fn seat(&mut self, mut session: Session) -> Task<Message> {
        self.screens.clear();
        (self.sheet, self.is_offering) = (None, false);
        self.notice.take_if(|notice| notice.about.is_none());
        if let Some((archive, file)) = self.store.archive().zip(session.source.take()) {
            archive.hand_over(file, session.id());
        }
        self.play.replace(session).map(Message::Play)
    }
}
