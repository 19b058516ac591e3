//! Moves and boards as numbers, for learning code.

use super::{Cell, Game, Move, Placement, Rules};

impl Rules {
    /// How many different moves there are: one for each column, or with free placement each cell.
    #[inline]
    pub fn action_count(&self) -> usize {
        match self.placement() {
            Placement::Gravity => self.width(),
            Placement::Free => self.area(),
        }
    }

    /// How many numbers a game's [planes](Game::planes) have: `(players + 1) * height * width`.
    pub fn observation_size(&self) -> usize {
        (self.players() + 1) * self.area()
    }

    /// A move's index below [`Rules::action_count`]: its column, or `row * width + column`.
    /// A move that these rules never allow has none.
    ///
    /// ```
    /// let rules: inarow::Rules = "3x3, 3 in a row, free placement".parse()?;
    /// assert_eq!(rules.action_of("c2".parse()?), Some(5));
    /// assert_eq!(rules.move_of(5), Some("c2".parse()?));
    /// # Ok::<(), inarow::ParseError>(())
    /// ```
    pub fn action_of(&self, mv: Move) -> Option<usize> {
        let cell = mv.cell().unwrap_or(Cell::new(mv.column(), 0));
        (self.contains(cell) && self.placement().move_to(cell) == mv).then(|| self.index(cell))
    }

    /// The move with this index, if there is one.
    #[inline]
    pub fn move_of(&self, action: usize) -> Option<Move> {
        (action < self.action_count()).then(|| match self.placement() {
            Placement::Gravity => Move::drop(action),
            Placement::Free => Move::place(self.cell(action)),
        })
    }
}

/// Why an action can't be played. Unlike a [`MoveError`](crate::MoveError), it counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActionError {
    /// Somebody has won, or the board is full.
    #[error("the game is over")]
    GameOver,
    /// The rules have no action with this index.
    #[error("actions go from 0 to {}, not {action}", .count - 1)]
    OutOfRange {
        /// The action that was asked for.
        action: usize,
        /// The number of actions.
        count: usize,
    },
    /// This action's column is full, or its cell is taken or blocked.
    #[error("action {0} is illegal, as its column or cell is full")]
    Illegal(usize),
}

impl Game {
    /// The legal move with this index.
    #[inline]
    pub fn move_of(&self, action: usize) -> Result<Move, ActionError> {
        let count = self.rules().action_count();
        let mv = self.rules().move_of(action).ok_or(ActionError::OutOfRange { action, count })?;
        self.to_move().ok_or(ActionError::GameOver)?;
        if self.is_legal(mv) { Ok(mv) } else { Err(ActionError::Illegal(action)) }
    }

    /// Whether each action is legal now.
    pub fn legal_mask(&self) -> Vec<bool> {
        let mut mask = vec![false; self.rules().action_count()];
        self.write_legal_mask(&mut mask);
        mask
    }

    /// The board as ones and zeros, in the shape `[players + 1][height][width]` with the bottom
    /// row first. The first plane has the pieces of the player whose turn it is, the next those of
    /// the player after, and so on. The last has the empty cells, and a block is in none.
    ///
    /// ```
    /// let game = inarow::Game::from_moves(inarow::Rules::new(3, 1, 3)?, "1")?;
    /// assert_eq!(game.planes(), [0., 0., 0., 1., 0., 0., 0., 1., 1.]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn planes(&self) -> Vec<f32> {
        let mut planes = vec![0.0; self.rules().observation_size()];
        self.write_planes(&mut planes);
        planes
    }

    #[inline]
    pub(super) fn write_legal_mask(&self, mask: &mut [bool]) {
        let rules = self.rules();
        match rules.placement() {
            _ if self.outcome().is_some() => mask.fill(false),
            Placement::Gravity => {
                let columns = mask.iter_mut().enumerate();
                columns.for_each(|(column, legal)| *legal = self.pile(column) < rules.height());
            }
            Placement::Free => self.mark_empty_cells(mask),
        }
    }

    #[inline(always)]
    pub(super) fn write_planes<T: From<bool>>(&self, mut planes: &mut [T]) {
        let (rules, mut player) = (self.rules(), self.turn());
        for _ in 0..rules.players() {
            let (plane, rest) = planes.split_at_mut(rules.area());
            mark_equal(self.pieces(), player.number() as u8, plane);
            (planes, player) = (rest, self.turn_order().after(player));
        }
        self.mark_empty_cells(planes);
    }

    #[inline(always)]
    fn mark_empty_cells<T: From<bool>>(&self, plane: &mut [T]) {
        mark_equal(self.pieces(), 0, plane);
        self.blocks().for_each(|cell| plane[self.rules().index(cell)] = false.into());
    }
}

/// Marks the cells that hold a number, four vectors at a time. At the end the vectors overlap, since
/// on a small board a loop over the leftover cells would take most of the time.
#[inline(always)]
pub(super) fn mark_equal<T: From<bool>>(cells: &[u8], number: u8, plane: &mut [T]) {
    const LANES: usize = 16;
    let (plane, mark) = (&mut plane[..cells.len()], |cell: u8| T::from(cell == number));
    let Some(last) = cells.len().checked_sub(LANES) else {
        return plane.iter_mut().zip(cells).for_each(|(slot, &cell)| *slot = mark(cell));
    };
    let mut done = 0;
    while done < cells.len() {
        for _ in 0..4 {
            let at = done.min(last);
            if let Some((slots, cells)) =
                plane[at..].first_chunk_mut().zip(cells[at..].first_chunk::<LANES>())
            {
                *slots = cells.map(mark);
            }
            done += LANES;
        }
    }
}
