//! Proves forced wins under any rules, for one player against all the others together.
//!
//! It is a depth-first AND/OR search with two widths. As a *mate search* it tries every move, so a no
//! is a proof too, which puzzles and the coach's verdicts rest on. As a *threat-space search* the
//! attacker plays only threats, which goes much deeper; with one piece a turn that finds a VCF.

mod goal;
mod moves;
#[cfg(test)]
mod tests;
mod threats;

use std::collections::HashMap;

use super::bounds::{Value, win_at};
use super::limits::Stop;
use super::position::{Position, static_bounds, unblocked_bounds};
use crate::platform::Instant;
use crate::rules::{Cell, PlayerId, Replay, Rules, Window};
pub(crate) use goal::{Goal, OutOfNodes};
use moves::{List, Lister};
use threats::forcing_turns;

/// With more legal moves than this, wins through threats alone are looked for first. Set by hand.
const FEW_MOVES: usize = 12;
/// It keeps the recursion well inside a thread's stack. Set by hand.
const MOST_THREATS: u32 = 24;

/// It remembers its answers, so all its positions must come from one start.
#[derive(Default)]
pub(crate) struct Prover {
    /// What is left to spend.
    pub nodes: u64,
    pub spent: u64,
    /// At that time, or at the flag, it acts as if out of nodes.
    pub deadline: Option<Instant>,
    pub stop: Stop,
    /// By the position's key and the attacker.
    wins: HashMap<(u64, PlayerId), Choice>,
    /// By the position's key and the goal at its deepest: the depth of threats that has failed.
    failures: HashMap<(u64, Goal), u32>,
    /// How often that depth has cut an attack short.
    cuts: u64,
    /// By ply, the move that last settled a position.
    killers: HashMap<usize, Cell>,
    lister: Lister,
}

/// The mover's best move, and the least that the attacker gets. That is 0 unless the goal is reached.
#[derive(Clone, Copy, Default)]
pub(crate) struct Choice {
    pub cell: Option<Cell>,
    pub value: Value,
}

impl Choice {
    /// Keeps the better of two for the mover, and returns whether that gets them their way.
    fn take(&mut self, other: Self, is_attacking: bool) -> bool {
        let is_better = (other.value > self.value) == is_attacking && other.value != self.value;
        if other.cell.is_some() && (self.cell.is_none() || is_better) {
            *self = other;
        }
        self.cell.is_some() && (self.value > 0) == is_attacking
    }
}

impl Prover {
    pub fn with_nodes(nodes: u64) -> Self {
        Self { nodes, ..Self::default() }
    }

    /// The time of a node under some rules, beside one of the usual. A move updates more windows the
    /// longer the run, and each node plans a turn. Fitted to timings.
    pub fn node_cost(rules: Rules) -> u64 {
        ((1 + rules.connect() / 10 + rules.players() / 20) * rules.stones().pow(2)) as u64
    }

    pub fn wins(&mut self, position: &mut Position, goal: Goal) -> Result<bool, OutOfNodes> {
        Ok(self.search(position, goal, &[], None)? > 0)
    }

    pub fn wins_after(
        &mut self,
        position: &mut Position,
        cell: Cell,
        goal: Goal,
    ) -> Result<bool, OutOfNodes> {
        Ok(self.play(position, &[cell], goal, None)?.value > 0)
    }

    /// Looks for a win through threats by iterative deepening, until more depth can't find one.
    pub fn wins_by_threats(
        &mut self,
        position: &mut Position,
        goal: Goal,
    ) -> Result<bool, OutOfNodes> {
        for depth in 1..=MOST_THREATS {
            let cuts = self.cuts;
            let wins = self.wins(position, Goal { threats: Some(depth), ..goal })?;
            if wins || self.cuts == cuts {
                return Ok(wins);
            }
        }
        Ok(false)
    }

    /// For the attacker a winning move, and for a defender one that refutes the win.
    pub fn best_move(
        &mut self,
        position: &mut Position,
        goal: Goal,
    ) -> Result<Option<Cell>, OutOfNodes> {
        let (is_attacking, mut best) = (position.mover() == goal.attacker, Choice::default());
        let is_settled = (is_attacking
            && best.take(self.choose(position, goal.by_threats(), &[], None)?, true))
            || best.take(self.choose(position, goal, &[], None)?, is_attacking);
        Ok(best.cell.filter(|_| is_settled))
    }

    /// The attacker's move or the longest defence, where a search has proven the win.
    pub fn known_win(&self, position: &Position, attacker: PlayerId) -> Option<Choice> {
        // The same stones in another order may have made a foul.
        position.game().to_move().and(self.wins.get(&(position.key(), attacker)).copied())
    }

    /// How many answers it remembers.
    pub fn len(&self) -> usize {
        self.wins.len() + self.failures.len()
    }

    pub fn forget(&mut self, wins_too: bool) {
        self.failures.clear();
        if wins_too {
            self.wins.clear();
        }
    }

