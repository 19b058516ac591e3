//! The board in small, with the part in view outlined.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use iced::advanced::widget::{Tree, Widget, tree};
use iced::advanced::{Clipboard, Layout, Shell, layout, renderer};
use iced::{
    Color, Element, Event, Fill, Length, Rectangle, Renderer, Size, Theme, border, mouse, touch,
};

use super::painter::{Cache, Painter};
use super::seams::Edge;
use super::tiles::Content;
use super::{Camera, Gesture, Grid, Scene, Shift};
use crate::gui::style::colors;
use crate::rules::{Placement, Rules};

const MARGIN: f32 = 4.0;
const STRIP_COLUMNS: RangeInclusive<usize> = 33..=200;

pub(in crate::gui) struct Minimap<'a>(pub Scene<'a>);

#[derive(Default)]
struct State {
    cache: RefCell<Cache>,
    is_held: bool,
}

impl Minimap<'_> {
    /// On a wide rack the play spreads sideways, so its map is a strip of every column's pile.
    pub fn is_strip(rules: Rules) -> bool {
        let is_wide =
            Camera::whole(rules, 1.0).is_large() && STRIP_COLUMNS.contains(&rules.width());
        is_wide && rules.placement() == Placement::Gravity
    }

    fn grid(&self, layout: Layout<'_>) -> Grid {
        let (rules, room) = (self.0.subject.rules(), layout.bounds().shrink(MARGIN));
        match Self::is_strip(rules) {
            true => self.0.camera.across(room.size()).grid(room),
            false => Camera::whole(rules, self.0.camera.scale).grid(room),
        }
    }
}

impl Widget<Gesture, Theme, Renderer> for Minimap<'_> {
    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn size(&self) -> Size<Length> {
        Size::new(Fill, Fill)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, Fill, Fill)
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
        let (scene, grid, colors) = (&self.0, self.grid(layout), colors(theme));
        let cache = &mut tree.state.downcast_ref::<State>().cache.borrow_mut();
        let mut painter = Painter::new(renderer, cache, grid, colors, scene);
        let content = Content { is_map: true, ..scene.content(colors, false) };
        painter.layer(grid.window, |painter| painter.cells(content));
        painter.layer(layout.bounds(), |painter| {
            let rim = border::rounded(2).color(painter.finish.face).width(1.5);
            painter.fill(grid.window.expand(1.5), Color::TRANSPARENT, rim);
            for edge in Edge::joined(scene.subject.rules()) {
                painter.fill(edge.strip(grid.window, 3.0), colors.accent, border::rounded(0));
            }
            let Grid { area, window, pitch, .. } = scene.camera.view();
            let shrunk = Rectangle { x: window.x - area.x, y: window.y - area.y, ..window }
                * (grid.pitch / pitch);
            let in_view =
                Rectangle { x: grid.area.x + shrunk.x, y: grid.area.y + shrunk.y, ..shrunk };
            let in_view = in_view.intersection(&grid.window).unwrap_or(in_view);
            // Two colours, so that it shows on empty cells and on pieces.
            for (reach, color) in [(1.5, colors.card), (3.0, colors.accent)] {
                let outline = border::rounded(reach).color(color).width(1.5);
                painter.fill(in_view.expand(reach), Color::TRANSPARENT, outline);
            }
            let threats = scene.marks.threats.iter().filter(|threat| threat.is_playable());
            let threats = threats.map(|threat| (threat.cell(), Color::TRANSPARENT, colors.bad));
            let latest = scene
                .latest()
                .map(|(cell, by)| (cell, scene.looks[by.index()].color(), colors.ink));
            for (cell, fill, edge) in latest.chain(threats) {
                painter.fill(grid.around(cell, 3.5), fill, border::rounded(4).color(edge).width(1));
            }
        });
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, Gesture>,
        _: &Rectangle,
    ) {
        let state = tree.state.downcast_mut::<State>();
        match event {
            Event::Mouse(mouse::Event::ButtonPressed(_))
            | Event::Touch(touch::Event::FingerPressed { .. }) => {
                state.is_held = cursor.is_over(layout.bounds());
            }
            Event::Mouse(mouse::Event::CursorMoved { .. })
            | Event::Touch(touch::Event::FingerMoved { .. }) => {}
            Event::Mouse(mouse::Event::ButtonReleased(_)) | Event::Touch(_) => {
                state.is_held = false
            }
            _ => return,
        }
        if let Some(at) = cursor.position().filter(|_| state.is_held) {
            let (mut place, view) = (self.grid(layout).place_of(at), self.0.camera.view());
            if Self::is_strip(self.0.subject.rules()) {
                place.y = view.place_of(view.window.center()).y;
            }
            shell.publish(Gesture::Shifted(Shift::Centre(place)));
        }
    }
}

impl<'a> From<Minimap<'a>> for Element<'a, Gesture> {
    fn from(minimap: Minimap<'a>) -> Self {
        Self::new(minimap)
    }
}
