//! The tiny-skia crate, with a quicker way to clip and to copy. iced clips through a mask as large
//! as the screen, which it clears for each layer of each damaged area, and sends every picture and
//! letter through a general shader. On a phone's screen that takes over 100 ms a frame.

use std::ops::{Deref, Range};

pub use real::*;

/// A mask that only notes a shape which isn't anti-aliased, since iced's are all rectangles to clip to.
pub struct Mask {
    real: real::Mask,
    clip: Option<IntRect>,
}

pub struct PixmapMut<'a>(real::PixmapMut<'a>);

/// With the one radius that this version has.
pub enum RadialGradient {}

impl RadialGradient {
    #[expect(clippy::new_ret_no_self, reason = "the real crate's does so")]
    pub fn new(
        start: Point,
        end: Point,
        radius: f32,
        stops: Vec<GradientStop>,
        spread: SpreadMode,
        by: Transform,
    ) -> Option<Shader<'static>> {
        real::RadialGradient::new(start, 0.0, end, radius, stops, spread, by)
    }
}

impl Mask {
    pub fn new(width: u32, height: u32) -> Option<Self> {
        Some(Self { real: real::Mask::new(width, height)?, clip: None })
    }

    pub fn clear(&mut self) {
        self.clip = None;
    }

    pub fn fill_path(&mut self, path: &Path, rule: FillRule, anti_alias: bool, by: Transform) {
        if anti_alias {
            return self.real.fill_path(path, rule, anti_alias, by);
        }
        let round =
            |it: Rect| [it.left(), it.top(), it.right(), it.bottom()].map(|at| at.round() as i32);
        let edges = path.bounds().transform(by).map(round);
        self.clip = edges
            .and_then(|[left, top, right, bottom]| IntRect::from_ltrb(left, top, right, bottom));
    }
}

impl Deref for Mask {
    type Target = real::Mask;

    fn deref(&self) -> &real::Mask {
        &self.real
    }
}

impl<'a> PixmapMut<'a> {
    pub fn from_bytes(data: &'a mut [u8], width: u32, height: u32) -> Option<Self> {
        real::PixmapMut::from_bytes(data, width, height).map(Self)
    }

    pub fn fill_path(
        &mut self,
        path: &Path,
        paint: &Paint,
        rule: FillRule,
        by: Transform,
        mask: Option<&Mask>,
    ) {
        self.clipped(path.bounds(), by, mask, |pixels, by| {
            pixels.fill_path(path, paint, rule, by, None)
        });
    }

    pub fn stroke_path(
        &mut self,
        path: &Path,
        paint: &Paint,
        pen: &Stroke,
        by: Transform,
        mask: Option<&Mask>,
    ) {
        let reach = pen.width * pen.miter_limit.max(1.0);
        let bounds = path.bounds().outset(reach, reach).unwrap_or(path.bounds());
        self.clipped(bounds, by, mask, |pixels, by| pixels.stroke_path(path, paint, pen, by, None));
    }

    pub fn draw_pixmap(
        &mut self,
        x: i32,
        y: i32,
        picture: PixmapRef,
        paint: &PixmapPaint,
        by: Transform,
        mask: Option<&Mask>,
    ) {
        let Some(place) = IntRect::from_xywh(x, y, picture.width(), picture.height()) else {
            return;
        };
        let is_near = |a: f32, b: f32| (a - b).abs() < 1e-5;
        let is_unmoved =
            is_near(by.sx, 1.0) && is_near(by.sy, 1.0) && !by.has_skew() && !by.has_translate();
        if !is_unmoved || paint.blend_mode != BlendMode::SourceOver {
            let draw = |pixels: &mut real::PixmapMut, by| {
                pixels.draw_pixmap(x, y, picture, paint, by, None)
            };
            return self.clipped(place.to_rect(), by, mask, draw);
        }
        let Some(area) = self.visible(place, mask) else { return };
        let Some(own_area) = area.translate(-x, -y) else { return };
        let opacity = (paint.opacity.clamp(0.0, 1.0) * 255.0).round() as u32;
        for (to, from) in rows(area, self.0.width()).zip(rows(own_area, picture.width())) {
            let (to, from) =
                (self.0.data_mut()[to].as_chunks_mut().0, picture.data()[from].as_chunks().0);
            for (under, &over) in to.iter_mut().zip(from) {
                *under = blend(over, *under, opacity);
            }
        }
    }

