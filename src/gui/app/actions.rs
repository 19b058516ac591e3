//! What a person can ask of the whole window: where a key goes, the menu's actions, and games on
//! their way in and out.

use iced::Task;
use iced::widget::operation::{AbsoluteOffset, scroll_by};

use super::{App, Message, Screen, address};
use crate::gui::action::Action;
use crate::gui::art::{self, Look};
use crate::gui::editor::Draft;
use crate::gui::files::{self, Source};
use crate::gui::friends::{Friends, Order, Room, links};
use crate::gui::keys::{Key, Press};
use crate::gui::next::Request;
use crate::gui::past::Past;
use crate::gui::platform::{self, in_background, save_file};
use crate::gui::puzzles::Kind;
use crate::gui::session::Unrated;
use crate::gui::setup::Setup;
use crate::gui::sheet::{self, Share, Sheet};
use crate::gui::store::{Archive, Preferences, Slot, Stored};
use crate::gui::{play, wording};
use crate::rooms::RoomAction;
use crate::{Config, Game, Lesson, SavedGame};

impl App {
    pub(super) fn press(&mut self, press: Press) -> Task<Message> {
        use Action::*;
        let aim = self.screens.last_mut().map_or(Some(&mut self.play.aim), Screen::aim);
        let is_typing = aim.is_some_and(|aim| aim.wants(press.key));
        match (press.key, Action::for_press(press).filter(|_| !is_typing)) {
            (_, Some(action @ (Open | Save | Export | Paste | Quit | Help | Theme))) => {
                self.act(action)
            }
            (Key::Escape, _) if self.sheet.is_some() || self.notice.is_some() => self.act(Dismiss),
            _ if self.sheet.is_none() => self.deliver(match self.screens.last() {
                Some(screen) => screen.pressed(press),
                None => Message::Play(play::Message::Pressed(press)),
            }),
            (Key::Enter, _) => self.act(AllKeys),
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
            (
                Theme | Animation | Rotation | Threats | Numbers | Menu | Help | AllKeys | Share
                | Dismiss,
                _,
            )
            | (CopyLink | CopyCode | SavePicture | Save, _) => return self.act(action),
            (_, None) => Message::Play,
            (_, Some(Screen::Analysis(_))) => Message::Analysis,
            (_, Some(_)) => return Task::none(),
        };
        self.sheet = None;
        self.deliver(wrap(action.into()))
    }

    pub(super) fn act(&mut self, action: Action) -> Task<Message> {
        let now = self.preferences;
        // Each sets a value, and doesn't toggle one, since another window may have changed what is stored.
        let setting: Box<dyn Fn(&mut Preferences) + Send> = match action {
            Action::Theme => Box::new(move |it| it.theme = now.theme.next()),
            Action::Animation => Box::new(move |it| it.is_animated = !now.is_animated),
            Action::Rotation => Box::new(move |it| it.rotates = !now.rotates),
            Action::Threats => Box::new(move |it| it.shows_threats = !now.shows_threats),
            Action::Numbers => Box::new(move |it| it.shows_numbers = !now.shows_numbers),
            Action::AllKeys => {
                if let Some(Sheet::Help(help)) = &mut self.sheet {
                    help.shows_all = true;
                }
                return Task::none();
            }
            _ => return self.close_sheet_and_act(action),
        };
        self.change_preferences(setting)
    }

