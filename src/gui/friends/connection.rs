//! The window's line to a room. It connects again whenever it is cut, and repeats an order until
//! that is answered.

use std::pin::pin;
use std::time::Duration;

use iced::Task;
use iced::advanced::graphics::futures::MaybeSend;
use iced::futures::channel::mpsc::Sender;
use iced::futures::{SinkExt, Stream, StreamExt};
use iced::task::Handle;

use super::Host;
use super::client::{Client, Failure, Order, not_a_server};
use crate::gui::platform::network;
use crate::gui::store::Ticket;
use crate::rooms::{Invitation, RoomState};
use crate::{PlayerId, fresh_seed};

const FIRST_WAIT: Duration = Duration::from_millis(200);
const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// Dropping it closes the socket, and gives up any order.
pub(in crate::gui) struct Connection {
    client: Client,
    /// For a room on the window's own server.
    host: Option<Host>,
    listening: Option<Running>,
    sending: Option<(Order, Running)>,
    /// The id of the seat that the token is for.
    id: Option<PlayerId>,
    revision: u64,
}

/// A task, which ends when this is dropped.
struct Running {
    /// Tells its reports from those that an earlier task left on their way.
    serial: u64,
    _handle: Handle,
}

/// What its tasks have to say, for [`Connection::receive`].
#[derive(Clone, Debug)]
pub(in crate::gui) struct Report(u64, Step);

#[derive(Clone, Debug)]
enum Step {
    Connected(Box<RoomState>),
    Changed(Box<RoomState>),
    Answered(Result<Option<Box<RoomState>>, String>),
    Failed(Failure),
}

pub(in crate::gui) enum News {
    /// With `you` set for a player.
    State(Box<RoomState>),
    Refused(String),
    /// It goes on trying.
    Trouble(String),
    /// The server has no such room.
    Gone(String),
}

impl Running {
    fn start(steps: impl Stream<Item = Step> + MaybeSend + 'static) -> (Self, Task<Report>) {
        let serial = fresh_seed();
        let (task, handle) = Task::run(steps, move |step| Report(serial, step)).abortable();
        (Self { serial, _handle: handle.abort_on_drop() }, task)
    }
}

impl Connection {
    pub fn open(invitation: Invitation, token: String, host: Option<Host>) -> (Self, Task<Report>) {
        let client = Client { invitation, token };
        let mut connection =
            Self { client, host, listening: None, sending: None, id: None, revision: 0 };
        let task = connection.listen();
        (connection, task)
    }

    pub fn invitation(&self) -> &Invitation {
        &self.client.invitation
    }

    pub fn ticket(&self) -> Ticket {
        let Client { invitation, token } = self.client.clone();
        Ticket { invitation: invitation.to_string(), token, is_hosted: self.host.is_some() }
    }

    fn listen(&mut self) -> Task<Report> {
        let (client, host) = (self.client.clone(), self.host.clone());
        let steps = iced::stream::channel(1, async move |mut steps| {
            let mut wait = FIRST_WAIT;
            loop {
                let failure = follow(&client, host.clone(), &mut steps).await.err();
                wait = if failure.is_some() { LONGEST_WAIT.min(2 * wait) } else { FIRST_WAIT };
                let lost = || Failure::Unreachable("The connection is lost.".to_owned());
                _ = steps.send(Step::Failed(failure.unwrap_or_else(lost))).await;
                network::pause(wait).await;
            }
        });
        let (running, task) = Running::start(steps);
        self.listening = Some(running);
        task
    }

    /// It takes the place of any other that is under way. A second press, or a second move, does nothing.
    pub fn send(&mut self, order: Order) -> Task<Report> {
        let are_moves = |it: &Order| matches!((it, &order), (Order::Move(_), Order::Move(_)));
        if self.sending.as_ref().is_some_and(|(sent, _)| *sent == order || are_moves(sent)) {
            return Task::none();
        }
        let (client, sent, revision) = (self.client.clone(), order.clone(), self.revision);
        let steps = iced::stream::channel(1, async move |mut steps: Sender<Step>| {
            let mut wait = FIRST_WAIT;
            let answer = loop {
                match client.send(&sent, revision).await {
                    Err(failure @ Failure::Unreachable(_)) => {
                        _ = steps.send(Step::Failed(failure)).await
                    }
                    answer => {
                        break answer.map(|state| state.map(Box::new)).map_err(Failure::words);
                    }
                }
                network::pause(wait).await;
                wait = LONGEST_WAIT.min(2 * wait);
            };
            _ = steps.send(Step::Answered(answer)).await;
        });
        let (running, task) = Running::start(steps);
        self.sending = Some((order, running));
        task
    }

    pub fn receive(&mut self, Report(serial, step): Report) -> (Option<News>, Task<Report>) {
        let mut tasks = self.listening.iter().chain(self.sending.iter().map(|it| &it.1));
        let is_current = tasks.any(|task| task.serial == serial);
        let news = match step {
            _ if !is_current => None,
            // After a restart the server's word goes, whatever was seen before.
            Step::Connected(state) => {
                self.id =
                    state.you.and_then(|you| state.seats.get(you.index())).map(|seat| seat.id);
                Some(self.take(state))
            }
            Step::Changed(state) => (state.revision >= self.revision).then(|| self.take(state)),
            Step::Answered(answer) => match (self.sending.take(), answer) {
                (_, Err(words)) => Some(News::Refused(words)),
                // The socket has yet to give the token.
                (Some((Order::Join { .. }, _)), _) => return (None, self.listen()),
                // Only the socket has the states of one revision in their order.
                (_, Ok(state)) => {
                    state.filter(|it| it.revision > self.revision).map(|it| self.take(it))
                }
            },
            Step::Failed(Failure::NoRoom(words)) => Some(News::Gone(words)),
            Step::Failed(failure) => Some(News::Trouble(failure.words())),
        };
        (news, Task::none())
    }

    fn take(&mut self, mut state: Box<RoomState>) -> News {
        let players = state.saved.game().rules().player_ids();
        if state.seats.len() != state.saved.config().seats().len() {
            return News::Trouble(not_a_server().words());
        }
        state.you =
            players.zip(&state.seats).find(|(_, seat)| Some(seat.id) == self.id).map(|it| it.0);
        // Such a move has been played or is too late, and its answer must not hold up the next.
        self.sending.take_if(|it| matches!(it.0, Order::Move(_)) && state.revision > self.revision);
        self.revision = state.revision;
        News::State(state)
    }
}

/// Ends when the socket does, and fails if that never said anything.
async fn follow(
    client: &Client,
    host: Option<Host>,
    steps: &mut Sender<Step>,
) -> Result<(), Failure> {
    if let Some(host) = host {
        let started = host.start(Some(client.invitation.server().to_owned())).await;
        started
            .map_err(|cause| Failure::Unreachable(format!("The room can't be hosted: {cause}.")))?;
    }
    // A browser doesn't say why a socket fails, and the socket doesn't say whose the token is.
    let state = client.state().await?;
    let hello = state.you.map(|_| serde_json::json!({ "token": client.token }).to_string());
    _ = steps.send(Step::Connected(Box::new(state))).await;
    let url = client.invitation.api().replacen("http", "ws", 1) + "/events";
    let mut messages = pin!(network::socket(url, hello).await);
    let mut result =
        Err(Failure::Unreachable("The server's WebSocket can't be reached.".to_owned()));
    while let Some(Ok(state)) = messages.next().await.map(|text| serde_json::from_str(&text)) {
        _ = steps.send(Step::Changed(state)).await;
        result = Ok(());
    }
    result
}
