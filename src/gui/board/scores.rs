//! The moves' scores. A proof is a filled chip, and an estimate is plain text.

use iced::{Color, Point, Rectangle, Size, border};

use super::Scene;
use super::frame::RIM;
use super::painter::Painter;
use crate::gui::style::ink_on;
use crate::gui::verdict::{Length, Verdict};

/// In cells smaller than this a score is only a dot.
const SMALLEST_WRITTEN: f32 = 18.0;
/// Below this it has no room for its unit.
const TERSE: f32 = 32.0;

pub(super) fn over_columns(painter: &mut Painter, scene: &Scene, y: f32) {
    let (columns, _) = painter.grid.in_view();
    // Bare figures could be taken for the columns' numbers.
    if scene.marks.scores.is_some() && (SMALLEST_WRITTEN..TERSE).contains(&painter.grid.pitch) {
        let at = Point::new(painter.grid.window.x - RIM / 2.0 - 1.0, y);
        painter.label("%", at, 12.0, painter.colors.accent);
    }
    for (rank, &(cell, verdict)) in scene.marks.scores.iter().flatten().enumerate() {
        if columns.contains(&cell.column()) {
            let at = Point::new(painter.grid.square(cell).center_x(), y);
            draw(painter, verdict, at, rank == 0);
        }
    }
}

/// The expected line's pieces take the place of the scores under them.
pub(super) fn in_cells(painter: &mut Painter, scene: &Scene) {
    for &(cell, verdict) in scene.marks.scores.iter().flatten() {
        if painter.grid.shows(cell) && scene.marks.line.iter().all(|ghost| ghost.0 != cell) {
            draw(painter, verdict, painter.grid.square(cell).center(), false);
        }
    }
}

fn draw(painter: &mut Painter, verdict: Verdict, at: Point, is_best: bool) {
    let (pitch, colors) = (painter.grid.pitch, painter.colors);
    let around = |half: [f32; 2]| Rectangle::new(at, Size::ZERO).expand(half);
    let fill = verdict.color(colors);
    if pitch < SMALLEST_WRITTEN {
        let color = fill.unwrap_or(colors.accent.scale_alpha(verdict.share.clamp(0.15, 1.0)));
        return painter.fill(around([pitch * 0.35; 2]), color, border::rounded(pitch));
    }
    let (length, size) = match pitch {
        ..TERSE => (Length::Terse, 11.0),
        ..72.0 => (Length::Short, 12.0),
        _ => (Length::Full, 14.0),
    };
    let chip = around([size * 0.5 + 4.0, (pitch * 0.47).min(44.0)]);
    let edge = if is_best { colors.ink } else { Color::TRANSPARENT };
    if fill.is_some() || is_best {
        let outline = border::rounded(chip.height / 3.0).color(edge).width(1.5);
        painter.fill(chip, fill.unwrap_or(Color::TRANSPARENT), outline);
    }

    painter.label(verdict.text(length), at, size, fill.map_or(colors.accent, ink_on));
}
