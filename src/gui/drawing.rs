//! Widgets that paint themselves. iced's canvas would do, but it can't draw on whole pixels.

use std::cell::RefCell;

use iced::advanced::widget::{Tree, Widget, tree};
use iced::advanced::{Clipboard, Layout, Shell, layout, renderer};
use iced::mouse::{self, Cursor, Interaction};
use iced::time::Instant;
use iced::{Color, Element, Event, Fill, Length, Rectangle, Renderer, Shrink, Size, Theme};

use super::style::{Colors, colors};

/// What a widget with no children has to say for itself.
pub(super) trait Drawing<Message> {
    /// What it keeps from frame to frame.
    type State: Default + 'static;

    /// With none, it fills its room.
    fn size(&self) -> Option<Size> {
        None
    }

    fn draw(&self, state: &mut Self::State, canvas: Canvas);

    fn update(&mut self, _: &mut Self::State, _: Input, _: &mut Shell<Message>) {}

    fn pointer(&self, _: &Self::State, _bounds: Rectangle, _: Cursor) -> Interaction {
        Interaction::None
    }
}

pub(super) struct Canvas<'a> {
    pub renderer: &'a mut Renderer,
    pub bounds: Rectangle,
    pub colors: Colors,
    /// The colour of the text round it.
    pub ink: Color,
}

#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub event: &'a Event,
    pub bounds: Rectangle,
    pub cursor: Cursor,
}

impl Input<'_> {
    /// Whether the left button or a finger has gone down.
    pub fn is_press(self) -> bool {
        matches!(
            self.event,
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))
                | Event::Touch(iced::touch::Event::FingerPressed { .. })
        )
    }

    /// Whether the left button has gone down or a finger has tapped, which a drag never does.
    pub fn is_tap(self) -> bool {
        matches!(
            self.event,
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))
                | Event::Touch(iced::touch::Event::FingerLifted { .. })
        )
    }

    /// The time, if a frame is about to be drawn.
    pub fn frame(self) -> Option<Instant> {
        let &Event::Window(iced::window::Event::RedrawRequested(now)) = self.event else {
            return None;
        };
        Some(now)
    }
}

/// Makes an iced widget of a [`Drawing`].
pub(super) struct Drawn<T>(pub T);

impl<Message, T: Drawing<Message>> Widget<Message, Theme, Renderer> for Drawn<T> {
    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<RefCell<T::State>>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(RefCell::<T::State>::default())
    }

    fn size(&self) -> Size<Length> {
        self.0.size().map_or(Size::new(Fill, Fill), |_| Size::new(Shrink, Shrink))
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        self.0.size().map_or_else(|| layout::atomic(limits, Fill, Fill), layout::Node::new)
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        _: Cursor,
        _: &Rectangle,
    ) {
        let (bounds, colors, ink) = (layout.bounds(), colors(theme), style.text_color);
        self.0.draw(&mut state(tree).borrow_mut(), Canvas { renderer, bounds, colors, ink });
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        let input = Input { event, bounds: layout.bounds(), cursor };
        self.0.update(&mut state(tree).borrow_mut(), input, shell);
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: Cursor,
        _: &Rectangle,
        _: &Renderer,
    ) -> Interaction {
        self.0.pointer(&state(tree).borrow(), layout.bounds(), cursor)
    }
}

fn state<State: 'static>(tree: &Tree) -> &RefCell<State> {
    tree.state.downcast_ref()
}

impl<'a, Message, T: Drawing<Message> + 'a> From<Drawn<T>> for Element<'a, Message> {
    fn from(drawn: Drawn<T>) -> Self {
        Self::new(drawn)
    }
}
