//! One WebSocket: the room's state, and then the state after each change.

use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use serde::Deserialize;
use tokio::sync::broadcast::error::RecvError;
use tokio::time::{Instant, sleep_until, timeout};

use super::live_room::LiveRoom;
use super::refusal::Refusal;
use super::token::TokenHash;
use crate::PlayerId;

/// A client that is silent for this long gets a ping, and is dropped after as long again. So is one
/// that takes this long to accept a message.
const PATIENCE: Duration = Duration::from_secs(15);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Hello {
    token: Option<String>,
}

/// `count` holds the client's messages to its rate of requests.
pub(super) async fn serve(
    mut socket: WebSocket,
    live: &LiveRoom,
    count: impl Fn() -> Result<(), Refusal>,
) {
    let mut player = None;
    let result = converse(&mut socket, live, count, &mut player).await;
    if let Some(id) = player {
        live.disconnect(id).await;
    }
    if let Err(refusal) = result {
        send(&mut socket, Message::text(refusal.json())).await;
    }
    send(&mut socket, Message::Close(None)).await;
}

/// Ends when the connection does, or with what the client is to be told.
async fn converse(
    socket: &mut WebSocket,
    live: &LiveRoom,
    count: impl Fn() -> Result<(), Refusal>,
    player: &mut Option<PlayerId>,
) -> Result<(), Refusal> {
    let (mut visit, _) = live.visit(None).await?;
    let (mut next, mut states) = (Some(Message::text(visit.state(None))), visit.subscribe());
    drop(visit);
    let (mut due, mut is_pinged) = (Instant::now() + PATIENCE, false);
    loop {
        if let Some(message) = next.take()
            && !send(socket, message).await
        {
            return Ok(());
        }
        tokio::select! {
            state = states.recv() => match state {
                Ok(state) => next = Some(Message::Text(state)),
                Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return Ok(()),
            },
            message = socket.recv() => {
                let Some(Ok(message)) = message else { return Ok(()) };
                (due, is_pinged) = (Instant::now() + PATIENCE, false);
                count()?;
                let Message::Text(text) = message else { continue };
                let unreadable = |_| Refusal::invalid(r#"a message is {"token": TOKEN}, or {} to ask for the state"#);
                let token = serde_json::from_str::<Hello>(&text).map_err(unreadable)?.token;
                let token = token.as_deref().map(TokenHash::of);
                let (mut visit, seat) = live.visit(token.as_ref()).await?;
                match (token, seat) {
                    // Any states that are waiting are older than this one.
                    (None, _) => (next, states) = (Some(Message::text(visit.state(None))), visit.subscribe()),
                    (_, None) => return Err(Refusal::invalid("that token is for no seat in this room")),
                    (_, Some(seat)) => _ = player.get_or_insert_with(|| visit.connect(seat)),
                }
            }
            () = sleep_until(due) => {
                if is_pinged {
                    return Ok(());
                }
                (next, due, is_pinged) = (Some(Message::Ping(Default::default())), Instant::now() + PATIENCE, true);
            }
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(PATIENCE, socket.send(message)).await, Ok(Ok(())))
}
