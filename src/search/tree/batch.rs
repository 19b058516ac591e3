//! MCTS in many games at once, with the caller as the evaluator.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::mcts::{Mcts, Paused};
use super::node::{NodeData, NodeId};
use super::policy_target::policy_target;
use super::{ROOT, Tree};
use crate::platform::Random;
use crate::rules::{ActionError, BatchError, Game, Move, PlayerId, Rules, common_rules};
use crate::search::bounds::Bounds;
use crate::search::eval::{Answers, TreeTuning};
use crate::search::limits::{Budget, Limits};
use crate::search::position::Position;
use crate::search::score::Proof;

/// The default concentration of the noise is this over the number of legal moves, as in AlphaZero's
/// three games.
const TOTAL_CONCENTRATION: f32 = 10.0;

/// How a [`BatchSearch`] searches. The default plays its best: set `noise` and `temperature` for
/// self-play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchSettings {
    /// The simulations in each game, 200 by default. A proof of the result ends them early.
    pub simulations: usize,
    /// PUCT's constant, for values from 0 to 1. It is 1.25 by default.
    pub exploration: f32,
    /// Whether any move may be tried at any time, as in AlphaZero, which is the default. Otherwise a
    /// node has about as many children as the square root of its visits: progressive widening.
    pub full_width: bool,
    /// The fraction of the root's priors that Dirichlet noise replaces. AlphaZero has 0.25.
    pub noise: f32,
    /// The noise's concentration. By default it is 10 over the number of legal moves.
    pub noise_alpha: Option<f32>,
    /// A move's chance to be chosen is in proportion to its policy to the power of 1 over this. At
    /// 0, the default, the move with the most is chosen.
    pub temperature: f32,
    /// From this ply on, the temperature is 0. By default it never drops.
    pub temperature_drop: Option<usize>,
    /// The seed of the noise, the choice of move, and the order of moves with equal priors.
    pub seed: u64,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self {
            simulations: 200,
            exploration: 1.25,
            full_width: true,
            noise: 0.0,
            noise_alpha: None,
            temperature: 0.0,
            temperature_drop: None,
            seed: 0,
        }
    }
}

impl SearchSettings {
    fn check(&self) -> Result<(), BatchError> {
        let check = |name, number, allowed, is_allowed: bool| {
            is_allowed.then_some(()).ok_or(BatchError::Range { name, allowed, number })
        };
        check("simulations", 0.0, "at least 1", self.simulations > 0)?;
        check("noise", self.noise, "from 0 to 1", (0.0..=1.0).contains(&self.noise))?;
        let alpha = self.noise_alpha.unwrap_or(1.0);
        check("noise_alpha", alpha, "finite and above 0", alpha.is_finite() && alpha > 0.0)?;
        check_weights("exploration", &[self.exploration])?;
        check_weights("temperature", &[self.temperature])
    }

    /// Plain PUCT, without the engine's adjustments.
    fn tuning(&self) -> TreeTuning {
        TreeTuning {
            exploration: self.exploration,
            is_full_width: self.full_width,
            prior_floor: 0.0,
            reuse_fraction: 0.0,
            ..TreeTuning::USUAL
        }
    }

    /// About the most memory that one game's search takes.
    fn bytes_per_game(&self, rules: Rules) -> u64 {
        // An answer is kept as it was given, and again as a node's sorted priors.
        let per_simulation =
            size_of::<NodeData>() + 4 * rules.players() + 12 * rules.action_count();
        let fixed = size_of::<OneSearch>() + 32 * rules.area() + rules.observation_size();
        (self.simulations as u64).saturating_mul(per_simulation as u64).saturating_add(fixed as u64)
    }
}

fn check_weights(name: &'static str, weights: &[f32]) -> Result<(), BatchError> {
    let wrong = weights.iter().find(|&weight| !(0.0..=f32::MAX).contains(weight));
    let allowed = "finite and at least 0";
    wrong.map_or(Ok(()), |&number| Err(BatchError::Range { name, allowed, number }))
}

/// What a [`BatchSearch`] found in one game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchResult {
    /// The move to play, drawn from the policy at the temperature.
    pub chosen: Move,
    /// The target for a network's policy, by [action](Rules::action_of). It sums to 1.
    ///
    /// It is the visits of the moves whose results are open, so a move that is known to lose gets
    /// nothing. But if a known win or draw is as good as the most visited move, or every move loses,
    /// the best such moves share it equally: the wins proven quickest, the draws, or the slowest losses.
    pub policy: Vec<f32>,
    /// The simulations that went to each action.
    pub visits: Vec<u32>,
    /// Each player's share, the mover's first: the simulations' mean, or the result if it is known.
    pub values: Vec<f32>,
    /// What is proven for the mover, with any move in the policy.
    pub proof: Option<Proof>,
}

