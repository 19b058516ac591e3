//! What iced lacks for a finger: telling a tap from a drag, and scrolling from anywhere in a list.

mod swipe;
mod taps;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::marker::PhantomData;

use iced::advanced::widget::{Operation, Tree, Widget, tree};
use iced::advanced::{Clipboard, Layout, Shell, layout, overlay, renderer};
use iced::mouse::{Cursor, Interaction};
use iced::{Element, Event, Length, Rectangle, Renderer, Size, Theme, Vector};

pub(super) use swipe::Swipe;
pub(super) use taps::Taps;

/// Stands between a widget and its events. It keeps its state from frame to frame.
pub(super) trait Filter: Default + 'static {
    fn update<Message>(&mut self, event: &Event, cursor: Cursor, content: &mut Content<Message>);

    /// Whether the widget may show its tooltips.
    fn allows_overlay(&self) -> bool {
        true
    }

    /// With another key than last time, the filter and the widget start afresh.
    fn around<'a, Message: 'a>(
        key: impl Hash,
        content: impl Into<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let key = BuildHasherDefault::<DefaultHasher>::new().hash_one(key);
        Element::new(Filtered::<Self, Message>(content.into(), key, PhantomData))
    }
}

/// The widget behind a [`Filter`], during one event.
pub(super) struct Content<'a, 'b, 'c, Message> {
    element: &'a mut Element<'b, Message>,
    tree: &'a mut Tree,
    layout: Layout<'a>,
    renderer: &'a Renderer,
    clipboard: &'a mut dyn Clipboard,
    shell: &'a mut Shell<'c, Message>,
    viewport: &'a Rectangle,
}

impl<Message> Content<'_, '_, '_, Message> {
    /// Each event has a shell of its own, so that one which is captured doesn't hide the next.
    fn send(&mut self, event: &Event, cursor: Cursor) {
        let Self { element, tree, layout, renderer, clipboard, viewport, .. } = self;
        let mut messages = Vec::new();
        let (widget, mut shell) = (element.as_widget_mut(), Shell::new(&mut messages));
        widget.update(tree, event, *layout, cursor, renderer, *clipboard, &mut shell, viewport);
        self.shell.merge(shell, |message| message);
    }

    fn operate(&mut self, operation: &mut dyn Operation) {
        self.element.as_widget_mut().operate(self.tree, self.layout, self.renderer, operation);
    }
}

struct Filtered<'a, F, Message>(Element<'a, Message>, u64, PhantomData<F>);

impl<F: Filter, Message> Widget<Message, Theme, Renderer> for Filtered<'_, F, Message> {
    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<F>()
    }

    fn state(&self) -> tree::State {
        tree::State::new((self.1, F::default()))
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.0)]
    }

    fn diff(&self, tree: &mut Tree) {
        match tree.state.downcast_ref::<(u64, F)>().0 == self.1 {
            true => tree.diff_children(&[&self.0]),
            false => (tree.state, tree.children) = (self.state(), self.children()),
        }
    }

    fn size(&self) -> Size<Length> {
        self.0.as_widget().size()
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        self.0.as_widget_mut().layout(&mut tree.children[0], renderer, limits)
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        cursor: Cursor,
        viewport: &Rectangle,
    ) {
        self.0.as_widget().draw(
            &tree.children[0],
            renderer,
            theme,
            style,
            layout,
            cursor,
            viewport,
        );
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        self.0.as_widget_mut().operate(&mut tree.children[0], layout, renderer, operation);
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        viewport: &Rectangle,
    ) {
        let (filter, element, tree) =
            (&mut tree.state.downcast_mut::<(u64, F)>().1, &mut self.0, &mut tree.children[0]);
        let mut content = Content { element, tree, layout, renderer, clipboard, shell, viewport };
        filter.update(event, cursor, &mut content);
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> Interaction {
        self.0.as_widget().mouse_interaction(&tree.children[0], layout, cursor, viewport, renderer)
    }

    fn overlay<'a>(
        &'a mut self,
        tree: &'a mut Tree,
        layout: Layout<'a>,
        renderer: &Renderer,
        viewport: &Rectangle,
        translation: Vector,
    ) -> Option<overlay::Element<'a, Message, Theme, Renderer>> {
        tree.state.downcast_ref::<(u64, F)>().1.allows_overlay().then_some(())?;
        self.0.as_widget_mut().overlay(
            &mut tree.children[0],
            layout,
            renderer,
            viewport,
            translation,
        )
    }
}
