//! Monte Carlo tree search on the lazy tree: PUCT selection, progressive widening, and max-n
//! backpropagation.

use super::Tree;
use super::backup::{back_up_bounds, back_up_bounds_with, inherited_bounds, untried_bounds};
use super::node::{NodeData, NodeId};
use crate::rules::{Cell, Outcome, Replay};
use crate::search::bounds::Bounds;
use crate::search::eval::{Priors, TreeEvaluator};
use crate::search::limits::Budget;
use crate::search::position::{Position, static_bounds};

/// The proof search recurses, and this keeps it well inside a thread's stack.
const MAX_DEPTH: usize = 400;
/// The root tries no more moves than this, because its children are a list.
const MAX_MOVES: usize = 1000;
/// One of several blocks has at least this weight. Set by hand.
const LEAST_BLOCK: f32 = 1e-3;
/// A search remembers the priors of this many nodes.
const KEPT_PRIORS: usize = 1024;

/// PUCT's constant where a modelled player moves. It is high, so that visits mostly follow the
/// priors. It was tuned together with the rollout evaluator.
const MODELLED_EXPLORATION: f32 = 3.0;

/// One thread's search of the tree. `position` stands at the node being worked on, except that
/// simulations leave it at the end of `path`: `unwind_to(0)` must come before any other work.
pub(crate) struct Mcts<'a> {
    pub(super) tree: &'a mut Tree,
    pub(super) position: &'a mut Position,
    pub(super) evaluator: &'a mut dyn TreeEvaluator,
    pub(super) budget: Budget<'a>,
    /// Each player's share of the latest simulation.
    pub(super) shares: Vec<f32>,
    /// A cache of nodes' priors, which saves asking the evaluator again for each child.
    priors: Vec<CachedPriors>,
    /// The cells of one node's children, sorted. Kept to save an allocation.
    pub(super) tried: Vec<Cell>,
    /// The path from the root to the latest leaf.
    pub(super) path: Vec<PathStep>,
}

/// What an [`Mcts`] owns, for going on with a simulation after its borrows have ended.
#[derive(Default)]
pub(super) struct Paused {
    shares: Vec<f32>,
    priors: Vec<CachedPriors>,
    tried: Vec<Cell>,
    path: Vec<PathStep>,
}

#[derive(Default)]
struct CachedPriors {
    node: Option<NodeId>,
    priors: Priors,
    /// Whether the node's children have been given them.
    is_applied: bool,
}

/// A move on the way to the latest leaf.
pub(super) struct PathStep {
    node: NodeId,
    /// What was proven of the node when it was entered.
    known: (Bounds, Option<Outcome>),
    /// The next simulations come this way too, until the node has had this many.
    reuse_until: u32,
}

enum Choice {
    Child(NodeId),
    New,
    None,
}

/// The node at which selection has stopped.
#[derive(Clone, Copy)]
pub(super) enum Selected {
    /// A node to evaluate: one that is new or finished, or that can get no child.
    Leaf(NodeId),
    /// One that is to get another child, once its priors are at hand.
    Expandable(NodeId),
}

impl<'a> Mcts<'a> {
    /// The position stands at the root.
    pub fn new(
        tree: &'a mut Tree,
        position: &'a mut Position,
        evaluator: &'a mut dyn TreeEvaluator,
        budget: Budget<'a>,
    ) -> Self {
        let plain = static_bounds(position, tree.root_player());
        tree[NodeId::ROOT].tighten(plain);
        (tree.tuning, tree.chosen) = (evaluator.tuning(), None);
        tree.calibration_power = evaluator.calibration_power(tree.rules());
        let shares = vec![0.0; tree.rules().players()];
        Self::resume(tree, position, evaluator, budget, Paused { shares, ..Paused::default() })
    }

    pub(super) fn pause(self) -> Paused {
        Paused { shares: self.shares, priors: self.priors, tried: self.tried, path: self.path }
    }

