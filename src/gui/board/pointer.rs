//! Turns the mouse and the finger into aiming, playing, dragging and zooming.

use iced::time::{Duration, Instant};
use iced::{Event, Point, Vector, mouse, touch};

use super::{Gesture, Grid, Shift};
use crate::Cell;

/// A press that wanders further than this is a drag.
const SLACK: f32 = 6.0;
/// A finger could miss a smaller cell, so its first tap only aims.
pub(in crate::gui) const SMALLEST_TAPPED: f32 = 36.0;
/// Where one tap plays, a second this soon would play for the next person.
const DOUBLE_TAP: Duration = Duration::from_millis(300);
const ZOOM_PER_LINE: f32 = 1.2;
const PIXELS_PER_LINE: f32 = 50.0;

#[derive(Default)]
pub(super) struct Pointer {
    /// Where the press began, or once it is a drag, where it has got to.
    held_at: Option<Point>,
    pub is_dragging: bool,
    over: Option<Cell>,
    fingers: Vec<(touch::Finger, Point)>,
    last_tap: Option<(Cell, Instant)>,
}

impl Pointer {
    /// `at` is nothing where something covers the board.
    pub fn read(&mut self, event: &Event, at: Option<Point>, grid: Grid) -> Option<Gesture> {
        let Event::Touch(touch) = *event else { return self.follow(event, at, grid) };
        let before = self.span();
        match touch {
            touch::Event::FingerPressed { id, position }
                if at.is_some_and(|at| grid.window.contains(at)) =>
            {
                self.fingers.push((id, position));
            }
            touch::Event::FingerMoved { id, position } => {
                self.fingers.iter_mut().find(|finger| finger.0 == id)?.1 = position;
            }
            touch::Event::FingerLost { id, .. } => {
                self.fingers.retain(|finger| finger.0 != id);
                (self.held_at, self.is_dragging) = (None, false);
            }
            _ => {}
        }
        if let Some((length, middle)) = self.span() {
            (self.held_at, self.is_dragging) = (None, false);
            let offset = middle - grid.window.center();
            return Some(Gesture::Shifted(Shift::Zoom(length / before?.0, offset)));
        }
        match self.follow(event, at, grid)? {
            Gesture::Hovered(_) => None,
            Gesture::Clicked(cell) if grid.pitch < SMALLEST_TAPPED => Some(Gesture::Touched(cell)),
            Gesture::Clicked(cell) => {
                let last = self.last_tap.replace((cell, Instant::now()));
                let is_echo = last.is_some_and(|it| it.0 == cell && it.1.elapsed() < DOUBLE_TAP);
                (!is_echo).then_some(Gesture::Clicked(cell))
            }
            other => Some(other),
        }
    }

    /// The distance between two fingers, and the point between them.
    fn span(&self) -> Option<(f32, Point)> {
        let [(_, one), (_, other)] = self.fingers[..] else { return None };
        Some((one.distance(other).max(1.0), one + (other - one) * 0.5))
    }

    fn follow(&mut self, event: &Event, at: Option<Point>, grid: Grid) -> Option<Gesture> {
        let cell = at.and_then(|at| grid.cell_at(at));
        match event {
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerPressed { .. }) => {
                self.held_at = at.filter(|_| cell.is_some());
                None
            }
            Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerLifted { .. }) => {
                let is_click = self.held_at.take().is_some() && !self.is_dragging;
                (self.is_dragging, self.over) = (false, None);
                cell.filter(|_| is_click).map(Gesture::Clicked)
            }
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Right)) => {
                cell.map(Gesture::RightClicked)
            }
            Event::Mouse(mouse::Event::CursorMoved { .. })
            | Event::Touch(touch::Event::FingerMoved { .. }) => {
                let can_pan = grid.is_cut_off();
                match self.held_at.zip(at) {
                    Some((from, to))
                        if can_pan && (self.is_dragging || from.distance(to) > SLACK) =>
                    {
                        (self.held_at, self.is_dragging) = (at, true);
                        Some(Gesture::Shifted(Shift::Drag(to - from)))
                    }
                    _ if std::mem::replace(&mut self.over, cell) == cell => None,
                    _ => cell.map(Gesture::Hovered),
                }
            }
            Event::Mouse(mouse::Event::WheelScrolled { delta }) => {
                let offset = at.filter(|_| cell.is_some())? - grid.window.center();
                let lines = wheel_lines(*delta);
                Some(Gesture::Shifted(match lines.x.abs() > lines.y.abs() {
                    true => Shift::Drag(Vector::new(lines.x * PIXELS_PER_LINE, 0.0)),
                    false => Shift::Zoom(ZOOM_PER_LINE.powf(lines.y), offset),
                }))
            }
            _ => None,
        }
    }
}

pub(in crate::gui) fn wheel_lines(delta: mouse::ScrollDelta) -> Vector {
    match delta {
        mouse::ScrollDelta::Lines { x, y } => Vector::new(x, y),
        mouse::ScrollDelta::Pixels { x, y } => {
            Vector::new(x, y) / (PIXELS_PER_LINE * crate::gui::art::density())
        }
    }
}
