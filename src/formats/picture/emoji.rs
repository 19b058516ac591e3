//! A board as emoji, for a chat.

use super::BoardPicture;
use crate::rules::{Cell, Placement, Square, emoji};

/// With no size chosen, the most cells a side. That stays within a message of 2,000 characters.
const USUAL_SIDE: usize = 20;

impl BoardPicture<'_> {
    /// The board in lines, with an [emoji](Square::emoji) for each cell. A
    /// [`PositionReader`](crate::PositionReader) reads it back.
    ///
    /// Under each column is the last digit or letter of its label, and with free placement each
    /// row ends with its number. A last line says who moves if the numbers of pieces don't.
    /// Unless it is [cropped](Self::cropped) otherwise, it shows at most 20×20 cells.
    ///
    /// ```
    /// use inarow::{BoardPicture, Game, Rules};
    ///
    /// let emoji = BoardPicture::new(&Game::from_moves(Rules::new(4, 2, 3)?, "2 2 3")?).emoji();
    /// assert_eq!(emoji, "⚪🟡⚪⚪\n⚪🔴🔴⚪\n1️⃣2️⃣3️⃣4️⃣\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn emoji(&self) -> String {
        let (game, rules, crop) = (self.game, self.game.rules(), self.crop(USUAL_SIDE));
        let mut text = crop.caption(game);
        for row in crop.rows.rev() {
            let cells = crop.columns.clone().map(|column| Cell::new(column, row));
            text.extend(cells.map(|cell| game.square(cell).emoji()));
            // On the left, numbers would push the rows out of line.
            if rules.placement() == Placement::Free {
                text += &format!(" {}", row + 1);
            }
            text.push('\n');
        }
        text.extend(crop.columns.map(|column| emoji::label(&rules.column_label(column))));
        text.push('\n');
        if let Some(player) = game.diagram().to_move() {
            let pieces = game.pieces_to_place_text().map(|pieces| format!(", {pieces}"));
            let mover = Square::Piece(player).emoji();
            text += &format!("{mover} to move{}\n", pieces.unwrap_or_default());
        }
        text
    }
}
