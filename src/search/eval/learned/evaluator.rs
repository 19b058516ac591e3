use std::sync::Arc;

use super::accumulator::Accumulator;
use super::family::Family;
use super::head::Head;
use super::network::Network;
use super::opponent_model::OpponentModel;
use super::player_features::{self, PlayerType, Role};
use crate::platform::with_wide_vectors;
use crate::rules::{Cell, Game, Outcome, PlayerId, Replay, Rules};
use crate::search::eval::tree_evaluator::{Priors, TreeEvaluator};
use crate::search::limits::Limits;
use crate::search::position::Position;
use crate::search::vector::{dot, softmax};

/// Player types are learned from no more of the moves that are new to a search than this. Set by hand.
const MOST_OBSERVED: usize = 40;
/// The network sees little of a run that lacks more pieces than this. Set by hand.
pub(crate) const FARTHEST_RUN: usize = 15;
/// Against random movers, the heuristic replaces the network's priors until a run is within this
/// many turns. Set by hand.
const CLOSE_RUN: usize = 2;
/// Against random movers who all lack more turns than this, the move is chosen early. Set by hand.
const DISTANT_RUN: usize = 4;
/// Two who search keep a lead more often than the players in training did. From the `calibration`
/// example.
const CALIBRATION_FOR_TWO: f32 = 2.0;

/// The network with its incremental state, and a model of each opponent.
#[derive(Clone)]
pub(crate) struct LearnedEvaluator {
    pub accumulator: Accumulator,
    /// By player.
    pub player_types: Vec<PlayerType>,
    opponent_models: Vec<OpponentModel>,
    head: Head,
    features: Vec<usize>,
}

impl LearnedEvaluator {
    /// It expects all players to search.
    pub fn new(root: &Position, network: Arc<Network>) -> Self {
        let mut evaluator = Self::unready(root, network);
        evaluator.accumulator.catch_up(root, || true);
        evaluator
    }

    pub fn built_in(root: &Position) -> Self {
        Self::new(root, Family::of(root.rules()).built_in())
    }

    fn unready(position: &Position, network: Arc<Network>) -> Self {
        let players = position.rules().players();
        Self {
            accumulator: Accumulator::new(position, network),
            player_types: vec![PlayerType::Searching; players],
            opponent_models: vec![OpponentModel::default(); players],
            head: Head::default(),
            features: Vec::new(),
        }
    }

