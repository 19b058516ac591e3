//! The cells as pictures, painted a tile at a time. A frame costs the same on any board, a move
//! repaints one tile, and panning paints only the tiles that come into view.

use std::collections::HashMap;

use iced::widget::image::Handle;
use iced::{Point, Rectangle, Size};

use super::camera::SMALLEST_CRISP;
use super::{Grid, Subject};
use crate::gui::art::{CellArt, Look};
use crate::gui::style::Colors;
use crate::{Cell, Diagram, Square};

/// In pixels. The software renderer reads the whole of each tile that a change touches.
const TILE: usize = 96;
/// From this many pixels up, each cell is a tile, and those that look alike share a picture.
const SMALLEST_ALONE: f32 = 40.0;

#[derive(Default)]
pub(super) struct Tiles {
    style: Option<Style>,
    /// The start and the moves that the tiles show.
    start: Option<Diagram>,
    moves: Vec<Cell>,
    tiles: HashMap<(usize, usize), Handle>,
}

/// If any of this changes, every tile does.
struct Style {
    /// A cell's side in pixels.
    pitch: f32,
    art: CellArt,
}

/// What the tiles are to show.
#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    pub subject: Subject<'a>,
    /// Leaves out the last piece, which is still on its way.
    pub is_landing: bool,
    /// A map is plain, however many pixels its cells have.
    pub is_map: bool,
    pub looks: &'a [Look],
    pub colors: Colors,
}

impl Content<'_> {
    #[inline]
    fn square(self, cell: Cell) -> Square {
        let is_absent = self.is_landing && self.subject.moves().last() == Some(&cell);
        if is_absent { Square::Empty } else { self.subject.square(cell) }
    }
}

impl Tiles {
    /// The pictures in view and their places, always in the same order.
    pub fn in_view(&mut self, grid: Grid, content: Content) -> Vec<(Handle, Rectangle)> {
        let pitch = grid.pitch * grid.scale;
        let pitch = if pitch < SMALLEST_CRISP - 0.01 { pitch } else { pitch.round() };
        self.restyle(pitch, content);
        let is_alone = pitch >= SMALLEST_ALONE;
        if !is_alone {
            self.catch_up(pitch, content);
        }
        let Some(style) = &self.style else { return Vec::new() };
        let step = if is_alone { pitch as usize } else { TILE };
        let along = |from: f32, length: f32, cells: usize| {
            let whole = (cells as f32 * pitch).ceil() as usize;
            let end = (((from + length) * grid.scale).ceil() as usize).min(whole);
            let first = (from * grid.scale) as usize / step * step;
            (first..end).step_by(step).map(move |start| (start, step.min(whole - start)))
        };
        let (mut earlier, mut pictures) = (std::mem::take(&mut self.tiles), Vec::new());
        let corner = grid.window.position() - grid.area.position();
        for (y, height) in along(corner.y, grid.window.height, grid.rows) {
            for (x, width) in along(corner.x, grid.window.width, grid.columns) {
                let tile = if is_alone {
                    let cell = Cell::new(x / step, grid.rows - 1 - y / step);
                    style.art.handle(content.square(cell), cell).clone()
                } else {
                    let paint = || style.paint(Rectangle { x, y, width, height }, content);
                    let tile = earlier.remove(&(x, y)).unwrap_or_else(paint);
                    self.tiles.entry((x, y)).or_insert(tile).clone()
                };
                let [x, y, width, height] = [x, y, width, height].map(|n| n as f32 / grid.scale);
                let place = Point::new(grid.area.x + x, grid.area.y + y);
                pictures.push((tile, Rectangle::new(place, Size::new(width, height))));
            }
        }
        pictures
    }

    fn restyle(&mut self, pitch: f32, Content { subject, looks, colors, is_map, .. }: Content) {
        let rules = subject.rules();
        let (finish, side) = (colors.finish(rules), pitch.ceil() as u32);
        let is_current =
            |it: &Style| it.pitch == pitch && it.art.is_for(rules, looks, finish, side);
        if !self.style.as_ref().is_some_and(is_current) {
            let mut art = CellArt::new(rules, looks, finish, side);
            art.is_far |= is_map;
            self.style = Some(Style { pitch, art });
            self.tiles.clear();
        }
    }

