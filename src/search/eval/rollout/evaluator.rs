use rand::SeedableRng;

use super::candidate_scores::{CandidateScores, SCALES};
use super::observer::Observer;
use super::opponent_model::Expectation;
use super::policy::Policy;
use super::standings::{evaluate, standings};
use super::tuning::{
    BLOCKING_APPEAL, DISCOUNT, EXTRA_PLIES, LEAST_SCORE, OPENING_APPEAL, PRIOR_POWER,
    ROLLOUT_PLIES, SPOILING, TREE_TUNING,
};
use crate::platform::Random;
use crate::rules::{PlayerId, Replay};
use crate::search::eval::tree_evaluator::{Priors, TreeEvaluator, TreeTuning};
use crate::search::limits::Limits;
use crate::search::position::{Position, block_due, centrality};

/// A player starts from no less than this part of a fair share, or no move would seem to matter.
const LEAST_SHARE: f32 = 0.5;

#[derive(Clone)]
pub(crate) struct RolloutEvaluator {
    observer: Observer,
    candidates: CandidateScores,
    policy: Policy,
    /// The player to move at the root.
    root_player: PlayerId,
    expected: Expectation,
    head_starts: Vec<f32>,
    random: Random,
}

impl RolloutEvaluator {
    pub fn new(seed: u64) -> Self {
        Self {
            observer: Observer::default(),
            candidates: CandidateScores::default(),
            policy: Policy::default(),
            root_player: PlayerId::FIRST,
            expected: Expectation::default(),
            head_starts: Vec::new(),
            random: Random::seed_from_u64(seed),
        }
    }

    /// Makes this position the root, where the players have these shares.
    pub fn start(&mut self, root: &mut Position, shares: &[f32], limits: &Limits) {
        match limits.has_opponent_model {
            true => self.observer.catch_up(root),
            false => self.observer = Observer::default(),
        }
        (self.root_player, self.expected) = (root.mover(), self.observer.expectation(root));
        self.candidates.start(root, SCALES[self.expected.scale], Some(self.root_player));
        // Over a long game standings drift far apart, so they only tell what the next moves add.
        self.head_starts.resize(shares.len(), 0.0);
        standings(root, &mut self.head_starts);
        for (start, share) in self.head_starts.iter_mut().zip(shares) {
            *start = share.max(LEAST_SHARE / shares.len() as f32).ln() - *start;
        }
        self.head_starts[self.root_player.index()] += self.tuning().head_start(root.rules());
    }

    /// The root player's priors. Only the cells with high scores are looked at closely.
    fn weigh_by_appeal(&self, position: &Position, priors: &mut Priors) {
        let scores = || self.candidates.scores(position.mover(), SPOILING);
        let (top, block) =
            (scores().fold(0.0, f32::max), block_due(position).map(|(cell, _)| cell));
        for (score, &cell) in
            scores().zip(self.candidates.cells()).filter(|&(score, _)| score > 0.0)
        {
            let bonus = OPENING_APPEAL * f32::from(position.opens_threat(cell))
                + BLOCKING_APPEAL * f32::from(block == Some(cell));
            if (score > LEAST_SCORE * top || bonus > 0.0) && !position.hands_over_win(cell) {
                let appeal = score + top * bonus + centrality(position, cell);
                priors.0.push((cell, appeal.powf(PRIOR_POWER)));
            }
        }
        priors.normalize();
    }
}

impl TreeEvaluator for RolloutEvaluator {
    fn evaluate(&mut self, position: &mut Position, shares: &mut [f32]) {
        let (rules, start) = (position.rules(), position.ply());
        let end = start + ROLLOUT_PLIES;
        let goes_on = |position: &Position| {
            position.ply() < end + EXTRA_PLIES * usize::from(position.has_threats())
        };
        while position.game().outcome().is_none() && goes_on(position) {
            let behaviour = &self.expected.behaviours[position.mover().index()];
            match self.policy.sample(position, &mut self.candidates, behaviour, &mut self.random) {
                Some(cell) => position.play(cell),
                None => break,
            }
        }
        evaluate(position, &self.head_starts, shares);
        if let Some(outcome) = position.game().outcome() {
            let discount = DISCOUNT.powi((position.ply() - start) as i32);
            for (player, slot) in rules.player_ids().zip(shares) {
                *slot += discount * (outcome.share(player, rules) - *slot);
            }
        }
        position.rewind(start);
    }

    fn priors(&mut self, position: &Position, priors: &mut Priors) {
        self.candidates.follow(position);
        if position.mover() == self.root_player {
            return self.weigh_by_appeal(position, priors);
        }
        let behaviour = &self.expected.behaviours[position.mover().index()];
        self.policy.chances(position, &self.candidates, behaviour, &mut priors.0);
    }

    fn is_modelled(&self, player: PlayerId) -> bool {
        player != self.root_player
    }

    fn tuning(&self) -> TreeTuning {
        TREE_TUNING
    }

    fn fork(&mut self) -> Option<Box<dyn TreeEvaluator>> {
        Some(Box::new(Self { random: Random::from_rng(&mut self.random), ..self.clone() }))
    }
}
