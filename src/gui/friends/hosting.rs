//! The window's own server, for the local network. It starts only when a person asks for it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, UdpSocket};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::gui::platform::on_thread;
use crate::server::{Server, ServerError, Settings};

const USUAL_PORT: u16 = 7464;
/// Tells the other windows where the one that has the rooms listens.
const ADDRESS_FILE: &str = "address";

/// It serves until the last clone is dropped.
#[derive(Clone)]
pub(in crate::gui) struct Host {
    folder: PathBuf,
    server: Arc<Mutex<Option<Server>>>,
}

impl Host {
    pub fn new(state_folder: &Path) -> Option<Self> {
        Some(Self { folder: state_folder.join("hosted"), server: Arc::default() })
    }

    /// Starts the server unless it is running, and returns its address. The guests of an earlier room
    /// know only the address that it had then.
    pub async fn start(self, earlier: Option<String>) -> Result<String, String> {
        let started = on_thread(move || {
            let earlier = earlier
                .and_then(|it| it.strip_prefix("http://")?.trim_end_matches('/').parse().ok());
            self.listen(earlier).map(|address| format!("http://{address}/"))
        });
        started.await.unwrap_or_else(|| Err("the server could not start".to_owned()))
    }

    fn listen(&self, earlier: Option<SocketAddr>) -> Result<SocketAddr, String> {
        let mut server = self.server.lock().unwrap_or_else(PoisonError::into_inner);
        let ip = earlier.map_or_else(own_address, |address| Ok(address.ip()))?;
        // The computer may have joined another network since.
        server.take_if(|it| {
            it.address().ip() != ip || earlier.is_some_and(|old| old != it.address())
        });
        if let Some(server) = &*server {
            return Ok(server.address());
        }
        let port = || if TcpListener::bind((ip, USUAL_PORT)).is_ok() { USUAL_PORT } else { 0 };
        let (mut settings, file) = (Settings::new(&self.folder), self.folder.join(ADDRESS_FILE));
        settings.site = site();
        match Server::start(earlier.unwrap_or_else(|| (ip, port()).into()), settings) {
            Ok(started) => {
                let address = server.insert(started).address();
                crate::write_file(&file, address.to_string().as_bytes())
                    .map_err(|it| it.to_string())?;
                Ok(address)
            }
            Err(error @ ServerError::InUse(_)) => {
                let others = std::fs::read_to_string(file).ok().and_then(|it| it.parse().ok());
                others.ok_or(error.to_string())
            }
            Err(error) => Err(error.to_string()),
        }
    }
}

/// This computer's address on its network. Connecting a UDP socket only picks a route, and sends nothing.
fn own_address() -> Result<IpAddr, String> {
    // The tests must not listen on a network.
    let elsewhere = if cfg!(test) { Ipv4Addr::LOCALHOST } else { Ipv4Addr::new(192, 0, 2, 1) };
    let routed = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))
        .and_then(|socket| socket.connect((elsewhere, 9)).and_then(|()| socket.local_addr()));
    routed.map(|address| address.ip()).map_err(|_| "this computer is on no network".to_owned())
}

/// The game's page: beside the program as in a release, or one folder up as in `target/`.
fn site() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?;
    let mut folders = program.ancestors().skip(1).take(2).map(|folder| folder.join("site"));
    // Another folder of that name may be private.
    folders.find(|it| {
        ["index.html", "inarow.svg", "offline.js"].iter().all(|file| it.join(file).is_file())
    })
}
