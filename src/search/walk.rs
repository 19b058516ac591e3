use std::fmt;

use super::Score;
use super::tree::{NodeId, Tree};
use crate::rules::Move;

/// A position in the lazy tree. A child exists once the search has visited it.
///
/// ```
/// use inarow::{Engine, Game, Limits};
///
/// let mut engine = Engine::with_seed(1);
/// engine.search(&Game::default(), &Limits::new().with_nodes(500).without_book())?;
/// let favourite = engine.root().children().max_by_key(|child| child.visits());
/// assert!(favourite.is_some_and(|child| child.children().count() > 0));
/// # Ok::<(), inarow::GameOver>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    id: NodeId,
    depth: usize,
}

impl<'a> Node<'a> {
    pub(super) fn root(tree: &'a Tree) -> Self {
        Self { tree, id: NodeId::ROOT, depth: 0 }
    }

    /// The move that leads here. The root has none.
    pub fn last_move(&self) -> Option<Move> {
        (self.depth > 0).then(|| self.tree.rules.placement().move_to(self.tree[self.id].cell))
    }

    /// The score of that move, for the player who made it. With three or more players, only
    /// the moves of the player to move at the root carry proofs.
    pub fn score(&self) -> Option<Score> {
        (self.depth > 0).then(|| self.tree.score(self.id, self.depth))
    }

    /// How many playouts have passed through here.
    pub fn visits(&self) -> u64 {
        self.tree[self.id].visits.into()
    }

    /// The moves tried so far, in the order that the search came to them.
    pub fn children(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let Self { tree, id, depth } = *self;
        tree.children(id).map(move |id| Self { tree, id, depth: depth + 1 })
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
