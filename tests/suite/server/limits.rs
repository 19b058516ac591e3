//! What the server refuses, and what it keeps to itself.

use std::fs;

use super::harness::connect;
use super::*;

#[test]
fn bad_bodies_are_refused_with_their_cause() {
    let server = Process::start("");
    let (mut http, room) = (server.http(), server.http().room(people(2), 0));
    let mut create = |body: &str| http.send(&Http::text("/api/rooms", "", Some(body))).unwrap();
    assert_refused(create(""), 400, "not JSON");
    assert_refused(create(&"[".repeat(10_000)), 400, "recursion");
    assert_refused(create(r#"{"width": 0}"#), 422, "width");
    assert_refused(create(r#"{"widht": 7}"#), 422, "widht");
    assert_refused(create(r#"{"seats": [{}, {"control": "Custom"}]}"#), 422, "Custom");
    assert_eq!(create("\u{feff}{}\r\n").0, 201);
    for path in ["/api/rooms".to_owned(), format!("{}/seats", room.path)] {
        let unsent =
            format!("POST {path} HTTP/1.1\r\nhost: test\r\ncontent-length: 9999999999\r\n\r\n");
        assert_refused(http.send(&unsent).unwrap(), 413, "at most");
    }
    assert_refused(http.get("/api/rooms"), 405, "method");
    assert_refused(http.get("/api/other"), 404, "no such request");
    assert_refused(http.get(&format!("{}/events", room.path)), 400, "WebSocket");
    for message in [r#"{"token": "guess"}"#, "hello"] {
        let mut socket = room.socket(server.address, None).unwrap();
        socket.0.send(message.into()).unwrap();
        assert!(socket.last().unwrap()["error"].is_string());
    }
}

#[test]
fn a_school_fits_in_the_default_limits() {
    let server = Process::start("");
    let mut http = server.http();
    for room in Vec::from_iter((0..100).map(|_| http.room(people(2), 2))) {
        for ply in 0..2 {
            assert_eq!(http.send(&room.move_request(ply, ply, "4")).unwrap().0, 200);
        }
    }
}

#[test]
fn rooms_and_connections_have_limits() {
    let server = Process::start("--rooms 3 --connections 20");
    let (mut http, large) = (server.http(), json!({ "width": 1000, "height": 1000 }));
    let room = http.room(large.clone(), 0);
    assert_refused(http.post("/api/rooms", large), 503, "smaller board");
    assert_eq!([(); 3].map(|()| http.post("/api/rooms", json!({})).0), [201, 201, 503]);
    let held = Vec::from_iter((0..20).map(|_| connect(server.address).unwrap()));
    assert_refused(server.http().send("").unwrap(), 503, "at most 20 connections");
    drop(held);
    assert!((0..1000).any(|_| room.socket(server.address, None).is_some()));

    let server = Process::start("--connections-per-address 2");
    let _held = [(); 2].map(|()| connect(server.address).unwrap());
    assert_refused(server.http().send("").unwrap(), 429, "2 connections");
}

#[test]
fn a_forwarded_address_counts_only_from_a_named_proxy() {
    for (options, expected) in
        [("", [201, 429, 429, 429]), ("--proxy 127.0.0.1", [201, 201, 429, 429])]
    {
        let server = Process::start(&format!("--rooms-per-minute 1 {options}"));
        let statuses =
            ["192.0.2.1", "192.0.2.2", "192.0.2.1", "192.0.2.3, 192.0.2.2"].map(|client| {
                let request =
                    Http::text("/api/rooms", &format!("x-forwarded-for: {client}\r\n"), Some("{}"));
                server.http().send(&request).unwrap().0
            });
        assert_eq!(statuses, expected, "{options}");
    }
    let server = Process::start("--requests-per-second 1");
    assert!((0..100).any(|_| server.http().get("/api").0 == 429));
}

#[test]
fn no_token_is_stored_or_shown() {
    let server = Process::start("");
    let mut party = Party::new(&server, people(2));
    let answer = party.play(0, "4").1.to_string() + &party.wait_for(|_| true).to_string();
    let files =
        fs::read_dir(server.folder.path()).unwrap().flat_map(|it| fs::read(it.unwrap().path()));
    let stored = String::from_utf8_lossy(&Vec::from_iter(files.flatten())).into_owned();
    assert!(stored.contains("P1") && answer.contains("P1"));
    assert!(
        party
            .room
            .tokens
            .iter()
            .all(|token| token.len() == 32 && !stored.contains(token) && !answer.contains(token))
    );
}

#[test]
fn a_socket_that_never_reads_holds_up_nobody() {
    let server = Process::start("--requests-per-second 100000");
    let start = Vec::from_iter((0..100).map(|row| if row < 60 { "." } else { "#" }.repeat(300)));
    let mut party = Party::new(
        &server,
        with(people(2), json!({ "width": 300, "height": 100, "connect": 99, "start": start })),
    );
    let idle = party.room.socket(server.address, None).unwrap();
    for ply in 0..300 {
        assert_eq!(party.play_at(ply % 2, ply, &(ply + 1).to_string()).0, 200);
    }
    assert!(idle.into_iter().any(|state| state["revision"] == 300), "it catches up in the end");
}

#[test]
fn the_site_is_served_and_nothing_beside_it() {
    let outer = tempfile::tempdir().unwrap();
    let site = outer.path().join("site");
    fs::create_dir(&site).unwrap();
    fs::write(site.join("index.html"), "the page").unwrap();
    fs::write(outer.path().join("private.txt"), "private").unwrap();
    let server = Process::start(&format!("--site {}", site.display()));
    assert_eq!(server.http().get("/"), (200, json!("the page")));
    assert_eq!(
        ["/../private.txt", "/%2e%2e/private.txt"].map(|path| server.http().get(path).0),
        [404; 2]
    );
    assert_eq!(Party::new(&server, people(2)).state()["site"], true);

    let server = Process::start("");
    assert!(server.http().get("/").1.as_str().unwrap().contains("need the inarow program"));
    assert_eq!(Party::new(&server, people(2)).state()["site"], false);
}
