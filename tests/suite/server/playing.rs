//! Games in rooms, from the first seat to the rematch.

use inarow::rooms::RoomState;
use inarow::{Config, Control, Game};

use super::*;

#[test]
fn a_game_goes_as_the_manual_says() {
    let server = Process::start("");
    let mut party = Party { room: server.http().room(people(2), 1), http: server.http() };
    let (seats, mut socket) =
        (format!("{}/seats", party.room.path), party.room.socket(server.address, None).unwrap());
    assert_eq!(of_seats(&socket.next().unwrap(), "open"), json!([false, true]));
    assert_refused(party.play(0, "4"), 409, "every seat is taken");
    assert_refused(party.http.post(&seats, json!({ "name": "Two", "seat": 1 })), 409, "not free");
    assert_refused(party.http.post(&seats, json!({ "name": "Two", "seat": 3 })), 422, "3");
    assert_refused(party.http.post(&seats, json!({ "name": " " })), 422, "1 to 40");
    let (status, seat) = party.http.post(&seats, json!({ "name": "<b>\"Two\"</b>" }));
    assert_eq!((status, &seat["seat"]), (201, &json!(2)));
    party.room.tokens.extend([seat["token"].as_str().unwrap().to_owned(), "0".repeat(32)]);
    assert_refused(party.http.post(&seats, json!({ "name": "Three" })), 409, "no seat is free");

    let before = party.state();
    assert_eq!(of_seats(&before, "name"), json!(["P1", "<b>\"Two\"</b>"]));
    assert_eq!(
        [&before["revision"], &before["to_move"], &before["shares"]],
        [&json!(0), &json!(1), &Value::Null]
    );
    let moves = format!("{}/moves", party.room.path);
    assert_refused(party.http.post(&moves, json!({ "revision": 0, "move": "4" })), 401, "token");
    assert_refused(party.play(2, "4"), 401, "token");
    assert_refused(party.play(1, "4"), 409, "turn");
    assert_refused(party.play_at(0, 1, "4"), 409, "revision 0");
    assert_refused(party.play(0, "8"), 422, "1 to 7");
    assert_refused(party.play(0, "four!"), 422, "four!");
    assert_eq!(party.state(), before);
    assert_eq!(
        party.http.get(&moves).1,
        json!({ "revision": 0, "moves": ["1", "2", "3", "4", "5", "6", "7"] })
    );

    party.room.tokens.pop();
    party.play_all("1 2 1 2 1 2 1");
    let over = party.state();
    assert_eq!(
        [&over["revision"], &over["to_move"], &over["shares"]],
        [&json!(7), &Value::Null, &json!([1.0, 0.0])]
    );
    for (person, revision, mv) in [(0, 0, "1"), (1, 3, "2"), (0, 6, "1")] {
        assert_eq!(party.play_at(person, revision, mv).0, 200, "a repeat");
    }
    assert_eq!(
        [party.play_at(0, 0, "2").0, party.play_at(1, 0, "1").0, party.play(1, "3").0],
        [409; 3]
    );
    assert_eq!(party.state(), over);
    let revisions = socket.map(|state| state["revision"].as_u64().unwrap());
    assert_eq!(Vec::from_iter(revisions.skip_while(|&it| it == 0).take(7)), Vec::from_iter(1..8));
    assert_eq!(
        serde_json::from_value::<Game>(over["game"].clone()).unwrap().notation(),
        "1 2 1 2 1 2 1"
    );
    assert_refused(party.http.get("/api/rooms/none"), 404, "no such room");
}

#[test]
fn a_request_for_a_seat_with_ones_own_token_can_be_repeated() {
    let server = Process::start("");
    let (mut http, room) = (server.http(), server.http().room(people(3), 0));
    let (seats, request) =
        (format!("{}/seats", room.path), json!({ "name": "One", "token": "x7".repeat(16) }));
    for _ in 0..2 {
        assert_eq!(
            http.post(&seats, request.clone()),
            (201, json!({ "seat": 1, "token": request["token"] }))
        );
    }
    assert_eq!(of_seats(&http.get(&room.path).1, "open"), json!([false, true, true]));
    assert_refused(http.post(&seats, json!({ "name": "Two", "token": "short" })), 422, "32 to 128");
}

#[test]
fn every_preset_plays_between_a_person_and_computers() {
    let server = Process::start("");
    for name in Config::preset_names() {
        let controls = [Control::Human].into_iter().chain([inarow::Level::Easy.into(); 8]);
        let config = Config::preset(name).unwrap().with_controls(controls);
        let mut party = Party { room: server.http().room(json!(config), 1), http: server.http() };
        for _ in 0..2 {
            let state: RoomState =
                serde_json::from_value(party.wait_for(|it| it["to_move"] == 1)).unwrap();
            assert_eq!(
                (state.game.rules(), state.game.start()),
                (config.rules(), config.start()),
                "{name}"
            );
            assert_eq!(
                party.play(0, &state.game.legal_moves().next().unwrap().to_string()).0,
                200,
                "{name}"
            );
        }
    }
}

