//! Gives the tree the mover's win through threats. The numbers are set by hand.

use std::time::Duration;

use crate::rules::{Game, Origin};
use crate::search::bounds::{Bounds, Value};
use crate::search::limits::Budget;
use crate::search::position::Position;
use crate::search::threats::{Context, ThreatSearch, ThreatTable};
use crate::search::tree::{Host, Searcher, Verdict};

/// Its table takes at most one part in this many of the memory.
const MEMORY_PARTS: usize = 16;
/// With the room that a hash map keeps spare, and needs to grow.
const ENTRY_BYTES: usize = 96;
/// It takes at most one part in this many of the budget that is left.
const BUDGET_PARTS: u32 = 8;
/// What it gets with no limit to take a part of.
const ENDLESS_NODES: u64 = 50_000;

#[derive(Default)]
pub(crate) struct ThreatSearcher {
    table: ThreatTable,
    origin: Option<Origin>,
}

impl Searcher for ThreatSearcher {
    fn join(&mut self, game: &Game, budget: &Budget) -> Option<usize> {
        if self.origin.replace(game.origin()) != Some(game.origin()) {
            self.table = ThreatTable::default();
        }
        let (rules, most) = (game.rules(), budget.limits.memory / MEMORY_PARTS);
        self.table.capacity = most / ENTRY_BYTES;
        (rules.players() == 2 && !rules.is_misere()).then_some(most)
    }

    fn search(&mut self, host: &mut Host) -> Verdict {
        self.table.failures.clear();
        // A win is kept for as long as the game follows it.
        if !self.table.wins.contains_key(&host.position().key()) {
            self.table.wins.clear();
        }
        if !host.is_decided() {
            ThreatSearch::run(HostContext::of(host), &mut self.table);
        }
        let is_won = record_win(host, &self.table, host.limits().depth.unwrap_or(usize::MAX));
        // Simulations may still have the other moves to score.
        if is_won && !host.limits().every_move { Verdict::Rated } else { Verdict::Open }
    }

    fn extend_pv(&mut self, host: &mut Host) {
        if !record_win(host, &self.table, 1)
            && host.bounds().high < 0
            && let Some(block) = host.position().first_block()
        {
            host.after(block, |_| ());
        }
    }
}

/// Tells the tree of the win that has been found where it stands, if there is one, with at most
/// this many moves of its line.
fn record_win(host: &mut Host, table: &ThreatTable, plies: usize) -> bool {
    let Some(win) = table.wins.get(&host.position().key()) else { return false };
    let won = Bounds { low: win.value, high: Value::MAX, winner: Some(win.winner) };
    let is_attacker = win.winner == host.game().turn();
    let bounds = if is_attacker { won } else { won.reversed() };
    host.record_proof(bounds, (plies > 0).then_some(win.cell));
    if plies > 0 {
        // A defence whose length is left open would pass for the longest.
        for block in if is_attacker { Vec::new() } else { host.position().blocks() } {
            host.after(block, |host| record_win(host, table, 0));
        }
        if let Some(&(best, _)) = host.moves().first() {
            host.after(best, |host| record_win(host, table, plies - 1));
        }
    }
    true
}

/// The tree's position, and a part of its budget.
struct HostContext<'a, 'b> {
    host: &'b mut Host<'a>,
    last_node: u64,
    deadline: Duration,
    horizon: usize,
}

impl<'a, 'b> HostContext<'a, 'b> {
    fn of(host: &'b mut Host<'a>) -> Self {
        let (ply, budget) = (host.game().ply(), host.budget());
        let most = if budget.is_finite() { u64::MAX } else { ENDLESS_NODES };
        let (nodes, elapsed) = (budget.part(BUDGET_PARTS as usize).node_limit, budget.elapsed());
        Self {
            last_node: budget.nodes.saturating_add(nodes.unwrap_or(most)),
            deadline: elapsed + budget.time.saturating_sub(elapsed) / BUDGET_PARTS,
            horizon: ply.saturating_add(budget.limits.depth.unwrap_or(usize::MAX)),
            host,
        }
    }
}

impl Context for HostContext<'_, '_> {
    fn position(&mut self) -> &mut Position {
        self.host.position()
    }

    fn spend_node(&mut self) -> bool {
        let budget = self.host.budget();
        let is_left = budget.nodes < self.last_node
            && budget.elapsed() < self.deadline
            && !budget.limits.is_stopped();
        self.host.count(is_left.into());
        is_left
    }

    fn horizon(&self) -> usize {
        self.horizon
    }
}
