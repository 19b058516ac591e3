//! Pieces, rings and labels on a grid.

use std::collections::HashMap;

use iced::advanced::image::{self, FilterMethod};
use iced::advanced::text::{self, Paragraph as _, Renderer as _};
use iced::advanced::{Renderer as _, renderer};
use iced::{Border, Color, Point, Rectangle, Renderer, Size, Vector, alignment, border};

use super::tiles::{Content, Tiles};
use super::{Grid, Scene};
use crate::gui::art::{CellArt, Look, PIECE_RADIUS, draw_sharp};
use crate::gui::style::{Colors, Finish};
use crate::{Cell, PlayerId, Rules, Square};

type Paragraph = <Renderer as text::Renderer>::Paragraph;

/// What is kept from frame to frame.
#[derive(Default)]
pub(super) struct Cache {
    tiles: Tiles,
    labels: HashMap<(String, u32), Paragraph>,
    /// Loose things by their sides, and with no square, the front of a rack.
    sprites: HashMap<(Option<Square>, u32), Option<image::Handle>>,
    /// What those were painted for.
    style: Option<(Rules, Finish, Vec<Look>)>,
    grid: Option<Grid>,
    /// Counts the changes of the whole picture.
    views: u8,
}

pub(super) struct Painter<'a> {
    renderer: &'a mut Renderer,
    cache: &'a mut Cache,
    pub grid: Grid,
    pub colors: Colors,
    pub finish: Finish,
    rules: Rules,
    looks: &'a [Look],
}

impl<'a> Painter<'a> {
    pub fn new(
        renderer: &'a mut Renderer,
        cache: &'a mut Cache,
        grid: Grid,
        colors: Colors,
        scene: &'a Scene,
    ) -> Self {
        const MOST_LABELS: usize = 2000;
        const MOST_SPRITES: usize = 500;
        if cache.labels.len() > MOST_LABELS {
            cache.labels.clear();
        }
        let (rules, finish) = (scene.subject.rules(), colors.finish(scene.subject.rules()));
        let style = Some((rules, finish, scene.looks.to_vec()));
        if cache.style != style || cache.sprites.len() > MOST_SPRITES {
            (cache.style, cache.sprites) = (style, HashMap::new());
        }
        if cache.grid.replace(grid) != Some(grid) {
            cache.views = (cache.views + 1) % 8;
        }
        Self { renderer, cache, grid, colors, finish, rules, looks: &scene.looks }
    }

    /// Within a layer, shapes lie under pictures, and pictures under text.
    pub fn layer(&mut self, bounds: Rectangle, paint: impl FnOnce(&mut Self)) {
        // The software renderer repaints a layer once if its bounds change, but otherwise many
        // times over, round each thing that has moved. So each new view nudges the bounds.
        let height = bounds.height + f32::from(self.cache.views) / 512.0;
        self.renderer.start_layer(Rectangle { height, ..bounds });
        paint(self);
        self.renderer.end_layer();
    }

    pub fn cells(&mut self, content: Content) {
        for (tile, bounds) in self.cache.tiles.in_view(self.grid, content) {
            let tile = image::Image::new(tile).filter_method(FilterMethod::Nearest);
            draw_sharp(self.renderer, tile, bounds, self.grid.scale);
        }
    }

    pub fn fill(&mut self, bounds: Rectangle, color: Color, border: Border) {
        let quad = renderer::Quad { bounds, border, snap: false, ..Default::default() };
        self.renderer.fill_quad(quad, color);
    }

    /// A ring round a cell's piece, large enough to find on any board.
    pub fn ring(&mut self, cell: Cell, color: Color, width: f32) {
        let bounds = self.grid.around(cell, (self.grid.pitch * PIECE_RADIUS).max(4.0) + width);
        let outline = border::rounded(bounds.width).color(color).width(width);
        self.fill(bounds, Color::TRANSPARENT, outline);
    }

    pub fn piece(&mut self, player: PlayerId, square: Rectangle, swell: f32, opacity: f32) {
        self.loose(Square::Piece(player), square, swell, opacity);
    }

    /// A piece or a block in a square, painted for that size and then swollen by a factor.
    pub fn loose(&mut self, thing: Square, square: Rectangle, swell: f32, opacity: f32) {
        self.sprite(Some(thing), square, swell, opacity);
    }

    /// Puts the rack in front of whatever has been drawn on a cell.
    pub fn rack(&mut self, cell: Cell) {
        self.sprite(None, self.grid.square(cell), 1.0, 1.0);
    }

    fn sprite(&mut self, thing: Option<Square>, square: Rectangle, swell: f32, opacity: f32) {
        let side = (square.width * self.grid.scale).round().max(1.0);
        let (rules, looks, finish, pixels) = (self.rules, self.looks, self.finish, side as u32);
        let paint = || {
            let art = CellArt::new(rules, looks, finish, pixels);
            match thing {
                Some(square) => Some(art.loose(square).handle()),
                None => (!art.is_far).then(|| art.rack().handle()),
            }
        };
        if let Some(sprite) = self.cache.sprites.entry((thing, pixels)).or_insert_with(paint) {
            let picture = image::Image::new(&*sprite).opacity(opacity);
            let radius = side / self.grid.scale * swell / 2.0;
            let bounds = Rectangle::new(square.center(), Size::ZERO).expand(radius);
            draw_sharp(self.renderer, picture, bounds, self.grid.scale);
        }
    }

    pub fn label(&mut self, content: impl ToString, centre: Point, size: f32, color: Color) {
        let (font, size) = (self.renderer.default_font(), size.round());
        let paragraph = self.cache.labels.entry((content.to_string(), size as u32));
        let paragraph = paragraph.or_insert_with_key(|(content, _)| {
            Paragraph::with_text(text::Text {
                content,
                bounds: Size::INFINITE,
                size: size.into(),
                line_height: text::LineHeight::default(),
                font,
                align_x: text::Alignment::Left,
                align_y: alignment::Vertical::Top,
                shaping: text::Shaping::Basic,
                wrapping: text::Wrapping::None,
            })
        });
        let size = paragraph.min_bounds();
        let corner = centre - Vector::new(size.width, size.height) / 2.0;
        let corner = Point::new(corner.x.round(), corner.y.round());
        let clip = Rectangle::new(corner, size).expand(2.0);
        self.renderer.fill_paragraph(paragraph, corner, color, clip);
    }
}
