//! What is drawn over the cells.

use iced::{Color, Padding, Rectangle, Vector, border};

use super::motion::Motion;
use super::painter::Painter;
use super::{Scene, scores};
use crate::gui::history::latest_of;
use crate::gui::look::PIECE_RADIUS;
use crate::gui::style::mix;
use crate::gui::verdict::Verdict;
use crate::rules::{Cell, PlayerId};
use crate::search::Threat;

#[derive(Default)]
pub(in crate::gui) struct Marks {
    /// Its column is highlighted, and with free placement the cell too.
    pub aim: Option<Cell>,
    /// Where a piece would land, and whose.
    pub preview: Option<(Cell, PlayerId)>,
    pub advised: Option<Cell>,
    pub mistaken: Option<Cell>,
    pub threats: Vec<Threat>,
    /// The expected moves, in order.
    pub line: Vec<(Cell, PlayerId)>,
    /// Best first. An empty list keeps room for them.
    pub scores: Option<Vec<(Cell, Verdict)>>,
}

impl Scene<'_> {
    /// Each player's latest move. The software renderer finds changes by index, so they come in
    /// the order of the seats, where a new move changes only one.
    pub(super) fn latest(&self) -> impl Iterator<Item = (Cell, PlayerId)> {
        let rules = self.game.rules();
        rules.player_ids().filter_map(|player| Some((latest_of(self.game, player)?, player)))
    }

    pub(super) fn draw_marks(&self, painter: &mut Painter, motion: &Motion) {
        let line = self.game.winning_line();
        match motion.landing() {
            None if !line.is_empty() => self.celebrate(painter, &line, motion),
            landing => {
                self.draw_aim(painter);
                self.draw_latest(painter, landing);
            }
        }
        self.draw_threats(painter);
        self.draw_advice(painter);
        if self.is_free() {
            scores::in_cells(painter, self);
        }
    }

    fn draw_aim(&self, painter: &mut Painter) {
        let (grid, accent) = (painter.grid, painter.colors.accent);
        if let Some(cell) = self.marks.aim {
            let widened = Padding::ZERO.horizontal((2.0 - grid.pitch).max(0.0));
            let (strip, tint) =
                (grid.column(cell.column()).expand(widened), accent.scale_alpha(0.12));
            painter.fill(strip, tint, border::rounded(grid.pitch / 2.0));
            if self.is_free() {
                let outline = border::rounded(grid.pitch / 6.0).color(accent).width(2);
                let square = grid.around(cell, (grid.pitch / 2.0).max(4.0));
                painter.fill(square, Color::TRANSPARENT, outline);
            }
        }
        let is_clear = |(cell, _): &_| self.marks.line.iter().all(|ghost| ghost.0 != *cell);
        if let Some((cell, player)) = self.marks.preview.filter(is_clear) {
            painter.piece(player, grid.square(cell), 1.0, 0.42);
        }
    }

    fn draw_latest(&self, painter: &mut Painter, landing: Option<f32>) {
        let grid = painter.grid;
        for (cell, player) in self.latest() {
            let square = grid.square(cell);
            match landing.filter(|_| self.game.history().last() == Some(&cell)) {
                Some(left) if self.is_free() => {
                    painter.piece(player, square, 1.0 - 0.6 * left, 1.0)
                }
                Some(left) => {
                    let height =
                        (square.y - grid.window.y + grid.pitch / 2.0).min(8.0 * grid.pitch);
                    let y = square.y - left * height.max(0.0);
                    painter.piece(player, Rectangle { y, ..square }, 1.0, 1.0);
                }
                None => {
                    // The mover's own needs no finding.
                    let ink = painter.colors.ink.scale_alpha(f32::from(player != self.game.turn()));
                    painter.ring(cell, ink, (grid.pitch / 34.0).max(2.0));
                }
            }
        }
    }

    fn celebrate(&self, painter: &mut Painter, line: &[Cell], motion: &Motion) {
        let (grid, colors) = (painter.grid, painter.colors);
        let Some(winner) = self.game.owner(line[0]) else { return };
        painter.fill(grid.window, colors.board.scale_alpha(0.45), border::rounded(0));
        for (index, &cell) in line.iter().enumerate() {
            let swell = motion.swell(index as f32 / line.len() as f32);
            let halo = grid.around(cell, (grid.pitch * 0.5).max(4.0) * swell);
            painter.fill(halo, colors.gold, border::rounded(halo.width));
            painter.piece(winner, grid.square(cell), swell, 1.0);
        }
    }

    /// A small piece of the player who would win there, ringed if the cell can be played now.
    fn draw_threats(&self, painter: &mut Painter) {
        let grid = painter.grid;
        let threats = &self.marks.threats;
        for (index, threat) in threats.iter().enumerate().filter(|(_, t)| grid.shows(t.cell())) {
            let sharing =
                |marks: &[Threat]| marks.iter().filter(|t| t.cell() == threat.cell()).count();
            let (place, all) = (sharing(&threats[..index]) as f32, sharing(threats) as f32);
            let mut square = grid.around(threat.cell(), (grid.pitch * 0.26).max(3.0));
            square.x += (place - (all - 1.0) / 2.0) * square.width * 0.7;
            if threat.is_playable() {
                painter.ring(threat.cell(), painter.colors.bad, (grid.pitch / 20.0).max(2.0));
            }
            painter.piece(threat.player(), square, 1.0, 1.0);
        }
    }

    fn draw_advice(&self, painter: &mut Painter) {
        let (grid, colors) = (painter.grid, painter.colors);
        for (index, &(cell, player)) in self.marks.line.iter().enumerate() {
            let (color, disc) =
                (self.looks[player.index()].color, grid.around(cell, grid.pitch * PIECE_RADIUS));
            let outline =
                border::rounded(disc.width).color(color).width((grid.pitch / 30.0).max(1.5));
            let strength = if index == 0 { 0.4 } else { 0.14 };
            painter.fill(disc, mix(colors.hole, color, strength), outline);
            if grid.pitch >= 14.0 {
                let is_shared = self.is_free() && scores::shares_cells(grid);
                let raised = Vector::new(0.0, if is_shared { grid.pitch * 0.19 } else { 0.0 });
                painter.label(
                    index + 1,
                    disc.center() - raised,
                    (grid.pitch * 0.3).max(11.0),
                    colors.ink,
                );
            }
        }
        let signs =
            [(self.marks.mistaken, colors.bad, "?"), (self.marks.advised, colors.good, "!")];
        for (cell, color, sign) in signs {
            let Some(cell) = cell else { continue };
            painter.ring(cell, color, (grid.pitch / 14.0).max(3.0));
            let is_empty =
                self.marks.line.is_empty() && self.marks.preview.is_none_or(|p| p.0 != cell);
            if grid.pitch >= 14.0 && is_empty {
                painter.label(
                    sign,
                    grid.square(cell).center(),
                    (grid.pitch * 0.42).max(12.0),
                    color,
                );
            }
        }
    }
}
