//! The screen that asks for a name, and then for the way to invite friends or whether to join them.

use iced::advanced::widget::{operate, operation::focusable};
use iced::widget::{Id, column, container, row, text, text_input};
use iced::{Element, Fill, Task};

use super::client::{self, Failure};
use super::links::{NEEDS_A_ROOM, own_seat};
use super::{Host, Order};
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::keys::Key;
use crate::gui::next::{Next, Request};
use crate::gui::parts::{GAP, card, cycle, faint, scrolling, sentence, text_field, warning};
use crate::gui::platform::{self, IS_PAGE, drawable, start_typing};
use crate::gui::session::Session;
use crate::gui::store::Rooms;
use crate::gui::tool::Tool;
use crate::gui::{page, style};
use crate::rooms::{Invitation, RoomSeat};
use crate::{Config, PlayerId};

const WIDEST: f32 = 460.0;
const MOST_NAMED: usize = 4;

pub(in crate::gui) struct Form {
    /// The game to invite friends to. With none, the person is a guest.
    config: Option<Config>,
    host: Option<Host>,
    about: String,
    name: String,
    server: String,
    focus: Item,
    /// The way that was tried last, and what has come of it. With no problem, it is under way.
    attempt: Option<(Item, Option<String>)>,
}

/// The fields and the buttons, in the order that the keyboard goes through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gui) enum Item {
    Name,
    Host,
    Server,
    Room,
    Link,
    Join,
    Watch,
}

#[derive(Clone, Debug)]
pub(in crate::gui) enum Message {
    Act(Action),
    Pressed(Key),
    Typed(Item, String),
    /// A field is to be typed in, or a button is pressed.
    Chosen(Item),
    /// Enter was pressed in a field.
    Submitted(Item),
    /// The page's own site has turned out to be a server.
    Found(String),
    Opened(Item, Result<Invitation, String>),
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl Form {
    pub fn to_invite(config: Config, host: Option<Host>, rooms: Rooms) -> (Self, Task<Message>) {
        let form = Self {
            about: format!("{}.", config.rules()),
            config: Some(config),
            host,
            ..Self::new(rooms)
        };
        let site = Invitation::server_address(&platform::site())
            .filter(|_| IS_PAGE && form.server.is_empty());
        let probe = async move {
            let site = site?;
            client::is_server(&site).await.then_some(Message::Found(site))
        };
        let task = Task::batch([Task::future(probe).and_then(Task::done), form.move_caret()]);
        (form, task)
    }

    pub fn to_join(session: &Session, rooms: Rooms) -> (Self, Task<Message>) {
        let is_taken = |it: &RoomSeat| it.control.is_person() && !it.open;
        let players = session.game().rules().player_ids();
        let here = players
            .filter(|&it| session.room().and_then(|room| room.seat(it)).is_some_and(is_taken));
        let about =
            match Vec::from_iter(here.take(MOST_NAMED).map(|it| session.name(it))).join(", ") {
                nobody if nobody.is_empty() => format!("{}.", session.game().rules()),
                names => format!("{}, with {names}.", session.game().rules()),
            };
        let form = Self { about, ..Self::new(rooms) };
        let task = form.move_caret();
        (form, task)
    }

    fn new(Rooms { name, server, .. }: Rooms) -> Self {
        Self {
            config: None,
            host: None,
            about: String::new(),
            name,
            server,
            focus: Item::Name,
            attempt: None,
        }
    }

    pub fn is_for_guest(&self) -> bool {
        self.config.is_none()
    }

    pub fn title(&self) -> &'static str {
        if self.is_for_guest() { "Join the game" } else { "Play with friends" }
    }

    /// What a screen reader is told.
    pub fn news(&self) -> String {
        let problem = self.attempt.as_ref().and_then(|it| it.1.as_deref()).unwrap_or("");
        let value = self.value(self.focus).map(|it| format!(": {it}")).unwrap_or_default();
        format!("{}. {} {}{value}. {problem}", self.title(), self.about, self.focus.label())
    }

    fn items(&self) -> Vec<Item> {
        use Item::*;
        match (&self.config, &self.host) {
            (None, _) => vec![Name, Join, Watch],
            (_, None) => vec![Name, Server, Room, Link],
            _ => vec![Name, Host, Server, Room, Link],
        }
    }

