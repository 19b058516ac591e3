//! The results of a tournament.

use std::ops::RangeInclusive;

use super::TurnError;
use crate::rules::{Game, Outcome, PlayerId};

/// One game of a tournament.
#[derive(Clone, Debug)]
pub struct GameRecord {
    pub(super) index: usize,
    pub(super) seats: Vec<usize>,
    pub(super) game: Game,
    pub(super) forfeit: Option<(PlayerId, TurnError)>,
}

impl GameRecord {
    /// The game's place in the tournament, counted from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// For each seat in turn order, the index of the entrant who had it.
    pub fn seats(&self) -> &[usize] {
        &self.seats
    }

    /// The moves. After a forfeit, the game is unfinished.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The player who lost by failing to make a legal move, and why.
    pub fn forfeit(&self) -> Option<(PlayerId, &TurnError)> {
        self.forfeit.as_ref().map(|(player, error)| (*player, error))
    }

    /// A player's share of the game. Those who didn't forfeit it, or all in a draw, share equally.
    pub fn share(&self, player: PlayerId) -> f64 {
        let players = self.seats.len() as f64;
        match (self.forfeit(), self.game.outcome()) {
            (Some((loser, _)), _) => f64::from(player != loser) / (players - 1.0),
            (None, Some(Outcome::Won(winner))) => f64::from(player == winner),
            (None, _) => 1.0 / players,
        }
    }
}

/// The totals of a tournament.
#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    entrants: Vec<Standing>,
    seats: Vec<Standing>,
    draws: usize,
    plies: usize,
}

/// The totals of one entrant, or of one place in the turn order.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    name: String,
    games: usize,
    wins: usize,
    forfeits: usize,
    points: f64,
}

impl Standings {
    pub(super) fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let standing = |name| Standing { name, games: 0, wins: 0, forfeits: 0, points: 0.0 };
        let entrants: Vec<_> = names.map(str::to_owned).map(standing).collect();
        let seats =
            (1..=entrants.len()).map(|number| standing(format!("Player {number}"))).collect();
        Self { entrants, seats, draws: 0, plies: 0 }
    }

    pub(super) fn add(&mut self, record: &GameRecord) {
        self.draws += usize::from(record.game.outcome() == Some(Outcome::Draw));
        self.plies += record.game.ply();
        for (player, &entrant) in record.game.rules().player_ids().zip(&record.seats) {
            for standing in [&mut self.entrants[entrant], &mut self.seats[player.index()]] {
                standing.games += 1;
                standing.points += record.share(player);
                standing.wins += usize::from(record.share(player) == 1.0);
                standing.forfeits +=
                    usize::from(record.forfeit().is_some_and(|(loser, _)| loser == player));
            }
        }
    }

    /// Each entrant's totals, in the order that they were given.
    pub fn entrants(&self) -> &[Standing] {
        &self.entrants
    }

    /// The totals of each place in the turn order, whoever had it.
    pub fn seats(&self) -> &[Standing] {
        &self.seats
    }

    /// The number of games played.
    pub fn games(&self) -> usize {
        self.seats[0].games
    }

    /// How many games filled the board with no winner.
    pub fn draws(&self) -> usize {
        self.draws
    }

    /// The mean length of a game.
    pub fn mean_plies(&self) -> f64 {
        self.plies as f64 / self.games().max(1) as f64
    }
}

impl Standing {
    /// The entrant's or the seat's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The games won outright.
    pub fn wins(&self) -> usize {
        self.wins
    }

    /// The games lost by failing to make a legal move.
    pub fn forfeits(&self) -> usize {
        self.forfeits
    }

    /// The mean share of a game, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.points / self.games.max(1) as f64
    }

    /// Wilson's 95% interval for the share. With many draws it is on the wide side.
    pub fn interval(&self) -> RangeInclusive<f64> {
        const Z: f64 = 1.96;
        let (games, share) = (self.games as f64, self.share());
        let centre = (self.points + Z * Z / 2.0) / (games + Z * Z);
        let margin = Z * (games * share * (1.0 - share) + Z * Z / 4.0).sqrt() / (games + Z * Z);
        (centre - margin).max(0.0)..=(centre + margin).min(1.0)
    }
}
