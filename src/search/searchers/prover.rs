//! Gives the tree the mover's forced win. The numbers are set by hand.

use crate::platform::Instant;
use crate::rules::{Game, Origin, PlayerId};
use crate::search::bounds::{Bounds, Value};
use crate::search::limits::Budget;
use crate::search::prover::{Choice, Goal, Prover};
use crate::search::tree::{Host, Searcher, Verdict};

/// Its table takes at most one part in this many of the memory.
const MEMORY_PARTS: usize = 16;
/// With the room that a hash map keeps spare, and needs to grow.
const ENTRY_BYTES: usize = 128;
/// It takes at most one part in this many of the budget that is left.
const BUDGET_PARTS: u32 = 8;
/// More than it ever gets through.
const MOST_NODES_PER_SECOND: f64 = 1e7;
/// With this few empty cells, it tries every move of a crowd's. Two players have the solver for that.
const ENDGAME_CELLS: usize = 20;

#[derive(Default)]
pub(crate) struct ProverSearcher {
    prover: Prover,
    origin: Option<Origin>,
}

impl Searcher for ProverSearcher {
    fn join(&mut self, game: &Game, budget: &Budget) -> Option<usize> {
        if self.origin.replace(game.origin()) != Some(game.origin()) {
            self.prover = Prover::default();
        }
        (!game.rules().is_misere()).then_some(budget.limits.memory / MEMORY_PARTS)
    }

    fn search(&mut self, host: &mut Host) -> Verdict {
        // A win is kept for as long as the game follows it.
        let is_followed = self.known_win(host).is_some();
        self.prover.forget(!is_followed);
        let plies = host.limits().depth.unwrap_or(usize::MAX);
        if !host.is_decided() || host.game().rules().players() > 2 {
            self.look_for_win(host, plies);
        }
        // Simulations may still have the other moves to score.
        let is_won = self.record_win(host, plies);
        if is_won && !host.limits().every_move { Verdict::Rated } else { Verdict::Open }
    }

    fn extend_pv(&mut self, host: &mut Host) {
        if !self.record_win(host, 1)
            && host.bounds().high < 0
            && let Some(block) = host.position().first_block()
        {
            host.after(block, |_| ());
        }
    }
}

impl ProverSearcher {
    fn look_for_win(&mut self, host: &mut Host, plies: usize) {
        let (prover, game, limits) = (&mut self.prover, host.game(), host.limits());
        let goal = Goal::within_plies(plies, game.turn(), game);
        let is_endgame =
            game.rules().players() > 2 && game.empty_cells() <= ENDGAME_CELLS.min(plies);

        // A node adds at most one entry.
        let room = (limits.memory / MEMORY_PARTS / ENTRY_BYTES).saturating_sub(prover.len()) as u64;
        let budget = host.budget();
        let time = budget.time.saturating_sub(budget.elapsed()) / BUDGET_PARTS;
        // Listing a huge board's moves is one step, which only the nodes left can rule out.
        let most = room.min((time.as_secs_f64() * MOST_NODES_PER_SECOND) as u64);
        prover.nodes = budget.part(BUDGET_PARTS as usize).node_limit.unwrap_or(most).min(most);
        (prover.spent, prover.stop) = (0, limits.stop.clone());
        prover.deadline = Instant::now().checked_add(time);

        if prover.wins_by_threats(host.position(), goal) == Ok(false)
            && is_endgame
            && prover.wins(host.position(), goal) == Ok(false)
        {
            host.rule_out_forced_win();
        }
        host.count(prover.spent);
    }

    /// With the attacker. A rival's win is of use only with two players, whose bounds mirror each other.
    fn known_win(&self, host: &mut Host) -> Option<(PlayerId, Choice)> {
        let position = &*host.position();
        let rival = Some(position.next_mover()).filter(|_| position.rules().players() == 2);
        let mut attackers = [position.mover()].into_iter().chain(rival);
        attackers.find_map(|it| Some((it, self.prover.known_win(position, it)?)))
    }

    /// Tells the tree of the win that has been found where it stands, if there is one, with at most
    /// this many moves of its line.
    fn record_win(&self, host: &mut Host, plies: usize) -> bool {
        let Some((winner, Choice { cell, value })) = self.known_win(host) else { return false };
        let won = Bounds { low: value, high: Value::MAX, winner: Some(winner) };
        let is_attacker = winner == host.game().turn();
        host.record_proof(
            if is_attacker { won } else { won.reversed() },
            cell.filter(|_| plies > 0),
        );
        if plies > 0 {
            // A defence whose length is left open would pass for the longest.
            for block in if is_attacker { Vec::new() } else { host.position().blocks() } {
                host.after(block, |host| self.record_win(host, 0));
            }
            if let Some(&(best, _)) = host.moves().first() {
                host.after(best, |host| self.record_win(host, plies - 1));
            }
        }
        true
    }
}
