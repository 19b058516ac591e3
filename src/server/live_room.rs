//! A room in use. Each change is made under its lock, written to disk, and only then shown.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use axum::http::StatusCode;
use tokio::sync::{Mutex, MutexGuard, Notify, Semaphore, broadcast};
use tokio::task::{block_in_place, spawn_blocking};
use tokio::time::{sleep, sleep_until, timeout_at};

use super::Settings;
use super::attendance::{Absences, Attendance};
use super::database::Database;
use super::refusal::Refusal;
use super::room::Room;
use super::token::TokenHash;
use crate::rooms::RoomState;
use crate::{Engines, PlayerId, Reply, Thought, Turn};

/// A socket that is further behind than this skips to the newer states.
const BACKLOG: usize = 8;
const LONGEST_UNPLAYED: Duration = Duration::from_secs(24 * 60 * 60);
/// How often a write that failed is tried again.
const RETRY: Duration = Duration::from_secs(1);
/// A running clock is stored this often, or each time a fiftieth of it has gone if that is longer.
const CHECKPOINT: Duration = Duration::from_secs(2);
/// Computers think for no longer than this, and for less while others wait.
const LONGEST_THOUGHT: Duration = Duration::from_secs(1);
const SHORTEST_THOUGHT: Duration = Duration::from_millis(20);
/// The computers' moves of one round are spread over this long, so that people can follow them.
const ROUND: Duration = Duration::from_millis(350);
/// The state of a longer game takes so long to write that other rooms must not wait for that thread.
const LONG_GAME: usize = 1000;

/// What all the rooms use.
pub(super) struct Services {
    pub settings: Settings,
    pub database: Database,
    thinkers: Semaphore,
    /// The rooms whose computers are thinking or waiting to.
    thinking: AtomicUsize,
}

pub(super) struct LiveRoom {
    name: String,
    services: Arc<Services>,
    inner: Mutex<Inner>,
    states: broadcast::Sender<Utf8Bytes>,
    wake_timer: Notify,
    wake_computers: Notify,
}

struct Inner {
    room: Room,
    attendance: Attendance,
    /// As the sockets were last told.
    absences: Absences,
    last_write: Instant,
    /// While the disk fails nobody can move, so the clocks stand.
    is_failing: bool,
    is_deleted: bool,
}

/// A room under its lock, for one request.
pub(super) struct Visit<'a> {
    live: &'a LiveRoom,
    inner: MutexGuard<'a, Inner>,
}

impl Services {
    pub fn new(settings: Settings, database: Database) -> Self {
        let thinkers = Semaphore::new(settings.thinkers.clamp(1, Semaphore::MAX_PERMITS));
        Self { settings, database, thinkers, thinking: AtomicUsize::new(0) }
    }
}

impl LiveRoom {
    pub fn new(name: String, room: Room, services: Arc<Services>) -> Self {
        let inner = Inner {
            attendance: Attendance::new(room.table().config().seats().len()),
            room,
            absences: Absences::default(),
            last_write: Instant::now(),
            is_failing: false,
            is_deleted: false,
        };
        let (inner, states) = (Mutex::new(inner), broadcast::Sender::new(BACKLOG));
        Self {
            name,
            services,
            inner,
            states,
            wake_timer: Notify::new(),
            wake_computers: Notify::new(),
        }
    }

