//! What is drawn over the cells.

use iced::{Color, Padding, Rectangle, Vector, border, color};

use super::motion::Motion;
use super::painter::Painter;
use super::{Scene, scores};
use crate::gui::art::{PIECE_RADIUS, SMALLEST_NEAR, SMALLEST_NUMBERED, number_size};
use crate::gui::style::{ink_on, mix};
use crate::gui::verdict::Verdict;
use crate::{Cell, Foul, Game, Move, PlayerId, Threat};

#[derive(Clone, Default)]
pub(in crate::gui) struct Marks {
    /// Its column is highlighted, and with free placement the cell too.
    pub aim: Option<Cell>,
    /// Where a piece would land, and whose.
    pub preview: Option<(Cell, PlayerId)>,
    pub advised: Option<Cell>,
    pub mistaken: Option<Cell>,
    /// Cells that the words under the board speak of.
    pub ringed: Vec<Cell>,
    pub threats: Vec<Threat>,
    /// The cells on which the words say that a player wins, now or later.
    pub targets: Vec<(Cell, PlayerId)>,
    /// Where a win of several pieces would begin.
    pub danger: Option<Cell>,
    /// The expected moves, in order.
    pub line: Vec<(Cell, PlayerId)>,
    /// Best first. An empty list keeps room for them.
    pub scores: Option<Vec<(Cell, Verdict)>>,
    /// The latest moves are shown elsewhere, and need no signs.
    pub has_close_ups: bool,
    /// Each piece shows the number of its move.
    pub has_numbers: bool,
}

/// Where some moves from a position would land, and whose they are.
pub(in crate::gui) fn landings(game: &Game, moves: &[Move]) -> Vec<(Cell, PlayerId)> {
    let mut line = Vec::<(Cell, PlayerId)>::new();
    for &mv in moves {
        let under = line.iter().filter(|(cell, _)| cell.column() == mv.column()).count();
        let dropped = Cell::new(mv.column(), game.pile(mv.column()) + under);
        line.push((mv.cell().unwrap_or(dropped), game.mover_at(game.ply() + line.len())));
    }
    line
}

