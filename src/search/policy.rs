//! How a player with a given habit is expected to choose a move.

use rand::RngExt;

use super::duty::duty;
use super::habits::Habit;
use super::heat::Heat;
use super::{Position, Random};
use crate::rules::Cell;

/// How a player ranks quiet moves.
pub(super) struct Taste {
    /// What others' windows count for, beside the player's own.
    defence: f32,
    /// A cell's chance is its share of the top score, squared this many times.
    sharpness: u32,
    /// The chance of a move at random.
    pub whim: f32,
}

const fn taste(defence: f32, sharpness: u32, whim: f32) -> Taste {
    Taste { defence, sharpness, whim }
}

/// From attackers to spoilers, and from the steady to the random. The first is the default.
pub(super) const TASTES: [Taste; 13] = [
    taste(0.6, 2, 0.05),
    taste(0.6, 3, 0.05),
    taste(0.6, 5, 0.03),
    taste(1.0, 2, 0.05),
    taste(1.0, 3, 0.05),
    taste(1.0, 5, 0.03),
    taste(0.3, 2, 0.05),
    taste(0.3, 3, 0.05),
    taste(0.3, 5, 0.03),
    taste(0.1, 2, 0.05),
    taste(0.1, 4, 0.05),
    taste(0.6, 2, 0.5),
    taste(0.6, 1, 0.97),
];

/// The taste that the hero has in playouts among several rivals.
pub(super) const BUILDER: usize = 9;

/// Cells with less than this chance beside the best are left to whim. One for each sharpness.
const CUTOFFS: [f32; 6] = [0.02, 0.14, 0.38, 0.61, 0.78, 0.88];

/// Holds only scratch space.
#[derive(Clone, Default)]
pub(super) struct Policy {
    scores: Vec<f32>,
    favourites: Vec<(Cell, f32)>,
}

impl Policy {
    /// A move for a playout. `heat` may be out of date.
    pub fn sample(
        &mut self,
        position: &Position,
        heat: &mut Heat,
        habit: &Habit,
        random: &mut Random,
    ) -> Option<Cell> {
        if let Some(win) = position.winning_cell(position.mover()) {
            return Some(win);
        }
        if let Some((block, duty)) = duty(position)
            && random.random::<f32>() < habit.blocks(duty)
        {
            return Some(block);
        }
        heat.follow(position);
        let taste = &TASTES[habit.taste];
        if random.random::<f32>() < taste.whim {
            let cell = heat.cells()[random.random_range(0..heat.cells().len())];
            if position.is_open(cell) && (habit.is_aimless() || !position.hands_over_win(cell)) {
                return Some(cell);
            }
        }
        let mut left =
            self.find_favourites(position, heat, taste, random.random::<f32>() < habit.opens)
                * random.random::<f32>();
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
        heat: &Heat,
        habit: &Habit,
        moves: &mut Vec<(Cell, f32)>,
    ) {
        let taste = &TASTES[habit.taste];
        let block = duty(position).map(|(cell, duty)| (cell, habit.blocks(duty)));
        let quiet = 1.0 - block.map_or(0.0, |(_, chance)| chance);
        let total = self.find_favourites(position, heat, taste, habit.opens > 0.5);
        let favourites =
            self.favourites.iter().filter(|(cell, _)| block.is_none_or(|block| block.0 != *cell));
        moves.extend(block);
        moves.extend(
            favourites.map(|&(cell, weight)| (cell, quiet * (1.0 - taste.whim) * weight / total)),
        );
    }

    /// The chance that a player of this taste makes this quiet move.
    pub fn chance_of(&mut self, position: &Position, heat: &Heat, taste: usize, cell: Cell) -> f32 {
        let taste = &TASTES[taste];
        let total = self.find_favourites(position, heat, taste, true);
        let weight = self
            .favourites
            .iter()
            .find(|favourite| favourite.0 == cell)
            .map_or(0.0, |f| f.1 / total);
        (1.0 - taste.whim) * weight + taste.whim / heat.cells().len() as f32
    }

    /// Whether the most obvious move would open somebody's winning cell.
    pub fn is_tempted_to_open(&mut self, position: &Position, heat: &Heat) -> bool {
        self.find_favourites(position, heat, &TASTES[0], true);
        self.favourites.iter().any(|&(cell, weight)| weight == 1.0 && position.opens_threat(cell))
    }

    /// Finds the cells near the top score that the player dares to play, and returns their weight.
    fn find_favourites(
        &mut self,
        position: &Position,
        heat: &Heat,
        taste: &Taste,
        opens: bool,
    ) -> f32 {
        self.scores.clear();
        self.scores.extend(heat.scores(position.mover(), taste.defence));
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
                (top * CUTOFFS[taste.sharpness as usize], 0.0, false);
            for (score, &cell) in
                self.scores.iter_mut().zip(heat.cells()).filter(|(score, _)| **score >= cutoff)
            {
                if is_shunned(cell) {
                    *score = 0.0;
                } else {
                    let weight =
                        (0..taste.sharpness).fold(*score / top, |weight, _| weight * weight);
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
