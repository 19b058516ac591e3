use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use color::{Hsl, Oklab, OpaqueColor, Rgba8, Srgb};
use serde::{Serialize, Serializer};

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

pub(super) const STONES: [(&str, Color); 2] =
    [("Black", Color([0x22, 0x22, 0x22])), ("White", Color([0xf5, 0xf5, 0xf5]))];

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
        static FURTHER: LazyLock<Vec<Color>> = LazyLock::new(further_colors);
        match NAMED_SEATS.get(player.index()) {
            Some(&(_, color)) => color,
            None => FURTHER[player.index() - NAMED_SEATS.len()],
        }
    }

    /// Whether it is nearly black or nearly white. Such pieces need no emblem, and would be lost
    /// against some backgrounds.
    pub fn is_black_or_white(self) -> bool {
        self.0.iter().all(|&part| part < 0x30) || self.0.iter().all(|&part| part > 0xe8)
    }

    fn oklab(self) -> OpaqueColor<Oklab> {
        let [red, green, blue] = self.0;
        OpaqueColor::from_rgb8(red, green, blue).convert()
    }

    /// Whether two pieces in these colours could be mistaken for each other.
    pub fn resembles(self, other: Self) -> bool {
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

/// After the named ones, each is the colour that looks least like all before it.
fn further_colors() -> Vec<Color> {
    /// Darker or lighter pieces would be lost on the board.
    const LIGHTNESS: std::ops::Range<f32> = 0.45..0.92;
    let cube = (0..512_u16).map(|n| Color([n / 64, n / 8 % 8, n % 8].map(|step| 36 * step as u8)));
    let mut candidates: Vec<_> = (cube.map(|color| (f32::MAX, color.oklab(), color)))
        .filter(|(_, lab, _)| LIGHTNESS.contains(&lab.components[0]))
        .collect();
    let mut colors = NAMED_SEATS.map(|(_, color)| color).to_vec();
    for seat in 0..usize::from(u8::MAX) {
        let taken = colors[seat].oklab();
        candidates.iter_mut().for_each(|(gap, lab, _)| *gap = gap.min(lab.difference(taken)));
        if seat + 1 == colors.len() {
            colors.extend(candidates.iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.2));
        }
    }
    colors.split_off(NAMED_SEATS.len())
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

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        f.pad(&format!("#{red:02x}{green:02x}{blue:02x}"))
    }
}
