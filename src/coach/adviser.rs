//! What reviews and hints both ask of a position: which move to recommend, and what follows a move.

use super::Coach;
use super::assessment::{Assessor, Worth};
use super::chances::Forecaster;
use super::forced_win::{ForcedWin, play_out};
use super::tactics::{SHORT, Tactician};
use crate::rules::{Cell, Game, Replay, Rules};
use crate::search::bounds::{Value, win_at};
use crate::search::position::Position;
use crate::search::prover::Goal;

/// The work for each move of a line: the solver's, and the engine's. Set by hand.
const SOLVING: u64 = 4_000_000;
const SEARCHING: u64 = 300_000;
/// In a lost position, the longest defence is recommended unless another's chances are this much higher.
const CLEAR_GAIN: f32 = 0.03;

pub(super) struct Adviser<'a> {
    pub assessor: Assessor<'a>,
    pub tactician: Tactician,
    pub forecaster: Forecaster,
}

impl<'a> Adviser<'a> {
    /// The prover gets `nodes` for each question.
    pub fn new(coach: &'a Coach, rules: Rules, nodes: u64) -> Self {
        let (assessor, tactician) = (Assessor::new(coach), Tactician::new(coach, rules, nodes));
        Self { assessor, tactician, forecaster: Forecaster::default() }
    }

    /// The mover's chances after a move.
    pub fn chances_after(&mut self, game: &Game, cell: Cell) -> f32 {
        self.forecaster.chances(&game.after_filling(cell))[game.turn().index()]
    }

    /// The quickest win, or else the draw with the best chances. In a lost position it is the move
    /// with the best chances among those that lose only to a long plan.
    pub fn recommend(&mut self, game: &Game, best: (Cell, Worth), moves: &[(Cell, Worth)]) -> Cell {
        let (cell, value) = (best.0, best.1.bounds.low);
        let is_lost = best.1.bounds.high < 0;
        let is_sound = |worth: Worth| match is_lost {
            true => worth.bounds.high >= 0 || turns_to(game, worth.bounds.high) > SHORT,
            false => value >= 0 && worth.bounds.low >= value,
        };
        let mut choice = (cell, self.chances_after(game, cell));
        choice.1 += if is_lost { CLEAR_GAIN } else { 0.0 };
        for &(other, _) in moves.iter().filter(|it| it.0 != cell && is_sound(it.1)) {
            let chances = self.chances_after(game, other);
            if chances > choice.1 {
                choice = (other, chances);
            }
        }
        choice.0
    }

    /// The forced win that follows a move, for the mover or a rival, if one is proven. The solver's
    /// line keeps to `actual`, the game's own later moves, for as long as they are as good as any.
    pub fn win_after(
        &mut self,
        position: &mut Position,
        cell: Cell,
        worth: Option<Worth>,
        danger: Option<Goal>,
        actual: &[Cell],
    ) -> Option<ForcedWin> {
        let (Self { assessor, tactician, .. }, start) = (self, position.ply());
        let value = worth.and_then(Worth::decisive_value);
        let is_proven = value.is_some() || danger.is_some() || position.winning_move().is_some();
        let solve = |position: &mut Position| {
            let (game, so_far) = (position.game(), &position.history()[start + 1..]);
            let (best, worth) = assessor.solve(game, SOLVING)?;
            let next = actual.strip_prefix(so_far).and_then(<[_]>::first).copied();
            let is_as_good = |&next: &Cell| {
                assessor.solve_move(game, next, SOLVING).bounds.low >= worth.bounds.low
            };
            Some(next.filter(|&next| next != best).filter(is_as_good).unwrap_or(best))
        };
        if let Some(win) = is_proven.then(|| play_out(position, solve, cell))? {
            return Some(win);
        } else if let Some(goal) = danger {
            return tactician.line(position, cell, goal);
        }
        let (value, mover) = (value.filter(|_| position.rules().players() == 2)?, position.mover());
        let search = |position: &mut Position| {
            let (best, worth, _) = assessor.best(position.game(), None, SEARCHING)?;
            let is_defending = (position.mover() == mover) == (value < 0);
            (is_defending || worth.bounds.low > 0).then_some(best)
        };
        let mut win = play_out(position, search, cell)?;
        // The engine's defence may not be the longest.
        win.turns = win.turns.max(turns_to(position.game(), value));
        Some(win)
    }
}

/// The turns of whoever makes the last move, up to an end of this value.
pub(super) fn turns_to(game: &Game, value: Value) -> usize {
    game.turns_in((win_at(game, game.ply()) - value.abs()) as usize)
}
