//! Textbook searches, as yardsticks for the engine. They know the rules and the forced moves, and
//! nothing of its evaluators.

mod paranoid;
mod uct;

use std::time::Duration;

use rand::SeedableRng;

use super::{Entrant, Player, PlayerError};
use crate::platform::{Instant, Random};
use crate::rules::{Cell, Game, Move};
use crate::search::Limits;
use crate::search::position::Position;

/// A textbook search, as a fixed opponent to measure a player against. Each takes wins, blocks, and
/// avoids playing under a win.
///
/// ```
/// use inarow::{Game, Level, Sparring, Tournament};
///
/// let entrants = vec![Sparring::Uct.entrant("uct", None), Level::Easy.into()];
/// let standings = Tournament::new(Game::default(), entrants)?.with_games(2).run(|_| {});
/// assert_eq!(standings.entrants()[0].name(), "uct");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sparring {
    /// Max-n UCT over random rollouts: 300 a move.
    Uct,
    /// Alpha-beta against all the others together, on window counts: 1,500 nodes a move.
    Paranoid,
}

impl Sparring {
    /// Enters it in a [`Tournament`](crate::Tournament) under a name. With a time for each move, it
    /// searches for that long in place of its fixed amount.
    pub fn entrant(self, name: &str, time: Option<Duration>) -> Entrant {
        Entrant::new(name, move |seed| {
            let (position, random) = (Position::default(), Random::seed_from_u64(seed));
            Box::new(Partner { kind: self, time, position, random })
        })
    }
}

struct Partner {
    kind: Sparring,
    time: Option<Duration>,
    position: Position,
    random: Random,
}

impl Player for Partner {
    fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Move, PlayerError> {
        let Self { kind, time, position, random } = self;
        let (start, mut nodes) = (Instant::now(), 0);
        let most = if *kind == Sparring::Uct { 300 } else { 1500 };
        let mut has_budget = || {
            nodes += 1;
            time.map_or(nodes <= most, |time| start.elapsed() < time) && !limits.is_stopped()
        };
        game.to_move().ok_or(PlayerError::GameOver)?;
        position.follow(game);
        let cell = match (position.forced_move(), kind) {
            (Some(forced), _) => Some(forced),
            (None, Sparring::Uct) => uct::choose(position, random, &mut has_budget),
            (None, Sparring::Paranoid) => paranoid::choose(position, random, &mut has_budget),
        };
        cell.map(|cell| game.rules().placement().move_to(cell)).ok_or(PlayerError::GameOver)
    }
}

/// A win or the blocks, or else the moves that hand over no win, or else all.
fn sensible_moves(position: &Position) -> Vec<Cell> {
    let (mut cells, open) = (position.forced_moves(), position.game().open_cells());
    if cells.is_empty() {
        cells.extend(open.clone().filter(|&cell| !position.hands_over_win(cell)));
    }
    if cells.is_empty() { open.collect() } else { cells }
}
