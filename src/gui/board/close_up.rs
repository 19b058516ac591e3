//! A few cells round one that matters.

use std::cell::RefCell;
use std::ops::Range;

use iced::advanced::image::{FilterMethod, Image};
use iced::advanced::widget::{Tree, Widget, tree};
use iced::advanced::{Layout, Renderer as _, layout, renderer};
use iced::{
    Color, Element, Fill, Length, Point, Rectangle, Renderer, Size, Theme, Vector, border, mouse,
};

use crate::gui::art::{CellArt, Look, density, draw_sharp};
use crate::gui::style::colors;
use crate::rules::{Cell, Game};

/// As many cells as fit, of about this size.
const PITCH: f32 = 21.0;
const FEWEST_COLUMNS: usize = 5;
const RIM: f32 = 3.0;

#[derive(Clone, Copy)]
pub(in crate::gui) struct CloseUp<'a> {
    pub game: &'a Game,
    pub looks: &'a [Look],
    pub cell: Cell,
    /// The cell is one to block, and not a piece.
    pub is_threat: bool,
}

type Cache = RefCell<Option<CellArt>>;

impl CloseUp<'_> {
    /// The columns and the rows to show, and a cell's side in pixels.
    fn framing(&self, room: Size) -> (Range<usize>, Range<usize>, u32) {
        let (rules, room) = (self.game.rules(), room.expand([-2.0 * RIM; 2]));
        let columns = ((room.width / PITCH) as usize).max(FEWEST_COLUMNS);
        let pitch = (room.width / columns as f32).max(1.0);
        let rows = ((room.height / pitch).round() as usize).max(1);
        let round = |at: usize, count: usize, all: usize| {
            let start = at.saturating_sub(count / 2).min(all.saturating_sub(count));
            start..all.min(start + count)
        };
        (
            round(self.cell.column(), columns, rules.width()),
            round(self.cell.row(), rows, rules.height()),
            ((pitch.min(room.height / rows as f32) * density()) as u32).max(1),
        )
    }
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
        let (Self { game, looks, cell, is_threat }, room) = (*self, layout.bounds());
        let (rules, (columns, rows, side)) = (game.rules(), self.framing(room.size()));
        let finish = colors(theme).finish(rules);
        let mut art = tree.state.downcast_ref::<Cache>().borrow_mut();
        art.take_if(|art| !art.is_for(rules, looks, finish, side));
        let art = art.get_or_insert_with(|| CellArt::near(rules, looks, finish, side));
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
        let quad =
            |bounds, border| renderer::Quad { bounds, border, snap: false, ..Default::default() };
        let rim = quad(Rectangle::new(corner, size).expand(RIM), border::rounded(RIM + 1.0));
        renderer.fill_quad(rim, finish.face);
        // A picture for each cell, so that the software renderer repaints only those that change.
        for cell in rows.clone().flat_map(|row| columns.clone().map(move |it| Cell::new(it, row))) {
            let picture = Image::new(art.handle(game.square(cell), cell));
            draw_sharp(
                renderer,
                picture.filter_method(FilterMethod::Nearest),
                square(cell),
                density,
            );
        }
        let ring = border::rounded(pitch).color(if is_threat { finish.bad } else { finish.ink });
        renderer.with_layer(room, |renderer| {
            renderer.fill_quad(quad(square(cell).expand(0.5), ring.width(2.5)), Color::TRANSPARENT);
        });
    }
}

impl<'a, Message> From<CloseUp<'a>> for Element<'a, Message> {
    fn from(close_up: CloseUp<'a>) -> Self {
        Self::new(close_up)
    }
}
