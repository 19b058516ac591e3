//! Proofs, against plain minimax, the solver and known values.

use std::collections::HashSet;
use std::time::Duration;

use inarow::{Cell, Engine, Game, Limits, Move, Outcome, Proof, Rules, Solver};

use super::{nodes, search};
use crate::common::oracle::Oracle;
use crate::common::*;

#[test]
fn every_proof_holds_at_any_budget_and_through_a_whole_game() {
    let (mut proofs, mut losses_in_a_crowd, mut in_a_third_players_hands) = (0, 0, 0);
    for (index, mut game) in (2..=4).flat_map(|players| small_positions(players, 72)).enumerate() {
        let limits = nodes([10, 100, 1000, 10_000, 30][index % 5]);
        let limits = if index % 7 < 3 { limits.scoring_every_move() } else { limits };
        let mut engine = Engine::with_seed(index as u64);
        let mut oracle = Oracle::new(&game);
        while let Ok(analysis) = engine.search(&game, &limits) {
            oracle.root_player = game.to_move().unwrap();
            let context = format!("{} after {}: {analysis:?}", game.rules(), game.notation());
            assert!(oracle.accepts(analysis.score().proof(), &game, game.ply()), "{context}");
            for mv in game.legal_moves() {
                let (score, next) = (analysis.score_of(mv), after(&game, mv));
                assert!(oracle.accepts(score.proof(), &next, game.ply()), "{mv} in {context}");
                assert!((0.0..=1.0).contains(&score.estimate()), "{context}");
                let is_loss = matches!(score.proof(), Some(Proof::Loss { plies: 3.., .. }));
                proofs += usize::from(score.proof().is_some());
                losses_in_a_crowd += usize::from(is_loss && game.rules().players() > 2);
                in_a_third_players_hands +=
                    usize::from(oracle.worst(&next) < 0 && oracle.best(&next) >= 0);
            }
            game.play(analysis.best()).unwrap();
        }
    }
    let counts = [proofs, losses_in_a_crowd, in_a_third_players_hands];
    assert!(proofs > 1000 && counts.iter().all(|&count| count > 50), "{counts:?}");
}

#[test]
fn two_players_get_the_shortest_win_the_draw_or_the_longest_defence() {
    for game in small_positions(2, 120) {
        let mut minimax = Minimax::new(game.to_move().unwrap());
        let (analysis, value) = (search(&game, &nodes(2_000_000)), minimax.value(&game));
        let context = format!("{} after {}", game.rules(), game.notation());
        assert_eq!(minimax.value(&after(&game, analysis.best())), value, "{context}");
        if game.legal_moves().all(|mv| after(&game, mv).outcome().is_none()) {
            let all = search(&game, &nodes(2_000_000).scoring_every_move());
            assert_eq!(all.can_win(), Some(value > 0), "{context}");
        }
    }
}

#[test]
fn three_players_take_a_win_that_nobody_can_stop() {
    let mut wins = 0;
    for game in small_positions(3, 240) {
        let mut minimax = Minimax::new(game.to_move().unwrap());
        let (value, mover) = (minimax.value(&game), game.to_move().unwrap());
        if value > 0 && winning_moves(&game, mover).is_empty() {
            let best = search(&game, &nodes(500_000)).best();
            assert_eq!(
                minimax.value(&after(&game, best)),
                value,
                "{} after {}",
                game.rules(),
                game.notation()
            );
            wins += 1;
        }
    }
    assert!(wins > 0);
}

#[test]
fn a_result_that_rests_on_a_third_player_is_no_proof() {
    // The third player threatens column 6, and the second is free to block or not.
    let game = game(gravity(6, 6, 4, 3), "126216346");
    let analysis = search(&game, &nodes(3000).scoring_every_move());
    assert_eq!(analysis.score_of(Move::drop(4)).proof(), None);
}

