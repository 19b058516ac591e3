//! The one entry point: puts the tree, an evaluator and the searchers together.

use std::fmt;
use std::sync::Arc;

use rand::SeedableRng;

use super::eval::{
    CustomEvaluator, Evaluator, LearnedEvaluator, RolloutEvaluator, TreeEvaluator, TreeTuning,
};
use super::limits::{Budget, Limits};
use super::method::Method;
use super::position::Position;
use super::searchers::{AlphaBetaSearcher, BookSearcher, ProverSearcher, SolverSearcher};
use super::tree::{self, Analysis, Mcts, Node, Searcher, Tree};
use crate::platform::{Random, fresh_seed};
use crate::rules::Game;

/// A finished game has no move to search for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over")]
pub struct GameOver;

/// The search, for any rules. Keep one for a whole game: it reuses what it found on earlier turns.
///
/// It can also be given one game after another, in any order. So a server needs one for each
/// worker, and not one for each game.
///
/// ```
/// use inarow::{Engine, Game, Limits, Move, Rules};
///
/// let game = Game::from_moves(Rules::default(), "3 3 4 4")?;
/// let analysis = Engine::new().search(&game, &Limits::new())?;
/// assert_eq!(analysis.can_win(), Some(true));
/// assert!([Move::drop(1), Move::drop(4)].contains(&analysis.best()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    tree: Tree,
    /// What the tree's means depend on: the evaluator's tuning, and whether it models anybody.
    scale: (TreeTuning, bool),
    position: Position,
    evaluators: Evaluators,
    /// In the order that they are asked.
    searchers: Vec<Box<dyn Searcher>>,
    random: Random,
}

struct Evaluators {
    custom: Option<CustomEvaluator>,
    learned: Option<LearnedEvaluator>,
    rollout: RolloutEvaluator,
}

impl Evaluators {
    /// Takes the position to a game, and returns the evaluator for it.
    fn start(
        &mut self,
        position: &mut Position,
        game: &Game,
        limits: &Limits,
        has_time: impl FnMut() -> bool,
    ) -> &mut dyn TreeEvaluator {
        if let Some(custom) = &mut self.custom {
            position.follow(game);
            return custom;
        }
        let learned = LearnedEvaluator::start(&mut self.learned, position, game, limits, has_time);
        if Method::against(learned.rivals(position), game, limits.is_tree_only) != Method::Rollouts
        {
            return learned;
        }
        let shares = learned.shares_among_searchers(position);
        self.rollout.start(position, &shares, limits);
        &mut self.rollout
    }
}

impl Engine {
    /// An engine whose random choices differ from run to run.
    pub fn new() -> Self {
        Self::with_seed(fresh_seed())
    }

    /// An engine whose random choices follow from a seed.
    pub fn with_seed(seed: u64) -> Self {
        Self {
            tree: Tree::new(Arc::default()),
            scale: (TreeTuning::USUAL, false),
            position: Position::default(),
            evaluators: Evaluators {
                custom: None,
                learned: None,
                rollout: RolloutEvaluator::new(seed),
            },
            searchers: vec![
                Box::new(BookSearcher),
                Box::new(SolverSearcher::default()),
                Box::new(AlphaBetaSearcher::new(seed)),
                Box::new(ProverSearcher::default()),
            ],
            random: Random::seed_from_u64(seed),
        }
    }

    /// Has the tree search with your evaluator, in place of the built-in one and of alpha-beta.
    ///
    /// A book, the exact solver or the prover of forced wins still decides any move that it can
    /// prove, which for two players on a small board is every move. [`Limits::tree_only`] leaves them out.
    #[must_use]
    pub fn with_evaluator(mut self, evaluator: impl Evaluator + 'static) -> Self {
        self.evaluators.custom = Some(CustomEvaluator::new(Box::new(evaluator)));
        self.searchers.retain(|searcher| !searcher.evaluates());
        Self { tree: Tree::new(Arc::default()), ..self }
    }

    /// Does now what would take time from a search of this game: reading the book and the network,
    /// and catching up with the moves. No search needs it, but one of a few milliseconds gains.
    pub fn prepare(&mut self, game: &Game, limits: &Limits) {
        self.evaluators.start(&mut self.position, game, limits, || true);
        self.searchers.iter_mut().for_each(|searcher| searcher.warm_up(game, limits));
    }

    /// Searches a position. However tight the limits, the result has a legal move that takes a
    /// win in this turn, or stops one in the next player's.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Result<Analysis, GameOver> {
        self.search_with_progress(game, limits, |_| {})
    }

    /// Searches, and reports what it has so far about ten times a second.
    pub fn search_with_progress(
        &mut self,
        game: &Game,
        limits: &Limits,
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Analysis, GameOver> {
        let budget = Budget::start(limits, game);
        game.to_move().ok_or(GameOver)?;
        let evaluator =
            self.evaluators.start(&mut self.position, game, limits, || budget.has_time_to_set_up());
        let (mut searchers, mut memory) = (Vec::<&mut dyn Searcher>::new(), limits.memory);
        for searcher in self.searchers.iter_mut().filter(|_| !limits.is_tree_only) {
            if let Some(taken) = searcher.join(game, &budget) {
                memory -= taken;
                searchers.push(&mut **searcher);
            }
        }
        let is_modelling = game.rules().player_ids().any(|player| evaluator.is_modelled(player));
        let scale = (evaluator.tuning(), is_modelling);
        if std::mem::replace(&mut self.scale, scale) != scale {
            self.tree = Tree::new(Arc::default());
        }
        self.tree.follow(game);
        self.tree.cap(memory);
        let mcts = Mcts::new(&mut self.tree, &mut self.position, evaluator, budget);
        tree::search(mcts, &mut searchers, &mut self.random, &mut progress).ok_or(GameOver)
    }

    /// The root of the lazy tree: the position last searched.
    pub fn root(&self) -> Node<'_> {
        Node::root(&self.tree)
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("nodes", &self.tree.len()).finish_non_exhaustive()
    }
}

#[test]
fn estimates_have_one_scale_whoever_asks() {
    let game = Game::from_moves(crate::Rules::new(11, 9, 5).unwrap(), "6 1 5 1").unwrap();
    let limits = Limits::new().with_nodes(300);
    let score = |limits| Engine::with_seed(0).search(&game, &limits).unwrap().score();
    assert_eq!(score(limits.clone().considering(&[]).without_opponent_model()), score(limits));
}

#[test]
fn means_against_modelled_rivals_are_not_kept_for_an_analysis() {
    let rules = crate::Rules::new(20, 20, 8).unwrap();
    let game = Game::from_moves(rules, "10 1 11 20 10 2 11 19 9 1 12 20 10 17").unwrap();
    let (mut engine, limits) = (Engine::with_seed(0), Limits::new().with_nodes(300));
    engine.search(&game, &limits).unwrap();
    assert!(engine.scale.1, "the rival is taken to move at random");
    let limits = limits.without_opponent_model();
    let score = |engine: &mut Engine| engine.search(&game, &limits).unwrap().score();
    assert_eq!(score(&mut engine), score(&mut Engine::with_seed(0)));
}
