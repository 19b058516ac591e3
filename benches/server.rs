//! The server under load and under kills, over loopback, on Linux:
//! `cargo bench --bench server -- [GAMES [MOVES_A_SECOND [SECONDS [KILLS]]]]`.
//!
//! Each game has two sockets, and every other one has clocks. A move's delay runs from when it was
//! due to be sent, so a server that falls behind can't hide it, until it is on the rival's socket.

#[allow(dead_code)]
#[path = "../tests/suite/server/harness.rs"]
mod harness;
#[path = "../tests/suite/server/kills.rs"]
mod kills;

use std::net::SocketAddr;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{fs, thread};

use harness::{Http, Process, Room};
use iced::futures::{SinkExt, StreamExt};
use inarow::{Game, Rules};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::json;
use tungstenite::protocol::WebSocketConfig;

/// Connections that send moves, each on a thread of its own.
const SENDERS: usize = 64;
const LIMITS: &str = "--connections 1000000 --connections-per-address 1000000 --rooms 1000000 \
                      --rooms-per-minute 1000000 --requests-per-second 1000000";

fn main() {
    let numbers = Vec::from_iter(std::env::args().filter_map(|it| it.parse().ok()));
    let [games, rate, seconds, kills] = [(0, 10_000), (1, 2000), (2, 60), (3, 200)]
        .map(|(at, usual)| *numbers.get(at).unwrap_or(&usual));
    let most = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most }).unwrap();
    let fitting = most.map_or(games, |files| games.min((files as usize - 2 * SENDERS) / 2));
    if fitting < games {
        println!("The limit on open files leaves room for only {fitting} games.");
    }
    load(fitting, rate, (rate * seconds).div_ceil(fitting));
    let moves = kills::play_through_kills(50, kills);
    println!(
        "{kills} kills: none of {moves} moves was lost or doubled, and all clients agree with the server"
    );
}

fn load(games: usize, rate: usize, plies: usize) {
    let server = Process::start(LIMITS);
    let config = |game: usize| json!({ "width": 7, "clock": game.is_multiple_of(2).then_some("10+5"), "seats": [{}, { "control": "Human" }] });
    let mut http = server.http();
    let rooms =
        Vec::from_iter((0..games).map(|game| (http.room(config(game), 2), long_game(game, plies))));
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let (sender, arrivals) = mpsc::channel();
    for (game, (room, _)) in rooms.iter().enumerate() {
        (0..2).for_each(|person| {
            runtime.block_on(listen(server.address, room, game, person, sender.clone()))
        });
    }

    let (start, busy) = (Instant::now() + Duration::from_secs(1), busy_seconds(&server));
    let due = |game: usize, ply: usize| {
        start + Duration::from_secs_f64((ply * games + game) as f64 / rate as f64)
    };
    thread::scope(|scope| {
        for first in 0..SENDERS {
            let (mut http, rooms) = (Http::new(server.address), &rooms);
            scope.spawn(move || {
                for (ply, game) in (0..plies)
                    .flat_map(|ply| (first..games).step_by(SENDERS).map(move |game| (ply, game)))
                {
                    let request = rooms[game].0.move_request(ply % 2, ply, &rooms[game].1[ply]);
                    thread::sleep(due(game, ply).saturating_duration_since(Instant::now()));
                    assert_eq!(http.send(&request).unwrap().0, 200);
                }
            });
        }
    });
    let (time, busy) = (start.elapsed().as_secs_f64(), busy_seconds(&server) - busy);
    let arrived = (0..games * plies)
        .map(|_| arrivals.recv_timeout(Duration::from_secs(30)).expect("every move arrives"));
    let mut delays = Vec::from_iter(arrived.map(|(game, ply, time)| time - due(game, ply)));
    delays.sort();
    let [median, high, worst] = [50, 99, 100].map(|part| delays[(delays.len() - 1) * part / 100]);
    let status = fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<usize>().ok()
    });
    println!(
        "{games} games: {} moves, at {:.0} a second",
        delays.len(),
        delays.len() as f64 / time
    );
    println!(
        "to the rival's socket: median {median:.1?}, 99th percentile {high:.1?}, worst {worst:.1?}"
    );
    println!(
        "the server: {} MiB at its peak, and {:.0}% of a core",
        peak.unwrap() >> 10,
        100.0 * busy / time
    );
}

/// Random moves that leave the game unfinished.
fn long_game(seed: usize, plies: usize) -> Vec<String> {
    assert!(plies <= 30, "there are too few games for so many moves");
    let mut random = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed as u64);
    loop {
        let mut game = Game::new(Rules::new(7, 6, 4).unwrap());
        while let Some(mv) = game.legal_moves().choose(&mut random).filter(|_| game.ply() < plies) {
            game.play(mv).unwrap();
        }
        if game.outcome().is_none() {
            return game.moves().map(|mv| mv.to_string()).collect();
        }
    }
}

/// Opens a player's socket, which then reports the game, the ply and the time of each of the rival's moves.
async fn listen(
    address: SocketAddr,
    room: &Room,
    game: usize,
    person: usize,
    arrivals: Sender<(usize, usize, Instant)>,
) {
    #[derive(serde::Deserialize)]
    struct State {
        revision: usize,
    }

    let (url, stream) = (
        format!("ws://{address}{}/events", room.path),
        tokio::net::TcpStream::connect(address).await.unwrap(),
    );
    let config = WebSocketConfig::default().read_buffer_size(2048).write_buffer_size(0);
    let (mut socket, _) =
        tokio_tungstenite::client_async_with_config(url, stream, Some(config)).await.unwrap();
    socket.send(json!({ "token": room.tokens[person] }).to_string().into()).await.unwrap();
    tokio::spawn(async move {
        let mut seen = 0;
        while let Some(Ok(message)) = socket.next().await {
            let tungstenite::Message::Text(text) = message else { continue };
            let State { revision } = serde_json::from_str(&text).unwrap();
            for ply in (seen..revision).filter(|ply| ply % 2 != person) {
                _ = arrivals.send((game, ply, Instant::now()));
            }
            seen = revision;
        }
    });
}

fn busy_seconds(server: &Process) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", server.child.id())).unwrap();
    stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}
