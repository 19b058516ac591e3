//! The board widget. It decides nothing: it is told what to draw, and reports gestures.

mod camera;
mod close_up;
mod frame;
mod grid;
mod marks;
mod minimap;
mod motion;
mod painter;
mod pointer;
mod scores;
mod seams;
mod signs;
mod subject;
mod tiles;

use std::borrow::Cow;
use std::cell::RefCell;

use iced::advanced::widget::{Tree, Widget, tree};
use iced::advanced::{Clipboard, Layout, Shell, layout, renderer};
use iced::{
    Element, Event, Fill, Length, Point, Rectangle, Renderer, Size, Theme, mouse, touch, window,
};

pub(super) use camera::{Camera, Shift};
pub(super) use close_up::CloseUp;
use grid::Grid;
pub(super) use marks::Marks;
pub(super) use minimap::Minimap;
use motion::Motion;
use painter::{Cache, Painter};
use pointer::Pointer;
pub(super) use pointer::{SMALLEST_TAPPED, wheel_lines};
pub(super) use subject::Subject;
use tiles::Content;

use super::art::Look;
use super::style::{Colors, colors};
use crate::rules::{Cell, Game};

#[derive(Clone)]
pub(super) struct Scene<'a> {
    pub subject: Subject<'a>,
    pub looks: Cow<'a, [Look]>,
    pub camera: Camera,
    pub marks: Marks,
    pub is_animated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gesture {
    Hovered(Cell),
    Clicked(Cell),
    RightClicked(Cell),
    Shifted(Shift),
}

#[derive(Default)]
struct State {
    cache: RefCell<Cache>,
    motion: Motion,
    pointer: Pointer,
    /// The room last reported, and the one that the camera then had.
    rooms: Option<[Size; 2]>,
}

impl Scene<'_> {
    /// The width that the board can use, with this much height.
    pub fn width_for(&self, height: f32) -> f32 {
        self.camera.width_for(height - self.margin().y()) + self.margin().x()
    }

    fn room(&self, layout: Layout<'_>) -> Rectangle {
        layout.bounds().shrink(self.margin())
    }

    /// A press on a sign goes to what it points at.
    fn follow_sign(&self, event: &Event, at: Point, grid: Grid) -> Option<Gesture> {
        let is_press = matches!(
            event,
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))
                | Event::Touch(touch::Event::FingerPressed { .. })
        );
        let signs = is_press.then(|| self.signs(grid))?;
        let near = signs.iter().filter(|sign| sign.is_meant(at, grid));
        let sign = near.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))?;
        Some(Gesture::Shifted(Shift::Reveal(sign.cell)))
    }

    fn content(&self, colors: Colors, is_landing: bool) -> Content<'_> {
        Content { subject: self.subject, is_landing, is_map: false, looks: &self.looks, colors }
    }
}

impl Widget<Gesture, Theme, Renderer> for Scene<'_> {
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
        let State { cache, motion, .. } = tree.state.downcast_ref();
        let (grid, colors) = (self.camera.grid(self.room(layout)), colors(theme));
        let cache = &mut cache.borrow_mut();
        let mut painter = Painter::new(renderer, cache, grid, colors, self);
        let spill = if grid.is_cut_off() { 2.0 } else { frame::RIM };
        // The run that ended the game lights up once its last piece has landed, and the rest fade.
        let settled = self.subject.game().filter(|_| motion.landing().is_none());
        let run = settled.map(Game::winning_line).unwrap_or_default();
        let fade = |&look: &Look| if run.is_empty() { look } else { look.faded() };
        let looks = &Vec::from_iter(self.looks.iter().map(fade));
        let content = Content { looks, ..self.content(colors, motion.landing().is_some()) };
        let signs = self.signs(grid);
        painter
            .layer(layout.bounds().expand(4.0), |painter| self.draw_frame(painter, &run, &signs));
        painter.layer(grid.window, |painter| painter.cells(content));
        if let Some(left) = motion.landing() {
            painter.layer(grid.window, |painter| self.draw_landing(painter, left));
        }
        painter.layer(grid.window.expand(spill), |painter| self.draw_marks(painter, &run, motion));
        if grid.is_cut_off() {
            painter
                .layer(layout.bounds(), |painter| signs.iter().for_each(|sign| sign.draw(painter)));
        }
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
        let (state, room) = (tree.state.downcast_mut::<State>(), self.room(layout));
        if let Event::Window(window::Event::RedrawRequested(now)) = *event {
            let game = self.subject.game();
            if let Some(next) = game.and_then(|game| state.motion.tick(game, self.is_animated, now))
            {
                shell.request_redraw_at(next);
            }
            let rooms @ [size, known] = [room.size(), self.camera.room()];
            if state.rooms.replace(rooms) != Some(rooms) && known != size {
                shell.publish(Gesture::Shifted(Shift::Resize(size)));
            }
        } else {
            let placement = self.subject.rules().placement();
            let is_aim = |cell| {
                self.marks.aim.is_some_and(|aim| placement.move_to(aim) == placement.move_to(cell))
            };
            let (at, grid) = (cursor.position(), self.camera.grid(room));
            let sign = at.and_then(|at| self.follow_sign(event, at, grid));
            let gesture = sign.or_else(|| state.pointer.read(event, at, grid, is_aim));
            gesture.into_iter().for_each(|gesture| shell.publish(gesture));
        }
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Rectangle,
        _: &Renderer,
    ) -> mouse::Interaction {
        let is_over = cursor.is_over(self.camera.grid(self.room(layout)).window);
        match tree.state.downcast_ref::<State>().pointer.is_dragging {
            true => mouse::Interaction::Grabbing,
            false if is_over && self.marks.preview.is_some() => mouse::Interaction::Pointer,
            false => mouse::Interaction::None,
        }
    }
}

impl<'a> From<Scene<'a>> for Element<'a, Gesture> {
    fn from(scene: Scene<'a>) -> Self {
        Self::new(scene)
    }
}
