//! The lazy tree in an embedder's hands.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use super::eval::{CustomEvaluator, Evaluator, LearnedEvaluator, TreeEvaluator};
use super::limits::{Budget, Limits};
use super::position::Position;
use super::score::Score;
use super::tree::{Mcts, NodeId, Tree};
use crate::rules::{Game, Move, MoveError};

/// A game's tree of child states, for a search of your own. A node is made when you first come to
/// it, and is kept until the tree is dropped.
///
/// It is the tree that an [`Engine`](crate::Engine) searches, so children come likeliest first, and
/// proofs move up as the nodes under them are made.
///
/// ```
/// use inarow::{Game, LazyTree, Rules};
///
/// let tree = LazyTree::new(Game::from_moves(Rules::default(), "121212")?);
/// let first = tree.root().children().next().unwrap();
/// assert_eq!(first.score().unwrap().to_string(), "wins in 1 ply");
/// assert!(first.game().outcome().is_some() && tree.node_count() == 2);
/// # Ok::<(), inarow::NotationError>(())
/// ```
pub struct LazyTree(RefCell<Parts>);

struct Parts {
    tree: Tree,
    position: Position,
    evaluator: Box<dyn TreeEvaluator>,
    limits: Limits,
}

/// A position in a [`LazyTree`].
#[derive(Clone, Copy)]
pub struct LazyNode<'a> {
    owner: &'a LazyTree,
    id: NodeId,
}

impl LazyTree {
    /// A tree that starts at any game, with the built-in evaluator.
    pub fn new(game: Game) -> Self {
        let position = Position::of(&game);
        let evaluator = Box::new(LearnedEvaluator::built_in(&position));
        Self::of(game, position, evaluator)
    }

    /// A tree whose priors and estimates come from your evaluator.
    pub fn with_evaluator(game: Game, evaluator: impl Evaluator + 'static) -> Self {
        let position = Position::of(&game);
        Self::of(game, position, Box::new(CustomEvaluator::new(Box::new(evaluator))))
    }

    fn of(game: Game, position: Position, evaluator: Box<dyn TreeEvaluator>) -> Self {
        let tree = Tree::new(Arc::new(game));
        Self(RefCell::new(Parts { tree, position, evaluator, limits: Limits::new() }))
    }

    /// The game that the tree starts at.
    pub fn root(&self) -> LazyNode<'_> {
        LazyNode { owner: self, id: NodeId::ROOT }
    }

    /// How many nodes have been made, the root included.
    pub fn node_count(&self) -> usize {
        self.0.borrow().tree.len()
    }
}

impl<'a> LazyNode<'a> {
    /// The state here, which is made on each call from the root's.
    pub fn game(&self) -> Game {
        self.read(|tree| tree.game_at(self.id))
    }

    /// The move that leads here. The root has none.
    pub fn last_move(&self) -> Option<Move> {
        self.read(|tree| tree.last_move(self.id))
    }

    /// How likely that move is, from 0 to 1. A win, or a block of the next player's, leaves the
    /// other moves no chance.
    pub fn prior(&self) -> Option<f32> {
        self.last_move().map(|_| self.read(|tree| tree[self.id].prior))
    }

    /// The score of that move, for the player who made it: what the nodes under it prove, and the
    /// evaluator's estimate of this one. With three or more players, only the moves of the player
    /// to move at the root carry proofs.
    pub fn score(&self) -> Option<Score> {
        self.last_move()?;
        if !self.read(|tree| tree.is_searched(self.id)) {
            self.visit(|mcts| mcts.estimate(self.id));
        }
        Some(self.read(|tree| tree.score(self.id)))
    }

    /// Each player's expected share of the game from here, by [`PlayerId::index`](crate::PlayerId::index).
    /// Unless the ending is known, each call asks the evaluator.
    pub fn shares(&self) -> Vec<f32> {
        self.visit(|mcts| mcts.evaluate(self.id).to_vec())
    }

    /// A child for every legal move, each made only when the iterator comes to it. Those made
    /// earlier come first, and then the others by their priors.
    ///
    /// Each takes time in proportion to those before it. For thousands of moves, take the first
    /// few, or use [`Game::children`].
    pub fn children(&self) -> impl Iterator<Item = LazyNode<'a>> + use<'a> {
        let (node, mut last) = (*self, None);
        std::iter::from_fn(move || {
            let known = node.read(|tree| tree.child_after(node.id, last));
            let id = known.or_else(|| node.visit(|mcts| mcts.add_move(node.id)))?;
            last = Some(id);
            Some(Self { id, ..node })
        })
    }

    /// The child for one move. If there is a win or a needed block, its child is made first.
    pub fn child(&self, mv: Move) -> Result<LazyNode<'a>, MoveError> {
        let cell = self.game().landing(mv)?;
        let id = self.visit(|mcts| mcts.child_at(self.id, cell));
        Ok(Self { id: id.expect("this tree has no cap"), ..*self })
    }

    /// The node before this one. The root has none.
    pub fn parent(&self) -> Option<LazyNode<'a>> {
        self.read(|tree| tree[self.id].parent).map(|id| Self { id, ..*self })
    }

    fn read<T>(&self, read: impl FnOnce(&Tree) -> T) -> T {
        read(&self.owner.0.borrow().tree)
    }

    fn visit<T>(&self, work: impl FnOnce(&mut Mcts) -> T) -> T {
        let Parts { tree, position, evaluator, limits } = &mut *self.owner.0.borrow_mut();
        let budget = Budget::start(limits, &tree.game);
        Mcts::new(tree, position, &mut **evaluator, budget).visit(self.id, work)
    }
}

impl fmt::Debug for LazyTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LazyTree").field("nodes", &self.node_count()).finish_non_exhaustive()
    }
}

impl fmt::Debug for LazyNode<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LazyNode").field("last_move", &self.last_move()).finish_non_exhaustive()
    }
}
