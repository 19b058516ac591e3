//! A sparring partner that ranks cells by the lines through them. It reads the board for itself
//! and shares no code with the engine.

use inarow::{Cell, Game, Limits, Move, Player, PlayerError, PlayerId};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Blocks every threat.
    Eager,
    /// Blocks only if, for some d, the next d players hold at least d playable winning cells.
    Patient,
}

pub struct Ranker {
    style: Style,
    /// How much each piece multiplies a line's worth.
    growth: f64,
    /// What another player's line counts for, beside its own.
    pub defence: f64,
    empty_line: f64,
    /// Each score is multiplied by up to one plus this.
    noise: f64,
    /// Whether it avoids opening any rival's winning cell, or only the next player's.
    is_wary: bool,
    random: Xoshiro256PlusPlus,
}

impl Ranker {
    /// Rankers with the same `kind` have the same weights, drawn from a wide range.
    pub fn new(style: Style, kind: u64, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(kind);
        Self {
            style,
            growth: random.random_range(2.0..10.0),
            defence: random.random_range(0.2..1.2),
            empty_line: if random.random() { 1.0 } else { 0.0 },
            noise: random.random_range(0.0..0.5),
            is_wary: random.random_bool(0.3),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// A cell's score for the player to move, and who would win there.
    fn look(&self, game: &Game, cell: Cell) -> (f64, Vec<PlayerId>) {
        let (rules, mut score, mut winners) = (game.rules(), 0.0, Vec::new());
        let connect = rules.connect() as isize;
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let at = |n| {
                Cell::new(
                    cell.column().wrapping_add_signed(n * dx),
                    cell.row().wrapping_add_signed(n * dy),
                )
            };
            for first in (1 - connect..=0)
                .filter(|&n| rules.contains(at(n)) && rules.contains(at(n + connect - 1)))
            {
                let mut pieces = (first..first + connect).filter_map(|n| game.owner(at(n)));
                let Some(owner) = pieces.next() else {
                    score += self.empty_line;
                    continue;
                };
                if let Some(count) =
                    pieces.try_fold(1, |count, piece| (piece == owner).then_some(count + 1))
                {
                    score += self.growth.powi(count)
                        * if game.to_move() == Some(owner) { 1.0 } else { self.defence };
                    winners.extend((count as isize == connect - 1).then_some(owner));
                }
            }
        }
        (score, winners)
    }
}

impl Player for Ranker {
    fn choose(&mut self, game: &Game, _: &Limits) -> Result<Move, PlayerError> {
        let (mover, players) =
            (game.to_move().ok_or(PlayerError::GameOver)?, game.rules().players());
        let wait = |player: &PlayerId| (player.index() + players - mover.index()) % players;
        let (mut threats, mut quiet) = (Vec::new(), Vec::new());
        for (mv, cell) in game.legal_moves().filter_map(|mv| Some((mv, game.landing(mv).ok()?))) {
            let (score, winners) = self.look(game, cell);
            threats.extend(winners.iter().map(wait).min().map(|wait| (wait, mv)));
            quiet.push((
                (score + 0.01) * (1.0 + (self.noise + 1e-6) * self.random.random::<f64>()),
                mv,
                cell,
            ));
        }
        threats.sort();
        let is_needed = threats.iter().zip(1..).any(|(&(wait, _), count)| count >= wait);
        if let Some(&(_, mv)) = threats.first().filter(|_| is_needed || self.style == Style::Eager)
        {
            return Ok(mv);
        }
        quiet.sort_by(|a, b| b.0.total_cmp(&a.0));
        let is_safe = |mv: Move, cell: Cell, turns: usize| {
            let above = Cell::new(cell.column(), cell.row() + 1);
            mv.cell().is_some()
                || !self.look(game, above).1.iter().any(|rival| (1..=turns).contains(&wait(rival)))
        };
        let horizons = [if self.is_wary { players } else { 1 }, 1, 0];
        let choice = horizons
            .into_iter()
            .find_map(|turns| quiet.iter().find(|&&(_, mv, cell)| is_safe(mv, cell, turns)));
        choice.map(|&(_, mv, _)| mv).ok_or(PlayerError::GameOver)
    }
}
