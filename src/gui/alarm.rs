//! A widget with no size that sends a message at a set time. Without one, nothing wakes the window.

use iced::advanced::widget::{Tree, Widget};
use iced::advanced::{Clipboard, Layout, Shell, layout, renderer};
use iced::time::Instant;
use iced::{Element, Event, Length, Rectangle, Renderer, Shrink, Size, Theme, mouse, window};

pub(super) struct Alarm<Message>(pub Option<(Instant, Message)>);

impl<Message> Widget<Message, Theme, Renderer> for Alarm<Message> {
    fn size(&self) -> Size<Length> {
        Size::new(Shrink, Shrink)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, _: &layout::Limits) -> layout::Node {
        layout::Node::default()
    }

    fn draw(
        &self,
        _: &Tree,
        _: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        _: Layout<'_>,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
    }

    fn update(
        &mut self,
        _: &mut Tree,
        event: &Event,
        _: Layout<'_>,
        _: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        let &Event::Window(window::Event::RedrawRequested(now)) = event else { return };
        if let Some((_, message)) = self.0.take_if(|(due, _)| *due <= now) {
            shell.publish(message);
        } else if let Some((due, _)) = self.0 {
            shell.request_redraw_at(due);
        }
    }
}

impl<'a, Message: 'a> From<Alarm<Message>> for Element<'a, Message> {
    fn from(alarm: Alarm<Message>) -> Self {
        Self::new(alarm)
    }
}
