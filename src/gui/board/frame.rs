//! What surrounds the cells: the rim, the labels, and signs of moves that are out of view.

use iced::{Color, Padding, Point, Rectangle, Size, Vector, border};

use super::camera::nearest_in;
use super::painter::Painter;
use super::seams::{Edge, SEAM};
use super::{Scene, scores};
use crate::gui::style::ink_on;
use crate::rules::{Cell, Placement};

pub(super) const RIM: f32 = 12.0;
/// The room for a line of labels or of scores.
const STRIP: f32 = 24.0;
/// How far a rack's base stands out, and how thick a wooden board is.
const LEDGE: f32 = 6.0;
const MOST_SIGNS: usize = 24;

impl Scene<'_> {
    /// From the cells to the labels.
    fn inner_rim(&self) -> Padding {
        let is_joined = |edge| Edge::joined(self.subject.rules()).any(|joined| joined == edge);
        let [top, right, bottom, left] = [Edge::Top, Edge::Right, Edge::Bottom, Edge::Left]
            .map(|edge| if is_joined(edge) { SEAM } else { 0.0 });
        Padding { top, right, bottom, left }
    }

    fn rim(&self) -> Padding {
        let inner = self.inner_rim();
        Padding {
            top: inner.top.max(RIM),
            right: inner.right.max(RIM),
            bottom: inner.bottom + if self.is_free() { STRIP } else { LEDGE + STRIP + LEDGE },
            left: if self.numbers_rows() {
                inner.left + STRIP + LEDGE
            } else {
                inner.left.max(RIM)
            },
        }
    }

    pub(super) fn margin(&self) -> Padding {
        let rim = self.rim();
        match self.is_free() {
            true => Padding { bottom: rim.bottom + LEDGE, ..rim },
            false => Padding {
                top: rim.top + if self.marks.scores.is_some() { STRIP + LEDGE } else { 0.0 },
                right: rim.right + LEDGE,
                left: rim.left + LEDGE,
                ..rim
            },
        }
    }

    pub(super) fn is_free(&self) -> bool {
        self.subject.rules().placement() == Placement::Free
    }

    fn numbers_rows(&self) -> bool {
        self.is_free() || self.camera.is_large()
    }

    pub(super) fn draw_frame(&self, painter: &mut Painter, run: &[Cell]) {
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
            self.draw_labels(painter, outer.x, bottom - STRIP / 2.0 - 2.0);
        } else {
            painter.fill(base.expand([0.0, LEDGE]), finish.base(), border::rounded(9));
            self.draw_labels(painter, outer.x, base.center_y());
            scores::over_columns(painter, self, outer.y - STRIP / 2.0 - 4.0);
        }
    }

    /// Columns are named as moves are: by number under gravity, and otherwise by letter.
    fn draw_labels(&self, painter: &mut Painter, left: f32, y: f32) {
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
        for column in grid.labelled(columns, spacing) {
            // A hidden label keeps its place, as the software renderer finds changes by index.
            let is_clear = aim.is_none_or(|aim| (x(aim) - x(column)).abs() >= spacing);
            let color = if is_clear { finish.ink } else { Color::TRANSPARENT };
            painter.label(name(column), Point::new(x(column), y), size, color);
        }
        for row in grid.labelled(rows, size + 4.0).filter(|_| self.numbers_rows()) {
            let y = grid.square(Cell::new(0, row)).center_y();
            let size = if row < 99 { size.min(13.0) } else { 11.0 };
            painter.label(
                row + 1,
                Point::new(left + (STRIP + LEDGE) / 2.0 + 1.0, y),
                size,
                finish.ink,
            );
        }
        if let Some(column) = aim {
            let centre = Point::new(x(column), y);
            let badge =
                Rectangle::new(centre, Size::ZERO).expand([10.0, (spacing / 2.0 + 2.0).max(10.0)]);
            painter.fill(badge, finish.accent, border::rounded(10));
            painter.label(name(column), centre, size, ink_on(finish.accent));
        }
    }

    /// Each latest move and open threat that is out of view gets a badge on the rim, which is square
    /// so as not to be taken for a piece.
    pub(super) fn draw_signposts(&self, painter: &mut Painter) {
        let grid = painter.grid;
        let threats = self.marks.threats.iter().filter(|threat| threat.is_playable());
        let threats = threats.map(|threat| (threat.cell(), threat.player(), painter.finish.bad));
        let is_going_on = self.subject.game().is_some_and(|game| game.outcome().is_none());
        let latest = self
            .latest()
            .filter(|_| is_going_on)
            .map(|(cell, player)| (cell, player, painter.finish.ink));
        let signs: Vec<_> =
            threats.chain(latest).filter(|sign| !grid.shows(sign.0)).take(MOST_SIGNS).collect();
        let mut taken: Vec<Point> = Vec::new();
        for (cell, player, color) in signs {
            let mut at = nearest_in(grid.window.expand(RIM / 4.0), grid.square(cell).center());
            let is_beside = !grid.in_view().0.contains(&cell.column());
            let (along, middle) = (
                if is_beside { Vector::new(0.0, 23.0) } else { Vector::new(23.0, 0.0) },
                grid.window.center(),
            );
            let is_past_middle = if is_beside { at.y > middle.y } else { at.x > middle.x };
            while taken.iter().any(|other| other.distance(at) < 22.0) {
                at += if is_past_middle { -along } else { along };
            }
            taken.push(at);
            let around = |radius: f32| Rectangle::new(at, Size::ZERO).expand(radius);
            painter.fill(around(11.0), color, border::rounded(4));
            painter.piece(player, around(9.0), 1.0, 1.0);
        }
    }
}
