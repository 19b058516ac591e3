//! The requests, as `docs/server.md` lists them.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{FromRequestParts, Path, Request, State, WebSocketUpgrade};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::task::block_in_place;
use tower_http::cors::{Any, CorsLayer};
use tower_http::services::ServeDir;

use super::connections::Peer;
use super::live_room::LiveRoom;
use super::lobby::Lobby;
use super::refusal::{Refusal, json};
use super::room::Room;
use super::socket;
use super::token::{self, TokenHash};
use crate::rooms::RoomAction;
use crate::{Move, PlayerId};

/// A config may have a start for a large board. Every other body is short.
const LONGEST_CONFIG: usize = 256 << 10;
const LONGEST_BODY: usize = 4 << 10;
const BODY_TIMEOUT: Duration = Duration::from_secs(10);
const MOST_LISTED_MOVES: usize = 10_000;

type Answer = Result<Response, Refusal>;

/// The client's address, as its limits count it.
#[derive(Clone, Copy)]
struct Client(IpAddr);

/// The room in a request's path, and the hash of any token in its headers.
struct Addressed(Arc<LiveRoom>, Option<TokenHash>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SeatRequest {
    name: String,
    seat: Option<PlayerId>,
    token: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveRequest {
    revision: u64,
    r#move: Move,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ActionRequest {
    revision: u64,
    action: RoomAction,
}

pub(super) fn all(lobby: Arc<Lobby>) -> Router {
    let refuse = |status, words| move || async move { Refusal::new(status, words) };
    // A token is no cookie, so another site's page can do nothing that its own server couldn't.
    let cors = CorsLayer::new().allow_origin(Any).allow_methods([Method::GET, Method::POST]);
    let cors = cors.allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE]);
    let about = json!({ "inarow": env!("CARGO_PKG_VERSION") }).to_string();
    let api = Router::new()
        .route("/", get(|| async { json(StatusCode::OK, about) }))
        .route("/rooms", post(create_room))
        .route("/rooms/{room}", get(state))
        .route("/rooms/{room}/seats", post(take_seat))
        .route("/rooms/{room}/moves", post(play).get(legal_moves))
        .route("/rooms/{room}/actions", post(act))
        .route("/rooms/{room}/events", get(events))
        .fallback(refuse(StatusCode::NOT_FOUND, "there is no such request"))
        .method_not_allowed_fallback(refuse(
            StatusCode::METHOD_NOT_ALLOWED,
            "this path takes another method",
        ))
        .layer(middleware::from_fn_with_state(Arc::clone(&lobby), guard))
        .layer(cors.max_age(Duration::from_secs(3600)));
    let router = Router::new().nest("/api", api);
    let router = match &lobby.settings().site {
        Some(folder) => router.fallback_service(ServeDir::new(folder)),
        None => router.route("/", get(Html(include_str!("no_site.html")))),
    };
    router.layer(middleware::map_response(add_headers)).with_state(lobby)
}

async fn add_headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// Counts the request, and gives it a task of its own. hyper drops the work on a connection that is
/// cut, which would leave a change half made.
async fn guard(
    State(lobby): State<Arc<Lobby>>,
    Extension(peer): Extension<Arc<Peer>>,
    mut request: Request,
    next: Next,
) -> Answer {
    let client = lobby.quotas.client(peer.address, request.headers());
    lobby.quotas.count_request(client)?;
    request.extensions_mut().insert(Client(client));
    let failed = |_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the server failed");
    tokio::spawn(next.run(request)).await.map_err(failed)
}

impl FromRequestParts<Arc<Lobby>> for Addressed {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, lobby: &Arc<Lobby>) -> Result<Self, Refusal> {
        let name = Path::<String>::from_request_parts(parts, lobby).await;
        let header = parts
            .headers
            .get(header::AUTHORIZATION)
            .and_then(|it| it.to_str().ok()?.split_once(' '));
        let token = header
            .filter(|it| it.0.eq_ignore_ascii_case("bearer"))
            .map(|it| TokenHash::of(it.1.trim()));
        Ok(Self(lobby.find(&name.map_err(|_| Refusal::no_room())?)?, token))
    }
}

async fn read(body: Body, longest: usize) -> Result<Bytes, Refusal> {
    let too_long = || {
        Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("this body may have at most {longest} bytes"),
        )
    };
    if body.size_hint().lower() > longest as u64 {
        return Err(too_long());
    }
    let late = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body took too long to arrive");
    tokio::time::timeout(BODY_TIMEOUT, to_bytes(body, longest))
        .await
        .map_err(late)?
        .map_err(|_| too_long())
}

