//! One room's rules: a table, who may act for each seat, and the offers. It has no disk or socket in it.

use std::collections::BTreeSet;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use super::token::TokenHash;
use crate::rooms::{Offer, RoomAction, RoomSeat, RoomState};
use crate::{
    Command, Config, Control, Ending, Event, Limits, Move, MoveError, OpeningStep, Outcome,
    PlayerId, Reply, SavedGame, Seat, Swap2Choice, Table, Turn, TurnError,
};

/// Every change sends and stores the whole game, so one that gets this long is drawn.
const LONGEST_GAME: usize = 20_000;
const SEARCH_MEMORY: usize = 64 << 20;

#[derive(Clone)]
pub(super) struct Room {
    table: Table,
    extras: Extras,
}

/// What a room knows beside its table.
#[derive(Clone, Serialize, Deserialize)]
struct Extras {
    revision: u64,
    /// The revision and the ply after the last take-back or rematch. Only moves have followed.
    rewound: (u64, usize),
    round: usize,
    draws: usize,
    /// By id.
    players: Vec<Occupant>,
    offer: Option<OpenOffer>,
    /// When it last changed, in seconds since 1970.
    changed: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Occupant {
    token: Option<TokenHash>,
    wins: usize,
    /// With its revision. It outlasts a take-back and a rematch.
    last_move: Option<(u64, Move)>,
}

#[derive(Clone, Serialize, Deserialize)]
struct OpenOffer {
    kind: Offer,
    from: PlayerId,
    agreed: BTreeSet<PlayerId>,
}

/// A room's JSON in the database.
#[derive(Serialize, Deserialize)]
struct Stored {
    saved: SavedGame,
    clock_running: bool,
    extras: Extras,
}

impl Room {
    pub fn new(config: Config) -> Result<Self, Refusal> {
        if config.has_control(Control::Custom) {
            return Err(Refusal::invalid("a room has no Custom seats; a bot takes a Human one"));
        }
        let controls = Vec::from_iter(
            config.controls().map(|it| it.level().map_or(Control::Human, Into::into)),
        );
        // Computers alone wait while nobody watches, which must not cost them the game.
        let clock = config.clock().filter(|_| controls.contains(&Control::Human));
        let players = vec![Occupant::default(); controls.len()];
        let extras = Extras {
            revision: 0,
            rewound: (0, 0),
            round: 0,
            draws: 0,
            players,
            offer: None,
            changed: now(),
        };
        Ok(Self::restore(Stored {
            saved: config.with_controls(controls).with_clock(clock).into(),
            clock_running: false,
            extras,
        }))
    }

    pub fn from_json(text: &str) -> serde_json::Result<Self> {
        let stored: Stored = serde_json::from_str(text)?;
        if stored.extras.players.len() != stored.saved.config().seats().len() {
            return Err(serde::de::Error::custom("its players don't match its seats"));
        }
        Ok(Self::restore(stored))
    }

    /// The clocks go on from what they showed when the room was stored.
    fn restore(Stored { saved, clock_running, extras }: Stored) -> Self {
        let mut table = saved.table(0).with_limits(Limits::new().with_memory(SEARCH_MEMORY));
        if clock_running {
            table.start_clock();
        }
        Self { table, extras }
    }

