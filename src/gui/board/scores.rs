//! The moves' scores. A proof is a coloured chip, and an estimate a plain one.

use iced::{Point, Rectangle, Size, border};

use super::Scene;
use super::frame::RIM;
use super::painter::Painter;
use crate::gui::style::ink_on;
use crate::gui::verdict::{Length, SMALLEST_SPELLED, SMALLEST_WRITTEN, Verdict};

/// In cells smaller than this a score has no room for its unit.
const TERSE: f32 = 32.0;
/// Of a wide choice of cells, only so many of the best get a figure.
const PROMINENT: usize = 9;

pub(super) fn over_columns(painter: &mut Painter, scene: &Scene, y: f32) {
    let (columns, _) = painter.grid.in_view();
    // Bare figures could be taken for the columns' numbers.
    let has_figures =
        scene.marks.scores.iter().flatten().any(|(_, verdict)| verdict.proof.is_none());
    if has_figures && (SMALLEST_WRITTEN..TERSE).contains(&painter.grid.pitch) {
        let at = Point::new(painter.grid.window.x - RIM / 2.0 - 1.0, y);
        painter.label("%", at, 12.0, painter.colors.accent);
    }
    for (rank, &(cell, verdict)) in scene.marks.scores.iter().flatten().enumerate() {
        if columns.contains(&cell.column()) {
            let at = Point::new(painter.grid.square(cell).center_x(), y);
            draw(painter, verdict, at, rank);
        }
    }
}

/// A piece of the expected line keeps its cell, unless it is the first.
pub(super) fn in_cells(painter: &mut Painter, scene: &Scene) {
    let grid = painter.grid;
    for (rank, &(cell, verdict)) in scene.marks.scores.iter().flatten().enumerate() {
        let is_taken = scene.marks.line.iter().skip(1).any(|ghost| ghost.0 == cell);
        let is_telling = rank < PROMINENT || grid.pitch < SMALLEST_WRITTEN;
        if is_telling && grid.shows(cell) && !is_taken {
            draw(painter, verdict, grid.square(cell).center(), rank);
        }
    }
}

fn draw(painter: &mut Painter, verdict: Verdict, at: Point, rank: usize) {
    let (pitch, colors) = (painter.grid.pitch, painter.colors);
    let around = |half: [f32; 2]| Rectangle::new(at, Size::ZERO).expand(half);
    let fill = verdict.color(colors);
    if pitch < SMALLEST_WRITTEN {
        let color = fill.unwrap_or(colors.accent.scale_alpha(verdict.share.clamp(0.15, 1.0)));
        return painter.fill(around([pitch * 0.35; 2]), color, border::rounded(pitch));
    }
    let (length, size) = match pitch {
        ..TERSE => (Length::Terse, 11.0),
        ..SMALLEST_SPELLED => (Length::Short, 12.0),
        _ => (Length::Full, 14.0),
    };
    let half_height = size * 0.5 + if length == Length::Full { 4.0 } else { 2.0 };
    let half_width = pitch * if length == Length::Short { 0.38 } else { 0.46 };
    let chip = around([half_height, half_width.min(44.0)]);
    let edge = if rank == 0 { colors.ink } else { fill.unwrap_or(colors.card) };
    let outline = border::rounded(chip.height / 3.0).color(edge).width(1.5);
    painter.fill(chip, fill.unwrap_or(colors.card), outline);
    let ink = fill.map_or(colors.accent, ink_on);
    painter.label(verdict.text(length), at, size, ink);
}
