//! The window's state: the game, whatever lies over it, and what is kept on disk.

mod screens;

use std::sync::Arc;

use iced::widget::operation::{AbsoluteOffset, scroll_by};
use iced::widget::{sensor, stack};
use iced::{Element, Size, Subscription, Task, clipboard, keyboard, window};

use super::action::Action;
use super::background::in_background;
use super::editor::{self, Editor};
use super::keys::{self, Key, Press};
use super::notice::{self, Notice};
use super::play::puzzles::{self, Puzzles};
use super::play::{self, Play, Session};
use super::scaling::Scaling;
use super::setup::{self, Setup};
use super::sheet::{self, Sheet};
use super::store::{Leftover, Preferences, Store, Writer, Written};
use super::{Window, files, wording};
use crate::config::SavedGame;
use crate::players::Turn;

pub(super) struct App {
    pub play: Play,
    pub preferences: Preferences,
    pub scaling: Scaling,
    /// It lies over the new-game screen, which lies over the game.
    pub editor: Option<Editor>,
    setup: Option<Setup>,
    /// It lies over the game too.
    pub puzzles: Option<Puzzles>,
    sheet: Option<Sheet>,
    notice: Option<Notice>,
    /// The last game that was left.
    resumable: Option<Session>,
    is_offering: bool,
    store: Store,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Pressed(Press),
    Act(Action),
    Play(play::Message),
    Setup(setup::Message),
    Editor(editor::Message),
    Puzzles(puzzles::Message),
    Window(window::Id, window::Event),
    Rescaled(f32),
    Resized(Size),
    Pasted(Option<String>),
    Opened(files::Opened),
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
        let (play, thinking) = Play::new(Session::new(window.start, window.seed));
        let (preferences, leftover) = (store.preferences(), store.leftover());
        let app = Self {
            play,
            notice: preferences.clone().err().map(|problem| Err(problem).into()),
            preferences: preferences.unwrap_or_default(),
            scaling: Scaling::NONE,
            editor: None,
            setup: None,
            puzzles: None,
            sheet: None,
            resumable: None,
            is_offering: false,
            store,
        };
        (app, Task::batch([thinking.map(Message::Play), leftover.map(Message::Remembered)]))
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        let preferences = self.preferences;
        let was_persons_turn = matches!(self.play.session.table().turn(), Turn::Human(_));
        let mut tasks = vec![self.handle(message)];
        self.play.camera.scale = self.scaling.total();
        self.editor.iter_mut().for_each(|editor| editor.camera.scale = self.scaling.total());
        self.puzzles.iter_mut().for_each(|it| it.play.camera.scale = self.scaling.total());
        let session = &mut self.play.session;
        if session.take_change() {
            if was_persons_turn {
                self.is_offering = false;
                self.notice.take_if(|notice| notice.text.is_ok());
            }
            tasks.push(self.store.keep_game(session).map(Message::Written));
        }
        if let Some(left) = self.play.left.take() {
            (self.resumable, self.is_offering) = (Some(left), true);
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
            Message::Play(play::Message::Level(level)) => return self.set_level(level),
            Message::Play(message) => return self.play.update(message).map(Message::Play),
            Message::Setup(message) => return self.update_setup(message),
            Message::Editor(editor::Message::Act(Action::Dismiss)) => {
                return self.act(Action::Dismiss);
            }
            Message::Editor(message) => return self.update_editor(message),
            Message::Puzzles(message) => return self.update_puzzles(message),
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
            Message::Window(..) => {}
            Message::Pasted(text) => {
                let config = self.present_config();
                let read = move || files::from_text(&text.unwrap_or_default(), &config);
                return in_background(read).map(Message::Opened);
            }
            Message::Opened(Ok((saved, source))) => return self.receive(saved, source),
            Message::Opened(Err(problem)) => self.notice = Some(Err(problem).into()),
            Message::Told(text) => self.notice = Some(text.into()),
            Message::Remembered(Leftover { unfinished, trouble }) => {
                let session = &self.play.session;
                self.is_offering = !session.is_worth_keeping();
                let other = unfinished.filter(|saved| saved.game() != session.game());
                self.resumable = other.map(|saved| self.resumed(saved));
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
            (_, Some(action @ (Action::Keys | Action::Theme))) => self.act(action),
            (Key::Escape, _) if self.sheet.is_some() || self.notice.is_some() => {
                self.act(Action::Dismiss)
            }
            _ if self.editor.is_some() && self.sheet.is_none() => {
                self.update_editor(editor::Message::Pressed(press))
            }
            (key, _) if self.setup.is_some() && self.sheet.is_none() => {
                self.update_setup(setup::Message::Pressed(key))
            }
            _ if self.puzzles.is_some() && self.sheet.is_none() => {
                self.update_puzzles(puzzles::Message::Pressed(press))
            }
            (Key::Arrow(_, up), _) if self.sheet.is_some() => {
                scroll_by(sheet::SCROLLABLE, AbsoluteOffset { x: 0.0, y: -60.0 * up as f32 })
            }
            (Key::Escape, _) => {
                self.is_offering = false;
                self.handle(play::Message::Pressed(press).into())
            }
            (_, Some(action))
                if self.setup.is_none() && self.editor.is_none() && self.puzzles.is_none() =>
            {
                self.act(action)
            }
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
            Action::Dismiss if closed.is_none() => self.notice = None,
            Action::Dismiss => {}
            Action::Decline => self.is_offering = false,
            Action::Theme => preferences.theme = preferences.theme.next(),
            Action::Animation => preferences.is_animated ^= true,
            Action::Rotation => preferences.rotates ^= true,
            Action::Threats => preferences.shows_threats ^= true,
            Action::Moves if self.play.is_reviewing() => {
                preferences.shows_moves = true;
                return self.act(Action::Review);
            }
            Action::Moves => preferences.shows_moves ^= true,
            Action::NewGame => self.open_setup(),
            Action::Puzzles => return self.open_puzzles(),
            Action::Easier | Action::Harder if self.play.can(action) => {
                return self
                    .play
                    .level_for(action)
                    .map_or_else(Task::none, |it| self.set_level(it));
            }
            Action::Edit => {
                self.open_editor(self.play.session.config().clone(), &self.play.shown().diagram());
            }
            Action::PlayAgain if self.play.can(action) => {
                return self.seat(self.play.session.rematch(self.preferences.rotates));
            }
            Action::Resume => match self.resumable.take() {
                Some(session) => return self.seat(session),
                None => {
                    self.notice =
                        Some(Ok("There is no unfinished game to resume.".to_owned()).into())
                }
            },
            Action::Open => return files::open().map(Message::Opened),
            Action::Save => return self.save().map(Message::Told),
            Action::Copy => return self.copy("game", self.play.session.saved().to_ron()),
            Action::Paste => return clipboard::read().map(Message::Pasted),
            Action::Quit => return iced::exit(),
            other => return self.play.update(other.into()).map(Message::Play),
        }
        Task::none()
    }

