//! Accepts connections, within the limits. axum's own loop has none, and no timeouts.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::lobby::Lobby;
use super::quotas::Claim;
use super::refusal::Refusal;
use super::routes;

/// A connection is closed if it takes longer over a request's headers, or is idle for longer.
const IDLE: Duration = Duration::from_secs(30);
const LONGEST_HEADERS: usize = 16 << 10;
/// After a restart, every client comes back at once.
const BACKLOG: u32 = 4096;

/// A connection's place within the limits. A WebSocket takes it over.
pub(super) struct Peer {
    pub address: IpAddr,
    _place: OwnedSemaphorePermit,
    /// A proxy's connections are its clients', who are known only from their requests.
    _claim: Option<Claim>,
}

pub(super) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows it would let two servers have the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(super) async fn serve(listener: TcpListener, lobby: Arc<Lobby>) {
    let most = lobby.settings().connections.min(most_sockets()).min(Semaphore::MAX_PERMITS);
    let places = Arc::new(Semaphore::new(most));
    let routes = TowerToHyperService::new(routes::all(Arc::clone(&lobby)));
    let admit = |address| {
        let words = || format!("the server is full: it takes at most {most} connections");
        let full = |_| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, words());
        let place = Arc::clone(&places).try_acquire_owned().map_err(full)?;
        let claim =
            (!lobby.quotas.is_proxy(address)).then(|| lobby.quotas.claim_connection(address));
        Ok(Arc::new(Peer { address, _place: place, _claim: claim.transpose()? }))
    };
    loop {
        let Ok((stream, address)) = listener.accept().await else {
            // Most likely the system is out of sockets.
            tokio::time::sleep(Duration::from_millis(20)).await;
            continue;
        };
        let peer = match admit(address.ip()) {
            Ok(peer) => peer,
            Err(refusal) => {
                turn_away(stream, &refusal);
                continue;
            }
        };
        _ = stream.set_nodelay(true);
        let routes = routes.clone();
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(Arc::clone(&peer));
            routes.call(request)
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(IDLE).max_buf_size(LONGEST_HEADERS);
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    }
}

/// Answers without waiting for the request, as waiting would hold a socket.
fn turn_away(stream: TcpStream, refusal: &Refusal) {
    use std::io::{Read, Write};

    let (status, body) = (refusal.0, refusal.json());
    let headers =
        "content-type: application/json\r\naccess-control-allow-origin: *\r\nconnection: close";
    let answer =
        format!("HTTP/1.1 {status}\r\n{headers}\r\ncontent-length: {}\r\n\r\n{body}", body.len());
    if let Ok(mut stream) = stream.into_std() {
        _ = stream.write_all(answer.as_bytes());
        // Closing with a request unread would reset the connection.
        _ = stream.read(&mut [0; LONGEST_HEADERS]);
    }
}

/// Raises the limit on open files as far as is allowed, and leaves some for the database and the site.
#[cfg(unix)]
fn most_sockets() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let maximum = getrlimit(Resource::Nofile).maximum;
    // macOS refuses "no limit".
    _ = setrlimit(Resource::Nofile, Rlimit { current: maximum.or(Some(10_240)), maximum });
    let limit = getrlimit(Resource::Nofile).current.and_then(|it| usize::try_from(it).ok());
    limit.unwrap_or(usize::MAX).saturating_sub(32)
}

#[cfg(not(unix))]
fn most_sockets() -> usize {
    usize::MAX
}
