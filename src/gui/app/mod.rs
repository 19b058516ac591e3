//! The window's state: the game, the screens that lie over it, and the ways from one to another.

mod actions;
mod address;
mod rooms;
mod screen;

use std::mem::discriminant;

use iced::widget::{responsive, sensor, space, stack};
use iced::{Element, Size, Subscription, Task, keyboard, window};

use super::action::Action;
use super::context::Context;
use super::double_click::DoubleClickGuard;
use super::drawing::Drawn;
use super::editor::{self, Draft, Editor};
use super::files::Contents;
use super::friends::{self, Connection, Friends, Host, form, links};
use super::games::{Games, Resumable};
use super::keys::{self, Press};
use super::next::{Next, Request};
use super::notice::Notice;
use super::platform::{self, Address, Arrival, Writer, in_background};
use super::play::{self, Play, Welcome};
use super::scaling::Scaling;
use super::session::{Session, Unrated};
use super::setup::{self, Setup};
use super::sheet::Sheet;
use super::store::{Aftermath, Preferences, Results, Store, Stored, Written};
use super::timers::Alarm;
use super::touch::{Filter, Taps};
use super::{Observer, Window, art, files, past, puzzles};
use crate::{Command, Config, Control, Event, Level, ListedGame, SavedGame, TurnError};
pub(super) use screen::Screen;

pub(super) struct App {
    pub play: Play,
    /// Those that lie over the game, the one on show last.
    pub screens: Vec<Screen>,
    pub preferences: Preferences,
    pub scaling: Scaling,
    pub games: Games,
    sheet: Option<Sheet>,
    notice: Option<Notice>,
    welcome: Option<Welcome>,
    observer: Option<Observer>,
    host: Option<Host>,
    connection: Option<Connection>,
    /// The invitation is to be shown as soon as the room answers.
    is_inviting: bool,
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
    Friends(form::Message),
    Room(friends::Report),
    /// From a person elsewhere.
    Remote(Box<Command>),
    Window(window::Id, window::Event),
    Rescaled(f32),
    Resized(Size),
    Pasted(Option<String>),
    Arrived(Arrival),
    Opened(files::Opened),
    Told(Result<String, String>),
    Imported(Result<String, String>),
    /// The newest past game that can be read, and what was wrong with any newer one.
    Remembered(Option<Stored>, Option<String>),
    Written(Written),
}

impl App {
    pub fn new(window: Window, writer: Writer) -> (Self, Task<Message>) {
        let Window { start, table, seed, remote, takes_last_setup, .. } = window;
        let host = window.state_folder.as_deref().and_then(Host::new);
        let store = Store::new(writer, window.state_folder, window.save_to);
        let (preferences, setup) = (store.preferences(), store.setup());
        let trouble =
            Vec::from_iter(preferences.clone().err().into_iter().chain(setup.clone().err()));
        let has_results = |it: &Preferences| it.results != Results::default();
        let is_newcomer = takes_last_setup
            && start == SavedGame::default()
            && matches!((&setup, &preferences), (Ok(None), Ok(it)) if !it.iter().any(has_results));
        let first = || Config::default().with_controls([Control::Human, Welcome::LEVEL.into()]);
        let last_setup = setup.ok().flatten().or(is_newcomer.then(first));
        let start = last_setup.clone().filter(|_| takes_last_setup).map_or(start, SavedGame::from);
        let (table, (commands, observer)) =
            (table.unwrap_or_else(|| start.table(seed)), remote.unzip());
        let has_moves = table.game().ply() > 0;
        let mut session = Session::new(table).unrated_if(has_moves, Unrated::Imported);
        if observer.is_none() {
            session.seat_everyone_here();
        }
        let (play, thinking) = Play::new(session);
        let mut app = Self {
            play,
            screens: Vec::new(),
            preferences: preferences.ok().flatten().unwrap_or_default(),
            scaling: Scaling::NONE,
            games: Games::new(store.clone(), last_setup.unwrap_or_default(), seed),
            sheet: None,
            notice: None,
            welcome: is_newcomer.then_some(Welcome::Skill),
            observer,
            host,
            connection: None,
            is_inviting: false,
        };
        let opening =
            window.address.map_or(thinking.map(Message::Play), |it| app.open_address(&it));
        app.show_address();
        if let Some(problem) = window.notice {
            app.tell(Err(problem));
        }
        if !trouble.is_empty() {
            app.tell(Err(trouble.join(". ") + "."));
        }
        let listed = (!window.list.is_empty()).then(|| app.list(window.list));
        let remembered = in_background(move || {
            let mut trouble = None;
            let mut note = |error| {
                _ = trouble.get_or_insert(format!("The last game could not be read. {error}."))
            };
            let newest = store.games().find_map(|game| game.map_err(&mut note).ok());
            Message::Remembered(newest, trouble)
        });
        let commands = commands.map(|commands| commands.map(Box::new).map(Message::Remote));
        (app, Task::batch([opening, remembered].into_iter().chain(commands).chain(listed)))
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        let was_awaited = self.play.session.is_awaited();
        let mut task = self.handle(message);
        if self.play.session.is_awaited() != was_awaited {
            task = Task::batch([task, self.ask_for_attention()]);
        }
        if platform::IS_PAGE {
            platform::announce(&self.title(), &self.news());
            platform::set_depth(self.depth());
        }
        task
    }

