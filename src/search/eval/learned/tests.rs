use std::collections::BTreeMap;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::LearnedEvaluator;
use super::line_strengths::LineStrengths;
use super::player_features::PlayerType;
use super::strength::{Strength, worth};
use crate::platform::Random;
use crate::rules::{Cell, Game, Placement, PlayerId, Replay, Rules, Setup, Surface};
use crate::search::eval::{Priors, TreeEvaluator};
use crate::search::position::Position;
use crate::{Level, Limits};

fn random_rules(random: &mut Random) -> Rules {
    let (connect, players) = (random.random_range(2..=6), random.random_range(2..=4));
    let setup = Setup {
        width: random.random_range(connect + 2..=26),
        height: random.random_range(connect + 2..=9),
        connect,
        players,
        placement: if random.random() { Placement::Gravity } else { Placement::Free },
        surface: *Surface::ALL.choose(random).unwrap(),
        exact: random.random_bool(0.3),
        misere: players == 2 && random.random_bool(0.3),
        stones: random.random_range(1..=2),
        ..Setup::default()
    };
    setup.rules().unwrap()
}

/// A few moves and undos, which leave the game unfinished. Returns the cells that they touched.
fn wander(position: &mut Position, random: &mut Random) -> Vec<Cell> {
    let mut touched = Vec::new();
    for _ in 0..random.random_range(1..6) {
        if random.random_bool(0.75) {
            position.play(position.game().open_cells().choose(random).unwrap());
            touched.extend(position.history().last());
            if position.game().outcome().is_none() {
                continue;
            }
        }
        touched.extend(position.history().last());
        position.undo();
    }
    touched
}

