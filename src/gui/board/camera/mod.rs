//! Which part of the board is in view, and how large.

use iced::{Point, Rectangle, Size, Vector};

use super::Grid;
use crate::gui::action::Action;
use crate::{Cell, Rules};

/// A board with a longer side than this opens close up.
const LARGEST_WHOLE: usize = 32;
/// So does one whose cells would be smaller than this.
const SMALLEST_PLAYABLE: f32 = 14.0;
/// It is whole again only from this size, as the cards that come with a close view change its room.
const AMPLE: f32 = 20.0;
const PHONE_ROOM: f32 = 300.0;
/// Close up, cells have about this size, unless fewer than these columns would be in view.
const CLOSE_PITCH: f32 = 52.0;
const FEWEST_CLOSE: f32 = 9.0;
const FEWEST_OF_PILES: f32 = 7.0;
/// Zooming stops here, and a board that fits at this size doesn't zoom at all.
const CLOSEST_PITCH: f32 = 64.0;
const CLOSEST_ON_LARGE: f32 = 96.0;
const LARGEST_PITCH: f32 = 150.0;
/// What one press of a key does.
const ZOOM_STEP: f32 = 1.3;
const PAN_STEP: f32 = 120.0;
/// From this many pixels up, a cell has a whole number of them.
pub(super) const SMALLEST_CRISP: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gui) struct Camera {
    columns: usize,
    rows: usize,
    room: Size,
    /// The screen's pixels to each unit of length.
    pub scale: f32,
    zoom: Zoom,
    /// The pieces in the highest pile, if it is told of that.
    tallest: Option<usize>,
    /// In columns from the left and rows from the bottom.
    centre: Point,
}

/// A board is never smaller than fits its room.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Zoom {
    Fit,
    Close,
    /// Close while the cells would otherwise be too small to play on.
    Playable {
        is_close: bool,
    },
    Pitch(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gui) enum Shift {
    Resize(Size),
    /// Drags the board this far across the screen.
    Drag(Vector),
    /// Zooms by a factor, holding still the point this far from the view's middle.
    Zoom(f32, Vector),
    /// Puts this place, in columns and rows, in the middle.
    Centre(Point),
    Reveal(Cell),
}

impl Camera {
    pub fn whole(rules: Rules, scale: f32) -> Self {
        let (columns, rows, room) = (rules.width(), rules.height(), Size::new(900.0, 700.0));
        Self { columns, rows, room, scale, zoom: Zoom::Fit, tallest: None, centre: Point::ORIGIN }
    }

    /// The whole board if its cells are large enough to play on, and otherwise the part round one.
    pub fn opening_on(rules: Rules, scale: f32, cell: Cell) -> Self {
        let whole = Self::whole(rules, scale);
        Self {
            zoom: if whole.is_large() { Zoom::Close } else { Zoom::Playable { is_close: false } },
            centre: middle(cell),
            ..whole
        }
    }

    /// Every column across another room, from the bottom row. For high piles it shrinks, to half at most.
    pub(super) fn across(&self, room: Size) -> Self {
        let (widest, rows) = (room.width / self.columns as f32, self.tallest.unwrap_or(0) + 1);
        let pitch = (room.height / rows as f32).max(widest / 2.0).min(widest);
        let centre = Point::ORIGIN;
        Self { room, zoom: Zoom::Pitch(pitch), centre, ..*self }
    }

    pub fn is_large(&self) -> bool {
        self.columns.max(self.rows) > LARGEST_WHOLE
    }

    /// Whether it would on a phone.
    pub(super) fn may_open_close(&self) -> bool {
        self.columns.max(self.rows) as f32 * SMALLEST_PLAYABLE > PHONE_ROOM
    }

    pub fn needs_map(&self) -> bool {
        self.is_large() || self.is_zoomed()
    }

    pub fn is_zoomed(&self) -> bool {
        self.pitch(self.room) > self.fitting_pitch(self.room)
    }

    pub fn room(&self) -> Size {
        self.room
    }

    fn fitting_pitch(&self, room: Size) -> f32 {
        let pitch = (room.width / self.columns as f32).min(room.height / self.rows as f32);
        pitch.clamp(0.01, LARGEST_PITCH)
    }