    fn handle(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Pressed(press) => return self.press(press),
            Message::Sheet(action) => return self.choose(action),
            Message::Remote(command) => return self.obey_remote(*command),
            Message::Room(report) => return self.handle_report(report),
            Message::Window(id, window::Event::Opened { .. }) => {
                return window::scale_factor(id).map(Message::Rescaled);
            }
            Message::Resized(size) => self.rescale(|scaling| scaling.resize(size)),
            Message::Window(_, window::Event::Rescaled(scale)) | Message::Rescaled(scale) => {
                self.rescale(|scaling| scaling.system = scale);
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
            Message::Arrived(Arrival::Address(address)) => return self.open_address(&address),
            Message::Arrived(Arrival::Back(depth)) => return self.go_back(depth),
            Message::Arrived(Arrival::Stored) => match self.games.store.preferences() {
                Ok(stored) => self.preferences = stored.unwrap_or(self.preferences),
                Err(problem) => self.tell(Err(problem + ".")),
            },
            Message::Opened(Ok(Contents::Game(saved, source))) => {
                return self.receive(*saved, source);
            }
            Message::Opened(Ok(Contents::Link(link))) => {
                return self.open_address(&Address { link, ..Address::default() });
            }
            Message::Opened(Ok(Contents::List(games))) => return self.list(games),
            Message::Opened(Ok(Contents::Archive(archive))) => {
                let store = self.games.store.clone();
                return in_background(move || archive.import(&store)).map(Message::Imported);
            }
            Message::Imported(text) => {
                let listed = self.act(Action::PastGames);
                self.tell(text);
                return listed;
            }
            Message::Opened(Err(problem)) | Message::Arrived(Arrival::Trouble(problem)) => {
                self.tell(Err(problem))
            }
            Message::Told(text) => self.tell(text),
            Message::Remembered(newest, trouble) => {
                if let Some(newest) = newest {
                    self.games.offer_stored(newest, &self.play.session);
                }
                if let Some(problem) = trouble {
                    self.tell(Err(problem));
                }
            }
            Message::Written((target, Ok(Aftermath { preferences, warning }))) => {
                self.notice.take_if(|notice| notice.about == Some(target));
                self.preferences.results = preferences.unwrap_or(self.preferences).results;
                if let Some(warning) = warning {
                    self.tell(Err(warning + "."));
                }
            }
            Message::Written((target, Err(error))) => {
                let text = Err(format!("{error}. Earlier saves are untouched."));
                self.notice = Some(Notice { text, about: Some(target) });
            }
            of_a_screen => return self.deliver(of_a_screen),
        }
        Task::none()
    }

    fn tell(&mut self, text: Result<String, String>) {
        self.notice = Some(Notice { text, about: None });
    }

    fn rescale(&mut self, change: impl FnOnce(&mut Scaling)) {
        change(&mut self.scaling);
        let density = self.scaling.total();
        art::set_density(density);
        let aims = self.screens.iter_mut().filter_map(Screen::aim).chain([&mut self.play.aim]);
        aims.for_each(|aim| aim.camera.scale = density);
    }