    /// The tree and the position are as they were at the pause.
    pub(super) fn resume(
        tree: &'a mut Tree,
        position: &'a mut Position,
        evaluator: &'a mut dyn TreeEvaluator,
        budget: Budget<'a>,
        Paused { shares, priors, tried, path }: Paused,
    ) -> Self {
        Self { tree, position, evaluator, budget, shares, priors, tried, path }
    }

    /// Works on a node with the position there, and carries any new proof up to the root.
    pub fn visit<T>(&mut self, node: NodeId, work: impl FnOnce(&mut Self) -> T) -> T {
        self.tree.path(node).into_iter().for_each(|cell| self.position.play(cell));
        let result = work(self);
        self.return_to_root(node);
        result
    }

    pub(super) fn return_to_root(&mut self, mut node: NodeId) {
        while let Some(parent) = self.tree[node].parent {
            self.position.undo();
            self.update_bounds(parent);
            node = parent;
        }
    }

    pub(super) fn update_bounds(&mut self, node: NodeId) {
        back_up_bounds(self.tree, self.position, node);
    }

    pub(super) fn horizon(&self) -> usize {
        self.budget.limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH)
    }

    pub(super) fn is_at_horizon(&self) -> bool {
        self.position.ply() - self.tree.game.ply() >= self.horizon()
    }
}

