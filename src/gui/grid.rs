//! Where each cell is on the screen.

use iced::{Padding, Point, Rectangle, Size};

use crate::rules::Cell;

/// Square cells, as large as fit, in the middle of some bounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub area: Rectangle,
    /// A cell's side.
    pub pitch: f32,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    pub fn fit(columns: usize, rows: usize, bounds: Rectangle, margin: Padding) -> Self {
        let room = bounds.shrink(margin);
        let pitch = (room.width / columns as f32).min(room.height / rows as f32).max(0.01);
        let size = Size::new(pitch * columns as f32, pitch * rows as f32);
        let corner =
            Point::new(room.center_x() - size.width / 2.0, room.center_y() - size.height / 2.0);
        Self { area: Rectangle::new(corner, size), pitch, columns, rows }
    }

    pub fn square(&self, cell: Cell) -> Rectangle {
        let x = self.area.x + cell.column() as f32 * self.pitch;
        let y = self.area.y + self.area.height - (cell.row() + 1) as f32 * self.pitch;
        Rectangle { x, y, width: self.pitch, height: self.pitch }
    }

    pub fn column(&self, column: usize) -> Rectangle {
        Rectangle { y: self.area.y, height: self.area.height, ..self.square(Cell::new(column, 0)) }
    }

    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let column = ((point.x - self.area.x) / self.pitch) as usize;
        let row = ((self.area.y + self.area.height - point.y) / self.pitch) as usize;
        let cell = Cell::new(column.min(self.columns - 1), row.min(self.rows - 1));
        self.area.contains(point).then_some(cell)
    }

    /// The indices to label among `count`, at round numbers at least `spacing` pixels apart.
    pub fn labelled(&self, count: usize, spacing: f32) -> impl Iterator<Item = usize> + use<> {
        let fits = |every: &usize| *every as f32 * self.pitch >= spacing;
        let every = [1, 2, 5, 10, 20, 50, 100, 200].into_iter().find(fits).unwrap_or(500);
        (0..count).filter(move |index| (index + 1) % every == 0 || (*index == 0 && every > 2))
    }
}
