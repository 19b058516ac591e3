//! What the window does about a room: keeps the connection, and acts on its news.

use iced::{Task, window};

use super::{App, Message, Screen, address};
use crate::Config;
use crate::gui::action::Action;
use crate::gui::friends::form::Form;
use crate::gui::friends::{Connection, Friends, News, Order, Report, Room};
use crate::gui::platform::network::secret;
use crate::gui::session::Session;
use crate::gui::store::{Rooms, Ticket};
use crate::rooms::{Invitation, RoomState};

impl App {
    /// Connects to the room of the game being played, and to no other.
    pub(super) fn connect(&mut self) -> Task<Message> {
        let Some(Room { invitation, state, .. }) = self.play.session.room().cloned() else {
            self.connection = None;
            return Task::none();
        };
        let open = self
            .connection
            .as_ref()
            .filter(|it| *it.invitation() == invitation)
            .map(Connection::ticket);
        if open.is_some() && state.is_some() {
            return Task::none();
        }
        let ticket = self.remembered_rooms().ticket(&invitation).cloned().or(open);
        let (token, is_hosted) =
            ticket.map_or_else(|| (secret(), false), |it| (it.token, it.is_hosted));
        let (connection, task) =
            Connection::open(invitation, token, self.host.clone().filter(|_| is_hosted));
        self.connection = Some(connection);
        task.map(Message::Room)
    }

    fn remembered_rooms(&mut self) -> Rooms {
        self.games
            .store
            .rooms()
            .map_err(|problem| self.tell(Err(problem + ".")))
            .unwrap_or_default()
    }

    pub(super) fn invite(&mut self, config: Config) -> Task<Message> {
        let (form, task) = Form::to_invite(config, self.host.clone(), self.remembered_rooms());
        self.open(Screen::Friends(Box::new(form)));
        task.map(Message::Friends)
    }

    pub(super) fn offer_seat(&mut self) -> Task<Message> {
        let rooms = self.remembered_rooms();
        let (form, task) = Form::to_join(&self.play.session, rooms);
        self.open(Screen::Friends(Box::new(form)));
        task.map(Message::Friends)
    }

    pub(super) fn enter(
        &mut self,
        invitation: Invitation,
        config: Config,
        is_hosted: bool,
        join: Option<Order>,
    ) -> Task<Message> {
        let ticket = Ticket { invitation: invitation.to_string(), token: secret(), is_hosted };
        let stored = self.games.store.change_rooms(|rooms| rooms.add(ticket)).map(Message::Written);
        let seated = self.seat(address::before_room(invitation, config));
        self.is_inviting = true;
        Task::batch([stored, seated].into_iter().chain(join.map(|join| self.send(join))))
    }

    pub(super) fn send(&mut self, mut order: Order) -> Task<Message> {
        let (mut connected, mut stored) = (Task::none(), Task::none());
        // Another window may have joined meanwhile, and its ticket is the one that is kept.
        if let (Order::Join { .. }, Some(own)) = (&order, &self.connection) {
            let kept = self.games.store.rooms().unwrap_or_default();
            if kept.ticket(own.invitation()).is_some_and(|it| it.token != own.ticket().token) {
                self.connection = None;
                connected = self.connect();
            }
        }
        let Some(connection) = &mut self.connection else { return Task::none() };
        if let Order::Join { name, .. } = &mut order {
            let state = self.play.session.room().and_then(|room| room.state.as_ref());
            let free = state.and_then(|state| state.seats.iter().find(|seat| seat.open));
            if name.is_empty() {
                *name = free.map_or("Guest", |seat| &seat.name).to_owned();
            }
            // The token is kept before it is used, so that no crash can lose the seat.
            let ticket = connection.ticket();
            stored = self.games.store.change_rooms(|rooms| rooms.add(ticket)).map(Message::Written);
        }
        Task::batch([connected, stored.chain(connection.send(order).map(Message::Room))])
    }

    pub(super) fn handle_report(&mut self, report: Report) -> Task<Message> {
        let Some(connection) = &mut self.connection else { return Task::none() };
        let (news, task) = connection.receive(report);
        let mut followed = Task::none();
        match (news, self.play.session.room_mut()) {
            (Some(News::State(state)), Some(room)) => {
                let room = room.clone();
                followed = self.follow_room(&room, state);
            }
            (Some(News::Trouble(words)), Some(room)) => room.trouble = Some(words),
            (Some(News::Refused(words)), Some(room)) => {
                room.trouble = None;
                self.play.remark(Some(words));
            }
            (Some(News::Gone(words)), _) => {
                let old = &self.play.session;
                let session = match old.id() {
                    // The game goes on in this window, at a table whose clock is not the room's.
                    Some(_) => Session::new(old.table().saved().table(0)),
                    None => self.games.start(self.games.last_setup.clone().into()),
                };
                followed = self.seat(session);
                self.tell(Err(words));
            }
            _ => {}
        }
        Task::batch([task.map(Message::Room), followed])
    }

    fn follow_room(&mut self, room: &Room, state: Box<RoomState>) -> Task<Message> {
        let (id, was_waiting) = (room.id(&state), self.play.session.is_waiting_to_start());
        let is_new = !self.play.session.is_game_of(room, &state);
        let task = if is_new {
            let stored = self.games.store.find(|saved| Friends::id(saved) == Some(&id));
            let known = stored.map(|it| Session::resumed(it, 0));
            let session = known.as_ref().unwrap_or(&self.play.session).following(room, state);
            Task::batch([self.seat(session), self.save_game()])
        } else {
            let next = self.play.follow_room(self.play.session.following(room, state));
            self.follow_game(next)
        };
        let can_join = self.play.session.room().is_some_and(Room::can_join);
        if !self.play.session.is_waiting_to_start() {
            self.is_inviting = false;
            self.sheet.take_if(|sheet| was_waiting && sheet.is_invitation());
            if matches!(self.screens.last(), Some(Screen::Friends(form)) if form.is_for_guest()) {
                self.close_screens(self.screens.len() - 1);
                self.tell(Ok("The seats are all taken, so you are watching.".to_owned()));
            }
        } else if std::mem::take(&mut self.is_inviting) {
            return Task::batch([task, self.act(Action::Share)]);
        } else if can_join && room.state.is_none() {
            return Task::batch([task, self.offer_seat()]);
        }
        task
    }

    /// Has the system point the window out while a room waits for the person.
    pub(super) fn ask_for_attention(&self) -> Task<Message> {
        let kind = self.play.session.is_awaited().then_some(window::UserAttention::Informational);
        window::oldest().and_then(move |id| window::request_user_attention(id, kind))
    }
}
