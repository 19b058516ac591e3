//! A player's pieces: a colour, and an emblem that stands out without it.

use std::f32::consts::{FRAC_PI_2, PI};

use iced::Color;
use tiny_skia::{Path, PathBuilder};

use super::sprite::{Fill, Sprite};
use super::{Badge, Motif};
use crate::Seat;
use crate::gui::drawing::Drawn;
use crate::gui::style::{darker, ink_on, lighter, mix};

/// As a share of a cell's side.
pub(in crate::gui) const PIECE_RADIUS: f32 = 0.42;
const STONE_RADIUS: f32 = 0.455;
/// In a smaller cell a number can't be read.
pub(in crate::gui) const SMALLEST_NUMBERED: f32 = 15.0;
const SHAPES: usize = 12;
/// In fewer pixels than this, an emblem on a piece would be a smudge.
const SMALLEST_EMBLEM: u32 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::gui) struct Look {
    rgb: [u8; 3],
    /// The shapes come first solid, and then cut out of a disc.
    emblem: usize,
    pub(super) is_faded: bool,
    /// Whether it goes without its emblem.
    is_bare: bool,
}

impl Look {
    pub fn of_seats(seats: &[Seat]) -> Vec<Self> {
        seats.iter().enumerate().map(|(index, seat)| Self::new(seat.color(), index)).collect()
    }

    pub fn new(color: crate::Color, emblem: usize) -> Self {
        Self {
            rgb: color.rgb(),
            emblem,
            is_faded: false,
            is_bare: color.is_black_or_white() && emblem < 2,
        }
    }

    pub fn color(self) -> Color {
        Color::from_rgb8(self.rgb[0], self.rgb[1], self.rgb[2])
    }

    pub(super) fn rgba(self) -> [u8; 4] {
        [self.rgb[0], self.rgb[1], self.rgb[2], u8::MAX]
    }

    /// Paled, to stand back from what matters more.
    pub fn faded(self) -> Self {
        Self { is_faded: true, ..self }
    }

    /// With room for a number.
    pub fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    pub fn icon(self, side: u32) -> Badge {
        Drawn((Motif::Piece(self), side))
    }

    fn is_cut_out(self) -> bool {
        self.emblem / SHAPES % 2 == 1
    }

    /// A piece for a rack, with a raised edge.
    pub(super) fn checker(self, side: u32) -> Sprite {
        let (mut sprite, color) = (Sprite::new(side, Color::TRANSPARENT), self.color());
        // Black would be lost on a dark card, and white on a light one.
        if crate::Color::from_rgb(self.rgb).is_black_or_white() {
            sprite.disc(PIECE_RADIUS + 0.05, 0.0, Fill::Plain(Color::from_rgb8(140, 140, 140)));
        }
        sprite.disc(PIECE_RADIUS, 0.0, Fill::Shaded(lighter(color, 0.28), darker(color, 0.25)));
        if side >= 2 * SMALLEST_EMBLEM {
            sprite.disc(0.33, 0.0, Fill::Shaded(darker(color, 0.32), lighter(color, 0.22)));
            sprite.disc(0.305, 0.004, Fill::Shaded(color, darker(color, 0.06)));
        }
        self.stamp(sprite, if side < 40 { 0.19 } else { 0.145 })
    }

    /// A piece for a grid, with its shadow.
    pub(super) fn stone(self, side: u32) -> Sprite {
        let (mut sprite, color) = (Sprite::new(side, Color::TRANSPARENT), self.color());
        for radius in [0.465, 0.45] {
            sprite.disc(radius, 0.035, Fill::Plain(Color::BLACK.scale_alpha(0.16)));
        }
        let dome = Fill::Domed([lighter(color, 0.42), darker(color, 0.04), darker(color, 0.45)]);
        sprite.disc(STONE_RADIUS, 0.0, dome);
        self.stamp(sprite, if side < 30 { 0.18 } else { 0.14 })
    }

    /// A piece seen from far away, which takes the shape of its emblem.
    pub(super) fn mark(self, side: u32) -> Sprite {
        let (mut sprite, fill) = (Sprite::new(side, Color::TRANSPARENT), Fill::Plain(self.color()));
        let outline = outline(self.emblem % SHAPES);
        match (side, self.is_cut_out()) {
            (..4, _) => return Sprite::new(side, self.color()),
            (_, false) => sprite.shape(&outline, 0.45, fill),
            (_, true) => {
                sprite.disc(0.48, 0.0, fill);
                sprite.shape(&outline, 0.3, Fill::CutOut);
            }
        }
        sprite
    }

