//! The edges that join on a cylinder or a torus.

use iced::{Color, Point, Rectangle, Size, Vector, border};

use super::painter::Painter;
use super::{Grid, Scene};
use crate::gui::style::ink_on;
use crate::{Cell, Rules, Square};

/// The rim's width along an edge that joins.
pub(super) const SEAM: f32 = 22.0;
/// Beside smaller cells than these a seam is only a colour.
const SMALLEST_SIGNED: f32 = 14.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edge {
    Left,
    Right,
    Bottom,
    Top,
}

impl Edge {
    pub fn joined(rules: Rules) -> impl Iterator<Item = Self> {
        let sides = rules.surface().joins_sides().then_some([Self::Left, Self::Right]);
        let ends = rules.surface().joins_top_and_bottom().then_some([Self::Bottom, Self::Top]);
        sides.into_iter().chain(ends).flatten()
    }

    /// A strip along the outside of an area.
    pub fn strip(self, area: Rectangle, thickness: f32) -> Rectangle {
        match self {
            Self::Left => Rectangle { x: area.x - thickness, width: thickness, ..area },
            Self::Right => Rectangle { x: area.x + area.width, width: thickness, ..area },
            Self::Bottom => Rectangle { y: area.y + area.height, height: thickness, ..area },
            Self::Top => Rectangle { y: area.y - thickness, height: thickness, ..area },
        }
    }

    fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Bottom => Self::Top,
            Self::Top => Self::Bottom,
        }
    }

    pub fn outwards(self) -> Vector {
        match self {
            Self::Left => Vector::new(-1.0, 0.0),
            Self::Right => Vector::new(1.0, 0.0),
            Self::Bottom => Vector::new(0.0, 1.0),
            Self::Top => Vector::new(0.0, -1.0),
        }
    }

    pub fn arrow(self) -> char {
        match self {
            Self::Left => '←',
            Self::Right => '→',
            Self::Bottom => '↓',
            Self::Top => '↑',
        }
    }

    /// The cell on this edge in another's row or column.
    fn abreast_of(self, cell: Cell, grid: Grid) -> Cell {
        match self {
            Self::Left => Cell::new(0, cell.row()),
            Self::Right => Cell::new(grid.columns - 1, cell.row()),
            Self::Bottom => Cell::new(cell.column(), 0),
            Self::Top => Cell::new(cell.column(), grid.rows - 1),
        }
    }

    fn cells_in_view(self, grid: Grid) -> impl Iterator<Item = Cell> {
        let (columns, rows) = grid.in_view();
        let along = if matches!(self, Self::Left | Self::Right) { rows } else { columns };
        let cells = along.map(move |index| self.abreast_of(Cell::new(index, index), grid));
        cells.filter(move |&cell| grid.shows(cell))
    }
}

impl Scene<'_> {
    /// Beside each cell is an arrow, or in small what lies across the edge. A run that ends the game
    /// lights the seam where it touches both sides.
    pub(super) fn draw_seams(&self, painter: &mut Painter, run: &[Cell]) {
        let (grid, finish) = (painter.grid, painter.finish);
        for edge in Edge::joined(self.subject.rules()) {
            let mut cells = edge.cells_in_view(grid).peekable();
            let is_in_view = cells.peek().is_some();
            let tint = if is_in_view { finish.seam() } else { finish.face };
            let band = edge.strip(edge.strip(grid.window, 2.0), SEAM - 2.0);
            painter.fill(band, tint, border::rounded(0));
            let touches = |edge: Edge| run.iter().any(|&cell| edge.abreast_of(cell, grid) == cell);
            let is_crossed = touches(edge) && touches(edge.opposite());
            for cell in cells {
                let beside = edge.strip(grid.square(cell), SEAM);
                if is_crossed && run.contains(&cell) {
                    let color = finish.of_run(self.subject.rules());
                    painter.fill(beside, color, border::rounded(4));
                    let ink = ink_on(color);
                    painter.label(edge.arrow(), beside.center(), 14.0, ink);
                } else if grid.pitch >= SMALLEST_SIGNED {
                    let across = self.subject.square(edge.opposite().abreast_of(cell, grid));
                    draw_echo(painter, edge, across, beside.center());
                }
            }
        }
    }
}

fn draw_echo(painter: &mut Painter, edge: Edge, across: Square, at: Point) {
    let radius = (painter.grid.pitch * 0.36).min(SEAM / 2.0 - 2.0);
    let square = Rectangle::new(at, Size::ZERO).expand(radius);
    // An unseen arrow keeps its place, as the software renderer finds changes by index.
    let ink = if across == Square::Empty { painter.finish.ink } else { Color::TRANSPARENT };
    painter.label(edge.arrow(), at, 13.0, ink);
    painter.loose(across, square, 1.0, 0.8);
}
