//! Policy improvement: a small search that finds better priors than the network's own. It samples a
//! few moves with Gumbel noise, and narrows them by sequential halving, as in Danihelka et al.,
//! "Policy improvement by planning with Gumbel" (2022).

use std::sync::Arc;

use rand::RngExt;

use crate::platform::Random;
use crate::rules::{Cell, Outcome};
use crate::search::eval::learned::LearnedEvaluator;
use crate::search::eval::{Priors, TreeEvaluator};
use crate::search::limits::{Budget, Limits};
use crate::search::position::Position;
use crate::search::tree::probe::{self, Probe};
use crate::search::tree::{Mcts, Tree};

/// The best move gains this on the worst in the log of its chance, where their shares are neither
/// nearly equal nor far apart.
const VALUE_SCALE: f32 = 6.0;
const LEAST_SPREAD: f32 = 0.03;
const WIDEST_SPREAD: f32 = 0.15;
/// The old priors count to this power, so that one which nothing supports fades.
const PRIOR_POWER: f32 = 0.8;

#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub moves: usize,
    /// For each round.
    pub visits: usize,
    /// How far chance decides which moves are tried.
    pub noise: f32,
}

pub(super) struct Improved {
    pub best: Cell,
    /// Each player's, after the best move.
    pub shares: Vec<f32>,
    pub chances: Vec<(Cell, f32)>,
    pub ending: Option<Outcome>,
}

pub(super) fn improve(
    position: &mut Position,
    evaluator: &mut LearnedEvaluator,
    effort: Effort,
    random: &mut Random,
) -> Option<Improved> {
    let (mover, players) = (position.mover().index(), position.rules().players());
    let (mut priors, blocks) = (Priors::default(), position.blocks());
    evaluator.priors(position, &mut priors);
    if !blocks.is_empty() {
        priors.0 = blocks.iter().map(|&cell| (cell, priors.of(cell).max(1e-3))).collect();
    } else if priors.0.is_empty() {
        priors.0.push((position.game().open_cells().next()?, 1.0));
    }
    // Each move's log of its prior, the same with noise, and its probe.
    let mut moves: Vec<_> = (priors.0.iter())
        .map(|&(cell, prior)| {
            let (logit, gumbel) =
                (prior.max(1e-9).ln(), -(-random.random_range(1e-9_f32..1.0).ln()).ln());
            (logit, logit + effort.noise * gumbel, Probe::new(cell, players))
        })
        .collect();
    moves.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (limits, mut tree) = (Limits::new(), Tree::new(Arc::new(position.game().clone())));
    let budget = Budget::start(&limits, position.game());
    let mut mcts = Mcts::new(&mut tree, position, evaluator, budget);
    let tried = effort.moves.min(moves.len());
    let mut left = tried;
    let weight = loop {
        for (_, _, probe) in &mut moves[..left] {
            (0..effort.visits / left.max(2)).for_each(|_| probe.visit(&mut mcts));
        }
        let shares = moves[..tried].iter().map(|(_, _, probe)| probe.shares[mover]);
        let spread = shares.clone().fold(0.0, f32::max) - shares.fold(1.0, f32::min);
        let weight = VALUE_SCALE / (spread.min(WIDEST_SPREAD) + LEAST_SPREAD);
        let merit = |(logit, _, probe): &(f32, f32, Probe)| logit + weight * probe.shares[mover];
        moves[..left].sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        left = left.div_ceil(2);
        if left == 1 {
            break weight;
        }
    };
    // A move that wasn't tried is taken to be as good as those that were, going by their priors.
    let (total, mass) =
        moves[..tried].iter().fold((0.0, 0.0), |(total, mass), (logit, _, probe)| {
            (total + logit.exp() * probe.shares[mover], mass + logit.exp())
        });
    let chance = |(rank, (logit, _, probe)): (usize, &(f32, f32, Probe))| {
        let gain = if rank < tried { probe.shares[mover] - total / mass } else { 0.0 };
        (probe.cell, (PRIOR_POWER * logit + (weight * gain).min(40.0)).exp())
    };
    priors.0 = moves.iter().enumerate().map(chance).collect();
    priors.normalize();
    let (ending, (_, _, best)) = (probe::finish(mcts), moves.swap_remove(0));
    Some(Improved { best: best.cell, shares: best.shares, chances: priors.0, ending })
}
