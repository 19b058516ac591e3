//! The stages of one search: the searchers, simulations, exact distances, the choice of move, and
//! its principal variation.

use super::analysis::Analysis;
use super::backup::pass_bounds_down;
use super::host::{Host, RatedMove, Searcher, Verdict};
use super::mcts::Mcts;
use super::node::NodeId;
use super::proof_search::{find_move_worth, prove_child};
use super::simulations::run_simulations;
use crate::platform::Random;
use crate::rules::Replay;
use crate::search::bounds::{Bounds, Value};

const ROOT: NodeId = NodeId::ROOT;
/// After a searcher's ratings, the tree has this many nodes to settle the exact distances. It has
/// as many again to finish a proven line. Set by hand.
const FINISHING_NODES: u64 = 20_000;
/// Against a random mover the move is chosen after this many nodes, and the rest only look for a
/// proof. Later choices take longer to win, in matches with long runs.
const EARLY_CHOICE: u64 = 100;

/// Searches an unfinished game.
pub(crate) fn search<'a>(
    mcts: Mcts<'a>,
    searchers: &mut [&mut dyn Searcher],
    random: &mut Random,
    progress: &'a mut dyn FnMut(&Analysis),
) -> Option<Analysis> {
    let host = &mut Host::new(mcts, random.clone(), progress);
    let every_move = host.limits().every_move;
    host.mcts.update_bounds(ROOT);
    ensure_a_playable_move(host);
    if every_move {
        host.add_every_move();
    }
    for &cell in &host.limits().considered {
        host.mcts.child_at(ROOT, cell);
    }
    let verdicts = searchers.iter_mut().map(|searcher| searcher.search(host));
    let decisive = verdicts.enumerate().find(|&(_, verdict)| verdict != Verdict::Open);
    let verdict = decisive.map_or(Verdict::Open, |(_, verdict)| verdict);
    let mut early_choice = None;
    if verdict == Verdict::Open {
        if host.mcts.evaluator.wants_early_choice(host.mcts.position) {
            rationed(host, Some(EARLY_CHOICE), run_simulations);
            early_choice = host.mcts.tree.choose(host.urgent, random);
        }
        run_simulations(host);
    }
    if host.game().rules().is_misere() && host.bounds().high < 0 && !every_move {
        rationed(host, Some(FINISHING_NODES), rate_swindles);
    }
    if verdict != Verdict::Final && (every_move || !host.is_forced()) {
        rationed(host, (verdict == Verdict::Rated).then_some(FINISHING_NODES), prove_distances);
    }
    // If every rated move loses, one far from the play would only lose sooner.
    if verdict == Verdict::Open {
        ensure_a_playable_move(host);
    }
    let tree = &*host.mcts.tree;
    let is_unproven = |&id: &NodeId| !host.is_decided() && tree[id].ending.is_none();
    let best = early_choice.filter(is_unproven).or_else(|| tree.choose(host.urgent, random))?;
    let best = safeguarded(host, best)?;
    host.mcts.tree.chosen = Some(best);
    match decisive {
        // Any other help with the line would spend the time that this move has saved.
        Some((index, Verdict::Final)) => complete_pv(host, |host| searchers[index].extend_pv(host)),
        _ => rationed(host, Some(FINISHING_NODES), |host| {
            complete_pv(host, |host| find_proven_move(host, searchers))
        }),
    }
    debug_assert_eq!(host.game().history(), host.mcts.tree.game.history());
    debug_assert!(host.mcts.position.matches_a_recount());
    Some(host.analysis(best))
}

/// Misère can be proven lost from the first move, by a strategy that few rivals know. So a second
/// tree, which expects the rival to err, rates the defences.
fn rate_swindles(host: &mut Host) {
    let Mcts { tree, position, evaluator, budget, .. } = &mut host.mcts;
    let (mut hopeful, rival) = (tree.sibling(), position.next_mover());
    evaluator.expect_errors_of(rival);
    position.erring = Some(rival);
    let mut mcts = Mcts::new(&mut hopeful, position, *evaluator, budget.clone());
    while !mcts.budget.is_spent() && mcts.tree[ROOT].ending.is_none() {
        mcts.simulate(ROOT);
    }
    mcts.unwind_to(0);
    (budget.nodes, position.erring) = (mcts.budget.nodes, None);
    let rated = hopeful.ranked_children(ROOT).into_iter().map(|child| RatedMove {
        pv: vec![hopeful[child].cell],
        share: 0.0,
        bounds: Bounds::UNKNOWN,
        nodes: hopeful[child].simulations.into(),
    });
    host.record_ratings(&Vec::from_iter(rated));
}