    /// The game on show, or under a screen that has none, the one being played.
    pub fn board(&self) -> &Play {
        if let Some(Screen::Analysis(play)) = self.screens.last() { play } else { &self.play }
    }

    /// Hands a message to its screen, if that is still open.
    fn deliver(&mut self, message: Message) -> Task<Message> {
        if let Message::Play(message) = message {
            let next = self.play.update(message);
            return self.follow_game(next);
        }
        let next = self.screens.iter_mut().find_map(|screen| screen.update(message.clone()));
        let Some(Next { task, requests }) = next else { return Task::none() };
        Task::batch(requests.into_iter().map(|request| self.grant(request)).chain([task]))
    }

    pub fn follow_game(&mut self, Next { task, requests }: Next<play::Message>) -> Task<Message> {
        let granted = requests.into_iter().map(|request| match request {
            Request::Changed(events) => self.game_changed(&events),
            Request::Close => self.play.close_analysis().map(Message::Play),
            other => self.grant(other),
        });
        Task::batch(granted.chain([task.map(Message::Play)]))
    }

    /// Saves, counts and passes on what has happened in the game.
    fn game_changed(&mut self, events: &[Event]) -> Task<Message> {
        let session = &self.play.session;
        self.show_address();
        events.iter().for_each(|&event| self.tell_remote(Ok(event)));
        let is_persons = |event: &Event| match *event {
            Event::Moved { player, .. } => session.is_by_hand || session.is_here(player),
            other => other == Event::Jumped,
        };
        if events.iter().any(is_persons) {
            self.games.decline();
            self.notice.take_if(|notice| notice.text.is_ok());
        }
        let saved = (!events.is_empty()).then(|| self.save_game());
        let result =
            session.rated_result().filter(|_| matches!(events.last(), Some(Event::Ended(_))));
        let counted = result.map(|(level, result)| {
            self.change_preferences(move |it| it.results.add(level, result))
        });
        // A newcomer who leaves the question open meets the same level next time.
        let is_first_move = self.welcome.is_some() && self.play.session.game().ply() == 1;
        let remembered = is_first_move.then(|| self.remember_seats());
        if matches!(events.last(), Some(Event::Ended(_))) {
            self.welcome = self.welcome.and_then(Welcome::next);
        }
        Task::batch([saved, counted, remembered].into_iter().flatten())
    }

    fn save_game(&self) -> Task<Message> {
        let session = &self.play.session;
        Task::batch([
            self.games.store.keep_session(session),
            self.games.store.keep_in_chosen(session),
        ])
        .map(Message::Written)
    }

    fn change_preferences(
        &mut self,
        change: impl Fn(&mut Preferences) + Send + 'static,
    ) -> Task<Message> {
        let before = self.preferences;
        change(&mut self.preferences);
        self.games.store.change_preferences(before, change).map(Message::Written)
    }

    /// A person elsewhere acts only for their own seat, and so never in another game.
    fn obey_remote(&mut self, command: Command) -> Task<Message> {
        let (Command::Play(seat, _)
        | Command::Choose(seat, _)
        | Command::Resign(seat)
        | Command::OfferDraw(seat)) = command
        else {
            return Task::none();
        };
        let control = self.play.session.config().controls().nth(seat.index());
        let applied = match control.filter(|_| self.play.session.has_remote()) {
            Some(Control::Remote) => self.play.apply(command),
            _ => Err(TurnError::NoSuchSeat(seat)),
        };
        applied.map(|next| self.follow_game(next)).unwrap_or_else(|refusal| {
            self.tell_remote(Err(refusal));
            Task::none()
        })
    }

    fn tell_remote(&self, news: Result<Event, TurnError>) {
        let observer =
            self.observer.as_ref().filter(|_| news.is_err() || self.play.session.has_remote());
        observer.inspect(|observer| observer(self.play.session.table(), news));
    }

