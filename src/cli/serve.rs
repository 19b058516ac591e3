//! `inarow serve`: hosts rooms until it is stopped.

use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::{Args, value_parser};
use inarow::server::{Server, Settings};

const DAY: u64 = 24 * 60 * 60;

#[derive(Args)]
pub struct Serve {
    /// Listen here; port 0 takes any free one, and 0.0.0.0:7464 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7464", value_parser = address)]
    listen: SocketAddr,
    /// Keep the rooms in this folder [default: the user's data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Serve the game's page from this folder, so that guests need only a browser
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Believe X-Forwarded-For from the reverse proxy at this address; may be repeated
    #[arg(long, value_name = "IP")]
    proxy: Vec<IpAddr>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
struct LimitArgs {
    /// The most rooms that are kept
    #[arg(long, value_name = "N", default_value_t = usual().rooms)]
    rooms: usize,
    /// The most connections at once
    #[arg(long, value_name = "N", default_value_t = usual().connections)]
    connections: usize,
    /// The most connections at once from one address
    #[arg(long, value_name = "N", default_value_t = usual().connections_per_address)]
    connections_per_address: usize,
    /// The most new rooms in a minute from one address
    #[arg(long, value_name = "N", default_value_t = usual().rooms_per_minute)]
    rooms_per_minute: u32,
    /// The most requests in a second from one address
    #[arg(long, value_name = "N", default_value_t = usual().requests_per_second)]
    requests_per_second: u32,
    /// The most computers that think at once
    #[arg(long, value_name = "N", default_value_t = usual().thinkers as u16, value_parser = value_parser!(u16).range(1..=256))]
    thinkers: u16,
    /// Delete a room so many days after its last change
    #[arg(long, value_name = "DAYS", default_value_t = usual().keep.as_secs() / DAY, value_parser = value_parser!(u64).range(1..=36_500))]
    keep: u64,
    /// Let a player be counted as having resigned once they are away for this long on their turn
    #[arg(long, value_name = "SECONDS", default_value_t = usual().absence.as_secs())]
    absence: u64,
}

fn usual() -> Settings {
    Settings::new("")
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let found = text.to_socket_addrs().ok().and_then(|mut all| all.next());
    found.ok_or_else(|| "expected a host and a port, such as 127.0.0.1:7464".to_owned())
}

impl Serve {
    pub fn run(self) -> anyhow::Result<()> {
        let usual = || {
            Some(directories::ProjectDirs::from("", "", "inarow")?.data_local_dir().join("server"))
        };
        let data = self
            .data
            .or_else(usual)
            .context("there is no home folder; name a folder with --data")?;
        let (mut settings, limits) = (Settings::new(data), self.limits);
        settings.site = self.site;
        settings.proxies = self.proxy;
        settings.rooms = limits.rooms;
        settings.connections = limits.connections;
        settings.connections_per_address = limits.connections_per_address;
        settings.rooms_per_minute = limits.rooms_per_minute;
        settings.requests_per_second = limits.requests_per_second;
        settings.thinkers = limits.thinkers.into();
        settings.keep = Duration::from_secs(limits.keep * DAY);
        settings.absence = Duration::from_secs(limits.absence);
        // Then a limit on the size of files fails a write, as a full disk does.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default())?;
        let server = Server::start(self.listen, settings)?;
        // It goes on serving if nobody reads this.
        _ = writeln!(io::stdout(), "http://{}", server.address());
        // Everything is on disk before it is answered, so any signal may end it.
        loop {
            std::thread::park();
        }
    }
}
