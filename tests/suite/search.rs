//! The search against plain minimax, and against its limits.

use std::collections::HashSet;
use std::time::Duration;

use crate::common::oracle::Oracle;
use crate::common::*;
use inarow::{
    Analysis, Cell, Engine, Game, GameOver, Limits, Move, Node, Outcome, PlayerId, Proof, Rules,
    Solver, Stop, Surface,
};

fn nodes(count: u64) -> Limits {
    Limits::new().with_nodes(count)
}

fn search(game: &Game, limits: &Limits) -> Analysis {
    Engine::with_seed(1).search(game, limits).unwrap()
}

fn size(node: Node) -> usize {
    1 + node.children().map(size).sum::<usize>()
}

fn depth(node: Node) -> usize {
    node.children().map(|child| 1 + depth(child)).max().unwrap_or(0)
}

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
fn it_heads_off_a_forced_win_that_would_come_before_its_own() {
    let game = game(gravity(9, 7, 4, 2), "5 5 4");
    assert!([2, 5].contains(&search(&game, &nodes(2000)).best().column()));
}

#[test]
fn a_finished_game_has_no_search() {
    let over = game(Rules::default(), "1212121");
    assert_eq!(Engine::new().search(&over, &Limits::new()), Err(GameOver));
}

#[test]
fn the_tree_grows_by_a_node_a_simulation_and_keeps_its_subtree() {
    let (mut game, mut engine) = (Game::new(gravity(20, 20, 5, 3)), Engine::with_seed(1));
    let best = engine.search(&game, &nodes(3000)).unwrap().best();
    assert!((2000..=3001).contains(&size(engine.root())));
    let kept = engine.root().children().find(|child| child.last_move() == Some(best)).map(size);
    game.play(best).unwrap();
    engine.search(&game, &nodes(0)).unwrap();
    assert_eq!(Some(size(engine.root())), kept);
    assert!(kept > Some(50));
}

#[test]
fn two_players_keep_their_subtree_too() {
    for mut game in two_player_games() {
        let mut engine = Engine::with_seed(1);
        let analysis = engine.search(&game, &nodes(20_000)).unwrap();
        let [best, reply, ..] = *analysis.line() else { panic!("no line in {}", game.rules()) };
        game.play(best).unwrap();
        engine.search(&game, &nodes(0)).unwrap();
        let kept = engine.root().children().find(|child| child.last_move() == Some(reply));
        assert!(kept.map(size) >= Some(analysis.line().len() - 1), "{}", game.rules());
    }
}

/// One for each way in which two players' moves are found, short of a solved position.
fn two_player_games() -> [Game; 4] {
    [
        game(gravity(8, 7, 4, 2), "4 5 4 5 5 4"),
        game(gravity(12, 10, 5, 2), "6 7 6"),
        game(free(15, 15, 5, 2), "h8 i9 h9"),
        game(gravity(30, 20, 16, 2), "15 16"),
    ]
}

fn open_games() -> impl Iterator<Item = Game> {
    two_player_games().into_iter().chain([game(gravity(12, 12, 4, 4), "6 7 6")])
}

#[test]
fn a_search_obeys_its_limits() {
    let game = Game::new(gravity(20, 20, 5, 3));
    let mut engine = Engine::with_seed(1);
    assert_eq!(engine.search(&game, &nodes(5000).with_memory(20_000)).unwrap().nodes(), 5000);
    assert!(size(engine.root()) < 500);

    let mut engine = Engine::with_seed(1);
    engine.search(&game, &Limits::new().with_depth(3)).unwrap();
    assert_eq!(depth(engine.root()), 3);

    for rules in [gravity(2, 5, 4, 3), gravity(2, 6, 3, 5)] {
        let (small, backstop) = (Game::new(rules), 1_000_000);
        assert!(
            (4..7)
                .all(|depth| search(&small, &nodes(backstop).with_depth(depth)).nodes() < backstop)
        );
    }
}

#[test]
fn limits_hold_for_any_number_of_players() {
    for game in open_games() {
        let (mut engine, rules) = (Engine::with_seed(1), game.rules());
        let spent = engine.search(&game, &nodes(5000).with_memory(20_000)).unwrap().nodes();
        // The quickest searchers look at their limits only every so many nodes.
        assert!((5000..5200).contains(&spent) && size(engine.root()) < 500, "{rules}: {spent}");

        let mut engine = Engine::with_seed(1);
        engine.search(&game, &nodes(100_000).with_depth(3)).unwrap();
        assert_eq!(depth(engine.root()), 3, "{rules}");

        for limits in [nodes(0), nodes(50).with_memory(0), Limits::new().with_time(Duration::ZERO)]
        {
            assert!(game.is_legal(search(&game, &limits).best()), "{rules}");
        }
    }
}

#[test]
fn a_depth_limit_bounds_the_solver_too() {
    let game = game(gravity(7, 6, 4, 2), "12176");
    let spent = [1, 4].map(|depth| search(&game, &Limits::new().with_depth(depth)).nodes());
    assert!(spent[0] < 100 && spent[1] < 2000, "{spent:?}");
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
fn preparing_changes_no_result() {
    for game in open_games() {
        let mut engine = Engine::with_seed(1);
        engine.prepare(&Game::default(), &Limits::new());
        engine.prepare(&game, &Limits::new());
        let prepared = engine.search(&game, &nodes(2000)).unwrap();
        assert_eq!(prepared.moves(), search(&game, &nodes(2000)).moves());
    }
}

#[test]
fn the_stop_flag_ends_an_endless_search() {
    for (game, threads) in open_games().flat_map(|game| [(game.clone(), 1), (game, 2)]) {
        let stop = Stop::new();
        let limits =
            Limits::new().with_time(Duration::MAX).with_threads(threads).with_stop(stop.clone());
        let analysis = Engine::new().search_with_progress(&game, &limits, |_| stop.stop()).unwrap();
        assert!(stop.is_stopped() && game.is_legal(analysis.best()), "{}", game.rules());
    }
}

#[test]
fn a_seeded_search_under_a_node_limit_repeats() {
    for game in open_games() {
        let [first, second] = [(); 2].map(|()| search(&game, &nodes(3000)));
        assert_eq!(
            (first.moves(), first.line(), first.nodes()),
            (second.moves(), second.line(), second.nodes())
        );
    }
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
fn threads_grow_one_tree() {
    let (game, mut engine) = (game(gravity(14, 12, 5, 3), "7 7 8"), Engine::with_seed(1));
    let analysis = engine.search(&game, &nodes(4000).with_threads(2)).unwrap();
    assert!(size(engine.root()) as u64 > analysis.nodes() * 9 / 10);
    assert_eq!(engine.root().visits(), analysis.nodes());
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