    fn value(&self, item: Item) -> Option<&str> {
        match item {
            Item::Name => Some(&self.name),
            Item::Server => Some(&self.server),
            _ => None,
        }
    }

    pub fn update(&mut self, message: Message) -> Next<Message> {
        match message {
            Message::Act(action) => return Request::Act(action).into(),
            Message::Pressed(Key::Escape) => return Request::Close.into(),
            Message::Pressed(Key::Tab { backwards }) => {
                return self.move_focus(if backwards { -1 } else { 1 });
            }
            Message::Pressed(Key::Arrow(0, up)) => return self.move_focus(-up),
            Message::Pressed(Key::Enter) => return self.update(Message::Submitted(self.focus)),
            Message::Pressed(Key::Space) => return self.choose(self.focus),
            Message::Pressed(_) => {}
            Message::Typed(item, text) => {
                self.focus = item;
                match item {
                    Item::Name => self.name = text.chars().take(RoomSeat::LONGEST_NAME).collect(),
                    _ => self.server = text,
                }
            }
            Message::Submitted(Item::Name) if self.is_for_guest() => {
                return self.choose(Item::Join);
            }
            Message::Submitted(Item::Name) => {
                self.focus = Item::Name;
                return self.move_focus(1);
            }
            Message::Submitted(Item::Server) => return self.choose(Item::Room),
            Message::Chosen(item) | Message::Submitted(item) => return self.choose(item),
            Message::Found(site) if self.server.is_empty() => self.server = site,
            Message::Found(_) => {}
            Message::Opened(way, Err(problem)) => self.attempt = Some((way, Some(problem))),
            Message::Opened(way, Ok(invitation)) => {
                let server = (way == Item::Room).then(|| invitation.server().to_owned());
                let Some(config) = self.config.clone() else { return Next::stay() };
                let join = own_seat(&config).map(|seat| Order::Join {
                    name: self.name_at(&config, seat),
                    seat: Some(seat),
                });
                let enter =
                    Request::Enter { invitation, config, is_hosted: way == Item::Host, join };
                return Next::stay().and([self.remember(server), enter]);
            }
        }
        Next::stay()
    }

    fn move_focus(&mut self, by: isize) -> Next<Message> {
        self.focus = cycle(self.items(), Some(self.focus), by);
        self.move_caret().into()
    }

    /// Gives the focused field the keyboard. A web page would open a dialog for that, so it is left out there.
    fn move_caret(&self) -> Task<Message> {
        match self.value(self.focus).filter(|_| !IS_PAGE) {
            Some(_) => self.type_in(self.focus),
            None => operate(focusable::unfocus()),
        }
    }

    fn type_in(&self, item: Item) -> Task<Message> {
        let typed = start_typing(item.id(), item.label(), self.value(item).unwrap_or(""));
        typed.map(move |text| Message::Typed(item, text))
    }

    fn choose(&mut self, item: Item) -> Next<Message> {
        self.focus = item;
        match (item, self.config.clone()) {
            (Item::Name | Item::Server, _) => self.type_in(item).into(),
            _ if !self.can(item) => Next::stay(),
            (Item::Watch, _) => Request::Close.into(),
            (_, None) => {
                let join = Order::Join { name: self.name.trim().to_owned(), seat: None };
                Next::stay().and([self.remember(None), Request::Close, Request::Send(join)])
            }
            (Item::Link, Some(config)) => {
                let named = own_seat(&config).map(|seat| {
                    let own = config.seats()[seat.index()].clone();
                    config.clone().with_seat(seat, own.with_name(&self.name_at(&config, seat)))
                });
                Next::stay()
                    .and([self.remember(None), Request::PlayByLink(named.unwrap_or(config))])
            }
            (_, Some(config)) => {
                self.attempt = Some((item, None));
                let (host, typed) =
                    (self.host.clone().filter(|_| item == Item::Host), self.server.clone());
                Task::perform(open_room(host, typed, config), move |it| Message::Opened(item, it))
                    .into()
            }
        }
    }