    fn visible(&self, area: IntRect, mask: Option<&Mask>) -> Option<IntRect> {
        let area = area.intersect(&IntRect::from_xywh(0, 0, self.0.width(), self.0.height())?)?;
        mask.map_or(Some(area), |mask| area.intersect(&mask.clip?))
    }

    /// Clips by drawing on a copy of the part that may change.
    fn clipped(
        &mut self,
        bounds: Rect,
        by: Transform,
        mask: Option<&Mask>,
        draw: impl FnOnce(&mut real::PixmapMut, Transform),
    ) {
        if mask.is_none() {
            return draw(&mut self.0, by);
        }
        let reach = bounds.transform(by).and_then(|it| it.outset(1.0, 1.0)?.round_out());
        let Some(area) = reach.and_then(|reach| self.visible(reach, mask)) else { return };
        let (width, row) = (self.0.width(), 4 * area.width() as usize);
        let mut copy = Vec::with_capacity(row * area.height() as usize);
        rows(area, width).for_each(|bytes| copy.extend_from_slice(&self.0.data_mut()[bytes]));
        if let Some(mut part) = real::PixmapMut::from_bytes(&mut copy, area.width(), area.height())
        {
            draw(&mut part, by.post_translate(-area.x() as f32, -area.y() as f32));
        }
        for (bytes, drawn) in rows(area, width).zip(copy.chunks(row)) {
            self.0.data_mut()[bytes].copy_from_slice(drawn);
        }
    }
}

/// The bytes of each row of an area, in a picture of this width.
fn rows(area: IntRect, width: u32) -> impl Iterator<Item = Range<usize>> {
    let start = move |row: i32| 4 * (row as usize * width as usize + area.x() as usize);
    (area.top()..area.bottom()).map(move |row| start(row)..start(row) + 4 * area.width() as usize)
}

/// One premultiplied pixel over another.
fn blend(over: [u8; 4], under: [u8; 4], opacity: u32) -> [u8; 4] {
    let scaled = |part: u8, by: u32| ((u32::from(part) * by + 127) / 255) as u8;
    match scaled(over[3], opacity) {
        0 => under,
        255 => over,
        alpha => std::array::from_fn(|at| {
            scaled(over[at], opacity).saturating_add(scaled(under[at], 255 - u32::from(alpha)))
        }),
    }
}

#[test]
fn it_paints_what_the_real_crate_does() {
    let mut picture = Pixmap::new(24, 24).unwrap();
    let (mut paint, disc) = (Paint::default(), PathBuilder::from_circle(12.0, 12.0, 11.0).unwrap());
    paint.set_color_rgba8(200, 40, 90, 255);
    picture.fill_path(&disc, &paint, FillRule::Winding, Transform::identity(), None);
    macro_rules! scene {
        ($pixmap:ty, $mask:ty) => {{
            let mut bytes = [20, 120, 220, 255].repeat(64 * 64);
            let mut pixels = <$pixmap>::from_bytes(&mut bytes, 64, 64).unwrap();
            let (mut mask, same) = (<$mask>::new(64, 64).unwrap(), Transform::identity());
            let clip = PathBuilder::from_rect(Rect::from_ltrb(5.2, 7.7, 55.0, 80.0).unwrap());
            mask.fill_path(&clip, FillRule::EvenOdd, false, same);
            let (faint, mask) = (PixmapPaint { opacity: 0.4, ..Default::default() }, Some(&mask));
            pixels.draw_pixmap(-4, -3, picture.as_ref(), &faint, same, mask);
            pixels.draw_pixmap(45, 50, picture.as_ref(), &Default::default(), same, None);
            pixels.draw_pixmap(
                20,
                0,
                picture.as_ref(),
                &faint,
                Transform::from_scale(2.0, 2.0),
                mask,
            );
            let bar = PathBuilder::from_rect(Rect::from_ltrb(0.5, 30.0, 30.5, 40.5).unwrap());
            pixels.fill_path(&bar, &paint, FillRule::Winding, same, mask);
            let pen = Stroke { width: 3.0, ..Default::default() };
            pixels.stroke_path(&bar, &paint, &pen, Transform::from_translate(0.0, 16.0), mask);
            bytes
        }};
    }
    let (own, expected) = (scene!(PixmapMut, Mask), scene!(real::PixmapMut, real::Mask));
    assert_eq!(own.iter().zip(&expected).position(|(a, b)| a.abs_diff(*b) > 2), None);
    assert!(own.chunks(4).filter(|pixel| pixel[0] > 60).count() > 1000);
}
