//! Text on a still picture, in the window's font.

use iced::advanced::graphics::text::cosmic_text::{self, Buffer, Metrics, Shaping, SwashCache};
use iced::advanced::graphics::text::{font_system, to_attributes};
use iced::{Color, Point};
use tiny_skia::{Pixmap, Rect, Transform};

use super::plain;

pub(super) struct Lettering(SwashCache);

impl Lettering {
    pub fn new() -> Self {
        Self(SwashCache::new())
    }

    pub fn write(
        &mut self,
        picture: &mut Pixmap,
        text: &str,
        centre: Point,
        size: f32,
        ink: Color,
    ) {
        let Ok(mut fonts) = font_system().write() else { return };
        let (fonts, font) = (fonts.raw(), to_attributes(crate::gui::FONT));
        let mut line = Buffer::new(fonts, Metrics::new(size, size));
        line.set_text(fonts, text, &font, Shaping::Basic, None);
        let width = line.layout_runs().map(|run| run.line_w).sum::<f32>();
        let (left, top) = ((centre.x - width / 2.0).round(), (centre.y - size / 2.0).round());
        line.draw(fonts, &mut self.0, cosmic_text::Color(u32::MAX), |x, y, _, _, cover| {
            let paint = plain(ink.scale_alpha(f32::from(cover.a()) / 255.0));
            let pixel = Rect::from_xywh(left + x as f32, top + y as f32, 1.0, 1.0);
            pixel
                .filter(|_| cover.a() > 0)
                .inspect(|&it| picture.fill_rect(it, &paint, Transform::identity(), None));
        });
    }
}
