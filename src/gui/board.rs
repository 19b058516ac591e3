//! The board widget. It decides nothing: it is told what to draw.

use iced::advanced::widget::{Tree, Widget};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, layout, renderer};
use iced::{
    Color, Element, Event, Fill, Length, Padding, Point, Rectangle, Renderer, Size, Theme, border,
    mouse,
};

use super::grid::Grid;
use super::painter::Painter;
use super::style::{colors, seat_color};
use crate::config::Seat;
use crate::rules::{Cell, Game, PlayerId};

/// Room for the labels, and for the board's rim.
const LABEL_STRIP: f32 = 26.0;
const RIM: f32 = 8.0;
/// Below this cell size, empty cells would only be noise.
const SMALLEST_HOLE: f32 = 4.0;

pub(super) struct Board<'a, Message> {
    pub game: &'a Game,
    pub seats: &'a [Seat],
    /// The column to highlight.
    pub aim: Option<usize>,
    /// Where a piece would land, and whose.
    pub preview: Option<(Cell, PlayerId)>,
    /// A cell to outline, taken or not.
    pub cursor: Option<Cell>,
    /// Whether to show column letters and row numbers too.
    pub names_cells: bool,
    pub on_hover: fn(Cell) -> Message,
    pub on_click: fn(Cell) -> Message,
}

impl<Message> Board<'_, Message> {
    fn grid(&self, layout: Layout<'_>) -> Grid {
        let rules = self.game.rules();
        let extra = if self.names_cells { LABEL_STRIP } else { 0.0 };
        let margin = Padding::new(RIM).bottom(RIM + LABEL_STRIP).top(RIM + extra).left(RIM + extra);
        Grid::fit(rules.width(), rules.height(), layout.bounds(), margin)
    }

    fn color(&self, player: PlayerId) -> Color {
        seat_color(self.seats[player.index()].color())
    }

    /// Empty cells come in a fixed order, because the software renderer finds changes by index.
    fn draw_cells(&self, painter: &mut Painter) {
        let Painter { grid, colors, .. } = *painter;
        painter.fill(grid.area.expand(RIM), colors.board, border::rounded(RIM * 2.0));
        let line = self.game.winning_line();
        let draw = |cell: Cell| match self.game.owner(cell) {
            Some(player) => {
                let is_faded = !line.is_empty() && line.binary_search(&cell).is_err();
                painter.piece(
                    cell,
                    player,
                    self.color(player).scale_alpha(if is_faded { 0.45 } else { 1.0 }),
                );
            }
            None => painter.fill(painter.disc(cell), colors.hole, border::rounded(grid.pitch)),
        };
        if grid.pitch < SMALLEST_HOLE {
            self.game.history().iter().copied().for_each(draw);
        } else {
            (0..grid.rows)
                .flat_map(|row| (0..grid.columns).map(move |column| Cell::new(column, row)))
                .for_each(draw);
        }
    }

    fn draw_marks(&self, painter: &mut Painter) {
        let Painter { grid, colors, .. } = *painter;
        if let Some(column) = self.aim {
            let strip =
                grid.column(column).expand(Padding::ZERO.horizontal((2.0 - grid.pitch).max(0.0)));
            painter.fill(strip, colors.accent.scale_alpha(0.13), border::rounded(grid.pitch / 2.0));
        }
        if let Some((cell, player)) = self.preview {
            let color = self.color(player);
            let outline =
                border::rounded(grid.pitch).color(color).width((grid.pitch / 30.0).max(1.5));
            painter.fill(painter.disc(cell), color.scale_alpha(0.3), outline);
        }
        if let Some(cell) = self.cursor {
            let outline = border::rounded(grid.pitch / 6.0).color(colors.accent).width(2);
            painter.fill(grid.square(cell), Color::TRANSPARENT, outline);
        }
        let line = self.game.winning_line();
        for &cell in &line {
            painter.ring(cell, colors.ink, (grid.pitch / 14.0).max(2.0));
        }
        // Each player's latest move, the newest strongest.
        let latest = self.game.history().iter().rev().take(self.seats.len());
        for (age, &cell) in latest.enumerate().filter(|_| line.is_empty()) {
            let strength = if age + 1 < self.seats.len() { 0.9 } else { 0.3 };
            painter.ring(cell, colors.ink.scale_alpha(strength), (grid.pitch / 28.0).max(1.5));
        }
    }

    fn draw_labels(&self, painter: &mut Painter) {
        let Painter { grid, colors, .. } = *painter;
        let size = (grid.pitch * 0.45).clamp(12.0, 17.0);
        let offset = RIM + LABEL_STRIP / 2.0;
        let below = grid.area.y + grid.area.height + offset;
        let numbers_at = if self.names_cells { grid.area.y - offset } else { below };
        let spacing = size * 0.6 * grid.columns.to_string().len() as f32 + 5.0;
        let x = |column| grid.column(column).center_x();
        for column in grid.labelled(grid.columns, spacing) {
            if self.names_cells {
                let letters = Cell::new(column, 0).column_letters();
                painter.label(letters, Point::new(x(column), below), size, colors.faint_ink);
            }
            if self.aim.is_none_or(|aim| aim != column && (x(aim) - x(column)).abs() >= spacing) {
                painter.label(
                    column + 1,
                    Point::new(x(column), numbers_at),
                    size,
                    colors.faint_ink,
                );
            }
        }
        for row in grid.labelled(grid.rows, size + 2.0).filter(|_| self.names_cells) {
            let y = grid.square(Cell::new(0, row)).center_y();
            painter.label(row + 1, Point::new(grid.area.x - offset, y), size, colors.faint_ink);
        }
        if let Some(column) = self.aim {
            let centre = Point::new(x(column), numbers_at);
            let badge =
                Rectangle::new(centre, Size::ZERO).expand([10.0, (spacing / 2.0 + 2.0).max(12.0)]);
            painter.fill(badge, colors.accent, border::rounded(10));
            painter.label(column + 1, centre, size, Color::WHITE);
        }
    }
}

