//! Games of the search against itself, on varied rules, as positions to learn from. The numbers
//! are set by hand.

use rand::RngExt;
use rand::seq::IteratorRandom;

use crate::platform::Random;
use crate::rules::{Cell, Game, Placement, Rules};
use crate::search::alphabeta::patterns::network::Network;
use crate::search::alphabeta::patterns::{
    Estimate, LOGIT, MoveFeatures, PatternBoard, expected_share, features,
};
use crate::search::alphabeta::tactics::Tactic;
use crate::search::alphabeta::value::is_estimate;
use crate::search::alphabeta::{AlphaBeta, RootMove, Watcher};

/// How much of a position's target comes from how the game went on, and not from its own search.
const TD_LAMBDA: f32 = 0.6;
/// The share of the moves that are not the best, so that poor positions are met too.
const EXPLORING: f64 = 0.08;
/// Such a move is one of this many best.
const EXPLORED_MOVES: usize = 12;
/// An opening this uneven is dropped after one sample, this often.
const LOPSIDED: Estimate = 3 * LOGIT / 2;
const LOPSIDED_DROPPED: f64 = 0.8;
/// The chance that a decided game ends at each move.
const DECIDED_DROPPED: f64 = 0.4;
/// Below this, the best move is only the slowest loss, and teaches the priors nothing.
const LOST: Estimate = -4 * LOGIT;
const MOST_MOVES: usize = 40;
const FORCED_DEPTH: usize = 6;
const LONGEST_GAME: usize = 160;
const TABLE_BYTES: usize = 512 << 10;

/// Lists of a network's rows, packed together.
#[derive(Default)]
pub(crate) struct Groups {
    rows: Vec<u16>,
    sizes: Vec<u8>,
}

impl Groups {
    fn new(groups: &[Vec<usize>]) -> Self {
        let mut rows: Vec<_> = groups.iter().flatten().map(|&row| row as u16).collect();
        rows.shrink_to_fit();
        Self { rows, sizes: groups.iter().map(|group| group.len() as u8).collect() }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &[u16]> {
        let mut rows = &self.rows[..];
        self.sizes.iter().filter_map(move |&size| rows.split_off(..size.into()))
    }
}

pub(crate) struct Sample {
    pub slots: Groups,
    /// The mover's share of the game.
    pub target: f32,
    /// Each candidate's features, the best move's first.
    pub moves: Groups,
}

struct NodeLimit(u64);

impl Watcher for NodeLimit {
    fn poll(&mut self, nodes: u64) -> bool {
        self.0 = self.0.saturating_sub(nodes);
        self.0 > 0
    }

    fn deepened(&mut self, ratings: &[RootMove], depth: usize) -> bool {
        is_estimate(ratings[0].value) && (ratings.len() > 1 || depth < FORCED_DEPTH)
    }
}

/// Random rules, most often the usual ones, and a few random moves close together.
fn opening(placement: Placement, random: &mut Random) -> Game {
    let kind = random.random_range(0..100);
    let (width, height, connect) = match (placement, kind) {
        (Placement::Gravity, _) => (random.random_range(6..=14), random.random_range(5..=11), 4),
        (_, ..2) => (random.random_range(5..=8), random.random_range(5..=7), 4),
        _ => (random.random_range(12..=22), random.random_range(13..=22), 5),
    };
    let rules = Rules::new(width, height, connect).unwrap().with_placement(placement);
    let mut game = Game::new(match (placement, kind) {
        (Placement::Free, 50..65) => rules.with_exact(true),
        (Placement::Free, 65..) => rules.with_renju(true).unwrap(),
        _ => rules,
    });
    let spread = if placement == Placement::Gravity {
        width
    } else {
        random.random_range(3..=8).min(width).min(height)
    };
    let corner = [width, height].map(|side| random.random_range(0..=side.saturating_sub(spread)));
    for _ in 0..random.random_range(1..=7) {
        let [column, row] = corner.map(|start| start + random.random_range(0..spread));
        let _ = game.play(placement.move_to(Cell::new(column, row)));
    }
    game
}

pub(crate) fn play(
    placement: Placement,
    network: &'static Network,
    nodes: u64,
    random: &mut Random,
) -> Vec<Sample> {
    let mut game = opening(placement, random);
    let mut alpha_beta = AlphaBeta::new(game.rules(), network, random.random());
    // For each move: its sample, the search's share, and whether the move was the search's choice.
    let mut steps = Vec::new();
    while game.outcome().is_none() && game.ply() < LONGEST_GAME {
        alpha_beta.catch_up(&game, || true);
        alpha_beta.prepare(1, TABLE_BYTES..=TABLE_BYTES).expect("the table is small");
        let moves = alpha_beta.candidates().0;
        let tactic = alpha_beta.board().tactic();
        if let (Tactic::Block(_), [cell]) = (tactic, &moves[..]) {
            steps.push((None, None, true));
            game.play(placement.move_to(*cell)).unwrap();
            continue;
        }
        if tactic != Tactic::None || moves.is_empty() {
            break;
        }
        let ratings = alpha_beta.rate(&game, &moves, false, &mut NodeLimit(nodes));
        let value = ratings[0].value;
        let is_lopsided =
            steps.is_empty() && value.abs() > LOPSIDED && random.random_bool(LOPSIDED_DROPPED);
        // A won game goes on for a little, since the search meets many such positions.
        let is_over = !is_estimate(value) && random.random_bool(DECIDED_DROPPED);
        let is_exploring = random.random_bool(EXPLORING);
        steps.push((
            Some(sample(alpha_beta.board(), &ratings)),
            Some(expected_share(value)),
            !is_exploring && is_estimate(value),
        ));
        if is_lopsided || is_over {
            break;
        }
        let chosen = if is_exploring {
            ratings.iter().take(EXPLORED_MOVES).choose(random)
        } else {
            ratings.first()
        };
        game.play(placement.move_to(chosen.unwrap().pv[0])).unwrap();
    }
    let mut later: Option<f32> = game.is_full().then_some(0.5);
    let with_target = |(sample, own, follows): (Option<Sample>, Option<f32>, bool)| {
        let later_share = later.filter(|_| follows).map(|later| 1.0 - later);
        later = own
            .zip(later_share)
            .map(|(own, seen)| own + TD_LAMBDA * (seen - own))
            .or(own)
            .or(later_share);
        Some(Sample { target: later?, ..sample? })
    };
    steps.into_iter().rev().filter_map(with_target).collect()
}

fn sample(board: &mut PatternBoard, ratings: &[RootMove]) -> Sample {
    let move_features = MoveFeatures::new(board);
    let of_move = |rating: &RootMove| {
        let mut rows = Vec::new();
        move_features.for_each(board, rating.place, |row| rows.push(row));
        rows
    };
    let moves = ratings.iter().take(MOST_MOVES).filter(|_| ratings[0].value > LOST);
    let moves = Groups::new(&moves.map(of_move).collect::<Vec<_>>());
    Sample { slots: Groups::new(&features::slots(board)), target: 0.0, moves }
}
