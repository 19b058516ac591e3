//! The lazy tree: the general search, complete for any rules and any number of players.

mod analysis;
mod backup;
mod batch;
mod host;
mod mcts;
mod node;
mod policy_target;
#[cfg(feature = "train")]
pub(crate) mod probe;
mod proof_search;
mod public_node;
mod simulations;
mod stages;

use std::cmp::Ordering;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

pub use analysis::Analysis;
pub use batch::{BatchSearch, SearchResult, SearchSettings};
pub(crate) use host::{Host, RatedMove, Searcher, Verdict};
pub(crate) use mcts::Mcts;
use node::NodeData;
pub(crate) use node::NodeId;
pub use public_node::Node;
use rand::seq::IteratorRandom;
pub(crate) use simulations::mean_shares;
pub(crate) use stages::search;

use crate::platform::Random;
use crate::rules::{Cell, Game, Move, Outcome, PlayerId, Replay, Rules};
use crate::search::bounds::{Bounds, Value};
use crate::search::eval::TreeTuning;
use crate::search::score::Score;

const ROOT: NodeId = NodeId::ROOT;
/// Keeps the confidence bound of a move with no simulations finite. Set by hand.
const PRIOR_SIMULATIONS: f32 = 0.5;

/// An arena of nodes under one root position.
pub(crate) struct Tree {
    nodes: Vec<NodeData>,
    capacity: usize,
    /// The root's position. All bounds are from the perspective of its player to move, the root player.
    pub game: Arc<Game>,
    /// The tuning of the evaluator last used.
    tuning: TreeTuning,
    /// See [`TreeEvaluator::calibration_power`](crate::search::eval::TreeEvaluator::calibration_power).
    calibration_power: f32,
    /// The root's move that the last search played.
    chosen: Option<NodeId>,
}

impl Tree {
    /// A root alone, with no cap.
    pub fn new(game: Arc<Game>) -> Self {
        let root = NodeData::new(Cell::new(0, 0), game.ply(), 1.0, Bounds::UNKNOWN);
        Self {
            nodes: vec![root],
            capacity: usize::MAX,
            game,
            tuning: TreeTuning::USUAL,
            calibration_power: 1.0,
            chosen: None,
        }
    }

    pub fn rules(&self) -> Rules {
        self.game.rules()
    }

    fn root_player(&self) -> PlayerId {
        self.game.turn()
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Caps the arena, and starts afresh if it is larger. Moving the root copies a subtree, so
    /// the arena gets half.
    pub fn cap(&mut self, bytes: usize) {
        self.capacity = (bytes / 2 / size_of::<NodeData>()).clamp(1, u32::MAX as usize / 2);
        if self.len() > self.capacity {
            *self = self.sibling();
        }
    }

    /// A root alone, with this tree's position and cap.
    fn sibling(&self) -> Self {
        Self { capacity: self.capacity, ..Self::new(Arc::clone(&self.game)) }
    }

    fn is_full(&self) -> bool {
        self.len() >= self.capacity
    }

    /// A node's children, oldest first.
    pub fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(self[parent].first_child, |&child| self[child].next_sibling)
    }

    /// The child after `last`, or the first.
    pub fn child_after(&self, parent: NodeId, last: Option<NodeId>) -> Option<NodeId> {
        last.map_or(self[parent].first_child, |last| self[last].next_sibling)
    }

    fn child(&self, parent: NodeId, cell: Cell) -> Option<NodeId> {
        self.children(parent).find(|&child| self[child].cell == cell)
    }

    /// The moves from the root to a node.
    fn depth(&self, node: NodeId) -> usize {
        self[node].ply as usize - self.game.ply()
    }

    /// The cells played from the root to a node.
    pub fn path(&self, node: NodeId) -> Vec<Cell> {
        let lineage = std::iter::successors(Some(node), |&node| self[node].parent);
        let mut path: Vec<_> =
            lineage.filter(|&node| node != ROOT).map(|node| self[node].cell).collect();
        path.reverse();
        path
    }

