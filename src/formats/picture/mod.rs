//! Pictures of a board: text, emoji and SVG.

mod crop;
mod emoji;
mod svg;
mod text;

use crate::rules::{Cell, Game, Outcome, PlayerId};
use crate::table::{Color, Seat};
use crop::Crop;

/// Draws a game's board, with labels: as [text](Self::text), as [emoji](Self::emoji) or as
/// [SVG](Self::svg).
///
/// ```
/// use inarow::{BoardPicture, Config, Game, Rules};
///
/// let config = Config::new(Rules::new(5, 2, 3)?);
/// let game = Game::from_moves(config.rules(), "2 2 3")?;
/// let picture = BoardPicture::new(&game).with_seats(config.seats());
/// assert!(picture.text().contains("1 | . 1 1 . ."));
/// assert_eq!(picture.status(), "Blue (2) to move.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct BoardPicture<'a> {
    game: &'a Game,
    seats: &'a [Seat],
    /// The most columns and rows.
    size: Option<(usize, usize)>,
    centre: Option<Cell>,
    line_width: Option<usize>,
    has_ansi_colors: bool,
    has_numbers: bool,
}

impl<'a> BoardPicture<'a> {
    /// A picture with the default seats' names and colours. A tall board with gravity leaves out
    /// most of its empty rows.
    pub fn new(game: &'a Game) -> Self {
        let (size, centre, line_width) = (None, None, None);
        Self {
            game,
            seats: &[],
            size,
            centre,
            line_width,
            has_ansi_colors: false,
            has_numbers: false,
        }
    }

    /// Takes the names and colours from these seats, in turn order. Any that are missing keep
    /// their defaults.
    #[must_use]
    pub fn with_seats(self, seats: &'a [Seat]) -> Self {
        Self { seats, ..self }
    }

    /// Shows at most so many columns and rows: round all the pieces if they fit, and otherwise
    /// round the last move. With free placement, a board of over 20 rows also keeps only five
    /// empty rows above and below the pieces. A caption says what is left out.
    ///
    /// ```
    /// use inarow::{BoardPicture, Game, Rules};
    ///
    /// let game = Game::from_moves(Rules::new(100, 100, 5)?, "1 50")?;
    /// let text = BoardPicture::new(&game).cropped(9, 6).text();
    /// assert!(text.starts_with("(columns 46 to 54, rows 1 to 6; 1 piece lies outside)\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn cropped(self, columns: usize, rows: usize) -> Self {
        Self { size: Some((columns, rows)), ..self }
    }

    /// Has a cropped picture show the part round this cell. One off the board is ignored.
    #[must_use]
    pub fn around(self, cell: Cell) -> Self {
        Self { centre: Some(cell).filter(|&cell| self.game.rules().contains(cell)), ..self }
    }

    /// Crops the [text](Self::text) to the columns that fit in so many characters.
    #[must_use]
    pub fn with_line_width(self, characters: usize) -> Self {
        Self { line_width: Some(characters), ..self }
    }

    /// Colours the [text](Self::text) with a terminal's escape codes. The last turn and the winning
    /// line are in reverse video.
    #[must_use]
    pub fn with_ansi_colors(self, has_ansi_colors: bool) -> Self {
        Self { has_ansi_colors, ..self }
    }

    /// Has the [SVG](Self::svg) show on each piece the number of its move.
    #[must_use]
    pub fn with_numbers(self, has_numbers: bool) -> Self {
        Self { has_numbers, ..self }
    }

    /// Who is to move or how the game ended, as in `Red (1) wins: a1 a2 a3 a4.`. It tells only what
    /// the board does, so a resignation or a clock has no part in it.
    pub fn status(&self) -> String {
        let game = self.game;
        let name = |player| format!("{} ({player})", self.seat(player).name());
        if let (Some(foul), Some(cell)) = (game.foul(), game.history().last()) {
            let [black, white] = [PlayerId::FIRST, PlayerId::SECOND].map(name);
            return format!("{white} wins, as {black} made {foul}: {cell}.");
        }
        match game.outcome() {
            None => {
                let pieces = game.pieces_to_place_text().map(|pieces| format!(", {pieces}"));
                format!("{} to move{}.", name(game.turn()), pieces.unwrap_or_default())
            }
            Some(Outcome::Won(winner)) => {
                let line = game.winning_line();
                let loser =
                    line.first().and_then(|&cell| game.owner(cell)).filter(|&it| it != winner);
                let cause = loser.map(|loser| format!(", as {} made a run", name(loser)));
                let cells: Vec<_> = line.iter().map(Cell::to_string).collect();
                format!("{} wins{}: {}.", name(winner), cause.unwrap_or_default(), cells.join(" "))
            }
            Some(Outcome::Draw) => "It's a draw.".to_owned(),
        }
    }

    fn seat(&self, player: PlayerId) -> Seat {
        self.seats
            .get(player.index())
            .cloned()
            .unwrap_or_else(|| Seat::usual(self.game.rules(), player))
    }

    /// In turn order.
    fn colors(&self) -> Vec<Color> {
        self.game.rules().player_ids().map(|player| self.seat(player).color()).collect()
    }

    /// The part to show. Unless the caller chose a size, it has at most `usual_side` cells a side.
    fn crop(&self, usual_side: usize) -> Crop {
        let whole = Crop::whole(self.game);
        if self.size.is_none() && whole.columns.len().max(whole.rows.len()) <= usual_side {
            return whole;
        }
        let (columns, rows) = self.size.unwrap_or((usual_side, usual_side));
        Crop::to_play(self.game, self.centre, columns, rows)
    }

    /// The cells of the last move, and of the others in its turn.
    fn last_turn(&self) -> &[Cell] {
        let game = self.game;
        game.latest_turn_of(game.mover_at(game.ply().saturating_sub(1)))
    }
}
