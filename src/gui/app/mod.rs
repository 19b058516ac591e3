//! The window's state: the game, whatever lies over it, and what is kept on disk.

mod actions;
mod address;
mod exchange;
mod screens;

use iced::widget::{responsive, sensor, stack};
use iced::{Element, Size, Subscription, Task, keyboard, window};

use super::action::Action;
use super::alarm::Alarm;
use super::context::Context;
use super::keys::{self, Press};
use super::notice::Notice;
use super::platform::{self, Arrival, Writer};
use super::play::{self, Play, Session, puzzles};
use super::scaling::Scaling;
use super::sheet::{Sheet, Switches};
use super::store::{Leftover, Preferences, Store, Written};
use super::{Window, art, editor, files, past, setup};
use crate::formats::{Config, SavedGame};
use crate::players::Turn;
pub(super) use screens::Screen;

pub(super) struct App {
    pub play: Play,
    /// Those that lie over the game, the one on show last.
    pub screens: Vec<Screen>,
    pub preferences: Preferences,
    pub scaling: Scaling,
    /// The game that the window opens on, unless it is told another.
    last_setup: Config,
    sheet: Option<Sheet>,
    notice: Option<Notice>,
    /// The last game that was left.
    resumable: Option<Session>,
    is_offering: bool,
    store: Store,
    addressed: Option<address::Addressed>,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Pressed(Press),
    Sheet(Action),
    Play(play::Message),
    Analysis(play::Message),
    Setup(setup::Message),
    Editor(editor::Message),
    Puzzles(puzzles::Message),
    Past(past::Message),
    Window(window::Id, window::Event),
    Rescaled(f32),
    Resized(Size),
    Pasted(Option<String>),
    Arrived(Arrival),
    Opened(files::Opened),
    Told(Result<String, String>),
    Remembered(Leftover),
    Written(Written),
}

impl App {
    pub fn new(window: Window, writer: Writer) -> (Self, Task<Message>) {
        let store = Store::new(writer, window.state_folder, window.save_to);
        let (preferences, setup, leftover) = (store.preferences(), store.setup(), store.leftover());
        let trouble =
            preferences.clone().err().or(setup.clone().err().filter(|_| window.takes_last_setup));
        let last_setup = setup.ok().flatten();
        let start = match last_setup.clone().filter(|_| window.takes_last_setup) {
            Some(config) => SavedGame::new(config.clone(), config.game()),
            None => window.start,
        };
        let (play, thinking) = Play::new(Session::new(start, window.seed));
        let mut app = Self {
            play,
            screens: Vec::new(),
            preferences: preferences.unwrap_or_default(),
            scaling: Scaling::NONE,
            last_setup: last_setup.unwrap_or_default(),
            sheet: None,
            notice: trouble.map(|problem| Err(problem).into()),
            resumable: None,
            is_offering: false,
            store,
            addressed: None,
        };
        let opening = window.address.map_or(thinking.map(Message::Play), |it| app.follow(it));
        (app, Task::batch([opening, leftover.map(Message::Remembered)]))
    }

    /// Takes in a message, and then keeps whatever it has changed.
    pub fn update(&mut self, message: Message) -> Task<Message> {
        let is_others = matches!(message, Message::Arrived(Arrival::Stored));
        let preferences = self.preferences;
        let was_persons_turn = matches!(self.play.session.table().turn(), Turn::Human(_));
        let mut tasks = vec![self.handle(message)];
        let density = self.scaling.total();
        art::set_density(density);
        let cameras = self.screens.iter_mut().filter_map(Screen::camera);
        cameras.chain([&mut self.play.camera]).for_each(|camera| camera.scale = density);
        self.play.hold_clock(!self.screens.is_empty());
        let session = &mut self.play.session;
        if session.take_change() {
            if was_persons_turn {
                self.is_offering = false;
                self.notice.take_if(|notice| notice.text.is_ok());
            }
            tasks.push(self.store.keep_game(session).map(Message::Written));
        }
        if let Some((level, result)) = session.take_result() {
            self.preferences.results.add(level, result);
        }
        if let Some(left) = self.play.left.take() {
            (self.resumable, self.is_offering) = (Some(left), true);
        }
        if self.preferences != preferences && !is_others {
            tasks.push(self.store.keep_preferences(self.preferences).map(Message::Written));
        }
        if platform::IS_PAGE {
            self.keep_address();
            platform::announce(&self.title(), &self.news());
        }
        Task::batch(tasks)
    }