    async fn lock(&self) -> Visit<'_> {
        Visit { live: self, inner: self.inner.lock().await }
    }

    /// Locks the room for a request, and returns the seat that the token is for.
    pub async fn visit(
        &self,
        token: Option<&TokenHash>,
    ) -> Result<(Visit<'_>, Option<PlayerId>), Refusal> {
        let mut visit = self.lock().await;
        if visit.inner.is_deleted {
            return Err(Refusal::no_room());
        }
        // A loss on time is on disk before it is shown, like any other change.
        visit.check_clock().await;
        let seat = token.and_then(|token| visit.room().seat_of(token));
        visit.note_request(seat);
        Ok((visit, seat))
    }

    /// A player's socket has closed.
    pub async fn disconnect(&self, id: PlayerId) {
        self.inner.lock().await.attendance.disconnect(id);
        self.wake_timer.notify_one();
    }

    /// Runs the clocks and the computers, until the room has been idle for too long and is deleted.
    pub async fn run(&self) {
        tokio::select! {
            () = self.keep_time() => {}
            () = self.play_computers() => {}
        }
    }

    async fn keep_time(&self) {
        loop {
            let Some(next) = self.lock().await.do_what_is_due().await else { return };
            _ = timeout_at(next.into(), self.wake_timer.notified()).await;
        }
    }

    async fn play_computers(&self) {
        loop {
            let Some(rules) = self.lock().await.thought().map(|it| it.game().rules()) else {
                self.wake_computers.notified().await;
                continue;
            };
            let moves = (rules.players() - 1) * rules.stones();
            let due = Instant::now() + (ROUND / moves as u32).max(SHORTEST_THOUGHT);
            let Some((reply, time_left)) = self.think().await else { continue };
            // The pause is on the computer's clock too.
            sleep_until(time_left.map_or(due, |left| due.min(Instant::now() + left / 100)).into())
                .await;
            let result = self.lock().await.change(|room| room.accept(reply)).await;
            if result.is_err() {
                sleep(SHORTEST_THOUGHT).await;
            }
        }
    }

    /// Waits for a thread, in turn with the other rooms. Returns the reply, and what the computer's clock showed.
    async fn think(&self) -> Option<(Reply, Option<Duration>)> {
        let Services { settings, thinkers, thinking, .. } = &*self.services;
        thinking.fetch_add(1, Relaxed);
        let reply = async {
            let _thread = thinkers.acquire().await.ok()?;
            let visit = self.lock().await;
            let thought = visit.thought()?;
            let time_left = visit.room().table().time_left(thought.player());
            drop(visit);
            let rounds = thinking.load(Relaxed).div_ceil(settings.thinkers.max(1)) as u32;
            let share = (LONGEST_THOUGHT / rounds).max(SHORTEST_THOUGHT);
            let time = thought.limits().time_for(thought.game()).min(share);
            // Engines that were kept would hold the tables of every board that they had seen.
            let reply =
                spawn_blocking(move || thought.within(time).think_with(&mut Engines::new()));
            Some((reply.await.ok()?, time_left))
        };
        let reply = reply.await;
        thinking.fetch_sub(1, Relaxed);
        reply
    }
}

