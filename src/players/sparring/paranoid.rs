use rand::seq::SliceRandom;

use super::sensible_moves;
use crate::platform::Random;
use crate::rules::{Cell, Outcome, PlayerId, Replay};
use crate::search::position::{Position, appeal};

/// Above any count of windows.
const WIN: f32 = 1e6;
/// A node tries no more moves than this, so that a wide board is searched a few plies deep too.
const BREADTH: usize = 12;

struct Search<'a> {
    position: &'a mut Position,
    root_player: PlayerId,
    has_budget: &'a mut dyn FnMut() -> bool,
}

/// The best move of the deepest pass that was finished.
pub(super) fn choose(
    position: &mut Position,
    random: &mut Random,
    has_budget: &mut dyn FnMut() -> bool,
) -> Option<Cell> {
    let mut moves = sensible_moves(position);
    moves.shuffle(random);
    let (mut moves, deepest) = (likeliest(position, moves), position.game().empty_cells());
    let mut search = Search { root_player: position.mover(), position, has_budget };
    for depth in 1..=deepest {
        let Some((best, _)) = search.best_of(&moves, depth, -f32::MAX, f32::MAX) else { break };
        moves[..=best].rotate_right(1);
    }
    moves.first().copied()
}

fn likeliest(position: &Position, mut moves: Vec<Cell>) -> Vec<Cell> {
    // Positive floats sort as their bits do.
    moves.sort_by_cached_key(|&cell| std::cmp::Reverse(appeal(position, cell).to_bits()));
    moves.truncate(BREADTH);
    moves
}

impl Search<'_> {
    /// The index of the mover's choice, and its value for the root player, unless the budget runs out.
    fn best_of(
        &mut self,
        moves: &[Cell],
        depth: usize,
        mut low: f32,
        mut high: f32,
    ) -> Option<(usize, f32)> {
        let (is_root_players_turn, mut best) = (self.position.mover() == self.root_player, 0);
        for (index, &cell) in moves.iter().enumerate() {
            self.position.play(cell);
            let value = self.value(depth - 1, low, high);
            self.position.undo();
            match value? {
                value if is_root_players_turn && value > low => (best, low) = (index, value),
                value if !is_root_players_turn && value < high => (best, high) = (index, value),
                _ => {}
            }
            if low >= high {
                break;
            }
        }
        Some((best, if is_root_players_turn { low } else { high }))
    }

    fn value(&mut self, depth: usize, low: f32, high: f32) -> Option<f32> {
        let (position, root_player) = (&*self.position, self.root_player);
        let soon = WIN + position.game().empty_cells() as f32;
        match position.game().outcome() {
            _ if !(self.has_budget)() => None,
            Some(Outcome::Won(winner)) => Some(if winner == root_player { soon } else { -soon }),
            Some(Outcome::Draw) => Some(0.0),
            None if depth == 0 => {
                let rules = position.rules();
                let sign =
                    |player| if rules.winner_by_run_of(player) == root_player { 1.0 } else { -1.0 };
                Some(
                    rules
                        .player_ids()
                        .map(|player| sign(player) * position.potential(player))
                        .sum(),
                )
            }
            None => {
                let moves = likeliest(position, sensible_moves(position));
                self.best_of(&moves, depth, low, high).map(|(_, value)| value)
            }
        }
    }
}
