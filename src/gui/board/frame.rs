//! What surrounds the cells: the rim and the labels.

use iced::{Color, Padding, Point, Rectangle, Size, Vector, border};

use super::painter::Painter;
use super::seams::{Edge, SEAM};
use super::signs::Sign;
use super::{Scene, scores};
use crate::gui::style::ink_on;
use crate::{Cell, Placement};

pub(super) const RIM: f32 = 12.0;
/// The room for a line of labels or of scores.
const STRIP: f32 = 24.0;
/// How far a rack's base stands out, and how thick a wooden board is.
const LEDGE: f32 = 6.0;

impl Scene<'_> {
    /// From the cells to the labels.
    fn inner_rim(&self) -> Padding {
        let is_joined = |edge| Edge::joined(self.subject.rules()).any(|joined| joined == edge);
        let [top, right, bottom, left] = [Edge::Top, Edge::Right, Edge::Bottom, Edge::Left]
            .map(|edge| if is_joined(edge) { SEAM } else { 0.0 });
        Padding { top, right, bottom, left }
    }

    pub(super) fn rim(&self) -> Padding {
        let inner = self.inner_rim();
        Padding {
            top: inner.top.max(RIM),
            // Close up there are signs on both sides.
            right: inner.right.max(if self.camera.may_open_close() { STRIP + LEDGE } else { RIM }),
            bottom: inner.bottom + if self.is_free() { STRIP } else { LEDGE + STRIP + LEDGE },
            left: RIM.max(inner.left + if self.numbers_rows() { STRIP + LEDGE } else { 0.0 }),
        }
    }

    pub(super) fn margin(&self) -> Padding {
        let rim = self.rim();
        match self.is_free() {
            true => Padding { bottom: rim.bottom + LEDGE, ..rim },
            false => Padding {
                top: rim.top + if self.marks.scores.is_some() { STRIP + LEDGE } else { 0.0 },
                right: rim.right + self.overhang(),
                left: rim.left + self.overhang(),
                ..rim
            },
        }
    }

    /// How far a rack's base stands out. A large board needs the room.
    fn overhang(&self) -> f32 {
        if self.camera.may_open_close() { 0.0 } else { LEDGE }
    }

    pub(super) fn is_free(&self) -> bool {
        self.subject.rules().placement() == Placement::Free
    }

    fn numbers_rows(&self) -> bool {
        self.is_free() || self.camera.may_open_close()
    }

    pub(super) fn draw_frame(&self, painter: &mut Painter, run: &[Cell], signs: &[Sign]) {
        let (rim, finish) = (self.rim(), painter.finish);
        let outer = painter.grid.window.expand(rim);
        let (right, bottom) = (outer.x + outer.width, outer.y + outer.height);
        let base = Rectangle { y: bottom - STRIP - LEDGE, height: STRIP + LEDGE, ..outer };
        if self.is_free() {
            painter.fill(base + Vector::new(0.0, LEDGE), finish.base(), border::rounded(RIM));
        }
        // Four bars, because the software renderer would repaint one large shape for every change.
        for bar in [
            Rectangle { height: rim.top + RIM, ..outer },
            Rectangle { y: bottom - rim.bottom - RIM, height: rim.bottom + RIM, ..outer },
            Rectangle { width: rim.left + RIM, ..outer },
            Rectangle { x: right - rim.right - RIM, width: rim.right + RIM, ..outer },
        ] {
            painter.fill(bar, finish.face, border::rounded(RIM));
        }
        self.draw_seams(painter, run);
        if self.is_free() {
            self.draw_labels(painter, outer.x, bottom - STRIP / 2.0 - 2.0, signs);
        } else {
            painter.fill(base.expand([0.0, self.overhang()]), finish.base(), border::rounded(9));
            self.draw_labels(painter, outer.x, base.center_y(), signs);
            scores::over_columns(painter, self, outer.y - STRIP / 2.0 - 4.0);
        }
    }

    /// Columns are named as moves are: by number under gravity, and otherwise by letter.
    fn draw_labels(&self, painter: &mut Painter, left: f32, y: f32, signs: &[Sign]) {
        let (grid, finish) = (painter.grid, painter.finish);
        let (columns, rows) = grid.in_view();
        let size = (grid.pitch * 0.3).clamp(12.0, 16.0);
        let name = |column: usize| match self.is_free() {
            true => Cell::new(column, 0).column_letters(),
            false => (column + 1).to_string(),
        };
        let spacing = size * 0.58 * name(columns.end.saturating_sub(1)).len() as f32 + 6.0;
        let x = |column| grid.column(column).center_x();
        let aim = self.marks.aim.map(Cell::column).filter(|column| columns.contains(column));
        // A hidden label keeps its place, as the software renderer finds changes by index.
        let ink = |at: Point, is_clear: bool| {
            let is_shown = is_clear && signs.iter().all(|sign| !sign.covers(at));
            if is_shown { finish.ink } else { Color::TRANSPARENT }
        };
        for column in grid.labelled(columns, spacing) {
            let at = Point::new(x(column), y);
            let is_clear = aim.is_none_or(|aim| (x(aim) - at.x).abs() >= spacing);
            painter.label(name(column), at, size, ink(at, is_clear));
        }
        for row in grid.labelled(rows, size + 4.0).filter(|_| self.numbers_rows()) {
            let y = grid.square(Cell::new(0, row)).center_y();
            let size = if row < 99 { size.min(13.0) } else { 11.0 };
            let at = Point::new(left + (STRIP + LEDGE) / 2.0 + 1.0, y);
            painter.label(row + 1, at, size, ink(at, true));
        }
        // Arrows at the ends tell a part of the board from the whole.
        let (first, end) = (grid.in_view().0.start, grid.in_view().0.end);
        for (edge, goes_on) in [(Edge::Left, first > 0), (Edge::Right, end < grid.columns)] {
            let at = Point::new(edge.strip(grid.window, STRIP + LEDGE).center_x(), y);
            let is_shown = goes_on && self.camera.may_open_close();
            painter.label(edge.arrow(), at, 18.0, ink(at, is_shown));
        }
        if let Some(column) = aim {
            let centre = Point::new(x(column), y);
            let badge =
                Rectangle::new(centre, Size::ZERO).expand([10.0, (spacing / 2.0 + 2.0).max(10.0)]);
            painter.fill(badge, finish.accent, border::rounded(10));
            painter.label(name(column), centre, size, ink_on(finish.accent));
        }
    }
}
