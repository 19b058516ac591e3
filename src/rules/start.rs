//! Games that begin with pieces and blocks on the board.

use std::sync::Arc;

use super::turn_order::TurnState;
use super::{Cell, Diagram, Game, Placement, PlayerId, Rules, Square};

/// A diagram that is no position under some rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The diagram and the board differ in size.
    #[error("the diagram is {}×{}, but the board is {}×{}", .diagram.0, .diagram.1, .rules.0, .rules.1)]
    Size {
        /// The diagram's width and height.
        diagram: (usize, usize),
        /// The board's.
        rules: (usize, usize),
    },
    /// A piece or the turn belongs to a player whom the rules don't have.
    #[error("there is no player {player} in a game of {players}")]
    NoSuchPlayer {
        /// The player that was named.
        player: PlayerId,
        /// The number of players.
        players: usize,
    },
    /// Under gravity, the cell under this piece or block is empty.
    #[error("{0} floats above an empty cell")]
    Floating(Cell),
    /// No turn is stated, and no game leaves the players with these numbers of pieces.
    #[error("the numbers of pieces fit no turn order, so to_move must say who moves")]
    UnknownTurn,
    /// No turn has that many pieces left.
    #[error("the pieces to place must be from 1 to {most}, not {pieces}")]
    ToPlace {
        /// The number that was stated.
        pieces: usize,
        /// The most that a turn has.
        most: usize,
    },
    /// The game would be over before it began.
    #[error("the run through {0} is already complete")]
    CompleteRun(Cell),
    /// The game would have ended with the first of them.
    #[error("more than one player has a complete run")]
    SeveralRuns,
}

/// A checked diagram, which states the turn only if the counts don't give it.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Start {
    pub diagram: Diagram,
    /// The cells that aren't empty, from the bottom row up.
    pub filled: Vec<(Cell, Square)>,
    pub turn: TurnState,
}

/// The rules and the start. Two games' moves mean the same only if these are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin(Rules, Option<Arc<Start>>);

impl From<Rules> for Origin {
    fn from(rules: Rules) -> Self {
        Self(rules, None)
    }
}

impl Game {
    /// A game that begins with a diagram's pieces and blocks. It has no moves to undo.
    pub fn from_start(rules: Rules, start: &Diagram) -> Result<Self, StartError> {
        let game = Self::from_diagram(rules, start)?;
        match game.winning_line().first() {
            Some(&cell) => Err(StartError::CompleteRun(cell)),
            None => Ok(game),
        }
    }

    /// The same, except that one player's complete run makes it a finished game.
    ///
    /// ```
    /// use inarow::{Game, Rules};
    ///
    /// let rules = Rules::new(4, 2, 3)?;
    /// let game = Game::from_diagram(rules, &".2../.11.".parse()?)?;
    /// assert_eq!(game.key(), Game::from_moves(rules, "2 2 3")?.key());
    /// assert!(Game::from_diagram(rules, &".22./.111".parse()?)?.outcome().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_diagram(rules: Rules, diagram: &Diagram) -> Result<Self, StartError> {
        let filled = checked_squares(rules, diagram)?;
        let (stated, counted) = (stated_turn(rules, diagram)?, turn_by_counts(rules, &filled));
        let board = Self::set_up(rules, &filled);
        let outcome = board.verdict_on_whole_board()?;
        let turn = match outcome {
            Some(_) => counted.unwrap_or(rules.first_turn()),
            None => stated.or(counted).ok_or(StartError::UnknownTurn)?,
        };
        if filled.is_empty() && turn == rules.first_turn() {
            return Ok(board);
        }
        let unusual = Some(turn).filter(|_| outcome.is_none() && counted != Some(turn));
        let diagram = stating(rules, diagram.clone(), unusual);
        Ok(board.begun(Arc::new(Start { diagram, filled, turn }), outcome))
    }

    /// The board before the first move, unless it is empty and the first player begins as usual.
    pub fn start(&self) -> Option<&Diagram> {
        self.checked_start().map(|start| &start.diagram)
    }

    /// The board as it stands. It states the turn only if the counts don't give it.
    pub fn diagram(&self) -> Diagram {
        let (rules, filled) = (self.rules(), self.squares().collect::<Vec<_>>());
        let mut diagram = Diagram::empty(rules);
        filled.iter().for_each(|&(cell, square)| diagram.set(cell, square));
        let is_unusual = |&turn: &TurnState| {
            self.outcome().is_none() && turn_by_counts(rules, &filled) != Some(turn)
        };
        stating(rules, diagram, Some(self.turn_state()).filter(is_unusual))
    }

    /// The same rules and start, with no moves.
    #[must_use]
    pub fn restarted(&self) -> Self {
        match self.checked_start() {
            None => Self::new(self.rules()),
            Some(_) if self.ply() == 0 => self.clone(),
            Some(start) => Self::set_up(self.rules(), &start.filled).begun(Arc::clone(start), None),
        }
    }

    /// Every cell that isn't empty: those of the start, and then those played.
    pub fn squares(&self) -> impl DoubleEndedIterator<Item = (Cell, Square)> + Clone {
        let played = self.history().iter().map(|&cell| (cell, self.square(cell)));
        self.starting_squares().iter().copied().chain(played)
    }

    /// The start's pieces and blocks, from the bottom row up.
    #[inline]
    pub fn starting_squares(&self) -> &[(Cell, Square)] {
        self.checked_start().map_or(&[], |start| &start.filled)
    }

    pub(crate) fn blocks(&self) -> impl Iterator<Item = Cell> {
        let squares = self.starting_squares().iter();
        squares.filter(|&&(_, square)| square == Square::Blocked).map(|&(cell, _)| cell)
    }

    pub(crate) fn origin(&self) -> Origin {
        Origin(self.rules(), self.checked_start().cloned())
    }
}

