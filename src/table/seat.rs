use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::Color;
use super::color::{NAMED_SEATS, STONES};
use crate::players::{Control, Level, Style};
use crate::rules::{Placement, PlayerId, Rules};

const LONGEST_NAME: usize = 256;

/// One player's name, colour, control, style and warnings. Outside a [`Config`](crate::Config), serde needs the first three.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a seat's fields")]
pub struct Seat {
    #[serde(deserialize_with = "read_name")]
    name: String,
    color: Color,
    control: Control,
    #[serde(default, skip_serializing_if = "is_steady")]
    style: Style,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    warnings: Option<bool>,
}

impl Seat {
    /// The default for a place in the turn order: a person first, and `Hard` after that.
    pub fn default_for(player: PlayerId) -> Self {
        let name = match NAMED_SEATS.get(player.index()) {
            Some((name, _)) => (*name).to_owned(),
            None => format!("Player {player}"),
        };
        let control = if player == PlayerId::FIRST { Control::Human } else { Level::Hard.into() };
        Self { name, color: Color::for_seat(player), control, style: Style::Steady, warnings: None }
    }

    /// The same under some rules. Two players with free placement and a run of five or more, as in
    /// Gomoku and Connect6, are Black and White.
    pub fn usual(rules: Rules, player: PlayerId) -> Self {
        match STONES.get(player.index()).filter(|_| has_stones(rules)) {
            Some(&(name, color)) => Self::default_for(player).with_name(name).with_color(color),
            None => Self::default_for(player),
        }
    }

    /// Whether its name and colour are the [usual](Self::usual) ones, and so nobody's choice.
    pub fn is_usual(&self, rules: Rules, player: PlayerId) -> bool {
        let usual = Self::usual(rules, player);
        (&self.name, self.color) == (&usual.name, usual.color)
    }

    /// Whoever sits here, as `from`, at another seat's pieces. A name that only says the colour
    /// stays with the colour.
    pub(super) fn moved(&self, from: PlayerId, to: PlayerId, color: Color) -> Self {
        let name_of = |player: PlayerId, color: Color| {
            let named = NAMED_SEATS.iter().chain(&STONES).find(|it| it.1.resembles(color));
            named.map_or_else(|| format!("Player {player}"), |it| it.0.to_owned())
        };
        let is_colors = self.name == name_of(from, self.color);
        let name = if is_colors { name_of(to, color) } else { self.name.clone() };
        Self { name, color, ..*self }
    }

    /// Renames the seat, unless the name is blank. Characters that could steer a terminal or break
    /// a line become spaces, and those past the 256th are dropped.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { name: plain_name(name).unwrap_or(self.name), ..self }
    }

    /// Changes the seat's colour.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Changes who makes the seat's moves.
    #[must_use]
    pub fn with_control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Changes how a computer plays the seat.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Says whether a person in the seat is warned of threats, and of a win of their own. With
    /// none, [`Config::warns`](crate::Config::warns) decides.
    #[must_use]
    pub fn with_warnings(self, warnings: Option<bool>) -> Self {
        Self { warnings, ..self }
    }

    /// Whether a person in the seat is warned, if that has been chosen.
    pub fn warnings(&self) -> Option<bool> {
        self.warnings
    }

    /// The name, as one line of plain text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The colour of the seat's pieces.
    pub fn color(&self) -> Color {
        self.color
    }

    /// Who makes the seat's moves.
    pub fn control(&self) -> Control {
        self.control
    }

    /// How a computer plays the seat.
    pub fn style(&self) -> Style {
        self.style
    }
}

/// Whether it is a game of stones, in which Black always moves first.
pub(super) fn has_stones(rules: Rules) -> bool {
    rules.players() == 2 && rules.placement() == Placement::Free && rules.connect() >= 5
}

fn read_name<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    plain_name(&String::deserialize(from)?).ok_or_else(|| Error::custom("name must not be blank"))
}

fn is_steady(style: &Style) -> bool {
    *style == Style::Steady
}

/// The name as a seat may have it, unless that is blank.
fn plain_name(name: &str) -> Option<String> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let name: String =
        name.chars().take(LONGEST_NAME).map(|c| if steers(c) { ' ' } else { c }).collect();
    Some(name).filter(|name| !name.trim().is_empty())
}
