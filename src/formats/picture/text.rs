//! A board as text, for a font of fixed width.

use std::fmt::Write;

use super::BoardPicture;
use crate::rules::{Cell, Square};

impl BoardPicture<'_> {
    /// The board in lines, with each piece as its player's number. A
    /// [`PositionReader`](crate::PositionReader) reads it back.
    ///
    /// ```
    /// use inarow::{BoardPicture, Game, Rules};
    ///
    /// let text = BoardPicture::new(&Game::from_moves(Rules::new(4, 2, 3)?, "2 2 3")?).text();
    /// let lines: Vec<_> = text.lines().collect();
    /// assert_eq!(lines, ["2 | . 2 . .", "1 | . 1 1 .", "  +--------", "    1 2 3 4"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn text(&self) -> String {
        let (game, rules) = (self.game, self.game.rules());
        // Where room is short, column 100 alone doesn't widen all the others.
        let is_tight = self.line_width.is_some() && rules.width() >= 100;
        let widest_label = rules.column_label(rules.width() - 1 - usize::from(is_tight));
        let width = widest_label.len().max(rules.players().to_string().len());
        let margin = rules.height().to_string().len();
        let mut fitted = *self;
        if let Some(characters) = self.line_width {
            let (columns, rows) = self.size.unwrap_or((usize::MAX, usize::MAX));
            let room = characters.saturating_sub(margin + 3) / (width + 1);
            fitted = self.cropped(columns.min(room), rows);
        }
        let crop = fitted.crop(usize::MAX);

        let (colors, line, last_turn) = (self.colors(), game.winning_line(), self.last_turn());
        let is_marked = |cell| line.binary_search(&cell).is_ok() || last_turn.contains(&cell);
        let mut text = crop.caption(game);
        for row in crop.rows.rev() {
            let _ = write!(text, "{:>margin$} |", row + 1);
            for cell in crop.columns.clone().map(|column| Cell::new(column, row)) {
                let _ = match game.square(cell) {
                    Square::Piece(player) if self.has_ansi_colors => {
                        let color = colors[player.index()];
                        let [r, g, b] = color.rgb();
                        // One of the two would vanish, whatever the terminal's own colour.
                        let ground =
                            if color.is_black_or_white() { ";48;2;150;120;70" } else { "" };
                        let style = if is_marked(cell) { "1;7" } else { "1" };
                        write!(
                            text,
                            " \x1b[{style};38;2;{r};{g};{b}{ground}m{player:>width$}\x1b[0m"
                        )
                    }
                    square => write!(text, " {square:>width$}"),
                };
            }
            text.push('\n');
        }
        let _ = writeln!(text, "{:margin$} +{}", "", "-".repeat(crop.columns.len() * (width + 1)));
        let labels: String =
            crop.columns.map(|column| format!(" {:>width$}", rules.column_label(column))).collect();
        let _ = writeln!(text, "{:margin$}  {labels}", "");
        text
    }
}
