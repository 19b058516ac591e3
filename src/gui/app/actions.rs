//! Where a key goes, and the actions that concern the whole window.

use iced::Task;
use iced::widget::operation::{AbsoluteOffset, scroll_by};

use super::{App, Message, Screen};
use crate::gui::action::Action;
use crate::gui::keys::{Key, Press};
use crate::gui::past::Past;
use crate::gui::play;
use crate::gui::play::puzzles::Puzzles;
use crate::gui::setup::Setup;
use crate::gui::sheet::{self, Share, Sheet};
use crate::gui::{files, platform, wording};

impl App {
    pub(super) fn press(&mut self, press: Press) -> Task<Message> {
        use Action::*;
        let is_typing = matches!(press.key, Key::Letter(_)) && self.board().takes_letters();
        match (press.key, Action::for_press(press).filter(|_| !is_typing)) {
            (_, Some(action @ (Open | Save | Paste | Quit | Help | Theme))) => self.act(action),
            (Key::Escape, _) if self.sheet.is_some() || self.notice.is_some() => self.act(Dismiss),
            _ if self.sheet.is_none() => self.deliver(match self.screens.last() {
                Some(screen) => screen.pressed(press),
                None => Message::Play(play::Message::Pressed(press)),
            }),
            (Key::Arrow(_, up), _) => {
                scroll_by(sheet::SCROLLABLE, AbsoluteOffset { x: 0.0, y: -60.0 * up as f32 })
            }
            (_, action) => action.map_or_else(Task::none, |action| self.choose(action)),
        }
    }

    /// An action that was chosen on a sheet, or over one.
    pub(super) fn choose(&mut self, action: Action) -> Task<Message> {
        use Action::*;
        let wrap = match (action, self.screens.last()) {
            (Theme | Animation | Rotation | Threats | Menu | Help | Share | Dismiss, _)
            | (CopyLink | CopyCode | SavePicture | Save, _) => return self.act(action),
            (_, None) => Message::Play,
            (_, Some(Screen::Analysis(_))) => Message::Analysis,
            (_, Some(_)) => return Task::none(),
        };
        self.sheet = None;
        self.deliver(wrap(action.into()))
    }

    pub(super) fn act(&mut self, action: Action) -> Task<Message> {
        // The menu stays open to show a preference change.
        let is_setting = matches!(
            action,
            Action::Theme | Action::Animation | Action::Rotation | Action::Threats
        );
        let closed = self.sheet.take_if(|_| !is_setting);
        let is_reviewing = self.board().is_reviewing();
        let lists_moves = self.board().lists_moves(self.context(self.scaling.size()));
        let preferences = &mut self.preferences;
        match (action, closed) {
            (Action::Menu, Some(Sheet::Menu))
            | (Action::Help, Some(Sheet::Help { .. }))
            | (Action::Share, Some(Sheet::Share(_)))
            | (Action::Dismiss, Some(_)) => {}
            (Action::Menu, _) => self.sheet = Some(Sheet::Menu),
            (Action::Help, _) => {
                let is_editing = matches!(self.screens.last(), Some(Screen::Editor(_)));
                self.sheet = Some(Sheet::Help { rules: self.how_to_play(), is_editing });
            }
            (Action::Share, _) => {
                let board = self.board();
                self.sheet = Some(Sheet::Share(Share::new(
                    board.shown(),
                    board.session.looks(),
                    self.scaling.total(),
                )));
            }
            (Action::Dismiss, None) => self.notice = None,
            (Action::Decline, _) => self.is_offering = false,
            (Action::Theme, _) => preferences.theme = preferences.theme.next(),
            (Action::Animation, _) => preferences.is_animated ^= true,
            (Action::Rotation, _) => preferences.rotates ^= true,
            (Action::Threats, _) => preferences.shows_threats ^= true,
            (Action::Moves, _) if is_reviewing => {
                preferences.shows_moves = Some(true);
                return self.choose(Action::Review);
            }
            (Action::Moves, _) => preferences.shows_moves = Some(!lists_moves),
            (Action::NewGame, _) => {
                let setup = Setup::new(&self.play.session.config_for_new_game());
                let task = setup.show_preset().map(Message::Setup);
                self.open(Screen::Setup(Box::new(setup)));
                return task;
            }
            (Action::Puzzles, _) => {
                let config = self.play.session.config_for_new_game().with_clock(None);
                let (puzzles, task) = Puzzles::new(config, preferences.puzzles);
                self.open(Screen::Puzzles(Box::new(puzzles)));
                return task.map(Message::Puzzles);
            }
            (Action::PastGames, _) => {
                let (past, task) = Past::new(self.store.archive());
                self.open(Screen::Past(past));
                return task.map(Message::Past);
            }
            (Action::PlayAgain, _) => {
                return self.seat(self.play.session.rematch(self.preferences.rotates));
            }
            (Action::Resume, _) => match self.resumable.take() {
                Some(session) => return self.seat(session),
                None => {
                    self.notice =
                        Some(Ok("There is no unfinished game to resume.".to_owned()).into())
                }
            },
            (Action::Open, _) => return files::open().map(Message::Opened),
            (Action::Save, _) => return self.save().map(Message::Told),
            (Action::SavePicture, _) => return self.save_picture().map(Message::Told),
            (Action::Copy, _) => return self.copy_screen(),
            (Action::CopyLink, _) => return self.copy("link", sheet::link(self.board().shown())),
            (Action::CopyCode, _) => {
                return self.copy("share code", self.board().shown().share_code());
            }
            (Action::Paste, _) => return platform::paste().map(Message::Pasted),
            (Action::Quit, _) if !platform::IS_PAGE => {
                // The time that has run since the last move is saved too.
                if self.play.session.config().clock().is_some()
                    && self.play.session.is_worth_keeping()
                {
                    self.play.session.mark_changed();
                }
                return iced::exit();
            }
            _ => {}
        }
        Task::none()
    }

    fn how_to_play(&self) -> String {
        let Some(Screen::Editor(_) | Screen::Setup(_)) = self.screens.last() else {
            return self.board().session.how_to_play().to_owned();
        };
        let config = self.present_config();
        wording::how_to_play(&config.game(), |player| {
            wording::name_of(&config.seats()[player.index()])
        })
    }
}