impl<Message> Widget<Message, Theme, Renderer> for Board<'_, Message> {
    fn size(&self) -> Size<Length> {
        Size::new(Fill, Fill)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, Fill, Fill)
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        _: &renderer::Style,
        layout: Layout<'_>,
        _: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let (grid, colors) = (self.grid(layout), colors(theme));
        renderer.with_layer(*viewport, |renderer| {
            self.draw_cells(&mut Painter { renderer, grid, colors })
        });
        // What changes with the aim has its own layer, so that the cells keep their indices.
        renderer.with_layer(layout.bounds().expand(RIM), |renderer| {
            let mut painter = Painter { renderer, grid, colors };
            self.draw_marks(&mut painter);
            self.draw_labels(&mut painter);
        });
    }

    fn update(
        &mut self,
        _: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<'_, Message>,
        _: &Rectangle,
    ) {
        let Some(cell) = cursor.position().and_then(|point| self.grid(layout).cell_at(point))
        else {
            return;
        };
        match event {
            Event::Mouse(mouse::Event::CursorMoved { .. }) => shell.publish((self.on_hover)(cell)),
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))
            | Event::Touch(iced::touch::Event::FingerPressed { .. }) => {
                shell.publish((self.on_click)(cell));
                shell.capture_event();
            }
            _ => {}
        }
    }

    fn mouse_interaction(
        &self,
        _: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        _: &Rectangle,
        _: &Renderer,
    ) -> mouse::Interaction {
        match self.preview.is_some() && cursor.is_over(self.grid(layout).area) {
            true => mouse::Interaction::Pointer,
            false => mouse::Interaction::None,
        }
    }
}

impl<'a, Message: 'a> From<Board<'a, Message>> for Element<'a, Message> {
    fn from(board: Board<'a, Message>) -> Self {
        Self::new(board)
    }
}
