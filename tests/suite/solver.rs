//! The exact solver against plain minimax and published values, and perfect play from the books.

use crate::common::*;
use inarow::{
    Book, Engine, Game, Limits, Outcome, PlayerId, Proof, Rules, SolveError, Solver, Stop,
};
use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};

fn no_book() -> Limits {
    Limits::new().without_book()
}

/// An unfinished game in which nobody can win at once, if random play finds one.
fn quiet_position(rules: Rules, empty: usize, random: &mut Random) -> Option<Game> {
    let mut game = Game::new(rules);
    let wins = |game: &mut Game, mv| {
        let wins = game.play(mv).is_ok() && game.outcome().is_some();
        game.undo();
        wins
    };
    while game.ply() + empty < rules.area() {
        let is_quiet = |&mv: &_| {
            let mut next = after(&game, mv);
            let replies: Vec<_> = next.legal_moves().collect();
            !replies.is_empty() && !replies.into_iter().any(|reply| wins(&mut next, reply))
        };
        let mut moves: Vec<_> = game.legal_moves().collect();
        moves.shuffle(random);
        let mv = moves.into_iter().find(is_quiet)?;
        game.play(mv).unwrap();
    }
    Some(game)
}

#[test]
fn scores_match_minimax_on_many_shapes_with_any_table() {
    // A board takes width × (height + 1) bits: these lie on both sides of 64 and of 128.
    let shapes = [
        (4, 4, 3),
        (3, 5, 3),
        (1, 9, 2),
        (12, 1, 3),
        (5, 4, 4),
        (5, 5, 4),
        (6, 6, 4),
        (7, 6, 4),
        (9, 6, 5),
        (8, 7, 5),
        (2, 31, 5),
        (1, 63, 5),
        (13, 4, 5),
        (5, 12, 5),
        (9, 7, 6),
        (16, 7, 6),
        (8, 15, 6),
        (43, 2, 4),
        (3, 42, 5),
        (12, 11, 6),
    ];
    let (mut random, mut unchecked) = (seeded(1), Vec::new());
    for (width, height, connect) in shapes {
        for (make, most_empty) in [(gravity as fn(_, _, _, _) -> _, 12), (free, 8)] {
            let rules = make(width, height, connect, 2);
            let mut solvers =
                [(Solver::new(), 1 << 20), (Solver::new(), 0), (Solver::weak(), 4096)];
            let mut checked = 0;
            for _ in 0..if rules.area() < 60 { 16 } else { 4 } {
                let empty = random.random_range(most_empty - 4..=most_empty);
                let Some(game) = (0..20).find_map(|_| quiet_position(rules, empty, &mut random))
                else {
                    continue;
                };
                checked += 1;
                let mut minimax = Minimax::new(game.to_move().unwrap());
                let (value, context) =
                    (points(minimax.value(&game)), format!("{rules} after {}", game.notation()));
                for (solver, bytes) in &mut solvers {
                    let limits = no_book().with_memory(*bytes);
                    let solution = solver.solve(&game, &limits).unwrap();
                    assert_eq!(solution.sign(), Some(value.signum()), "{context}");
                    assert!(
                        solution.bounds().contains(&value)
                            && (*bytes == 4096 || solution.score().is_some()),
                        "{context}"
                    );
                    let chosen = points(minimax.value(&after(&game, solution.best().unwrap())));
                    assert!(chosen >= *solution.bounds().start(), "{context}");
                    for (mv, solution) in solver.solve_moves(&game, &limits).unwrap() {
                        assert!(
                            solution.bounds().contains(&points(minimax.value(&after(&game, mv)))),
                            "{mv} in {context}"
                        );
                    }
                }
            }
            unchecked.extend((checked < 2).then(|| rules.to_string()));
        }
    }
    assert!(unchecked.is_empty(), "too few positions were found for {unchecked:?}");
}

#[test]
fn whole_small_games_match_minimax() {
    let (mut random, mut checked) = (seeded(2), 0);
    for _ in 0..150 {
        let rules = random_rules(&mut random, 4).with_players(2).unwrap();
        if rules.area() <= 9 {
            let game = Game::new(rules);
            let score = Solver::new().solve(&game, &no_book().with_memory(4096)).unwrap().score();
            assert_eq!(score, Some(points(Minimax::new(PlayerId::FIRST).value(&game))), "{rules}");
            checked += 1;
        }
    }
    assert!(checked > 80, "{checked}");
}