    fn close_sheet_and_act(&mut self, action: Action) -> Task<Message> {
        match (action, self.sheet.take()) {
            (Action::Menu, Some(Sheet::Menu))
            | (Action::Help, Some(Sheet::Help(_)))
            | (Action::Share, Some(Sheet::Share(_)))
            | (Action::Dismiss, Some(_)) => {}
            (Action::Menu, _) => self.sheet = Some(Sheet::Menu),
            (Action::Help, _) => {
                let is_editing = matches!(self.screens.last(), Some(Screen::Editor(_)));
                let play = (!is_editing).then(|| self.board());
                self.sheet = Some(Sheet::Help(sheet::Help::new(self.how_to_play(), play)));
            }
            (Action::Share, _) => {
                let ((game, looks), density) = (self.shown(), self.scaling.total());
                let is_hosted = self.connection.as_ref().is_some_and(|it| it.ticket().is_hosted);
                self.sheet = Some(Sheet::Share(match self.room_on_show() {
                    Some(room) => Share::invitation(room, is_hosted, density),
                    None => Share::new(game, looks, &self.link(), density),
                }));
            }
            (Action::Dismiss, None) => self.notice = None,
            (Action::Decline, _) => {
                self.welcome.take_if(|it| *it == play::Welcome::Sides);
                self.games.decline();
            }
            (Action::Moves, _) => {
                let is_reviewing = self.board().is_reviewing();
                let shows =
                    is_reviewing || !self.board().lists_moves(self.context(self.scaling.size()));
                let closed = if is_reviewing { self.choose(Action::Review) } else { Task::none() };
                return closed
                    .chain(self.change_preferences(move |it| it.shows_moves = Some(shows)));
            }
            (Action::Friends, _) if self.play.session.room().is_some_and(Room::can_join) => {
                return self.offer_seat();
            }
            (Action::NewGame | Action::Friends, _) => {
                let setup = Setup::new(&self.play.session.config_for_new_game());
                let setup = if action == Action::Friends { setup.with_friends() } else { setup };
                let task = setup.show_preset().map(Message::Setup);
                self.open(Screen::Setup(Box::new(setup)));
                return task;
            }
            (Action::Puzzles, _) => return self.open_puzzles(Kind::USUAL),
            (Action::Lessons, _) => {
                let next = (0..Lesson::all().len()).find(|&it| !self.preferences.has_finished(it));
                return self.open_puzzles(Kind::Lesson(next.unwrap_or(0)));
            }
            (Action::SwapSides, _) => {
                return Task::batch([
                    self.seat(self.play.session.rematch(true)),
                    self.remember_seats(),
                ]);
            }
            (Action::PastGames, _) => {
                let (past, task) = Past::new(self.games.store.clone());
                self.open(Screen::Past(past));
                return task.map(Message::Past);
            }
            (Action::PlayAgain, _) => return self.play_again(),
            (Action::Resume, _) => match self.games.resume() {
                Some(work) => return self.resume(work),
                None => self.tell(Ok("There is no unfinished game to resume.".to_owned())),
            },
            (Action::Open, _) => return files::open().map(Message::Opened),
            (Action::Save, _) => return self.save().map(Message::Told),
            (Action::Export, _) => {
                let store = self.games.store.clone();
                let save = |text: String| save_file("inarow-games.ron", text.into_bytes());
                let saved = in_background(move || Archive::export(&store))
                    .then(move |text| text.map_or_else(|error| Task::done(Err(error)), save));
                return saved.map(Message::Told);
            }
            (Action::SavePicture, _) => return self.save_picture().map(Message::Told),
            (Action::Copy, _) => {
                return match self.screens.last() {
                    Some(Screen::Editor(editor)) => {
                        self.copy("diagram", editor.diagram().to_string())
                    }
                    _ => self.copy("game", self.board().session.table().saved().to_ron()),
                };
            }
            (Action::CopyLink, _) => return self.copy("link", self.link()),
            (Action::CopyCode, _) => return self.copy("share code", self.shown().0.share_code()),
            (Action::Paste, _) => return platform::paste().map(Message::Pasted),
            (Action::Quit, _) if !platform::IS_PAGE => {
                // The time that has run since the last move is saved too. A write needs no task to go ahead.
                let session = &self.play.session;
                if session.config().clock().is_some() && session.is_worth_keeping() {
                    _ = self.save_game();
                }
                return iced::exit();
            }
            _ => {}
        }
        Task::none()
    }

    fn play_again(&mut self) -> Task<Message> {
        let shown = &self.play.session;
        match shown.friends {
            None => self.seat(shown.rematch(self.preferences.rotates)),
            Some(Friends::InRoom(_)) => self.send(Order::Act(RoomAction::Rematch)),
            Some(Friends::ByLink) => {
                let (link, seed) = (links::rematch(shown.table()), self.games.next_seed());
                self.play_on(address::open_friends(&link, shown, &self.games.store, seed).0, false)
            }
        }
    }

    /// How many times Back closes something, before it leaves the page.
    pub fn depth(&self) -> usize {
        self.play.depth() + self.screens.len() + usize::from(self.sheet.is_some())
    }

    /// Closes what is on top, until so many things are left.
    pub(super) fn go_back(&mut self, depth: usize) -> Task<Message> {
        let closed = (depth..self.depth()).map(|_| match self.sheet.take() {
            Some(_) => Task::none(),
            None if self.screens.is_empty() => self.play.go_back().map(Message::Play),
            None => self.grant(Request::Close),
        });
        Task::batch(closed)
    }

    /// The position on show, or under a screen that has none, the game's.
    pub fn shown(&self) -> (&Game, &[Look]) {
        match self.screens.last() {
            Some(Screen::Puzzles(puzzles)) => (puzzles.shown(), &puzzles.looks),
            _ => (self.board().shown(), self.board().session.looks()),
        }
    }

    /// The room whose invitation is to be shared. After its game, the position is shared instead.
    fn room_on_show(&self) -> Option<&Room> {
        self.play
            .session
            .room()
            .filter(|_| self.screens.is_empty() && self.play.session.is_unfinished_with_friends())
    }