    /// The whole columns and rows that fill a room close up, and their pitch. One column is the middle.
    fn close_view(&self, room: Size) -> (Size, f32) {
        let usual = (room.width / CLOSE_PITCH / 2.0).floor() * 2.0 + 1.0;
        let columns = match self.tallest {
            Some(..=3) => (usual - 4.0).max(FEWEST_OF_PILES),
            Some(4) => (usual - 2.0).max(FEWEST_OF_PILES),
            Some(_) => usual.max(FEWEST_OF_PILES),
            None => usual.max(FEWEST_CLOSE),
        };
        let rows = (room.height * columns / room.width.max(1.0) + 0.25).floor().max(1.0);
        (Size::new(columns, rows), (room.width / columns).min(room.height / rows))
    }

    fn is_close(&self, room: Size) -> bool {
        let is_wanted = matches!(self.zoom, Zoom::Close | Zoom::Playable { is_close: true });
        is_wanted && self.close_view(room).1 > self.fitting_pitch(room)
    }

    fn pitch(&self, room: Size) -> f32 {
        self.fitting_pitch(room).max(match self.zoom {
            Zoom::Pitch(pitch) => pitch,
            _ if self.is_close(room) => self.close_view(room).1,
            _ => 0.0,
        })
    }

    /// The width that the cells can use, with this much height. A board that zooms can use any.
    pub(super) fn width_for(&self, height: f32) -> f32 {
        let pitch = self.fitting_pitch(Size::new(f32::MAX, height));
        let is_whole = matches!(self.zoom, Zoom::Fit | Zoom::Playable { is_close: false });
        if self.is_large() || !is_whole { f32::MAX } else { pitch * self.columns as f32 }
    }

    /// The same for the height, however it is zoomed.
    pub(super) fn height_for(&self, width: f32) -> f32 {
        let pitch = self.fitting_pitch(Size::new(width, f32::MAX));
        if self.is_large() || pitch < SMALLEST_PLAYABLE {
            f32::MAX
        } else {
            pitch * self.rows as f32
        }
    }

    /// Takes another's zoom and place, in its own room.
    pub fn look_as(&mut self, other: Self) {
        let Self { room, scale, .. } = *self;
        *self = Self { scale, ..other };
        self.shift(Shift::Resize(room));
    }

    pub fn grid(&self, room: Rectangle) -> Grid {
        let Self { columns, rows, scale, centre, .. } = *self;
        let pixels = self.pitch(room.size()) * scale;
        let pitch = if pixels < SMALLEST_CRISP { pixels } else { pixels.floor() } / scale;
        let snap = |length: f32| (length * scale).round() / scale;
        // A board smaller than its room is in the middle, and a larger one leaves no gap.
        let along = |start: f32, room: f32, cells: usize, centre: f32| {
            let (length, room) = (cells as f32 * pitch, room.max(1.0));
            let offset = match room - length {
                spare @ 0.0.. => spare / 2.0,
                lack => (room / 2.0 - centre * pitch).clamp(lack, 0.0),
            };
            (snap(start + offset), length, snap(start + offset.max(0.0)), snap(length.min(room)))
        };
        let room = match self.is_close(room.size()) {
            true => {
                let size = self.close_view(room.size()).0 * pitch;
                let (x, y) =
                    (room.center_x() - size.width / 2.0, room.center_y() - size.height / 2.0);
                Rectangle::new(Point::new(snap(x), snap(y)), size)
            }
            false => room,
        };
        let (x, width, left, shown_width) = along(room.x, room.width, columns, centre.x);
        let (y, height, top, shown_height) =
            along(room.y, room.height, rows, rows as f32 - centre.y);
        let window = Rectangle { x: left, y: top, width: shown_width, height: shown_height };
        Grid { area: Rectangle { x, y, width, height }, window, pitch, scale, columns, rows }
    }

    /// The grid in the room last heard of.
    pub fn view(&self) -> Grid {
        self.grid(Rectangle::with_size(self.room))
    }

