//! The board in small, with the part in view outlined.

use std::ops::RangeInclusive;

use iced::advanced::Shell;
use iced::{Color, Element, Event, Rectangle, border, mouse, touch};

use super::painter::{Cache, Painter};
use super::seams::Edge;
use super::tiles::Content;
use super::{Camera, Gesture, Grid, Scene, Shift};
use crate::gui::drawing::{Canvas, Drawing, Drawn, Input};
use crate::{Placement, Rules};

const MARGIN: f32 = 4.0;
const STRIP_COLUMNS: RangeInclusive<usize> = 33..=200;

pub(in crate::gui) struct Minimap<'a>(pub Scene<'a>);

#[derive(Default)]
pub(in crate::gui) struct State {
    cache: Cache,
    is_held: bool,
}

impl<'a> Minimap<'a> {
    pub fn view<Message: 'a>(self, on_gesture: fn(Gesture) -> Message) -> Element<'a, Message> {
        Element::new(Drawn(self)).map(on_gesture)
    }

    /// On a wide rack the play spreads sideways, so its map is a strip of every column's pile.
    pub fn is_strip(rules: Rules) -> bool {
        let is_wide =
            Camera::whole(rules, 1.0).is_large() && STRIP_COLUMNS.contains(&rules.width());
        is_wide && rules.placement() == Placement::Gravity
    }

    fn grid(&self, bounds: Rectangle) -> Grid {
        let (rules, room) = (self.0.subject.rules(), bounds.shrink(MARGIN));
        match Self::is_strip(rules) {
            true => self.0.camera.across(room.size()).grid(room),
            false => Camera::whole(rules, self.0.camera.scale).grid(room),
        }
    }
}

impl Drawing<Gesture> for Minimap<'_> {
    type State = State;

    fn draw(&self, state: &mut State, Canvas { renderer, bounds, colors, .. }: Canvas) {
        let (scene, grid) = (&self.0, self.grid(bounds));
        let mut painter = Painter::new(renderer, &mut state.cache, grid, colors, scene);
        let content = Content { is_map: true, ..scene.content(colors, false) };
        painter.layer(grid.window, |painter| painter.cells(content));
        painter.layer(bounds, |painter| {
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
            let color = |player: crate::PlayerId| scene.looks[player.index()].color();
            let latest = scene.latest().map(|(cell, by)| (cell, color(by), colors.ink));
            for (cell, fill, edge) in latest.chain(threats) {
                painter.fill(grid.around(cell, 3.5), fill, border::rounded(4).color(edge).width(1));
            }
        });
    }

    fn update(&mut self, state: &mut State, input: Input, shell: &mut Shell<Gesture>) {
        let Input { event, bounds, cursor } = input;
        match event {
            Event::Mouse(mouse::Event::ButtonPressed(_))
            | Event::Touch(touch::Event::FingerPressed { .. }) => {
                state.is_held = cursor.is_over(bounds);
            }
            Event::Mouse(mouse::Event::CursorMoved { .. })
            | Event::Touch(touch::Event::FingerMoved { .. }) => {}
            Event::Mouse(mouse::Event::ButtonReleased(_)) | Event::Touch(_) => {
                state.is_held = false
            }
            _ => return,
        }
        if let Some(at) = cursor.position().filter(|_| state.is_held) {
            let (mut place, view) = (self.grid(bounds).place_of(at), self.0.camera.view());
            if Self::is_strip(self.0.subject.rules()) {
                place.y = view.place_of(view.window.center()).y;
            }
            shell.publish(Gesture::Shifted(Shift::Centre(place)));
        }
    }
}