fn checked_squares(rules: Rules, diagram: &Diagram) -> Result<Vec<(Cell, Square)>, StartError> {
    let (size, board) = ((diagram.width(), diagram.height()), (rules.width(), rules.height()));
    if size != board {
        return Err(StartError::Size { diagram: size, rules: board });
    }
    let check = |(index, &square): (usize, &Square)| {
        let cell = rules.cell(index);
        if let Square::Piece(player) = square {
            check_player(rules, player)?;
        }
        let under = cell.row().checked_sub(1).map(|row| diagram.get(Cell::new(cell.column(), row)));
        match (rules.placement(), under) {
            (Placement::Gravity, Some(Square::Empty)) => Err(StartError::Floating(cell)),
            _ => Ok((cell, square)),
        }
    };
    let squares = diagram.squares().iter().enumerate();
    squares.filter(|&(_, &square)| square != Square::Empty).map(check).collect()
}

fn check_player(rules: Rules, player: PlayerId) -> Result<(), StartError> {
    let players = rules.players();
    if player.index() < players {
        Ok(())
    } else {
        Err(StartError::NoSuchPlayer { player, players })
    }
}

fn stated_turn(rules: Rules, diagram: &Diagram) -> Result<Option<TurnState>, StartError> {
    let Some(player) = diagram.to_move() else { return Ok(None) };
    check_player(rules, player)?;
    let (pieces, most) = (diagram.to_place().unwrap_or(rules.stones()), rules.longest_turn());
    match (1..=most).contains(&pieces) {
        true => Ok(Some(TurnState { player, left: pieces as u8 })),
        false => Err(StartError::ToPlace { pieces, most }),
    }
}

/// The turn after a move for each piece, if those moves give each player the pieces that they have.
fn turn_by_counts(rules: Rules, filled: &[(Cell, Square)]) -> Option<TurnState> {
    let mut counts = vec![0; rules.players()];
    for &(_, square) in filled {
        if let Square::Piece(player) = square {
            counts[player.index()] += 1;
        }
    }
    let (order, first, plies) = (rules.turn_order(), rules.first_turn(), counts.iter().sum());
    let due = rules.player_ids().map(|player| order.pieces_placed(first, player, plies));
    due.eq(counts).then(|| order.advance(first, plies))
}

fn stating(rules: Rules, diagram: Diagram, turn: Option<TurnState>) -> Diagram {
    let diagram = diagram.with_to_move(turn.map(|turn| turn.player));
    match turn.map(|turn| usize::from(turn.left)) {
        Some(left) if left != rules.stones() => diagram.with_to_place(left),
        _ => diagram,
    }
}