    fn stamp(self, mut sprite: Sprite, size: f32) -> Sprite {
        if self.is_bare || sprite.0.width() < SMALLEST_EMBLEM {
            return sprite;
        }
        let (outline, color) = (outline(self.emblem % SHAPES), self.color());
        let (own, ink) = (Fill::Plain(color), Fill::Plain(mix(ink_on(color), color, 0.22)));
        if self.is_cut_out() {
            sprite.disc(0.29, 0.0, ink);
        }
        sprite.shape(&outline, size, if self.is_cut_out() { own } else { ink });
        if self.emblem == 0 {
            sprite.shape(&outline, size * 0.58, own);
        }
        sprite
    }
}

/// The size of a move's number on a piece.
pub(in crate::gui) fn number_size(pitch: f32, number: usize) -> f32 {
    let digits = number.max(10).ilog10() + 1;
    (1.3 * pitch / digits as f32).min((0.4 * pitch).max(11.0))
}

/// A shape that reaches about one unit from the origin.
fn outline(shape: usize) -> Option<Path> {
    let star = |points: usize, radii: [f32; 2], turn: f32| -> Vec<(f32, f32)> {
        let corner = |n: usize| {
            let (sin, cos) = (turn + PI * n as f32 / points as f32).sin_cos();
            (sin * radii[n % 2], -cos * radii[n % 2])
        };
        (0..2 * points).map(corner).collect()
    };
    let turned = |corners: &[(f32, f32)], angle: f32| -> Vec<(f32, f32)> {
        let (sin, cos) = angle.sin_cos();
        corners.iter().map(|&(x, y)| (x * cos - y * sin, x * sin + y * cos)).collect()
    };
    let arm = [(-0.3, -0.3), (-0.3, -1.08), (0.3, -1.08)];
    let plus: Vec<_> = (0..4).flat_map(|n| turned(&arm, n as f32 * FRAC_PI_2)).collect();
    let triangle = [(0.0, -1.1), (1.05, 0.75), (-1.05, 0.75)];
    let bar = [(-1.05, -0.38), (1.05, -0.38), (1.05, 0.38), (-1.05, 0.38)];
    let hourglass = [(-0.9, -0.95), (0.9, -0.95), (-0.9, 0.95), (0.9, 0.95)];
    let corners = match shape {
        0 => return PathBuilder::from_circle(0.0, 0.0, 1.0),
        1 => turned(&plus, PI / 4.0),
        2 => triangle.to_vec(),
        3 => star(2, [1.18; 2], PI / 4.0),
        4 => star(5, [1.25, 0.55], 0.0),
        5 => bar.to_vec(),
        6 => star(2, [1.2, 0.85], 0.0),
        7 => plus,
        8 => turned(&triangle, PI),
        9 => turned(&bar, FRAC_PI_2),
        10 => hourglass.to_vec(),
        _ => turned(&hourglass, FRAC_PI_2),
    };
    let mut path = PathBuilder::new();
    path.move_to(corners[0].0, corners[0].1);
    corners[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
    path.close();
    path.finish()
}

#[test]
fn two_dozen_players_of_one_colour_can_be_told_apart() {
    let grey = crate::Color::from_rgb([90; 3]);
    for side in [9, 16, 24, 80] {
        let picture = |look: Look| if side < 17 { look.mark(side) } else { look.checker(side) };
        let pictures: Vec<_> =
            (0..24).map(|n| picture(Look::new(grey, n)).pixels().to_vec()).collect();
        for (index, picture) in pictures.iter().enumerate() {
            for other in &pictures[..index] {
                let differs = |(a, b): &(&[u8; 4], &[u8; 4])| {
                    a[0].abs_diff(b[0]) > 40 || a[3].abs_diff(b[3]) > 60
                };
                let changed = picture.iter().zip(other).filter(differs).count();
                assert!(changed * 100 >= picture.len(), "emblem {index} at {side} pixels");
            }
        }
    }
}
