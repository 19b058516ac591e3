//! Threat-space search for two players, under any rules but misère. With one piece a turn it finds
//! a victory by continuous fours (VCF).
//!
//! The attacker plays only turns that leave the defender no free piece, and every defence is tried.
//! So a win that it finds is proven, and a failure proves nothing.

use std::collections::HashMap;

use super::bounds::Value;
use super::position::{Position, static_bounds, unblocked_bounds};
use crate::rules::{Cell, PlayerId, Replay};

/// It keeps the recursion well inside a thread's stack. Set by hand.
const MOST_DEPTH: u32 = 24;

/// The position to search, and the caller's limits.
pub(crate) trait Context {
    fn position(&mut self) -> &mut Position;

    /// Counts a node, unless there is none left to spend.
    fn spend_node(&mut self) -> bool;

    /// The ply at which the attacker begins no more turns.
    fn horizon(&self) -> usize;
}

#[derive(Clone, Copy)]
pub(crate) struct Win {
    pub winner: PlayerId,
    /// The least that the winner gets.
    pub value: Value,
    /// The attacker's move, or the longest defence.
    pub cell: Cell,
}

/// What is known of the positions of one game, by [`Position::key`].
#[derive(Default)]
pub(crate) struct ThreatTable {
    pub wins: HashMap<u64, Win>,
    /// The depth to which the mover's attack has failed.
    pub failures: HashMap<u64, u32>,
    /// The most entries in all.
    pub capacity: usize,
}

pub(crate) struct ThreatSearch<'a, L> {
    context: L,
    table: &'a mut ThreatTable,
    attacker: PlayerId,
    /// How often the depth has cut an attack short.
    cuts: u64,
    /// Whether the budget has run out, after which no failure is recorded.
    is_spent: bool,
}

impl<'a, L: Context> ThreatSearch<'a, L> {
    /// Searches ever deeper for the mover's win, until more depth can't find one. It goes into the table.
    pub fn run(mut context: L, table: &'a mut ThreatTable) {
        let attacker = context.position().mover();
        let mut search = Self { context, table, attacker, cuts: 0, is_spent: false };
        for depth in 1..=MOST_DEPTH {
            let cuts = search.cuts;
            if search.win_through(&[], depth).is_some() || search.is_spent || search.cuts == cuts {
                return;
            }
        }
    }

    /// The least that the attacker wins, if a win is found, after finishing the turn with any cells
    /// given. Each of their turns takes one from the depth, and more if it is an unlikely one.
    fn win_through(&mut self, turn: &[Cell], depth: u32) -> Option<Value> {
        let (position, winner) = (self.context.position(), self.attacker);
        let (key, plain) = (position.key(), static_bounds(position, winner));
        if plain.low > 0 || plain.high <= 0 {
            return (plain.low > 0).then_some(plain.low);
        } else if let Some(win) = self.table.wins.get(&key) {
            return (win.winner == winner).then_some(win.value);
        }
        let (value, cell) = match turn {
            [] if position.mover() == winner => self.attack(depth),
            [] => self.longest_defence(depth),
            [cell, rest @ ..] => self.win_after(*cell, rest, depth),
        }?;
        self.table.wins.insert(key, Win { winner, value, cell });
        Some(value)
    }

    fn attack(&mut self, depth: u32) -> Option<(Value, Cell)> {
        let (key, ply) = (self.context.position().key(), self.context.position().ply());
        let (failed, cuts) = (self.table.failures.get(&key).copied().unwrap_or(0), self.cuts);
        if depth <= failed || ply >= self.context.horizon() {
            self.cuts += u64::from(depth <= failed && failed < u32::MAX);
            return None;
        }
        let position = self.context.position();
        let turns = match position.blocks() {
            blocks if blocks.is_empty() => position.forcing_turns(),
            blocks => blocks.into_iter().map(|block| vec![block]).collect(),
        };
        let found = (1_u32..).zip(turns).find_map(|(rank, turn)| {
            let depth = depth.saturating_sub(rank.ilog2());
            self.cuts += u64::from(depth == 0);
            (depth > 0).then(|| self.win_after(turn[0], &turn[1..], depth))?
        });
        if found.is_none() && !self.is_spent {
            self.table.failures.insert(key, if self.cuts == cuts { u32::MAX } else { depth });
        }
        found
    }

    /// With nothing to block, the defender has a free piece, and the attack is over.
    fn longest_defence(&mut self, depth: u32) -> Option<(Value, Cell)> {
        let position = self.context.position();
        let (blocks, unblocked) = (position.blocks(), unblocked_bounds(position, self.attacker));
        let depth = depth.saturating_sub(position.game().ends_turn().into());
        let ends = blocks.into_iter().map(|block| self.win_after(block, &[], depth));
        let (value, cell) = ends.collect::<Option<Vec<_>>>()?.into_iter().min()?;
        Some((value.min(unblocked.low), cell))
    }

    /// If the move is legal and the budget allows.
    fn win_after(&mut self, cell: Cell, rest: &[Cell], depth: u32) -> Option<(Value, Cell)> {
        let ThreatTable { wins, failures, capacity } = &*self.table;
        self.is_spent =
            self.is_spent || wins.len() + failures.len() >= *capacity || !self.context.spend_node();
        if self.is_spent || !self.context.position().is_open(cell) {
            return None;
        }
        self.context.position().play(cell);
        let value = self.win_through(rest, depth);
        self.context.position().undo();
        Some((value?, cell))
    }
}