    /// `planned` is the rest of the attacker's turn, if that is chosen. `windows` include all those
    /// that can still be filled in time, if they have been listed.
    fn search(
        &mut self,
        position: &mut Position,
        goal: Goal,
        planned: &[Cell],
        windows: Option<&[Window]>,
    ) -> Result<Value, OutOfNodes> {
        self.spend(1)?;
        let (bounds, needed) =
            (static_bounds(position, goal.attacker), win_at(position.game(), goal.last_ply));
        if bounds.low >= needed {
            return Ok(bounds.low);
        } else if bounds.high < needed || position.ply() >= goal.last_ply {
            return Ok(0);
        }
        if let Some(win) = self.known_win(position, goal.attacker).filter(|it| it.value >= needed) {
            return Ok(win.value);
        }
        let (question, depth) = ((position.key(), goal.deepest()), goal.threats.unwrap_or(0));
        if let Some(&failed) = self.failures.get(&question).filter(|&&failed| failed >= depth) {
            self.cuts += u64::from(failed < u32::MAX);
            return Ok(0);
        }

        let is_wide_attack = (position.mover() == goal.attacker && goal.threats.is_none())
            && position.game().legal_moves().len() > FEW_MOVES;
        if is_wide_attack
            && let value @ 1.. = self.search(position, goal.by_threats(), &[], windows)?
        {
            return Ok(value);
        }
        let cuts = self.cuts;
        let best = self.choose(position, goal, planned, windows)?;
        if best.value > 0 {
            self.wins.insert((position.key(), goal.attacker), best);
        } else if planned.is_empty() {
            self.failures.insert(question, if self.cuts == cuts { u32::MAX } else { depth });
        }
        Ok(best.value)
    }

    fn choose(
        &mut self,
        position: &mut Position,
        goal: Goal,
        planned: &[Cell],
        windows: Option<&[Window]>,
    ) -> Result<Choice, OutOfNodes> {
        match goal.threats {
            _ if !planned.is_empty() => self.play(position, planned, goal, windows),
            Some(depth) if position.mover() == goal.attacker => {
                self.try_threats(position, goal, depth, windows)
            }
            // With nothing to block, a defender has a free piece, and the attack is over.
            Some(_) if block_of(position, goal.attacker).is_none() => Ok(Choice::default()),
            _ => self.try_every_move(position, goal, windows),
        }
    }

    /// Each turn takes one from the depth, and an unlikely one more, as in late move reductions.
    fn try_threats(
        &mut self,
        position: &mut Position,
        goal: Goal,
        depth: u32,
        windows: Option<&[Window]>,
    ) -> Result<Choice, OutOfNodes> {
        if depth == 0 {
            self.cuts += 1;
            return Ok(Choice::default());
        }
        let turns = match position.forced_moves() {
            forced if forced.is_empty() => forcing_turns(position),
            forced => forced.into_iter().map(|cell| vec![cell]).collect(),
        };
        for (rank, turn) in (1_u32..).zip(turns) {
            let Some(depth @ 1..) = depth.checked_sub(rank.ilog2()) else {
                self.cuts += 1;
                break;
            };
            let threats = Some(depth - u32::from(turn.len() == position.game().to_place()));
            let choice = self.play(position, &turn, Goal { threats, ..goal }, windows)?;
            if choice.value > 0 {
                return Ok(choice);
            }
        }
        Ok(Choice::default())
    }

    fn try_every_move(
        &mut self,
        position: &mut Position,
        goal: Goal,
        windows: Option<&[Window]>,
    ) -> Result<Choice, OutOfNodes> {
        let (is_attacking, ply) = (position.mover() == goal.attacker, position.ply());
        // A third player's threat forces nobody but the attacker: to let it win stops the attack too.
        let is_involved = is_attacking || position.next_mover() == goal.attacker;
        let forced = if is_involved { position.forced_moves() } else { Vec::new() };
        let killer = block_of(position, goal.attacker).or(self.killers.get(&ply).copied());
        let first = if forced.is_empty() { killer.as_slice() } else { &forced };

        let mut best = Choice::default();
        for &cell in first {
            if best.take(self.play(position, &[cell], goal, windows)?, is_attacking) {
                return Ok(best);
            }
        }
        if !forced.is_empty() {
            // In a turn of several pieces, a defence that blocks nothing may last longer.
            let unblocked = (!is_attacking).then(|| unblocked_bounds(position, goal.attacker).low);
            return Ok(Choice { value: best.value.min(unblocked.unwrap_or(Value::MAX)), ..best });
        }

        let List { cells, windows, work } =
            self.lister.list(position, goal, windows, self.nodes)?;
        self.spend(work)?;
        for cell in cells.into_iter().filter(|&cell| Some(cell) != killer) {
            if best.take(self.play(position, &[cell], goal, windows.as_deref())?, is_attacking) {
                self.killers.extend(windows.is_some().then_some((ply, cell)));
                break;
            }
        }
        Ok(best)
    }

    /// Searches the first move of a turn, unless it is illegal.
    fn play(
        &mut self,
        position: &mut Position,
        turn: &[Cell],
        goal: Goal,
        windows: Option<&[Window]>,
    ) -> Result<Choice, OutOfNodes> {
        let Some((&cell, rest)) = turn.split_first().filter(|it| position.is_open(*it.0)) else {
            return Ok(Choice::default());
        };
        position.play(cell);
        let value = self.search(position, goal, rest, windows);
        position.undo();
        Ok(Choice { cell: Some(cell), value: value? })
    }

    fn spend(&mut self, nodes: u64) -> Result<(), OutOfNodes> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let left = self.nodes.checked_sub(nodes).filter(|_| !is_late && !self.stop.is_stopped());
        (self.nodes, self.spent) = (left.ok_or(OutOfNodes)?, self.spent + nodes);
        Ok(())
    }
}

/// A defender's move against a win that the attacker threatens, if there is such a threat.
fn block_of(position: &Position, attacker: PlayerId) -> Option<Cell> {
    match position.mover() {
        mover if mover == attacker => None,
        _ if position.next_mover() == attacker => position.blocks().first().copied(),
        _ => position.winning_cell(attacker),
    }
}
