//! What is true of a position, found by the referee and a perfect player, without the coach.

use std::collections::BTreeSet;

use inarow::{Cell, Game, Limits, Outcome, PlayerId, Solver, Square};

use crate::common::referee::Referee;
use crate::common::*;

/// Knows the value of a position to one player against all the others, as [`Minimax`] counts it.
pub enum Judge {
    BruteForce(Vec<Minimax>),
    /// For two players, with a piece a turn.
    Solver(Solver),
    /// On boards beyond both, only what the board and the line show is checked.
    None,
}

impl Judge {
    pub fn value(&mut self, game: &Game, player: PlayerId) -> Option<i32> {
        match self {
            Self::BruteForce(minimax) => Some(minimax[player.index()].value(game)),
            Self::Solver(_) if game.outcome().is_some() => Some(Minimax::new(player).value(game)),
            Self::Solver(solver) => {
                let (plies, sign) = match solver.solve(game, &Limits::new()).unwrap().proof()? {
                    inarow::Proof::Win { plies, .. } => (plies, 1),
                    inarow::Proof::Loss { plies, .. } => (plies, -1),
                    _ => (0, 0),
                };
                let sign = if game.turn() == player { sign } else { -sign };
                Some(sign * (game.empty_cells() + 1 - plies) as i32)
            }
            Self::None => None,
        }
    }
}

/// The empty cells that would complete a run, playable or not.
pub fn winning_cells(game: &Game, owner: PlayerId) -> BTreeSet<Cell> {
    let referee = Referee::of(game);
    let wins = |&cell: &Cell| {
        referee.board[&cell] == Square::Empty && !referee.runs_through(cell, owner).is_empty()
    };
    cells(game.rules()).filter(wins).collect()
}

pub fn threats(game: &Game, owner: PlayerId) -> BTreeSet<Cell> {
    let open = Referee::of(game).open_cells();
    winning_cells(game, owner).into_iter().filter(|cell| open.contains(cell)).collect()
}

/// Whether a cell is forbidden to the mover, and for the reason named if there is one.
pub fn is_foul(game: &Game, cell: Cell, named: Option<&str>) -> bool {
    let can_foul = game.rules().is_renju() && game.turn() == PlayerId::FIRST;
    let foul = can_foul.then(|| Referee::of(game).foul(cell)).flatten();
    foul.is_some_and(|foul| named.is_none_or(|named| named == foul.to_string()))
}

/// Whether the next player threatens to win on a cell that is forbidden to the mover.
pub fn is_forbidden_block(game: &Game, cell: Cell) -> bool {
    is_foul(game, cell, None) && threats(game, Referee::of(game).next_player()).contains(&cell)
}

/// How many runs through a cell the mover could still make, on a flat board.
pub fn live_runs(game: &Game, cell: Cell) -> usize {
    let (rules, mover) = (game.rules(), game.turn());
    let is_exact = rules.is_exact() || (rules.is_renju() && mover == PlayerId::FIRST);
    let is_own_beyond = |end: Cell, inner: Cell| {
        let column = (2 * end.column()).wrapping_sub(inner.column());
        let beyond = Cell::new(column, (2 * end.row()).wrapping_sub(inner.row()));
        rules.contains(beyond) && game.owner(beyond) == Some(mover)
    };
    let is_overline = |run: &[Cell]| {
        is_own_beyond(run[0], run[1]) || is_own_beyond(run[run.len() - 1], run[run.len() - 2])
    };
    let is_free = |&it: &Cell| [Square::Empty, Square::Piece(mover)].contains(&game.square(it));
    let is_live = |run: &&Vec<Cell>| {
        run.contains(&cell) && run.iter().all(is_free) && !(is_exact && is_overline(run))
    };
    runs(rules).iter().filter(is_live).count()
}

pub fn above(cell: Cell) -> Cell {
    Cell::new(cell.column(), cell.row() + 1)
}

/// How many winning cells there are from a playable one up to this one, if all of those are.
pub fn stack_to(game: &Game, owner: PlayerId, top: Cell) -> Option<usize> {
    let stack = (game.pile(top.column())..=top.row()).map(|row| Cell::new(top.column(), row));
    let stack = BTreeSet::from_iter(stack);
    stack.is_subset(&winning_cells(game, owner)).then_some(stack.len())
}

/// Whether each move lets the next player win at once, or in misère or by a foul loses, though nothing threatens.
pub fn has_no_safe_move(game: &Game) -> bool {
    let referee = Referee::of(game);
    let loses = |next: Referee| {
        next.outcome == Some(Outcome::Won(referee.next_player()))
            || (!game.rules().is_misere() && next.has_win() && !referee.is_threatened())
    };
    referee.open_cells().into_iter().map(|cell| referee.after(cell)).all(loses)
}
