//! How the computer plays the Swap2 opening: it offers an even position, and takes the better side
//! of one that it is offered. The numbers are set by hand.

use std::fmt;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use serde::{Deserialize, Serialize};

use super::{Level, PlayerError};
use crate::platform::{Instant, Random};
use crate::rules::{Cell, Game, Move};
use crate::search::method::Method;
use crate::search::{Engine, Limits};

/// The stones on the board at the first choice, and at the second if there is one.
pub(crate) const CHOICE_PLIES: [usize; 2] = [3, 5];
/// The last stone of an offer is the evenest of up to 2 to this power, by sequential halving.
const ROUNDS: u32 = 5;
/// How far that stone may lie from another, and how far the stones before it.
const BALANCING_DISTANCE: usize = 5;
const NEAR: usize = 2;
/// With White's share this near to a half, it leaves the choice to its rival.
const TOO_CLOSE_TO_CALL: f32 = 0.02;
/// What all the levels but `Expert` search in one turn, in the solver's nodes.
const WORK: u64 = 2_400_000;

/// What a player may choose in the Swap2 opening. It prints as a button would say it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Swap2Choice {
    /// To be player 1.
    Black,
    /// To be player 2, who moves next.
    White,
    /// To place a white stone and a black one, and let the rival choose.
    PlaceTwo,
}

impl fmt::Display for Swap2Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Take Black",
            Self::White => "Take White",
            Self::PlaceTwo => "Add two",
        })
    }
}

pub(super) struct Opener {
    engine: Engine,
    random: Random,
}

impl Opener {
    pub fn new(seed: u64) -> Self {
        Self { engine: Engine::with_seed(seed), random: Random::seed_from_u64(seed) }
    }

    /// The stones of an offer are random, but for the last, which evens the position.
    pub fn place(
        &mut self,
        level: Level,
        game: &Game,
        limits: &Limits,
    ) -> Result<Move, PlayerError> {
        game.to_move().ok_or(PlayerError::GameOver)?;
        let is_last = CHOICE_PLIES.contains(&(game.ply() + 1));
        let (distance, count) = if is_last { (BALANCING_DISTANCE, 1 << ROUNDS) } else { (NEAR, 1) };
        let mut cells = cells_near(game, distance).sample(&mut self.random, count);
        if cells.is_empty() {
            cells.extend(game.open_cells().next());
        }
        let mut trials = Vec::from_iter(cells.into_iter().map(|cell| (Move::place(cell), 0.0)));
        let (limits, start) = (for_level(level, game, limits), Instant::now());
        for rounds_left in (1..=ROUNDS).rev() {
            if trials.len() == 1 {
                break;
            }
            let time = limits.time_for(game).saturating_sub(start.elapsed()) / rounds_left;
            let nodes = limits.nodes().map(|nodes| nodes / u64::from(ROUNDS));
            let each = shared(&limits, time, nodes, trials.len() as u32);
            for (mv, imbalance) in &mut trials {
                let next = game.after(*mv).ok();
                let share = next.and_then(|next| self.share(&next, &each).ok());
                *imbalance = share.map_or(1.0, |share| (share - 0.5).abs());
            }
            trials.sort_by(|a, b| a.1.total_cmp(&b.1));
            trials.truncate(trials.len().div_ceil(2));
        }
        Ok(trials.first().ok_or(PlayerError::GameOver)?.0)
    }

    pub fn choose_side(
        &mut self,
        level: Level,
        game: &Game,
        limits: &Limits,
    ) -> Result<Swap2Choice, PlayerError> {
        let white = self.share(game, &for_level(level, game, limits))?;
        Ok(match white - 0.5 {
            lead if lead.abs() < TOO_CLOSE_TO_CALL && game.ply() == CHOICE_PLIES[0] => {
                Swap2Choice::PlaceTwo
            }
            ..0.0 => Swap2Choice::Black,
            _ => Swap2Choice::White,
        })
    }

    fn share(&mut self, game: &Game, limits: &Limits) -> Result<f32, PlayerError> {
        Ok(self.engine.search(game, limits)?.score().estimate())
    }
}

fn for_level(level: Level, game: &Game, limits: &Limits) -> Limits {
    let limits = limits.clone().without_opponent_model();
    let most = WORK / Method::of(game, false).node_cost(game);
    let nodes = limits.nodes().unwrap_or(most).min(most);
    if level == Level::Expert { limits } else { limits.with_nodes(nodes) }
}

/// The limits for one of several searches that share some time and nodes.
fn shared(limits: &Limits, time: Duration, nodes: Option<u64>, searches: u32) -> Limits {
    let limits = limits.clone().with_time(time / searches);
    match nodes {
        Some(nodes) => limits.with_nodes(nodes / u64::from(searches)),
        None => limits,
    }
}

/// The open cells within a distance of a stone. On an empty board, those of its middle half.
fn cells_near(game: &Game, distance: usize) -> impl Iterator<Item = Cell> {
    let is_middle = |at: usize, size: usize| (size / 4..size - size / 4).contains(&at);
    game.open_cells().filter(move |cell| {
        let is_near = |stone: &Cell| {
            stone.column().abs_diff(cell.column()).max(stone.row().abs_diff(cell.row())) <= distance
        };
        match game.history() {
            [] => {
                is_middle(cell.column(), game.rules().width())
                    && is_middle(cell.row(), game.rules().height())
            }
            stones => stones.iter().any(is_near),
        }
    })
}
