//! Iterative deepening at the root.

use super::search::{Search, SearchWindow};
use super::tuning::{
    ASPIRATION, ASPIRATION_DEPTH, ASPIRATION_GROWTH, ROOT_REDUCTION, WIDEST_ASPIRATION,
};
use super::value::{Value, is_estimate, is_proven_loss, proven_end};
use crate::rules::Cell;
use crate::search::alphabeta::patterns::{CellIndex, MOST_ESTIMATED};

/// A move of the root's. The list that holds it is best first.
#[derive(Clone, Debug)]
pub(crate) struct RootMove {
    /// The principal variation, starting with the move. A proven value holds all along it.
    pub pv: Vec<Cell>,
    /// Only an upper bound, unless it is the best or every move is being scored.
    pub value: Value,
    pub nodes: u64,
    pub place: CellIndex,
    /// How far its prior is below the best one.
    pub(super) gap: i32,
}

impl RootMove {
    pub fn is_lost(&self) -> bool {
        is_proven_loss(self.value)
    }
}

impl Search<'_> {
    /// One iteration over the moves. If it is stopped, the ratings still hold.
    pub fn deepen(&mut self, ratings: &mut [RootMove], depth: f32, every_move: bool) {
        for rank in 0..ratings.len() {
            let (best, start, rating) = (ratings[0].value, self.nodes, &mut ratings[rank]);
            if rating.is_lost() && !is_proven_loss(best) && !every_move {
                continue;
            }
            // Which loss is slowest takes exact values to tell.
            let is_pv_node = rank == 0 || every_move || is_proven_loss(best);
            let value = if is_pv_node {
                self.aspiration_search(rating, depth - 1.0)
            } else {
                let reduction = ROOT_REDUCTION * self.reduction(depth, rank, rating.gap);
                self.try_with_reduction(
                    rating.place,
                    SearchWindow { alpha: best, ..SearchWindow::ALL },
                    depth - 1.0,
                    reduction,
                    0,
                )
            };
            rating.nodes += self.nodes - start;
            if self.is_stopped {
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
                let rules = self.worker.board.rules;
                rating.pv.extend(self.worker.pvs[1].iter().map(|&place| rules.cell(place)));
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
        } else if self.is_stopped && ratings[0].value < 0 && !is_estimate(ratings[0].value) {
            // The favourite has just been refuted, so any move that has not is a better try.
            let unrefuted = ratings.iter().position(|rating| is_estimate(rating.value));
            ratings[..=unrefuted.unwrap_or(0)].rotate_right(1);
        }
    }

    /// Starts with an aspiration window round the last value, which is cheaper than the widest.
    fn aspiration_search(&mut self, rating: &RootMove, depth: f32) -> Value {
        let (mut guess, mut margin) = (rating.value, ASPIRATION);
        loop {
            let is_steady =
                depth >= ASPIRATION_DEPTH && is_estimate(guess) && margin < WIDEST_ASPIRATION;
            let window = if is_steady {
                SearchWindow { alpha: guess - margin, beta: guess + margin }
            } else {
                SearchWindow::ALL
            };
            guess = self.try_move(rating.place, window, depth, 0);
            if self.is_stopped || (window.alpha < guess && guess < window.beta) {
                return guess;
            }
            margin *= ASPIRATION_GROWTH;
        }
    }
}