    fn can(&self, item: Item) -> bool {
        let is_busy = matches!(self.attempt, Some((_, None)));
        !is_busy && (item != Item::Link || self.why_no_link().is_none())
    }

    fn why_no_link(&self) -> Option<&'static str> {
        let config = self.config.as_ref()?;
        let is_seatless =
            own_seat(config).is_none().then_some("A game by link needs a seat of your own.");
        config.clock().map(|_| NEEDS_A_ROOM).or(is_seatless)
    }

    fn name_at(&self, config: &Config, seat: PlayerId) -> String {
        let name = Some(self.name.trim()).filter(|it| !it.is_empty());
        name.unwrap_or(config.seats()[seat.index()].name())
            .chars()
            .take(RoomSeat::LONGEST_NAME)
            .collect()
    }

    fn remember(&self, server: Option<String>) -> Request {
        Request::Remember { name: self.name.trim().to_owned(), server }
    }

    pub fn view<'a>(&'a self, context: Context<'a>) -> Element<'a, Message> {
        let item = |item| self.item(item, context);
        let way = |title, words, items: &[Item]| {
            let words = column![text(title).size(18), faint(words)].spacing(2).padding([2, 4]);
            card(column![words].extend(items.iter().copied().map(item)).spacing(2))
        };
        let about = container(text(&self.about).size(15)).padding(4);
        let cards = match self.config {
            None => column![card(column![about].extend(self.items().into_iter().map(item)))],
            Some(_) => column![
                card(column![about, item(Item::Name)]),
                self.host.as_ref().map(|_| way(
                    "On this network",
                    "For friends on the same Wi-Fi. This window hosts the game.",
                    &[Item::Host]
                )),
                way(
                    "On a server",
                    "For friends anywhere, live and with any clock.",
                    &[Item::Server, Item::Room]
                ),
                way(
                    "By link",
                    self.why_no_link()
                        .unwrap_or("No server: you send each other a link after each turn."),
                    &[Item::Link]
                ),
            ],
        };
        let body = container(scrolling("friends", cards.spacing(GAP))).max_width(WIDEST);
        page::view(
            context,
            self.title(),
            Message::Pressed(Key::Escape),
            row![],
            container(body).center_x(Fill),
        )
    }

    fn item(&self, item: Item, context: Context) -> Element<'_, Message> {
        let height = context.target().max(40.0);
        let attempt = self.attempt.as_ref().filter(|it| it.0 == item).map(|it| &it.1);
        let content = match self.value(item) {
            Some(value) => {
                let example = if item == Item::Server { "example.org" } else { "" };
                let input = text_input(example, value).id(item.id());
                let input = input
                    .on_input(move |text| Message::Typed(item, text))
                    .on_submit(Message::Submitted(item));
                column![
                    faint(item.label()),
                    text_field(input, value, height, Message::Chosen(item))
                ]
            }
            None => {
                let label = if attempt == Some(&None) { "Opening…" } else { item.label() };
                let button = Tool::new(label, Message::Chosen(item)).main_if(item != Item::Watch);
                let problem = attempt.cloned().flatten().map(|it| warning(drawable(it)));
                column![button.only_if(self.can(item)).button(Fill, height), problem]
            }
        };
        container(content.spacing(2))
            .padding(4)
            .style(style::row_outline(self.focus == item))
            .into()
    }
}

impl Item {
    fn label(self) -> &'static str {
        match self {
            Self::Name => "Your name",
            Self::Host => "Host here",
            Self::Server => "The server's address",
            Self::Room => "Open a room",
            Self::Link => "Play by link",
            Self::Join => "Join",
            Self::Watch => "Only watch",
        }
    }

    fn id(self) -> Id {
        format!("{self:?}").into()
    }
}

async fn open_room(
    host: Option<Host>,
    typed: String,
    config: Config,
) -> Result<Invitation, String> {
    let server = match host {
        Some(host) => host.start(None).await.map_err(sentence)?,
        None => Invitation::server_address(&typed)
            .ok_or("Type a server's address, such as example.org or 192.168.1.20:7464.")?,
    };
    client::open_room(&server, &config).await.map_err(Failure::words)
}