    /// Drops the tiles that are out of date.
    fn catch_up(&mut self, pitch: f32, Content { subject, is_landing, .. }: Content) {
        let (rules, start, moves) = (subject.rules(), subject.start(), subject.moves());
        let moves = &moves[..moves.len().saturating_sub(usize::from(is_landing))];
        let (mut changed, mut shared) = (Vec::new(), 0);
        if self.start.as_ref() == start {
            shared =
                subject.game().map_or(0, |game| game.shared_plies(&self.moves)).min(moves.len());
        } else if self.tiles.is_empty() {
            self.start = start.cloned();
        } else {
            let earlier = std::mem::replace(&mut self.start, start.cloned());
            let on = |start: Option<&Diagram>, cell| start.map_or(Square::Empty, |it| it.get(cell));
            changed.extend(
                rules.cells().filter(|&cell| on(earlier.as_ref(), cell) != on(start, cell)),
            );
        }
        if !self.tiles.is_empty() {
            changed.extend(self.moves[shared..].iter().chain(&moves[shared..]));
        }
        for cell in changed {
            let span = |index: usize| {
                let start = (index as f32 * pitch) as usize;
                (start / TILE * TILE..start + pitch.ceil() as usize).step_by(TILE)
            };
            for y in span(rules.height() - 1 - cell.row()) {
                span(cell.column()).for_each(|x| drop(self.tiles.remove(&(x, y))));
            }
        }
        self.moves.truncate(shared);
        self.moves.extend(&moves[shared..]);
    }
}

impl Style {
    fn paint(&self, tile: Rectangle<usize>, content: Content) -> Handle {
        let (Self { pitch, art }, rules) = (self, content.subject.rules());
        let side = art.side as usize;
        let mut pixels = vec![art.ground().into_rgba8(); tile.width * tile.height];
        // For each cell on the tile: its index, and where its pixels start on it and in the tile.
        let along = |start: usize, length: usize, cells: usize| -> Vec<[usize; 4]> {
            let first = (start.saturating_sub(side) as f32 / pitch) as usize;
            let starts = (first..cells).map(|index| (index, (index as f32 * pitch) as usize));
            let on_tile = starts.take_while(|&(_, at)| at < start + length);
            let part = |(index, at): (usize, usize)| {
                let (from, to) = (at.max(start), (at + side).min(start + length));
                (from < to).then(|| [index, from - at, from - start, to - from])
            };
            on_tile.filter_map(part).collect()
        };
        let columns = along(tile.x, tile.width, rules.width());
        for [from_top, own_y, y, height] in along(tile.y, tile.height, rules.height()) {
            for &[column, own_x, x, width] in &columns {
                let cell = Cell::new(column, rules.height() - 1 - from_top);
                let square = content.square(cell);
                let line =
                    |line: usize| (y + line) * tile.width + x..(y + line) * tile.width + x + width;
                if *pitch >= SMALLEST_CRISP {
                    let picture = art.cell(square, cell).pixels();
                    for down in 0..height {
                        pixels[line(down)]
                            .copy_from_slice(&picture[(own_y + down) * side + own_x..][..width]);
                    }
                } else if let Some(color) = art.dot(square) {
                    match side {
                        1 => pixels[y * tile.width + x] = color,
                        _ => (0..height).for_each(|down| pixels[line(down)].fill(color)),
                    }
                }
            }
        }
        Handle::from_rgba(tile.width as u32, tile.height as u32, pixels.into_flattened())
    }
}

#[test]
fn tiles_kept_from_earlier_frames_match_fresh_ones() {
    use super::{Camera, Shift};
    use crate::{Config, Game, Level, Limits, PlayerId, Rules};

    let rules = Rules::new(150, 120, 9).unwrap().with_players(3).unwrap();
    let (looks, colors) =
        (Look::of_seats(Config::new(rules).seats()), crate::gui::style::colors(&iced::Theme::Dark));
    let (mut game, mut mover, mut kept) =
        (Game::new(rules), Level::Random.player(1), Tiles::default());
    let mut camera = Camera::opening_on(rules, 1.0, Cell::new(70, 0));
    camera.shift(Shift::Resize(Size::new(300.0, 200.0)));
    for step in 0..120 {
        for _ in 0..step % 7 * 5 {
            game.play(mover.choose(&game, &Limits::new()).unwrap()).unwrap();
        }
        match step % 10 {
            3 => drop([game.undo(), game.undo()]),
            // Another start, where the same moves may be other players'.
            5 => {
                let mut start = Diagram::new(150, 120).unwrap();
                start.set(Cell::new(66 + step / 10, 0), Square::Blocked);
                let first = PlayerId::new((step / 10 % 3) as u8);
                let moves = game.notation();
                game = Game::from_start(rules, &start.with_to_move(Some(first))).unwrap();
                game.play_moves(&moves).unwrap();
            }
            6 => camera.shift(Shift::Drag(iced::Vector::new(37.0, 0.0))),
            9 => camera.zoom_about(Cell::new(70, 0), 0.78),
            _ => {}
        }
        let content = Content {
            subject: Subject::Game(&game),
            is_landing: step % 4 == 1,
            is_map: false,
            looks: &looks,
            colors,
        };
        let pixels = |tiles: &mut Tiles| -> Vec<_> {
            let bytes = |(tile, _)| match tile {
                Handle::Rgba { pixels, .. } => pixels,
                _ => unreachable!(),
            };
            tiles.in_view(camera.view(), content).into_iter().map(bytes).collect()
        };
        assert!(pixels(&mut kept) == pixels(&mut Tiles::default()), "step {step}");
    }
}
