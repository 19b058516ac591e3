//! Guesses at play beyond the tree: which moves are likely, and where they lead.

mod candidate_scores;
mod habit;
pub(crate) mod observer;
mod policy;
pub(crate) mod records;
mod standings;
pub(crate) mod tuning;

use candidate_scores::CandidateScores;
use habit::Habit;
use policy::Policy;
use records::Expectation;
use standings::{evaluate, standings};
use tuning::{
    BLOCKING_APPEAL, COLD, EVEN_SPOILING, EXTRA_PLIES, NARROW, OPENING_APPEAL, SPOILING, TRUST,
    Tuning,
};

use crate::platform::Random;
use crate::rules::{Cell, PlayerId, Replay};
use crate::search::position::{Position, appeal, block_due, centrality};

/// The next move to add to the tree.
pub(crate) struct Untried {
    pub cell: Cell,
    pub prior: f32,
    /// The prior of the move after this one.
    pub next_prior: f32,
}

#[derive(Clone)]
pub(crate) struct PlayoutEvaluator {
    candidates: CandidateScores,
    policy: Policy,
    hero: PlayerId,
    pub expected: Expectation,
    head_starts: Vec<f32>,
    moves: Vec<(Cell, f32)>,
}

impl PlayoutEvaluator {
    pub fn new() -> Self {
        let (candidates, policy) = (CandidateScores::default(), Policy::default());
        Self {
            candidates,
            policy,
            hero: PlayerId::FIRST,
            expected: Expectation::BEST_PLAY,
            head_starts: Vec::new(),
            moves: Vec::new(),
        }
    }

    pub fn start(&mut self, position: &Position, expected: Expectation) {
        self.candidates.start(
            position,
            expected.scale,
            (!expected.habits.is_empty()).then_some(position.mover()),
        );
        (self.hero, self.expected) = (position.mover(), expected);
        // Over a long game standings drift far apart, and only what the next moves add matters.
        self.head_starts.clear();
        self.head_starts.resize(self.expected.habits.len(), 0.0);
        if !self.head_starts.is_empty() {
            standings(position, &mut self.head_starts);
            self.head_starts.iter_mut().for_each(|start| *start = -*start);
            self.head_starts[self.hero.index()] += self.tuning().head_start(position.rules());
        }
    }

    /// How the player to move is expected to play, if by habit.
    pub fn habit(&self, position: &Position) -> Option<&Habit> {
        self.expected.habits.get(position.mover().index()).filter(|_| position.mover() != self.hero)
    }

    pub fn tuning(&self) -> &'static Tuning {
        let habits = &self.expected.habits;
        match habits.iter().filter(|habit| !habit.is_aimless()).count() {
            0 => &tuning::AGAINST_BEST_PLAY,
            // Only the hero has an aim.
            1 => &tuning::AGAINST_THE_AIMLESS,
            _ => &tuning::AGAINST_HABITS,
        }
    }

    fn has_habits(&self) -> bool {
        !self.expected.habits.is_empty()
    }

    /// Plays on for a few moves, and writes each player's share of the game into `shares`.
    pub fn play_out(&mut self, position: &mut Position, random: &mut Random, shares: &mut [f32]) {
        let (rules, start) = (position.rules(), position.ply());
        let end = start + self.tuning().playout_plies;
        while position.game().outcome().is_none()
            && position.ply() < end + if position.threats().is_empty() { 0 } else { EXTRA_PLIES }
        {
            let habit = self.expected.habits.get(position.mover().index()).unwrap_or(&Habit::USUAL);
            match self.policy.sample(position, &mut self.candidates, habit, random) {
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

    /// The likeliest legal move that is not in `tried`, which is sorted. Moves that hand the
    /// next player a win come last.
    pub fn best_untried(&mut self, position: &Position, tried: &[Cell]) -> Option<Untried> {
        let is_new = |cell: &Cell| tried.binary_search(cell).is_err();
        self.candidates.follow(position);
        self.moves.clear();
        match self.habit(position).copied() {
            Some(habit) => self.policy.chances(position, &self.candidates, &habit, &mut self.moves),
            None => self.weigh_by_appeal(position),
        }
        let (mut best, mut second) = (None, 0.0_f32);
        for &(cell, prior) in self.moves.iter().filter(|(cell, _)| is_new(cell)) {
            match best {
                Some((_, top)) if prior <= top => second = second.max(prior),
                _ => second = best.replace((cell, prior)).map_or(0.0, |(_, top)| top),
            }
        }
        let by_whim = self
            .habit(position)
            .map_or(0.0, |habit| habit.whim() / self.candidates.cells().len() as f32);
        let (cell, prior) = best.or_else(|| {
            let near =
                self.candidates.cells().iter().copied().filter(|&cell| position.is_open(cell));
            let mut rest = near.chain(position.game().open_cells()).filter(is_new);
            let safe = rest.clone().find(|&cell| !position.hands_over_win(cell));
            Some((safe.or_else(|| rest.next())?, by_whim))
        })?;
        Some(Untried { cell, prior: prior.max(by_whim), next_prior: second.max(by_whim) })
    }

    /// The priors of a player who searches. Only the warmer cells are looked at closely.
    fn weigh_by_appeal(&mut self, position: &Position) {
        let (has_habits, power) = (self.has_habits(), self.tuning().prior_power);
        let scores = || {
            self.candidates
                .scores(position.mover(), if has_habits { SPOILING } else { EVEN_SPOILING })
        };
        let top = scores().fold(0.0, f32::max);
        let cutoff = if self.candidates.cells().len() > NARROW { COLD * top } else { 0.0 };
        let block = block_due(position).map(|(cell, _)| cell);
        for (score, &cell) in
            scores().zip(self.candidates.cells()).filter(|&(score, _)| score > 0.0)
        {
            let bonus = OPENING_APPEAL * f32::from(position.opens_threat(cell))
                + BLOCKING_APPEAL * f32::from(block == Some(cell));
            if (score > cutoff || bonus > 0.0) && !position.hands_over_win(cell) {
                let appeal = if has_habits {
                    score + top * bonus + centrality(position, cell)
                } else {
                    appeal(position, cell)
                };
                self.moves.push((cell, appeal.powf(power)));
            }
        }
        let total: f32 = self.moves.iter().map(|(_, weight)| weight).sum();
        self.moves.iter_mut().for_each(|(_, weight)| *weight /= total);
    }
}
