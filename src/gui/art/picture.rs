//! Still pictures of a board: thumbnails, files and the window's icon.

use std::ops::Range;

use iced::widget::image::Handle;
use iced::{Color, Point, Theme};
use tiny_skia::{LineJoin, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::lettering::Lettering;
use super::sprite::pixels_of;
use super::{CellArt, Look, SMALLEST_NUMBERED, handle_of, number_size, plain};
use crate::gui::style::{Finish, colors, ink_on};
use crate::{Cell, Config, Game, Placement, Rules};

/// How much of a board a picture shows.
struct Framing {
    /// A board with a longer side is cut down to the play, and to `most` cells each way.
    whole: usize,
    most: usize,
    pixels: u32,
    labels: Labels,
}

#[derive(Clone, Copy, PartialEq)]
enum Labels {
    None,
    Coordinates,
    /// And on each piece, the number of its move.
    Numbers,
}

/// For a square with this side, on a screen with this many pixels to each unit.
pub(in crate::gui) fn thumbnail(game: &Game, looks: &[Look], side: f32, density: f32) -> Handle {
    // Halving is the one reduction that both renderers do smoothly.
    let pixels = (side * density.max(2.0)) as u32;
    // What is behind shows through the holes, so one picture suits both themes.
    let finish = Finish { hole: Color::TRANSPARENT, ..light_finish(game) };
    handle_of(&paint(
        game,
        looks,
        finish,
        Framing { whole: 10, most: 9, pixels, labels: Labels::None },
    ))
}

pub(in crate::gui) fn png(
    game: &Game,
    looks: &[Look],
    has_numbers: bool,
) -> Result<Vec<u8>, png::EncodingError> {
    let labels = if has_numbers { Labels::Numbers } else { Labels::Coordinates };
    let picture = paint(
        game,
        looks,
        light_finish(game),
        Framing { whole: 32, most: 100, pixels: 1200, labels },
    );
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels_of(&picture).as_flattened())?;
    writer.finish().map(|()| bytes)
}

/// Two pieces in a rack, as in `assets/inarow.svg`.
pub(in crate::gui) fn window_icon() -> Option<iced::window::Icon> {
    let rules = Rules::new(2, 2, 2).ok()?;
    let (game, config) = (Game::from_moves(rules, "1 2").ok()?, Config::new(rules));
    let framing = Framing { whole: 2, most: 2, pixels: 128, labels: Labels::None };
    let icon = paint(&game, &Look::of_seats(config.seats()), light_finish(&game), framing);
    iced::window::icon::from_rgba(pixels_of(&icon).into_flattened(), icon.width(), icon.height())
        .ok()
}

fn paint(game: &Game, looks: &[Look], finish: Finish, framing: Framing) -> Pixmap {
    let [columns, rows] = crop(game, &framing);
    let longer = columns.len().max(rows.len()) as u32;
    let side = (framing.pixels * 23 / 25 / longer).max(1);
    let rim = framing.pixels.saturating_sub(side * longer) / 2;
    let [width, height] = [&columns, &rows].map(|cells| cells.len() as u32 * side + 2 * rim);
    let mut picture = Pixmap::new(width, height).expect("the sides are in range");
    let has_numbers = framing.labels == Labels::Numbers && side as f32 >= SMALLEST_NUMBERED;
    let looks = &Vec::from_iter(looks.iter().map(|&it| if has_numbers { it.bare() } else { it }));
    let (art, edge) = (CellArt::near(game.rules(), looks, finish, side), rim as f32);

    // A thick line with round corners makes the rim, and the cells replace its inner half.
    if let Some(inner) = Rect::from_ltrb(edge, edge, width as f32 - edge, height as f32 - edge) {
        let pen = Stroke { width: 2.0 * edge, line_join: LineJoin::Round, ..Stroke::default() };
        let path = PathBuilder::from_rect(inner);
        picture.stroke_path(&path, &plain(finish.face), &pen, Transform::identity(), None);
    }
    let corner = |cell: Cell| {
        [cell.column() - columns.start, rows.end - 1 - cell.row()].map(|at| rim + at as u32 * side)
    };
    let pixels = picture.data_mut().as_chunks_mut().0;
    for cell in cells_in(&columns, &rows) {
        let (sprite, [x, y]) = (art.cell(game.square(cell), cell), corner(cell));
        for (down, line) in (y..).zip(sprite.pixels().chunks(side as usize)) {
            pixels[(down * width + x) as usize..][..line.len()].copy_from_slice(line);
        }
    }
    let is_shown = |cell: &Cell| columns.contains(&cell.column()) && rows.contains(&cell.row());
    let (side, color) = (side as f32, plain(finish.of_run(game.rules())));
    let pen = Stroke { width: side * 0.11, ..Stroke::default() };
    for cell in game.winning_line().into_iter().filter(is_shown) {
        let [x, y] = corner(cell).map(|at| at as f32 + side / 2.0);
        if let Some(ring) = PathBuilder::from_circle(x, y, side * 0.44) {
            picture.stroke_path(&ring, &color, &pen, Transform::identity(), None);
        }
    }
    if framing.labels == Labels::None {
        return picture;
    }
    let centre = |cell| Point::from(corner(cell).map(|at| at as f32 + side / 2.0));
    let (size, mut lettering) = ((side * 0.5).clamp(14.0, 26.0), Lettering::new());
    let is_labelled = |index: &usize| side >= 1.2 * size || (index + 1).is_multiple_of(5);
    for column in columns.clone().filter(is_labelled) {
        let at = Point::new(centre(Cell::new(column, rows.start)).x, height as f32 - edge / 2.0);
        lettering.write(&mut picture, &game.rules().column_label(column), at, size, finish.ink);
    }
    for row in rows.clone().filter(is_labelled) {
        let at = Point::new(edge / 2.0, centre(Cell::new(columns.start, row)).y);
        lettering.write(&mut picture, &(row + 1).to_string(), at, size, finish.ink);
    }
    for (ply, &cell) in game.history().iter().enumerate().filter(|it| has_numbers && is_shown(it.1))
    {
        let (ink, size) =
            (ink_on(looks[game.mover_at(ply).index()].color()), number_size(side, ply + 1));
        lettering.write(&mut picture, &(ply + 1).to_string(), centre(cell), size, ink);
    }
    picture
}

