//! Three dots that take turns to light up while a computer thinks.

use std::time::Duration;

use iced::advanced::widget::{Tree, Widget, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, layout, renderer};
use iced::{Element, Event, Length, Rectangle, Renderer, Size, Theme, border, mouse, window};

use super::style::colors;

const DOT: f32 = 6.0;
const SIZE: Size = Size::new(5.0 * DOT, DOT);
const BEAT: Duration = Duration::from_millis(250);

pub(super) struct Spinner {
    pub is_animated: bool,
}

#[derive(Default)]
struct State {
    lit: usize,
    next_beat: Option<iced::time::Instant>,
}

impl<Message> Widget<Message, Theme, Renderer> for Spinner {
    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn size(&self) -> Size<Length> {
        Size::new(SIZE.width.into(), SIZE.height.into())
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, _: &layout::Limits) -> layout::Node {
        layout::Node::new(SIZE)
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        for dot in 0..3 {
            let x = layout.bounds().x + 2.0 * DOT * dot as f32;
            let bounds = Rectangle { x, width: DOT, ..layout.bounds() };
            let is_lit = !self.is_animated || dot == tree.state.downcast_ref::<State>().lit;
            let color = colors(theme).accent.scale_alpha(if is_lit { 1.0 } else { 0.3 });
            let border = border::rounded(DOT);
            renderer.fill_quad(renderer::Quad { bounds, border, ..Default::default() }, color);
        }
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        _: Layout<'_>,
        _: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        if let (&Event::Window(window::Event::RedrawRequested(now)), true) =
            (event, self.is_animated)
        {
            let state = tree.state.downcast_mut::<State>();
            if state.next_beat.take_if(|beat| *beat <= now).is_some() {
                state.lit = (state.lit + 1) % 3;
            }
            shell.request_redraw_at(*state.next_beat.get_or_insert(now + BEAT));
        }
    }
}

impl<Message> From<Spinner> for Element<'_, Message> {
    fn from(spinner: Spinner) -> Self {
        Self::new(spinner)
    }
}