/// Runs a stage on at most so many nodes, unless every move is to be scored.
fn rationed(host: &mut Host, nodes: Option<u64>, stage: impl FnOnce(&mut Host)) {
    let limit = host.budget().node_limit;
    if let Some(nodes) = nodes.filter(|_| !host.limits().every_move) {
        host.budget().ration(nodes);
    }
    stage(host);
    host.budget().node_limit = limit;
}

/// Whatever the budget, the root needs a move that is not known to lose, if there is one.
fn ensure_a_playable_move(host: &mut Host) {
    // A variant's moves can all lose without that being plain, and its choice is safeguarded.
    let may_give_up = !host.game().rules().is_plain();
    loop {
        let tree = &*host.mcts.tree;
        let all_lose = tree.children(ROOT).all(|child| tree[child].bounds.high < 0);
        let is_hopeless =
            tree[ROOT].bounds.high < 0 || (may_give_up && host.mcts.budget.is_spent());
        let is_lost = is_hopeless && tree.children(ROOT).next().is_some();
        if !all_lose || is_lost || host.mcts.widen(ROOT).is_none() {
            return;
        }
    }
}

fn safeguarded(host: &mut Host, best: NodeId) -> Option<NodeId> {
    let (cell, is_safe) = (host.mcts.tree[best].cell, host.mcts.tree[best].bounds.low >= 0);
    let cell = if is_safe { cell } else { host.mcts.position.safeguarded(cell) };
    host.mcts.child_at(ROOT, cell)
}

/// With the result known, finds the shortest win, or all the longest defences and draws.
/// It asks about the quickest wins and losses first, as those are the cheapest to settle.
fn prove_distances(host: &mut Host) {
    if !host.is_decided() {
        return;
    }
    host.add_every_move();
    let quickest = host.game().empty_cells() as Value;
    for length in (1..=quickest).rev().take(host.mcts.horizon()) {
        for child in host.mcts.tree.ranked_children(ROOT) {
            for value in [length, 1 - length] {
                if host.budget().is_spent() {
                    return;
                }
                if matters(host, child, value) {
                    prove_child(&mut host.mcts, ROOT, child, value);
                    host.report();
                }
            }
        }
    }
}

/// Whether it is still worth asking if a move reaches `value`.
fn matters(host: &Host, child: NodeId, value: Value) -> bool {
    let (root, bounds) = (host.bounds(), host.mcts.tree[child].bounds);
    let could_be_chosen = bounds.high >= root.low + Value::from(root.low > 0);
    (bounds.low < value && value <= bounds.high) && (could_be_chosen || host.limits().every_move)
}

/// Follows the best children from the root, and calls `extend` wherever a proof has none to show.
fn complete_pv(host: &mut Host, mut extend: impl FnMut(&mut Host)) {
    pass_bounds_down(host.mcts.tree, host.node);
    while let Some(next) = host.mcts.tree.best_child(host.node) {
        host.mcts.position.play(host.mcts.tree[next].cell);
        host.node = next;
        if host.game().outcome().is_none() && host.mcts.tree[next].bounds.outcome().is_some() {
            add_forced_move(host);
            if lacks_its_move(host) && !host.mcts.is_at_horizon() {
                extend(host);
            }
        }
    }
    host.mcts.return_to_root(host.node);
    host.node = NodeId::ROOT;
}

/// A win or a block needs no search, and no limit is worth a line without its last move.
fn add_forced_move(host: &mut Host) {
    let position = &*host.mcts.position;
    let block = position.forced_move().filter(|_| !host.mcts.is_at_horizon());
    let forced = position.winning_move().map(|(cell, _)| cell).or(block);
    if forced.is_some() && host.mcts.tree.children(host.node).next().is_none() {
        host.mcts.add_move(host.node);
    }
    pass_bounds_down(host.mcts.tree, host.node);
    // Against one rival, a forced move gets all that the position does.
    if host.game().rules().players() == 2 {
        host.record_proof(host.bounds(), forced);
    }
}

/// Asks each searcher in turn, and then the tree's own search.
fn find_proven_move(host: &mut Host, searchers: &mut [&mut dyn Searcher]) {
    for searcher in searchers {
        searcher.extend_pv(host);
        if !lacks_its_move(host) {
            return;
        }
    }
    match host.bounds() {
        own if own.low >= 0 || own.is_exact() => {
            find_move_worth(&mut host.mcts, host.node, own.low)
        }
        _ if host.budget().is_spent() => {}
        _ => _ = host.mcts.widen(host.node),
    }
}

/// Whether no child is known to get the result that is proven here.
fn lacks_its_move(host: &Host) -> bool {
    let (tree, own) = (&*host.mcts.tree, host.bounds());
    let falls_short = |best| own.is_exact() && tree.bounds_for_mover(best).low < own.low;
    tree.best_child(host.node).is_none_or(falls_short)
}