    fn handle(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Pressed(press) => return self.press(press),
            Message::Sheet(action) => return self.choose(action),
            Message::Window(id, window::Event::Opened { .. }) => {
                return window::scale_factor(id).map(Message::Rescaled);
            }
            Message::Resized(size) => self.scaling.resize(size),
            Message::Window(_, window::Event::Rescaled(scale)) | Message::Rescaled(scale) => {
                self.scaling.system = scale;
            }
            Message::Window(_, window::Event::FileDropped(path)) => {
                return files::load(path).map(Message::Opened);
            }
            Message::Window(_, window::Event::CloseRequested) => return self.act(Action::Quit),
            Message::Window(..) => {}
            Message::Pasted(text) => return self.read_pasted(text.unwrap_or_default()),
            Message::Arrived(Arrival::Pasted(text)) => return self.read_pasted(text),
            Message::Arrived(Arrival::File(name, bytes)) => {
                return Task::done(Message::Opened(files::uploaded(&name, &bytes)));
            }
            Message::Arrived(Arrival::Address(address)) => return self.follow(address),
            Message::Arrived(Arrival::Stored) => {
                self.preferences = self.store.preferences().unwrap_or(self.preferences);
            }
            Message::Opened(Ok((saved, source))) => return self.receive(saved, source),
            Message::Opened(Err(problem)) | Message::Arrived(Arrival::Trouble(problem)) => {
                self.notice = Some(Err(problem).into())
            }
            Message::Told(text) => self.notice = Some(text.into()),
            Message::Remembered(Leftover { unfinished, trouble }) => {
                let session = &self.play.session;
                self.is_offering = !session.is_worth_keeping();
                let other = unfinished.filter(|(saved, _)| saved.game() != session.game());
                self.resumable = other.map(|(saved, file)| self.resumed(saved, file));
                self.notice = trouble.map(|problem| Err(problem).into()).or(self.notice.take());
            }
            Message::Written((target, Ok(()))) => {
                self.notice.take_if(|notice| notice.about == Some(target));
            }
            Message::Written((target, Err(error))) => {
                let text = Err(format!("{error}. Earlier saves are untouched."));
                self.notice = Some(Notice { text, about: Some(target) });
            }
            of_a_screen => return self.deliver(of_a_screen),
        }
        Task::none()
    }

    fn context(&self, size: Size) -> Context<'_> {
        let offer = self.resumable.as_ref().filter(|_| self.is_offering && self.screens.is_empty());
        let (preferences, notice) = (self.preferences, self.notice.as_ref());
        Context { size, preferences, notice, offer: offer.map(Session::game) }
    }

    pub fn view(&self) -> Element<'_, Message> {
        let content = responsive(move |size| {
            let context = self.context(size);
            let screen = match self.screens.last() {
                Some(screen) => screen.view(context),
                None => self.play.view(context).map(Message::Play),
            };
            let switches = Switches {
                can_resume: self.resumable.is_some(),
                offers_resigning: self.board().can(Action::Resign)
                    && self.board().session.can_redo(),
                shows_scores: self.board().shows_scores(),
            };
            let sheet =
                self.sheet.as_ref().map(|sheet| sheet.view(context, switches).map(Message::Sheet));
            let tick = self.play.next_tick().map(|due| (due, Message::Play(play::Message::Tick)));
            stack![screen, Alarm(tick)].extend(sheet).into()
        });
        let resized = |size| Message::Resized(size * self.scaling.own);
        sensor(content).on_show(resized).on_resize(resized).into()
    }

    /// The state of the game goes in the title, where task bars and screen readers find it.
    pub fn title(&self) -> String {
        self.screens.last().map_or_else(|| self.play.title(), Screen::title) + " – inarow"
    }

    /// What a page says to a screen reader.
    pub fn news(&self) -> String {
        if let Some(words) = self.sheet.as_ref().and_then(Sheet::words) {
            return words;
        }
        match (&self.notice, self.screens.last()) {
            (Some(Notice { text: Ok(text) | Err(text), .. }), None) => {
                format!("{text} {}", self.play.news())
            }
            (Some(Notice { text: Ok(text) | Err(text), .. }), _) => text.clone(),
            (None, None | Some(Screen::Analysis(_))) => self.board().news(),
            (None, Some(screen)) => screen.title(),
        }
    }

    pub fn subscription(&self) -> Subscription<Message> {
        Subscription::batch([
            keyboard::listen().filter_map(keys::read).map(Message::Pressed),
            platform::arrivals().map(Message::Arrived),
            window::events().map(|(id, event)| Message::Window(id, event)),
        ])
    }
}
