//! The form's lines, in the order that the keyboard goes through them.

use super::draft::Number;
use crate::players::{Control, Level};

/// Buttons can't take the keyboard's focus, so the screen keeps one of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gui) enum Field {
    Preset,
    Number(Number),
    Opponents,
    Placement,
    Start,
    /// Unfolds the rarer rules.
    More,
    Surface,
    Exact,
    Misere,
    First,
    Rotation,
    Name(usize),
    Color(usize),
    Control(usize),
}

const USUAL: [Field; 9] = [
    Field::Preset,
    Field::Number(Number::Width),
    Field::Number(Number::Height),
    Field::Number(Number::Connect),
    Field::Number(Number::Players),
    Field::Opponents,
    Field::Placement,
    Field::Start,
    Field::More,
];

const RARER: [Field; 7] = [
    Field::Surface,
    Field::Exact,
    Field::Misere,
    Field::Number(Number::Stones),
    Field::Number(Number::FirstStones),
    Field::First,
    Field::Rotation,
];

/// The presets are about as high as this many more lines.
const PRESET_LINES: usize = 3;

impl Field {
    /// A person and the ten levels. The toys come last, and only for a single seat or if one is chosen.
    pub fn controls(self, chosen: Option<Control>) -> impl Iterator<Item = Control> {
        let toys =
            Level::ALL.iter().filter(|level| level.number().is_none()).map(|&toy| toy.into());
        let toys = toys.filter(move |&toy| self != Self::Opponents || chosen == Some(toy));
        [Control::Human]
            .into_iter()
            .chain(Level::LADDER.iter().map(|&level| level.into()))
            .chain(toys)
    }

    pub(super) fn all(is_unfolded: bool, seats: usize) -> impl Iterator<Item = Self> {
        let of_seat = |seat| [Self::Name(seat), Self::Color(seat), Self::Control(seat)];
        let rarer = RARER.into_iter().filter(move |_| is_unfolded);
        USUAL.into_iter().chain(rarer).chain((0..seats).flat_map(of_seat))
    }

    /// How far down the form it is, from 0 to 1.
    pub(super) fn depth(self, is_unfolded: bool, seats: usize) -> f32 {
        let rules = || Self::all(is_unfolded, 0);
        let line = match self {
            Self::Preset => return 0.0,
            Self::Name(seat) | Self::Color(seat) | Self::Control(seat) => rules().count() + seat,
            _ => rules().take_while(|&field| field != self).count(),
        };
        (PRESET_LINES + line) as f32 / (PRESET_LINES + rules().count() + seats - 1) as f32
    }

    pub(super) fn id(self) -> iced::widget::Id {
        format!("{self:?}").into()
    }
}