#[test]
fn small_games_have_their_known_values() {
    for (rules, first_player_wins) in [
        (free(3, 3, 3, 2), false),
        (free(4, 3, 3, 2), true),
        (gravity(4, 4, 3, 2), true),
        (gravity(4, 4, 4, 2), false),
        (free(4, 4, 4, 2), false),
    ] {
        let proof = search(&Game::new(rules), &nodes(5_000_000)).score().proof();
        match first_player_wins {
            true => assert!(matches!(proof, Some(Proof::Win { .. })), "{rules}: {proof:?}"),
            false => assert_eq!(proof, Some(Proof::Draw), "{rules}"),
        }
    }
}

#[test]
fn the_distance_to_a_win_falls_every_turn() {
    for seed in 0..10 {
        let (mut game, mut random) = (Game::new(gravity(4, 4, 3, 2)), seeded(seed));
        let (mut engine, mut distance) = (Engine::with_seed(seed), usize::MAX);
        while let Ok(analysis) = engine.search(&game, &nodes(200_000)) {
            let Some(Proof::Win { plies, .. }) = analysis.score().proof() else { panic!("no win") };
            assert!(plies < distance);
            distance = plies;
            game.play(analysis.best()).unwrap();
            random_move(&game, &mut random).map(|mv| game.play(mv));
        }
        assert_eq!(game.outcome(), Some(Outcome::Won(inarow::PlayerId::FIRST)));
    }
}

#[test]
fn with_no_way_to_win_it_says_so_and_picks_among_the_best_at_random() {
    let game = game(free(3, 3, 3, 2), "b2");
    let choice = |seed| {
        let analysis = Engine::with_seed(seed).search(&game, &nodes(1_000_000)).unwrap();
        assert_eq!(analysis.can_win(), Some(false));
        analysis.best().to_string()
    };
    let choices: HashSet<_> = (0..40).map(choice).collect();
    assert_eq!(choices, HashSet::from(["a1", "a3", "c1", "c3"].map(String::from)));
    assert_eq!(choice(5), choice(5));
}

#[test]
fn a_game_that_nobody_can_win_needs_no_thought() {
    let game = game(gravity(1000, 1, 1000, 2), "1 2");
    let analysis = search(&game, &Limits::new().with_time(Duration::MAX));
    assert_eq!(analysis.score().proof(), Some(Proof::Draw));
    assert!(game.is_legal(analysis.best()));
}

#[test]
fn the_best_move_keeps_the_proof() {
    let only_one_draws = game(Rules::default(), "546546531466511");
    assert_eq!(search(&only_one_draws, &nodes(2000)).best(), Move::drop(4));

    let (mut random, mut solver, mut bounds) = (seeded(4), Solver::new(), 0);
    for round in 0..400 {
        let game = random_position(Rules::default(), 22 + round % 5, &mut random);
        let analysis = search(&game, &nodes(600 << (round % 6)));
        if analysis.score().proof() == Some(Proof::NoLoss) {
            let reply = solver.solve(&after(&game, analysis.best()), &Limits::new()).unwrap();
            assert!(reply.sign() <= Some(0), "{}", game.notation());
            bounds += 1;
        }
    }
    assert!(bounds > 3, "{bounds}");
}

#[test]
fn large_boards_give_estimates_that_never_pose_as_proofs() {
    for rules in [gravity(1000, 1000, 5, 255), free(1000, 1000, 1000, 2), free(300, 300, 6, 3)] {
        let analysis = search(&Game::new(rules), &nodes(50));
        assert!(
            analysis
                .moves()
                .iter()
                .all(|(_, score)| score.proof().is_none() && score.estimate() < 0.9)
        );
    }
}

/// Each side's cells in turn, on a board whose far corner is free for spare moves.
fn staged(rules: Rules, first: &[(usize, usize)]) -> Game {
    let spare = |index: usize| {
        Cell::new(rules.width() - 1 - 3 * (index % 4), rules.height() - 1 - 5 * (index / 4))
    };
    let mut game = Game::new(rules);
    for (index, &(column, row)) in first.iter().enumerate() {
        game.play(Move::place(Cell::new(column, row))).unwrap();
        game.play(Move::place(spare(index))).unwrap();
    }
    game
}

