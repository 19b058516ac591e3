//! Still pictures of a board: thumbnails, files and the window's icon.

use std::collections::HashMap;
use std::ops::Range;

use iced::Theme;
use iced::widget::image::Handle;
use tiny_skia::{FillRule, PathBuilder, Pixmap, Stroke, Transform};

use super::sprite::pixels_of;
use super::{CellArt, Look, Place, handle_of, plain};
use crate::config::Config;
use crate::gui::style::colors;
use crate::rules::{Cell, Game, Placement, Rules};

/// How much of a board a picture shows.
struct Framing {
    /// A board with a longer side is cut down to the play, and to `most` cells each way.
    whole: usize,
    most: usize,
    pixels: u32,
}

/// For a square with this side, on a screen with this many pixels to each unit.
pub(in crate::gui) fn thumbnail(game: &Game, looks: &[Look], side: f32, density: f32) -> Handle {
    // Halving is the one reduction that both renderers do smoothly.
    let pixels = (side * density.max(2.0)) as u32;
    handle_of(&paint(game, looks, Framing { whole: 10, most: 9, pixels }))
}

pub(in crate::gui) fn png(game: &Game, looks: &[Look]) -> Result<Vec<u8>, png::EncodingError> {
    let picture = paint(game, looks, Framing { whole: 32, most: 100, pixels: 1200 });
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
    let framing = Framing { whole: 2, most: 2, pixels: 128 };
    let icon = paint(&game, &Look::of_seats(config.seats()), framing);
    iced::window::icon::from_rgba(pixels_of(&icon).into_flattened(), icon.width(), icon.height())
        .ok()
}

fn paint(game: &Game, looks: &[Look], framing: Framing) -> Pixmap {
    let (rules, colors) = (game.rules(), colors(&Theme::Light));
    let [columns, rows] = crop(game, &framing);
    let longer = columns.len().max(rows.len()) as u32;
    let side = (framing.pixels * 23 / 25 / longer).max(1);
    let rim = framing.pixels.saturating_sub(side * longer) / 2;
    let [width, height] = [&columns, &rows].map(|cells| cells.len() as u32 * side + 2 * rim);
    let mut picture = Pixmap::new(width, height).expect("the sides are in range");
    let art = CellArt { is_far: false, ..CellArt::new(rules, looks, colors.finish(rules), side) };

    // A thick line with round corners, filled in, makes the rim.
    let inner = tiny_skia::Rect::from_xywh(
        rim as f32,
        rim as f32,
        (width - 2 * rim) as f32,
        (height - 2 * rim) as f32,
    );
    if let Some(inner) = inner.map(PathBuilder::from_rect) {
        let pen = Stroke {
            width: 2.0 * rim as f32,
            line_join: tiny_skia::LineJoin::Round,
            ..Stroke::default()
        };
        picture.stroke_path(&inner, &plain(art.finish.face), &pen, Transform::identity(), None);
        picture.fill_path(
            &inner,
            &plain(art.finish.face),
            FillRule::Winding,
            Transform::identity(),
            None,
        );
    }
    let corner = |cell: Cell| {
        [cell.column() - columns.start, rows.end - 1 - cell.row()]
            .map(|at| (rim + at as u32 * side) as i32)
    };
    let mut painted = HashMap::new();
    for cell in
        rows.clone().flat_map(|row| columns.clone().map(move |column| Cell::new(column, row)))
    {
        let (square, place, [x, y]) = (game.square(cell), Place::of(cell, rules), corner(cell));
        let sprite =
            painted.entry((square, place.kind())).or_insert_with(|| art.cell(square, place));
        picture.draw_pixmap(
            x,
            y,
            sprite.0.as_ref(),
            &Default::default(),
            Transform::identity(),
            None,
        );
    }
    let is_shown = |cell: &Cell| columns.contains(&cell.column()) && rows.contains(&cell.row());
    for cell in game.winning_line().into_iter().filter(is_shown) {
        let [x, y] = corner(cell).map(|at| at as f32 + side as f32 / 2.0);
        let pen = Stroke { width: side as f32 * 0.11, ..Stroke::default() };
        if let Some(ring) = PathBuilder::from_circle(x, y, side as f32 * 0.44) {
            picture.stroke_path(
                &ring,
                &plain(art.finish.of_run(rules)),
                &pen,
                Transform::identity(),
                None,
            );
        }
    }
    picture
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
        let bytes = png(&game, &Look::of_seats(Config::new(rules).seats())).unwrap();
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
