//! The window's table, with what only the window cares about: where the game is kept, the score
//! over rematches, whether it counts among the results, and how it reaches any friends.

use std::cmp::Ordering;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::art::Look;
use super::friends::{Friends, Room};
use super::store::{Slot, Stored};
use super::wording;
use crate::rooms::RoomState;
use crate::{
    Coach, Command, Config, Control, Ending, Event, Game, Level, Outcome, Overrides, PlayerId,
    SavedGame, Seat, Table, Turn, TurnError,
};

#[derive(Clone)]
pub(super) struct Session {
    table: Table,
    looks: Vec<Look>,
    how_to_play: String,
    /// Each seat's wins, and the draws, before this game.
    wins: Vec<usize>,
    draws: usize,
    /// A person moves for every seat.
    pub is_by_hand: bool,
    pub slot: Slot,
    /// Whether it belongs among the past games. One that is only looked at doesn't.
    is_kept: bool,
    pub friends: Option<Friends>,
}

/// Why a game doesn't count among the results. It is saved with the game, as a tag.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unrated {
    SetUp,
    Imported,
    LevelChanged,
    SecondTry,
}

impl Unrated {
    const TAG: &str = "unrated";

    /// The tag's value, and the reason in words.
    fn texts(self) -> (&'static str, &'static str) {
        match self {
            Self::SetUp => ("set_up", "it began from a position that was set up"),
            Self::Imported => ("imported", "its moves were brought in"),
            Self::LevelChanged => ("level_changed", "the level was changed"),
            Self::SecondTry => ("second_try", "it is a second try"),
        }
    }

    fn named(tag: Option<&str>) -> Option<Self> {
        let all = [Self::SetUp, Self::Imported, Self::LevelChanged, Self::SecondTry];
        all.into_iter().find(|reason| Some(reason.texts().0) == tag)
    }

    /// Why a game against a level of the ladder doesn't count, if it doesn't.
    pub fn explain(saved: &SavedGame) -> Option<&'static str> {
        rated_level(saved.config()).and(Self::named(saved.tag(Self::TAG))).map(|it| it.texts().1)
    }
}

/// The level among whose results a game belongs. In a crowd most games are lost at any level.
pub(super) fn rated_level(config: &Config) -> Option<Level> {
    let level = config.controls().find_map(Control::level).filter(|it| it.number().is_some());
    level.filter(|_| config.rules().players() == 2 && config.only_person().is_some())
}

/// What a browser's tab keeps over a reload.
#[derive(Serialize, Deserialize)]
struct Snapshot {
    game: String,
    wins: Vec<usize>,
    draws: usize,
    is_by_hand: bool,
    is_clock_running: bool,
    /// Release 0.2 kept these two here, and not in the game.
    #[serde(default, skip_serializing)]
    is_set_up: bool,
    #[serde(default, skip_serializing)]
    is_rated: Option<bool>,
}

impl Session {
    /// Says that the start came with the rules, which a save from before version 3 can't.
    pub const START_TAG: &str = "start";

    /// A game for this window alone, also if it is a copy of one with friends.
    pub fn new(mut table: Table) -> Self {
        table.remove_tag(Friends::TAG);
        let seats = table.config().seats();
        Self {
            looks: Look::of_seats(seats),
            how_to_play: wording::how_to_play(table.game(), |it| wording::name(table.config(), it)),
            wins: vec![0; seats.len()],
            draws: 0,
            is_by_hand: false,
            slot: Slot::default(),
            is_kept: false,
            friends: None,
            table,
        }
    }

    /// It is among the past games from the start, unless the person only watches.
    pub fn with_friends(table: Table, friends: Friends) -> Self {
        let mut session = Self::new(table);
        friends.mark(&mut session.table);
        let is_kept = session.config().has_control(Control::Human);
        Self { is_kept, friends: Some(friends), ..session }
    }

    pub fn in_slot(self, slot: Slot) -> Self {
        Self { slot, ..self }
    }

    fn restored(saved: &SavedGame, seed: u64) -> Self {
        match Friends::of(saved) {
            Some(friends) => Self::with_friends(saved.table(seed), friends),
            None => Self::new(saved.table(seed)),
        }
    }

    /// What tells a game with friends from all others.
    pub fn id(&self) -> Option<&str> {
        self.friends.as_ref().and(self.table.tag(SavedGame::ID_TAG))
    }

