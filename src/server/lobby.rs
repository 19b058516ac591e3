//! All of a server's rooms, by name.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;

use super::database::{Database, Row};
use super::live_room::{LiveRoom, Services, unwritten};
use super::quotas::Quotas;
use super::refusal::Refusal;
use super::room::Room;
use super::{Settings, log, token};

/// A room is large if its cells and the bytes of its JSON come to more than this.
pub(super) const LARGE: usize = 12_000;
/// All rooms are in memory, so only one in this many may be large.
const ROOMS_PER_LARGE: usize = 200;

pub(super) struct Lobby {
    pub quotas: Arc<Quotas>,
    services: Arc<Services>,
    rooms: Mutex<Rooms>,
}

#[derive(Default)]
struct Rooms {
    by_name: HashMap<String, Arc<LiveRoom>>,
    /// These count the rooms that are still being written too.
    all: usize,
    large: usize,
}

impl Rooms {
    fn count(&mut self, is_large: bool, by: isize) {
        self.all = self.all.saturating_add_signed(by);
        self.large = self.large.saturating_add_signed(by * isize::from(is_large));
    }
}

impl Lobby {
    /// A room that can't be read stays in the database as it is.
    pub fn new(settings: Settings, database: Database, rows: Vec<Row>) -> Arc<Self> {
        let quotas = Arc::new(Quotas::new(&settings));
        let services = Arc::new(Services::new(settings, database));
        let lobby = Arc::new(Self { quotas, services, rooms: Mutex::default() });
        for (name, json) in rows {
            match Room::from_json(&json) {
                Ok(room) => {
                    let is_large = is_large(&room, &json);
                    lobby.rooms().count(is_large, 1);
                    lobby.open(name, room, is_large);
                }
                Err(error) => log(format_args!("a room can't be read, and is left out: {error}")),
            }
        }
        lobby
    }

    pub fn settings(&self) -> &Settings {
        &self.services.settings
    }

    pub fn find(&self, name: &str) -> Result<Arc<LiveRoom>, Refusal> {
        self.rooms().by_name.get(name).cloned().ok_or_else(Refusal::no_room)
    }

    /// Stores a new room, and returns its name.
    pub async fn add(self: &Arc<Self>, room: Room) -> Result<String, Refusal> {
        let (name, json) = (token::secret(), room.to_json());
        let is_large = is_large(&room, &json);
        self.reserve(is_large)?;
        if !self.services.database.write(&name, Some(json)).await {
            self.rooms().count(is_large, -1);
            return Err(unwritten());
        }
        self.open(name.clone(), room, is_large);
        Ok(name)
    }

    fn reserve(&self, is_large: bool) -> Result<(), Refusal> {
        let (mut rooms, most) = (self.rooms(), self.settings().rooms);
        let most_large = most.div_ceil(ROOMS_PER_LARGE);
        let words = if rooms.all >= most {
            format!("the server is full: it keeps at most {most} rooms")
        } else if is_large && rooms.large >= most_large {
            format!(
                "the server keeps at most {most_large} games this large; choose a smaller board"
            )
        } else {
            rooms.count(is_large, 1);
            return Ok(());
        };
        Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, words))
    }

    fn open(self: &Arc<Self>, name: String, room: Room, is_large: bool) {
        let live = Arc::new(LiveRoom::new(name.clone(), room, Arc::clone(&self.services)));
        self.rooms().by_name.insert(name.clone(), Arc::clone(&live));
        let lobby = Arc::clone(self);
        tokio::spawn(async move {
            live.run().await;
            let mut rooms = lobby.rooms();
            rooms.by_name.remove(&name);
            rooms.count(is_large, -1);
        });
    }

    fn rooms(&self) -> MutexGuard<'_, Rooms> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn is_large(room: &Room, json: &str) -> bool {
    room.table().game().rules().area() + json.len() > LARGE
}
