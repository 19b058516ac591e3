use std::fmt;

use super::Tree;
use super::node::NodeId;
use crate::rules::{Game, Move};
use crate::search::score::Score;

/// A position in an [`Engine`](crate::Engine)'s tree. A child exists once the search has come to it.
///
/// ```
/// use inarow::{Engine, Game, Limits, Node};
///
/// let mut engine = Engine::with_seed(1);
/// let analysis = engine.search(&Game::default(), &Limits::new().with_nodes(500))?;
/// let line = std::iter::successors(engine.root().best_child(), Node::best_child);
/// assert!(line.filter_map(|node| node.last_move()).eq(analysis.line().iter().copied()));
/// # Ok::<(), inarow::GameOver>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    id: NodeId,
}

impl<'a> Node<'a> {
    pub(in crate::search) fn root(tree: &'a Tree) -> Self {
        Self { tree, id: NodeId::ROOT }
    }

    /// The state here, which is made on each call from the root's.
    pub fn game(&self) -> Game {
        self.tree.game_at(self.id)
    }

    /// The move that leads here. The root has none.
    pub fn last_move(&self) -> Option<Move> {
        self.tree.last_move(self.id)
    }

    /// The score of that move, for the player who made it. With three or more players, only
    /// the moves of the player to move at the root carry proofs.
    pub fn score(&self) -> Option<Score> {
        self.last_move().map(|_| self.tree.score(self.id))
    }

    /// How likely that move looked before any search, from 0 to 1.
    pub fn prior(&self) -> Option<f32> {
        self.last_move().map(|_| self.tree[self.id].prior)
    }

    /// The work under this node: the simulations through it, and the positions that the solver,
    /// alpha-beta and the search for proofs saw there. The most visited move need not be the best.
    pub fn visits(&self) -> u64 {
        let node = &self.tree[self.id];
        u64::from(node.simulations) + node.searched
    }

    /// The moves tried so far, in the order that the search came to them.
    pub fn children(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let Self { tree, id } = *self;
        tree.children(id).map(move |id| Self { tree, id })
    }

    /// The child that the search expects. At the root that is the move played.
    pub fn best_child(&self) -> Option<Node<'a>> {
        self.tree.best_child(self.id).map(|id| Self { id, ..*self })
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("last_move", &self.last_move())
            .field("score", &self.score())
            .field("visits", &self.visits())
            .finish()
    }
}