impl Scene<'_> {
    /// The pieces of each player's latest turn. The software renderer finds changes by index, so
    /// they come in the order of the seats, where a new move changes few.
    pub(super) fn latest(&self) -> impl Iterator<Item = (Cell, PlayerId)> {
        self.subject.game().into_iter().flat_map(|game| {
            let turn =
                move |player| game.latest_turn_of(player).iter().map(move |&cell| (cell, player));
            game.rules().player_ids().flat_map(turn)
        })
    }

    pub(super) fn draw_marks(&self, painter: &mut Painter, run: &[Cell], motion: &Motion) {
        if run.is_empty() {
            self.draw_aim(painter);
            self.draw_latest(painter, motion.landing().is_some());
        } else {
            self.draw_run(painter, run, motion);
        }
        self.draw_numbers(painter, motion.landing().is_some());
        let (grid, accent) = (painter.grid, painter.finish.accent);
        for &cell in self.marks.ringed.iter().filter(|&&cell| grid.shows(cell)) {
            painter.ring(cell, accent, (grid.pitch / 20.0).max(3.0));
        }
        self.draw_forbidden(painter);
        self.draw_threats(painter);
        self.draw_advice(painter);
        if self.is_free() {
            scores::in_cells(painter, self);
        }
    }

    /// From far away a rack has the colour of its holes.
    fn is_far(&self, painter: &Painter) -> bool {
        !self.is_free() && painter.grid.pitch * painter.grid.scale < SMALLEST_NEAR as f32
    }

    fn draw_aim(&self, painter: &mut Painter) {
        let (grid, accent) = (painter.grid, painter.finish.accent);
        if let Some(cell) = self.marks.aim {
            if let Some(game) = self.subject.game().filter(|_| !self.is_free()) {
                // The way that a piece would fall.
                let (column, landing) = (cell.column(), game.pile(cell.column()));
                let (whole, end) = (grid.column(column), grid.square(Cell::new(column, landing)));
                let height = (end.y + end.height - whole.y).clamp(0.0, whole.height);
                let widened = Padding::ZERO.horizontal((2.0 - grid.pitch).max(0.0));
                let far = painter.colors.accent.scale_alpha(0.35);
                let tint = if self.is_far(painter) { far } else { color!(0xb4c8ff, 0.2) };
                let way = Rectangle { height, ..whole }.expand(widened);
                painter.fill(way, tint, border::rounded(grid.pitch / 2.0));
            }
            if self.is_free() || self.subject.game().is_none() {
                let outline = border::rounded(grid.pitch / 6.0).color(accent).width(2);
                let square = grid.around(cell, (grid.pitch / 2.0).max(4.0));
                painter.fill(square, Color::TRANSPARENT, outline);
            }
        }
        let is_clear = |(cell, _): &_| self.marks.line.iter().all(|ghost| ghost.0 != *cell);
        if let Some((cell, player)) = self.marks.preview.filter(is_clear) {
            painter.piece(player, grid.square(cell), 1.0, 0.45);
        }
    }

    fn draw_latest(&self, painter: &mut Painter, is_landing: bool) {
        let (grid, last) = (painter.grid, self.subject.moves().last().copied());
        // The mover's own need no finding, unless they are of this turn.
        let starting = |game: &Game| {
            game.to_move().filter(|&mover| last.and_then(|cell| game.owner(cell)) != Some(mover))
        };
        let unmarked = self.subject.game().and_then(starting);
        let ink = if self.is_far(painter) { painter.colors.ink } else { painter.finish.ink };
        for (cell, player) in self.latest() {
            let is_marked = Some(player) != unmarked
                && grid.shows(cell)
                && self.marks.ringed.is_empty()
                && !(is_landing && last == Some(cell));
            let width = (grid.pitch / 30.0).max(if grid.pitch < 14.0 { 1.5 } else { 2.5 });
            painter.ring(cell, ink.scale_alpha(f32::from(is_marked)), width);
        }
    }

    fn draw_numbers(&self, painter: &mut Painter, is_landing: bool) {
        let grid = painter.grid;
        let is_shown = |_: &_| self.marks.has_numbers && grid.pitch >= SMALLEST_NUMBERED;
        let Some(game) = self.subject.game().filter(is_shown) else { return };
        let landed = game.history().iter().take(game.ply() - usize::from(is_landing)).enumerate();
        for (ply, &cell) in landed.filter(|it| grid.shows(*it.1)) {
            let ink = ink_on(self.looks[game.mover_at(ply).index()].color());
            painter.label(
                ply + 1,
                grid.square(cell).center(),
                number_size(grid.pitch, ply + 1),
                ink,
            );
        }
    }

    /// The last piece, with this share of its way left. A stone grows, and a piece falls behind the rack.
    pub(super) fn draw_landing(&self, painter: &mut Painter, left: f32) {
        let (grid, Some(&cell)) = (painter.grid, self.subject.moves().last()) else { return };
        let (piece, square) = (self.subject.square(cell), grid.square(cell));
        if self.is_free() {
            return painter.loose(piece, square, 1.0 - 0.6 * left, 1.0);
        }
        let rows = left * ((square.y - grid.window.y) / grid.pitch + 1.0).clamp(0.0, 12.0);
        painter.loose(piece, square - Vector::new(0.0, rows * grid.pitch), 1.0, 1.0);
        let passing = cell.row() + rows as usize;
        (passing..passing + 2).for_each(|row| painter.rack(Cell::new(cell.column(), row)));
    }

    fn draw_run(&self, painter: &mut Painter, run: &[Cell], motion: &Motion) {
        let (grid, finish) = (painter.grid, painter.finish);
        for (index, &cell) in run.iter().enumerate() {
            let swell = motion.swell(index as f32 / run.len() as f32);
            let radius = grid.pitch * if self.is_free() { 0.56 } else { 0.49 };
            let halo = grid.around(cell, radius.max(4.0) * swell);
            painter.fill(halo, finish.of_run(self.subject.rules()), border::rounded(halo.width));
            painter.loose(self.subject.square(cell), grid.square(cell), swell, 1.0);
        }
    }

    /// Each says why, in the notation of Renju players, if there is room.
    fn draw_forbidden(&self, painter: &mut Painter) {
        let (grid, color) = (painter.grid, painter.finish.bad);
        let cells = self.subject.game().map(Game::forbidden).unwrap_or_default();
        for (cell, foul) in cells.into_iter().filter(|it| grid.shows(it.0)) {
            let square = grid.around(cell, (grid.pitch * 0.38).max(2.0));
            painter.fill(square, color, border::rounded(grid.pitch / 8.0));
            let sign = match foul {
                _ if grid.pitch < 26.0 => "×",
                Foul::Overline => "6+",
                Foul::DoubleFour => "4-4",
                Foul::DoubleThree => "3-3",
            };
            if grid.pitch >= 14.0 {
                painter.label(sign, square.center(), (grid.pitch * 0.36).max(11.0), ink_on(color));
            }
        }
    }

    /// A small piece of the player whose run it would complete, ringed if the cell can be played now.
    fn draw_threats(&self, painter: &mut Painter) {
        let grid = painter.grid;
        let (threats, ring) = (&self.marks.threats, (grid.pitch / 20.0).max(2.0));
        if let Some(cell) = self.marks.danger {
            painter.ring(cell, painter.finish.bad, ring);
        }
        for &(cell, player) in &self.marks.targets {
            painter.piece(player, grid.around(cell, (grid.pitch * 0.26).max(3.0)), 1.0, 1.0);
        }
        for (index, threat) in threats.iter().enumerate().filter(|(_, t)| grid.shows(t.cell())) {
            let sharing =
                |marks: &[Threat]| marks.iter().filter(|t| t.cell() == threat.cell()).count();
            let (place, all) = (sharing(&threats[..index]) as f32, sharing(threats) as f32);
            let mut square = grid.around(threat.cell(), (grid.pitch * 0.26).max(3.0));
            square.x += (place - (all - 1.0) / 2.0) * square.width * 0.7;
            if threat.is_playable() {
                painter.ring(threat.cell(), painter.finish.bad, ring);
            }
            painter.piece(threat.player(), square, 1.0, 1.0);
        }
    }

    fn draw_advice(&self, painter: &mut Painter) {
        let (grid, finish) = (painter.grid, painter.finish);
        for (index, &(cell, player)) in self.marks.line.iter().enumerate() {
            let is_best = index == 0 && self.marks.scores.is_some();
            if is_best {
                painter.ring(cell, finish.good, (grid.pitch / 14.0).max(3.0));
            }
            // With free placement its score is there, in place of a number.
            if is_best && self.is_free() {
                continue;
            }
            let (color, disc) =
                (self.looks[player.index()].color(), grid.around(cell, grid.pitch * PIECE_RADIUS));
            let outline =
                border::rounded(disc.width).color(color).width((grid.pitch / 30.0).max(1.5));
            let strength = if index == 0 { 0.4 } else { 0.14 };
            let fill = mix(finish.hole, color, strength);
            painter.fill(disc, fill, outline);
            if grid.pitch >= 14.0 {
                let number =
                    index + 1 + if self.marks.has_numbers { self.subject.moves().len() } else { 0 };
                painter.label(number, disc.center(), (grid.pitch * 0.3).max(11.0), ink_on(fill));
            }
        }
        let signs =
            [(self.marks.mistaken, finish.bad, "?"), (self.marks.advised, finish.good, "!")];
        for (cell, color, sign) in signs {
            let Some(cell) = cell else { continue };
            painter.ring(cell, color, (grid.pitch / 14.0).max(3.0));
            let is_empty =
                self.marks.line.is_empty() && self.marks.preview.is_none_or(|p| p.0 != cell);
            if grid.pitch >= 14.0 && is_empty {
                let size = (grid.pitch * 0.38).max(12.0);
                painter.fill(grid.around(cell, size * 0.66), color, border::rounded(size));
                painter.label(sign, grid.square(cell).center(), size, ink_on(color));
            }
        }
    }
}
