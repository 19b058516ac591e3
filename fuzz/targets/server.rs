//! Requests to a server on loopback. The first line is a room's config. Each other line is a digit
//! for whose token it has, a path under the room, and after a space any body.
#![no_main]

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::LazyLock;
use std::time::Duration;

use inarow::rooms::RoomState;
use inarow::server::{Server, Settings};
use serde_json::Value;
use tempfile::TempDir;

static SERVER: LazyLock<(Server, TempDir)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = Settings::new(folder.path());
    (settings.rooms_per_minute, settings.requests_per_second) = (u32::MAX, u32::MAX);
    (settings.keep, settings.absence, settings.thinkers) =
        (Duration::from_secs(5), Duration::ZERO, 1);
    (Server::start("127.0.0.1:0".parse().unwrap(), settings).unwrap(), folder)
});

fn connect() -> TcpStream {
    TcpStream::connect(SERVER.0.address()).unwrap()
}

fn request(path: &str, token: &str, body: Option<&str>) -> (u16, Value) {
    let (method, body) = body.map_or(("GET", ""), |body| ("POST", body));
    let headers = format!(
        "connection: close\r\nauthorization: Bearer {token}\r\ncontent-length: {}",
        body.len()
    );
    let (mut stream, mut answer) = (connect(), Vec::new());
    stream
        .write_all(format!("{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes())
        .unwrap();
    _ = stream.read_to_end(&mut answer);
    let answer = String::from_utf8(answer).unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").expect("every request is answered");
    let (status, body): (u16, Value) =
        (head[9..12].parse().unwrap(), serde_json::from_str(body).unwrap());
    assert!(status != 500 && (status < 400) != body["error"].is_string(), "{answer}");
    (status, body)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let (_, answer) = request("/api/rooms", "", lines.next());
    let Some(room) = answer["room"].as_str().map(|name| format!("/api/rooms/{name}")) else {
        return;
    };
    let token = |person: &str| person.repeat(32);
    for person in ["1", "2"] {
        let seat = format!(r#"{{"name": "{person}", "token": "{}"}}"#, token(person));
        request(&format!("{room}/seats"), "", Some(&seat));
    }
    for line in lines.take(30) {
        let (address, body) =
            line.split_once(' ').map_or((line, None), |(address, body)| (address, Some(body)));
        let is_plain =
            address.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/%.".contains(&byte));
        let Some((person, path)) = address.split_at_checked(1).filter(|_| is_plain) else {
            continue;
        };
        if let ("/events", Some(message)) = (path, body) {
            if let Ok((mut socket, _)) =
                tungstenite::client(format!("ws://fuzz{room}/events"), connect())
            {
                _ = (socket.send(message.into()), socket.read());
            }
            continue;
        }
        let (_, answer) = request(&format!("{room}{path}"), &token(person), body);
        if answer.get("saved").is_some() {
            let state: RoomState = serde_json::from_value(answer).expect("a client can read it");
            assert_eq!((&state.game, &state.shares), (state.saved.game(), &state.saved.shares()));
        }
    }
});