    pub fn game_at(&self, node: NodeId) -> Game {
        let mut game = Game::clone(&self.game);
        self.path(node).into_iter().for_each(|cell| Replay::play(&mut game, cell));
        game
    }

    fn add_child(&mut self, parent: NodeId, child: NodeData) -> NodeId {
        debug_assert!(self.child(parent, child.cell).is_none(), "the move has a node");
        let last = self.children(parent).last();
        self.append(parent, last, child)
    }

    fn append(&mut self, parent: NodeId, last: Option<NodeId>, child: NodeData) -> NodeId {
        let id = NodeId::new(self.len());
        self.nodes.push(NodeData { parent: Some(parent), ..child });
        match last {
            Some(last) => self[last].next_sibling = Some(id),
            None => self[parent].first_child = Some(id),
        }
        id
    }

    /// Counts work other than simulations, under a node and so under each one above it.
    fn add_work(&mut self, node: NodeId, nodes: u64) {
        let mut next = Some(node);
        while let Some(node) = next {
            self[node].searched += nodes;
            next = self[node].parent;
        }
    }

    fn forget_ratings(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.rating = None);
    }

    /// Moves the root to a game. If that continues the root's, what lies under its moves is kept.
    pub fn follow(&mut self, game: &Game) {
        let moves = game.history().strip_prefix(self.game.history());
        let moves = moves.filter(|_| game.origin() == self.game.origin());
        if moves == Some(&[]) {
            return;
        }
        let mut next = Self::new(Arc::new(game.clone()));
        let find =
            |moves: &[Cell]| moves.iter().try_fold(ROOT, |node, &cell| self.child(node, cell));
        if let Some(root) = moves.and_then(find) {
            let carry_over = |id: NodeId| NodeData {
                bounds: self.bounds_for(id, game.turn()),
                parent: None,
                first_child: None,
                next_sibling: None,
                ..self[id]
            };
            // The move that gets a proven result may have no node yet, so the floor is proven anew.
            let ceiling = self.bounds_for(root, game.turn()).ceiling();
            next[ROOT] =
                NodeData { bounds: ceiling, ending: ceiling.outcome(), ..carry_over(root) };
            let mut to_copy = vec![(root, ROOT)];
            while let Some((original, copy)) = to_copy.pop() {
                let mut last = None;
                for child in self.children(original) {
                    let id = next.append(copy, last, carry_over(child));
                    to_copy.push((child, id));
                    last = Some(id);
                }
            }
        }
        *self = next;
    }

    /// What is proven of a node for one player.
    fn bounds_for(&self, id: NodeId, player: PlayerId) -> Bounds {
        self.across(self[id].bounds, player)
    }

    /// Turns the root player's bounds into a player's, or back. Among three or more, one player's bounds
    /// don't give another's.
    fn across(&self, bounds: Bounds, player: PlayerId) -> Bounds {
        match self.rules().players() {
            _ if player == self.root_player() => bounds,
            2 => bounds.reversed(),
            _ => Bounds::UNKNOWN,
        }
    }
}

/// What a move is worth to the player who makes it.
impl Tree {
    /// The move that leads to a node. The root has none.
    pub fn last_move(&self, id: NodeId) -> Option<Move> {
        self[id].parent.map(|_| self.move_to(id))
    }

    fn move_to(&self, id: NodeId) -> Move {
        self.rules().placement().move_to(self[id].cell)
    }

    /// Who made the move that leads to a node other than the root.
    fn mover_of(&self, id: NodeId) -> PlayerId {
        self.game.mover_at(self[id].ply as usize - 1)
    }

    /// Who is to move at a node.
    fn mover_at(&self, id: NodeId) -> PlayerId {
        self.game.mover_at(self[id].ply as usize)
    }

    fn bounds_for_mover(&self, id: NodeId) -> Bounds {
        self.bounds_for(id, self.mover_of(id))
    }

