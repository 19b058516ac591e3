//! An icon, a piece or a block as a widget, painted for the screen's own pixels.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use iced::advanced::image::{Handle, Image, Renderer as _};
use iced::{Rectangle, Renderer, Size};

use super::{Icon, Look, cell};
use crate::gui::drawing::{Canvas, Drawing, Drawn};

const MOST_KEPT: usize = 2000;

/// With the side in pixels, and the colour.
type Key = (Motif, u32, [u8; 4]);

thread_local! {
    /// The screen's pixels to each unit of length, which iced doesn't tell a widget.
    static DENSITY: Cell<f32> = const { Cell::new(1.0) };
    static PAINTED: RefCell<HashMap<Key, Handle>> = RefCell::default();
}

pub(in crate::gui) fn set_density(density: f32) {
    DENSITY.set(density);
}

pub(in crate::gui) fn density() -> f32 {
    DENSITY.get()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::gui) enum Motif {
    Icon(Icon),
    Piece(Look),
    Block,
}

pub(in crate::gui) type Badge = Drawn<(Motif, u32)>;

impl<Message> Drawing<Message> for (Motif, u32) {
    type State = ();

    fn size(&self) -> Option<Size> {
        Some(Size::new(self.1 as f32, self.1 as f32))
    }

    fn draw(&self, (): &mut (), Canvas { renderer, bounds, ink, .. }: Canvas) {
        let (motif, density) = (self.0, density());
        let pixels = (self.1 as f32 * density).round() as u32;
        let paint = || match motif {
            Motif::Icon(icon) => icon.sprite(pixels, ink),
            Motif::Piece(look) => look.checker(pixels),
            Motif::Block => cell::block(pixels),
        };
        let handle = PAINTED.with_borrow_mut(|painted| {
            if painted.len() > MOST_KEPT {
                painted.clear();
            }
            let key = (motif, pixels, ink.into_rgba8());
            painted.entry(key).or_insert_with(|| paint().handle()).clone()
        });
        let size = Size::new(pixels as f32, pixels as f32) / density;
        draw_sharp(renderer, Image::new(handle), Rectangle::new(bounds.position(), size), density);
    }
}

/// Draws a picture on whole pixels.
pub(in crate::gui) fn draw_sharp(
    renderer: &mut Renderer,
    picture: Image,
    bounds: Rectangle,
    density: f32,
) {
    // The software renderer cuts a position down to whole pixels, even from 9.9999.
    let safe = |at: f32| ((at * density).round() + 0.02_f32.copysign(at)) / density;
    let bounds = Rectangle { x: safe(bounds.x), y: safe(bounds.y), ..bounds };
    renderer.draw_image(picture.snap(true), bounds, bounds.expand(1.0));
}
