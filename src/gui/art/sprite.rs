//! Small square pictures, and the shapes that they are made of.

use iced::Color;
use iced::widget::image::Handle;
use tiny_skia::{
    BlendMode, FillRule, GradientStop, LinearGradient, Paint, Path, PathBuilder, Pixmap, Point,
    RadialGradient, Rect, Shader, SpreadMode, Transform,
};

/// It is painted in units of its side, from its middle.
#[derive(Clone)]
pub(in crate::gui) struct Sprite(pub Pixmap);

/// What a shape is filled with.
#[derive(Clone, Copy)]
pub(super) enum Fill {
    Plain(Color),
    /// From the top of the shape to its bottom.
    Shaded(Color, Color),
    /// From where the light falls on a dome to its far edge.
    Domed([Color; 3]),
    CutOut,
}

impl Sprite {
    pub fn new(side: u32, background: Color) -> Self {
        let side = side.clamp(1, 4096);
        let mut pixmap = Pixmap::new(side, side).expect("the side is in range");
        pixmap.fill(skia_color(background));
        Self(pixmap)
    }

    pub(super) fn disc(&mut self, radius: f32, lowered: f32, fill: Fill) {
        self.shape(&PathBuilder::from_circle(0.0, lowered / radius, 1.0), radius, fill);
    }

    pub(super) fn rectangle(&mut self, [left, top, right, bottom]: [f32; 4], color: Color) {
        let path = Rect::from_ltrb(left, top, right, bottom).map(PathBuilder::from_rect);
        self.shape(&path, 1.0, Fill::Plain(color));
    }

    /// The path reaches about one unit from the origin, and is scaled to `size`.
    pub(super) fn shape(&mut self, path: &Option<Path>, size: f32, fill: Fill) {
        let Some(path) = path else { return };
        let side = self.0.width() as f32;
        let place = Transform::from_row(side * size, 0.0, 0.0, side * size, side / 2.0, side / 2.0);
        self.0.fill_path(path, &fill.paint(), FillRule::Winding, place, None);
    }

    pub fn cover_with(mut self, top: &Self) -> Self {
        self.0.draw_pixmap(0, 0, top.0.as_ref(), &Default::default(), Transform::identity(), None);
        self
    }

    pub(super) fn faded(mut self) -> Self {
        self.0.data_mut().iter_mut().for_each(|part| *part = (f32::from(*part) * 0.75) as u8);
        self
    }

    /// Red, green, blue and alpha, premultiplied, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.0.data().as_chunks().0
    }

    pub fn handle(&self) -> Handle {
        handle_of(&self.0)
    }
}

impl Fill {
    fn paint(self) -> Paint<'static> {
        let stops = |colors: &[Color]| {
            let at = |index: usize| index as f32 / (colors.len() - 1) as f32;
            (colors.iter().enumerate())
                .map(|(index, &color)| GradientStop::new(at(index), skia_color(color)))
                .collect()
        };
        let (spread, still) = (SpreadMode::Pad, Transform::identity());
        let shader = match self {
            Self::Plain(color) => Some(Shader::SolidColor(skia_color(color))),
            Self::Shaded(top, bottom) => {
                let (from, to) = (Point::from_xy(0.0, -1.0), Point::from_xy(0.0, 1.0));
                LinearGradient::new(from, to, stops(&[top, bottom]), spread, still)
            }
            Self::Domed(colors) => {
                let light = Point::from_xy(-0.35, -0.45);
                RadialGradient::new(light, light, 1.55, stops(&colors), spread, still)
            }
            Self::CutOut => {
                return Paint { blend_mode: BlendMode::DestinationOut, ..Paint::default() };
            }
        };
        shader.map_or_else(Paint::default, |shader| Paint { shader, ..Paint::default() })
    }
}

pub(in crate::gui) fn plain(color: Color) -> Paint<'static> {
    Fill::Plain(color).paint()
}

pub(super) fn pixels_of(pixmap: &Pixmap) -> Vec<[u8; 4]> {
    let plain = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    plain.map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]).collect()
}

pub(in crate::gui) fn handle_of(pixmap: &Pixmap) -> Handle {
    Handle::from_rgba(pixmap.width(), pixmap.height(), pixels_of(pixmap).into_flattened())
}

fn skia_color(color: Color) -> tiny_skia::Color {
    let [red, green, blue, alpha] = color.into_rgba8();
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}