    /// Whether the move's estimate rests on anything.
    pub fn is_searched(&self, id: NodeId) -> bool {
        let node = &self[id];
        node.simulations > 0
            || node.rating.is_some()
            || node.ending.is_some()
            || self.bounds_for_mover(id).high < 0
    }

    /// The score of the move that leads to a node other than the root.
    pub fn score(&self, id: NodeId) -> Score {
        let (node, rules, bounds) = (&self[id], self.rules(), self.bounds_for_mover(id));
        let mut estimate = self.expected_share(id);
        if node.ending.is_none() && node.simulations > 0 && bounds.low < 0 {
            // The evaluator's head start for the root player steers the search, but is no part of
            // the position.
            let (lead, rivals) =
                (self.tuning.head_start(rules).exp(), rules.players() as f32 - 1.0);
            let is_root_players = self.mover_of(id) == self.root_player();
            let against = if is_root_players { lead } else { rivals / (rivals - 1.0 + lead) };
            estimate /= estimate + (1.0 - estimate) * against;
        }
        if node.rating.is_none() && self.calibration_power != 1.0 {
            let [own, rivals] =
                [estimate, 1.0 - estimate].map(|it| it.max(0.0).powf(self.calibration_power));
            estimate = own / (own + rivals);
        }
        Score {
            proof: bounds.proof(&self.game, node.ply as usize - 1),
            estimate,
            searched: self.is_searched(id),
        }
    }

    /// The move's rating, or else its simulations' mean, kept within what is proven.
    fn expected_share(&self, id: NodeId) -> f32 {
        let (node, bounds, drawn) =
            (&self[id], self.bounds_for_mover(id), self.rules().fair_share());
        let found =
            node.rating.map(|rating| rating.share).or((node.simulations > 0).then_some(node.mean));
        let ending = node.ending.map(|ending| ending.share(self.mover_of(id), self.rules()));
        bounds.clamp_share(ending.or(found).unwrap_or(drawn), self.rules())
    }

    /// The best of the children's known endings, and the mover's share of it. A lost player is
    /// expected to hold out, so not to hand the next player the game.
    fn best_ending(&self, node: NodeId) -> Option<(Outcome, f32)> {
        let mover = self.mover_at(node);
        let next = self.game.turn_order().after(mover);
        let endings = self.children(node).filter_map(|child| self[child].ending);
        let rank = |&ending: &Outcome| {
            (ending == Outcome::Won(mover), ending == Outcome::Draw, ending != Outcome::Won(next))
        };
        endings.max_by_key(rank).map(|ending| (ending, ending.share(mover, self.rules())))
    }
}

/// How good a move is for the player who makes it. Later variants are better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum MoveRank {
    /// At the latest, and at the soonest.
    Loses(Value, Value),
    /// Loses unless a third player helps.
    LosesUnlessHelped,
    /// A searcher rated other moves, and not this one.
    Unrated,
    /// Not proven won or lost. The fields are compared in order.
    Open {
        /// Against one rival, a proof that the game is not lost is never given up for an estimate.
        keeps_draw: bool,
        lower_confidence_bound: f32,
        is_safe: bool,
        may_win: bool,
    },
    Wins(Value),
}

/// Which move is best.
impl Tree {
    fn rank_of(&self, id: NodeId, has_rated_sibling: bool) -> MoveRank {
        let (node, bounds, estimate) =
            (&self[id], self.bounds_for_mover(id), self.expected_share(id));
        let (is_safe, is_judged) =
            (bounds.low == 0, node.ending.is_some() || node.rating.is_some());
        if bounds.low > 0 {
            MoveRank::Wins(bounds.low)
        } else if bounds.high < 0 {
            MoveRank::Loses(bounds.high, bounds.low)
        } else if node.ending.is_some() && estimate == 0.0 {
            MoveRank::LosesUnlessHelped
        } else if has_rated_sibling && !is_judged && !is_safe {
            MoveRank::Unrated
        } else {
            let lcb_margin = if is_judged {
                0.0
            } else {
                self.tuning.lcb_margin * (node.simulations as f32 + PRIOR_SIMULATIONS).powf(-0.5)
            };
            let floor = if is_safe { self.rules().fair_share() } else { f32::MIN };
            MoveRank::Open {
                keeps_draw: is_safe && self.rules().players() == 2,
                lower_confidence_bound: (estimate - lcb_margin).max(floor),
                is_safe,
                may_win: bounds.high > 0,
            }
        }
    }

