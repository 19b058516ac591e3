//! How a player with a given behaviour is expected to choose a move.

use rand::RngExt;

use super::behaviour::{Behaviour, RolloutWeights, STYLES};
use super::candidate_scores::CandidateScores;
use crate::platform::Random;
use crate::rules::Cell;
use crate::search::position::{Position, block_due};

/// For each sharpness, the part of the top score at which a cell's chance is a fiftieth of the
/// best's. Cells below it are left to noise.
const CUTOFFS: [f32; 6] = [0.02, 0.14, 0.38, 0.61, 0.78, 0.88];

/// Holds only scratch space.
#[derive(Clone, Default)]
pub(crate) struct Policy {
    scores: Vec<f32>,
    favourites: Vec<(Cell, f32)>,
}

impl Policy {
    /// A move for a rollout. `candidates` may be out of date.
    pub fn sample(
        &mut self,
        position: &Position,
        candidates: &mut CandidateScores,
        behaviour: &Behaviour,
        random: &mut Random,
    ) -> Option<Cell> {
        if let Some((win, _)) = position.winning_move() {
            return Some(win);
        }
        if let Some((block, urgency)) = block_due(position)
            && random.random::<f32>() < behaviour.blocks(urgency)
        {
            return Some(block);
        }
        candidates.follow(position);
        let style = &STYLES[behaviour.style];
        if random.random::<f32>() < style.noise {
            let cell = candidates.cells()[random.random_range(0..candidates.cells().len())];
            if position.is_open(cell) && (behaviour.is_random() || !position.hands_over_win(cell)) {
                return Some(cell);
            }
        }
        let mut left = self.find_favourites(
            position,
            candidates,
            style,
            random.random::<f32>() < behaviour.opens,
        ) * random.random::<f32>();
        let drawn = self.favourites.iter().find(|(_, weight)| {
            left -= weight;
            left <= 0.0
        });
        drawn.or(self.favourites.last()).map(|&(cell, _)| cell).or_else(|| any_move(position))
    }

    /// Lists the likely moves of a player with no win at hand, with their chances.
    pub fn chances(
        &mut self,
        position: &Position,
        candidates: &CandidateScores,
        behaviour: &Behaviour,
        moves: &mut Vec<(Cell, f32)>,
    ) {
        let style = &STYLES[behaviour.style];
        let block = block_due(position).map(|(cell, urgency)| (cell, behaviour.blocks(urgency)));
        let quiet = 1.0 - block.map_or(0.0, |(_, chance)| chance);
        let total = self.find_favourites(position, candidates, style, behaviour.opens > 0.5);
        let favourites =
            self.favourites.iter().filter(|(cell, _)| block.is_none_or(|block| block.0 != *cell));
        moves.extend(block);
        moves.extend(
            favourites.map(|&(cell, weight)| (cell, quiet * (1.0 - style.noise) * weight / total)),
        );
        let noise = style.noise / candidates.cells().len() as f32;
        let open = candidates.cells().iter().filter(|&&cell| position.is_open(cell));
        moves.extend(open.filter(|_| behaviour.is_random()).map(|&cell| (cell, noise)));
    }

    /// The chance that a player of this style makes this quiet move.
    pub fn chance_of(
        &mut self,
        position: &Position,
        candidates: &CandidateScores,
        style: usize,
        cell: Cell,
    ) -> f32 {
        let style = &STYLES[style];
        let total = self.find_favourites(position, candidates, style, true);
        let weight = self
            .favourites
            .iter()
            .find(|favourite| favourite.0 == cell)
            .map_or(0.0, |f| f.1 / total);
        (1.0 - style.noise) * weight + style.noise / candidates.cells().len() as f32
    }

    /// Whether the most obvious move would open somebody's winning cell.
    pub fn is_tempted_to_open(
        &mut self,
        position: &Position,
        candidates: &CandidateScores,
    ) -> bool {
        self.find_favourites(position, candidates, &STYLES[0], true);
        self.favourites.iter().any(|&(cell, weight)| weight == 1.0 && position.opens_threat(cell))
    }

    /// Finds the cells near the top score that the player dares to play, and returns their weight.
    fn find_favourites(
        &mut self,
        position: &Position,
        candidates: &CandidateScores,
        style: &RolloutWeights,
        opens: bool,
    ) -> f32 {
        self.scores.clear();
        self.scores.extend(candidates.scores(position.mover(), style.defence));
        let is_shunned =
            |cell| position.opens_threat(cell) && (!opens || position.hands_over_win(cell));
        self.favourites.clear();
        loop {
            // Positive floats sort as their bits do, and a maximum of integers is vectorised.
            let top = self.scores.iter().map(|score| score.to_bits() as i32).max().unwrap_or(0);
            if top <= 0 {
                return 0.0;
            }
            let top = f32::from_bits(top as u32);
            let (cutoff, mut total, mut top_stands) =
                (top * CUTOFFS[style.sharpness as usize], 0.0, false);
            for (score, &cell) in self
                .scores
                .iter_mut()
                .zip(candidates.cells())
                .filter(|(score, _)| **score >= cutoff)
            {
                if is_shunned(cell) {
                    *score = 0.0;
                } else {
                    let weight =
                        (0..style.sharpness).fold(*score / top, |weight, _| weight * weight);
                    self.favourites.push((cell, weight));
                    total += weight;
                    top_stands |= *score == top;
                }
            }
            if top_stands {
                return total;
            }
            self.favourites.clear();
        }
    }
}

/// A move for when no candidate will do.
fn any_move(position: &Position) -> Option<Cell> {
    let mut legal = position.game().open_cells();
    legal.clone().find(|&cell| !position.hands_over_win(cell)).or_else(|| legal.next())
}
