use rand::SeedableRng;

use super::candidate_scores::{CandidateScores, SCALES};
use super::observer::Observer;
use super::policy::Policy;
use super::records::Expectation;
use super::standings::{evaluate, standings};
use super::tuning::{
    AGAINST_HABITS, AGAINST_THE_AIMLESS, BLOCKING_APPEAL, COLD, EXTRA_PLIES, OPENING_APPEAL,
    PLAYOUT_PLIES, PRIOR_POWER, SPOILING, TRUST,
};
use crate::platform::Random;
use crate::rules::{Game, Placement, PlayerId, Replay};
use crate::search::eval::tree_evaluator::{Priors, TreeEvaluator, TreeTuning};
use crate::search::position::{Position, block_due, centrality};

/// On wide boards it beats rankers more often than the learned evaluator does. The limit is set by hand.
const LEAST_WIDTH: usize = 25;
/// A player starts from no less than this part of a fair share, or no move would seem to matter.
const LEAST_SHARE: f32 = 0.5;
/// With this few empty cells, each player is expected to find their best. Set by hand.
const ENDGAME_CELLS: usize = 14;

#[derive(Clone)]
pub(crate) struct PlayoutEvaluator {
    observer: Observer,
    candidates: CandidateScores,
    policy: Policy,
    /// The player to move at the root.
    hero: PlayerId,
    expected: Expectation,
    head_starts: Vec<f32>,
    random: Random,
}

impl PlayoutEvaluator {
    pub fn new(seed: u64) -> Self {
        Self {
            observer: Observer::default(),
            candidates: CandidateScores::default(),
            policy: Policy::default(),
            hero: PlayerId::FIRST,
            expected: Expectation::default(),
            head_starts: Vec::new(),
            random: Random::seed_from_u64(seed),
        }
    }

    pub fn suits(game: &Game) -> bool {
        let rules = game.rules();
        (rules.players() > 2 && rules.placement() == Placement::Gravity && rules.stones() == 1)
            && (rules.width() >= LEAST_WIDTH && game.empty_cells() > ENDGAME_CELLS)
    }

    /// Takes the position to a game, and learns the players' habits on the way.
    pub fn follow(&mut self, position: &mut Position, game: &Game) {
        self.observer.follow(position, game);
    }

    /// Makes that position the root, where the players have these shares.
    pub fn start(&mut self, root: &Position, shares: &[f32]) {
        (self.hero, self.expected) = (root.mover(), self.observer.expectation(root));
        self.candidates.start(root, SCALES[self.expected.scale], Some(self.hero));
        // Over a long game standings drift far apart, so they only tell what the next moves add.
        self.head_starts.resize(shares.len(), 0.0);
        standings(root, &mut self.head_starts);
        for (start, share) in self.head_starts.iter_mut().zip(shares) {
            *start = share.max(LEAST_SHARE / shares.len() as f32).ln() - *start;
        }
        self.head_starts[self.hero.index()] += self.tuning().head_start(root.rules());
    }

    /// The hero's priors. Only the warmer cells are looked at closely.
    fn weigh_by_appeal(&self, position: &Position, priors: &mut Priors) {
        let scores = || self.candidates.scores(position.mover(), SPOILING);
        let (top, block) =
            (scores().fold(0.0, f32::max), block_due(position).map(|(cell, _)| cell));
        for (score, &cell) in
            scores().zip(self.candidates.cells()).filter(|&(score, _)| score > 0.0)
        {
            let bonus = OPENING_APPEAL * f32::from(position.opens_threat(cell))
                + BLOCKING_APPEAL * f32::from(block == Some(cell));
            if (score > COLD * top || bonus > 0.0) && !position.hands_over_win(cell) {
                let appeal = score + top * bonus + centrality(position, cell);
                priors.0.push((cell, appeal.powf(PRIOR_POWER)));
            }
        }
        priors.normalize();
    }
}

impl TreeEvaluator for PlayoutEvaluator {
    fn evaluate(&mut self, position: &mut Position, shares: &mut [f32]) {
        let (rules, start) = (position.rules(), position.ply());
        let end = start + PLAYOUT_PLIES;
        let goes_on = |position: &Position| {
            position.ply() < end + EXTRA_PLIES * usize::from(position.has_threats())
        };
        while position.game().outcome().is_none() && goes_on(position) {
            let habit = &self.expected.habits[position.mover().index()];
            match self.policy.sample(position, &mut self.candidates, habit, &mut self.random) {
                Some(cell) => position.play(cell),
                None => break,
            }
        }
        evaluate(position, &self.head_starts, shares);
        if let Some(outcome) = position.game().outcome() {
            let trust = TRUST.powi((position.ply() - start) as i32);
            for (player, slot) in rules.player_ids().zip(shares) {
                *slot += trust * (outcome.share(player, rules) - *slot);
            }
        }
        position.rewind(start);
    }

    fn priors(&mut self, position: &Position, priors: &mut Priors) {
        self.candidates.follow(position);
        if position.mover() == self.hero {
            return self.weigh_by_appeal(position, priors);
        }
        let habit = &self.expected.habits[position.mover().index()];
        self.policy.chances(position, &self.candidates, habit, &mut priors.0);
    }

    fn goes_by_habit(&self, player: PlayerId) -> bool {
        player != self.hero
    }

    fn tuning(&self) -> &'static TreeTuning {
        let with_aim = self.expected.habits.iter().filter(|habit| !habit.is_aimless());
        if with_aim.count() > 1 { &AGAINST_HABITS } else { &AGAINST_THE_AIMLESS }
    }

    fn fork(&mut self) -> Option<Box<dyn TreeEvaluator>> {
        Some(Box::new(Self { random: Random::from_rng(&mut self.random), ..self.clone() }))
    }
}