/// Selection, evaluation and backpropagation.
impl Mcts<'_> {
    /// One simulation under the root or one of its children. It leaves the position at the leaf.
    pub(super) fn simulate(&mut self, start: NodeId) {
        let leaf = self.descend(start);
        self.evaluate(leaf);
        self.backpropagate();
    }

    /// A simulation's selection and expansion. Returns the leaf, where the position then stands.
    pub(super) fn descend(&mut self, start: NodeId) -> NodeId {
        let mut selected = self.start_at(start);
        loop {
            match selected {
                Selected::Leaf(leaf) => return leaf,
                Selected::Expandable(node) => {
                    self.priors_at(node);
                    selected = self.expand(node);
                }
            }
        }
    }

    /// Undoes moves of the path until it has this length.
    pub(super) fn unwind_to(&mut self, depth: usize) {
        self.path.drain(depth.min(self.path.len())..).for_each(|_| self.position.undo());
    }

    fn enter(&mut self, child: NodeId) {
        let depth = self.tree.depth(child) - 1;
        self.tree[child].virtual_losses += 1;
        let NodeData { cell, ply, bounds, ending, simulations, .. } = self.tree[child];
        let reuse_until = simulations
            .saturating_add(1 + (simulations as f32 * self.tree.tuning.reuse_fraction) as u32);
        match self.path.get_mut(depth).filter(|step| step.node == child) {
            Some(step) if simulations < step.reuse_until => step.known = (bounds, ending),
            Some(step) => (step.known, step.reuse_until) = ((bounds, ending), reuse_until),
            None => {
                self.unwind_to(depth);
                self.path.push(PathStep { node: child, known: (bounds, ending), reuse_until });
                // A new node's move has been played already.
                if self.position.ply() < ply as usize {
                    self.position.play(cell);
                }
            }
        }
    }

    /// A child that a simulation starts at was not selected, and so is not reused.
    pub(super) fn start_at(&mut self, start: NodeId) -> Selected {
        let selected = self.select_leaf(start);
        if let Some(step) = self.path.first_mut().filter(|_| start != NodeId::ROOT) {
            step.reuse_until = 0;
        }
        selected
    }

    /// Selection: descends by the PUCT rule.
    fn select_leaf(&mut self, mut node: NodeId) -> Selected {
        if node != NodeId::ROOT {
            self.enter(node);
        }
        while self.tree.depth(node) < self.horizon() && self.goes_beyond(node) {
            match self.reused_child(node).map_or_else(|| self.select(node), Choice::Child) {
                Choice::Child(child) => node = child,
                Choice::New => {
                    self.unwind_to(self.tree.depth(node));
                    let is_forced = self.position.forced_move().is_some();
                    return if is_forced { self.expand(node) } else { Selected::Expandable(node) };
                }
                Choice::None => break,
            }
            self.enter(node);
        }
        self.unwind_to(self.tree.depth(node));
        Selected::Leaf(node)
    }

    /// Expansion: adds a child, and goes on from it.
    pub(super) fn expand(&mut self, node: NodeId) -> Selected {
        match self.can_widen(node).then(|| self.add_and_play_move(node)).flatten() {
            Some(child) => self.select_leaf(child),
            None => Selected::Leaf(node),
        }
    }

    /// Selection stops at a new node, unless the move there is forced.
    fn goes_beyond(&self, node: NodeId) -> bool {
        let NodeData { simulations, ending, .. } = self.tree[node];
        let is_forced =
            || self.path.len() == self.tree.depth(node) && self.position.forced_move().is_some();
        node == NodeId::ROOT || (ending.is_none() && (simulations > 0 || is_forced()))
    }

    fn reused_child(&self, node: NodeId) -> Option<NodeId> {
        let step = self.path.get(self.tree.depth(node))?;
        let child = &self.tree[step.node];
        (child.simulations < step.reuse_until && child.ending.is_none()).then_some(step.node)
    }

    /// Carries the shares and any new proof back up to the root.
    pub(super) fn backpropagate(&mut self) {
        for depth in (0..self.path.len()).rev() {
            let PathStep { node: child, known, .. } = self.path[depth];
            let node = self.tree[child].parent.unwrap_or(NodeId::ROOT);
            let mover = self
                .position
                .game()
                .owner(self.tree[child].cell)
                .expect("the move is on the board");
            self.tree[child].virtual_losses -= 1;
            self.tree[child].add_simulation(self.shares[mover.index()]);
            if known != (self.tree[child].bounds, self.tree[child].ending) {
                self.unwind_to(depth);
                self.update_bounds(node);
            }
            // Finished moves get no more visits, yet the mover would play one that beats the rest.
            if self.tree[node].has_finished_child
                && !self.evaluator.is_modelled(mover)
                && let Some((ending, known)) = self.tree.best_ending(node)
                && known > self.tree[child].mean
            {
                self.set_shares(ending);
            }
        }
        let root = &mut self.tree[NodeId::ROOT];
        root.simulations = root.simulations.saturating_add(1);
    }

    /// The unfinished child with the highest PUCT score, which may be a new one. A modelled
    /// player's visits follow the priors, blunders included, and drift towards their best move.
    fn select(&self, node: NodeId) -> Choice {
        let tree = &*self.tree;
        let is_modelled = self.evaluator.is_modelled(tree.mover_at(node));
        let exploration = if is_modelled { MODELLED_EXPLORATION } else { tree.tuning.exploration }
            * (tree[node].simulations as f32 + 1.0).sqrt();
        let puct = |mean, prior, simulations| {
            mean + exploration * (prior + tree.tuning.prior_floor) / (simulations as f32 + 1.0)
        };
        let open = tree.children(node).filter(|&child| is_modelled || tree[child].ending.is_none());
        let (mut total, mut simulations, mut open_count) = (0.0, 0.0, 0);
        for child in open.clone() {
            let weight = tree[child].simulations as f32;
            total += tree[child].mean * weight;
            (simulations, open_count) = (simulations + weight, open_count + 1);
        }
        // First-play urgency: a new move is expected to do about as well as its siblings have.
        let first_play_urgency = total / f32::max(simulations, 1.0) + tree.tuning.fpu_bonus;
        let best = open
            .map(|child| match &tree[child] {
                // Virtual loss steers threads away from each other's paths.
                busy if busy.virtual_losses > 0 => {
                    let simulations = busy.simulations.saturating_add(busy.virtual_losses.into());
                    (
                        child,
                        puct(
                            busy.mean * busy.simulations as f32 / simulations as f32,
                            busy.prior,
                            simulations,
                        ),
                    )
                }
                new if new.simulations == 0 => (child, puct(first_play_urgency, new.prior, 0)),
                seen => (child, puct(seen.mean, seen.prior, seen.simulations)),
            })
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let new_puct = tree[node].next_prior.map(|prior| puct(first_play_urgency, prior, 0));
        // Progressive widening: at most one open child for each square root of its visits.
        let has_room = is_modelled
            || tree.tuning.is_full_width
            || open_count as f32 <= (tree[node].simulations as f32).sqrt();
        let prefers_new = new_puct > best.map(|(_, puct)| puct) && has_room && !tree.is_full();
        match best {
            _ if prefers_new => Choice::New,
            Some((child, _)) => Choice::Child(child),
            None => Choice::None,
        }
    }

    /// Each player's share of the game from a node.
    pub fn evaluate(&mut self, node: NodeId) -> &[f32] {
        self.evaluate_with_ending(self.tree[node].ending)
    }

    /// The same for the position, given its ending if known. It needs no lock on the tree.
    pub(super) fn evaluate_with_ending(&mut self, ending: Option<Outcome>) -> &[f32] {
        self.budget.nodes += 1;
        match ending {
            Some(ending) => self.set_shares(ending),
            None => self.evaluator.evaluate(self.position, &mut self.shares),
        }
        debug_assert!((self.shares.iter().sum::<f32>() - 1.0).abs() < 1e-3, "{:?}", self.shares);
        &self.shares
    }

    /// Gives a node other than the root its first estimate.
    pub fn estimate(&mut self, node: NodeId) {
        let mover = self.tree.mover_of(node);
        let share = self.evaluate(node)[mover.index()];
        self.tree[node].add_simulation(share);
    }

    fn set_shares(&mut self, ending: Outcome) {
        let rules = self.position.rules();
        for (player, slot) in rules.player_ids().zip(&mut self.shares) {
            *slot = ending.share(player, rules);
        }
    }
}