/// The worth of each player's live windows through a cell, by direction, from the board alone.
fn scan(game: &Game, cell: Cell) -> Vec<(usize, PlayerId, Strength)> {
    let (rules, mut worths) = (game.rules(), BTreeMap::new());
    let (connect, surface) = (rules.connect() as isize, rules.surface());
    for (direction, (across, up)) in [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().enumerate() {
        let along = |at: usize, steps: isize, size: usize, joins: bool| {
            let to = at as isize + steps;
            (joins || (0..size as isize).contains(&to))
                .then(|| to.rem_euclid(size as isize) as usize)
        };
        let at = |steps: isize| {
            let column =
                along(cell.column(), steps * across, rules.width(), surface != Surface::Flat)?;
            let row = along(cell.row(), steps * up, rules.height(), surface == Surface::Torus)?;
            Some(game.owner(Cell::new(column, row)))
        };
        for first in 1 - connect..=0 {
            let Some(window) = (first..first + connect).map(at).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let pieces: Vec<_> = window.into_iter().flatten().collect();
            let Some(&owner) = pieces.first() else { continue };
            let is_flanked = [first - 1, first + connect].map(at).contains(&Some(Some(owner)));
            if pieces.iter().all(|&piece| piece == owner) && !(rules.is_exact() && is_flanked) {
                *worths.entry((direction, owner)).or_default() +=
                    worth(rules.connect() - pieces.len());
            }
        }
    }
    worths
        .into_iter()
        .map(|((direction, owner), worth)| (direction, owner, Strength::of(worth)))
        .collect()
}

#[test]
fn line_strengths_equal_a_naive_scan_through_moves_and_undos() {
    let mut random = Random::seed_from_u64(1);
    for _ in 0..40 {
        let rules = random_rules(&mut random);
        let (mut position, mut line_strengths) =
            (Position::of(&Game::new(rules)), LineStrengths::new(rules));
        for _ in 0..25 {
            let touched = wander(&mut position, &mut random);
            line_strengths.update(&position, &touched, |_| {});
            for index in
                (0..rules.area()).filter(|&index| position.game().owner_at(index).is_none())
            {
                let mut kept = Vec::new();
                line_strengths.for_each(index, |direction, owner, strength| {
                    kept.push((direction, owner, strength))
                });
                kept.sort();
                assert_eq!(kept, scan(position.game(), rules.cell(index)), "{rules}");
            }
        }
    }
}

#[test]
fn a_strength_grows_with_the_windows_and_their_pieces() {
    assert_eq!(Strength::of(0), Strength::NONE);
    assert!((1..=6).all(|pieces| Strength::of(worth(pieces)) == Strength::lacking(pieces)));
    assert!(
        (2..=20).all(|pieces| Strength::of(3 * worth(pieces)) < Strength::of(worth(pieces - 1)))
    );
    assert_eq!(Strength::of(u64::MAX), Strength::WIN);
}

fn opinion(
    evaluator: &mut LearnedEvaluator,
    position: &mut Position,
) -> (Vec<f32>, Vec<(Cell, f32)>) {
    let (mut shares, mut priors) = (vec![0.0; position.rules().players()], Priors::default());
    evaluator.evaluate(position, &mut shares);
    evaluator.priors(position, &mut priors);
    priors.0.sort_by_key(|prior| prior.0);
    (shares, priors.0)
}

#[test]
fn following_moves_and_undos_equals_a_fresh_start() {
    let mut random = Random::seed_from_u64(2);
    for _ in 0..60 {
        let mut position = Position::of(&Game::new(random_rules(&mut random)));
        let mut evaluator = LearnedEvaluator::built_in(&position);
        for _ in 0..25 {
            wander(&mut position, &mut random);
            let (shares, priors) = opinion(&mut evaluator, &mut position);
            let fresh = opinion(&mut LearnedEvaluator::built_in(&position), &mut position);
            assert_eq!((&shares, priors.len()), (&fresh.0, fresh.1.len()));
            assert!(
                priors.iter().zip(fresh.1).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-5)
            );
            assert!((shares.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        }
    }
}

#[test]
fn a_mirrored_or_turned_position_has_the_same_shares() {
    let mut random = Random::seed_from_u64(3);
    for _ in 0..100 {
        let mut position = Position::of(&Game::new(random_rules(&mut random)));
        (0..6).for_each(|_| _ = wander(&mut position, &mut random));
        // Which of two blocks is played first is not symmetric.
        if position.forced_move().is_some() {
            continue;
        }
        let shares = |game: &Game| {
            let mut position = Position::of(game);
            opinion(&mut LearnedEvaluator::built_in(&position), &mut position).0
        };
        for symmetry in position.rules().symmetries() {
            assert_eq!(
                shares(&symmetry.of_game(position.game()).unwrap()),
                shares(position.game())
            );
        }
    }
}

#[test]
fn it_tells_who_searches_who_ranks_cells_and_who_plays_at_random() {
    let (rules, limits) = (Rules::new(16, 14, 6).unwrap(), Limits::new().with_nodes(50));
    for (level, player_type) in [
        (Level::Expert, PlayerType::Searching),
        (Level::Medium, PlayerType::EarlyBlocker),
        (Level::Easy, PlayerType::RandomMover),
    ] {
        let seen = |seed| {
            let (mut game, mut kept_evaluator, mut position) =
                (Game::new(rules), None, Position::default());
            let mut players = [Level::Medium, level].map(|level| level.player(seed));
            while game.ply() < 60 && game.outcome().is_none() {
                if game.turn() == PlayerId::FIRST {
                    LearnedEvaluator::start(
                        &mut kept_evaluator,
                        &mut position,
                        &game,
                        &limits,
                        || true,
                    );
                }
                game.play(players[game.turn().index()].choose(&game, &limits).unwrap()).unwrap();
            }
            kept_evaluator.unwrap().player_types[1]
        };
        let player_types: Vec<_> = (0..7).map(seen).collect();
        assert!(
            player_types.iter().filter(|&&seen| seen == player_type).count() >= 4,
            "{level}: {player_types:?}"
        );
    }
}