    pub fn room(&self) -> Option<&Room> {
        if let Some(Friends::InRoom(room)) = &self.friends { Some(room) } else { None }
    }

    pub fn room_mut(&mut self) -> Option<&mut Room> {
        if let Some(Friends::InRoom(room)) = &mut self.friends { Some(room) } else { None }
    }

    pub fn is_by_link(&self) -> bool {
        matches!(self.friends, Some(Friends::ByLink))
    }

    /// Whether friends are still playing it, so that the engine must not help.
    pub fn is_unfinished_with_friends(&self) -> bool {
        self.friends.is_some() && self.table.outcome().is_none()
    }

    /// Whether it waits for its room's server, or for people to take the seats.
    pub fn is_waiting_to_start(&self) -> bool {
        self.room().is_some_and(|room| !room.holds(|state| state.started))
    }

    /// Whether a room waits for the person's move.
    pub fn is_awaited(&self) -> bool {
        let is_due = |it: &RoomState| it.started && it.you.is_some() && it.to_move == it.you;
        self.room().is_some_and(|room| room.holds(is_due)) && self.is_here(self.table.active_seat())
    }

    pub fn is_game_of(&self, room: &Room, state: &RoomState) -> bool {
        self.id() == Some(&room.id(state)) && self.game().rules() == state.saved.game().rules()
    }

    /// The game in a room's state. If that is this game, it keeps its file, and once it is over its analysis.
    pub fn following(&self, room: &Room, state: Box<RoomState>) -> Self {
        let is_same = self.is_game_of(room, &state);
        let warnings = self.config().only_person().and_then(|you| self.seat(you).warnings());
        let table = room.table(&state, warnings);
        let is_settled = is_same
            && self.table.outcome().is_some()
            && Room::events(&self.table, &table).is_empty();
        let table = if is_settled { self.table.clone() } else { table };
        let (wins, draws) = (state.seats.iter().map(|seat| seat.wins).collect(), state.draws);
        let room = Room { state: Some(Arc::from(state)), ..Room::new(room.invitation.clone()) };
        let slot = if is_same { self.slot.clone() } else { Slot::default() };
        Self { wins, draws, slot, ..Self::with_friends(table, Friends::InRoom(room)) }
    }

    /// A past game, which goes on in its own file.
    pub fn resumed(Stored { saved, slot }: Stored, seed: u64) -> Self {
        Self { slot, is_kept: true, ..Self::restored(&saved, seed) }
    }

    /// Only the first reason is kept.
    pub fn unrated_if(mut self, holds: bool, reason: Unrated) -> Self {
        holds.then(|| self.mark(reason));
        self
    }

    fn mark(&mut self, reason: Unrated) {
        let applies = match reason {
            Unrated::SetUp => !self.game().starting_squares().is_empty(),
            _ => rated_level(self.config()).is_some() && self.why_unrated().is_none(),
        };
        if applies {
            self.table.set_tag(Unrated::TAG, reason.texts().0);
        }
    }

    fn why_unrated(&self) -> Option<Unrated> {
        Unrated::named(self.table.tag(Unrated::TAG))
    }

