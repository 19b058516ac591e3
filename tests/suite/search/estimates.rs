//! Estimates, and the moves that are chosen by them.

use inarow::{Engine, Game, Limits, Move, Outcome, PlayerId, Proof, Surface};

use super::{nodes, search};
use crate::common::*;

#[test]
fn it_heads_off_a_forced_win_that_would_come_before_its_own() {
    let game = game(gravity(9, 7, 4, 2), "5 5 4");
    assert!([2, 5].contains(&search(&game, &nodes(2000)).best().column()));
}

#[test]
fn a_move_that_was_never_searched_does_not_pose_as_even() {
    let from_the_book = search(&Game::new(gravity(7, 6, 4, 2)), &Limits::new());
    let searched = |column| from_the_book.score_of(Move::drop(column)).is_searched();
    assert!((0..8).filter(|&column| searched(column)).eq([3]));
    assert_eq!(from_the_book.score_of(Move::drop(0)).to_string(), "not searched");

    // Every legal move but the block loses, and a full column is no such move.
    let must_block = search(&game(gravity(9, 4, 4, 2), "111123242"), &nodes(100));
    let [full, idle] = [0, 8].map(|column| must_block.score_of(Move::drop(column)));
    assert_eq!((full.proof(), full.is_searched()), (None, false));
    assert_eq!(idle.proof(), Some(Proof::Loss { plies: 2, exact: true }));
}

#[test]
fn moves_that_are_equal_by_symmetry_have_equal_scores() {
    for game in [
        game(free(9, 9, 4, 2), ""),
        game(free(7, 7, 4, 3), "d4"),
        game(gravity(11, 9, 5, 3), "6 6"),
    ] {
        let analysis = search(&game, &nodes(3000).scoring_every_move());
        for (symmetry, mv) in game
            .rules()
            .symmetries()
            .flat_map(|symmetry| game.legal_moves().map(move |mv| (symmetry, mv)))
        {
            assert_eq!(analysis.score_of(mv), analysis.score_of(symmetry.of_move(mv)), "{mv}");
        }
        assert_eq!(analysis.moves().len(), game.legal_moves().len());
    }
}

#[test]
fn a_rival_who_has_not_moved_is_not_taken_for_a_weak_one() {
    for rules in [free(30, 30, 8, 2), gravity(24, 24, 9, 2)] {
        let estimate = search(&Game::new(rules), &nodes(300)).score().estimate();
        assert!((0.4..0.6).contains(&estimate), "{estimate} in {rules}");
    }
}

#[test]
fn a_lead_between_two_equals_earns_about_its_estimate() {
    let (rules, mut random) = (gravity(9, 7, 4, 2).with_surface(Surface::Cylinder), seeded(3));
    let mut errors = Vec::new();
    for seed in 0..300 {
        let (mut game, mut leads) = (Game::new(rules), Vec::new());
        (0..4).for_each(|_| _ = game.play(random_move(&game, &mut random).unwrap()));
        let mut engines = [seed, seed].map(Engine::with_seed);
        while let Some(mover) = game.to_move() {
            let analysis = engines[mover.index()].search(&game, &nodes(1000)).unwrap();
            leads.push((mover, analysis.score().estimate()));
            game.play(analysis.best()).unwrap();
        }
        leads.retain(|(_, estimate)| (0.65..0.9).contains(estimate));
        let earned = |player| game.outcome().unwrap().share(player, rules);
        errors.extend(leads.iter().map(|&(player, estimate)| earned(player) - estimate));
    }
    let bias = errors.iter().sum::<f32>() / errors.len() as f32;

    assert!(bias.abs() < 0.07, "{bias}");
}

#[test]
fn more_thought_doesnt_put_off_the_win_over_a_random_mover() {
    let (mut random, mut plies) = (seeded(7), 0);
    for seed in 0..6 {
        let (mut game, mut engine) = (Game::new(gravity(24, 20, 10, 2)), Engine::with_seed(seed));
        while let Ok(analysis) = engine.search(&game, &Limits::new().with_nodes(3000)) {
            game.play(analysis.best()).unwrap();
            random_move(&game, &mut random).inspect(|&mv| _ = game.play(mv).unwrap());
        }
        assert_eq!(game.outcome(), Some(Outcome::Won(PlayerId::FIRST)));
        plies += game.ply();
    }
    // `Medium` takes 34 plies a game.
    assert!(plies < 6 * 60, "{plies}");
}

#[test]
fn a_misere_game_that_is_proven_lost_is_still_won_against_a_rival_who_errs() {
    let (start, limits) = (inarow::Config::preset("misere").unwrap().game(), Limits::new());
    let limits = limits.with_nodes(300).with_memory(1 << 22);
    let proof = Engine::with_seed(0).search(&start, &limits).unwrap().score().proof();
    assert!(matches!(proof, Some(Proof::Loss { .. })));
    let wins = (0..12).filter(|&seed| {
        let mut players = [inarow::Level::Expert, inarow::Level::Medium].map(|it| it.player(seed));
        let mut game = start.clone();
        while let Some(mover) = game.to_move() {
            game.play(players[mover.index()].choose(&game, &limits).unwrap()).unwrap();
        }
        game.outcome() == Some(Outcome::Won(PlayerId::FIRST))
    });
    assert!(wins.count() >= 9);
}