    /// Takes the position and the evaluator in `kept` to a game, and learns the rivals' player
    /// types on the way.
    pub fn start<'a>(
        kept: &'a mut Option<Self>,
        position: &mut Position,
        game: &Game,
        limits: &Limits,
        mut has_time: impl FnMut() -> bool,
    ) -> &'a mut Self {
        kept.take_if(|kept| kept.accumulator.origin != game.origin());
        if position.game().origin() != game.origin() {
            *position = Position::at_start_of(game);
        }
        let new = || Self::unready(position, Family::of(game.rules()).built_in());
        let evaluator = kept.get_or_insert_with(new);
        let mut seen = position.ply();
        if !game.history().starts_with(position.history()) {
            evaluator.opponent_models.fill(OpponentModel::default());
            seen = 0;
        }
        let (old, recent) =
            game.history().split_at(seen.max(game.ply().saturating_sub(MOST_OBSERVED)));
        position.replay(old);
        evaluator.accumulator.catch_up(position, &mut has_time);
        for &cell in recent {
            if position.mover() != game.turn() && limits.has_opponent_model && has_time() {
                evaluator.accumulator.catch_up(position, &mut has_time);
                evaluator.observe(position, cell);
            }
            position.play(cell);
        }
        evaluator.accumulator.catch_up(position, has_time);
        evaluator.player_types =
            evaluator.opponent_models.iter().map(|model| model.player_type(game.rules())).collect();
        evaluator.player_types[game.turn().index()] = PlayerType::Searching;
        if !limits.has_opponent_model {
            evaluator.player_types.fill(PlayerType::Searching);
        }
        evaluator
    }

    /// The strongest type among the mover's rivals.
    pub fn rivals(&self, position: &Position) -> PlayerType {
        let rivals = position.rules().players_from(position.mover()).skip(1);
        rivals.map(|rival| self.player_types[rival.index()]).min().unwrap_or_default()
    }

    /// Each player's share of an unfinished game, whatever their types seem to be.
    pub fn shares_among_searchers(&mut self, position: &mut Position) -> Vec<f32> {
        let mut shares = vec![0.0; position.rules().players()];
        self.player_types.fill(PlayerType::Searching);
        self.evaluate(position, &mut shares);
        shares
    }

    /// Notes the move that is about to be played.
    fn observe(&mut self, position: &Position, cell: Cell) {
        let (mover, mut priors) = (position.mover().index(), Priors::default());
        if position.forced_moves().contains(&cell) {
            self.opponent_models[mover].has_blocked = true;
            return;
        }
        let mut model = self.opponent_models[mover];
        model.note(position.game().legal_moves().len(), |player_type| {
            self.player_types[mover] = player_type;
            priors.0.clear();
            self.priors(position, &mut priors);
            priors.of(cell)
        });
        (self.opponent_models[mover], self.player_types[mover]) =
            (model, model.player_type(position.rules()));
    }

    /// Whether all the mover's rivals move at random.
    fn are_rivals_random(&self, position: &Position) -> bool {
        self.rivals(position) == PlayerType::RandomMover
            && !self.is_modelled(position.mover())
            && !position.rules().is_misere()
    }

    fn is_unopposed(&self, position: &Position) -> bool {
        self.are_rivals_random(position)
            && !self.opponent_models.iter().any(|model| model.has_blocked)
    }

    /// Whether runs are so far off, or rivals so careless, that the most promising move is as good
    /// as any.
    fn is_a_race(&self, position: &Position) -> bool {
        let rules = position.rules();
        let most = if self.are_rivals_random(position) {
            CLOSE_RUN * rules.stones()
        } else {
            FARTHEST_RUN
        };
        // The tree expects every block, and would never try a threat that only a block can stop.
        let is_unopposed = self.is_unopposed(position);
        let mut players =
            rules.player_ids().filter(|&player| !is_unopposed || player != position.mover());
        players.all(|player| position.pieces_needed(player).is_some_and(|pieces| pieces > most))
    }

    fn run(&mut self, position: &Position) {
        self.accumulator.follow(position);
        with_wide_vectors(
            #[inline(always)]
            || self.run_head(position),
        );
    }

    #[inline(always)]
    fn run_head(&mut self, position: &Position) {
        let (weights, players) = (&self.accumulator.network.head, position.rules().players());
        let mut player = position.mover();
        self.head.clear();
        for wait in 0..players {
            self.features.clear();
            player_features::for_each_feature(
                position,
                player,
                self.player_types[player.index()],
                |feature| self.features.push(feature),
            );
            self.head.add_player(
                weights,
                Role::of(position, wait),
                players,
                self.accumulator.sum(player),
                &self.features,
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
        let unblocked = position.has_forbidden_block().then(|| Outcome::Won(position.next_mover()));
        if let Some(outcome) = position.game().outcome().or(unblocked) {
            rules
                .player_ids()
                .zip(shares)
                .for_each(|(player, share)| *share = outcome.share(player, rules));
        } else {
            self.run(position);
            shares.iter_mut().zip(self.head.shares()).for_each(|(own, share)| *own = share);
            shares.rotate_right(position.mover().index());
        }
        position.rewind(start);
    }

    fn priors(&mut self, position: &Position, priors: &mut Priors) {
        if self.is_a_race(position) {
            priors.fill_from_heuristic(position);
            priors.0.truncate(1);
            return priors.normalize();
        }
        let player_type = self.player_types[position.mover().index()];
        self.run(position);
        if position.game().squares().next().is_some() {
            self.accumulator.candidates(position, |cell| priors.0.push((cell, 0.0)));
        }
        if priors.0.is_empty() {
            return priors.fill_from_heuristic(position);
        } else if player_type != PlayerType::RandomMover {
            with_wide_vectors(
                #[inline(always)]
                || {
                    let query = self.head.query(&self.accumulator.network.head);
                    for (cell, logit) in &mut priors.0 {
                        *logit =
                            dot(&query, &self.accumulator.movers_hidden_vector(position, *cell));
                    }
                },
            );
        }
        softmax(&mut priors.0, |(_, logit)| logit);
    }

    fn is_modelled(&self, player: PlayerId) -> bool {
        self.player_types[player.index()] != PlayerType::Searching
    }

    fn expect_errors_of(&mut self, player: PlayerId) {
        if !self.is_modelled(player) {
            self.player_types[player.index()] = PlayerType::EarlyBlocker;
        }
    }

    fn wants_early_choice(&self, position: &Position) -> bool {
        let rules = position.rules();
        let is_distant = |pieces| pieces > DISTANT_RUN * rules.stones();
        let mut rivals = rules.players_from(position.mover()).skip(1);
        self.is_unopposed(position)
            && rivals.all(|rival| position.pieces_needed(rival).is_some_and(is_distant))
    }

    fn calibration_power(&self, rules: Rules) -> f32 {
        if rules.players() == 2 && rules.stones() == 1 { CALIBRATION_FOR_TWO } else { 1.0 }
    }

    fn fork(&mut self) -> Option<Box<dyn TreeEvaluator>> {
        Some(Box::new(self.clone()))
    }
}