    /// Does what a screen asks.
    fn grant(&mut self, request: Request) -> Task<Message> {
        match request {
            Request::Act(action) => return self.act(action),
            Request::Close => self.close_screens(self.screens.len().saturating_sub(1)),
            Request::Changed(_) => {
                return self.games.store.keep_session(&self.board().session).map(Message::Written);
            }
            Request::Edited(draft) => {
                let (slot, copy) = (draft.slot.clone(), draft.clone());
                self.games.offer(Resumable::Draft(draft));
                return self.games.store.keep(&slot, move || copy.saved()).map(Message::Written);
            }
            Request::Unedited(slot) => return self.games.forget_draft(slot).map(Message::Written),
            Request::Progress(progress) => {
                return self.change_preferences(move |it| it.note(progress));
            }
            Request::Lesson(index) => return self.open_puzzles(puzzles::Kind::Lesson(index)),
            Request::Start(config)
                if self.observer.is_none() && config.has_control(Control::Remote) =>
            {
                return self.invite(config);
            }
            Request::PlayByLink(config) => {
                let session = links::begin(SavedGame::from(config).table(self.games.next_seed()));
                return self.play_on(session, false);
            }
            Request::Enter { invitation, config, is_hosted, join } => {
                return self.enter(invitation, config, is_hosted, join);
            }
            Request::Send(order) => return self.send(order),
            Request::Remember { name, server } => {
                let remembered = self.games.store.change_rooms(|rooms| {
                    rooms.name = name;
                    if let Some(server) = server {
                        rooms.server = server;
                    }
                });
                return remembered.map(Message::Written);
            }
            Request::Start(config) => {
                self.welcome = None;
                let session = self.games.start(config.clone().into());
                let session = self.games.in_place_of_draft(session);
                let remembered = self.games.remember_setup(config).map(Message::Written);
                return Task::batch([remembered, self.seat(session)]);
            }
            Request::PlayPosition(saved) => {
                let session = self.edited(saved);
                let session = self.games.in_place_of_draft(session);
                return self.play_on(session, false);
            }
            Request::PlayOn(session) => return self.play_on(*session, self.screens.is_empty()),
            Request::AnalysePosition(saved) => {
                let session = self.edited(saved);
                return self.analyse(session, false);
            }
            Request::Review(stored)
                if Friends::of(&stored.saved).is_some() && stored.saved.outcome().is_none() =>
            {
                self.tell(Err(play::NO_HELP.to_owned()));
            }
            Request::Review(stored) if stored.slot.has_file_of(&self.play.session.slot) => {
                self.close_screens(0);
                return self.play.study(true).map(Message::Play);
            }
            Request::Review(stored) => match self.games.reopen(stored) {
                Resumable::Game(session) => return self.analyse(*session, true),
                draft => return self.resume(draft),
            },
            Request::Study { saved, reviews } => {
                let session = self.games.start(*saved).unrated_if(true, Unrated::Imported);
                return self.analyse(session, reviews);
            }
            Request::Reopen(stored) if stored.slot.has_file_of(&self.play.session.slot) => {
                self.close_screens(0)
            }
            Request::Reopen(stored) => {
                let work = self.games.reopen(stored);
                return self.resume(work);
            }
            Request::Edit(config, diagram) => self.edit(Draft::new(config, diagram)),
            Request::Form(config, start) => {
                self.screens.pop();
                if !matches!(self.screens.last(), Some(Screen::Setup(_))) {
                    self.open(Screen::Setup(Box::new(Setup::new(&config))));
                }
                if let Some(Screen::Setup(setup)) = self.screens.last_mut() {
                    setup.set_start(&config, start);
                }
            }
            Request::Level(level) => return self.set_level(level),
            Request::Tell(text) => self.tell(text),
        }
        Task::none()
    }

    /// Pushes a screen, after closing any of the same type and those above it.
    fn open(&mut self, screen: Screen) {
        let same =
            self.screens.iter().position(|other| discriminant(other) == discriminant(&screen));
        self.screens.truncate(same.unwrap_or(usize::MAX));
        self.screens.push(screen);
        self.sheet = None;
        self.notice.take_if(|notice| notice.text.is_ok());
        self.play.cover(true);
    }

    fn close_screens(&mut self, left: usize) {
        self.screens.truncate(left);
        self.play.cover(left > 0);
    }