/// A lazy tree for each of many games, which all wait for your network at the same time.
///
/// It hands out one leaf from each game that needs one, and takes back their values and priors in one
/// answer. Wins, blocks and proofs are the trees' work, so no answer can make a proof wrong.
///
/// ```
/// use inarow::{BatchSearch, Game, Rules, SearchSettings, write_observations};
///
/// let rules = Rules::new(7, 6, 4)?;
/// let games = [Game::new(rules), Game::from_moves(rules, "4455")?];
/// let mut search = BatchSearch::new(&games, SearchSettings::default())?;
/// while search.leaves().len() > 0 {
///     let count = search.leaves().len();
///     let mut planes = vec![0f32; count * rules.observation_size()];
///     let mut legal = vec![false; count * rules.action_count()];
///     write_observations(search.leaves(), &mut planes, &mut legal)?;
///     // A network would turn the planes into these.
///     let (values, priors) = (vec![0.5; count * rules.players()], vec![1.0; legal.len()]);
///     search.answer(&values, &priors)?;
/// }
/// let results: Vec<_> = search.finish().collect();
/// assert_eq!(results[1].policy, [0.0, 0.0, 0.5, 0.0, 0.0, 0.5, 0.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BatchSearch {
    searches: Vec<OneSearch>,
    /// The searches that wait for an answer.
    waiting: Vec<usize>,
    rules: Rules,
    settings: SearchSettings,
    /// None that bind: the settings end the search.
    limits: Limits,
}

struct OneSearch {
    tree: Tree,
    /// It stands at the leaf that waits for an answer.
    position: Position,
    answers: Answers,
    /// The leaf that waits, once the root has its answer.
    leaf: Option<NodeId>,
    paused: Paused,
    /// The simulations' shares, summed for each player.
    totals: Vec<f64>,
}

impl BatchSearch {
    /// Starts on unfinished games under the same rules. The first leaves are those games themselves.
    pub fn new(games: &[Game], settings: SearchSettings) -> Result<Self, BatchError> {
        let rules = common_rules(games.iter())?;
        settings.check()?;
        BatchError::check_size(games.len(), settings.bytes_per_game(rules))?;
        if let Some(game) = games.iter().position(|game| game.outcome().is_some()) {
            return Err(BatchError::Action { game, cause: ActionError::GameOver });
        }
        let limits = Limits::new().with_time(Duration::MAX);
        let mut seeds = Random::seed_from_u64(settings.seed);
        let start =
            |game| OneSearch::new(game, Answers::new(settings.tuning(), seeds.random()), &limits);
        let (searches, waiting) = (games.iter().map(start).collect(), (0..games.len()).collect());
        Ok(Self { searches, waiting, rules, settings, limits })
    }

    /// The positions that wait for an answer, none of them finished. With none, the search is done.
    pub fn leaves(&self) -> impl ExactSizeIterator<Item = &Game> + Clone {
        self.waiting.iter().map(|&index| self.searches[index].position.game())
    }

    /// Answers for each leaf in turn, and searches on to the next leaves.
    ///
    /// `values` has each player's expected share, in the order of the [planes](Game::planes): the
    /// leaf's mover first. `priors` has a number for each action, and those of illegal actions are left
    /// out. Both are scaled to sum to 1. A number that is negative or not finite is refused.
    pub fn answer(&mut self, values: &[f32], priors: &[f32]) -> Result<(), BatchError> {
        let (players, actions) = (self.rules.players(), self.rules.action_count());
        BatchError::check_length("values", values, self.waiting.len() * players)?;
        BatchError::check_length("priors", priors, self.waiting.len() * actions)?;
        check_weights("values", values)?;
        check_weights("priors", priors)?;
        let mut answers = values.chunks_exact(players).zip(priors.chunks_exact(actions));
        let budget = Budget::start(&self.limits, &self.searches[0].tree.game);
        self.waiting.retain(|&index| {
            answers.next().is_some_and(|(values, priors)| {
                self.searches[index].answer(values, priors, &self.settings, budget.clone())
            })
        });
        Ok(())
    }

    /// Each game's result, worked out when the iterator comes to it. A search that is not done gives
    /// what it has so far.
    pub fn finish(self) -> impl ExactSizeIterator<Item = SearchResult> {
        self.searches.into_iter().map(move |it| it.finish(&self.settings, &self.limits))
    }
}

impl OneSearch {
    fn new(game: &Game, mut answers: Answers, limits: &Limits) -> Self {
        let (mut tree, mut position) = (Tree::new(Arc::new(game.clone())), Position::of(game));
        let budget = Budget::start(limits, game);
        let paused = Mcts::new(&mut tree, &mut position, &mut answers, budget).pause();
        let totals = vec![0.0; game.rules().players()];
        Self { tree, position, answers, leaf: None, paused, totals }
    }

