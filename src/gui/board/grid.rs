//! Where each cell is on the screen.

use std::ops::Range;

use iced::{Point, Rectangle, Size};

use crate::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::gui) struct Grid {
    /// The whole board, which may reach far beyond the screen.
    pub area: Rectangle,
    /// The part of it in view.
    pub window: Rectangle,
    /// A cell's side.
    pub pitch: f32,
    /// The screen's pixels to each unit of these lengths.
    pub scale: f32,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    pub fn square(&self, cell: Cell) -> Rectangle {
        let x = self.area.x + cell.column() as f32 * self.pitch;
        let y = self.area.y + (self.rows as f32 - 1.0 - cell.row() as f32) * self.pitch;
        Rectangle { x, y, width: self.pitch, height: self.pitch }
    }

    /// The part of a column that is in view from top to bottom.
    pub fn column(&self, column: usize) -> Rectangle {
        let Rectangle { y, height, .. } = self.window;
        Rectangle { y, height, ..self.square(Cell::new(column, 0)) }
    }

    pub fn around(&self, cell: Cell, radius: f32) -> Rectangle {
        Rectangle::new(self.square(cell).center(), Size::ZERO).expand(radius)
    }

    /// Whether some of the board is out of view.
    pub fn is_cut_off(&self) -> bool {
        !self.area.is_within(&self.window.expand(1.0))
    }

    pub fn shows(&self, cell: Cell) -> bool {
        self.window.contains(self.square(cell).center())
    }

    /// A point as columns from the left and rows from the bottom.
    pub fn place_of(&self, point: Point) -> Point {
        let from_top = (point.y - self.area.y) / self.pitch;
        Point::new((point.x - self.area.x) / self.pitch, self.rows as f32 - from_top)
    }

    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let Point { x, y } = self.place_of(point);
        let cell = Cell::new((x as usize).min(self.columns - 1), (y as usize).min(self.rows - 1));
        self.window.contains(point).then_some(cell)
    }

    /// The columns and the rows whose middles are in view.
    pub fn in_view(&self) -> (Range<usize>, Range<usize>) {
        let corner = self.place_of(self.window.position());
        let Size { width, height } = self.window.size() * self.pitch.recip();
        let span = |from: f32, to: f32| from.round() as usize..to.round() as usize;
        (span(corner.x, corner.x + width), span(corner.y - height, corner.y))
    }

    /// The indices to label, at round numbers at least `spacing` apart.
    pub fn labelled(&self, all: Range<usize>, spacing: f32) -> impl Iterator<Item = usize> + use<> {
        let fits = |every: &usize| *every as f32 * self.pitch >= spacing;
        let every = [1, 2, 5, 10, 20, 50, 100, 200].into_iter().find(fits).unwrap_or(500);
        all.filter(move |index| (index + 1) % every == 0 || (*index == 0 && every > 5))
    }
}
