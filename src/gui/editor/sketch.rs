//! A position as it is being edited, which may not yet make a game.

use std::collections::{HashMap, VecDeque};

use crate::{Cell, Diagram, Game, Placement, PlayerId, Rules, Square, StartError};

/// The earlier boards that are kept for undo have at most this many cells in all.
const REMEMBERED_CELLS: usize = 20_000_000;

pub(super) struct Sketch {
    rules: Rules,
    /// The position after each change, for undo and redo, and the index of the present one.
    history: VecDeque<Diagram>,
    present: usize,
    game: Result<Game, StartError>,
    /// The cells of a run that is already complete.
    run: Vec<Cell>,
    counts: HashMap<Square, usize>,
}

impl Sketch {
    /// As much of a diagram as the rules have room and players for, from its bottom left corner.
    /// Under gravity whatever floats falls.
    pub fn new(rules: Rules, source: &Diagram) -> Self {
        let is_seated = |player: PlayerId| player.index() < rules.players();
        let game = Game::new(rules);
        let mut diagram = game.diagram().with_to_move(source.to_move().filter(|&p| is_seated(p)));
        if let Some(pieces) = source.to_place().filter(|&pieces| pieces <= rules.longest_turn()) {
            diagram = diagram.with_to_place(pieces);
        }
        for cell in rules.cells() {
            match source.get(cell) {
                Square::Piece(player) if !is_seated(player) => {}
                square => diagram.set(cell, square),
            }
        }
        (0..rules.width()).for_each(|column| settle(rules, &mut diagram, column));
        let (history, run, counts) = ([diagram].into(), Vec::new(), HashMap::new());
        let mut sketch = Self { rules, history, present: 0, game: Ok(game), run, counts };
        sketch.check();
        sketch
    }

    pub fn diagram(&self) -> &Diagram {
        &self.history[self.present]
    }

    /// The game that starts here, or what is wrong.
    pub fn game(&self) -> Result<&Game, StartError> {
        self.game.as_ref().map_err(|&error| error)
    }

    pub fn run(&self) -> &[Cell] {
        &self.run
    }

    /// How many cells hold this, unless it is nothing.
    pub fn count(&self, square: Square) -> Option<usize> {
        self.counts.get(&square).copied()
    }

    /// The cell itself, or under gravity the one that a piece let go there would fall to.
    pub fn resting_place(&self, cell: Cell) -> Cell {
        let at = |row| Cell::new(cell.column(), row);
        let is_empty = |&row: &usize| self.diagram().get(at(row)) == Square::Empty;
        match self.rules.placement() {
            Placement::Gravity => (0..cell.row()).find(is_empty).map_or(cell, at),
            _ => cell,
        }
    }

    /// Under gravity nothing is left floating, and erasing above a pile takes its top.
    pub fn put(&mut self, cell: Cell, square: Square) {
        let mut cell = self.resting_place(cell);
        let is_miss = square == Square::Empty && self.diagram().get(cell) == Square::Empty;
        if is_miss && self.rules.placement() == Placement::Gravity {
            cell = Cell::new(cell.column(), cell.row().saturating_sub(1));
        }
        let mut diagram = self.diagram().clone();
        diagram.set(cell, square);
        settle(self.rules, &mut diagram, cell.column());
        self.change_to(diagram);
    }

    pub fn clear(&mut self) {
        self.change_to(Game::new(self.rules).diagram());
    }

    pub fn set_mover(&mut self, mover: Option<PlayerId>) {
        self.change_to(self.diagram().clone().with_to_move(mover));
    }

    /// The counts can't say how many pieces are left, so this states who moves too.
    pub fn set_to_place(&mut self, pieces: usize) {
        let mover = self.diagram().to_move().or(self.game().ok().and_then(Game::to_move));
        self.change_to(self.diagram().clone().with_to_move(mover).with_to_place(pieces));
    }

    /// The index in the history that undo (-1) or redo (1) leads to.
    pub fn neighbour(&self, by: isize) -> Option<usize> {
        self.present.checked_add_signed(by).filter(|&index| index < self.history.len())
    }

    pub fn step(&mut self, by: isize) {
        self.present = self.neighbour(by).unwrap_or(self.present);
        self.check();
    }

    /// The diagram must fit the rules, but for its runs and its turn.
    pub fn change_to(&mut self, diagram: Diagram) {
        if diagram != *self.diagram() {
            self.history.truncate(self.present + 1);
            self.history.push_back(diagram);
            if self.history.len() * self.rules.area() > REMEMBERED_CELLS {
                self.history.pop_front();
            }
            self.present = self.history.len() - 1;
            self.check();
        }
    }

    fn check(&mut self) {
        let (rules, diagram) = (self.rules, &self.history[self.present]);
        self.game = Game::from_start(rules, diagram);
        let finished = self.game.is_err().then(|| Game::from_diagram(rules, diagram).ok());
        self.run = finished.flatten().map_or(Vec::new(), |game| game.winning_line());
        self.counts.clear();
        for square in rules.cells().map(|cell| diagram.get(cell)).filter(|&it| it != Square::Empty)
        {
            *self.counts.entry(square).or_default() += 1;
        }
    }
}

/// Under gravity, closes the gaps in a column.
fn settle(rules: Rules, diagram: &mut Diagram, column: usize) {
    if rules.placement() == Placement::Gravity {
        let cells = (0..rules.height()).map(|row| Cell::new(column, row));
        let mut squares: Vec<_> = cells.clone().map(|cell| diagram.get(cell)).collect();
        squares.sort_by_key(|&square| square == Square::Empty);
        cells.zip(squares).for_each(|(cell, square)| diagram.set(cell, square));
    }
}
