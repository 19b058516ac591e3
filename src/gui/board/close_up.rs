//! A few cells round one that matters.

use std::cmp::Reverse;
use std::ops::Range;

use iced::advanced::image::{FilterMethod, Handle, Image};
use iced::{Point, Rectangle, Size, Vector};

use crate::gui::art::{CellArt, Look, cells_in, density, draw_sharp};
use crate::gui::drawing::{Canvas, Drawing};
use crate::{Cell, Game, PlayerId};

/// As many cells as fit, of about this size.
const PITCH: f32 = 25.0;
const FEWEST_COLUMNS: usize = 5;

#[derive(Clone, Copy)]
pub(in crate::gui) struct CloseUp<'a> {
    pub game: &'a Game,
    pub looks: &'a [Look],
    pub cell: Cell,
    /// The player who would win there, if the cell is one to block.
    pub threatened_by: Option<PlayerId>,
}

pub(in crate::gui) struct Art {
    cells: CellArt,
    ring: Handle,
    alarm: Handle,
}

impl CloseUp<'_> {
    /// The columns and the rows to show, and a cell's side in pixels.
    fn framing(&self, room: Size) -> (Range<usize>, Range<usize>, u32) {
        let rules = self.game.rules();
        let columns = ((room.width / PITCH) as usize).max(FEWEST_COLUMNS);
        let pitch = (room.width / columns as f32).max(1.0);
        let rows = ((room.height / pitch + 0.25) as usize).max(1);
        let span = |at: usize, before: usize, count: usize, all: usize| {
            let start = at.saturating_sub(before).min(all.saturating_sub(count));
            start..all.min(start + count)
        };
        let window = |(left, below)| {
            let across = span(self.cell.column(), left, columns, rules.width());
            (across, span(self.cell.row(), below, rows, rules.height()))
        };
        // A threat is off the middle if that shows more of the pieces that make it.
        let worth = |&(left, below): &(usize, usize)| {
            let (across, up) = window((left, below));
            let is_rivals = |&cell: &Cell| self.game.owner(cell) == self.threatened_by;
            let shown =
                self.threatened_by.map(|_| cells_in(&across, &up).filter(is_rivals).count());
            (shown, Reverse(left.abs_diff(columns / 2) + below.abs_diff(rows / 2)))
        };
        let offsets = (0..columns).flat_map(|left| (0..rows).map(move |below| (left, below)));
        let (across, up) = window(offsets.max_by_key(worth).unwrap_or_default());
        (across, up, ((pitch.min(room.height / rows as f32) * density()) as u32).max(1))
    }
}

impl<Message> Drawing<Message> for CloseUp<'_> {
    type State = Option<Art>;

    fn draw(&self, art: &mut Option<Art>, Canvas { renderer, bounds: room, colors, .. }: Canvas) {
        let Self { game, looks, cell, threatened_by } = *self;
        let (rules, (columns, rows, side)) = (game.rules(), self.framing(room.size()));
        let finish = colors.finish(rules);
        art.take_if(|art| !art.cells.is_for(rules, looks, finish, side));
        let art = art.get_or_insert_with(|| {
            let cells = CellArt::near(rules, looks, finish, side);
            Art { ring: cells.ring(finish.ink), alarm: cells.ring(finish.bad), cells }
        });
        let (density, pitch) = (density(), side as f32 / density());
        let size = Size::new(columns.len() as f32, rows.len() as f32) * pitch;
        let snap = |at: f32| (at * density).round() / density;
        let (x, y) = (room.center_x() - size.width / 2.0, room.center_y() - size.height / 2.0);
        let mut draw = |picture, cell: Cell| {
            let (across, down) = (cell.column() - columns.start, rows.end - 1 - cell.row());
            let at = Point::new(snap(x), snap(y)) + Vector::new(across as f32, down as f32) * pitch;
            draw_sharp(renderer, picture, Rectangle::new(at, Size::new(pitch, pitch)), density);
        };
        // A picture for each cell, so that the software renderer repaints only those that change.
        for cell in cells_in(&columns, &rows) {
            let picture = Image::new(art.cells.handle(game.square(cell), cell));
            draw(picture.filter_method(FilterMethod::Nearest), cell);
        }
        draw(Image::new(if threatened_by.is_some() { &art.alarm } else { &art.ring }), cell);
    }
}