#[test]
fn a_double_threat_is_proven_at_any_run_length_and_on_any_size() {
    for (side, connect) in [(15, 5), (100, 5), (1000, 5), (30, 7), (50, 12), (60, 18)] {
        // Two lines that each lack three pieces, and cross at an empty cell.
        let arms = (1..connect - 2).flat_map(|step| [(3 + step, 3), (3, 3 + step)]);
        let game = staged(free(side, side, connect, 2), &arms.collect::<Vec<_>>());
        let analysis = search(&game, &nodes(60_000));
        assert!(
            matches!(analysis.score().proof(), Some(Proof::Win { plies: 5..=7, .. })),
            "{}: {:?}",
            game.rules(),
            analysis.score()
        );
    }
}

#[test]
fn it_defends_against_a_series_of_fours_and_holds_out_when_lost() {
    // If Blue plays elsewhere, h5 makes a four and then an open four.
    let threatened = game(free(15, 15, 5, 2), "e5 d5 f5 a15 g5 o15 h6 o1 h7");
    let runs = runs(threatened.rules());
    let holds = |&mv: &Move| !wins_by_fours(&after(&threatened, mv), &runs, 2);
    let defences: Vec<_> = threatened.legal_moves().filter(holds).collect();
    assert!((1..10).contains(&defences.len()), "{defences:?}");
    assert!(defences.contains(&search(&threatened, &nodes(20_000)).best()));

    let mut lost = after(&threatened, threatened.rules().parse_move("a1").unwrap());
    let (mut engines, mut distance) = ([1, 2].map(Engine::with_seed), usize::MAX);
    while let Some(player) = lost.to_move() {
        let analysis = engines[player.index()].search(&lost, &nodes(20_000)).unwrap();
        let Some(Proof::Win { plies, .. } | Proof::Loss { plies, .. }) = analysis.score().proof()
        else {
            panic!("no proof after {}", lost.notation())
        };
        assert!(distance == usize::MAX || plies + 1 == distance, "{}", lost.notation());
        distance = plies;
        lost.play(analysis.best()).unwrap();
    }
}

/// Whether the player to move wins with at most this many fours, each of which leaves one reply.
fn wins_by_fours(game: &Game, runs: &[Vec<Cell>], fours: usize) -> bool {
    let Some(attacker) = game.to_move() else { return false };
    let gaps = |game: &Game, lacking: usize| -> HashSet<Move> {
        let rest = |run: &Vec<Cell>| -> Vec<Cell> {
            run.iter().copied().filter(|&cell| game.owner(cell) != Some(attacker)).collect()
        };
        let is_live = |rest: &Vec<Cell>| rest.iter().all(|&cell| game.owner(cell).is_none());
        let near = runs.iter().map(rest).filter(|rest| rest.len() == lacking && is_live(rest));
        near.flatten().map(Move::place).collect()
    };
    let wins_with = |four: Move| {
        let next = after(game, four);
        let holds = |block| !wins_by_fours(&after(&next, block), runs, fours - 1);
        !gaps(&next, 1).into_iter().any(holds)
    };
    !gaps(game, 1).is_empty() || (fours > 0 && gaps(game, 2).into_iter().any(wins_with))
}

#[test]
fn a_crowds_endgame_tells_no_forced_win_from_not_known() {
    let (mut random, mut answers) = (seeded(77), [0; 2]);
    let late =
        (0..150).map(|round| random_position(gravity(4, 4, 3, 3), 4 + round % 5, &mut random));
    for game in late.chain([game(gravity(4, 4, 3, 3), "444322111123")]) {
        let limits = Limits::new().with_nodes(20_000).with_memory(1 << 23).scoring_every_move();
        let Ok(analysis) = Engine::with_seed(0).search(&game, &limits) else { continue };
        let score = Solver::new().solve(&game, &limits).unwrap().score().unwrap();
        assert_eq!(analysis.can_win(), Some(score > 0), "{}", game.notation());
        answers[usize::from(score > 0)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 20), "{answers:?}");
}
