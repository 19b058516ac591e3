//! The stages of one search.

use super::analysis::Analysis;
use super::explorer::Explorer;
use super::host::{Host, Searcher, Verdict};
use super::node::NodeId;
use crate::platform::Random;
use crate::search::bounds::Value;

const ROOT: NodeId = NodeId::ROOT;
/// After a searcher's ratings, the tree has this many nodes to settle the exact distances. It has
/// as many again to finish a proven line. Set by hand.
const FINISHING_NODES: u64 = 20_000;
/// With more than this, wins over a random mover take longer. From matches with long runs.
const WALKOVER_NODES: u64 = 100;

/// Searches an unfinished game.
pub(crate) fn search<'a>(
    explorer: Explorer<'a>,
    searchers: &mut [&mut dyn Searcher],
    random: &mut Random,
    progress: &'a mut dyn FnMut(&Analysis),
) -> Option<Analysis> {
    let mut host = Host::new(explorer, random.clone(), progress);
    let every_move = host.limits().every_move;
    host.explorer.back_up(ROOT);
    host.ensure_a_playable_move();
    if every_move {
        host.add_every_move();
    }
    for &cell in &host.limits().considered {
        host.explorer.child_at(ROOT, cell);
    }
    let verdicts = searchers.iter_mut().map(|searcher| searcher.search(&mut host));
    let last_word = verdicts.enumerate().find(|&(_, verdict)| verdict != Verdict::Open);
    let verdict = last_word.map_or(Verdict::Open, |(_, verdict)| verdict);
    if verdict == Verdict::Open {
        host.first_choice = host.choice_in_a_walkover(random);
        host.run_playouts();
    }
    if verdict != Verdict::Final && (every_move || !host.is_forced()) {
        host.finish(verdict == Verdict::Rated, Host::settle_lengths);
    }
    // If every rated move loses, one far from the play would only lose sooner.
    if verdict == Verdict::Open {
        host.ensure_a_playable_move();
    }
    let best = host.choice(random)?;
    let best = host.safeguarded(best)?;
    host.explorer.tree.chosen = Some(best);
    match last_word {
        // Any other help with the line would spend the time that this move has saved.
        Some((index, Verdict::Final)) => {
            host.complete_line(|host| searchers[index].extend_line(host))
        }
        _ => host.finish(true, |host| host.complete_line(|host| host.find_proven_move(searchers))),
    }
    Some(host.analysis(best))
}

impl Host<'_> {
    /// The move to play, by what is known so far.
    pub(super) fn choice(&self, random: &mut Random) -> Option<NodeId> {
        let tree = &*self.explorer.tree;
        let stands = |&child: &NodeId| {
            let bounds = tree[child].bounds;
            !self.is_decided() && bounds.high > 0 && (self.bounds().low < 0 || bounds.low >= 0)
        };
        self.first_choice.filter(stands).or_else(|| tree.choose(self.urgent, random))
    }

    /// Where nobody stands in the way, a short search chooses, and only a proof overrules it.
    fn choice_in_a_walkover(&mut self, random: &mut Random) -> Option<NodeId> {
        if !self.explorer.evaluator.is_walkover(self.explorer.position) {
            return None;
        }
        let limit = self.budget().node_limit;
        self.budget().ration(WALKOVER_NODES);
        self.run_playouts();
        self.budget().node_limit = limit;
        self.explorer.tree.choose(self.urgent, random)
    }

    /// Runs a last stage, which gets few nodes if it is minor and only the best move is wanted.
    fn finish(&mut self, is_minor: bool, stage: impl FnOnce(&mut Self)) {
        let limit = self.budget().node_limit;
        if is_minor && !self.limits().every_move {
            self.budget().ration(FINISHING_NODES);
        }
        stage(self);
        self.budget().node_limit = limit;
    }

    /// Whatever the budget, the root needs a move that is not known to lose, if there is one.
    fn ensure_a_playable_move(&mut self) {
        // A variant's moves can all lose without that being plain, and its choice is safeguarded.
        let may_give_up = !self.game().rules().is_plain();
        loop {
            let tree = &*self.explorer.tree;
            let all_lose = tree.children(ROOT).all(|child| tree[child].bounds.high < 0);
            let is_hopeless =
                tree[ROOT].bounds.high < 0 || (may_give_up && self.explorer.budget.is_spent());
            let is_lost = is_hopeless && tree.children(ROOT).next().is_some();
            if !all_lose || is_lost || self.explorer.widen(ROOT).is_none() {
                return;
            }
        }
    }

    fn safeguarded(&mut self, best: NodeId) -> Option<NodeId> {
        let (cell, is_safe) =
            (self.explorer.tree[best].cell, self.explorer.tree[best].bounds.low >= 0);
        let cell = if is_safe { cell } else { self.explorer.position.safeguarded(cell) };
        self.explorer.child_at(ROOT, cell)
    }

    /// With the result known, finds the shortest win, or all the longest defences and draws.
    /// It asks about the quickest wins and losses first, as those are the cheapest to settle.
    fn settle_lengths(&mut self) {
        if !self.is_decided() {
            return;
        }
        self.add_every_move();
        let quickest = self.game().empty_cells() as Value;
        for length in (1..=quickest).rev().take(self.explorer.horizon()) {
            for child in self.explorer.tree.ranked_children(ROOT) {
                for value in [length, 1 - length] {
                    if self.budget().is_spent() {
                        return;
                    }
                    if self.matters(child, value) {
                        self.explorer.prove_child(ROOT, child, value);
                        self.report();
                    }
                }
            }
        }
    }

    /// Whether it is still worth asking if a move reaches `value`.
    fn matters(&self, child: NodeId, value: Value) -> bool {
        let (root, bounds) = (self.bounds(), self.explorer.tree[child].bounds);
        let could_be_chosen = bounds.high >= root.low + Value::from(root.low > 0);
        (bounds.low < value && value <= bounds.high)
            && (could_be_chosen || self.limits().every_move)
    }
}
