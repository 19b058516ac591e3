//! A room as the window last heard of it, and the table that shows it.

use std::sync::Arc;
use std::time::Duration;

use iced::time::Instant;

use crate::rooms::{Invitation, Offer, RoomSeat, RoomState};
use crate::{Command, Control, Event, PlayerId, SavedGame, Table};

#[derive(Clone)]
pub(in crate::gui) struct Room {
    pub invitation: Invitation,
    /// None until the server has answered.
    pub state: Option<Arc<RoomState>>,
    /// What is wrong with the connection.
    pub trouble: Option<String>,
}

impl Room {
    pub fn new(invitation: Invitation) -> Self {
        Self { invitation, state: None, trouble: None }
    }

    pub fn holds(&self, test: impl FnOnce(&RoomState) -> bool) -> bool {
        self.state.as_deref().is_some_and(test)
    }

    pub fn seat(&self, player: PlayerId) -> Option<&RoomSeat> {
        self.state.as_ref()?.seats.get(player.index())
    }

    /// Whether the person only watches, and could take a seat.
    pub fn can_join(&self) -> bool {
        self.holds(|state| state.you.is_none() && !state.started)
    }

    /// Whether an offer stands, and the person has a seat.
    pub fn has_offer(&self) -> bool {
        self.holds(|state| state.offer.is_some() && state.you.is_some())
    }

    /// The offer that the person has made or accepted.
    pub fn own_offer(&self) -> Option<Offer> {
        let state = self.state.as_ref()?;
        self.seat(state.you?)?.agrees.then_some(state.offer)?
    }

    /// The identity of a state's game, among the past games.
    pub fn id(&self, state: &RoomState) -> String {
        format!("{}-{}", self.invitation.room(), state.round)
    }

    /// The server's table, at which all people but the one here are elsewhere.
    pub fn table(&self, state: &RoomState, warnings: Option<bool>) -> Table {
        let mut table = state.saved.table(0);
        for (player, seat) in table.game().rules().player_ids().zip(state.saved.config().seats()) {
            let seat = match seat.control() {
                _ if Some(player) == state.you => {
                    seat.clone().with_warnings(warnings.or(seat.warnings()))
                }
                Control::Computer(_) => continue,
                _ => seat.clone().with_control(Control::Remote),
            };
            _ = table.apply(Command::SetSeat(player, seat));
        }
        table.set_tag(SavedGame::ID_TAG, self.id(state));
        let Some(left) = table.time_left(table.active_seat()).filter(|_| state.clock_running)
        else {
            return table;
        };
        // Only the server says that time has run out, so this clock stops just short of that.
        let last = Instant::now().checked_add(left.saturating_sub(Duration::from_millis(5)));
        table = table.with_time_source(move || {
            last.map_or_else(Instant::now, |last| last.min(Instant::now()))
        });
        table.start_clock();
        table
    }

    /// The events that would have led from one of its tables to the next.
    pub fn events(old: &Table, new: &Table) -> Vec<Event> {
        let (game, shared) = (new.game(), old.game().shared_plies(new.game().history()));
        let mut events = Vec::from_iter((shared < old.game().ply()).then_some(Event::Jumped));
        let moved = |ply| Event::Moved { player: game.mover_at(ply), cell: game.history()[ply] };
        events.extend((shared..game.ply()).map(moved));
        for player in game.rules().player_ids() {
            let left = new.departure(player).filter(|_| old.departure(player).is_none());
            let is_changed = old.config().seats().get(player.index())
                != new.config().seats().get(player.index());
            events.extend(
                left.map(Event::Left)
                    .into_iter()
                    .chain(is_changed.then_some(Event::SeatChanged(player))),
            );
        }
        if !events.is_empty()
            || (old.outcome(), old.opening_step()) != (new.outcome(), new.opening_step())
        {
            events.push(new.outcome().map_or(Event::ToMove(new.active_seat()), Event::Ended));
        }
        events
    }
}
