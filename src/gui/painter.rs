//! Discs, rings and labels on a grid.

use iced::advanced::text::{self, Renderer as _};
use iced::advanced::{Renderer as _, renderer};
use iced::border::{self, Radius};
use iced::{Border, Color, Point, Rectangle, Renderer, Size, alignment};

use super::grid::Grid;
use super::style::{Colors, ink_on};
use crate::rules::{Cell, PlayerId};

/// Below this cell size, shapes take the place of the players' numbers.
const SMALLEST_NUMBERED: f32 = 18.0;

/// A piece's corners: a circle, a square, two leaves, and then the other mixes of round and sharp.
pub(super) fn shape(player: PlayerId, side: f32) -> Radius {
    const SHARP_CORNERS: [u8; 16] = [0, 15, 5, 10, 12, 3, 9, 6, 1, 2, 4, 8, 7, 11, 13, 14];
    let sharp = SHARP_CORNERS[player.index() % SHARP_CORNERS.len()];
    let corner = |bit: u8| if sharp & bit == 0 { side / 2.0 } else { 0.0 };
    Radius {
        top_left: corner(1),
        top_right: corner(2),
        bottom_right: corner(4),
        bottom_left: corner(8),
    }
}

pub(super) struct Painter<'a> {
    pub renderer: &'a mut Renderer,
    pub grid: Grid,
    pub colors: Colors,
}

impl Painter<'_> {
    pub fn disc(&self, cell: Cell) -> Rectangle {
        let square = self.grid.square(cell);
        let side = (self.grid.pitch * 0.84).max(2.0);
        Rectangle::new(square.center(), Size::ZERO).expand(side / 2.0)
    }

    pub fn fill(&mut self, bounds: Rectangle, color: Color, border: Border) {
        self.renderer
            .fill_quad(renderer::Quad { bounds, border, snap: false, ..Default::default() }, color);
    }

    pub fn ring(&mut self, cell: Cell, color: Color, width: f32) {
        // Close up, a ring would hide a tiny piece's colour.
        let gap = (6.0 - self.grid.pitch).max(0.0);
        let bounds = self.disc(cell).expand(width + gap);
        self.fill(
            bounds,
            Color::TRANSPARENT,
            border::rounded(bounds.width).color(color).width(width),
        );
    }

    pub fn piece(&mut self, cell: Cell, player: PlayerId, color: Color) {
        let disc = self.disc(cell);
        if self.grid.pitch < SMALLEST_NUMBERED {
            return self.fill(disc, color, border::rounded(shape(player, disc.width)));
        }
        self.fill(disc, color, border::rounded(disc.width));
        let size = (disc.width * 0.36).max(10.0).round();
        self.label(player, disc.center(), size, ink_on(color).scale_alpha(0.85));
    }

    pub fn label(&mut self, content: impl ToString, centre: Point, size: f32, color: Color) {
        let area = Rectangle::new(centre, Size::ZERO).expand([size, size * 1.5]);
        let text = text::Text {
            content: content.to_string(),
            bounds: area.size(),
            size: size.into(),
            line_height: text::LineHeight::default(),
            font: self.renderer.default_font(),
            align_x: text::Alignment::Center,
            align_y: alignment::Vertical::Center,
            shaping: text::Shaping::Basic,
            wrapping: text::Wrapping::None,
        };
        self.renderer.fill_text(text, centre, color, area);
    }
}