#[test]
fn empty_boards_have_their_published_values_and_lengths() {
    let (win, loss) =
        (|plies| Proof::Win { plies, exact: true }, |plies| Proof::Loss { plies, exact: true });
    let draws = [(4, 4), (5, 4), (7, 4), (4, 5), (5, 5), (6, 5), (4, 6), (5, 6), (4, 7), (4, 8)];
    let draws = draws.map(|(width, height)| (gravity(width, height, 4, 2), Proof::Draw));
    let others = [
        (gravity(6, 4, 4, 2), loss(24)),
        (gravity(8, 4, 4, 2), loss(32)),
        (gravity(6, 6, 4, 2), loss(36)),
        (free(4, 3, 3, 2), win(7)),
        (free(5, 5, 4, 2), Proof::Draw),
        (free(6, 6, 5, 2), Proof::Draw),
        (free(7, 7, 5, 2), Proof::Draw),
    ];
    for (index, (rules, proof)) in draws.into_iter().chain(others).enumerate() {
        let limits = no_book().with_threads(1 + index % 3);
        assert_eq!(
            Solver::new().solve(&Game::new(rules), &limits).unwrap().proof(),
            Some(proof),
            "{rules}"
        );
    }
}

#[test]
fn the_solvers_line_is_perfect_play_to_the_end() {
    let mut moves = 0;
    for mut game in small_positions(2, 60) {
        let mut minimax = Minimax::new(game.to_move().unwrap());
        let value = minimax.value(&game);
        for mv in Solver::new().solve_line(&game, &no_book().with_memory(1 << 16)).unwrap() {
            game.play(mv).unwrap();
            assert_eq!(minimax.value(&game), value, "{} after {}", game.rules(), game.notation());
            moves += 1;
        }
        assert!(game.outcome().is_some());
    }
    assert!(moves > 150, "{moves}");
    let cut_short = Solver::new().solve_line(&Game::default(), &no_book().with_nodes(10));
    assert_eq!(cut_short, Ok(Vec::new()));
}

#[test]
fn a_book_of_format_1_opens_whole() {
    let text = include_str!("../fixtures/book_v1.book");
    let book: Book = text.parse().unwrap();
    let (rules, limits) = (book.rules(), Limits::new().with_book(book));
    let entries = text.lines().skip(1).filter_map(|line| line.split_once(' '));
    let look_up = |(moves, _)| {
        let read = Solver::new().solve(&game(rules, moves), &limits).unwrap();
        let reply =
            Solver::new().solve(&after(&game(rules, moves), read.best().unwrap()), &no_book());
        assert_eq!((read.nodes(), read.score()), (0, reply.unwrap().score().map(|score| -score)));
    };
    assert_eq!((rules, entries.map(look_up).count()), (free(5, 5, 4, 2), 19));
}

#[test]
fn a_books_header_keeps_all_its_rules() {
    for rules in [gravity(7, 6, 4, 2), free(9, 9, 5, 3), gravity(1000, 1000, 5, 255)] {
        assert_eq!(Book::new(rules).header().parse(), Ok(Book::new(rules)));
    }
    assert!("inarow-book-1 7 6 4 Gravity 3\n- 4 1".parse::<Book>().is_err());
}

#[test]
fn a_book_is_used_where_the_solver_has_no_budget() {
    let book: Book = "inarow-book-1 8 6 4 Gravity\n- 1 -1".parse().unwrap();
    let limits = Limits::new().with_nodes(100).with_book(book);
    let analysis = Engine::with_seed(1).search(&Game::new(gravity(8, 6, 4, 2)), &limits).unwrap();
    assert_eq!(analysis.score().proof(), Some(Proof::Loss { plies: 48, exact: true }));
    assert!([0, 7].contains(&analysis.best().column()));
}

#[test]
fn a_quick_win_is_found_on_a_board_far_too_large_to_solve() {
    for (rules, moves) in
        [(gravity(100, 100, 4, 2), "50 50 51 51"), (free(19, 19, 5, 2), "j10 a1 k10 a19 l10 s1")]
    {
        let proof = Solver::new().solve(&game(rules, moves), &no_book()).unwrap().proof();
        assert_eq!(proof, Some(Proof::Win { plies: 3, exact: true }));
    }
}

#[test]
fn three_in_a_row_on_a_wide_free_board_takes_few_nodes() {
    let (win, loss) = (Proof::Win { plies: 5, exact: true }, Proof::Loss { plies: 4, exact: true });
    for (moves, proof) in [("", win), ("j10", loss)] {
        let solution =
            Solver::new().solve(&game(free(100, 100, 3, 2), moves), &no_book().with_nodes(100));
        assert_eq!(solution.unwrap().proof(), Some(proof));
    }
}