    pub fn to_json(&self) -> String {
        // A caretaker has no clock, but the next player's has to run.
        let clock_running = self.table.is_clock_running() || self.table.game().ply() > 0;
        let stored =
            Stored { saved: self.table.saved(), clock_running, extras: self.extras.clone() };
        serde_json::to_string(&stored).expect("a room always serializes")
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn revision(&self) -> u64 {
        self.extras.revision
    }

    pub fn idle_time(&self) -> Duration {
        Duration::from_secs(now().saturating_sub(self.extras.changed))
    }

    pub fn mark_changed(&mut self) {
        self.extras.changed = now();
    }

    fn seats(&self) -> impl Iterator<Item = PlayerId> + use<> {
        self.table.game().rules().player_ids()
    }

    /// The seat that this seat's player had at first. Each rematch moves everybody up by one.
    pub fn id(&self, seat: PlayerId) -> PlayerId {
        let moved = self.extras.round + usize::from(self.table.is_swapped());
        PlayerId::new(((seat.index() + moved) % self.extras.players.len()) as u8)
    }

    fn occupant(&self, seat: PlayerId) -> &Occupant {
        &self.extras.players[self.id(seat).index()]
    }

    pub fn seat_of(&self, token: &TokenHash) -> Option<PlayerId> {
        self.seats().find(|&seat| self.occupant(seat).token.as_ref() == Some(token))
    }

    pub fn is_taken(&self, seat: PlayerId) -> bool {
        self.occupant(seat).token.is_some()
    }

    fn is_open(&self, seat: PlayerId) -> bool {
        self.table.config().seats()[seat.index()].control().is_person() && !self.is_taken(seat)
    }

    fn is_started(&self) -> bool {
        !self.seats().any(|seat| self.is_open(seat))
    }

    /// What the game waits for, once it has started.
    pub fn turn(&self) -> Option<Turn> {
        self.is_started().then(|| self.table.turn())
    }

    pub fn has_people(&self) -> bool {
        self.seats().any(|seat| self.table.is_human(seat))
    }

    pub fn take_seat(
        &mut self,
        name: &str,
        wanted: Option<PlayerId>,
        token: TokenHash,
    ) -> Result<PlayerId, Refusal> {
        let seats = self.table.config().seats();
        let seat = match wanted {
            Some(seat) if seat.index() >= seats.len() => {
                return Err(Refusal::invalid(TurnError::NoSuchSeat(seat)));
            }
            Some(seat) if !self.is_open(seat) => {
                return Err(Refusal::conflict(format!("seat {seat} is not free")));
            }
            Some(seat) => seat,
            None => self
                .seats()
                .find(|&it| self.is_open(it))
                .ok_or(Refusal::conflict("no seat is free"))?,
        };
        let longest = RoomSeat::LONGEST_NAME;
        if !(1..=longest).contains(&name.trim().chars().count()) {
            return Err(Refusal::invalid(format!("a name has 1 to {longest} characters")));
        }
        self.table
            .apply(Command::SetSeat(seat, seats[seat.index()].clone().with_name(name.trim())))?;
        self.extras.players[seat.index()].token = Some(token);
        Ok(seat)
    }

    /// Whether this very move has been accepted already.
    pub fn has_move(&self, seat: PlayerId, revision: u64, mv: Move) -> bool {
        let ((first, first_ply), game) = (self.extras.rewound, self.table.game());
        let is_last = self.occupant(seat).last_move == Some((revision, mv));
        is_last
            || (first..self.extras.revision).contains(&revision) && {
                let ply = first_ply + (revision - first) as usize;
                let is_same =
                    |&cell| mv == Move::place(cell) || mv == game.rules().placement().move_to(cell);
                self.table.seat_at(ply) == seat && game.history().get(ply).is_some_and(is_same)
            }
    }

    pub fn play(&mut self, seat: PlayerId, revision: u64, mv: Move) -> Result<(), Refusal> {
        self.check(revision == self.extras.revision)?;
        self.table.play_as(seat, mv)?;
        let id = self.id(seat);
        self.extras.players[id.index()].last_move = Some((revision, mv));
        // A draw may be offered and then moved on. Any other move answers the offer.
        self.extras.offer.take_if(|it| it.kind != Offer::Draw || !it.agreed.contains(&seat));
        self.count_move()
    }

    pub fn accept(&mut self, reply: Reply) -> Result<(), Refusal> {
        let (ply, was_swapped) = (self.table.game().ply(), self.table.is_swapped());
        match self.table.apply(Command::Accept(reply)) {
            // It would fail in the same way for ever.
            Err(TurnError::NoMove(_) | TurnError::Refused(_)) => {
                self.table.resign(self.table.active_seat())?
            }
            other => _ = other?,
        }
        self.extras.offer.take_if(|_| self.table.is_swapped() != was_swapped);
        if self.table.game().ply() > ply { self.count_move() } else { Ok(()) }
    }

    fn count_move(&mut self) -> Result<(), Refusal> {
        self.extras.revision += 1;
        if self.table.game().ply() >= LONGEST_GAME && self.table.outcome().is_none() {
            self.draw()?;
        }
        Ok(())
    }

    fn check(&self, is_current: bool) -> Result<(), Refusal> {
        match (self.is_started(), is_current) {
            (false, _) => Err(Refusal::conflict("the game starts when every seat is taken")),
            (_, false) => {
                Err(Refusal::conflict(format!("the room is at revision {}", self.extras.revision)))
            }
            _ => Ok(()),
        }
    }

    /// A move that crosses the request doesn't outdate it, but a take-back or a rematch does.
    pub fn act(
        &mut self,
        seat: PlayerId,
        revision: u64,
        action: RoomAction,
        can_forfeit: bool,
    ) -> Result<(), Refusal> {
        self.check((self.extras.rewound.0..=self.extras.revision).contains(&revision))?;
        let is_current = revision == self.extras.revision;
        let command = match action {
            RoomAction::Draw => return self.agree(seat, Offer::Draw),
            RoomAction::TakeBack => return self.agree(seat, Offer::TakeBack),
            RoomAction::Rematch => return self.agree(seat, Offer::Rematch),
            RoomAction::Decline if self.table.outcome().is_some() => Command::Tick,
            RoomAction::Decline => self.check_playing(seat).map(|()| Command::Tick)?,
            RoomAction::Resign => Command::Resign(seat),
            RoomAction::Forfeit if !(can_forfeit && is_current) => {
                return Err(Refusal::conflict(
                    "the player to move has not been away for long enough",
                ));
            }
            RoomAction::Forfeit => {
                self.check_playing(seat).map(|()| Command::Resign(self.table.active_seat()))?
            }
            RoomAction::Black => Command::Choose(seat, Swap2Choice::Black),
            RoomAction::White => Command::Choose(seat, Swap2Choice::White),
            RoomAction::PlaceTwo => Command::Choose(seat, Swap2Choice::PlaceTwo),
        };
        self.table.apply(command)?;
        self.extras.offer = None;
        Ok(())
    }

    fn check_playing(&self, seat: PlayerId) -> Result<(), TurnError> {
        match (self.table.outcome(), self.table.departure(seat)) {
            (Some(_), _) => Err(MoveError::GameOver.into()),
            (_, Some(_)) => Err(TurnError::HasLeft(seat)),
            _ => Ok(()),
        }
    }

    /// The offer, unless the game has ended since it was made, or all who had yet to agree have left.
    fn offer(&self) -> Option<&OpenOffer> {
        let is_timely =
            |it: &OpenOffer| (it.kind == Offer::Rematch) == self.table.outcome().is_some();
        self.extras.offer.as_ref().filter(|it| is_timely(it) && !self.is_agreed(it))
    }

    fn is_agreed(&self, offer: &OpenOffer) -> bool {
        let has_say = |&it: &PlayerId| {
            self.is_taken(it)
                && (offer.kind == Offer::Rematch || self.table.departure(it).is_none())
        };
        self.seats().filter(has_say).all(|it| offer.agreed.contains(&it))
    }

    /// Makes an offer in place of any other, or accepts it. Computers agree to anything but a draw.
    fn agree(&mut self, seat: PlayerId, kind: Offer) -> Result<(), Refusal> {
        match kind {
            Offer::Rematch if self.table.outcome().is_none() => {
                return Err(Refusal::conflict("the game is not over"));
            }
            Offer::Rematch => {}
            _ => self.check_playing(seat)?,
        }
        if kind == Offer::Draw && !self.table.remaining().iter().all(|&it| self.is_taken(it)) {
            return Err(Refusal::conflict("a computer plays to the end"));
        }
        let standing = self.offer().filter(|it| it.kind == kind).cloned();
        let mut offer = standing.unwrap_or(OpenOffer { kind, from: seat, agreed: BTreeSet::new() });
        let last_move =
            (0..self.table.game().ply()).rfind(|&ply| self.table.seat_at(ply) == offer.from);
        if kind == Offer::TakeBack && last_move.is_none() {
            return Err(TurnError::NothingToUndo.into());
        }
        offer.agreed.insert(seat);
        let is_agreed = self.is_agreed(&offer);
        self.extras.offer = (!is_agreed).then_some(offer);
        match kind {
            _ if !is_agreed => return Ok(()),
            Offer::Draw => return Ok(self.draw()?),
            Offer::TakeBack => self.take_back(last_move.unwrap_or(0))?,
            Offer::Rematch => self.rematch()?,
        }
        self.extras.revision += 1;
        self.extras.rewound = (self.extras.revision, self.table.game().ply());
        Ok(())
    }

    fn draw(&mut self) -> Result<(), TurnError> {
        self.table.remaining().into_iter().try_for_each(|seat| self.table.offer_draw(seat))
    }

    /// Whoever has resigned stays out, and the moves are not kept, or the room could grow without end.
    fn take_back(&mut self, ply: usize) -> Result<(), TurnError> {
        let has_resigned =
            |table: &Table, seat| matches!(table.departure(seat), Some(Ending::Resigned(_)));
        let resigned = Vec::from_iter(self.seats().filter(|&seat| has_resigned(&self.table, seat)));
        let [before, after] = [ply, ply + 1].map(|ply| self.table.game().at_ply(ply));
        self.table.apply(Command::GoTo(before))?;
        self.table.apply(Command::DeleteVariation(after))?;
        for seat in resigned {
            if !has_resigned(&self.table, seat) {
                self.table.resign(seat)?;
            }
        }
        Ok(())
    }

    fn rematch(&mut self) -> Result<(), TurnError> {
        match self.table.outcome() {
            Some(Outcome::Won(winner)) => {
                let id = self.id(winner);
                self.extras.players[id.index()].wins += 1;
            }
            _ => self.extras.draws += 1,
        }
        self.extras.round += 1;
        self.table.apply(Command::Rematch { rotate: true }).map(drop)
    }

    /// Lets the clocks run. Returns whether it has recorded a loss on time.
    pub fn run_clocks(&mut self) -> bool {
        let events = self.table.apply(Command::PauseClock(false)).unwrap_or_default();
        events.iter().any(|event| matches!(event, Event::Left(_)))
    }

    /// Stops the clocks, just short of any loss on time that has yet to be recorded.
    pub fn hold_clocks(&mut self) {
        let (seat, was_running) = (self.table.active_seat(), self.table.deadline().is_some());
        _ = self.table.apply(Command::PauseClock(true));
        if was_running && self.table.time_left(seat) == Some(Duration::ZERO) {
            self.table.set_time_left(seat, Duration::from_millis(1));
        }
    }

    /// With nobody away, and no site.
    pub fn state(&self) -> RoomState {
        let (table, offer) = (&self.table, self.offer());
        let seat = |(seat, it): (PlayerId, &Seat)| RoomSeat {
            name: it.name().to_owned(),
            id: self.id(seat),
            control: it.control(),
            open: self.is_open(seat),
            away: false,
            agrees: offer.is_some_and(|offer| offer.agreed.contains(&seat)),
            wins: self.occupant(seat).wins,
            milliseconds_left: table.time_left(seat).map(|left| left.as_millis() as u64),
        };
        let saved = table.saved();
        RoomState {
            game: table.game().clone(),
            revision: self.extras.revision,
            started: self.is_started(),
            to_move: saved.outcome().is_none().then(|| table.active_seat()),
            choices: match table.opening_step() {
                Some(OpeningStep::Choose(choices)) => choices.to_vec(),
                _ => Vec::new(),
            },
            shares: saved.shares(),
            seats: self.seats().zip(table.config().seats()).map(seat).collect(),
            offer: offer.map(|offer| offer.kind),
            can_forfeit: false,
            forfeit_seconds: 0,
            clock_running: table.is_clock_running(),
            round: self.extras.round,
            draws: self.extras.draws,
            site: false,
            saved,
            you: None,
        }
    }
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