    /// By hand, if a computer would otherwise change the position at once.
    pub fn waiting_if(self, waits: bool) -> Self {
        Self { is_by_hand: waits && matches!(self.table.turn(), Turn::Computer(_)), ..self }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn config(&self) -> &Config {
        self.table.config()
    }

    pub fn game(&self) -> &Game {
        self.table.game()
    }

    pub fn looks(&self) -> &[Look] {
        &self.looks
    }

    pub fn how_to_play(&self) -> &str {
        &self.how_to_play
    }

    pub fn seat(&self, player: PlayerId) -> &Seat {
        &self.config().seats()[player.index()]
    }

    pub fn name(&self, player: PlayerId) -> String {
        wording::name(self.config(), player)
    }

    pub fn coach(&self) -> Coach {
        let names = self.config().seats().iter().map(|seat| wording::legible(seat.name(), 40));
        self.config().coach().with_names(names)
    }

    /// The same rules and seats, but not a position that was set up, nor an embedder's players.
    pub fn config_for_new_game(&self) -> Config {
        let (is_set_up, mut table) =
            (self.why_unrated() == Some(Unrated::SetUp), self.table.clone());
        // That puts the seats back as they were before any swap.
        table.restart();
        let cleared = is_set_up.then(|| table.config().clone().with_start(None).ok());
        let built_in = |it| if it == Control::Custom { Level::Hard.into() } else { it };
        let config = cleared.flatten().unwrap_or_else(|| table.config().clone());
        // The next game may have other friends.
        let unnamed = self.friends.as_ref().map(|_| Config::new(config.rules()).seats().to_vec());
        let seats = config.rules().player_ids().zip(unnamed.unwrap_or_default());
        let config = seats.fold(config, |config, (player, seat)| config.with_seat(player, seat));
        config.with_controls(table.config().controls().map(built_in))
    }

    /// Whether a person at this window plays the seat, and has not left.
    pub fn is_here(&self, player: PlayerId) -> bool {
        self.seat(player).control() == Control::Human && self.table.is_human(player)
    }

    /// Gives the seats of people elsewhere to people here, unless they are friends'.
    pub fn seat_everyone_here(&mut self) {
        let is_remote =
            |&it: &PlayerId| self.seat(it).control() == Control::Remote && self.friends.is_none();
        let here = |it| Command::SetSeat(it, self.seat(it).clone().with_control(Control::Human));
        self.apply_all(self.config().rules().player_ids().filter(is_remote).map(here).collect());
    }

    /// Whether an embedder plays a seat for somebody elsewhere.
    pub fn has_remote(&self) -> bool {
        self.friends.is_none() && self.config().has_control(Control::Remote)
    }

    /// The seats that computers play by choice, and not as caretakers.
    pub fn computers(&self) -> impl Iterator<Item = PlayerId> {
        self.config().rules().player_ids().filter(|&it| !self.seat(it).control().is_person())
    }

    /// The computers' level, if they agree.
    pub fn level(&self) -> Option<Level> {
        let mut levels = self.computers().map(|player| self.seat(player).control().level());
        let first = levels.next()?;
        first.filter(|_| levels.all(|level| level == first))
    }

    /// How the game has ended for the one person. `Greater` is a win.
    pub fn your_result(&self) -> Option<Ordering> {
        let you = self.config().only_person().filter(|_| !self.is_by_hand)?;
        Some(match self.table.shares()?[you.index()] {
            1.0 => Ordering::Greater,
            0.0 => Ordering::Less,
            _ => Ordering::Equal,
        })
    }

    /// What a finished game adds to the results.
    pub fn rated_result(&self) -> Option<(Level, Ordering)> {
        let counts = self.why_unrated().is_none() && self.friends.is_none();
        rated_level(self.config()).filter(|_| counts).zip(self.your_result())
    }

    /// How many games have ended this way, the present one included.
    pub fn count(&self, outcome: Outcome) -> usize {
        let earlier = match outcome {
            Outcome::Won(player) => self.wins[player.index()],
            Outcome::Draw => self.draws,
        };
        earlier.saturating_add(usize::from(self.table.outcome() == Some(outcome)))
    }

    /// Whether there is more to it than a config, and the computers' moves before a person's first.
    pub fn is_worth_keeping(&self) -> bool {
        let has_moves = self.table.take_back_point() != Err(TurnError::NothingToUndo);
        self.is_kept || has_moves || self.why_unrated() == Some(Unrated::SetUp)
    }

    pub fn is_kept(&self) -> bool {
        self.is_kept
    }

    /// Puts it among the past games from its next save on, if it is worth that.
    pub fn keep(&mut self) {
        self.is_kept = self.is_worth_keeping();
        if self.game().start().is_some() && self.why_unrated().is_none() {
            self.table.set_tag(Self::START_TAG, "rules");
        }
    }

    pub fn apply(&mut self, command: Command) -> Result<Vec<Event>, TurnError> {
        let (active, was_swapped) = (self.table.active_seat(), self.table.is_swapped());
        let is_computers = !self.table.is_human(active);
        let events = self.table.apply(command)?;
        if self.table.is_swapped() != was_swapped {
            self.wins.reverse();
        }
        let has_people = self.config().controls().any(Control::is_person) && !self.is_by_hand;
        for &event in &events {
            match event {
                Event::Moved { .. } | Event::Chose(_) if has_people && is_computers => {}
                Event::Moved { .. } | Event::Chose(_) | Event::Left(_) | Event::DrawOffered(_) => {
                    self.keep()
                }
                Event::Annotated => self.is_kept = true,
                _ => {}
            }
        }
        Ok(events)
    }

    /// Any that is refused is left out.
    pub fn apply_all(&mut self, commands: Vec<Command>) -> Vec<Event> {
        commands.into_iter().flat_map(|command| self.apply(command)).flatten().collect()
    }

    pub fn interrupt(&mut self) {
        self.table.interrupt();
    }

    /// Gives all the computers one level. The score starts afresh against another.
    pub fn set_level(&mut self, level: Level) -> Vec<Event> {
        let seat = |it| Command::SetSeat(it, self.seat(it).clone().with_control(level.into()));
        let events = self.apply_all(self.computers().map(seat).collect());
        if self.table.take_back_point().is_ok() || self.table.undone().next().is_some() {
            self.mark(Unrated::LevelChanged);
        }
        self.wins.fill(0);
        self.draws = 0;
        events
    }

    /// A copy to go another way in, which leaves this game's file and its result as they are.
    pub fn second_try(&self) -> Self {
        Self { slot: Slot::default(), is_kept: false, ..self.clone() }
            .unrated_if(true, Unrated::SecondTry)
    }

    /// The game that goes on from a position of the move tree.
    pub fn played_on_from(&self, position: &Game) -> Self {
        if position == self.game() && self.table.ending().is_none() {
            return self.clone();
        }
        let mut next = self.second_try();
        let is_late = |player| matches!(self.table.departure(player), Some(Ending::OutOfTime(_)));
        if position.rules().player_ids().any(is_late) {
            _ = next.apply(Command::SetClock(None));
        }
        _ = next.apply(Command::GoTo(position.clone()));
        next
    }

    /// The game with a variation as its moves. A finished game stays among the past games as it was.
    pub fn promoted(&self, line: &Game) -> Self {
        let next = self.played_on_from(line);
        let slot = if self.table.outcome().is_some() { Slot::default() } else { self.slot.clone() };
        Self { slot, is_kept: true, ..next }
    }

    /// The same seats play again from the same start. If they rotate, the second one starts.
    pub fn rematch(&self, rotate: bool) -> Self {
        let mut table = self.table.clone();
        _ = table.apply(Command::Rematch { rotate });
        let wins =
            self.config().rules().player_ids().map(|it| self.count(Outcome::Won(it))).collect();
        let (looks, draws, is_by_hand) =
            (self.looks.clone(), self.count(Outcome::Draw), self.is_by_hand);
        let mut next = Self { looks, wins, draws, is_by_hand, ..Self::new(table) };
        // Black and white stones stay where they are.
        let colors_move = next.seat(PlayerId::FIRST).color() != self.seat(PlayerId::FIRST).color();
        next.looks.rotate_left(colors_move.into());
        next.wins.rotate_left((rotate != self.table.is_swapped()).into());
        let lasting = self.why_unrated().filter(|&it| it == Unrated::SetUp || is_by_hand);
        lasting.inspect(|&reason| next.mark(reason));
        next
    }

    pub fn snapshot(&self) -> String {
        let snapshot = Snapshot {
            game: self.table.saved().to_ron(),
            wins: self.wins.clone(),
            draws: self.draws,
            is_by_hand: self.is_by_hand,
            is_clock_running: self.table.is_clock_running(),
            is_set_up: false,
            is_rated: None,
        };
        ron::to_string(&snapshot).expect("text, numbers and flags always serialize")
    }

    /// `find` looks for the game's file among the past games.
    pub fn from_snapshot(
        text: &str,
        seed: u64,
        find: impl FnOnce(&SavedGame) -> Option<Slot>,
    ) -> Option<Self> {
        let snapshot: Snapshot = super::store::ron_options().from_str(text).ok()?;
        let saved = SavedGame::from_ron(&snapshot.game, &Overrides::default()).ok()?;
        let Snapshot { wins, draws, is_by_hand, .. } = snapshot;
        let wins = Some(wins).filter(|wins| wins.len() == saved.config().seats().len())?;
        let mut session = Self { wins, draws, is_by_hand, ..Self::restored(&saved, seed) };
        let has_moves = saved.tree().lines().any(|line| line.squares().next().is_some());
        if let Some(slot) = has_moves.then(|| find(&saved)).flatten() {
            (session.slot, session.is_kept) = (slot, true);
        }
        if snapshot.is_clock_running {
            session.table.start_clock();
        }
        let is_unrated = snapshot.is_rated == Some(false) && saved.outcome().is_none();
        let session = session.unrated_if(snapshot.is_set_up, Unrated::SetUp);
        Some(session.unrated_if(is_unrated, Unrated::Imported))
    }
}
