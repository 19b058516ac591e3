//! A board as SVG. The lengths are in its own units, with the origin at the board's top left.

use std::fmt::{self, Write};

use super::BoardPicture;
use super::crop::Crop;
use crate::rules::{Cell, Placement, Square};
use crate::table::Color;

/// With no size chosen, the most cells a side.
const USUAL_SIDE: usize = 100;
/// A unit is a pixel, until the longer side has this many.
const MOST_PIXELS: usize = 2000;
const CELL: usize = 40;
/// The room for labels on the left and below, and the edge on the other two sides.
const MARGIN: usize = 40;
const EDGE: usize = 10;
const INK: &str = "#30343b";

impl BoardPicture<'_> {
    /// A whole SVG document, in the seats' colours. The last turn's pieces have a dot, and the
    /// winning line's a ring. Its title, for screen readers, has the rules and the
    /// [status](Self::status).
    ///
    /// A cell takes 40 pixels, or fewer where a side would pass 2,000. Unless it is
    /// [cropped](Self::cropped) otherwise, it shows at most 100×100 cells.
    ///
    /// ```
    /// use inarow::{BoardPicture, Game, Rules};
    ///
    /// let svg = BoardPicture::new(&Game::from_moves(Rules::new(7, 6, 4)?, "4453")?).svg();
    /// assert!(svg.contains("<title>7×6, 4 in a row. Red (1) to move.</title>"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn svg(&self) -> String {
        let mut svg = String::new();
        // Writing to a string never fails.
        let _ = self.write_svg(&mut svg, &self.crop(USUAL_SIDE));
        svg
    }

    fn write_svg(&self, svg: &mut String, crop: &Crop) -> fmt::Result {
        let [width, height] =
            [crop.columns.len(), crop.rows.len()].map(|cells| MARGIN + cells * CELL + EDGE);
        let longer = width.max(height);
        let [across, down] =
            [width, height].map(|side| (side * longer.min(MOST_PIXELS)).div_ceil(longer));
        writeln!(
            svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{across}" height="{down}" viewBox="-{MARGIN} -{EDGE} {width} {height}">"#
        )?;
        let title = format!("{}. {} {}", self.game.rules(), self.status(), crop.caption(self.game));
        writeln!(svg, "<title>{}</title>", escaped(title.trim_end()))?;
        writeln!(
            svg,
            r#"<rect x="-{MARGIN}" y="-{EDGE}" width="{width}" height="{height}" fill="white"/>"#
        )?;
        self.write_empty_board(svg, crop)?;
        self.write_labels(svg, crop)?;
        self.write_squares(svg, crop)?;
        if self.has_numbers {
            self.write_numbers(svg, crop)?;
        }
        writeln!(svg, "</svg>")
    }

    /// A pattern draws the cells, so that empty ones add nothing to the file's size.
    fn write_empty_board(&self, svg: &mut String, crop: &Crop) -> fmt::Result {
        let (id, color, cell) = match self.game.rules().placement() {
            Placement::Gravity => {
                ("inarow-holes", "#c5ccd6", r##"<circle cx="20" cy="20" r="17" fill="#eef1f5"/>"##)
            }
            Placement::Free => {
                ("inarow-grid", "#f0dfb8", r##"<path d="M0 20h40M20 0v40" stroke="#a8946a"/>"##)
            }
        };
        writeln!(
            svg,
            r#"<pattern id="{id}" width="{CELL}" height="{CELL}" patternUnits="userSpaceOnUse">{cell}</pattern>"#
        )?;
        let (width, height) = (crop.columns.len() * CELL, crop.rows.len() * CELL);
        for fill in [color, &format!("url(#{id})")] {
            writeln!(svg, r#"<rect width="{width}" height="{height}" fill="{fill}"/>"#)?;
        }
        Ok(())
    }

    fn write_labels(&self, svg: &mut String, crop: &Crop) -> fmt::Result {
        writeln!(
            svg,
            r#"<g font-family="sans-serif" font-size="15" text-anchor="middle" fill="{INK}">"#
        )?;
        let below = crop.rows.len() * CELL + 24;
        for column in crop.columns.clone() {
            let (x, _) = centre(crop, Cell::new(column, crop.rows.start));
            let label = self.game.rules().column_label(column);
            writeln!(svg, r#"<text x="{x}" y="{below}">{label}</text>"#)?;
        }
        for row in crop.rows.clone() {
            let (_, y) = centre(crop, Cell::new(crop.columns.start, row));
            writeln!(svg, r#"<text x="-20" y="{}">{}</text>"#, y + 5, row + 1)?;
        }
        writeln!(svg, "</g>")
    }

    fn write_squares(&self, svg: &mut String, crop: &Crop) -> fmt::Result {
        let (colors, line, last_turn) = (self.colors(), self.game.winning_line(), self.last_turn());
        for (cell, square) in self.game.squares().filter(|&(cell, _)| crop.contains(cell)) {
            let (x, y) = centre(crop, cell);
            let Square::Piece(player) = square else {
                let (x, y) = (x - 18, y - 18);
                writeln!(svg, r#"<rect x="{x}" y="{y}" width="36" height="36" fill="{INK}"/>"#)?;
                continue;
            };
            let color = colors[player.index()];
            let (circle, mark) = (format!(r#"<circle cx="{x}" cy="{y}""#), contrasting(color));
            writeln!(svg, r#"{circle} r="17" fill="{color}" stroke="{INK}"/>"#)?;
            if line.binary_search(&cell).is_ok() {
                let radius = if self.has_numbers { 15 } else { 11 };
                writeln!(
                    svg,
                    r#"{circle} r="{radius}" fill="none" stroke="{mark}" stroke-width="3"/>"#
                )?;
            }
            if last_turn.contains(&cell) && !self.has_numbers {
                writeln!(svg, r#"{circle} r="4" fill="{mark}"/>"#)?;
            }
        }
        Ok(())
    }

    fn write_numbers(&self, svg: &mut String, crop: &Crop) -> fmt::Result {
        let (colors, size) = (self.colors(), if self.game.ply() < 1000 { 14 } else { 9 });
        writeln!(svg, r#"<g font-family="sans-serif" font-size="{size}" text-anchor="middle">"#)?;
        for (ply, &cell) in self.game.history().iter().enumerate().filter(|it| crop.contains(*it.1))
        {
            let ((x, y), ink) =
                (centre(crop, cell), contrasting(colors[self.game.mover_at(ply).index()]));
            writeln!(
                svg,
                r#"<text x="{x}" y="{}" fill="{ink}">{}</text>"#,
                y + size / 3 + 1,
                ply + 1
            )?;
        }
        writeln!(svg, "</g>")
    }
}

fn centre(crop: &Crop, cell: Cell) -> (usize, usize) {
    let (across, down) = (cell.column() - crop.columns.start, crop.rows.end - 1 - cell.row());
    (across * CELL + CELL / 2, down * CELL + CELL / 2)
}

/// Black or white, by the colour's luma.
fn contrasting(color: Color) -> &'static str {
    let [red, green, blue] = color.rgb().map(f32::from);
    if 0.299 * red + 0.587 * green + 0.114 * blue > 150.0 { "black" } else { "white" }
}

/// For an element's content. XML has no way to write U+FFFE or U+FFFF, and names have no control characters.
fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
