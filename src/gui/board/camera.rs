//! Which part of the board is in view, and how large.

use iced::{Point, Rectangle, Size, Vector};

use super::Grid;
use crate::gui::action::Action;
use crate::rules::{Cell, Rules};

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

    /// Every column across another room, from the lowest row that is in view here.
    pub(super) fn across(&self, room: Size) -> Self {
        let (pitch, lowest) = (room.width / self.columns as f32, self.view().in_view().1.start);
        let centre = Point::new(0.0, lowest as f32 + room.height / 2.0 / pitch - 0.5);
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
mod tests {
    use super::*;

    fn cameras() -> impl Iterator<Item = Camera> {
        let boards = [(1, 1), (6, 6), (100, 100), (1000, 1), (3, 1000), (1000, 1000)];
        let screens = [(200.0, 300.0, 1.0), (901.0, 703.0, 1.25), (1800.0, 1000.0, 2.0)];
        boards.into_iter().flat_map(move |(width, height)| {
            screens.map(|(room_width, room_height, scale)| {
                let rules = Rules::new(width, height, 1).unwrap();
                let mut camera = Camera::opening_on(rules, scale, Cell::new(width / 2, 0));
                camera.shift(Shift::Resize(Size::new(room_width, room_height)));
                camera
            })
        })
    }

    #[test]
    fn any_cell_can_be_revealed_and_is_then_found_under_the_mouse() {
        for mut camera in cameras() {
            let (right, top) = (camera.columns - 1, camera.rows - 1);
            for (column, row) in [(0, 0), (right, top / 2), (right / 3, top)] {
                let cell = Cell::new(column, row);
                camera.reveal(cell);
                let grid = camera.view();
                assert!(grid.window.is_within(&Rectangle::with_size(camera.room).expand(1.0)));
                assert_eq!(grid.cell_at(grid.square(cell).center()), Some(cell), "{camera:?}");
            }
        }
    }

    #[test]
    fn the_bottom_row_stays_in_view_as_the_room_changes() {
        for mut camera in cameras() {
            camera.reveal(Cell::new(0, 0));
            for height in [150.0, 1200.0, 400.0] {
                camera.shift(Shift::Resize(Size::new(camera.room.width, height)));
                assert_eq!(camera.view().in_view().1.start, 0, "{camera:?}");
            }
        }
    }

    #[test]
    fn close_up_the_edge_cuts_no_cell() {
        for mut camera in cameras().filter(|it| it.is_large() && it.is_zoomed()) {
            for share in [2, 3, 7] {
                camera.reveal(Cell::new(camera.columns / share, camera.rows / share));
                let Grid { area, window, pitch, .. } = camera.view();
                for length in [window.x - area.x, window.y - area.y, window.width, window.height] {
                    let cut = length - (length / pitch).round() * pitch;
                    assert!(cut.abs() < 0.1, "{camera:?}");
                }
            }
        }
    }

    #[test]
    fn a_board_opens_whole_only_where_its_cells_can_be_played_on() {
        let mut camera = Camera::opening_on(Rules::new(30, 20, 4).unwrap(), 1.0, Cell::new(15, 0));
        for (side, is_whole) in [(700.0, true), (300.0, false), (700.0, true)] {
            camera.shift(Shift::Resize(Size::new(side, side)));
            assert_eq!(camera.view().is_cut_off(), !is_whole);
        }
    }

    #[test]
    fn a_close_view_draws_back_to_keep_a_growing_pile_whole() {
        let mut camera =
            Camera::opening_on(Rules::new(100, 100, 5).unwrap(), 1.0, Cell::new(49, 0));
        camera.shift(Shift::Resize(Size::new(792.0, 456.0)));
        let rows = (0..=5).map(|pile| {
            camera.make_room_for(pile, Cell::new(49, pile));
            camera.reveal(Cell::new(49, pile));
            camera.view().in_view().1
        });
        assert_eq!(Vec::from_iter(rows), [6, 6, 6, 6, 7, 8].map(|end| 0..end));
    }

    #[test]
    fn fitting_shows_every_cell() {
        for mut camera in cameras().filter(Camera::is_zoomed) {
            camera.toggle_fit(Cell::new(0, 0));
            let Grid { area, window, .. } = camera.view();
            assert!(area.is_within(&window.expand(1.0)), "{camera:?}");
        }
    }

    #[test]
    fn zooming_holds_the_cell_under_the_mouse() {
        let rules = Rules::new(1000, 1000, 5).unwrap();
        let mut camera = Camera::opening_on(rules, 1.0, Cell::new(400, 300));
        let mouse = camera.view().square(Cell::new(404, 303)).center();
        for factor in [1.3, 0.5, 1.3, 0.7] {
            camera.shift(Shift::Zoom(factor, mouse - camera.view().window.center()));
            assert_eq!(camera.view().cell_at(mouse), Some(Cell::new(404, 303)));
        }
    }
}