    fn copy(&mut self, what: &str, text: String) -> Task<Message> {
        self.notice = Some(Ok(format!("The {what} is on the clipboard.")).into());
        clipboard::write(text)
    }

    fn save(&self) -> Task<Result<String, String>> {
        let save_game = |saved: SavedGame| {
            let saved = Arc::new(saved);
            files::save("game.ron", move || saved.to_ron())
        };
        let task = match (&self.editor, &self.setup) {
            (Some(editor), _) => editor.saved().map(save_game),
            (_, Some(setup)) => {
                setup.config().map(|config| files::save("config.ron", move || config.to_ron()))
            }
            _ => Some(save_game(self.session_on_show().saved())),
        };
        task.unwrap_or_else(|| {
            Task::done(Err("This makes no game yet, so it can't be saved.".to_owned()))
        })
    }

    fn how_to_play(&self) -> String {
        let config = match (&self.editor, &self.setup) {
            (None, None) => return self.session_on_show().how_to_play().to_owned(),
            _ => self.present_config(),
        };
        wording::how_to_play(&config.game(), |player| {
            wording::name_of(&config.seats()[player.index()])
        })
    }

    pub fn view(&self) -> Element<'_, Message> {
        let screen = match (&self.editor, &self.setup, &self.puzzles) {
            (Some(editor), setup, _) => {
                let notice = self.notice.as_ref().map(Notice::view);
                editor.view(setup.is_some(), notice).map(Message::Editor)
            }
            (None, Some(setup), _) => {
                let notice = self.notice.as_ref().map(Notice::view);
                setup.view(self.preferences, self.scaling.total(), notice).map(Message::from)
            }
            (.., Some(puzzles)) => puzzles
                .view(self.preferences, self.notice.as_ref().map(Notice::view))
                .map(Message::Puzzles),
            _ => {
                let offered = self.resumable.as_ref().filter(|_| self.is_offering);
                let offer = offered.map(|session| notice::offer(session.game()));
                let notices = self.notice.iter().map(Notice::view).chain(offer);
                self.play.view(self.preferences, notices).map(Message::from)
            }
        };
        let sheet = self.sheet.map(|sheet| {
            sheet.view(self.preferences, self.resumable.is_some(), self.how_to_play())
        });
        let resized = |size| Message::Resized(size * self.scaling.own);
        let content = stack![screen].extend(sheet.map(|sheet| sheet.map(Message::Act)));
        sensor(content).on_show(resized).on_resize(resized).into()
    }

    /// The state of the game goes in the title, where task bars and screen readers find it.
    pub fn title(&self) -> String {
        match (&self.editor, &self.setup, &self.puzzles) {
            (Some(_), ..) => "Set up a position – inarow".to_owned(),
            (_, Some(_), _) => "New game – inarow".to_owned(),
            (.., Some(puzzles)) => format!("{} – inarow", puzzles.status()),
            _ => {
                let detail =
                    self.play.detail().map(|detail| format!(" ({detail})")).unwrap_or_default();
                format!("{}{detail} – {} – inarow", self.play.status(), self.play.shown().rules())
            }
        }
    }

    pub fn subscription(&self) -> Subscription<Message> {
        Subscription::batch([
            keyboard::listen().filter_map(keys::read).map(Message::Pressed),
            window::events().map(|(id, event)| Message::Window(id, event)),
        ])
    }
}
