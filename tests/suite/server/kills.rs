//! Games that go on while the server is killed and their connections are cut. The benchmark runs
//! this at length.

use std::io::Write;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{scope, sleep};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::harness::{Http, Process, Room, connect};

const RETRY: Duration = Duration::from_millis(5);
/// Nobody can win on a board where a run is as long as this, nor fill it in the time.
const SIDE: usize = 100;

/// Returns how many moves were played. It panics if one is lost, doubled, or shown and then gone.
pub fn play_through_kills(games: usize, kills: usize) -> usize {
    let mut server = Process::start("--requests-per-second 1000000");
    let config = json!({ "width": SIDE, "height": SIDE, "connect": SIDE, "seats": [{}, { "control": "Human" }] });
    let rooms = Vec::from_iter((0..games).map(|_| server.http().room(config.clone(), 2)));
    let (address, is_done) = (server.address, &AtomicBool::new(false));
    scope(|scope| {
        let threads = rooms.iter().zip(0..).map(|(room, seed)| {
            (
                room,
                scope.spawn(move || play(address, room, seed, is_done)),
                scope.spawn(move || watch(address, room, seed)),
            )
        });
        let (threads, mut random) = (Vec::from_iter(threads), Random::seed_from_u64(0));
        for _ in 0..kills {
            sleep(Duration::from_millis(random.random_range(20..200)));
            server.restart(RETRY);
        }
        is_done.store(true, Relaxed);
        // Every game is ended before any failure is reported, or its watcher would wait for ever.
        let checked = threads.into_iter().map(|(room, player, watcher)| {
            let played = player.join();
            let resign = room.request(0, "/actions", json!({ "revision": 0, "action": "resign" }));
            let (state, seen) = (server.http().send(&resign).unwrap().1, watcher.join());
            let (played, seen) = (played.ok()?, seen.ok()?);
            let is_agreed =
                state["game"]["moves"] == played.join(" ") && state["revision"] == played.len();
            (is_agreed && seen["saved"] == state["saved"]).then_some(played.len())
        });
        Vec::from_iter(checked).into_iter().map(|moves| moves.expect("all agree on the game")).sum()
    })
}

/// Repeats each move until it is answered, and now and then hangs up as soon as it is sent.
fn play(address: SocketAddr, room: &Room, seed: u64, is_done: &AtomicBool) -> Vec<String> {
    let (mut http, mut random, mut played) =
        (Http::new(address), Random::seed_from_u64(seed), Vec::new());
    while !is_done.load(Relaxed) && played.len() < SIDE * SIDE / 2 {
        let mv = random.random_range(1..=SIDE).to_string();
        let request = room.move_request(played.len() % 2, played.len(), &mv);
        if random.random_bool(0.1) {
            _ = connect(address).and_then(|mut stream| stream.write_all(request.as_bytes()));
        }
        let (status, state) = loop {
            match http.send(&request) {
                Ok(answer) => break answer,
                Err(_) => sleep(RETRY),
            }
        };
        played.push(mv);
        assert_eq!((status, &state["game"]["moves"]), (200, &json!(played.join(" "))), "{state}");
        sleep(RETRY);
    }
    played
}

/// Follows the game to its end, over sockets that it cuts now and then, and returns the last state.
fn watch(address: SocketAddr, room: &Room, seed: u64) -> Value {
    let (mut random, mut shown) = (Random::seed_from_u64(seed), String::new());
    loop {
        for state in
            room.socket(address, Some(1)).into_iter().flatten().take(random.random_range(1..30))
        {
            let moves = state["game"]["moves"].as_str().unwrap().replace('-', "");
            assert!(moves.starts_with(&shown), "{shown} was shown, and then {moves}");
            if !state["shares"].is_null() {
                return state;
            }
            shown = moves;
        }
        sleep(RETRY);
    }
}
