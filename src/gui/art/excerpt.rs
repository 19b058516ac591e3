//! A part of a board, painted with a rim round it.

use std::ops::Range;

use iced::Size;
use tiny_skia::{LineJoin, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::{CellArt, plain};
use crate::rules::{Cell, Game};

pub(super) struct Excerpt<'a> {
    pub game: &'a Game,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
    pub art: &'a CellArt,
    /// In pixels.
    pub rim: u32,
}

impl Excerpt<'_> {
    fn size(&self) -> Size<u32> {
        let length = |cells: &Range<usize>| cells.len() as u32 * self.art.side + 2 * self.rim;
        Size::new(length(&self.columns), length(&self.rows))
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        let line = |row| self.columns.clone().map(move |column| Cell::new(column, row));
        self.rows.clone().flat_map(line)
    }

    /// With rings round the run that ended the game.
    pub fn paint(&self) -> Pixmap {
        let Size { width, height } = self.size();
        let (art, rim, still) = (self.art, self.rim as f32, Transform::identity());
        let mut picture = Pixmap::new(width, height).expect("the sides are in range");

        // A thick line with round corners makes the rim, and the cells replace its inner half.
        if let Some(inner) = Rect::from_ltrb(rim, rim, width as f32 - rim, height as f32 - rim) {
            let pen = Stroke { width: 2.0 * rim, line_join: LineJoin::Round, ..Stroke::default() };
            let path = PathBuilder::from_rect(inner);
            picture.stroke_path(&path, &plain(art.finish.face), &pen, still, None);
        }
        let pixels = picture.data_mut().as_chunks_mut().0;
        for cell in self.cells() {
            let (sprite, [x, y]) = (art.cell(self.game.square(cell), cell), self.corner(cell));
            for (down, line) in (y..).zip(sprite.pixels().chunks(art.side as usize)) {
                pixels[(down * width + x) as usize..][..line.len()].copy_from_slice(line);
            }
        }
        let (side, color) = (art.side as f32, art.finish.of_run(self.game.rules()));
        let pen = Stroke { width: side * 0.11, ..Stroke::default() };
        for cell in self.game.winning_line().into_iter().filter(|&cell| self.shows(cell)) {
            let [x, y] = self.corner(cell).map(|at| at as f32 + side / 2.0);
            if let Some(ring) = PathBuilder::from_circle(x, y, side * 0.44) {
                picture.stroke_path(&ring, &plain(color), &pen, still, None);
            }
        }
        picture
    }

    fn shows(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.column()) && self.rows.contains(&cell.row())
    }

    fn corner(&self, cell: Cell) -> [u32; 2] {
        [cell.column() - self.columns.start, self.rows.end - 1 - cell.row()]
            .map(|at| self.rim + at as u32 * self.art.side)
    }
}