    pub fn shift(&mut self, shift: Shift) {
        let before = self.view();
        let middle = before.window.center();
        match shift {
            Shift::Resize(room) => {
                self.room = room;
                if let Zoom::Playable { is_close } = self.zoom {
                    let least = if is_close { AMPLE } else { SMALLEST_PLAYABLE };
                    self.zoom = Zoom::Playable { is_close: self.fitting_pitch(room) < least };
                }
                self.keep_bottom(before);
            }
            Shift::Centre(place) => self.centre = place,
            Shift::Reveal(cell) => self.reveal(cell),
            Shift::Drag(by) => self.centre = before.place_of(middle - by),
            Shift::Zoom(factor, offset) => {
                let fitting = self.fitting_pitch(self.room);
                let closest = if self.may_open_close() { CLOSEST_ON_LARGE } else { CLOSEST_PITCH };
                let pitch = (self.pitch(self.room) * factor).min(closest);
                self.zoom = if pitch > fitting { Zoom::Pitch(pitch) } else { Zoom::Fit };
                let (held, pitch) = (before.place_of(middle + offset), self.view().pitch);
                self.centre = Point::new(held.x - offset.x / pitch, held.y + offset.y / pitch);
            }
        }
    }

    /// Lets a close view begin on few holes, and draw back as the piles grow. A cell stays in view.
    pub fn make_room_for(&mut self, tallest: usize, cell: Cell) {
        let before = self.view();
        self.tallest = Some(tallest);
        if self.view().pitch != before.pitch {
            self.keep_bottom(before);
            self.reveal(cell);
        }
    }

    /// Under gravity that is where the play is.
    fn keep_bottom(&mut self, before: Grid) {
        let (Rectangle { x, y, height, .. }, after) = (before.window, self.view());
        let bottom = before.place_of(Point::new(x, y + height)).y;
        self.centre.y = bottom + after.window.height / 2.0 / after.pitch;
    }

    /// Pans one step to the right and up.
    pub fn pan(&mut self, right: isize, up: isize) {
        self.shift(Shift::Drag(Vector::new(-right as f32, up as f32) * PAN_STEP));
    }

    /// Zooms or fits about a cell. Other actions are not the camera's.
    pub fn act(&mut self, action: Action, cell: Cell) {
        match action {
            Action::ZoomIn => self.zoom_about(cell, ZOOM_STEP),
            Action::ZoomOut => self.zoom_about(cell, ZOOM_STEP.recip()),
            Action::Fit => self.toggle_fit(cell),
            _ => {}
        }
    }

    /// Follows a gesture, and keeps a cell in view if the room has changed.
    pub fn follow(&mut self, shift: Shift, cell: Cell) {
        self.shift(shift);
        if let Shift::Resize(_) = shift {
            self.reveal(cell);
        }
    }

    /// Zooms about a cell if it is in view, and otherwise about the middle.
    pub(super) fn zoom_about(&mut self, cell: Cell, factor: f32) {
        let grid = self.view();
        let offset = grid.square(cell).center() - grid.window.center();
        self.shift(Shift::Zoom(factor, if grid.shows(cell) { offset } else { Vector::ZERO }));
    }

    /// Shows the whole board, or if it is whole already, goes close to a cell.
    fn toggle_fit(&mut self, cell: Cell) {
        self.zoom = if self.is_zoomed() { Zoom::Fit } else { Zoom::Close };
        self.centre = middle(cell);
        self.align();
    }

    /// Pans just far enough to show a cell and its neighbours.
    pub fn reveal(&mut self, cell: Cell) {
        let grid = self.view();
        let margin = [grid.window.height / 4.0, grid.window.width / 2.0]
            .map(|most| most.min(grid.pitch * 3.5));
        let (at, view) = (grid.square(cell).center(), grid.window.shrink(margin));
        self.shift(Shift::Drag(nearest_in(view, at) - at));
        self.align();
    }

    /// Close up, moves the view so that no cell is cut by its edge.
    fn align(&mut self) {
        if self.is_close(self.room) {
            let (Size { width, height }, _) = self.close_view(self.room);
            let snap = |at: f32, cells: f32| (at - cells / 2.0).round() + cells / 2.0;
            self.centre = Point::new(snap(self.centre.x, width), snap(self.centre.y, height));
        }
    }
}

pub(super) fn nearest_in(area: Rectangle, point: Point) -> Point {
    let x = point.x.min(area.x + area.width).max(area.x);
    Point::new(x, point.y.min(area.y + area.height).max(area.y))
}

fn middle(cell: Cell) -> Point {
    Point::new(cell.column() as f32 + 0.5, cell.row() as f32 + 0.5)
}

#[cfg(test)]
mod tests;
