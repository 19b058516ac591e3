//! Who is in touch with a room. None of it is stored, so the time that the server was down counts
//! against nobody.

use std::time::{Duration, Instant};

use super::room::Room;
use crate::{PlayerId, Turn};

/// A client with no WebSocket counts as present for this long after a request.
const AFTER_REQUEST: Duration = Duration::from_secs(30);

pub(super) struct Attendance {
    /// By id.
    players: Vec<Presence>,
    /// The revision and the id of the player whom the room waits for, and since when.
    turn: Option<((u64, PlayerId), Instant)>,
    last_request: Option<Instant>,
}

#[derive(Clone)]
struct Presence {
    sockets: usize,
    /// With no socket, the player is away from then on.
    until: Instant,
}

/// What the clients are told of it.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Absences {
    /// By seat.
    pub away: Vec<bool>,
    pub can_forfeit: bool,
}

impl Attendance {
    pub fn new(players: usize) -> Self {
        let presence = Presence { sockets: 0, until: Instant::now() };
        Self { players: vec![presence; players], turn: None, last_request: None }
    }

    /// With no id, it is from somebody who watches.
    pub fn note_request(&mut self, id: Option<PlayerId>) {
        self.last_request = Some(Instant::now());
        if let Some(id) = id {
            self.players[id.index()].until = Instant::now() + AFTER_REQUEST;
        }
    }

    pub fn has_recent_request(&self) -> bool {
        self.last_request.is_some_and(|time| time.elapsed() < AFTER_REQUEST)
    }

    pub fn connect(&mut self, id: PlayerId) {
        self.players[id.index()].sockets += 1;
    }

    pub fn disconnect(&mut self, id: PlayerId) {
        let presence = &mut self.players[id.index()];
        (presence.sockets, presence.until) = (presence.sockets - 1, Instant::now());
    }

    /// How things stand, and when that will change by itself. `wait` runs from when a player is both
    /// away and to move, so that a phone may sleep through the others' turns.
    pub fn absences(&mut self, room: &Room, wait: Duration) -> (Absences, Option<Instant>) {
        let now = Instant::now();
        let turn = match room.turn() {
            Some(Turn::Human(seat)) => Some((room.revision(), room.id(seat))),
            _ => None,
        };
        self.turn = self.turn.filter(|it| Some(it.0) == turn).or(turn.map(|turn| (turn, now)));
        let away_from = |seat| {
            let presence = &self.players[room.id(seat).index()];
            (room.is_taken(seat) && presence.sockets == 0).then_some(presence.until)
        };
        let absent_from = away_from(room.table().active_seat());
        let forfeit = self.turn.and_then(|(_, since)| absent_from?.max(since).checked_add(wait));
        let times = Vec::from_iter(room.table().game().rules().player_ids().map(away_from));
        let has_come = |time: &Option<Instant>| time.is_some_and(|time| time <= now);
        let absences = Absences {
            away: times.iter().map(has_come).collect(),
            can_forfeit: has_come(&forfeit),
        };
        (absences, times.into_iter().chain([forfeit]).flatten().filter(|&time| time > now).min())
    }
}
