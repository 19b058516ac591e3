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

use iced::advanced::Shell;
use iced::mouse::{Cursor, Interaction};
use iced::{Element, Point, Rectangle, Size};

pub(super) use camera::{Camera, Shift};
pub(super) use close_up::CloseUp;
use grid::Grid;
pub(super) use marks::{Marks, landings};
pub(super) use minimap::Minimap;
use motion::Motion;
use painter::{Cache, Painter};
use pointer::Pointer;
pub(super) use pointer::{SMALLEST_TAPPED, wheel_lines};
pub(super) use subject::Subject;
use tiles::Content;

use super::art::{Look, SMALLEST_NUMBERED};
use super::drawing::{Canvas, Drawing, Drawn, Input};
use super::style::Colors;
use crate::{Cell, Game};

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
    /// A tap on a cell so small that a finger could have missed.
    Touched(Cell),
    RightClicked(Cell),
    Shifted(Shift),
}

#[derive(Default)]
pub(super) struct State {
    cache: Cache,
    motion: Motion,
    pointer: Pointer,
    /// The room last reported, and the one that the camera then had.
    rooms: Option<[Size; 2]>,
}

impl<'a> Scene<'a> {
    pub fn view<Message: 'a>(mut self, on_gesture: fn(Gesture) -> Message) -> Element<'a, Message> {
        if self.marks.has_numbers && self.camera.view().pitch >= SMALLEST_NUMBERED {
            self.looks = self.looks.iter().map(|look| look.bare()).collect();
        }
        Element::new(Drawn(self)).map(on_gesture)
    }

    /// The width that the board can use, with this much height.
    pub fn width_for(&self, height: f32) -> f32 {
        self.camera.width_for(height - self.margin().y()) + self.margin().x()
    }

    /// The same for the height.
    pub fn height_for(&self, width: f32) -> f32 {
        self.camera.height_for(width - self.margin().x()) + self.margin().y()
    }

    fn grid(&self, bounds: Rectangle) -> Grid {
        self.camera.grid(bounds.shrink(self.margin()))
    }

    /// A press on a sign goes to what it points at.
    fn follow_sign(&self, at: Point, grid: Grid) -> Option<Gesture> {
        let near = self.signs(grid).into_iter().filter(|sign| sign.is_meant(at, grid));
        let sign = near.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))?;
        Some(Gesture::Shifted(Shift::Reveal(sign.cell)))
    }

    fn content(&self, colors: Colors, is_landing: bool) -> Content<'_> {
        Content { subject: self.subject, is_landing, is_map: false, looks: &self.looks, colors }
    }
}

impl Drawing<Gesture> for Scene<'_> {
    type State = State;

    fn draw(&self, State { cache, motion, .. }: &mut State, canvas: Canvas) {
        let Canvas { renderer, bounds, colors, .. } = canvas;
        let grid = self.grid(bounds);
        let mut painter = Painter::new(renderer, cache, grid, colors, self);
        let spill = if grid.is_cut_off() { 2.0 } else { frame::RIM };
        // The run that ended the game lights up once its last piece has landed, and the rest fade.
        let settled = self.subject.game().filter(|_| motion.landing().is_none());
        let run = settled.map(Game::winning_line).unwrap_or_default();
        let fade = |&look: &Look| if run.is_empty() { look } else { look.faded() };
        let looks = &Vec::from_iter(self.looks.iter().map(fade));
        let content = Content { looks, ..self.content(colors, motion.landing().is_some()) };
        let signs = self.signs(grid);
        painter.layer(bounds.expand(4.0), |painter| self.draw_frame(painter, &run, &signs));
        painter.layer(grid.window, |painter| painter.cells(content));
        if let Some(left) = motion.landing() {
            painter.layer(grid.window, |painter| self.draw_landing(painter, left));
        }
        painter.layer(grid.window.expand(spill), |painter| self.draw_marks(painter, &run, motion));
        if grid.is_cut_off() {
            painter.layer(bounds, |painter| signs.iter().for_each(|sign| sign.draw(painter)));
        }
    }

    fn update(&mut self, state: &mut State, input: Input, shell: &mut Shell<Gesture>) {
        if let Some(now) = input.frame() {
            let tick = |game| state.motion.tick(game, self.is_animated, now);
            if let Some(next) = self.subject.game().and_then(tick) {
                shell.request_redraw_at(next);
            }
            let rooms @ [size, known] =
                [input.bounds.shrink(self.margin()).size(), self.camera.room()];
            if state.rooms.replace(rooms) != Some(rooms) && known != size {
                shell.publish(Gesture::Shifted(Shift::Resize(size)));
            }
        } else {
            let (at, grid) = (input.cursor.position(), self.grid(input.bounds));
            let sign = at.filter(|_| input.is_tap()).and_then(|at| self.follow_sign(at, grid));
            if let Some(gesture) = sign.or_else(|| state.pointer.read(input.event, at, grid)) {
                shell.publish(gesture);
            }
        }
    }

    fn pointer(&self, state: &State, bounds: Rectangle, cursor: Cursor) -> Interaction {
        let can_play = self.marks.preview.is_some() && cursor.is_over(self.grid(bounds).window);
        match state.pointer.is_dragging {
            true => Interaction::Grabbing,
            false if can_play => Interaction::Pointer,
            false => Interaction::None,
        }
    }
}
