//! The icons: lines on a grid of 24, written as SVG paths.

use iced::Color;
use kurbo::{BezPath, PathEl};
use tiny_skia::{LineCap, LineJoin, PathBuilder, Stroke, Transform};

use super::sprite::{Sprite, plain};
use super::{Badge, Motif};
use crate::gui::drawing::Drawn;

const GRID: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::gui) struct Icon(&'static str);

impl Icon {
    pub const AGAIN: Self = Self("M19.5 13A7.5 7.5 0 1 1 17 6.6L20 9.5M20.5 4.5V9.5H15.5");
    pub const BACK: Self = Self("M14.5 6L8.5 12L14.5 18");
    pub const BELL: Self = Self("M4.5 17H19.5L17.5 14V10A5.5 5.5 0 0 0 6.5 10V14ZM10.5 20H13.5");
    pub const BIN: Self =
        Self("M4.5 7H19.5M9.5 7V4H14.5V7M6.5 7L7.5 20H16.5L17.5 7M10.5 11V16M13.5 11V16");
    pub const BOOK: Self =
        Self("M12 7.5Q8 4.5 3.5 5.5V18Q8 17 12 20Q16 17 20.5 18V5.5Q16 4.5 12 7.5V20");
    pub const BRANCH: Self = Self("M7 21V4M4 7L7 4L10 7M7 17C7 12 17 14 17 8V6M14 9L17 6L20 9");
    pub const BULB: Self = Self(
        "M9.2 16C9.2 13.5 6.3 12.6 6.3 9.2A5.7 5.7 0 0 1 17.7 9.2C17.7 12.6 14.8 13.5 14.8 16ZM10 20H14",
    );
    pub const CLOSE: Self = Self("M6.5 6.5L17.5 17.5M17.5 6.5L6.5 17.5");
    pub const COPY: Self = Self("M9 9H20V20H9ZM5.5 15H4V4H15V5.5");
    pub const DOWN: Self = Self("M12 5V19M6.5 13.5L12 19L17.5 13.5");
    pub const EQUAL: Self = Self("M6 9H18M6 15H18");
    pub const ERASER: Self = Self("M8 19L4 15L14 5L20 11L12 19ZM9 10L15 16M12 19H20");
    pub const EYE: Self = Self(
        "M2.5 12Q12 0 21.5 12Q12 24 2.5 12ZM9.8 12A2.2 2.2 0 0 0 14.2 12A2.2 2.2 0 0 0 9.8 12",
    );
    pub const FAST: Self = Self("M4 6.5L11 12L4 17.5ZM13 6.5L20 12L13 17.5Z");
    pub const FIRST: Self = Self("M17 6L11 12L17 18M7 6V18");
    pub const FIT: Self = Self("M4 9V4H9M15 4H20V9M20 15V20H15M9 20H4V15");
    pub const FLAG: Self = Self("M6 21V4H19L15.5 8.5L19 13H6");
    pub const FOLDER: Self = Self("M3.5 19V5.5H9.5L11.5 8H20.5V19Z");
    pub const FORWARD: Self = Self("M9.5 6L15.5 12L9.5 18");
    pub const GAUGE: Self = Self("M6 19V13M12 19V5M18 19V9.5");
    pub const GRAPH: Self = Self("M4 4V20H20M7.5 15L11.5 10L14.5 13L19.5 6.5");
    pub const HASH: Self = Self("M10 4.5L8 19.5M16 4.5L14 19.5M5.5 9H19.5M4.5 15H18.5");
    pub const HELP: Self = Self("M8.3 8.5A3.7 3.7 0 1 1 13.8 11.7Q12 12.7 12 15M12 19.2V19.3");
    pub const HISTORY: Self =
        Self("M3.5 12A8.5 8.5 0 0 0 20.5 12A8.5 8.5 0 0 0 3.5 12M12 7.5V12L15 14");
    pub const LAST: Self = Self("M7 6L13 12L7 18M17 6V18");
    pub const LINK: Self = Self(
        "M9.5 14.5L14.5 9.5M11 7L13 5A4.2 4.2 0 0 1 19 11L17 13M13 17L11 19A4.2 4.2 0 0 1 5 13L7 11",
    );
    pub const LIST: Self = Self("M9 6.5H20M9 12H20M9 17.5H20M4.5 6.5H4.6M4.5 12H4.6M4.5 17.5H4.6");
    pub const MENU: Self = Self("M4.5 6.5H19.5M4.5 12H19.5M4.5 17.5H19.5");
    pub const MINUS: Self = Self("M6 12H18");
    pub const MOON: Self = Self("M11 4A8 8 0 1 0 20 13.5A6.6 6.6 0 0 1 11 4Z");
    pub const MOTION: Self =
        Self("M7.5 15.5A4.5 4.5 0 0 0 16.5 15.5A4.5 4.5 0 0 0 7.5 15.5M8 5V8M12 3.5V7M16 5V8");
    pub const PAUSE: Self = Self("M8.5 6V18M15.5 6V18");
    pub const PENCIL: Self = Self("M4.5 19.5L5.5 14.5L15.5 4.5L19.5 8.5L9.5 18.5ZM13 7L17 11");
    pub const PEOPLE: Self = Self(
        "M6 8.5A3 3 0 0 0 12 8.5A3 3 0 0 0 6 8.5M3 19.5A6 5 0 0 1 15 19.5M15.5 5.7A3 3 0 0 1 15.5 11.3M17.5 15Q21 16 21 19.5",
    );
    pub const PICTURE: Self =
        Self("M3.5 5H20.5V19H3.5ZM4 17L9.5 11.5L14 16L16.5 13.5L20 17M15.5 9H15.6");
    pub const PLAY: Self = Self("M8 5L19 12L8 19Z");
    pub const PLUS: Self = Self("M12 5.5V18.5M5.5 12H18.5");
    pub const PUZZLE: Self =
        Self("M4.5 8H8.6A2.7 2.7 0 1 1 12.4 8H16.5V12.1A2.7 2.7 0 1 1 16.5 15.9V20H4.5Z");
    pub const REDO: Self = Self("M15.5 5L20 9.5L15.5 14M20 9.5H9A4.8 4.8 0 0 0 9 19H13");
    pub const SAVE: Self = Self("M12 4V15M7.5 10.5L12 15L16.5 10.5M4.5 16V20H19.5V16");
    pub const SHARE: Self = Self("M12 15V4M8 7.5L12 3.5L16 7.5M7.5 11H5V20H19V11H16.5");
    pub const SLIDERS: Self = Self("M4 7.5H20M4 16.5H20M9 4.5V10.5M15 13.5V19.5");
    pub const SWAP: Self = Self("M5 8H19M15.5 4.5L19 8L15.5 11.5M19 16H5M8.5 12.5L5 16L8.5 19.5");
    pub const UNDO: Self = Self("M8.5 5L4 9.5L8.5 14M4 9.5H15A4.8 4.8 0 0 1 15 19H11");
    pub const UP: Self = Self("M12 19V5M6.5 10.5L12 5L17.5 10.5");

    /// In the colour of the text round it.
    pub fn sized(self, side: u32) -> Badge {
        Drawn((Motif::Icon(self), side))
    }

    pub(super) fn sprite(self, side: u32, color: Color) -> Sprite {
        let (mut path, mut sprite) = (PathBuilder::new(), Sprite::new(side, Color::TRANSPARENT));
        for element in BezPath::from_svg(self.0).unwrap_or_default() {
            match element {
                PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
                PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
                PathEl::QuadTo(a, to) => {
                    path.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32)
                }
                PathEl::CurveTo(a, b, to) => {
                    let [a, b, to] = [a, b, to].map(|point| (point.x as f32, point.y as f32));
                    path.cubic_to(a.0, a.1, b.0, b.1, to.0, to.1);
                }
                PathEl::ClosePath => path.close(),
            }
        }
        let (paint, scale) = (plain(color), side as f32 / GRID);
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let pen = Stroke { width: 2.0, line_cap, line_join, ..Stroke::default() };
        if let Some(path) = path.finish() {
            sprite.0.stroke_path(&path, &paint, &pen, Transform::from_scale(scale, scale), None);
        }
        sprite
    }
}
