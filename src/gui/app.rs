//! The window's state: the game, and the new-game form when it is open.

use iced::{Element, Subscription, Task, keyboard};

use super::keys::{self, Key, Press};
use super::play::{self, Play};
use super::setup::{self, Setup};
use super::{Window, panel};
use crate::config::SavedGame;
use crate::rules::Game;

pub(super) struct App {
    pub play: Play,
    pub setup: Option<Setup>,
    /// Its seed moves on with each new game.
    options: Window,
}

#[derive(Clone, Debug)]
pub(super) enum Message {
    Pressed(Press),
    Play(play::Message),
    Setup(setup::Message),
    OpenSetup,
}

impl App {
    pub fn new(options: Window) -> (Self, Task<Message>) {
        let play = Play::new(options.clone());
        let task = play.let_computer_think().map(Message::Play);
        (Self { play, setup: None, options }, task)
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Pressed(press) if self.setup.is_some() => {
                self.update(Message::Setup(setup::Message::Pressed(press.key)))
            }
            Message::Pressed(Press { key: Key::Letter('n'), .. }) | Message::OpenSetup => {
                self.setup = Some(Setup::new(self.play.config.clone()));
                Task::none()
            }
            Message::Pressed(press) => self.update(Message::Play(play::Message::Pressed(press))),
            Message::Play(message) => self.play.update(message).map(Message::Play),
            Message::Setup(message) => {
                match self.setup.as_mut().and_then(|setup| setup.update(message)) {
                    Some(setup::Action::Start(config)) => {
                        let game = Game::new(config.rules());
                        let start = SavedGame::new(config, game);
                        let seed = self.options.seed.wrapping_add(1);
                        let task;
                        (*self, task) = Self::new(Window { start, seed, ..self.options.clone() });
                        return task;
                    }
                    Some(setup::Action::Cancel) => self.setup = None,
                    None => {}
                }
                Task::none()
            }
        }
    }

    pub fn view(&self) -> Element<'_, Message> {
        match &self.setup {
            Some(setup) => setup.view().map(Message::Setup),
            None => panel::board_and_panel(&self.play),
        }
    }

    /// The state of the game goes in the title, where task bars and screen readers find it.
    pub fn title(&self) -> String {
        match self.setup {
            Some(_) => "New game – inarow".to_owned(),
            None => format!("{} – {} – inarow", self.play.status(), self.play.config.rules()),
        }
    }

    pub fn subscription(&self) -> Subscription<Message> {
        keyboard::listen().filter_map(keys::read).map(Message::Pressed)
    }
}