    fn list(&mut self, games: Vec<ListedGame>) -> Task<Message> {
        let (list, task) = past::Past::of_files(games);
        self.open(Screen::Past(list));
        task.map(Message::Past)
    }

    fn edit(&mut self, draft: Draft) {
        let is_for_form = matches!(self.screens.last(), Some(Screen::Setup(_)));
        self.open(Screen::Editor(Box::new(Editor::new(draft, is_for_form))));
    }

    /// Opens the analysis board on another game than the one being played.
    fn analyse(&mut self, session: Session, reviews: bool) -> Task<Message> {
        let mut play = Play::new(session).0;
        let task = play.study(reviews);
        self.open(Screen::Analysis(Box::new(play)));
        task.map(Message::Analysis)
    }

    /// A finished game keeps its seats, and the new level starts another.
    fn set_level(&mut self, level: Level) -> Task<Message> {
        self.welcome = self.welcome.map(|_| Welcome::Sides);
        let task = if self.play.session.level() == Some(level) {
            Task::none()
        } else if self.play.session.table().outcome().is_none() || !self.play.can(Action::PlayAgain)
        {
            let next = self.play.set_level(level);
            self.follow_game(next)
        } else {
            let mut rematch = self.play.session.rematch(self.preferences.rotates);
            rematch.set_level(level);
            self.seat(rematch)
        };
        Task::batch([task, self.remember_seats()])
    }

    /// A game that came from a flag or a file doesn't become the usual one by this.
    fn remember_seats(&mut self) -> Task<Message> {
        let config = self.play.session.config_for_new_game();
        match config.rules() == self.games.last_setup.rules() {
            true => self.games.remember_setup(config).map(Message::Written),
            false => Task::none(),
        }
    }

    fn open_puzzles(&mut self, kind: puzzles::Kind) -> Task<Message> {
        let config = self.play.session.config_for_new_game().with_clock(None);
        let (store, streak) = (self.games.store.clone(), self.preferences.puzzles);
        let (screen, task) = puzzles::Puzzles::new(kind, config, store, streak);
        self.open(Screen::Puzzles(Box::new(screen)));
        task.map(Message::Puzzles)
    }

    /// A game from a position of the editor's.
    fn edited(&mut self, saved: SavedGame) -> Session {
        let is_new = saved.game().start() != self.play.session.config_for_new_game().start();
        self.games.start(saved).unrated_if(is_new, Unrated::SetUp)
    }

    fn resume(&mut self, work: Resumable) -> Task<Message> {
        match work {
            Resumable::Game(session) => return self.seat(*session),
            Resumable::Draft(draft) => {
                self.games.offer(Resumable::Draft(draft.clone()));
                self.edit(draft);
            }
        }
        Task::none()
    }

    /// Puts a game on the board, and offers back an unfinished one that has to make way.
    fn seat(&mut self, session: Session) -> Task<Message> {
        self.seat_offering(session, false)
    }

    /// Seats and saves a game that a person has chosen to go on with.
    fn play_on(&mut self, mut session: Session, is_second_try: bool) -> Task<Message> {
        session.keep();
        Task::batch([self.seat_offering(session, is_second_try), self.save_game()])
    }

    fn seat_offering(&mut self, mut session: Session, offers_finished: bool) -> Task<Message> {
        if self.observer.is_none() {
            session.seat_everyone_here();
        }
        self.games.make_way_for(&session);
        let is_same = session.config().rules() == self.play.session.config().rules()
            && session.config().controls().next() == Some(Control::Human)
            && session.level().is_some()
            && session.friends.is_none();
        self.welcome.take_if(|_| !is_same);
        self.screens.clear();
        self.sheet = None;
        self.notice.take_if(|notice| notice.about.is_none());
        let (old, task) = self.play.replace(session);
        let (before, now) = (old.game(), self.play.session.game());
        let is_gone = match old.id() {
            Some(id) => Some(id) != self.play.session.id(),
            None => before != now && (before.ply() > 0 || *before != now.restarted()),
        };
        // The time that has run since its last move is saved too.
        let saved = old.config().clock().filter(|_| is_gone && old.table().outcome().is_none());
        let saved = saved.map(|_| self.games.store.keep_session(&old).map(Message::Written));
        if is_gone && old.is_worth_keeping() && (offers_finished || old.table().outcome().is_none())
        {
            self.games.offer(Resumable::Game(Box::new(old)));
        }
        self.tell_remote(Ok(Event::Restarted));
        Task::batch(
            [task.map(Message::Play), self.game_changed(&[]), self.connect()]
                .into_iter()
                .chain(saved),
        )
    }

