//! The form's lines, in the order that the keyboard goes through them.

use super::draft::{Draft, Number, SeatDraft};
use crate::{Control, Level};

/// Buttons can't take the keyboard's focus, so the screen keeps one of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gui) enum Field {
    Preset,
    Number(Number),
    Opponents,
    Placement,
    /// It is on show only for the games that it suits.
    Swap2,
    Clock,
    /// Unfolds the rarer rules.
    More,
    Surface,
    Exact,
    Misere,
    Renju,
    First,
    Start,
    Rotation,
    Name(usize),
    Color(usize),
    Control(usize),
    Warnings(usize),
}

const USUAL: [Field; 10] = [
    Field::Preset,
    Field::Number(Number::Width),
    Field::Number(Number::Height),
    Field::Number(Number::Connect),
    Field::Number(Number::Players),
    Field::Opponents,
    Field::Placement,
    Field::Swap2,
    Field::Clock,
    Field::More,
];

const RARER: [Field; 9] = [
    Field::Surface,
    Field::Exact,
    Field::Misere,
    Field::Renju,
    Field::Number(Number::Stones),
    Field::Number(Number::FirstStones),
    Field::First,
    Field::Start,
    Field::Rotation,
];

/// The preview is about as high as this many more lines.
const PREVIEW_LINES: usize = 3;

impl Field {
    /// A friend elsewhere, a person here and the ten levels. The toys come last, and only for a single seat.
    pub fn controls(self) -> impl Iterator<Item = Control> {
        let toys =
            Level::ALL.iter().filter(move |it| it.number().is_none() && self != Self::Opponents);
        [Control::Remote, Control::Human]
            .into_iter()
            .chain(Level::LADDER.iter().chain(toys).map(|&it| it.into()))
    }

    /// The lines about the rules.
    pub(super) fn rules(is_unfolded: bool, draft: &Draft) -> impl Iterator<Item = Self> {
        let usual = USUAL.into_iter().filter(|&field| field != Self::Swap2 || draft.suits_swap2());
        usual.chain(RARER.into_iter().filter(move |_| is_unfolded))
    }

    /// Only a person's seat has warnings.
    pub(super) fn all(is_unfolded: bool, draft: &Draft) -> impl Iterator<Item = Self> {
        let of_seat = |(index, seat): (usize, &SeatDraft)| {
            let warnings = seat.control.is_person().then_some(Self::Warnings(index));
            [Self::Name(index), Self::Color(index), Self::Control(index)]
                .into_iter()
                .chain(warnings)
        };
        Self::rules(is_unfolded, draft).chain(draft.seats().iter().enumerate().flat_map(of_seat))
    }

    /// How far down the form it is, from 0 to 1.
    pub(super) fn depth(self, is_unfolded: bool, draft: &Draft) -> f32 {
        let (rules, seats) = (|| Self::rules(is_unfolded, draft), draft.seats().len());
        let line = match self {
            Self::Preset => return 0.0,
            Self::Name(seat) | Self::Color(seat) | Self::Control(seat) | Self::Warnings(seat) => {
                rules().count() + seat
            }
            _ => rules().take_while(|&field| field != self).count(),
        };
        (PREVIEW_LINES + line) as f32 / (PREVIEW_LINES + rules().count() + seats - 1) as f32
    }

    pub(super) fn id(self) -> iced::widget::Id {
        format!("{self:?}").into()
    }
}
