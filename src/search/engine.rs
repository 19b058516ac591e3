use std::fmt;

use rand::{RngExt, SeedableRng};

use super::alphabeta::AlphaBeta;
use super::eval::playout::PlayoutEvaluator;
use super::eval::playout::observer::Observer;
use super::explorer::Explorer;
use super::helper::Helper;
use super::limits::Budget;
use super::root::RootSearch;
use super::tree::Tree;
use super::{Analysis, Limits, Node, Random, Solver, consult};
use crate::rules::{Game, Rules};

/// A finished game has no move to search for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game is over")]
pub struct GameOver;

/// The search, for any rules. Keep one for a whole game: it reuses what it found on earlier turns.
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
    observer: Observer,
    evaluator: PlayoutEvaluator,
    tree: Tree,
    solver: Solver,
    alpha_beta: AlphaBeta,
    helpers: Vec<Helper>,
    random: Random,
}

impl Engine {
    /// An engine whose random choices differ from run to run.
    pub fn new() -> Self {
        Self::with_seed(crate::platform::fresh_seed())
    }

    /// An engine whose random choices follow from a seed.
    pub fn with_seed(seed: u64) -> Self {
        let rules = Rules::default();
        Self {
            observer: Observer::new(rules),
            evaluator: PlayoutEvaluator::new(),
            tree: Tree::new(rules, 0),
            solver: Solver::new(),
            alpha_beta: AlphaBeta::default(),
            helpers: Vec::new(),
            random: Random::seed_from_u64(seed),
        }
    }

    /// Searches a position. However tight the limits, the result has a legal move that takes an
    /// immediate win or blocks the next player's.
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
        let known = self.observer.position.game();
        match game.history().strip_prefix(known.history()) {
            Some(moves) if game.rules() == known.rules() => self.tree.advance(moves),
            _ => self.tree = Tree::new(game.rules(), game.ply()),
        }
        let (quarter, wanted) = (limits.memory / 4, consult::table_for(&budget));
        let has_solver = consult::can_help(game, &budget)
            && self.solver.prepare_within(game.rules(), wanted.min(2 * quarter)..=2 * quarter);
        let has_duel = AlphaBeta::can_play(game);
        if has_duel {
            self.alpha_beta.prepare(
                game,
                limits.threads,
                wanted.min(quarter)..=quarter,
                &mut self.random,
            );
        }
        let trees = if has_duel { 1 } else { limits.threads };
        let quarters = if game.rules().players() == 2 { 2 - usize::from(has_duel) } else { 4 };
        self.tree.cap(quarters * quarter / trees);
        self.helpers.resize_with(trees - 1, || Helper::new(self.random.random()));
        self.observer.follow(game);
        self.evaluator.start(&self.observer.position, self.observer.expectation());
        let explorer = Explorer::new(
            &mut self.tree,
            &mut self.observer.position,
            &mut self.random,
            &mut self.evaluator,
            budget,
        );
        RootSearch::new(explorer, &mut progress)
            .run(
                has_solver.then_some(&mut self.solver),
                has_duel.then_some(&mut self.alpha_beta),
                &mut self.helpers,
            )
            .ok_or(GameOver)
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
