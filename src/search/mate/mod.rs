//! Mate search: whether a player can force a win by a given move, under any rules. Unlike the other
//! searches it also proves that they can't, which puzzles and the coach's verdicts rest on.

mod goal;
mod moves;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use super::bounds::win_at;
use super::position::{Position, static_bounds};
use crate::rules::{Cell, Replay, Window};
pub(crate) use goal::{Goal, OutOfNodes};
use moves::{List, Lister};

/// With more legal moves than this, wins through threats alone are looked for first. Set by hand.
const FEW_MOVES: usize = 12;

/// It remembers its answers, so all its positions must come from one start.
#[derive(Default)]
pub(crate) struct MateSearch {
    /// What is left to spend.
    pub nodes: u64,
    known: HashMap<(u64, Goal), bool>,
    /// By ply, the move that last settled a position.
    killers: HashMap<usize, Cell>,
    lister: Lister,
}

impl MateSearch {
    pub fn with_nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::default() }
    }

    pub fn wins(&mut self, position: &mut Position, goal: Goal) -> Result<bool, OutOfNodes> {
        self.search(position, goal, None)
    }

    pub fn wins_after(
        &mut self,
        position: &mut Position,
        cell: Cell,
        goal: Goal,
    ) -> Result<bool, OutOfNodes> {
        self.search_after(position, cell, goal, None)
    }

    /// A move that gets the mover their way: a win for the attacker, and for anybody else its end.
    pub fn best_move(
        &mut self,
        position: &mut Position,
        goal: Goal,
    ) -> Result<Option<Cell>, OutOfNodes> {
        let by_threats = match position.mover() == goal.attacker {
            true => self.settling_move(position, goal.by_threats(), None)?,
            false => None,
        };
        by_threats.map_or_else(|| self.settling_move(position, goal, None), |cell| Ok(Some(cell)))
    }

    fn search_after(
        &mut self,
        position: &mut Position,
        cell: Cell,
        goal: Goal,
        windows: Option<&[Window]>,
    ) -> Result<bool, OutOfNodes> {
        position.play(cell);
        let wins = self.search(position, goal, windows);
        position.undo();
        wins
    }

    /// `windows` include all those that can still be filled in time, if they have been listed.
    fn search(
        &mut self,
        position: &mut Position,
        goal: Goal,
        windows: Option<&[Window]>,
    ) -> Result<bool, OutOfNodes> {
        let (bounds, needed) =
            (static_bounds(position, goal.attacker), win_at(position.game(), goal.deadline));
        self.spend(1)?;
        if bounds.low >= needed || bounds.high < needed || position.ply() >= goal.deadline {
            return Ok(bounds.low >= needed);
        }
        if let Some(&wins) = self.known.get(&(position.key(), goal)) {
            return Ok(wins);
        }
        let is_attacking = position.mover() == goal.attacker;
        let is_wide = position.game().legal_moves().len() > FEW_MOVES;
        let wins = match (is_attacking, goal.is_forcing) {
            (false, true) if position.blocks().is_empty() => false,
            (true, false) if is_wide && self.search(position, goal.by_threats(), windows)? => true,
            _ => self.settling_move(position, goal, windows)?.is_some() == is_attacking,
        };
        self.known.insert((position.key(), goal), wins);
        Ok(wins)
    }

    fn settling_move(
        &mut self,
        position: &mut Position,
        goal: Goal,
        windows: Option<&[Window]>,
    ) -> Result<Option<Cell>, OutOfNodes> {
        // A third player's threat forces nobody but the attacker: to let it win stops the attack too.
        let is_involved = [position.mover(), position.next_mover()].contains(&goal.attacker);
        let forced = if is_involved { position.forced_moves() } else { Vec::new() };
        if !forced.is_empty() {
            return self.first_settling(position, forced, goal, windows);
        }
        let killer =
            self.killers.get(&position.ply()).copied().filter(|&cell| position.is_open(cell));
        if let Some(cell) = self.first_settling(position, killer, goal, windows)? {
            return Ok(Some(cell));
        }
        let List { cells, windows, work } =
            self.lister.list(position, goal, windows, self.nodes)?;
        self.spend(work)?;
        let others = cells.into_iter().filter(|&cell| Some(cell) != killer);
        let found = self.first_settling(position, others, goal, windows.as_deref())?;
        self.killers.extend(found.filter(|_| windows.is_some()).map(|cell| (position.ply(), cell)));
        Ok(found)
    }

    fn first_settling(
        &mut self,
        position: &mut Position,
        cells: impl IntoIterator<Item = Cell>,
        goal: Goal,
        windows: Option<&[Window]>,
    ) -> Result<Option<Cell>, OutOfNodes> {
        let is_attacking = position.mover() == goal.attacker;
        for cell in cells {
            if self.search_after(position, cell, goal, windows)? == is_attacking {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    fn spend(&mut self, nodes: u64) -> Result<(), OutOfNodes> {
        self.nodes = self.nodes.checked_sub(nodes).ok_or(OutOfNodes)?;
        Ok(())
    }
}
