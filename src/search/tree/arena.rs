//! The tree's storage: an arena of nodes under one root position.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::node::{NodeData, NodeId};
use crate::rules::{Cell, Game, PlayerId, Replay, Rules};
use crate::search::bounds::Bounds;
use crate::search::eval::TreeTuning;

const ROOT: NodeId = NodeId::ROOT;

pub(crate) struct Tree {
    nodes: Vec<NodeData>,
    capacity: usize,
    /// The root's position. Its player to move is the *hero* of all bounds.
    pub game: Arc<Game>,
    /// That of the evaluator last used.
    pub(super) tuning: &'static TreeTuning,
    pub(super) sharpness: f32,
    /// The root's move that the last search played.
    pub(super) chosen: Option<NodeId>,
}

impl Tree {
    /// A root alone, with no cap.
    pub fn new(game: Arc<Game>) -> Self {
        let root = NodeData::new(Cell::new(0, 0), game.ply(), 1.0, Bounds::UNKNOWN);
        Self {
            nodes: vec![root],
            capacity: usize::MAX,
            game,
            tuning: &TreeTuning::USUAL,
            sharpness: 1.0,
            chosen: None,
        }
    }

    pub fn rules(&self) -> Rules {
        self.game.rules()
    }

    pub(super) fn hero(&self) -> PlayerId {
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
    pub(super) fn sibling(&self) -> Self {
        Self { capacity: self.capacity, ..Self::new(Arc::clone(&self.game)) }
    }

    pub(super) fn is_full(&self) -> bool {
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

    pub(super) fn child(&self, parent: NodeId, cell: Cell) -> Option<NodeId> {
        self.children(parent).find(|&child| self[child].cell == cell)
    }

    /// The moves from the root to a node.
    pub(super) fn depth(&self, node: NodeId) -> usize {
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

    pub(super) fn add_child(&mut self, parent: NodeId, child: NodeData) -> NodeId {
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

    /// Counts work other than playouts, under a node and so under each one above it.
    pub(super) fn add_work(&mut self, node: NodeId, nodes: u64) {
        let mut next = Some(node);
        while let Some(node) = next {
            self[node].searched += nodes;
            next = self[node].parent;
        }
    }

    pub(super) fn forget_ratings(&mut self) {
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
            let mut pending = vec![(root, ROOT)];
            while let Some((original, copy)) = pending.pop() {
                let mut last = None;
                for child in self.children(original) {
                    let id = next.append(copy, last, carry_over(child));
                    pending.push((child, id));
                    last = Some(id);
                }
            }
        }
        *self = next;
    }

    /// What is proven of a node for one player.
    pub(super) fn bounds_for(&self, id: NodeId, player: PlayerId) -> Bounds {
        self.across(self[id].bounds, player)
    }

    /// Turns the hero's bounds into a player's, or back. Among three or more, one player's bounds
    /// don't give another's.
    pub(super) fn across(&self, bounds: Bounds, player: PlayerId) -> Bounds {
        match self.rules().players() {
            _ if player == self.hero() => bounds,
            2 => bounds.reversed(),
            _ => Bounds::UNKNOWN,
        }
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