/// Expansion: nodes are made one at a time, in the order of their priors.
impl Mcts<'_> {
    /// Adds the best move that has no node yet, if one is worth adding and there is room.
    pub(super) fn widen(&mut self, node: NodeId) -> Option<NodeId> {
        self.can_widen(node).then(|| self.add_move(node))?
    }

    fn can_widen(&self, node: NodeId) -> bool {
        self.tree[node].next_prior.is_some() && self.has_room(node)
    }

    /// Adds the next move, also where a win or a forced block makes it pointless. The forced moves
    /// come first and all together, and it returns the first of them.
    pub fn add_move(&mut self, node: NodeId) -> Option<NodeId> {
        self.add_and_play_move(node).inspect(|_| self.position.undo())
    }

    fn add_and_play_move(&mut self, node: NodeId) -> Option<NodeId> {
        self.position.game().to_move().filter(|_| !self.tree[node].is_complete)?;
        self.tried.clear();
        self.tried.extend(self.tree.children(node).map(|child| self.tree[child].cell));
        self.tried.sort_unstable();
        let forced = self.position.forced_moves();
        if forced.is_empty() {
            self.refresh_priors(node);
        }
        let (moves, next_prior) = match forced[..] {
            [] => self
                .best_untried(node)
                .map(|(cell, prior, next)| (vec![(cell, prior)], Some(next)))?,
            _ if !self.tried.is_empty() => (vec![(self.best_untried(node)?.0, 0.0)], None),
            [only] => (vec![(only, 1.0)], None),
            _ => (self.share_among(node, &forced), None),
        };
        self.tree[node].next_prior = next_prior;
        self.attach(node, &moves)
    }

    /// Gives the root a node for each move, as far as the budget and the memory go.
    pub(super) fn add_every_move(&mut self) {
        for _ in self.tree.children(NodeId::ROOT).count()..MAX_MOVES {
            if self.budget.is_spent()
                || self.tree.is_full()
                || self.add_move(NodeId::ROOT).is_none()
            {
                return;
            }
        }
    }

    /// The node for a move that has been found by other means, if there is room for it.
    pub fn child_at(&mut self, node: NodeId, cell: Cell) -> Option<NodeId> {
        // What is said of the moves without a node relies on the forced moves having theirs.
        if self.tree.children(node).next().is_none() && !self.position.forced_moves().is_empty() {
            self.widen(node)?;
        }
        self.tree.child(node, cell).or_else(|| {
            let is_free = self.has_room(node).then(|| self.position.forced_moves().is_empty())?;
            let prior = if is_free {
                self.refresh_priors(node);
                self.priors_at(node).of(cell)
            } else {
                0.0
            };
            self.attach(node, &[(cell, prior)]).inspect(|_| self.position.undo())
        })
    }

    fn has_room(&self, node: NodeId) -> bool {
        !self.tree.is_full() || node == NodeId::ROOT
    }

    fn share_among(&mut self, node: NodeId, cells: &[Cell]) -> Vec<(Cell, f32)> {
        let priors = self.priors_at(node);
        let mut shares =
            Priors(cells.iter().map(|&cell| (cell, priors.of(cell).max(LEAST_BLOCK))).collect());
        shares.normalize();
        shares.0
    }

    /// The evaluator's priors may have changed since some children were made, and a node's must sum to 1.
    fn refresh_priors(&mut self, node: NodeId) {
        self.priors_at(node);
        let cached = &mut self.priors[node.index() % KEPT_PRIORS];
        if std::mem::replace(&mut cached.is_applied, true) {
            return;
        }
        let mut last = None;
        while let Some(child) = self.tree.child_after(node, last) {
            (self.tree[child].prior, last) = (cached.priors.of(self.tree[child].cell), Some(child));
        }
    }

    /// A node's priors, highest first.
    pub(super) fn priors_at(&mut self, node: NodeId) -> &Priors {
        let slot = node.index() % KEPT_PRIORS;
        if self.priors.len() <= slot {
            self.priors.resize_with(slot + 1, Default::default);
        }
        let CachedPriors { node: owner, priors, is_applied } = &mut self.priors[slot];
        if owner.replace(node) != Some(node) {
            *is_applied = false;
            priors.0.clear();
            self.evaluator.priors(self.position, priors);
            priors.0.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        priors
    }

    /// The likeliest move that is not in `tried`, its prior, and that of the move after it. Of the
    /// moves with none, those that hand the next player a win come last.
    fn best_untried(&mut self, node: NodeId) -> Option<(Cell, f32, f32)> {
        self.priors_at(node);
        let (position, priors) = (&*self.position, &self.priors[node.index() % KEPT_PRIORS].priors);
        let is_new = |cell: &Cell| self.tried.binary_search(cell).is_err();
        let mut likely = priors.0.iter().filter(|(cell, _)| is_new(cell));
        if let Some(&(cell, prior)) = likely.next() {
            return Some((
                cell,
                prior,
                likely.find(|next| next.0 != cell).map_or(0.0, |next| next.1),
            ));
        }
        let mut rest = position.game().open_cells().filter(is_new);
        let safe = rest.clone().find(|&cell| !position.hands_over_win(cell));
        Some((safe.or_else(|| rest.next())?, 0.0, 0.0))
    }

    /// Adds children for some moves with their priors, and returns the first. It leaves that one
    /// played, as a simulation goes there next.
    fn attach(&mut self, node: NodeId, moves: &[(Cell, f32)]) -> Option<NodeId> {
        let (&first, others) = moves.split_first()?;
        let untried = untried_bounds(self.tree, self.position);
        let legal = self.position.game().legal_moves().len();
        let child = self.play_new_child(node, first);
        if !others.is_empty() {
            for &other in others {
                self.position.undo();
                self.play_new_child(node, other);
            }
            self.position.undo();
            self.position.play(first.0);
        }
        if self.tree.children(node).count() == legal {
            (self.tree[node].is_complete, self.tree[node].next_prior) = (true, None);
        }
        back_up_bounds_with(self.tree, node, untried);
        Some(child)
    }

    fn play_new_child(&mut self, node: NodeId, (cell, prior): (Cell, f32)) -> NodeId {
        self.position.play(cell);
        let plain = static_bounds(self.position, self.tree.root_player());
        let bounds = plain.meet(inherited_bounds(self.tree, node));
        self.tree.add_child(node, NodeData::new(cell, self.position.ply(), prior, bounds))
    }
}
