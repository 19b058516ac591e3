//! A few cells round one that matters.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::ops::Range;

use iced::advanced::image::{FilterMethod, Handle, Image};
use iced::advanced::widget::{Tree, Widget, tree};
use iced::advanced::{Layout, layout, renderer};
use iced::{Element, Fill, Length, Point, Rectangle, Renderer, Size, Theme, Vector, mouse};

use crate::gui::art::{CellArt, Look, density, draw_sharp};
use crate::gui::style::colors;
use crate::rules::{Cell, Game, PlayerId};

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

struct Art {
    cells: CellArt,
    ring: Handle,
    alarm: Handle,
}

type Cache = RefCell<Option<Art>>;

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
            let shown = self.threatened_by.map(|_| cells(&across, &up).filter(is_rivals).count());
            (shown, Reverse(left.abs_diff(columns / 2) + below.abs_diff(rows / 2)))
        };
        let offsets = (0..columns).flat_map(|left| (0..rows).map(move |below| (left, below)));
        let (across, up) = window(offsets.max_by_key(worth).unwrap_or_default());
        (across, up, ((pitch.min(room.height / rows as f32) * density()) as u32).max(1))
    }
}

fn cells(columns: &Range<usize>, rows: &Range<usize>) -> impl Iterator<Item = Cell> {
    rows.clone().flat_map(move |row| columns.clone().map(move |column| Cell::new(column, row)))
}

impl<Message> Widget<Message, Theme, Renderer> for CloseUp<'_> {
    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<Cache>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(Cache::default())
    }

    fn size(&self) -> Size<Length> {
        Size::new(Fill, Fill)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, Fill, Fill)
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        let (Self { game, looks, cell, threatened_by }, room) = (*self, layout.bounds());
        let (rules, (columns, rows, side)) = (game.rules(), self.framing(room.size()));
        let finish = colors(theme).finish(rules);
        let mut art = tree.state.downcast_ref::<Cache>().borrow_mut();
        art.take_if(|art| !art.cells.is_for(rules, looks, finish, side));
        let art = art.get_or_insert_with(|| {
            let cells = CellArt::near(rules, looks, finish, side);
            Art { ring: cells.ring(finish.ink), alarm: cells.ring(finish.bad), cells }
        });
        let (density, pitch) = (density(), side as f32 / density());
        let size = Size::new(columns.len() as f32, rows.len() as f32) * pitch;
        let snap = |at: f32| (at * density).round() / density;
        let corner = Point::new(
            snap(room.center_x() - size.width / 2.0),
            snap(room.center_y() - size.height / 2.0),
        );
        let square = |cell: Cell| {
            let (across, down) = (cell.column() - columns.start, rows.end - 1 - cell.row());
            Rectangle::new(
                corner + Vector::new(across as f32, down as f32) * pitch,
                Size::new(pitch, pitch),
            )
        };
        // A picture for each cell, so that the software renderer repaints only those that change.
        for cell in cells(&columns, &rows) {
            let picture = Image::new(art.cells.handle(game.square(cell), cell));
            draw_sharp(
                renderer,
                picture.filter_method(FilterMethod::Nearest),
                square(cell),
                density,
            );
        }
        let ring = if threatened_by.is_some() { &art.alarm } else { &art.ring };
        draw_sharp(renderer, Image::new(ring), square(cell), density);
    }
}

impl<'a, Message> From<CloseUp<'a>> for Element<'a, Message> {
    fn from(close_up: CloseUp<'a>) -> Self {
        Self::new(close_up)
    }
}
