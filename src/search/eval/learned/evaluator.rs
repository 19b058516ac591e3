use std::sync::Arc;

use super::family::Family;
use super::head::{Head, softmax};
use super::network::Network;
use super::observer::Record;
use super::seat::{self, Role, Style};
use super::survey::Survey;
use crate::platform::with_wide_vectors;
use crate::rules::{Cell, Game, PlayerId, Replay, Rules};
use crate::search::eval::tree_evaluator::{Priors, TreeEvaluator};
use crate::search::limits::Limits;
use crate::search::position::Position;
use crate::search::vector::dot;

/// Styles are learned from no more of the moves that are new to a search than this. Set by hand.
const MOST_OBSERVED: usize = 40;
/// The network sees little of a run that lacks more pieces than this. Set by hand.
const FARTHEST_RUN: usize = 15;
/// Among players who move at random, it isn't needed until one lacks only this many turns. Set by hand.
const CLOSE_RUN: usize = 2;
/// Nor are the estimates of a long search, while they all lack more turns than this. Set by hand.
const DISTANT_RUN: usize = 4;
/// Two who search keep a lead more often than the players in training did. From the `calibration` example.
const SHARPNESS_FOR_TWO: f32 = 1.5;

/// The network, as the tree sees it.
#[derive(Clone)]
pub(crate) struct LearnedEvaluator {
    pub survey: Survey,
    /// By player.
    pub styles: Vec<Style>,
    records: Vec<Record>,
    head: Head,
    rows: Vec<usize>,
}

impl LearnedEvaluator {
    /// It expects all players to search.
    pub fn new(root: &Position, network: Arc<Network>) -> Self {
        let mut evaluator = Self::unready(root, network);
        evaluator.survey.catch_up(root, || true);
        evaluator
    }

    pub fn built_in(root: &Position) -> Self {
        Self::new(root, Family::of(root.rules()).built_in())
    }

    fn unready(position: &Position, network: Arc<Network>) -> Self {
        let players = position.rules().players();
        Self {
            survey: Survey::new(position, network),
            styles: vec![Style::Searching; players],
            records: vec![Record::default(); players],
            head: Head::default(),
            rows: Vec::new(),
        }
    }

    /// Takes the position and the evaluator in `slot` to a game, and learns the rivals' styles on the way.
    pub fn start<'a>(
        slot: &'a mut Option<Self>,
        position: &mut Position,
        game: &Game,
        limits: &Limits,
        mut has_time: impl FnMut() -> bool,
    ) -> &'a mut Self {
        slot.take_if(|kept| kept.survey.origin != game.origin());
        if position.game().origin() != game.origin() {
            *position = Position::at_start_of(game);
        }
        let new = || Self::unready(position, Family::of(game.rules()).built_in());
        let evaluator = slot.get_or_insert_with(new);
        let mut seen = position.ply();
        if !game.history().starts_with(position.history()) {
            evaluator.records.fill(Record::default());
            seen = 0;
        }
        let (old, recent) =
            game.history().split_at(seen.max(game.ply().saturating_sub(MOST_OBSERVED)));
        position.replay(old);
        evaluator.survey.catch_up(position, &mut has_time);
        for &cell in recent {
            if position.mover() != game.turn() && !limits.is_study && has_time() {
                evaluator.survey.catch_up(position, &mut has_time);
                evaluator.observe(position, cell);
            }
            position.play(cell);
        }
        evaluator.survey.catch_up(position, has_time);
        evaluator.styles =
            evaluator.records.iter().map(|record| record.style(game.rules())).collect();
        evaluator.styles[game.turn().index()] = Style::Searching;
        if limits.every_move || limits.is_study {
            evaluator.styles.fill(Style::Searching);
        }
        evaluator
    }

    /// Notes the move that is about to be played.
    fn observe(&mut self, position: &Position, cell: Cell) {
        let (mover, mut priors) = (position.mover().index(), Priors::default());
        if position.forced_moves().contains(&cell) {
            self.records[mover].has_blocked = true;
            return;
        }
        let mut record = self.records[mover];
        record.note(position.game().legal_moves().len(), |style| {
            self.styles[mover] = style;
            priors.0.clear();
            self.priors(position, &mut priors);
            priors.of(cell)
        });
        (self.records[mover], self.styles[mover]) = (record, record.style(position.rules()));
    }

    /// Whether all the mover's rivals move at random.
    fn has_no_rival(&self, position: &Position) -> bool {
        let with_aim = self.styles.iter().filter(|&&style| style != Style::Aimless).count();
        with_aim == 1 && !self.goes_by_habit(position.mover()) && !position.rules().is_misere()
    }

    fn is_unopposed(&self, position: &Position) -> bool {
        self.has_no_rival(position) && !self.records.iter().any(|record| record.has_blocked)
    }

    /// Whether runs are so far off, or rivals so careless, that the most promising move is as good as any.
    fn is_a_race(&self, position: &Position) -> bool {
        let rules = position.rules();
        let most =
            if self.has_no_rival(position) { CLOSE_RUN * rules.stones() } else { FARTHEST_RUN };
        // The tree expects every block, and would never try a threat that only a block can stop.
        let is_unopposed = self.is_unopposed(position);
        let mut players =
            rules.player_ids().filter(|&player| !is_unopposed || player != position.mover());
        players.all(|player| position.pieces_needed(player).is_some_and(|pieces| pieces > most))
    }

    fn run(&mut self, position: &Position) {
        self.survey.follow(position);
        with_wide_vectors(
            #[inline(always)]
            || self.run_head(position),
        );
    }

    #[inline(always)]
    fn run_head(&mut self, position: &Position) {
        let (weights, players) = (&self.survey.network.head, position.rules().players());
        let mut player = position.mover();
        self.head.clear();
        for wait in 0..players {
            self.rows.clear();
            seat::for_each_row(position, player, self.styles[player.index()], |row| {
                self.rows.push(row)
            });
            self.head.seat(
                weights,
                Role::of(position, wait),
                players,
                self.survey.sum(player),
                &self.rows,
            );
            player = position.game().turn_order().after(player);
        }
        self.head.run(weights);
    }
}

