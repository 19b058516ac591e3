//! The `seats` of a config, and the defaults for what it leaves unsaid of them.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::ConfigError;
use super::field::{AnyFormat, Fault, Field, Named, Source};
use crate::players::{Control, Style};
use crate::rules::{PlayerId, Rules};
use crate::table::{Color, Config, Seat};

/// A list that is read no further than the limit.
#[derive(Default, Serialize)]
#[serde(transparent, bound = "")]
pub(super) struct SeatList<S>(Vec<SeatForm<S>>);

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Seat", default, deny_unknown_fields, expecting = "a seat's fields")]
#[serde(bound(serialize = "", deserialize = "S: Source<'de>"))]
struct SeatForm<S> {
    name: Field<String, S>,
    color: Field<Named<Color>, S>,
    control: Field<Named<Control>, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    style: Field<Named<Style>, S>,
    #[serde(skip_serializing_if = "Field::is_absent")]
    warnings: Field<bool, S>,
}

impl SeatList<AnyFormat> {
    pub fn of(seats: &[Seat]) -> Self {
        let form = |seat: &Seat| SeatForm {
            name: Field::of(seat.name().to_owned()),
            color: Field::naming(seat.color()),
            control: Field::naming(seat.control()),
            style: Field::naming(Some(seat.style()).filter(|&style| style != Style::Steady)),
            warnings: seat.warnings().map(Field::of).unwrap_or_default(),
        };
        Self(seats.iter().map(form).collect())
    }
}

#[derive(Deserialize)]
#[serde(transparent, bound = "S: Source<'de>")]
struct Item<S>(#[serde(deserialize_with = "S::form")] SeatForm<S>);

impl<'a, S: Source<'a>> SeatList<S> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn checked(&self) -> Result<Vec<PartialSeat>, Fault<'a>> {
        let stated = |SeatForm { name, color, control, style, warnings }: &SeatForm<S>| {
            Ok(PartialSeat {
                name: name.get("name", "text in double quotes")?.cloned(),
                color: color.named("color", "\"#RRGGBB\" or a colour's name, such as \"teal\"")?,
                control: control.named("control", "Human or a level's name, such as Easy")?,
                style: style.named("style", "a style's name, such as Builder")?.unwrap_or_default(),
                warnings: warnings.get("warnings", "true or false")?.copied(),
            })
        };
        self.0.iter().map(stated).collect()
    }
}

impl<'a, S: Source<'a>> Deserialize<'a> for SeatList<S> {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self::default())
    }
}

impl<'a, S: Source<'a>> Visitor<'a> for SeatList<S> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of seats, such as [(control: Human), ()]")
    }

    fn visit_none<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_some<D: Deserializer<'a>>(self, from: D) -> Result<Self, D::Error> {
        from.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(Item(seat)) = items.next_element()? {
            if self.len() == Rules::MAX_PLAYERS {
                let message = format!("more seats than the limit of {} players", self.len());
                return Err(A::Error::custom(message));
            }
            self.0.push(seat);
        }
        Ok(self)
    }
}

/// What a file says of one seat.
#[derive(Default)]
pub(super) struct PartialSeat {
    pub name: Option<String>,
    pub color: Option<Color>,
    pub control: Option<Control>,
    pub style: Style,
    pub warnings: Option<bool>,
}

/// The controls take the place of those stated for the first seats.
pub(super) fn seated(
    rules: Rules,
    stated: Vec<PartialSeat>,
    controls: &[Control],
) -> Result<Config, ConfigError> {
    if controls.len() > rules.players() {
        return Err(ConfigError::new(too_many_seats(controls.len(), rules.players())));
    }
    Ok(with_defaults(rules, &stated).with_controls(controls.iter().copied()))
}

pub(super) fn too_many_seats(seats: usize, players: usize) -> String {
    format!("{seats} seats are more than the {players} players")
}

/// A seat with no colour of its own gets the default one, unless another seat asked for its like.
fn with_defaults(rules: Rules, stated: &[PartialSeat]) -> Config {
    let asked: Vec<_> = stated.iter().filter_map(|stated| stated.color).collect();
    let is_free = |seat: &Seat| !asked.iter().any(|color| color.resembles(seat.color()));
    let is_spare = |index: &u8| {
        let owner = stated.get(usize::from(*index));
        usize::from(*index) >= rules.players() || owner.is_some_and(|owner| owner.color.is_some())
    };
    let mut spares = (0..u8::MAX)
        .filter(is_spare)
        .map(|index| Seat::default_for(PlayerId::new(index)))
        .filter(is_free);
    let (mut config, unstated) = (Config::new(rules), PartialSeat::default());
    for player in rules.player_ids() {
        let (default, stated) =
            (Seat::usual(rules, player), stated.get(player.index()).unwrap_or(&unstated));
        let control = stated.control.unwrap_or(default.control());
        let mut seat = match stated.color {
            // A default name is that of the default colour.
            Some(color) if color.resembles(default.color()) => default.with_color(color),
            Some(color) => default.with_color(color).with_name(&format!("Player {player}")),
            None if is_free(&default) => default,
            None => match spares.next() {
                // A number in a name is that of the seat.
                Some(spare) if spare.name().starts_with("Player") => {
                    spare.with_name(&format!("Player {player}"))
                }
                spare => spare.unwrap_or(default),
            },
        };
        if let Some(name) = &stated.name {
            seat = seat.with_name(name);
        }
        config = config.with_seat(
            player,
            seat.with_control(control).with_style(stated.style).with_warnings(stated.warnings),
        );
    }
    config
}