    /// A node's children with their ranks, best first. Equals stand in a searcher's order.
    fn ranking(&self, node: NodeId) -> Vec<(NodeId, MoveRank)> {
        let is_rated = self.children(node).any(|child| self[child].rating.is_some());
        let mut ranking: Vec<_> =
            self.children(node).map(|id| (id, self.rank_of(id, is_rated))).collect();
        let rank = |id: NodeId| self[id].rated_rank();
        ranking.sort_by(|a, b| {
            b.1.partial_cmp(&a.1).unwrap_or(Ordering::Equal).then(rank(a.0).cmp(&rank(b.0)))
        });
        ranking
    }

    fn ranked_children(&self, node: NodeId) -> Vec<NodeId> {
        self.ranking(node).into_iter().map(|(id, _)| id).collect()
    }

    /// At the root, the move that was played. Where a result is proven, only a move that is known
    /// to keep it will do.
    fn best_child(&self, node: NodeId) -> Option<NodeId> {
        let (own, mover) = (self[node].bounds, self.mover_at(node));
        let is_safe = self.bounds_for(node, mover).low == 0;
        let keeps_it = |&child: &NodeId| match self[child].bounds {
            bounds if own.low > 0 => bounds.low >= own.low,
            bounds if own.high < 0 => bounds.high <= own.high,
            _ => !is_safe || self.bounds_for_mover(child).low >= 0,
        };
        self.chosen
            .filter(|_| node == ROOT)
            .or_else(|| self.ranked_children(node).into_iter().find(keeps_it))
    }

    /// The principal variation: a node, its best child, and so on.
    fn pv_from(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(first), |&node| self.best_child(node))
    }

    /// The move to play. An `urgent` win or block comes first, even in a lost game. Once a win is
    /// ruled out, it is a random one of the moves that are proven equally good.
    fn choose(&self, urgent: Option<Cell>, random: &mut Random) -> Option<NodeId> {
        if let Some(forced) = urgent.and_then(|cell| self.child(ROOT, cell)) {
            return Some(forced);
        }
        let ranking = self.ranking(ROOT);
        let &(best, top) = ranking.first()?;
        if self[ROOT].bounds.high > 0 {
            let is_unproven = |&id: &NodeId| {
                matches!(
                    self.rank_of(id, false),
                    MoveRank::Open { is_safe: false, may_win: true, .. }
                )
            };
            // Ratings can't tell first moves apart.
            let goes_by_prior = self[best].rating.is_some()
                && self.game.squares().next().is_none()
                && is_unproven(&best);
            let likeliest = self.children(ROOT).next().filter(is_unproven);
            return likeliest.filter(|_| goes_by_prior).or(Some(best));
        }
        if self[best].rating.is_some() && self[best].ending.is_none() {
            return Some(best);
        }
        // In misère the defences are rated by their chances against a rival who errs.
        if self.rules().is_misere() && self[best].bounds.high < 0 {
            let lasts = |&id: &NodeId| self[id].bounds.high == self[best].bounds.high;
            return self.children(ROOT).filter(lasts).min_by_key(|&id| self[id].rated_rank());
        }
        ranking.into_iter().filter(|&(_, rank_of)| rank_of == top).map(|(id, _)| id).choose(random)
    }
}

impl Index<NodeId> for Tree {
    type Output = NodeData;

    fn index(&self, id: NodeId) -> &NodeData {
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut NodeData {
        &mut self.nodes[id.index()]
    }
}
