//! Iterative deepening at the root.

use super::search::{Search, SearchWindow};
use super::tuning::{
    ASPIRATION, ASPIRATION_DEPTH, ASPIRATION_GROWTH, ROOT_REDUCTION, WIDEST_ASPIRATION,
};
use super::value::{Eval, is_estimate, is_proven_loss, proven_end};
use crate::rules::Cell;
use crate::search::alphabeta::patterns::{CellIndex, MOST_ESTIMATED, MoveFeatures, PatternBoard};

/// A move of the root's. The list that holds it is best first.
#[derive(Clone, Debug)]
pub(crate) struct RootMove {
    /// The principal variation, starting with the move. A proven value holds all along it.
    pub pv: Vec<Cell>,
    /// Only an upper bound, unless it is the best or every move is being scored.
    pub value: Eval,
    pub nodes: u64,
    pub place: CellIndex,
    /// How far its prior is below the best one.
    gap: i32,
}

impl RootMove {
    pub fn is_lost(&self) -> bool {
        is_proven_loss(self.value)
    }
}

/// Until they are searched, moves stand in the order of their priors.
pub(super) fn first_ratings(board: &mut PatternBoard, moves: &[Cell]) -> Vec<RootMove> {
    let (features, value) = (MoveFeatures::new(board), board.estimate());
    let rating = |&cell: &Cell| {
        let place = board.rules.index(cell);
        RootMove { pv: vec![cell], value, nodes: 0, place, gap: -board.prior(place, &features) }
    };
    let mut ratings: Vec<_> = moves.iter().map(rating).collect();
    ratings.sort_by_key(|rating| rating.gap);
    let least = ratings.first().map_or(0, |best| best.gap);
    ratings.iter_mut().for_each(|rating| rating.gap -= least);
    ratings
}

/// One iteration over the moves. If it is stopped, the ratings still hold.
pub(super) fn deepen(search: &mut Search, ratings: &mut [RootMove], depth: f32, every_move: bool) {
    for rank in 0..ratings.len() {
        let (best, start, rating) = (ratings[0].value, search.nodes, &mut ratings[rank]);
        if rating.is_lost() && !is_proven_loss(best) && !every_move {
            continue;
        }
        // Which loss is slowest takes exact values to tell.
        let is_pv_node = rank == 0 || every_move || is_proven_loss(best);
        let value = if is_pv_node {
            aspiration_search(search, rating, depth - 1.0)
        } else {
            let reduction = ROOT_REDUCTION * search.reduction(depth, rank, rating.gap);
            search.try_with_reduction(
                rating.place,
                SearchWindow { alpha: best, ..SearchWindow::ALL },
                depth - 1.0,
                reduction,
                0,
            )
        };
        rating.nodes += search.nodes - start;
        if search.is_stopped {
            break;
        }
        let is_exact = is_pv_node || value > best;
        let before = rating.value;
        rating.value = match rating.value {
            // A later search may miss a proof, but doesn't undo it.
            old if proven_end(old).is_some() && old.abs() >= value.abs() => old,
            _ if is_exact || is_estimate(value) || value < 0 => value,
            _ => value.min(MOST_ESTIMATED),
        };
        if is_exact && rating.value == value {
            rating.pv.truncate(1);
            let rules = search.worker.board.rules;
            rating.pv.extend(search.worker.pvs[1].iter().map(|&place| rules.cell(place)));
        } else if rating.value != before && proven_end(rating.value).is_some() {
            // The variation of an earlier iteration is not the one that proves this.
            rating.pv.truncate(1);
        }
        if rank > 0 && rating.value > best && is_exact {
            ratings[..=rank].rotate_right(1);
        }
    }
    if every_move {
        ratings.sort_by_key(|rating| (rating.nodes == 0, -rating.value));
    } else if search.is_stopped && ratings[0].value < 0 && !is_estimate(ratings[0].value) {
        // The favourite has just been refuted, so any move that has not is a better try.
        let unrefuted = ratings.iter().position(|rating| is_estimate(rating.value));
        ratings[..=unrefuted.unwrap_or(0)].rotate_right(1);
    }
}

/// Starts with an aspiration window round the last value, which is cheaper than the widest.
fn aspiration_search(search: &mut Search, rating: &RootMove, depth: f32) -> Eval {
    let (mut guess, mut margin) = (rating.value, ASPIRATION);
    loop {
        let is_steady =
            depth >= ASPIRATION_DEPTH && is_estimate(guess) && margin < WIDEST_ASPIRATION;
        let window = if is_steady {
            SearchWindow { alpha: guess - margin, beta: guess + margin }
        } else {
            SearchWindow::ALL
        };
        guess = search.try_move(rating.place, window, depth, 0);
        if search.is_stopped || (window.alpha < guess && guess < window.beta) {
            return guess;
        }
        margin *= ASPIRATION_GROWTH;
    }
}
