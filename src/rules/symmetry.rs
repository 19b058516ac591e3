use super::{Cell, Game, Move, Placement, Rules, Setup, Square, Surface};

/// A way to turn or mirror a board that changes nothing about the game.
///
/// ```
/// use inarow::{Game, Move, Rules};
///
/// let game = Game::from_moves(Rules::new(7, 6, 4)?, "1 2")?;
/// let mirror = game.rules().symmetries().last().unwrap();
/// assert_eq!(mirror.of_move(Move::drop(0)), Move::drop(6));
/// assert_eq!(mirror.of_game(&game).unwrap().notation(), "7 6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    rules: Rules,
    flips_columns: bool,
    flips_rows: bool,
    /// Done after the flips.
    transposes: bool,
}

impl Rules {
    /// The board's symmetries, starting with the one that moves nothing: two under gravity, and
    /// with free placement four, or eight on a square that is no cylinder. Shifts across a joined
    /// edge are not among them.
    pub fn symmetries(&self) -> impl ExactSizeIterator<Item = Symmetry> + Clone + use<> {
        let rules = *self;
        let Setup {
            width,
            height,
            connect: _,
            players: _,
            placement,
            surface,
            exact: _,
            misere: _,
            renju: _,
            stones: _,
            first_stones: _,
        } = rules.setup();
        let count: u8 = match placement {
            Placement::Gravity => 2,
            Placement::Free if width == height && surface != Surface::Cylinder => 8,
            Placement::Free => 4,
        };
        (0..count).map(move |bits| {
            let [flips_columns, flips_rows, transposes] = [1, 2, 4].map(|bit| bits & bit != 0);
            Symmetry { rules, flips_columns, flips_rows, transposes }
        })
    }
}

impl Game {
    /// The same position, with each player's pieces and turn given to the player after them.
    /// In Renju the colours aren't alike.
    pub(crate) fn with_colors_passed_on(&self) -> Option<Self> {
        (!self.rules().is_renju()).then_some(())?;
        let (order, mut diagram) = (self.turn_order(), self.diagram());
        for (cell, square) in self.squares() {
            if let Square::Piece(player) = square {
                diagram.set(cell, Square::Piece(order.after(player)));
            }
        }
        let diagram = diagram.with_to_move(Some(order.after(self.to_move()?)));
        Self::from_start(self.rules(), &diagram.with_to_place(self.to_place())).ok()
    }
}

impl Symmetry {
    /// Where a cell goes. One that is off the board stays where it is.
    pub fn of_cell(self, cell: Cell) -> Cell {
        if !self.rules.contains(cell) {
            return cell;
        }
        let flip = |flips, at, size: usize| if flips { size - 1 - at } else { at };
        let column = flip(self.flips_columns, cell.column(), self.rules.width());
        let row = flip(self.flips_rows, cell.row(), self.rules.height());
        if self.transposes { Cell::new(row, column) } else { Cell::new(column, row) }
    }

    /// The matching move.
    pub fn of_move(self, mv: Move) -> Move {
        match mv.cell() {
            Some(cell) => Move::place(self.of_cell(cell)),
            None => Move::drop(self.of_cell(Cell::new(mv.column(), 0)).column()),
        }
    }

    /// The matching game, move for move, unless it has other rules than this symmetry came from.
    pub fn of_game(self, game: &Game) -> Option<Game> {
        let mut image = (game.rules() == self.rules).then(|| Game::new(self.rules))?;
        if let Some(start) = game.start() {
            let (mut diagram, filled) = (start.clone(), game.starting_squares());
            filled.iter().for_each(|&(cell, _)| diagram.set(cell, Square::Empty));
            filled.iter().for_each(|&(cell, square)| diagram.set(self.of_cell(cell), square));
            image = Game::from_diagram(self.rules, &diagram).ok()?;
        }
        game.history().iter().for_each(|&cell| image.fill(self.of_cell(cell), true));
        Some(image)
    }

    /// The symmetry that takes everything back.
    #[must_use]
    pub fn inverse(self) -> Self {
        match self.transposes {
            true => Self { flips_columns: self.flips_rows, flips_rows: self.flips_columns, ..self },
            false => self,
        }
    }
}