pub(in crate::gui) fn cells_in(
    columns: &Range<usize>,
    rows: &Range<usize>,
) -> impl Iterator<Item = Cell> {
    rows.clone().flat_map(move |row| columns.clone().map(move |column| Cell::new(column, row)))
}

fn light_finish(game: &Game) -> Finish {
    colors(&Theme::Light).finish(game.rules())
}

/// The columns and the rows to show: all the pieces, or else the end, or where the play is thickest.
fn crop(game: &Game, &Framing { whole, most, .. }: &Framing) -> [Range<usize>; 2] {
    const MARGIN: usize = 1;
    const FEWEST: usize = 7;
    let rules = game.rules();
    if rules.width().max(rules.height()) <= whole {
        return [0..rules.width(), 0..rules.height()];
    }
    let bottom = if rules.placement() == Placement::Free { rules.height() / 2 } else { 0 };
    let cells = game.squares().map(|(cell, _)| cell);
    let last = cells.clone().next_back().unwrap_or(Cell::new(rules.width() / 2, bottom));
    let recent: Vec<_> = cells.clone().rev().take(100).collect();
    let along = |at: fn(Cell) -> usize, all: usize| {
        let (low, high) = (cells.clone().map(at))
            .fold((at(last), at(last)), |(low, high), at| (low.min(at), high.max(at)));
        let needed = high - low + 1 + 2 * MARGIN;
        let near = |&middle: &usize| {
            recent.iter().filter(|&&cell| at(cell).abs_diff(middle) < most / 2).count()
        };
        let middle = match game.outcome() {
            _ if needed <= most => (low + high).div_ceil(2),
            Some(_) => at(last),
            None => recent.iter().map(|&cell| at(cell)).max_by_key(near).unwrap_or(at(last)),
        };
        let count = needed.clamp(FEWEST.max(most / 8), most).min(all);
        let start = middle.saturating_sub(count / 2).min(all - count);
        start..start + count
    };
    [along(Cell::column, rules.width()), along(Cell::row, rules.height())]
}

#[test]
fn a_picture_shows_each_piece_where_it_lies_and_a_large_board_only_where_the_play_is() {
    let decoded = |rules, moves| {
        let game = Game::from_moves(rules, moves).unwrap();
        let bytes = png(&game, &Look::of_seats(Config::new(rules).seats()), false).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        (reader.next_frame(&mut pixels).unwrap().width as usize, pixels)
    };
    let is_red = |pixel: &[u8]| pixel[0] > 150 && pixel[2] < 100;
    let (width, pixels) = decoded(Rules::new(2, 2, 2).unwrap(), "1 2");
    let at = |x: usize, y: usize| &pixels[4 * (y * width + x)..];
    assert!(is_red(at(300, 1000)) && !is_red(at(900, 1000)) && !is_red(at(300, 200)));
    let (_, pixels) = decoded(Rules::new(1000, 1000, 5).unwrap(), "700");
    assert!(pixels.chunks(4).filter(|pixel| is_red(pixel)).count() > 3000);
}
