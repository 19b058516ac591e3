//! The fields of a config, to read and to write.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::field::{AnyFormat, Fault, Field, Named, Source, whole_number};
use super::seats::{SeatList, seated, too_many_seats};
use super::{ConfigError, Overrides, document};
use crate::rules::{
    Diagram, Game, Picture, Placement, PlayerId, Rules, RulesError, Setup, StartError, Surface,
};
use crate::table::{Config, OpeningRule, SavedGame, TimeControl};

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Config", default, deny_unknown_fields, expecting = "a config's fields")]
#[serde(bound(serialize = "", deserialize = "S: Source<'de>"))]
pub(super) struct ConfigForm<S> {
    width: Field<usize, S>,
    height: Field<usize, S>,
    connect: Field<usize, S>,
    players: Field<usize, S>,
    placement: Field<Named<Placement>, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    surface: Field<Named<Surface>, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    exact: Field<bool, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    misere: Field<bool, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    renju: Field<bool, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    stones: Field<usize, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    first_stones: Field<usize, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    start: Field<Rows, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    to_move: Field<PlayerId, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    to_place: Field<usize, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    clock: Field<Named<TimeControl>, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    opening: Field<Named<OpeningRule>, S>,
    seats: SeatList<S>,
}

impl ConfigForm<AnyFormat> {
    /// The rarer rules are left out at their defaults.
    pub fn of(config: &Config, start: Option<&Diagram>) -> Self {
        let rules = config.rules();
        Self {
            width: Field::of(rules.width()),
            height: Field::of(rules.height()),
            connect: Field::of(rules.connect()),
            players: Field::of(rules.players()),
            placement: Field::naming(rules.placement()),
            surface: Field::naming(Some(rules.surface()).filter(|&it| it != Surface::Flat)),
            exact: Field::unless(rules.is_exact(), false),
            misere: Field::unless(rules.is_misere(), false),
            renju: Field::unless(rules.is_renju(), false),
            stones: Field::unless(rules.stones(), 1),
            first_stones: Field::unless(rules.first_stones(), 1),
            start: Field::of(start.map(|start| Rows(start.rows()))),
            to_move: Field::of(start.and_then(Diagram::to_move)),
            to_place: Field::of(start.and_then(Diagram::to_place)),
            clock: Field::naming(config.clock()),
            opening: Field::naming(config.opening()),
            seats: SeatList::of(config.seats()),
        }
    }
}

pub(super) type Begin = fn(Rules, &Diagram) -> Result<Game, StartError>;

