//! A server of rooms, as `inarow serve` runs it. Needs the `server` feature.
//!
//! ```
//! use inarow::server::{Server, Settings};
//!
//! let folder = tempfile::tempdir()?;
//! let server = Server::start("127.0.0.1:0".parse()?, Settings::new(folder.path()))?;
//! println!("http://{}", server.address());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attendance;
mod connections;
mod database;
mod live_room;
mod lobby;
mod quotas;
mod refusal;
mod room;
mod routes;
mod socket;
mod token;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::Duration;

use tokio::runtime::Runtime;

use database::Database;
use lobby::Lobby;

/// Where a server keeps its rooms, and its limits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The folder for the database, which is made if it is missing.
    pub data: PathBuf,
    /// A folder with the game's page, to serve.
    pub site: Option<PathBuf>,
    /// The reverse proxies whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
    /// The most rooms that are kept. One in 200 may be large.
    pub rooms: usize,
    /// The most connections at once, of HTTP and WebSockets together.
    pub connections: usize,
    /// The most of those from one address.
    pub connections_per_address: usize,
    /// The most new rooms from one address in a minute.
    pub rooms_per_minute: u32,
    /// The most requests from one address in a second.
    pub requests_per_second: u32,
    /// The most computers that think at once.
    pub thinkers: usize,
    /// How long a room is kept after its last change. One with no move yet is kept for a day at most.
    pub keep: Duration,
    /// How long a player has to be away on their turn before the others may count them as having resigned.
    pub absence: Duration,
}

impl Settings {
    /// The default limits, with no site and no proxy.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            site: None,
            proxies: Vec::new(),
            rooms: 50_000,
            connections: 25_000,
            connections_per_address: 2000,
            rooms_per_minute: 200,
            requests_per_second: 1000,
            thinkers: 4,
            keep: Duration::from_secs(30 * 24 * 60 * 60),
            absence: Duration::from_secs(300),
        }
    }
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServerError {
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// Another server has this folder's database open.
    #[error("{0}: another server keeps its rooms there")]
    InUse(PathBuf),
    /// This folder's database can't be read or written, for this reason.
    #[error("{0}: {1}")]
    Data(PathBuf, String),
    /// This folder is not the game's page.
    #[error("{0}: there is no index.html in it")]
    Site(PathBuf),
    /// The system has no threads to spare.
    #[error("cannot start threads: {0}")]
    Threads(io::Error),
}

/// A running server, on threads of its own. Dropping it stops it.
#[derive(Debug)]
pub struct Server {
    address: SocketAddr,
    running: Option<(Runtime, JoinHandle<()>)>,
}

impl Server {
    /// Loads the rooms, and starts to listen. Port 0 takes any free one.
    pub fn start(address: SocketAddr, settings: Settings) -> Result<Self, ServerError> {
        if let Some(site) = settings.site.clone().filter(|it| !it.join("index.html").is_file()) {
            return Err(ServerError::Site(site));
        }
        let (database, rows, writer) = Database::open(&settings.data)?;
        let runtime = Runtime::new().map_err(ServerError::Threads)?;
        let context = runtime.enter();
        let listening = connections::listen(address).and_then(|it| Ok((it.local_addr()?, it)));
        let (address, listener) = listening.map_err(|error| ServerError::Listen(address, error))?;
        runtime.spawn(connections::serve(listener, Lobby::new(settings, database, rows)));
        drop(context);
        Ok(Self { address, running: Some((runtime, writer)) })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((runtime, writer)) = self.running.take() {
            runtime.shutdown_background();
            // Only then may another server have the database.
            _ = writer.join();
        }
    }
}

/// Unlike `eprintln!` it doesn't panic if standard error is closed or full.
fn log(message: impl std::fmt::Display) {
    _ = io::Write::write_all(&mut io::stderr(), format!("{message}\n").as_bytes());
}
