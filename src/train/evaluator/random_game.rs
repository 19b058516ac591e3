//! The rules, the opponents and the opening of a training game, drawn at random.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::ranker::Ranker;
use crate::platform::Random;
use crate::rules::{Cell, Game, Placement, Setup, Surface};
use crate::search::eval::learned::family::{Family, Kind};
use crate::search::eval::learned::player_features::PlayerType;

/// Numbers, each with how often it comes up.
type Odds<'a> = &'a [(usize, u32)];

const CROWDS: Odds = &[(3, 40), (4, 26), (5, 20), (6, 6), (7, 4), (8, 4)];
const SHORT_RUNS: Odds = &[(3, 16), (4, 46), (5, 30), (6, 5), (7, 2), (LONG, 3)];
const RUNS: Odds = &[(3, 1), (4, 20), (5, 30), (6, 24), (7, 12), (LONG, 13)];
const RUNS_WITH_ROOM: Odds = &[(4, 25), (5, 65), (6, 10)];
const RUNS_TO_SHUN: Odds = &[(3, 10), (4, 25), (5, 22), (6, 15), (7, 10), (LONG, 18)];
const RUNS_FOR_TURNS: Odds = &[(4, 3), (5, 17), (6, 45), (7, 15), (LONG, 20)];
/// Stands for any run from here to the longest.
const LONG: usize = 8;
const LONGEST_RUN: usize = 20;
/// The chance of each variant that has no family of its own.
const VARIANT: f64 = 0.1;
/// The chance of a board up to `LARGEST`, under gravity.
const LARGE_BOARD: f64 = 0.16;
const LARGEST: usize = 100;
/// The chance that some of the players don't search.
const MIXED_PLAYERS: f64 = 0.45;

fn pick(odds: Odds, random: &mut Random) -> usize {
    odds.choose_weighted(random, |odds| odds.1).map_or(0, |odds| odds.0)
}

pub(super) fn game(Family { placement, kind }: Family, random: &mut Random) -> Game {
    let has_crowd = kind == Kind::Crowd || (kind == Kind::LongTurns && random.random_bool(0.2));
    let players = if has_crowd { pick(CROWDS, random) } else { 2 };
    let runs = match kind {
        Kind::Two => RUNS,
        Kind::LongTurns => RUNS_FOR_TURNS,
        Kind::Crowd => SHORT_RUNS,
        Kind::Misere => RUNS_TO_SHUN,
    };
    let has_gravity = placement == Placement::Gravity;
    let is_large = has_gravity && kind == Kind::Crowd && random.random_bool(LARGE_BOARD);
    let connect = match pick(if is_large { RUNS_WITH_ROOM } else { runs }, random) {
        LONG => {
            random.random_range(LONG..=LONGEST_RUN).min(random.random_range(LONG..=LONGEST_RUN + 4))
        }
        short => short,
    };
    let least = connect + players - 1;
    let most = if is_large {
        LARGEST
    } else {
        least + if kind == Kind::Misere { 12 } else { 3 * connect.min(6) - 1 }
    };
    let width = random.random_range(least..=most).min(random.random_range(least..=most + most / 2));
    let height = random.random_range((least - 1).max(width / 2)..=width + 1);
    let surface = *[Surface::Cylinder, Surface::Torus].choose(random).unwrap_or(&Surface::Flat);
    let has_long_turns =
        kind == Kind::LongTurns || (kind == Kind::Misere && random.random_bool(2.0 * VARIANT));
    let setup = Setup {
        width,
        height,
        connect,
        players,
        placement,
        surface: if random.random_bool(1.5 * VARIANT) { surface } else { Surface::Flat },
        exact: random.random_bool(VARIANT),
        misere: kind == Kind::Misere,
        stones: if has_long_turns { random.random_range(2..=(connect / 3).max(2)) } else { 1 },
        ..Setup::default()
    };
    let mut game = Game::new(setup.rules().expect("the numbers are in range"));
    // A few moves close together.
    let spread = [width, height].map(|side| random.random_range(3..=3 * connect).min(side));
    let corner = [(width, spread[0]), (height, spread[1])]
        .map(|(side, spread)| random.random_range(0..=side - spread));
    for _ in 0..random.random_range(1..=2 * players + 1) {
        let [column, row] = [0, 1].map(|axis| corner[axis] + random.random_range(0..spread[axis]));
        _ = game.play(placement.move_to(Cell::new(column, row)));
    }
    game
}

/// By player, with `None` for one who searches. At least one does.
pub(super) fn opponents(game: &Game, random: &mut Random) -> Vec<Option<Ranker>> {
    let rules = game.rules();
    // Between equals, nothing happens on a large board or with a long run.
    let is_quiet = rules.width() > 20 || rules.connect() >= LONG * rules.stones();
    if !random.random_bool(if is_quiet { 0.85 } else { MIXED_PLAYERS }) {
        return vec![None; rules.players()];
    }
    let player_type = |random: &mut Random| match random
        .random_range(0..if rules.connect() >= LONG { 8 } else { 5 })
    {
        2..4 if rules.players() > 2 => PlayerType::LateBlocker,
        0..4 => PlayerType::EarlyBlocker,
        _ => PlayerType::RandomMover,
    };
    let (searcher, usual) =
        (random.random_range(0..rules.players()), Ranker::new(player_type(random), random));
    let is_uniform = random.random_bool(0.7);
    let seat = |player| match player == searcher {
        true => None,
        false if is_uniform => Some(usual),
        false => random.random_bool(0.7).then(|| Ranker::new(player_type(random), random)),
    };
    (0..rules.players()).map(seat).collect()
}
