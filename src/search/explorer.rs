//! Grows the lazy tree: best first for estimates, and depth first for proofs.

use super::bounds::{Bounds, Value};
use super::eval::playout::tuning::{PRIOR_FLOOR, PULL_OF_HABIT};
use super::eval::playout::{PlayoutEvaluator, Untried};
use super::limits::Budget;
use super::position::{BlockUrgency, static_bounds};
use super::tree::{NodeData, NodeId, Tree, share};
use super::{Position, Random};
use crate::rules::Replay;
use crate::rules::{Cell, Outcome};

/// A rival who blocks the next player this often is expected always to.
const RELIABLE: f32 = 0.8;
/// Both walks recurse, and this keeps them well inside a thread's stack.
const MAX_DEPTH: usize = 400;
/// The root tries no more moves than this, because its children are a list.
const MAX_MOVES: usize = 1000;

/// One search's hold on the tree. `position` always stands at the node being worked on.
pub(crate) struct Explorer<'a> {
    pub tree: &'a mut Tree,
    pub position: &'a mut Position,
    pub random: &'a mut Random,
    pub budget: Budget<'a>,
    pub evaluator: &'a mut PlayoutEvaluator,
    /// Each player's share of the latest playout.
    shares: Vec<f32>,
    tried: Vec<Cell>,
}

impl<'a> Explorer<'a> {
    pub fn new(
        tree: &'a mut Tree,
        position: &'a mut Position,
        random: &'a mut Random,
        evaluator: &'a mut PlayoutEvaluator,
        budget: Budget<'a>,
    ) -> Self {
        let static_bounds = static_bounds(position, tree.hero());
        tree[NodeId::ROOT].tighten(static_bounds);
        tree.tuning = evaluator.tuning();
        let shares = vec![0.0; tree.rules.players()];
        Self { tree, position, random, budget, evaluator, shares, tried: Vec::new() }
    }

    /// Walks down the most attractive moves, plays out from a new node, and carries the result
    /// and any new proof back up.
    pub fn explore(&mut self, node: NodeId) {
        match self.select(node) {
            Some(child) => self.explore_child(node, child),
            None => self.evaluate(node),
        }
    }

    pub fn explore_child(&mut self, node: NodeId, child: NodeId) {
        let mover = self.position.mover();
        let known = (self.tree[child].bounds, self.tree[child].ending);
        self.position.play(self.tree[child].cell);
        if self.tree[child].visits == 0 || self.tree[child].ending.is_some() {
            self.evaluate(child);
        } else {
            self.explore(child);
        }
        self.position.undo();
        self.tree[child].record(self.shares[mover.index()]);
        if known != (self.tree[child].bounds, self.tree[child].ending) {
            self.back_up(node);
        }
        // Finished moves get no more visits, yet the mover would play one that beats the rest.
        if self.evaluator.habit(self.position).is_none()
            && let Some((ending, known)) = self.best_ending(node)
            && known > self.tree[child].mean
        {
            self.share_out(ending);
        }
        if node == NodeId::ROOT {
            self.tree[node].visits = self.tree[node].visits.saturating_add(1);
        }
    }

    /// Tries to settle whether the hero gets at least `value` from this node.
    pub fn prove(&mut self, node: NodeId, value: Value) {
        let static_bounds = static_bounds(self.position, self.tree.hero());
        self.tree[node].tighten(static_bounds);
        let mut searched = 0;
        while self.tree[node].bounds.low < value && value <= self.tree[node].bounds.high {
            if self.budget.is_spent() || self.is_at_horizon() {
                return;
            }
            let known = self.tree.children(node).nth(searched);
            let Some(child) = known.or_else(|| self.widen(node)) else { return };
            searched += 1;
            self.prove_child(node, child, value);
        }
    }

    pub fn prove_child(&mut self, node: NodeId, child: NodeId, value: Value) {
        self.budget.nodes += 1;
        self.position.play(self.tree[child].cell);
        self.prove(child, value);
        self.position.undo();
        self.back_up(node);
    }

    /// Adds the best move that has no node yet, if one is worth adding and there is room.
    pub fn widen(&mut self, node: NodeId) -> Option<NodeId> {
        let has_room = !self.tree.is_full() || node == NodeId::ROOT;
        self.tree[node].next_prior.filter(|_| has_room)?;
        self.add_move(node)
    }

    /// Adds the next move, also where a win or a forced block makes it pointless.
    pub fn add_move(&mut self, node: NodeId) -> Option<NodeId> {
        self.tried.clear();
        self.tried.extend(self.tree.children(node).map(|child| self.tree[child].cell));
        self.tried.sort_unstable();
        let urgent = self.position.urgent_cell();
        let is_taken = |cell| self.position.winning_cell(self.position.mover()) == Some(cell);
        let habit = self.evaluator.habit(self.position);
        // A careless rival can't be counted on even for the block that the game depends on.
        let chance = urgent.map(|cell| {
            habit.filter(|_| !is_taken(cell)).map_or(1.0, |habit| habit.blocks(BlockUrgency::Now))
        });
        let untried = match urgent.zip(chance).filter(|(cell, _)| !self.tried.contains(cell)) {
            Some((cell, prior)) => Untried { cell, prior, next_prior: 1.0 - prior },
            None => self.evaluator.best_untried(self.position, &self.tried)?,
        };
        self.tree[node].next_prior =
            Some(untried.next_prior).filter(|_| chance.is_none_or(|chance| chance < RELIABLE));
        Some(self.attach(node, untried.cell, untried.prior))
    }