impl<'a, S: Source<'a>> ConfigForm<S> {
    pub fn new_game(&self, overrides: &Overrides) -> Result<SavedGame, Fault<'a>> {
        let game = self.game(overrides, Game::from_start)?;
        Ok(SavedGame::new(self.seated(&game, overrides)?, game))
    }

    pub fn game(&self, overrides: &Overrides, begin: Begin) -> Result<Game, Fault<'a>> {
        let mut default = Setup::default();
        default.players = default.players.max(self.seats.len()).max(overrides.controls.len());
        let own = self.diagram(self.setup(default)?)?;
        if let Some(start) = overrides.start.as_ref().or(own.as_ref()) {
            (default.width, default.height) = (start.width(), start.height());
        }
        let stated = self.setup(default)?;
        let rules = overrides.apply(stated).rules();
        let rules = rules.map_err(|error| Fault(error.into(), self.cause(error, overrides)))?;
        if self.seats.len() > stated.players {
            return Err(self.players.fault(too_many_seats(self.seats.len(), stated.players)));
        }

        // The file's turn goes with its own start, and with another only if it has none.
        let start = match (own, &overrides.start) {
            (Some(_), Some(other)) => Some(other.clone()),
            (own, other) => self.with_turn(own.or_else(|| other.clone()), rules)?,
        };
        let Some(start) = overrides.with_turn(start, rules) else { return Ok(Game::new(rules)) };
        begin(rules, &start).map_err(|error| {
            let (name, place) = match error {
                StartError::ToPlace { .. } => ("to_place", self.to_place.text()),
                StartError::NoSuchPlayer { player, .. } if start.to_move() == Some(player) => {
                    ("to_move", self.to_move.text().filter(|_| overrides.to_move.is_none()))
                }
                _ => ("start", self.start.text().filter(|_| overrides.start.is_none())),
            };
            Fault(ConfigError::from(error).about(name), place)
        })
    }

    pub fn seated(&self, game: &Game, overrides: &Overrides) -> Result<Config, Fault<'a>> {
        let clock =
            self.clock.named("clock", "minutes and seconds a turn in quotes, such as \"5+3\"")?;
        let opening = overrides.opening.or(self.opening.named("opening", "Swap2")?);
        // Seats that an override drops are still checked.
        let config = seated(game.rules(), self.seats.checked()?, &overrides.controls);
        let config = config.map_err(|error| Fault(error, None))?.with_clock(clock);
        config.for_game(game).with_opening(opening).map_err(|error| {
            Fault(
                ConfigError::new(error),
                self.opening.text().filter(|_| overrides.opening.is_none()),
            )
        })
    }

    /// The rules as they are stated.
    fn setup(&self, default: Setup) -> Result<Setup, Fault<'a>> {
        let (side, stones) = (whole_number(1, Rules::MAX_SIDE), whole_number(1, Rules::MAX_STONES));
        let (run, truth) = ("a whole number from 1 to the board's longer side", "true or false");
        Ok(Setup {
            width: self.width.or(default.width, "width", &side)?,
            height: self.height.or(default.height, "height", &side)?,
            connect: self.connect.or(default.connect, "connect", run)?,
            players: self.players.or(
                default.players,
                "players",
                &whole_number(2, Rules::MAX_PLAYERS),
            )?,
            placement: self.placement.named("placement", "Gravity or Free")?.unwrap_or_default(),
            surface: self.surface.named("surface", "Flat, Cylinder or Torus")?.unwrap_or_default(),
            exact: self.exact.or(default.exact, "exact", truth)?,
            misere: self.misere.or(default.misere, "misere", truth)?,
            renju: self.renju.or(default.renju, "renju", truth)?,
            stones: self.stones.or(default.stones, "stones", &stones)?,
            first_stones: self.first_stones.or(default.first_stones, "first_stones", &stones)?,
        })
    }

    fn diagram(&self, stated: Setup) -> Result<Option<Diagram>, Fault<'a>> {
        let allowed =
            format!("a list of up to {} rows, such as [\"....\", \"#12.\"]", Rules::MAX_SIDE);
        let text = self
            .start
            .get("start", &allowed)?
            .map(|rows| rows.0.join("/"))
            .filter(|text| !text.is_empty());
        let picture = text.map(|text| Picture::read(&text, Some(stated))).transpose();
        let picture = picture.map_err(|error| self.start.fault(format_args!("start: {error}")))?;
        Ok(picture.map(|picture| picture.diagram))
    }

    fn with_turn(
        &self,
        start: Option<Diagram>,
        rules: Rules,
    ) -> Result<Option<Diagram>, Fault<'a>> {
        let to_move = self.to_move.get("to_move", &whole_number(1, rules.players()))?.copied();
        let start = Overrides { to_move, ..Overrides::default() }.with_turn(start, rules);
        match self.to_place.get("to_place", &whole_number(1, Rules::MAX_STONES))? {
            Some(_) if to_move.is_none() => Err(self.to_place.fault("to_place needs to_move too")),
            Some(&pieces) => Ok(start.map(|start| start.with_to_place(pieces))),
            None => Ok(start),
        }
    }

    /// The field to blame, unless an override is at fault.
    fn cause(&self, error: RulesError, overrides: &Overrides) -> Option<&'a str> {
        let (width, height) = (self.width.text(), self.height.text());
        let (field, is_overridden) = match error {
            RulesError::Width(_) => (width, overrides.size.is_some()),
            RulesError::Height(_) => (height, overrides.size.is_some()),
            RulesError::Connect { .. } => {
                let field = self.connect.text().or(width).or(height).or(self.start.text());
                (field, overrides.connect.is_some())
            }
            RulesError::Players(_) => (self.players.text(), overrides.players.is_some()),
            RulesError::Misere(_) => (self.misere.text(), overrides.misere.is_some()),
            RulesError::Renju => (self.renju.text(), overrides.renju.is_some()),
            RulesError::Stones(_) => (self.stones.text(), overrides.stones.is_some()),
            RulesError::FirstStones(_) => {
                (self.first_stones.text(), overrides.first_stones.is_some())
            }
        };
        field.filter(|_| !is_overridden)
    }
}

/// A start's rows, which are read no further than the limit. One string is a whole diagram.
#[derive(Serialize)]
#[serde(transparent)]
struct Rows(Vec<String>);

impl<'a> Deserialize<'a> for Rows {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Rows {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(vec![text.to_owned()]))
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(row) = items.next_element::<String>()? {
            if self.0.len() == Rules::MAX_SIDE || row.trim().is_empty() {
                return Err(A::Error::custom("too many rows, or a blank one"));
            }
            self.0.push(row);
        }
        Ok(self)
    }
}

impl Config {
    /// The text of a config file.
    pub fn to_ron(&self) -> String {
        document::write(self, 2)
    }
}

impl Serialize for Config {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ConfigForm::of(self, self.start()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Config {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let saved = ConfigForm::<AnyFormat>::deserialize(from)?.new_game(&Overrides::default());
        saved.map(|saved| saved.into_parts().0).map_err(|fault| Error::custom(fault.0))
    }
}