#[test]
fn a_search_that_is_cut_short_keeps_true_bounds() {
    let (game, stop) = (Game::new(gravity(7, 6, 4, 2)), Stop::new());
    let limited = Solver::new().solve(&game, &no_book().with_nodes(5000)).unwrap();
    let limits = no_book().with_stop(stop.clone()).with_threads(2);
    let stopped = Solver::new().solve_with_progress(&game, &limits, |_| stop.stop()).unwrap();
    assert!(limited.nodes() < 10_000);
    for solution in [limited, stopped] {
        assert!(solution.score().is_none() && solution.bounds().contains(&1));
    }
}

#[test]
fn what_cannot_be_solved_is_refused() {
    let solve = |game: &Game, limits: Limits| Solver::new().solve(game, &limits).unwrap_err();
    assert_eq!(solve(&game(Rules::default(), "1212121"), no_book()), SolveError::AlreadyWon);
    assert_eq!(
        solve(&Game::default(), no_book().with_memory(usize::MAX)),
        SolveError::OutOfMemory(usize::MAX)
    );
}

#[test]
fn the_built_in_books_are_complete_and_small() {
    let texts = [include_str!("../../books/6x6.book"), include_str!("../../books/7x6.book")];
    assert!(texts.iter().map(|text| text.len()).sum::<usize>() <= 1 << 20);
    let mut random = seeded(3);
    for text in texts {
        let mut book: Book = text.parse().unwrap();
        assert_eq!(
            book.solve_missing(&no_book(), |line| panic!("the book lacks {line}")),
            Ok(true)
        );
        let lines = text.lines().skip(1).filter(|line| !line.contains('='));
        let entries = lines.filter_map(|line| line.split_once(' '));
        for (moves, _) in entries.filter(|(moves, _)| moves.len() >= 6).sample(&mut random, 3) {
            let game = game(book.rules(), moves);
            let (read, mut solver) =
                (Solver::new().solve(&game, &Limits::new()).unwrap(), Solver::new());
            let reply = solver.solve(&after(&game, read.best().unwrap()), &no_book()).unwrap();
            assert_eq!(
                (read.nodes(), read.score()),
                (0, reply.score().map(|score| -score)),
                "{moves}"
            );
            assert_eq!(read.score(), solver.solve(&game, &no_book()).unwrap().score(), "{moves}");
        }
    }
}

#[test]
fn the_built_in_books_have_every_position_of_up_to_eight_moves() {
    let mut random = seeded(4);
    // On 7×6 these are the numbers of positions that nobody has won, after Edelkamp and Kissmann.
    let classic = [1, 7, 49, 238, 1120, 4263, 16_422, 54_859 - 728, 184_275 - 1892];
    for (rules, counts) in [(gravity(7, 6, 4, 2), &classic[..]), (Rules::default(), &[])] {
        let (mut layer, mut solver) = (vec![Game::new(rules)], Solver::new());
        let mut read = |game: &Game| solver.solve(game, &Limits::new().with_nodes(1)).unwrap();
        for depth in 0..=8 {
            assert!(counts.get(depth).is_none_or(|&count| count == layer.len()));
            for game in &layer {
                let solution = read(game);
                assert!(solution.nodes() == 0 && solution.score().is_some(), "{}", game.notation());
                let next = after(game, solution.best().unwrap());
                if depth < 8 && next.outcome().is_none() {
                    assert_eq!(read(&next).score(), solution.score().map(|score| -score));
                }
            }
            if depth < 8 {
                let mut seen = std::collections::HashSet::new();
                let children = layer.iter().flat_map(Game::children).map(|(_, child)| child);
                layer =
                    children.filter(|it| it.outcome().is_none() && seen.insert(it.key())).collect();
            }
        }
        for game in layer.iter().sample(&mut random, 6) {
            let (solution, mut solver) = (read(game), Solver::new());
            let moves = solver.solve_moves(game, &no_book()).unwrap();
            let best = moves.iter().find(|(mv, _)| Some(*mv) == solution.best()).unwrap();
            let top = moves.iter().map(|(_, solution)| solution.score()).max().unwrap();
            assert_eq!([best.1.score(), top], [solution.score(); 2], "{}", game.notation());
        }
    }
}