#[test]
fn a_take_back_a_draw_and_a_rematch_need_everybody() {
    let server = Process::start("");
    let mut party = Party::new(&server, people(2));
    assert_eq!(party.act(0, "take_back").0, 409);
    party.play_all("1 2 3 4");
    assert_eq!(of_seats(&party.act(0, "take_back").1, "agrees"), json!([true, false]));
    assert_eq!(party.act(0, "take_back").1["revision"], 4);
    assert_eq!(party.act(1, "decline").1["offer"], Value::Null);
    party.act(0, "take_back");
    let state = party.act(1, "take_back").1;
    assert_eq!(
        [&state["revision"], &state["game"]["moves"], &state["to_move"]],
        [&json!(5), &json!("1 2"), &json!(1)]
    );
    assert_eq!(party.play_at(0, 2, "3"), (200, with(state, json!({ "you": 1 }))), "a late repeat");
    let late = party.room.request(1, "/actions", json!({ "revision": 4, "action": "take_back" }));
    assert_eq!(party.http.send(&late).unwrap().0, 409);

    party.act(0, "draw");
    assert_eq!(party.play(0, "5").1["offer"], "draw");
    assert_eq!(party.play(1, "5").1["offer"], Value::Null);
    assert_refused(party.act(0, "rematch"), 409, "not over");
    party.act(1, "draw");
    assert_eq!(party.act(0, "draw").1["shares"], json!([0.5, 0.5]));
    party.act(0, "rematch");
    let state = party.act(1, "rematch").1;
    assert_eq!([&state["revision"], &state["round"], &state["draws"], &state["you"]], [8, 1, 1, 1]);
    assert_eq!(
        [of_seats(&state, "name"), of_seats(&state, "id")],
        [json!(["P2", "P1"]), json!([2, 1])]
    );
    assert_eq!([party.play(0, "1").0, party.play(1, "1").0], [409, 200]);
    assert_eq!(party.act(1, "resign").1["shares"], json!([0.0, 1.0]));
    party.act(0, "rematch");
    assert_eq!(of_seats(&party.act(1, "rematch").1, "wins"), json!([1, 0]));
}

#[test]
fn in_a_crowd_a_caretaker_plays_for_whoever_resigns() {
    let server = Process::start("");
    let mut party = Party::new(&server, people(3));
    party.play(0, "1");
    assert_eq!(party.act(1, "resign").1["shares"], Value::Null);
    assert_eq!(party.wait_for(|it| it["to_move"] == 3)["revision"], 2);
    assert_eq!(
        [party.act(1, "draw").0, party.act(0, "take_back").0, party.act(2, "take_back").0],
        [409, 200, 200]
    );
    party.play(0, "2");
    party.wait_for(|it| it["to_move"] == 3);
    party.act(0, "draw");
    assert_eq!(party.act(2, "draw").1["shares"], json!([0.5, 0.0, 0.5]));
}

#[test]
fn in_swap2_the_tokens_follow_the_players() {
    let server = Process::start("");
    let gomoku =
        json!({ "width": 15, "height": 15, "connect": 5, "placement": "Free", "opening": "Swap2" });
    let mut party = Party::new(&server, with(people(2), gomoku));
    ["h8", "h9", "a1"].into_iter().for_each(|mv| assert_eq!(party.play(0, mv).0, 200));
    assert_eq!(party.state()["choices"].as_array().unwrap().len(), 3);
    assert_eq!([party.play(1, "b2").0, party.act(0, "black").0], [409; 2]);
    let state = party.act(1, "black").1;
    assert_eq!([of_seats(&state, "name"), state["you"].clone()], [json!(["P2", "P1"]), json!(1)]);
    assert_eq!(party.play_at(0, 0, "h8").0, 200, "a repeat from before the swap");
    assert_eq!(
        [party.play(1, "b2").0, party.play(0, "b2").0, party.play(1, "c3").0],
        [409, 200, 200]
    );
    party.act(0, "resign");
    party.act(0, "rematch");
    let state = party.act(1, "rematch").1;
    assert_eq!(
        [of_seats(&state, "name"), of_seats(&state, "wins")],
        [json!(["P2", "P1"]), json!([1, 0])]
    );
    assert_eq!(party.play(1, "h8").0, 200);
}

#[test]
fn in_swap2_the_time_that_a_choice_takes_is_nobodys_absence() {
    let server = Process::start("--absence 1");
    let gomoku = json!({ "connect": 5, "placement": "Free", "opening": "Swap2" });
    let mut party = Party::new(&server, with(people(2), gomoku));
    ["a1", "b2", "c3"].into_iter().for_each(|mv| assert_eq!(party.play(0, mv).0, 200));
    drop(party.room.socket(server.address, Some(0)));
    party.wait_for(|it| it["seats"][0]["away"] == true);
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert_eq!(party.act(1, "black").1["can_forfeit"], false);
}

#[test]
fn the_server_says_when_time_has_run_out() {
    let server = Process::start("");
    let mut party = Party::new(&server, with(people(2), json!({ "clock": "0.005+0" })));
    assert_eq!(party.state()["clock_running"], false);
    party.play(0, "4");
    assert_eq!(party.wait_for(|it| !it["shares"].is_null())["shares"], json!([1.0, 0.0]));
    assert_eq!(party.play(1, "4").0, 409);
}

#[test]
fn the_others_see_who_is_away_and_may_count_that_as_resigning() {
    for (options, status) in [("--absence 0", 200), ("", 409)] {
        let server = Process::start(options);
        let mut party = Party::new(&server, people(2));
        party.play(0, "4");
        let mut socket = party.room.socket(server.address, Some(1)).unwrap();
        socket.0.send("{}".into()).unwrap();
        assert_eq!(of_seats(&socket.nth(1).unwrap(), "away"), json!([false, false]));
        assert_refused(party.act(0, "forfeit"), 409, "long enough");
        drop(socket);
        assert_eq!(
            party.wait_for(|it| it["seats"][1]["away"] == true)["can_forfeit"],
            status == 200
        );
        assert_eq!(party.act(0, "forfeit").0, status);
        assert_eq!(party.state()["shares"] == json!([1.0, 0.0]), status == 200);
    }
}
