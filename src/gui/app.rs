//! The window's state: the game, whatever lies over it, and what is kept on disk.

use std::sync::Arc;

use iced::widget::operation::{AbsoluteOffset, scroll_by};
use iced::widget::stack;
use iced::{Element, Subscription, Task, clipboard, keyboard, window};

use super::action::Action;
use super::background::in_background;
use super::keys::{self, Key, Press};
use super::notice::{self, Notice};
use super::play::{self, Play};
use super::scaling::Scaling;
use super::setup::{self, Setup};
use super::sheet::{self, Sheet};
use super::store::{Leftover, Preferences, Store, Writer, Written};
use super::{Window, files};
use crate::config::SavedGame;
use crate::rules::Game;

pub(super) struct App {
    pub play: Play,
    pub preferences: Preferences,
    pub scaling: Scaling,
    setup: Option<Setup>,
    sheet: Option<Sheet>,
    notice: Option<Notice>,
    /// The last game that was left unfinished.
    resumable: Option<SavedGame>,
    is_offering: bool,
    store: Store,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Pressed(Press),
    Act(Action),
    Play(play::Message),
    Setup(setup::Message),
    Window(window::Id, window::Event),
    Rescaled(f32),
    Pasted(Option<String>),
    Opened(Result<SavedGame, String>),
    Told(Result<String, String>),
    Remembered(Leftover),
    Written(Written),
}

impl From<play::Message> for Message {
    fn from(message: play::Message) -> Self {
        match message {
            play::Message::Act(action) => Self::Act(action),
            other => Self::Play(other),
        }
    }
}

impl From<setup::Message> for Message {
    fn from(message: setup::Message) -> Self {
        match message {
            setup::Message::Act(action) => Self::Act(action),
            other => Self::Setup(other),
        }
    }
}

impl App {
    pub fn new(window: Window, writer: Writer) -> (Self, Task<Message>) {
        let store = Store::new(writer, window.state_folder, window.save_to);
        let (play, thinking) = Play::new(window.start, window.seed, 1.0);
        let (preferences, leftover) = (store.preferences(), store.leftover());
        let app = Self {
            play,
            notice: preferences.clone().err().map(|problem| Err(problem).into()),
            preferences: preferences.unwrap_or_default(),
            scaling: Scaling::NONE,
            setup: None,
            sheet: None,
            resumable: None,
            is_offering: false,
            store,
        };
        (app, Task::batch([thinking.map(Message::Play), leftover.map(Message::Remembered)]))
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        let preferences = self.preferences;
        let mut tasks = vec![self.handle(message)];
        self.play.camera.scale = self.scaling.total();
        if let Some(change) = self.play.session.take_change() {
            self.is_offering &= !self.play.session.has_people();
            self.notice.take_if(|notice| notice.text.is_ok());
            tasks.push(
                self.store.keep_game(self.play.session.saved(), change).map(Message::Written),
            );
        }
        if self.preferences != preferences {
            tasks.push(self.store.keep_preferences(self.preferences).map(Message::Written));
        }
        Task::batch(tasks)
    }

