//! `inarow serve`, over loopback.
#![cfg(all(feature = "cli", feature = "server"))]

mod faults;
mod harness;
mod kills;
mod limits;
mod playing;

use serde_json::{Value, json};

use harness::{Answer, Http, Process, Room};

fn people(count: usize) -> Value {
    json!({ "width": 7, "players": count, "seats": vec![json!({ "control": "Human" }); count] })
}

fn with(mut config: Value, more: Value) -> Value {
    config.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    config
}

/// A room with all its people, for requests that are to be answered.
struct Party {
    http: Http,
    room: Room,
}

impl Party {
    fn new(server: &Process, config: Value) -> Self {
        let humans = config["seats"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["control"] == "Human")
            .count();
        Self { room: server.http().room(config, humans), http: server.http() }
    }

    fn state(&mut self) -> Value {
        self.http = Http::new(self.http.address);
        self.http.get(&self.room.path).1
    }

    fn revision(&mut self) -> usize {
        self.state()["revision"].as_u64().unwrap() as usize
    }

    fn play(&mut self, person: usize, mv: &str) -> Answer {
        let revision = self.revision();
        self.play_at(person, revision, mv)
    }

    fn play_at(&mut self, person: usize, revision: usize, mv: &str) -> Answer {
        self.http.send(&self.room.move_request(person, revision, mv)).unwrap()
    }

    /// The people take turns, from the first.
    fn play_all(&mut self, moves: &str) {
        for (ply, mv) in moves.split(' ').enumerate() {
            let (status, answer) = self.play(ply % self.room.tokens.len(), mv);
            assert_eq!(status, 200, "{mv}: {answer}");
        }
    }

    fn act(&mut self, person: usize, action: &str) -> Answer {
        let body = json!({ "revision": self.revision(), "action": action });
        self.http.send(&self.room.request(person, "/actions", body)).unwrap()
    }

    /// As somebody who watches.
    fn wait_for(&self, holds: impl Fn(&Value) -> bool) -> Value {
        self.room.socket(self.http.address, None).unwrap().find(holds).expect("it comes about")
    }
}

fn of_seats(state: &Value, key: &str) -> Value {
    state["seats"].as_array().unwrap().iter().map(|seat| seat[key].clone()).collect()
}

#[track_caller]
fn assert_refused((status, answer): Answer, expected: u16, part: &str) {
    assert!(
        status == expected && answer["error"].as_str().is_some_and(|it| it.contains(part)),
        "{status}: {answer}"
    );
}
