//! An icon, a piece or a block as a widget, painted for the screen's own pixels.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use iced::advanced::image::{Handle, Image, Renderer as _};
use iced::advanced::widget::{Tree, Widget};
use iced::advanced::{Layout, layout, renderer};
use iced::{Element, Length, Rectangle, Renderer, Size, Theme, mouse};

use super::{Icon, Look, cell};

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
enum Motif {
    Icon(Icon),
    Piece(Look),
    Block,
}

pub(in crate::gui) struct Badge(Motif, u32);

impl Badge {
    pub(super) fn icon(icon: Icon, side: u32) -> Self {
        Self(Motif::Icon(icon), side)
    }

    pub(super) fn piece(look: Look, side: u32) -> Self {
        Self(Motif::Piece(look), side)
    }

    pub fn block(side: u32) -> Self {
        Self(Motif::Block, side)
    }
}

impl<Message> Widget<Message, Theme, Renderer> for Badge {
    fn size(&self) -> Size<Length> {
        Size::new(self.1.into(), self.1.into())
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, _: &layout::Limits) -> layout::Node {
        layout::Node::new(Size::new(self.1 as f32, self.1 as f32))
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        let (motif, side, density) = (self.0, self.1, density());
        let pixels = (side as f32 * density).round() as u32;
        let paint = || match motif {
            Motif::Icon(icon) => icon.sprite(pixels, style.text_color),
            Motif::Piece(look) => look.checker(pixels),
            Motif::Block => cell::block(pixels),
        };
        let handle = PAINTED.with_borrow_mut(|painted| {
            if painted.len() > MOST_KEPT {
                painted.clear();
            }
            let key = (motif, pixels, style.text_color.into_rgba8());
            painted.entry(key).or_insert_with(|| paint().handle()).clone()
        });
        let size = Size::new(pixels as f32, pixels as f32) / density;
        draw_sharp(renderer, Image::new(handle), Rectangle::new(layout.position(), size), density);
    }
}

impl<Message> From<Badge> for Element<'_, Message> {
    fn from(badge: Badge) -> Self {
        Self::new(badge)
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