impl TreeEvaluator for LearnedEvaluator {
    /// The network knows only quiet positions, so wins and blocks are played first.
    fn evaluate(&mut self, position: &mut Position, shares: &mut [f32]) {
        let (rules, start) = (position.rules(), position.ply());
        while let Some(cell) = position.game().to_move().and_then(|_| position.forced_move()) {
            position.play(cell);
        }
        if let Some(outcome) = position.game().outcome() {
            rules
                .player_ids()
                .zip(shares)
                .for_each(|(player, share)| *share = outcome.share(player, rules));
        } else {
            self.run(position);
            shares.iter_mut().zip(self.head.shares()).for_each(|(slot, share)| *slot = share);
            shares.rotate_right(position.mover().index());
        }
        position.rewind(start);
    }

    fn priors(&mut self, position: &Position, priors: &mut Priors) {
        if self.is_a_race(position) {
            priors.go_by_promise(position);
            priors.0.truncate(1);
            return priors.normalize();
        }
        let style = self.styles[position.mover().index()];
        self.run(position);
        if position.game().squares().next().is_some() {
            self.survey.candidates(position, |cell| priors.0.push((cell, 0.0)));
        }
        if priors.0.is_empty() {
            return priors.go_by_promise(position);
        } else if style != Style::Aimless {
            with_wide_vectors(
                #[inline(always)]
                || {
                    let aim = self.head.aim(&self.survey.network.head);
                    for (cell, logit) in &mut priors.0 {
                        *logit = dot(&aim, &self.survey.movers_view(position, *cell));
                    }
                },
            );
        }
        softmax(&mut priors.0, |(_, logit)| logit);
    }

    fn goes_by_habit(&self, player: PlayerId) -> bool {
        self.styles[player.index()] != Style::Searching
    }

    fn is_walkover(&self, position: &Position) -> bool {
        let rules = position.rules();
        let is_distant = |pieces| pieces > DISTANT_RUN * rules.stones();
        let mut rivals = rules.player_ids().filter(|&player| player != position.mover());
        self.is_unopposed(position)
            && rivals.all(|rival| position.pieces_needed(rival).is_some_and(is_distant))
    }

    fn sharpness(&self, rules: Rules) -> f32 {
        if rules.players() == 2 && rules.stones() == 1 { SHARPNESS_FOR_TWO } else { 1.0 }
    }

    fn fork(&mut self) -> Option<Box<dyn TreeEvaluator>> {
        Some(Box::new(self.clone()))
    }
}