/// Any content type will do, so that `curl -d` needs no header.
fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    let unreadable = |error: &dyn std::fmt::Display| {
        Refusal::new(StatusCode::BAD_REQUEST, format!("the body is not JSON: {error}"))
    };
    let text = crate::read_text(bytes).map_err(|error| unreadable(&error))?;
    serde_json::from_str(&text)
        .map_err(|error| if error.is_data() { Refusal::invalid(error) } else { unreadable(&error) })
}

async fn create_room(
    State(lobby): State<Arc<Lobby>>,
    Extension(Client(client)): Extension<Client>,
    body: Body,
) -> Answer {
    let bytes = read(body, LONGEST_CONFIG).await?;
    lobby.quotas.count_room(client)?;
    // A large board takes a while to set up.
    let room = block_in_place(|| Room::new(parse(&bytes)?))?;
    Ok(json(StatusCode::CREATED, json!({ "room": lobby.add(room).await? }).to_string()))
}

async fn state(Addressed(live, token): Addressed) -> Answer {
    let (mut visit, _) = live.visit(token.as_ref()).await?;
    Ok(json(StatusCode::OK, visit.state(token.as_ref())))
}

async fn legal_moves(Addressed(live, token): Addressed) -> Answer {
    let (visit, _) = live.visit(token.as_ref()).await?;
    let table = visit.room().table();
    let moves = table.game().legal_moves().take(if table.outcome().is_none() {
        MOST_LISTED_MOVES
    } else {
        0
    });
    let answer = json!({ "revision": visit.room().revision(), "moves": Vec::from_iter(moves) });
    Ok(json(StatusCode::OK, answer.to_string()))
}

/// A client that brings its own token can ask again, and gets the same seat.
async fn take_seat(Addressed(live, _): Addressed, body: Body) -> Answer {
    let SeatRequest { name, seat: wanted, token } = parse(&read(body, LONGEST_BODY).await?)?;
    let token = token.unwrap_or_else(token::secret);
    if !token::is_fit(&token) {
        return Err(Refusal::invalid(
            "a token has 32 to 128 random characters of ASCII, with no spaces",
        ));
    }
    let hash = TokenHash::of(&token);
    let (mut visit, seat) = live.visit(Some(&hash)).await?;
    let seat = match seat {
        Some(seat) => seat,
        None => visit.change(|room| room.take_seat(&name, wanted, hash)).await?,
    };
    visit.note_request(Some(seat));
    Ok(json(StatusCode::CREATED, json!({ "seat": seat, "token": token }).to_string()))
}

async fn play(Addressed(live, token): Addressed, body: Body) -> Answer {
    let request = parse(&read(body, LONGEST_BODY).await?);
    let (mut visit, seat) = live.visit(token.as_ref()).await?;
    let (seat, MoveRequest { revision, r#move }) =
        (seat.ok_or_else(Refusal::unauthorized)?, request?);
    if !visit.room().has_move(seat, revision, r#move) {
        visit.change(|room| room.play(seat, revision, r#move)).await?;
    }
    Ok(json(StatusCode::OK, visit.state(token.as_ref())))
}

async fn act(Addressed(live, token): Addressed, body: Body) -> Answer {
    let request = parse(&read(body, LONGEST_BODY).await?);
    let (mut visit, seat) = live.visit(token.as_ref()).await?;
    let (seat, ActionRequest { revision, action }) =
        (seat.ok_or_else(Refusal::unauthorized)?, request?);
    let can_forfeit = visit.can_forfeit();
    visit.change(|room| room.act(seat, revision, action, can_forfeit)).await?;
    Ok(json(StatusCode::OK, visit.state(token.as_ref())))
}

async fn events(
    State(lobby): State<Arc<Lobby>>,
    Extension(peer): Extension<Arc<Peer>>,
    Extension(Client(client)): Extension<Client>,
    Addressed(live, _): Addressed,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Answer {
    let upgrade = upgrade
        .map_err(|_| Refusal::new(StatusCode::BAD_REQUEST, "this path is for a WebSocket"))?;
    let quotas = Arc::clone(&lobby.quotas);
    let claim =
        quotas.is_proxy(peer.address).then(|| quotas.claim_connection(client)).transpose()?;
    // The default buffers, of 128 KiB each, would be most of the server's memory.
    let upgrade = upgrade.read_buffer_size(256).write_buffer_size(0);
    let upgrade = upgrade.max_message_size(LONGEST_BODY).max_frame_size(LONGEST_BODY);
    Ok(upgrade.on_upgrade(move |socket| async move {
        socket::serve(socket, &live, || quotas.count_request(client)).await;
        drop((peer, claim));
    }))
}
