use std::sync::Arc;

use super::bits::Bits;
use super::start::Start;
use super::turn_order::{TurnOrder, TurnState};
use super::{Cell, Move, MoveError, Outcome, PlayerId, Replay, Rules, Square};

/// A game in progress or finished: the board, and the moves that led to it.
///
/// A move and its undo take time in proportion to the run length, whatever the board's size.
///
/// ```
/// use inarow::{Game, Move, Outcome, PlayerId, Rules};
///
/// let mut game = Game::from_moves(Rules::default(), "121212")?;
/// game.play(Move::drop(0))?;
/// assert_eq!(game.outcome(), Some(Outcome::Won(PlayerId::FIRST)));
/// game.undo();
/// assert_eq!(game.to_move(), Some(PlayerId::FIRST));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    rules: Rules,
    start: Option<Arc<Start>>,
    /// The owner's number, or else 0, so that a new board is untouched memory. With 255 players no
    /// number is left for a block, so only the start knows those.
    cells: Vec<u8>,
    bits: Option<Bits>,
    piles: Vec<u16>,
    full_columns: u16,
    /// The cells that were empty at the start.
    room: u32,
    history: Vec<Cell>,
    turn: TurnState,
    outcome: Option<Outcome>,
}

impl Game {
    /// An empty board.
    #[inline]
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            start: None,
            cells: zeros(rules.area()),
            piles: zeros(rules.width()),
            bits: Bits::new(rules),
            full_columns: 0,
            room: rules.area() as u32,
            history: Vec::with_capacity(rules.area().min(64)),
            turn: rules.first_turn(),
            outcome: None,
        }
    }

    /// The rules of this game.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many moves have been played since the start. Each piece is one move.
    #[inline]
    pub fn ply(&self) -> usize {
        self.history.len()
    }

    /// Whose turn it is, unless the game is over.
    #[inline]
    pub fn to_move(&self) -> Option<PlayerId> {
        self.outcome.is_none().then_some(self.turn.player)
    }

    /// How many pieces the player to move has left in this turn, or 0 if the game is over.
    #[inline]
    pub fn to_place(&self) -> usize {
        if self.outcome.is_none() { self.turn.left.into() } else { 0 }
    }

    /// Who makes the move that follows `ply` moves, in the past or if the game lasts that long.
    #[inline]
    pub fn mover_at(&self, ply: usize) -> PlayerId {
        let first = self.start.as_ref().map_or(self.rules.first_turn(), |start| start.turn);
        self.turn_order().advance(first, ply).player
    }

    /// How the game ended, if it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether no cell is empty.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.empty_cells() == 0
    }

    /// How many cells are empty, and so how many more moves the game can last.
    #[inline]
    pub fn empty_cells(&self) -> usize {
        self.room() - self.ply()
    }

    /// What is on a cell. A cell off the board is empty.
    #[inline]
    pub fn square(&self, cell: Cell) -> Square {
        if self.rules.contains(cell) {
            self.square_at(self.rules.index(cell))
        } else {
            Square::Empty
        }
    }

    /// Whose piece is on a cell. A blocked cell, or one off the board, is nobody's.
    #[inline]
    pub fn owner(&self, cell: Cell) -> Option<PlayerId> {
        self.rules.contains(cell).then(|| self.owner_at(self.rules.index(cell)))?
    }

    /// The cells played so far, oldest first.
    #[inline]
    pub fn history(&self) -> &[Cell] {
        &self.history
    }

    /// The moves played so far, oldest first.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.history.iter().map(|&cell| self.rules.placement().move_to(cell))
    }

    /// Plays a move for the player whose turn it is, and returns the cell that it filled.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) -> Result<Cell, MoveError> {
        let cell = self.landing(mv)?;
        self.fill(cell, true);
        Ok(cell)
    }

    /// Plays a move on behalf of one player, as a server does, and refuses it out of turn.
    ///
    /// ```
    /// use inarow::{Game, Move, MoveError, PlayerId};
    ///
    /// let refusal = Game::default().play_as(PlayerId::SECOND, Move::drop(3));
    /// assert_eq!(refusal, Err(MoveError::OutOfTurn { to_move: PlayerId::FIRST }));
    /// ```
    pub fn play_as(&mut self, player: PlayerId, mv: Move) -> Result<Cell, MoveError> {
        self.check_turn(player)?;
        self.play(mv)
    }

    /// The state after a move. This one stays as it is.
    pub fn after(&self, mv: Move) -> Result<Self, MoveError> {
        Ok(self.after_filling(self.landing(mv)?))
    }

    /// Takes back the last move, if there is one, and returns it.
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        let cell = self.history.pop()?;
        let player = PlayerId::new(std::mem::take(&mut self.cells[self.rules.index(cell)]) - 1);
        self.turn = self.turn.before(player);
        if let Some(bits) = &mut self.bits {
            bits.toggle(cell, player);
        }
        self.full_columns -= u16::from(self.pile(cell.column()) == self.rules.height());
        self.piles[cell.column()] -= 1;
        self.outcome = None;
        Some(self.rules.placement().move_to(cell))
    }

    /// The same game after its first `ply` moves, or all of it if it has no more.
    #[must_use]
    pub fn at_ply(&self, ply: usize) -> Self {
        let mut earlier = self.clone();
        earlier.rewind(ply);
        earlier
    }

    /// How many moves this game's [history](Self::history) and another begin with in common.
    pub fn shared_plies(&self, history: &[Cell]) -> usize {
        super::shared_plies(&self.history, history)
    }

    /// The cells that a player filled in their latest turn, which may not be over.
    pub fn latest_turn_of(&self, player: PlayerId) -> &[Cell] {
        let is_own = |&cell: &Cell| self.owner(cell) == Some(player);
        let earlier = &self.history[..self.history.iter().rposition(is_own).map_or(0, |at| at + 1)];
        &earlier[earlier.iter().rposition(|cell| !is_own(cell)).map_or(0, |other| other + 1)..]
    }

    /// Whose turn it is, or would be if the game went on.
    #[inline]
    pub fn turn(&self) -> PlayerId {
        self.turn.player
    }

    #[inline]
    pub(crate) fn turn_state(&self) -> TurnState {
        self.turn
    }

    /// Whether the next move is its turn's last.
    #[inline]
    pub(crate) fn ends_turn(&self) -> bool {
        self.turn.left == 1
    }

    /// How many moves from now it takes a player to put down one or more pieces.
    #[inline]
    pub(crate) fn plies_to_place(&self, player: PlayerId, pieces: usize) -> usize {
        self.turn_order().plies_to_place(self.turn, player, pieces)
    }

    /// How many moves the longest game from the start has.
    #[inline]
    pub(crate) fn room(&self) -> usize {
        self.room as usize
    }

    /// How many pieces and blocks a column holds. It panics for a column off the board.
    #[inline]
    pub fn pile(&self, column: usize) -> usize {
        self.piles[column].into()
    }

    #[inline]
    pub(crate) fn owner_at(&self, index: usize) -> Option<PlayerId> {
        self.cells[index].checked_sub(1).map(PlayerId::new)
    }

    #[inline]
    pub(crate) fn square_at(&self, index: usize) -> Square {
        match (self.owner_at(index), &self.start) {
            (Some(player), _) => Square::Piece(player),
            (None, Some(start)) => start.diagram.squares()[index],
            (None, None) => Square::Empty,
        }
    }

    #[inline]
    pub(crate) fn turn_order(&self) -> TurnOrder {
        self.rules.turn_order()
    }

    fn check_turn(&self, player: PlayerId) -> Result<(), MoveError> {
        match self.to_move().ok_or(MoveError::GameOver)? {
            to_move if to_move == player => Ok(()),
            to_move => Err(MoveError::OutOfTurn { to_move }),
        }
    }

    /// Plays on an open cell. A caller who knows that it completes no run saves the look.
    #[inline(always)]
    pub(crate) fn fill(&mut self, cell: Cell, may_complete_run: bool) {
        let player = self.turn.player;
        let has_run = may_complete_run && self.completes_run(cell, player);
        self.put_piece(cell, player);
        self.pile_up(cell);
        self.history.push(cell);
        if self.rules.is_renju() && player == PlayerId::FIRST && self.foul_by(cell).is_some() {
            self.outcome = Some(Outcome::Won(PlayerId::SECOND));
        } else if let Some(outcome) = self.rules.verdict(has_run.then_some(player), self.is_full())
        {
            self.outcome = Some(outcome);
        }
        self.turn = self.turn_order().next(self.turn);
    }

    /// Whether a player's piece on an open cell would complete a run.
    #[inline(always)]
    pub(crate) fn completes_run(&self, cell: Cell, player: PlayerId) -> bool {
        match &self.bits {
            Some(bits) => bits.completes_run(cell, player),
            None => self.has_run_through(cell, player),
        }
    }

    /// A board with these cells filled, which is not yet a game: see [`Game::begun`].
    pub(super) fn set_up(rules: Rules, filled: &[(Cell, Square)]) -> Self {
        let mut game = Self { room: (rules.area() - filled.len()) as u32, ..Self::new(rules) };
        for &(cell, square) in filled {
            game.pile_up(cell);
            if let Square::Piece(player) = square {
                game.put_piece(cell, player);
            }
        }
        game
    }

    pub(super) fn begun(self, start: Arc<Start>, outcome: Option<Outcome>) -> Self {
        Self { turn: start.turn, start: Some(start), outcome, ..self }
    }

    #[inline]
    pub(super) fn checked_start(&self) -> Option<&Arc<Start>> {
        self.start.as_ref()
    }

    #[inline(always)]
    fn put_piece(&mut self, cell: Cell, player: PlayerId) {
        self.cells[self.rules.index(cell)] = player.number() as u8;
        if let Some(bits) = &mut self.bits {
            bits.toggle(cell, player);
        }
    }

    #[inline(always)]
    fn pile_up(&mut self, cell: Cell) {
        self.piles[cell.column()] += 1;
        self.full_columns += u16::from(self.pile(cell.column()) == self.rules.height());
    }

    /// Undoes all the moves since an earlier state of this game at once, with no allocation.
    pub(super) fn return_to(&mut self, earlier: &Self) {
        let Self {
            rules: _,
            start: _,
            cells,
            bits,
            piles,
            full_columns,
            room: _,
            history,
            turn,
            outcome,
        } = earlier;
        self.cells.copy_from_slice(cells);
        self.piles.copy_from_slice(piles);
        self.history.truncate(history.len());
        (self.bits, self.full_columns, self.turn, self.outcome) =
            (*bits, *full_columns, *turn, *outcome);
    }

    pub(crate) fn after_filling(&self, cell: Cell) -> Self {
        let mut next = self.clone();
        next.fill(cell, true);
        next
    }

    /// Each cell's owner by number, or 0.
    #[inline]
    pub(super) fn pieces(&self) -> &[u8] {
        &self.cells
    }

    #[inline]
    pub(super) fn full_columns(&self) -> usize {
        self.full_columns.into()
    }
}

impl Replay for Game {
    fn history(&self) -> &[Cell] {
        &self.history
    }

    fn play(&mut self, cell: Cell) {
        self.fill(cell, true);
    }

    fn undo(&mut self) {
        Self::undo(self);
    }
}

/// Asking for zeroed memory is slow for a short list, and for a long one leaves it untouched.
#[inline]
fn zeros<T: Clone + Default>(length: usize) -> Vec<T> {
    match length {
        ..256 => std::iter::repeat_n(std::hint::black_box(T::default()), length).collect(),
        _ => vec![T::default(); length],
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Rules::default())
    }
}
