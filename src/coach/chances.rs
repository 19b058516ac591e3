//! Each player's expected share between players of ordinary strength, who are about level 6.

use std::sync::Arc;

use super::Coach;
use crate::rules::{Game, Replay};
use crate::search::Limits;
use crate::search::eval::LearnedEvaluator;
use crate::search::limits::Budget;
use crate::search::method::Method;
use crate::search::position::Position;
use crate::search::tree::{self, Mcts, Tree};

/// With more, the tree would see wins that such players miss.
const SIMULATIONS: u64 = 40;
/// The terms of the power to which `calibrated` raises the mean shares. Fitted to games between copies
/// of level 6 on seven boards.
const POWER_BY_WIDTH: f32 = 2.7;
const LEAST_POWER: f32 = 0.35;
const POWER_BY_LEAD: f32 = 0.1;
/// For a whole game, as an [`Assessor`](super::assessment::Assessor) counts it.
const WORK: u64 = 4_000_000;
/// Copying this many bytes of a game takes one unit of work.
const BYTES_PER_WORK: usize = 1000;

/// The mean result of a short tree search, whose simulations try the likely errors as well as the
/// best moves.
#[derive(Default)]
pub(super) struct Forecaster {
    position: Position,
    evaluator: Option<LearnedEvaluator>,
}

impl Forecaster {
    pub fn chances(&mut self, game: &Game) -> Vec<f32> {
        self.chances_with(SIMULATIONS, game)
    }

    fn chances_with(&mut self, simulations: u64, game: &Game) -> Vec<f32> {
        let rules = game.rules();
        if let Some(outcome) = game.outcome() {
            return rules.player_ids().map(|player| outcome.share(player, rules)).collect();
        }
        let Self { position, evaluator } = self;
        let limits = Limits::new().without_opponent_model();
        let evaluator = LearnedEvaluator::start(evaluator, position, game, &limits, || true);
        let mut tree = Tree::new(Arc::new(game.clone()));
        let mcts = Mcts::new(&mut tree, position, evaluator, Budget::start(&limits, game));
        calibrated(tree::mean_shares(mcts, simulations), rules.width())
    }

    /// After each number of moves from 0. A game too long for the work has none at its start.
    pub fn course(&mut self, coach: &Coach, game: &Game) -> Vec<Option<Vec<f32>>> {
        let (plies, work) = (game.ply(), coach.scaled(WORK));
        let node = Method::Network.node_cost(game);
        let copy = ((game.rules().area() + size_of_val(game.history())) / BYTES_PER_WORK) as u64;
        let simulations = (work / (node * (plies as u64 + 1))).clamp(1, SIMULATIONS);
        let first = plies.saturating_sub((work / (simulations * node + copy)) as usize);
        let (mut course, mut board) = (vec![None; plies + 1], game.at_ply(first));
        for (ply, chances) in course.iter_mut().enumerate().skip(first) {
            if coach.stop.is_stopped() {
                break;
            }
            *chances = Some(self.chances_with(simulations, &board));
            game.history().get(ply).inspect(|&&cell| Replay::play(&mut board, cell));
        }
        course
    }
}

/// The network learned from stronger players. Ordinary ones keep a large lead, but seldom a small one,
/// and less often the more moves they have to go wrong with.
fn calibrated(shares: Vec<f32>, width: usize) -> Vec<f32> {
    let mut ranked = shares.clone();
    ranked.sort_by(|a, b| b.total_cmp(a));
    let lead = POWER_BY_LEAD * (ranked[0] / ranked[1]).ln();
    let power = ((POWER_BY_WIDTH / width as f32).max(LEAST_POWER) + lead).min(1.0);
    let weights = shares.into_iter().map(|share| share.max(0.0).powf(power));
    let total: f32 = weights.clone().sum();
    weights.map(|weight| weight / total).collect()
}