    fn handle(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Pressed(press) => return self.press(press),
            Message::Act(action) => return self.act(action),
            Message::Play(message) => return self.play.update(message).map(Message::Play),
            Message::Setup(message) => return self.update_setup(message),
            Message::Window(id, window::Event::Opened { size, .. }) => {
                self.scaling.resize(size);
                return window::scale_factor(id).map(Message::Rescaled);
            }
            Message::Window(_, window::Event::Resized(size)) => self.scaling.resize(size),
            Message::Window(_, window::Event::Rescaled(scale)) | Message::Rescaled(scale) => {
                self.scaling.system = scale;
            }
            Message::Window(_, window::Event::FileDropped(path)) => {
                return files::load(path).map(Message::Opened);
            }
            Message::Window(..) => {}
            Message::Pasted(text) => {
                let config = self.play.session.config().clone();
                let read = move || files::from_text(&text.unwrap_or_default(), config);
                return in_background(read).map(Message::Opened);
            }
            Message::Opened(Ok(saved)) => match &mut self.setup {
                Some(setup) if saved.game().ply() == 0 => {
                    (*setup, self.notice) = (Setup::new(saved.config()), None);
                }
                _ => return self.start(saved),
            },
            Message::Opened(Err(problem)) => self.notice = Some(Err(problem).into()),
            Message::Told(text) => self.notice = Some(text.into()),
            Message::Remembered(Leftover { unfinished, trouble }) => {
                let session = &self.play.session;
                self.is_offering = session.game().ply() == 0;
                self.resumable = unfinished.filter(|saved| saved.game() != session.game());
                self.notice = trouble.map(|problem| Err(problem).into()).or(self.notice.take());
            }
            Message::Written((target, Ok(()))) => {
                self.notice.take_if(|notice| notice.about == Some(target));
            }
            Message::Written((target, Err(error))) => {
                let text = Err(format!("{error}. Earlier saves are untouched."));
                self.notice = Some(Notice { text, about: Some(target) });
            }
        }
        Task::none()
    }

    fn press(&mut self, press: Press) -> Task<Message> {
        let action = Action::for_key(press.key).filter(|action| !press.repeat || action.repeats());
        match (press.key, action) {
            (_, Some(action @ (Action::Open | Action::Save | Action::Paste | Action::Quit))) => {
                self.act(action)
            }
            (key, _) if self.setup.is_some() => self.update_setup(setup::Message::Pressed(key)),
            (Key::Arrow(_, up), _) if self.sheet.is_some() => {
                scroll_by(sheet::SCROLLABLE, AbsoluteOffset { x: 0.0, y: -60.0 * up as f32 })
            }
            (Key::Escape, _) if self.sheet.is_none() => Task::batch([
                self.act(Action::Dismiss),
                self.handle(play::Message::Pressed(press).into()),
            ]),
            (_, Some(action)) => self.act(action),
            _ if self.sheet.is_some() => Task::none(),
            _ => self.handle(play::Message::Pressed(press).into()),
        }
    }

    fn act(&mut self, action: Action) -> Task<Message> {
        // The menu stays open to show a preference change.
        let is_setting = matches!(action, Action::Theme | Action::Animation | Action::Rotation);
        let closed = self.sheet.take_if(|_| !is_setting);
        let preferences = &mut self.preferences;
        match action {
            Action::Menu => self.sheet = Some(Sheet::Menu).filter(|&menu| closed != Some(menu)),
            Action::Keys => self.sheet = Some(Sheet::Keys).filter(|&keys| closed != Some(keys)),
            Action::Dismiss if closed.is_some() || self.notice.take().is_some() => {}
            Action::Dismiss => self.is_offering = false,
            Action::Theme => preferences.theme = preferences.theme.next(),
            Action::Animation => preferences.is_animated ^= true,
            Action::Rotation => preferences.rotates ^= true,
            Action::Threats => preferences.shows_threats ^= true,
            Action::Moves if self.play.is_reviewing() => {
                preferences.shows_moves = true;
                return self.act(Action::Review);
            }
            Action::Moves => preferences.shows_moves ^= true,
            Action::NewGame => self.setup = Some(Setup::new(self.play.session.config())),
            Action::PlayAgain => {
                self.set_game_aside();
                return self.play.rematch(self.preferences.rotates).map(Message::Play);
            }
            Action::Resume => match self.resumable.take() {
                Some(saved) => return self.start(saved),
                None => {
                    self.notice =
                        Some(Ok("There is no unfinished game to resume.".to_owned()).into())
                }
            },
            Action::Open => return files::open().map(Message::Opened),
            Action::Save => return self.save().map(Message::Told),
            Action::Copy => {
                self.notice = Some(Ok("The game is on the clipboard.".to_owned()).into());
                return clipboard::write(self.play.session.saved().to_ron());
            }
            Action::Paste => return clipboard::read().map(Message::Pasted),
            Action::Quit => return iced::exit(),
            other => return self.play.update(other.into()).map(Message::Play),
        }
        Task::none()
    }

    fn save(&self) -> Task<Result<String, String>> {
        match self.setup.as_ref().map(Setup::config) {
            Some(Some(config)) => files::save("config.ron", move || config.to_ron()),
            Some(None) => Task::none(),
            None => {
                let saved = Arc::new(self.play.session.saved());
                files::save("game.ron", move || saved.to_ron())
            }
        }
    }

    fn update_setup(&mut self, message: setup::Message) -> Task<Message> {
        match self.setup.as_mut().map(|setup| setup.update(message)) {
            Some(setup::Next::Start(config)) => {
                let game = Game::new(config.rules());
                return self.start(SavedGame::new(config, game));
            }
            Some(setup::Next::Cancel) => self.setup = None,
            Some(setup::Next::Act(action)) => return self.act(action),
            Some(setup::Next::Run(task)) => return task.map(Message::from),
            None => {}
        }
        Task::none()
    }

    fn start(&mut self, start: SavedGame) -> Task<Message> {
        self.set_game_aside();
        let task;
        (self.play, task) = Play::new(start, self.play.session.next_seed(), self.scaling.total());
        (self.setup, self.sheet) = (None, None);
        self.notice.take_if(|notice| notice.about.is_none());
        task.map(Message::Play)
    }

    /// A game that is left by a slip of the finger can be resumed.
    fn set_game_aside(&mut self) {
        let game = self.play.session.game();
        self.is_offering = game.ply() > 0 && game.outcome().is_none();
        if self.is_offering {
            self.resumable = Some(self.play.session.saved());
        }
    }

    pub fn view(&self) -> Element<'_, Message> {
        if let Some(setup) = &self.setup {
            let notice = self.notice.as_ref().map(Notice::view);
            return setup.view(self.preferences, self.scaling.total(), notice).map(Message::from);
        }
        let offer = self.resumable.as_ref().filter(|_| self.is_offering).map(notice::offer);
        let notices = self.notice.iter().map(Notice::view).chain(offer);
        let sheet = self.sheet.map(|sheet| sheet.view(self.preferences, self.resumable.is_some()));
        let game = self.play.view(self.preferences, notices).map(Message::from);
        stack![game].extend(sheet.map(|sheet| sheet.map(Message::Act))).into()
    }

    /// The state of the game goes in the title, where task bars and screen readers find it.
    pub fn title(&self) -> String {
        match self.setup {
            Some(_) => "New game – inarow".to_owned(),
            None => format!("{} – {} – inarow", self.play.status(), self.play.shown().rules()),
        }
    }

    pub fn subscription(&self) -> Subscription<Message> {
        Subscription::batch([
            keyboard::listen().filter_map(keys::read).map(Message::Pressed),
            window::events().map(|(id, event)| Message::Window(id, event)),
        ])
    }
}