    /// Gives the root a node for each move, as far as the budget and the memory go.
    pub fn add_every_move(&mut self) {
        for _ in self.tree.children(NodeId::ROOT).count()..MAX_MOVES {
            if self.budget.is_spent()
                || self.tree.is_full()
                || self.add_move(NodeId::ROOT).is_none()
            {
                return;
            }
        }
    }

    /// The node for a move that has been found by other means.
    pub fn child_at(&mut self, node: NodeId, cell: Cell) -> Option<NodeId> {
        if self.tree.children(node).next().is_none() {
            self.widen(node)?;
        }
        let known = self.tree.children(node).find(|&child| self.tree[child].cell == cell);
        let has_room = !self.tree.is_full() || node == NodeId::ROOT;
        known.or_else(|| has_room.then(|| self.attach(node, cell, 0.0)))
    }

    fn attach(&mut self, node: NodeId, cell: Cell, prior: f32) -> NodeId {
        self.position.play(cell);
        let bounds = static_bounds(self.position, self.tree.hero());
        self.position.undo();
        let child = self.tree.add_child(node, NodeData::new(cell, prior, bounds));
        if self.position.game().open_cells().nth(self.tree.children(node).count()).is_none() {
            (self.tree[node].is_complete, self.tree[node].next_prior) = (true, None);
        }
        self.back_up(node);
        child
    }

    /// The bounds that hold for every move without a node. Call it once the first has one.
    pub fn untried_bounds(&self) -> Bounds {
        let (position, next) = (&self.position, self.position.next_mover());
        let must_block = position.winning_cell(position.mover()).is_none()
            && position.winning_cell(next).is_some();
        match must_block {
            true => Bounds::won(self.tree.rules, self.tree.hero(), next, position.ply() + 2),
            false => Bounds::UNKNOWN,
        }
    }

    /// Derives a node's proof and ending from its children.
    pub fn back_up(&mut self, node: NodeId) {
        let tree = &*self.tree;
        let untried = (!tree[node].is_complete).then(|| self.untried_bounds());
        let moves = tree.children(node).map(|child| tree[child].bounds).chain(untried);
        let bounds = Bounds::of_choice(tree.rules, tree.hero(), self.position.mover(), moves);
        let all_known = tree[node].next_prior.is_none()
            && tree.children(node).all(|child| tree[child].ending.is_some());
        if let Some((ending, known)) = self.best_ending(node)
            && (all_known || known == 1.0)
        {
            self.tree[node].ending = Some(ending);
        }
        self.tree[node].tighten(bounds);
    }

    /// The best of the children's known endings, and the mover's share of it. A lost player is
    /// expected to hold out, so not to hand the next player the game.
    fn best_ending(&self, node: NodeId) -> Option<(Outcome, f32)> {
        let (mover, next) = (self.position.mover(), self.position.next_mover());
        let endings = self.tree.children(node).filter_map(|child| self.tree[child].ending);
        let rank = |&ending: &Outcome| {
            (ending == Outcome::Won(mover), ending == Outcome::Draw, ending != Outcome::Won(next))
        };
        endings.max_by_key(rank).map(|ending| (ending, share(self.tree.rules, ending, mover)))
    }

    /// The unfinished child with the best mix of results and prior, making it if it is new.
    /// A rival's moves go mostly by habit, blunders included, and drift towards their best.
    fn select(&mut self, node: NodeId) -> Option<NodeId> {
        if self.is_at_horizon() {
            return None;
        }
        let tree = &*self.tree;
        let by_habit = self.evaluator.habit(self.position).is_some();
        let pull = if by_habit { PULL_OF_HABIT } else { tree.tuning.exploration }
            * (tree[node].visits as f32 + 1.0).sqrt();
        let urge =
            |mean, prior, visits| mean + pull * (prior + PRIOR_FLOOR) / (visits as f32 + 1.0);
        let open = tree.children(node).filter(|&child| by_habit || tree[child].ending.is_none());
        let (total, visits) = open.clone().fold((0.0, 0.0), |(total, visits), child| {
            let weight = tree[child].visits as f32;
            (total + tree[child].mean * weight, visits + weight)
        });
        // A new move is expected to do about as well as its siblings have.
        let expected = total / f32::max(visits, 1.0) + tree.tuning.optimism;
        let open_count = open.clone().count();
        let best = open
            .map(|child| match &tree[child] {
                new if new.visits == 0 => (child, urge(expected, new.prior, 0)),
                seen => (child, urge(seen.mean, seen.prior, seen.visits)),
            })
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let new_urge = tree[node].next_prior.map(|prior| urge(expected, prior, 0));
        let has_room = by_habit
            || open_count as f32 <= tree.tuning.widening * (tree[node].visits as f32).sqrt();
        let prefers_new = new_urge > best.map(|(_, urge)| urge) && has_room && !tree.is_full();
        prefers_new.then(|| self.widen(node)).flatten().or(best.map(|(child, _)| child))
    }

    fn evaluate(&mut self, node: NodeId) {
        self.budget.nodes += 1;
        match self.tree[node].ending {
            Some(ending) => self.share_out(ending),
            None => self.evaluator.play_out(self.position, self.random, &mut self.shares),
        }
    }

    fn share_out(&mut self, ending: Outcome) {
        let rules = self.tree.rules;
        for (player, slot) in rules.player_ids().zip(&mut self.shares) {
            *slot = share(rules, ending, player);
        }
    }

    pub fn horizon(&self) -> usize {
        self.budget.limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH)
    }

    pub fn is_at_horizon(&self) -> bool {
        self.position.ply() - self.tree.ply >= self.horizon()
    }
}
