//! Many games between the same players, with the seats rotated.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::{Entrant, GameRecord, Standings, TurnError, catching_panics};
use crate::platform::{Random, with_helpers};
use crate::rules::{Cell, Game, Placement, Replay};
use crate::search::position::Position;
use crate::search::{Limits, Stop};

/// With free placement, openings keep to this many cells round the centre.
const OPENING_RADIUS: usize = 3;
/// A player keeps its own copy of the board. Beyond this many cells times players that would take
/// hundreds of megabytes, so the seats of one level share a player.
const CROWDED: usize = 4_000_000;

/// A series of games. Each opening is played once in each rotation of the seats.
///
/// An entrant that fails or makes an illegal move loses that game, and the others share it.
///
/// ```
/// use inarow::{Game, Level, Tournament};
///
/// let tournament = Tournament::new(Game::default(), vec![Level::Medium.into(), Level::Random.into()])?;
/// let standings = tournament.with_games(20).run(|_| {});
/// assert!(standings.entrants()[0].share() > 0.7);
/// # Ok::<(), inarow::SeatCountError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tournament {
    start: Game,
    entrants: Vec<Entrant>,
    games: usize,
    opening: usize,
    parallel: usize,
    seed: u64,
    limits: Limits,
}

/// A tournament needs one entrant for each player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game has {players} players, but {entrants} seats were given")]
pub struct SeatCountError {
    players: usize,
    entrants: usize,
}

impl Tournament {
    /// One game in each rotation, from this position and then a random move for each player.
    pub fn new(start: Game, entrants: Vec<Entrant>) -> Result<Self, SeatCountError> {
        let players = start.rules().players();
        if entrants.len() != players {
            return Err(SeatCountError { players, entrants: entrants.len() });
        }
        Ok(Self {
            start,
            entrants,
            games: players,
            opening: players,
            parallel: 1,
            seed: 0,
            limits: Limits::new(),
        })
    }

    /// Sets the number of games.
    #[must_use]
    pub fn with_games(self, games: usize) -> Self {
        Self { games, ..self }
    }

    /// Sets how many random moves open each game. None of them leaves a win on the board.
    #[must_use]
    pub fn with_opening(self, plies: usize) -> Self {
        Self { opening: plies, ..self }
    }

    /// Plays this many games at once, each on its own thread, or as many as the system allows.
    #[must_use]
    pub fn with_parallel(self, games: usize) -> Self {
        Self { parallel: games.clamp(1, Limits::MAX_THREADS), ..self }
    }

    /// Sets the seed that the openings and the players' seeds follow from. It is 0 by default.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the limits for each move. Their stop flag ends the tournament after the games in play.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Plays the games, and passes each to `finished` as it ends.
    pub fn run(&self, mut finished: impl FnMut(&GameRecord)) -> Standings {
        self.run_with_progress(|record, _| finished(record))
    }

    /// The same, and passes on the standings so far with each game.
    pub fn run_with_progress(
        &self,
        mut finished: impl FnMut(&GameRecord, &Standings),
    ) -> Standings {
        let mut standings = Standings::new(self.entrants.iter().map(Entrant::name));
        let (next, (sender, records)) = (AtomicUsize::new(0), mpsc::channel());
        let games = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let numbers =
                numbers.take_while(|&index| index < self.games && !self.limits.is_stopped());
            numbers.map(|index| self.play(index))
        };
        let threads = if self.parallel > 1 { self.parallel.min(self.games) } else { 0 };
        let helpers = vec![sender; threads]
            .into_iter()
            .map(|sender| move || _ = games().try_for_each(|record| sender.send(record).ok()));
        with_helpers(helpers, || {
            // Games are left for this thread only if it has no helpers.
            for record in records.into_iter().chain(games()) {
                standings.add(&record);
                finished(&record, &standings);
            }
        });
        standings
    }

    /// An opening like those of a tournament, for running games of your own: up to this many random
    /// moves, none of which leaves a win on the board. With free placement they keep to the centre.
    pub fn opening(start: &Game, plies: usize, seed: u64) -> Game {
        random_opening(start, plies, &mut Random::seed_from_u64(seed))
    }

    fn play(&self, index: usize) -> GameRecord {
        let players = self.entrants.len();
        let stream = |number: usize| {
            Random::seed_from_u64(Random::seed_from_u64(self.seed).random::<u64>() ^ number as u64)
        };
        let seats: Vec<_> =
            (0..players).map(|seat| (seat + players - index % players) % players).collect();
        let (mut game, mut random) = (
            random_opening(&self.start, self.opening, &mut stream(index / players)),
            stream(!index),
        );
        let seeds: Vec<u64> = seats.iter().map(|_| random.random()).collect();
        let is_crowded = game.rules().area() * players > CROWDED;
        let (mut made, mut forfeit) = (HashMap::new(), None);
        while let (Some(mover), None) = (game.to_move(), &forfeit) {
            let entrant = &self.entrants[seats[mover.index()]];
            // The tournament's stop flag lets the games in play finish.
            let mut limits = self.limits.clone().with_stop(Stop::new());
            if let Some(time) = entrant.time {
                limits = limits.with_time(time);
            }
            let level_or_seat = entrant.level.filter(|_| is_crowded).ok_or(mover);
            let make = || (entrant.make)(seeds[mover.index()]);
            let choose = || made.entry(level_or_seat).or_insert_with(make).choose(&game, &limits);
            let choice = catching_panics(choose).map_err(TurnError::from);
            let played = choice.and_then(|mv| Ok(game.play(mv)?));
            forfeit = played.err().map(|error| (mover, error));
        }
        GameRecord { index, seats, game, forfeit }
    }
}

fn random_opening(start: &Game, plies: usize, random: &mut Random) -> Game {
    let rules = start.rules();
    let mut position = Position::of(start);
    let is_central = |cell: &Cell| {
        let distance =
            cell.column().abs_diff(rules.width() / 2).max(cell.row().abs_diff(rules.height() / 2));
        rules.placement() == Placement::Gravity || distance <= OPENING_RADIUS
    };
    let mut failures = 0;
    while position.ply() - start.ply() < plies && failures < 100 {
        let Some(cell) = position.game().open_cells().filter(is_central).choose(random) else {
            break;
        };
        position.play(cell);
        if position.game().outcome().is_some() || position.has_threats() {
            position.undo();
            failures += 1;
        }
    }
    position.game().clone()
}
