//! Gives the tree the mover's win through threats, or else the moves that allow the rival's. The
//! numbers are set by hand.

use std::time::Duration;

use crate::rules::{Game, Origin};
use crate::search::bounds::{Bounds, Value};
use crate::search::limits::Budget;
use crate::search::position::Position;
use crate::search::threats::{Findings, Lender, ThreatSearch};
use crate::search::tree::{Host, Searcher, Verdict};

/// Its findings take at most one part in this many of the memory.
const MEMORY_PARTS: usize = 8;
/// With the room that a hash map keeps spare, and needs to grow.
const ENTRY_BYTES: usize = 96;
/// The attack, and then the defence, take at most one part in this many of the budget that is left.
const ATTACK_PARTS: u32 = 5;
const DEFENCE_PARTS: u32 = 3;
/// What each of them gets with no limit to take a part of.
const ENDLESS_NODES: u64 = 50_000;
/// The defence looks at this many of the tree's moves, unless every move is to be scored.
const MOST_MOVES: usize = 24;

#[derive(Default)]
pub(crate) struct ThreatPass {
    findings: Findings,
    origin: Option<Origin>,
}

impl Searcher for ThreatPass {
    fn join(&mut self, game: &Game, budget: &Budget) -> Option<usize> {
        if self.origin.replace(game.origin()) != Some(game.origin()) {
            self.findings = Findings::default();
        }
        let (rules, most) = (game.rules(), budget.limits.memory / MEMORY_PARTS);
        self.findings.capacity = most / ENTRY_BYTES;
        (rules.players() == 2 && !rules.is_misere()).then_some(most)
    }

    fn search(&mut self, host: &mut Host) -> Verdict {
        self.findings.failures.clear();
        // A win is kept for as long as the game follows it.
        if !self.findings.wins.contains_key(&host.position().key()) {
            self.findings.wins.clear();
        }
        if !host.is_decided() {
            let mover = host.game().turn();
            ThreatSearch::new(Loan::of(host, ATTACK_PARTS), &mut self.findings, mover)
                .deepen(ThreatSearch::win);
        }
        if record_win(host, &self.findings, host.limits().depth.unwrap_or(usize::MAX)) {
            // Playouts still have the other moves to score.
            return if host.limits().every_move { Verdict::Open } else { Verdict::Rated };
        }
        if !host.is_decided() && !host.is_forced() {
            let rival = host.position().next_mover();
            defend(ThreatSearch::new(Loan::of(host, DEFENCE_PARTS), &mut self.findings, rival));
        }
        Verdict::Open
    }

    fn extend_line(&mut self, host: &mut Host) {
        if !record_win(host, &self.findings, 1)
            && host.bounds().high < 0
            && let Some(block) = host.position().first_block()
        {
            host.after(block, |_| ());
        }
    }
}

/// If the rival threatens to win, has the tree shun the moves that don't stop it.
fn defend(mut search: ThreatSearch<Loan>) {
    let danger = search.deepen(|search, depth| Some((depth, search.remedies(depth)?)));
    let Some((least_depth, mut remedies)) = danger else { return };
    let host = &*search.lender.host;
    let (every_move, ends_turn) = (host.limits().every_move, host.game().ends_turn());
    search.deepen(|search, more| {
        let depth = least_depth + more;
        let remedy = remedies.iter().copied().find(|&cell| !search.seems_won_after(cell, depth));
        // In a lost game the natural moves resist best, so they are left alone.
        if search.is_spent || (remedy.is_none() && !every_move) {
            return Some(());
        }
        remedy.and_then(|cell| search.lender.host.after(cell, |_| ()));
        let mut known = search.lender.host.moves().into_iter().map(|(cell, _)| cell);
        let count = if every_move { known.len() } else { MOST_MOVES };
        for _ in 0..count {
            let host = &mut *search.lender.host;
            let has_budget = !host.budget().is_spent();
            let next = has_budget.then(|| known.next().or_else(|| host.add_next_move()));
            let Some(cell) = next.flatten() else { break };
            let loses = search.seems_won_after(cell, depth);
            // With no time to look, a last piece away from the danger is taken to lose.
            let is_idle = search.is_spent && ends_turn && !every_move && !remedies.contains(&cell);
            if loses || is_idle {
                search.lender.host.after(cell, |host| record_win(host, search.findings, 0));
                search.lender.host.record_likely_loss(cell);
            } else if !remedies.contains(&cell) {
                remedies.push(cell);
            }
        }
        None
    });
}

/// Tells the tree of the win that has been found where it stands, if there is one, with at most
/// this many moves of its line.
fn record_win(host: &mut Host, findings: &Findings, plies: usize) -> bool {
    let Some(win) = findings.wins.get(&host.position().key()) else { return false };
    let won = Bounds { low: win.value, high: Value::MAX, winner: Some(win.winner) };
    let is_attacker = win.winner == host.game().turn();
    let bounds = if is_attacker { won } else { won.reversed() };
    host.record_proof(bounds, (plies > 0).then_some(win.cell));
    if plies > 0 {
        // A defence whose length is left open would pass for the longest.
        for block in if is_attacker { Vec::new() } else { host.position().blocks() } {
            host.after(block, |host| record_win(host, findings, 0));
        }
        if let Some(&(best, _)) = host.moves().first() {
            host.after(best, |host| record_win(host, findings, plies - 1));
        }
    }
    true
}

/// The tree's position, and a part of its budget.
struct Loan<'a, 'b> {
    host: &'b mut Host<'a>,
    last_node: u64,
    deadline: Duration,
    horizon: usize,
}

impl<'a, 'b> Loan<'a, 'b> {
    fn of(host: &'b mut Host<'a>, parts: u32) -> Self {
        let (ply, budget) = (host.game().ply(), host.budget());
        let most = if budget.is_finite() { u64::MAX } else { ENDLESS_NODES };
        let (nodes, elapsed) = (budget.part(parts as usize).node_limit, budget.elapsed());
        Self {
            last_node: budget.nodes.saturating_add(nodes.unwrap_or(most)),
            deadline: elapsed + budget.time.saturating_sub(elapsed) / parts,
            horizon: ply.saturating_add(budget.limits.depth.unwrap_or(usize::MAX)),
            host,
        }
    }
}

impl Lender for Loan<'_, '_> {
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