#[test]
fn a_damaged_book_names_its_line() {
    for (text, message) in [
        ("hello", "line 1: \"hello\" is not a header"),
        ("inarow-book-1 7 6 4 Gravity\n\n44 9 0", "line 3: columns go from 1 to 7"),
        ("inarow-book-1 7 6 4 Gravity\n44 4 99", "line 2: no game from here scores 99"),
        ("inarow-book-2 7×6, 4 in a row\n12 = 1a2", "line 2: expected up to 2 entries"),
        ("inarow-book-2 7×6, 4 in a row\n12 = 1a2a3a", "line 2: expected up to 2 entries"),
        ("inarow-book-2 7×6, 4 in a row\n12 = ..8a", "line 2: entry 2 is not a legal move"),
        ("inarow-book-2 7×6, 4 in a row\n12 = 1z", "line 2: entry 1 is not a legal move"),
        ("inarow-book-2 7×6, 4 in a row\n12 = é", "line 2: entry 1 is not a legal move"),
        ("inarow-book-2 7×6, 4 in a row\n1234567123456 = 1a", "line 2: a group has at most 12"),
    ] {
        assert!(text.parse::<Book>().unwrap_err().to_string().starts_with(message));
    }
}

#[test]
fn with_its_book_the_engine_wins_from_the_winning_seat() {
    for (rules, seat) in
        [(Rules::default(), PlayerId::SECOND), (gravity(7, 6, 4, 2), PlayerId::FIRST)]
    {
        for seed in 0..3 {
            let (mut game, mut engine) = (Game::new(rules), Engine::with_seed(seed));
            let mut opponent = inarow::Level::Hard.player(seed);
            while let Some(mover) = game.to_move() {
                let mv = if mover == seat {
                    let analysis =
                        engine.search(&game, &Limits::new().with_nodes(4_000_000)).unwrap();
                    assert_ne!(analysis.can_win(), Some(false), "{}", game.notation());
                    analysis.best()
                } else {
                    opponent.choose(&game, &Limits::new()).unwrap()
                };
                game.play(mv).unwrap();
            }
            assert_eq!(game.outcome(), Some(Outcome::Won(seat)), "{}", game.notation());
        }
    }
}

#[test]
fn an_analysis_of_a_solvable_position_is_exact_to_the_last_move() {
    let game = game(gravity(7, 6, 4, 2), "4444443326");
    let analysis = Engine::with_seed(1)
        .search(&game, &no_book().with_nodes(50_000_000).scoring_every_move())
        .unwrap();
    for (mv, solution) in Solver::new().solve_moves(&game, &no_book()).unwrap() {
        assert_eq!(analysis.score_of(mv).proof(), solution.proof());
    }
    let Some(Proof::Win { plies, .. } | Proof::Loss { plies, .. }) = analysis.score().proof()
    else {
        panic!("a draw")
    };
    assert_eq!(analysis.line().len(), plies);
    assert!(analysis.line().iter().fold(game, |game, &mv| after(&game, mv)).outcome().is_some());
}

#[test]
fn proofs_from_the_two_player_search_agree_with_the_solver() {
    let (mut random, mut solver, mut proofs) = (seeded(6), Solver::new(), 0);
    // A small budget keeps the solver itself out of the search on these boards.
    for (rules, empty) in [(gravity(8, 6, 4, 2), 37), (free(7, 6, 4, 2), 36)] {
        for round in 0..40 {
            let game = random_position(rules, empty, &mut random);
            let limits = Limits::new().with_nodes(20 << (round % 6)).with_threads(1 + round % 2);
            let limits = if round % 3 == 0 { limits.scoring_every_move() } else { limits };
            let analysis = Engine::with_seed(1).search(&game, &limits).unwrap();
            for &(mv, score) in analysis.moves().iter().take(8) {
                let next = after(&game, mv);
                let (plies, wins) = match score.proof() {
                    Some(Proof::Win { plies: plies @ 2.., .. }) => (plies, true),
                    Some(Proof::Loss { plies, .. }) => (plies, false),
                    _ => continue,
                };
                match solver.solve(&next, &Limits::new()).unwrap().proof() {
                    Some(Proof::Loss { plies: rest, .. }) if wins && rest < plies => proofs += 1,
                    Some(Proof::Win { plies: rest, .. }) if !wins && rest < plies => proofs += 1,
                    truth => panic!("{}: {score}, but then {truth:?}", next.notation()),
                }
            }
        }
    }
    assert!(proofs > 100, "{proofs}");
}

#[test]
fn a_time_limit_ends_even_the_first_node_of_a_huge_board() {
    let game = Game::new(free(1000, 1000, 500, 2).with_surface(inarow::Surface::Torus));
    let limits = Limits::new().with_time(std::time::Duration::from_millis(20));
    let bounds = Solver::new().solve(&game, &limits).unwrap().bounds();
    assert!(*bounds.start() < 0 && *bounds.end() > 0);
}