    /// Returns whether it waits for another answer.
    fn answer(
        &mut self,
        values: &[f32],
        priors: &[f32],
        settings: &SearchSettings,
        budget: Budget,
    ) -> bool {
        self.answers.insert(&self.position, values, priors);
        if self.leaf.is_none() && settings.noise > 0.0 {
            let game = self.position.game();
            let usual = TOTAL_CONCENTRATION / game.legal_moves().len() as f32;
            self.answers.add_noise(game, settings.noise, settings.noise_alpha.unwrap_or(usual));
        }
        let Self { tree, position, answers, leaf, paused, totals } = self;
        let mut mcts = Mcts::resume(tree, position, answers, budget, std::mem::take(paused));
        *leaf = simulate_until_unanswered(&mut mcts, *leaf, totals, settings.simulations);
        *paused = mcts.pause();
        leaf.is_some()
    }

    fn finish(self, settings: &SearchSettings, limits: &Limits) -> SearchResult {
        let Self { mut tree, mut position, mut answers, paused, totals, .. } = self;
        let (rules, budget) = (tree.rules(), Budget::start(limits, &tree.game));
        let mut mcts = Mcts::resume(&mut tree, &mut position, &mut answers, budget, paused);
        mcts.unwind_to(0);
        let target = policy_target(&mut mcts);

        let action = |id| rules.action_of(tree.move_to(id)).expect("a node's move is legal");
        let (mut policy, mut visits) =
            (vec![0.0; rules.action_count()], vec![0; rules.action_count()]);
        let total: f32 = target.iter().map(|&(_, weight)| weight).sum();
        target.iter().for_each(|&(id, weight)| policy[action(id)] = weight / total);
        tree.children(ROOT).for_each(|id| visits[action(id)] = tree[id].simulations);

        let has_dropped = settings.temperature_drop.is_some_and(|ply| tree.game.ply() >= ply);
        let power = if has_dropped { f32::INFINITY } else { settings.temperature.abs().recip() };
        let most = target.iter().map(|&(_, weight)| weight).fold(0.0, f32::max);
        let chosen = target.choose_weighted(&mut answers.random, |it| (it.1 / most).powf(power));

        // It promises no more than every move in the target is proven to get.
        let low = target.iter().map(|&(id, _)| tree[id].bounds.low).min();
        let bounds = Bounds { low: low.unwrap_or(Bounds::UNKNOWN.low), ..tree[ROOT].bounds };
        SearchResult {
            chosen: tree.move_to(chosen.expect("an unfinished game has a move").0),
            policy,
            visits,
            values: root_values(&tree, &totals),
            proof: bounds.proof(&tree.game, tree.game.ply()),
        }
    }
}

/// Each player's share, the root player's first, from the simulations' totals and within what is proven.
fn root_values(tree: &Tree, totals: &[f64]) -> Vec<f32> {
    let (root, rules) = (&tree[ROOT], tree.rules());
    let value = |player: PlayerId| match root.ending {
        Some(ending) => ending.share(player, rules),
        None if root.simulations == 0 => rules.fair_share(),
        None => (totals[player.index()] / f64::from(root.simulations)) as f32,
    };
    let mut values: Vec<_> = rules.players_from(tree.root_player()).map(value).collect();
    let (own, rivals) =
        (root.bounds.clamp_share(values[0], rules), values[1..].iter().sum::<f32>());
    for value in &mut values[1..] {
        let part = if rivals > 0.0 { *value / rivals } else { 1.0 / (rules.players() - 1) as f32 };
        *value = part * (1.0 - own);
    }
    values[0] = own;
    values
}

/// Runs simulations, starting with any that waits at a leaf. Returns the next leaf that needs an
/// answer, unless the search is done.
fn simulate_until_unanswered(
    mcts: &mut Mcts,
    mut leaf: Option<NodeId>,
    totals: &mut [f64],
    simulations: usize,
) -> Option<NodeId> {
    loop {
        if let Some(leaf) = leaf {
            mcts.evaluate(leaf);
            mcts.backpropagate();
            totals.iter_mut().zip(&mcts.shares).for_each(|(sum, &it)| *sum += f64::from(it));
        }
        let root = &mcts.tree[ROOT];
        if root.ending.is_some() || root.simulations as usize >= simulations {
            return None;
        }
        let next = mcts.descend(ROOT);
        if mcts.tree[next].ending.is_none() && !mcts.evaluator.is_ready(mcts.position) {
            return Some(next);
        }
        leaf = Some(next);
    }
}

impl fmt::Debug for BatchSearch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BatchSearch")
            .field("games", &self.searches.len())
            .field("leaves", &self.waiting.len())
            .finish_non_exhaustive()
    }
}
