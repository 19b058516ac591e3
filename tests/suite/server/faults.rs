//! Kills, a full disk, and the database of another time.

use std::fs;
use std::time::Duration;

use inarow::server::{Server, ServerError, Settings};

use super::*;

fn start_in(
    folder: &std::path::Path,
    change: impl FnOnce(&mut Settings),
) -> Result<Server, ServerError> {
    let mut settings = Settings::new(folder);
    change(&mut settings);
    Server::start("127.0.0.1:0".parse().unwrap(), settings)
}

#[test]
fn no_move_is_lost_or_doubled_by_kills_and_cut_connections() {
    assert!(kills::play_through_kills(6, 12) > 0);
}

#[test]
fn a_restart_keeps_seats_and_offers_and_charges_no_time() {
    let mut server = Process::start("");
    let mut party = Party::new(&server, with(people(2), json!({ "clock": "60+0" })));
    party.play(0, "4");
    let (downtime, start) = (Duration::from_millis(500), std::time::Instant::now());
    let before = party.act(0, "draw").1;
    server.restart(downtime);
    let after = party.state();
    let left = |state: &Value| state["seats"][1]["milliseconds_left"].as_i64().unwrap();
    assert!(left(&before) - left(&after) <= (start.elapsed() - downtime).as_millis() as i64 + 1);
    assert_eq!([&after["clock_running"], &after["offer"]], [&json!(true), &json!("draw")]);
    assert_eq!(of_seats(&after, "away"), json!([true, true]));
    assert_eq!(party.act(1, "draw").1["shares"], json!([0.5, 0.5]));
}

#[cfg(target_os = "linux")]
fn limit_files(server: &Process, bytes: libc::rlim_t) {
    let limit = libc::rlimit { rlim_cur: bytes, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the pointers are valid or null.
    let failed = unsafe {
        libc::prlimit(server.child.id() as i32, libc::RLIMIT_FSIZE, &limit, std::ptr::null_mut())
    };
    assert_eq!(failed, 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_loss_on_time_is_not_shown_until_it_is_on_disk() {
    let server = Process::start("");
    let mut party = Party::new(&server, with(people(2), json!({ "clock": "0.03+0" })));
    party.play(0, "4");
    limit_files(&server, 0);
    assert_eq!(party.wait_for(|it| it["clock_running"] == false)["shares"], Value::Null);
    limit_files(&server, libc::RLIM_INFINITY);
    assert_eq!(party.wait_for(|it| !it["shares"].is_null())["shares"], json!([1.0, 0.0]));
}

#[test]
#[cfg(target_os = "linux")]
fn on_a_full_disk_nothing_changes_and_then_play_goes_on() {
    let mut server = Process::start("");
    let mut party = Party::new(&server, with(people(2), json!({ "clock": "5+0" })));
    party.play(0, "4");
    let socket = party.room.socket(server.address, None).unwrap();
    limit_files(&server, 0);
    assert_refused(party.play(1, "1"), 503, "disk");
    assert_refused(party.act(1, "resign"), 503, "disk");
    assert_refused(party.http.post("/api/rooms", json!({})), 503, "disk");
    let state = party.state();
    assert_eq!(
        [&state["revision"], &state["shares"], &state["clock_running"]],
        [&json!(1), &Value::Null, &json!(false)]
    );
    limit_files(&server, libc::RLIM_INFINITY);
    assert_eq!(party.play(1, "2").1["clock_running"], true);
    assert_eq!(socket.into_iter().find(|it| it["revision"] != 1).unwrap()["game"]["moves"], "4 2");
    server.restart(Duration::ZERO);
    assert_eq!(party.state()["game"]["moves"], "4 2");
}

#[test]
fn rooms_in_the_first_format_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("rooms.sqlite"), include_bytes!("../../fixtures/rooms_v1.sqlite"))
        .unwrap();
    let server = Process::in_folder(folder, "--keep 36500");
    let room = Room {
        path: "/api/rooms/5616e900aa80aad18af6fd868cca36f0".to_owned(),
        tokens: ["a", "b"].map(|it| it.repeat(32)).into(),
    };
    let mut party = Party { room, http: server.http() };
    let state = party.state();
    assert_eq!(
        [of_seats(&state, "name"), of_seats(&state, "wins")],
        [json!(["Two", "Один"]), json!([1, 0])]
    );
    assert_eq!(
        [&state["game"]["moves"], &state["offer"], &state["round"]],
        [&json!("4 5 3"), &json!("take_back"), &json!(1)]
    );
    assert_eq!(party.play_at(1, 2, "4").0, 200, "a repeat");
    assert_eq!(party.act(0, "take_back").1["game"]["moves"], "4 5");
}

#[test]
fn a_folder_that_is_in_use_damaged_or_newer_is_refused_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let (file, first) =
        (folder.path().join("rooms.sqlite"), start_in(folder.path(), |_| {}).unwrap());
    assert!(matches!(start_in(folder.path(), |_| {}), Err(ServerError::InUse(_))));
    drop(first);
    let mut newer = fs::read(&file).unwrap();
    // SQLite's header has `user_version` there.
    newer[63] = 2;
    for (bytes, cause) in [(newer, "newer inarow"), (vec![b'x'; 5000], "not a database")] {
        fs::write(&file, &bytes).unwrap();
        let error = start_in(folder.path(), |_| {}).unwrap_err().to_string();
        assert!(error.contains(cause) && fs::read(&file).unwrap() == bytes, "{error}");
    }
}

#[test]
fn an_idle_room_is_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let server = start_in(folder.path(), |it| it.keep = Duration::from_secs(1)).unwrap();
    let mut http = Http::new(server.address());
    let room = http.room(people(2), 0);
    assert!((0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        http.get(&room.path).0 == 404
    }));
    drop(server);
    let server = start_in(folder.path(), |_| {}).unwrap();
    assert_eq!(Http::new(server.address()).get(&room.path).0, 404);
}
