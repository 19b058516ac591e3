//! The requests that the window makes of a server, as `docs/server.md` lists them.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::gui::parts::{sentence, shortened};
use crate::gui::platform::network;
use crate::rooms::{Invitation, RoomAction, RoomState};
use crate::{Command, Config, Move, PlayerId};

/// What a person asks of their room.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::gui) enum Order {
    /// With no seat, it takes the first that is free.
    Join {
        name: String,
        seat: Option<PlayerId>,
    },
    Move(Move),
    Act(RoomAction),
}

impl Order {
    /// Nothing, for a command that concerns this device alone, such as a comment.
    pub fn for_command(command: &Command) -> Option<Self> {
        Some(Self::Act(match *command {
            Command::Play(_, mv) => return Some(Self::Move(mv)),
            Command::Choose(_, choice) => choice.into(),
            Command::Resign(_) => RoomAction::Resign,
            Command::OfferDraw(_) => RoomAction::Draw,
            Command::TakeBack => RoomAction::TakeBack,
            _ => return None,
        }))
    }
}

/// Each has its reason as a sentence.
#[derive(Clone, Debug)]
pub(super) enum Failure {
    /// It may work later.
    Unreachable(String),
    NoRoom(String),
    Refused(String),
}

impl Failure {
    pub fn words(self) -> String {
        let (Self::Unreachable(words) | Self::NoRoom(words) | Self::Refused(words)) = self;
        words
    }
}

/// A room, and the token that is or would be this device's in it.
#[derive(Clone)]
pub(super) struct Client {
    pub invitation: Invitation,
    pub token: String,
}

impl Client {
    pub async fn state(&self) -> Result<RoomState, Failure> {
        self.call("", None).await
    }

    /// A move or a join counts once, however often it is sent. Returns the state after a move.
    pub async fn send(&self, order: &Order, revision: u64) -> Result<Option<RoomState>, Failure> {
        let (path, body) = match order {
            Order::Join { name, seat } => {
                ("/seats", json!({ "name": name, "seat": seat, "token": self.token }))
            }
            Order::Move(mv) => {
                return self
                    .call("/moves", Some(json!({ "revision": revision, "move": mv })))
                    .await;
            }
            Order::Act(action) => ("/actions", json!({ "revision": revision, "action": action })),
        };
        self.call::<Value>(path, Some(body)).await.map(|_| None)
    }

    async fn call<T: DeserializeOwned>(
        &self,
        path: &str,
        body: Option<Value>,
    ) -> Result<T, Failure> {
        call(self.invitation.api() + path, Some(self.token.clone()), body).await
    }
}

pub(super) async fn is_server(address: &str) -> bool {
    let about = call::<Value>(format!("{address}api"), None, None).await;
    about.is_ok_and(|about| about.get("inarow").is_some())
}

pub(super) async fn open_room(server: &str, config: &Config) -> Result<Invitation, Failure> {
    let opened: Value = call(format!("{server}api/rooms"), None, Some(json!(config))).await?;
    opened["room"].as_str().and_then(|room| Invitation::new(server, room)).ok_or_else(not_a_server)
}

async fn call<T: DeserializeOwned>(
    url: String,
    token: Option<String>,
    body: Option<Value>,
) -> Result<T, Failure> {
    #[derive(Deserialize)]
    struct Refusal {
        error: String,
    }

    let unreachable = |cause: String| {
        Failure::Unreachable(format!("The server can't be reached ({}).", shortened(&cause, 80)))
    };
    let (status, text) =
        network::request(url, token, body.map(|it| it.to_string())).await.map_err(unreachable)?;
    let refusal =
        serde_json::from_str::<Refusal>(&text).map(|it| sentence(shortened(&it.error, 200)));
    match (status, refusal) {
        (200 | 201, _) => serde_json::from_str(&text).map_err(|_| not_a_server()),
        (404, Ok(words)) => Err(Failure::NoRoom(words)),
        (408 | 429 | 500.., Ok(words)) => Err(Failure::Unreachable(words)),
        (_, Ok(words)) => Err(Failure::Refused(words)),
        // A proxy answers like this while the server behind it is down.
        (502..=504, Err(_)) => Err(unreachable(format!("status {status}"))),
        (_, Err(_)) => Err(not_a_server()),
    }
}

pub(super) fn not_a_server() -> Failure {
    Failure::Unreachable("What answers there is not a server of rooms for this version.".to_owned())
}