impl Visit<'_> {
    pub fn room(&self) -> &Room {
        &self.inner.room
    }

    pub fn note_request(&mut self, seat: Option<PlayerId>) {
        let id = seat.map(|seat| self.room().id(seat));
        self.inner.attendance.note_request(id);
        self.live.wake_timer.notify_one();
        self.live.wake_computers.notify_one();
    }

    /// A player's socket has opened. Returns their id.
    pub fn connect(&mut self, seat: PlayerId) -> PlayerId {
        let id = self.room().id(seat);
        self.inner.attendance.connect(id);
        id
    }

    /// Every state after the present one.
    pub fn subscribe(&self) -> broadcast::Receiver<Utf8Bytes> {
        self.live.states.subscribe()
    }

    fn absences(&mut self) -> (Absences, Option<Instant>) {
        let Inner { attendance, room, .. } = &mut *self.inner;
        attendance.absences(room, self.live.services.settings.absence)
    }

    pub fn can_forfeit(&mut self) -> bool {
        self.absences().0.can_forfeit
    }

    /// The state in JSON, for the holder of this token.
    pub fn state(&mut self, token: Option<&TokenHash>) -> String {
        let (Absences { away, can_forfeit }, _) = self.absences();
        let settings = &self.live.services.settings;
        let (site, forfeit_seconds) = (settings.site.is_some(), settings.absence.as_secs());
        self.write_out(|room| {
            let you = token.and_then(|token| room.seat_of(token));
            let mut state = RoomState { can_forfeit, forfeit_seconds, site, you, ..room.state() };
            state.seats.iter_mut().zip(away).for_each(|(seat, away)| seat.away = away);
            serde_json::to_string(&state).expect("a state always serializes")
        })
    }

    fn write_out(&self, write: impl FnOnce(&Room) -> String) -> String {
        let game = self.room().table().game();
        let is_slow = game.ply() > LONG_GAME || game.rules().area() > super::lobby::LARGE;
        if is_slow { block_in_place(|| write(self.room())) } else { write(self.room()) }
    }

    fn tell_sockets(&mut self) {
        self.inner.absences = self.absences().0;
        if self.live.states.receiver_count() > 0 {
            _ = self.live.states.send(self.state(None).into());
        }
    }

    /// Makes a change, which holds only if it reaches the disk. A change that is refused must leave the room as it was.
    pub async fn change<T>(
        &mut self,
        change: impl FnOnce(&mut Room) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let before = self.room().clone();
        let result = change(&mut self.inner.room)?;
        self.inner.room.mark_changed();
        self.store(before).await?;
        self.tell_sockets();
        Ok(result)
    }

    async fn store(&mut self, before: Room) -> Result<(), Refusal> {
        // A clock may have run out since it was last checked.
        let has_run_out = self.inner.room.run_clocks();
        let json = self.write_out(Room::to_json);
        let is_written = self.live.services.database.write(&self.live.name, Some(json)).await;
        if !is_written {
            self.inner.room = before;
            self.inner.room.hold_clocks();
        }
        self.inner.last_write = Instant::now();
        if std::mem::replace(&mut self.inner.is_failing, !is_written) == is_written || has_run_out {
            self.tell_sockets();
        }
        self.live.wake_timer.notify_one();
        self.live.wake_computers.notify_one();
        is_written.then_some(()).ok_or_else(unwritten)
    }

    async fn check_clock(&mut self) {
        if self.room().table().deadline().is_some_and(|deadline| deadline <= Instant::now()) {
            _ = self.change(|_| Ok(())).await;
        }
    }

    /// A game with no people in it goes on only while somebody watches.
    fn thought(&self) -> Option<Thought> {
        let Inner { room, attendance, is_failing, .. } = &*self.inner;
        let is_watched = self.live.states.receiver_count() > 0 || attendance.has_recent_request();
        let Some(Turn::Computer(thought)) = room.turn() else { return None };
        (!is_failing && (is_watched || room.has_people())).then_some(thought)
    }

    /// When the room has to be stored again even if nothing changes.
    fn next_write(&self) -> Option<Instant> {
        let table = self.room().table();
        let time_left = table.time_left(table.active_seat()).filter(|_| table.is_clock_running());
        let wait = if self.inner.is_failing { RETRY } else { (time_left? / 50).max(CHECKPOINT) };
        Some(self.inner.last_write + wait)
    }

    /// Returns when something will next be due, unless the room has been deleted.
    async fn do_what_is_due(&mut self) -> Option<Instant> {
        self.check_clock().await;
        if self.next_write().is_some_and(|due| due <= Instant::now()) {
            _ = self.store(self.room().clone()).await;
        }
        let (absences, absences_change) = self.absences();
        if absences != self.inner.absences {
            self.tell_sockets();
        }
        let (room, keep) = (self.room(), self.live.services.settings.keep);
        let keep = if room.revision() == 0 { keep.min(LONGEST_UNPLAYED) } else { keep };
        let time_to_live = keep.saturating_sub(room.idle_time());
        if time_to_live.is_zero() && self.live.states.receiver_count() == 0 {
            // If this fails, the room is deleted after the next start.
            self.live.services.database.write(&self.live.name, None).await;
            self.inner.is_deleted = true;
            return None;
        }
        let expiry = Instant::now() + time_to_live.clamp(RETRY, LONGEST_UNPLAYED);
        [room.table().deadline(), self.next_write(), absences_change, Some(expiry)]
            .into_iter()
            .flatten()
            .min()
    }
}

pub(super) fn unwritten() -> Refusal {
    let words = "the server can't write to its disk, so nothing has changed; try again";
    Refusal::new(StatusCode::SERVICE_UNAVAILABLE, words)
}