    pub fn address(&self) -> Address {
        address::of(&self.play.session, &self.games.last_setup)
    }

    fn show_address(&self) {
        if platform::IS_PAGE {
            let Address { link, snapshot } = self.address();
            platform::set_address(&link, &snapshot);
        }
    }

    fn open_address(&mut self, address: &Address) -> Task<Message> {
        let seed = self.games.next_seed();
        let opened = address::open(address, &self.play.session, &self.games.store, seed);
        let usual = || Session::new(SavedGame::from(self.games.last_setup.clone()).table(seed));
        let (session, remark) = match opened {
            Ok(Some((session, remark))) => (session, remark.map(|it| Ok(it.to_owned()))),
            Ok(None) => (usual(), None),
            Err(error) => {
                let cause = super::parts::sentence(error);
                (
                    usual(),
                    Some(Err(format!("That link is damaged, so here is a new game. {cause}"))),
                )
            }
        };
        let task = self.seat(session);
        if let Some(remark) = remark {
            self.tell(remark);
        }
        // A link may bring a friend's move. A reload brings nothing, and must not make the game the newest.
        Task::batch([
            task,
            if address.snapshot.is_empty() { self.save_game() } else { Task::none() },
        ])
    }

    fn context(&self, size: Size) -> Context<'_> {
        let offer = self.games.offered().filter(|_| self.screens.is_empty());
        let (preferences, notice) = (self.preferences, self.notice.as_ref());
        let welcome = self.welcome.filter(|_| self.screens.is_empty());
        Context { size, preferences, notice, offer, welcome }
    }

    pub fn view(&self) -> Element<'_, Message> {
        let content = responsive(move |size| {
            let context = self.context(size);
            let screen = match self.screens.last() {
                Some(screen) => screen.view(context),
                None => self.play.view(context).map(Message::Play),
            };
            let sheet = self.sheet.as_ref().map(|it| {
                it.view(context, self.board(), self.games.can_resume()).map(Message::Sheet)
            });
            let title = self.sheet.as_ref().map_or("", Sheet::title);
            let guard = DoubleClickGuard(vec![self.depth().to_string(), title.to_owned()]);
            let tick = self.play.next_tick().map(|due| (due, Message::Play(play::Message::Tick)));
            stack![screen, Drawn(Alarm(tick)), sheet.unwrap_or(space().into()), Drawn(guard)].into()
        });
        let resized = |size| Message::Resized(size * self.scaling.own);
        Taps::around((), sensor(content).on_show(resized).on_resize(resized))
    }

    /// The state of the game goes in the title, where task bars and screen readers find it.
    pub fn title(&self) -> String {
        let mark = if self.play.session.is_awaited() { "● " } else { "" };
        format!(
            "{mark}{} – inarow",
            self.screens.last().map_or_else(|| self.play.title(), Screen::title)
        )
    }

    /// What a page says to a screen reader.
    pub fn news(&self) -> String {
        if let Some(words) = self.sheet.as_ref().map(Sheet::words) {
            return words;
        }
        match (&self.notice, self.screens.last()) {
            (Some(Notice { text: Ok(text) | Err(text), .. }), None) => {
                format!("{text} {}", self.play.news(self.preferences))
            }
            (Some(Notice { text: Ok(text) | Err(text), .. }), _) => text.clone(),
            (None, None) => match self.welcome.filter(|_| self.play.shown().ply() == 0) {
                Some(welcome) => format!("{} {}", self.play.news(self.preferences), welcome.news()),
                None => self.play.news(self.preferences),
            },
            (None, Some(Screen::Analysis(play))) => play.news(self.preferences),
            (None, Some(Screen::Puzzles(puzzles))) => puzzles.news(),
            (None, Some(Screen::Editor(editor))) => editor.news(),
            (None, Some(Screen::Friends(form))) => form.news(),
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
