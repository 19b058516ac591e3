//! A config as it is being written, which may not yet make a valid game.

use crate::gui::art::Look;
use crate::gui::wording::legible;
use crate::{
    Color, Config, Control, Diagram, Game, Level, OpeningRule, PlayerId, Rules, RulesError, Seat,
    Setup, StartError, Style, TimeControl,
};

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
    /// One that doesn't fit waits, in case the rules change back.
    pub opening: Option<OpeningRule>,
    /// Those beyond the number of players wait, in case it goes up again.
    seats: Vec<SeatDraft>,
    /// The rules whose usual names and colours the seats have, unless others were chosen.
    seated_for: Rules,
}

#[derive(Clone)]
pub(super) struct SeatDraft {
    pub name: String,
    pub color: Color,
    pub control: Control,
    pub warnings: Option<bool>,
    style: Style,
}

impl SeatDraft {
    fn new(seat: &Seat) -> Self {
        let (name, warnings) = (seat.name().to_owned(), seat.warnings());
        Self { name, color: seat.color(), control: seat.control(), warnings, style: seat.style() }
    }
}

impl Draft {
    pub fn new(config: &Config) -> Self {
        Self {
            setup: config.rules().setup(),
            start: config.start().cloned().map(Start::new).unwrap_or_default(),
            seats: config.seats().iter().map(SeatDraft::new).collect(),
            clock: config.clock(),
            opening: config.opening(),
            seated_for: config.rules(),
        }
    }

    /// The clock and the opening rule stay, and so do the people, the names, the colours and the warnings. The levels
    /// do if the number of players does.
    pub fn take_preset(&mut self, preset: &Config) {
        let old = std::mem::replace(self, Self::new(preset));
        let new = std::mem::replace(&mut self.seats, old.seats);
        (self.clock, self.opening, self.seated_for) = (old.clock, old.opening, old.seated_for);
        for (index, new) in new.into_iter().enumerate() {
            match self.seats.get_mut(index) {
                Some(_) if old.setup.players == self.setup.players => {}
                Some(seat) if seat.control.is_person() && index < old.setup.players => {}
                Some(seat) => (seat.control, seat.style) = (new.control, new.style),
                None => self.seats.push(new),
            }
        }
    }

    /// Gives the seats that nobody has renamed or recoloured the usual look under the present rules.
    pub fn follow_rules(&mut self) {
        let Ok(rules) = self.rules() else { return };
        let before = std::mem::replace(&mut self.seated_for, rules);
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let [old, new] = [before, rules].map(|it| Seat::usual(it, PlayerId::new(index as u8)));
            if seat.color == old.color() {
                seat.color = new.color();
                seat.name =
                    if seat.name == old.name() { new.name() } else { &seat.name }.to_owned();
            }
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
            Some(name) => legible(name, 16),
        }
    }

    /// The name of the player who is chosen to move first, if one is.
    pub fn opener(&self) -> Option<String> {
        self.start.first(self.setup.players).map(|first| self.name(first))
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

    /// The opponents are all but the first person, or with no person here, all but the first seat.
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

    /// Whether Swap2 is for these rules and this start.
    pub fn suits_swap2(&self) -> bool {
        self.rules().is_ok_and(|rules| OpeningRule::Swap2.fits(&self.start.game(rules).0))
    }

    /// The rules and the seats, without the start.
    pub fn config(&self) -> Option<Config> {
        let rules = self.rules().ok()?;
        let opening = self.opening.filter(|_| self.suits_swap2());
        let mut config = Config::new(rules).with_clock(self.clock).with_opening(opening).ok()?;
        for (player, &SeatDraft { ref name, color, control, warnings, style }) in
            rules.player_ids().zip(&self.seats)
        {
            let seat = Seat::default_for(player).with_name(&format!("Player {player}"));
            let seat = seat.with_name(name.trim()).with_color(color).with_warnings(warnings);
            let seat = seat.with_style(if control.is_person() { Style::Steady } else { style });
            config = config.with_seat(player, seat.with_control(control));
        }
        Some(config)
    }
}

/// The seats that are named after their colours.
pub(super) fn palette() -> impl Iterator<Item = Seat> {
    let gomoku = Config::preset("gomoku").unwrap_or_default().seats().to_vec();
    (0..8).map(|index| Seat::default_for(PlayerId::new(index))).chain(gomoku)
}

/// The start as the form holds it. One that doesn't fit waits, in case the rules change back.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Start {
    /// None for an empty board, which fits any size.
    pub board: Option<Diagram>,
    /// With none, the counts decide.
    pub first: Option<PlayerId>,
}

impl Start {
    pub fn new(diagram: Diagram) -> Self {
        let blank = Diagram::new(diagram.width(), diagram.height()).ok();
        let is_blank = blank == Some(diagram.clone().with_to_move(None));
        Self { first: diagram.to_move(), board: Some(diagram).filter(|_| !is_blank) }
    }

    /// The chosen player, if the rules have them.
    pub fn first(&self, players: usize) -> Option<PlayerId> {
        self.first.filter(|first| first.index() < players)
    }

    pub fn diagram(&self, rules: Rules) -> Diagram {
        let board = self.board.clone().unwrap_or_else(|| Diagram::empty(rules));
        let first = self.first(rules.players());
        // A turn that is half over stays so, for as long as it is the same player's.
        let is_kept = board.to_move() == first && board.to_place() <= Some(rules.longest_turn());
        if is_kept { board } else { board.with_to_move(first) }
    }

    /// The game that begins here, or else on an empty board, with the reason.
    pub fn game(&self, rules: Rules) -> (Game, Option<StartError>) {
        if self.board.is_none() && self.first(rules.players()).is_none() {
            return (Game::new(rules), None);
        }
        match Game::from_start(rules, &self.diagram(rules)) {
            Ok(game) => (game, None),
            Err(error) if self.board.is_none() => (Game::new(rules), Some(error)),
            Err(error) => (Self { board: None, first: self.first }.game(rules).0, Some(error)),
        }
    }
}
