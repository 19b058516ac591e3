//! A config as it is being written, which may not yet make a valid game.

use super::start::Start;
use crate::formats::{Color, Config, Seat};
use crate::gui::art::Look;
use crate::gui::parts::shortened;
use crate::gui::wording::isolated;
use crate::players::{Control, Level, Style, TimeControl};
use crate::rules::{PlayerId, Rules, RulesError, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gui) enum Number {
    Width,
    Height,
    Connect,
    Players,
    Stones,
    FirstStones,
}

impl Number {
    fn field(self, setup: &mut Setup) -> &mut usize {
        match self {
            Self::Width => &mut setup.width,
            Self::Height => &mut setup.height,
            Self::Connect => &mut setup.connect,
            Self::Players => &mut setup.players,
            Self::Stones => &mut setup.stones,
            Self::FirstStones => &mut setup.first_stones,
        }
    }
}

pub(super) struct Draft {
    pub setup: Setup,
    pub start: Start,
    pub clock: Option<TimeControl>,
    /// Those beyond the number of players wait, in case it goes up again.
    seats: Vec<SeatDraft>,
}

#[derive(Clone)]
pub(super) struct SeatDraft {
    pub name: String,
    pub color: Color,
    pub control: Control,
    style: Style,
}

impl SeatDraft {
    fn new(seat: &Seat) -> Self {
        Self {
            name: seat.name().to_owned(),
            color: seat.color(),
            control: seat.control(),
            style: seat.style(),
        }
    }
}

impl Draft {
    pub fn new(config: &Config) -> Self {
        Self {
            setup: config.rules().setup(),
            start: config.start().cloned().map(Start::new).unwrap_or_default(),
            seats: config.seats().iter().map(SeatDraft::new).collect(),
            clock: config.clock(),
        }
    }

    /// The clock stays, and so do the seats if the number of players does.
    pub fn take_preset(&mut self, preset: &Config) {
        let old = std::mem::replace(self, Self::new(preset));
        self.clock = old.clock;
        if old.setup.players == self.setup.players {
            self.seats = old.seats;
        }
    }

    pub fn number(&self, number: Number) -> usize {
        *number.field(&mut { self.setup })
    }

    pub fn set_number(&mut self, number: Number, value: usize) {
        *number.field(&mut self.setup) = value;
        // Added seats follow the level on show.
        let control = self.opponents().unwrap_or(Level::Hard.into());
        for index in self.seats.len()..self.seat_count() {
            let seat = Seat::default_for(PlayerId::new(index as u8)).with_control(control);
            self.seats.push(SeatDraft::new(&seat));
        }
    }

    pub fn step_number(&mut self, number: Number, by: isize) {
        let (least, most) = match number {
            Number::Players => (2, Rules::MAX_PLAYERS),
            Number::Stones | Number::FirstStones => (1, Rules::MAX_STONES),
            _ => (1, Rules::MAX_SIDE),
        };
        self.set_number(number, self.number(number).saturating_add_signed(by).clamp(least, most));
    }

    fn seat_count(&self) -> usize {
        self.number(Number::Players).clamp(2, Rules::MAX_PLAYERS)
    }

    pub fn seats(&self) -> &[SeatDraft] {
        &self.seats[..self.seat_count().min(self.seats.len())]
    }

    pub fn name(&self, player: PlayerId) -> String {
        match self.seats.get(player.index()).map(|seat| seat.name.trim()) {
            None | Some("") => format!("Player {player}"),
            Some(name) => isolated(&shortened(name, 16)),
        }
    }

    pub fn looks(&self) -> Vec<Look> {
        self.seats().iter().enumerate().map(|(index, seat)| Look::new(seat.color, index)).collect()
    }

    pub fn seat_mut(&mut self, index: usize) -> Option<&mut SeatDraft> {
        self.seats.get_mut(index)
    }

    /// A seat that had this colour gets the old one.
    pub fn set_color(&mut self, index: usize, color: Color) {
        let Some(old) = self.seats.get(index).map(|seat| seat.color) else { return };
        let holder = self.seats.iter().position(|seat| seat.color == color);
        for (index, color) in holder.map(|holder| (holder, old)).into_iter().chain([(index, color)])
        {
            let (seat, numbered) = (&mut self.seats[index], format!("Player {}", index + 1));
            seat.color = color;
            // A name that only says the colour follows the colour.
            if seat.name == numbered || palette().any(|named| named.name() == seat.name) {
                let named = palette().find(|named| named.color().resembles(color));
                seat.name = named.map_or(numbered, |named| named.name().to_owned());
            }
        }
    }

    /// The opponents are all but the first person, or with no person, all but the first seat.
    fn own_seat(&self) -> usize {
        self.seats().iter().position(|seat| seat.control == Control::Human).unwrap_or(0)
    }

    /// The opponents' control, if they agree.
    pub fn opponents(&self) -> Option<Control> {
        let own = self.own_seat();
        let mut others = self.seats().iter().enumerate().filter(|&(index, _)| index != own);
        let control = others.next()?.1.control;
        others.all(|(_, seat)| seat.control == control).then_some(control)
    }

    pub fn set_opponents(&mut self, control: Control) {
        let own = self.own_seat();
        let others = self.seats.iter_mut().enumerate().filter(|&(index, _)| index != own);
        others.for_each(|(_, seat)| seat.control = control);
    }

    pub fn rules(&self) -> Result<Rules, RulesError> {
        self.setup.rules()
    }

    /// The rules and the seats, without the start.
    pub fn config(&self) -> Option<Config> {
        let rules = self.rules().ok()?;
        let seated = |config: Config, (player, draft): (_, &SeatDraft)| {
            let seat = Seat::default_for(player)
                .with_name(&format!("Player {player}"))
                .with_name(draft.name.trim())
                .with_color(draft.color)
                .with_control(draft.control)
                .with_style(draft.style);
            config.with_seat(player, seat)
        };
        Some(
            rules
                .player_ids()
                .zip(&self.seats)
                .fold(Config::new(rules).with_clock(self.clock), seated),
        )
    }
}

/// The seats that are named after their colours.
pub(super) fn palette() -> impl Iterator<Item = Seat> {
    (0..8).map(|index| Seat::default_for(PlayerId::new(index)))
}
