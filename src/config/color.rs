use std::fmt;
use std::str::FromStr;

use color::{Hsl, OpaqueColor, Rgba8, Srgb};

use crate::rules::{PlayerId, excerpt};

/// A seat's colour. It parses from `#RRGGBB`, `#RGB` or a CSS colour name, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color([u8; 3]);

/// The first seats' names and colours, chosen to stand apart on a light or a dark board.
pub(super) const NAMED_SEATS: [(&str, Color); 8] = [
    ("Red", Color([0xd9, 0x30, 0x25])),
    ("Blue", Color([0x1a, 0x73, 0xe8])),
    ("Yellow", Color([0xf9, 0xbc, 0x04])),
    ("Green", Color([0x1e, 0x9e, 0x52])),
    ("Purple", Color([0x93, 0x34, 0xe6])),
    ("Orange", Color([0xfa, 0x7b, 0x17])),
    ("Teal", Color([0x12, 0xb5, 0xcb])),
    ("Pink", Color([0xf4, 0x7f, 0xbc])),
];

impl Color {
    /// The colour with these sRGB components.
    pub const fn from_rgb(rgb: [u8; 3]) -> Self {
        Self(rgb)
    }

    /// The red, green and blue components.
    pub const fn rgb(self) -> [u8; 3] {
        self.0
    }

    /// A different colour for each seat.
    pub(super) fn for_seat(player: PlayerId) -> Self {
        const GOLDEN_ANGLE: f32 = 137.508;
        let index = player.index();
        NAMED_SEATS.get(index).map_or_else(
            || {
                let (hue, lightness) = (index as f32 * GOLDEN_ANGLE, [35.0, 50.0, 68.0][index % 3]);
                Self::from_rgba(OpaqueColor::<Hsl>::new([hue, 65.0, lightness]).to_rgba8())
            },
            |&(_, color)| color,
        )
    }

    /// Whether two pieces in these colours could be mistaken for each other.
    pub(crate) fn resembles(self, other: Self) -> bool {
        let hsl = |Self([red, green, blue])| {
            OpaqueColor::from_rgb8(red, green, blue).convert::<Hsl>().components
        };
        let ([hue, saturation, lightness], other) = (hsl(self), hsl(other));
        let turn = (hue - other[0]).abs();
        turn.min(360.0 - turn) < 28.0
            && (saturation - other[1]).abs() < 40.0
            && (lightness - other[2]).abs() < 20.0
    }

    fn from_rgba(Rgba8 { r, g, b, .. }: Rgba8) -> Self {
        Self([r, g, b])
    }
}

/// Text that names no colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not \"#RRGGBB\" or a colour's name, such as \"teal\"")]
pub struct UnknownColor(String);

impl FromStr for Color {
    type Err = UnknownColor;

    fn from_str(text: &str) -> Result<Self, UnknownColor> {
        let text = text.trim();
        let css = match text.strip_prefix('#') {
            Some(digits) => matches!(digits.len(), 3 | 6).then(|| text.to_owned()),
            None => Some(text.replace([' ', '_', '-'], ""))
                .filter(|name| name.chars().all(char::is_alphabetic)),
        };
        let color = css.and_then(|css| color::parse_color(&css).ok());
        let color = color.map(|color| color.to_alpha_color::<Srgb>().to_rgba8());
        let color = color.filter(|color| color.a == u8::MAX).map(Self::from_rgba);
        color.ok_or_else(|| UnknownColor(excerpt(text)))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        f.pad(&format!("#{red:02x}{green:02x}{blue:02x}"))
    }
}