    /// The link to pass on: to the room, to the friend whose turn it is, or to the position on show.
    pub fn link(&self) -> String {
        let (session, site) = (&self.play.session, platform::site());
        match self.room_on_show() {
            Some(room) => room.invitation.to_string(),
            None if session.is_by_link()
                && self.screens.is_empty()
                && !self.play.is_analysing() =>
            {
                format!("{site}#{}", links::outgoing(session.table()))
            }
            None => format!("{site}#{}", self.shown().0.share_code()),
        }
    }

    fn how_to_play(&self) -> String {
        let Some(Screen::Editor(_) | Screen::Setup(_) | Screen::Puzzles(_)) = self.screens.last()
        else {
            return self.board().session.how_to_play().to_owned();
        };
        let config = self.present_config();
        wording::how_to_play(&config.game(), |player| wording::name(&config, player))
    }

    fn copy(&mut self, what: &str, text: String) -> Task<Message> {
        self.tell(Ok(format!("The {what} is on the clipboard.")));
        platform::copy(text)
    }

    fn save(&self) -> Task<Result<String, String>> {
        let game = |saved: SavedGame| ("game.ron", saved.to_ron());
        let file = match self.screens.last() {
            Some(Screen::Editor(editor)) => editor.saved().map(game),
            Some(Screen::Setup(setup)) => {
                setup.config().map(|config| ("config.ron", config.to_ron()))
            }
            Some(Screen::Puzzles(it)) => {
                Some(game(SavedGame::new(it.config.clone(), it.shown().clone())))
            }
            _ => Some(game(self.board().session.table().saved())),
        };
        let Some((name, text)) = file else {
            return Task::done(Err("This makes no game yet, so it can't be saved.".to_owned()));
        };
        save_file(name, text.into_bytes())
    }

    fn save_picture(&self) -> Task<Result<String, String>> {
        let (game, looks) = (self.shown().0.clone(), self.shown().1.to_vec());
        let has_numbers = self.preferences.shows_numbers;
        in_background(move || art::png(&game, &looks, has_numbers)).then(|picture| match picture {
            Ok(bytes) => save_file("board.png", bytes),
            Err(error) => Task::done(Err(format!("{error}."))),
        })
    }

    /// The rules and the seats on show, under which pasted text is read.
    fn present_config(&self) -> Config {
        let own = self.screens.last().and_then(|screen| match screen {
            Screen::Editor(editor) => Some(editor.config().clone()),
            Screen::Setup(setup) => setup.config(),
            Screen::Analysis(play) => Some(play.session.config().clone()),
            Screen::Puzzles(puzzles) => Some(puzzles.config.clone()),
            Screen::Past(_) | Screen::Friends(_) => None,
        });
        own.unwrap_or_else(|| self.play.session.config_for_new_game())
    }

    pub(super) fn read_pasted(&self, text: String) -> Task<Message> {
        let config = self.present_config();
        in_background(move || files::from_text(&text, &config)).map(Message::Opened)
    }

    pub(super) fn receive(&mut self, saved: SavedGame, source: Source) -> Task<Message> {
        self.notice.take_if(|notice| notice.about.is_none());
        let (config, game) = (saved.config().clone(), saved.game());
        let unfinished = match source {
            Source::PastedWithoutTurn => {
                Some(Draft::new(config.clone(), game.diagram().with_to_move(None)))
            }
            _ => Draft::of(&Stored { saved: saved.clone(), slot: Slot::default() }),
        };
        match (self.screens.last_mut(), unfinished) {
            (Some(Screen::Editor(editor)), unfinished) => {
                let draft = unfinished.unwrap_or_else(|| Draft::new(config, game.diagram()));
                return Task::batch(
                    editor.receive(draft).requests.into_iter().map(|it| self.grant(it)),
                );
            }
            (_, Some(draft)) => self.edit(draft),
            (Some(Screen::Setup(setup)), _) if game.ply() == 0 && game.outcome().is_none() => {
                **setup = Setup::new(&config)
            }
            _ => return self.take_up(saved, source),
        }
        Task::none()
    }

    /// What is pasted may be there to study, so it waits. Moves that are brought in count for no
    /// result, as they could be brought in again, and join the past games only once a person plays on.
    fn take_up(&mut self, saved: SavedGame, source: Source) -> Task<Message> {
        let (game, is_pasted) = (saved.game(), source == Source::Pasted);
        let is_set_up =
            is_pasted && game.start().is_some() && game.start() != self.present_config().start();
        let is_imported = game.ply() > 0 || saved.outcome().is_some();
        let waits = is_pasted && (is_set_up || is_imported);
        let session = self.games.start(saved).unrated_if(is_set_up, Unrated::SetUp);
        let session = session.unrated_if(is_imported, Unrated::Imported).waiting_if(waits);
        if self.board().is_analysing() {
            return self.analyse(session, false);
        }
        let has_work = session.is_worth_keeping();
        Task::batch([self.seat(session), if has_work { self.save_game() } else { Task::none() }])
    }
}
