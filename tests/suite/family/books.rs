use std::sync::Arc;

use inarow::{Book, Cell, Diagram, Game, Limits, PlayerId, Solver, Square};

use super::{from_diagram, rules};
use crate::common::game;

fn nodes_to_solve(game: &Game, limits: &Limits) -> u64 {
    Solver::new().solve(game, &limits.clone().with_nodes(1000)).unwrap().nodes()
}

#[test]
fn the_built_in_book_answers_a_diagram_as_it_does_the_moves() {
    let classic = rules("7x6");
    for moves in ["-", "1", "4", "41"] {
        let played = game(classic, moves);
        let copied = Game::from_start(classic, &played.diagram()).unwrap();
        let [first, second] =
            [&played, &copied].map(|game| Solver::new().solve(game, &Limits::new()).unwrap());
        assert_eq!(
            (first.score(), first.best(), 0),
            (second.score(), second.best(), second.nodes())
        );
    }
}

#[test]
fn the_built_in_book_serves_a_game_that_the_second_player_began() {
    let classic = rules("7x6");
    let second_began = Diagram::new(7, 6).unwrap().with_to_move(Some(PlayerId::SECOND));
    for moves in ["-", "1", "4", "41"] {
        let mut swapped = Game::from_start(classic, &second_began).unwrap();
        swapped.play_moves(moves).unwrap();
        let limits = Limits::new().with_nodes(1000);
        let [usual, swapped] = [game(classic, moves), swapped]
            .map(|game| Solver::new().solve(&game, &limits).unwrap());
        assert!(usual.score().is_some());
        assert_eq!((usual.score(), usual.best()), (swapped.score(), swapped.best()));
    }
}

#[test]
fn a_book_is_never_used_under_other_rules_or_with_other_blocks() {
    let classic = rules("7x6");
    let own =
        Limits::new().with_book(Arc::new("inarow-book-1 7 6 4 Gravity\n- 4 1".parse().unwrap()));
    let variants = ["cylinder", "torus", "exactly 4 in a row", "2 stones a turn", "2 stones first"];
    let mut games: Vec<_> = variants.map(|text| Game::new(rules(&format!("7x6, {text}")))).into();
    games.push(from_diagram(classic, "......./......./......./......./......./#......"));
    for limits in [Limits::new(), own] {
        assert_eq!(nodes_to_solve(&Game::new(classic), &limits), 0);
        assert!(games.iter().all(|game| nodes_to_solve(game, &limits) > 0));
        let misere = Solver::weak().solve(&Game::new(rules("7x6, misère")), &limits).unwrap();
        assert_eq!(misere.sign(), Some(-1));
    }
}

#[test]
fn a_book_for_a_variant_or_a_start_reads_back() {
    let starts = [
        Game::new(rules("4x4, cylinder")),
        Game::new(rules("4x4, 2 stones a turn")),
        from_diagram(rules("5x4"), "...../...../...../#.1.."),
    ];
    for start in starts {
        let mut book = Book::for_start(&start);
        let mut text = book.header() + "\n";
        assert!(text.starts_with("inarow-book-2 "), "{text}");
        assert!(book.solve_missing(&Limits::new(), |line| text += &format!("{line}\n")).unwrap());
        assert_eq!((book.start(), text.parse::<Book>().unwrap()), (&start, book.clone()));
    }
}

#[test]
fn a_book_of_the_second_format_answers_as_the_solver_does() {
    let book: Book = include_str!("../../fixtures/book_v2.book").parse().unwrap();
    let (start, limits) = (book.start().clone(), Limits::new());
    assert_eq!((start.rules().stones(), start.square(Cell::new(0, 0))), (2, Square::Blocked));
    let solve = |limits: Limits| Solver::new().solve(&start, &limits).unwrap();
    let (with, without) = (solve(limits.clone().with_book(book)), solve(limits));
    assert_eq!((with.score(), with.proof(), with.nodes()), (without.score(), without.proof(), 0));
}

#[test]
fn a_database_answers_as_the_search_does_under_any_rules() {
    let starts = [
        Game::new(rules("5x4, 3 in a row")),
        Game::new(rules("4x4, 3 in a row, misère")),
        Game::new(rules("4x4, 2 stones a turn")),
        Game::new(rules("3x3, 3 in a row, free placement")),
        from_diagram(rules("5x4"), "...../...../...../#.1.."),
        from_diagram(rules("4x4"), "..../..../..../#..."),
        // Its scores are beyond a group's alphabet.
        Game::new(rules("4x16, 2 in a row")),
    ];
    for start in starts {
        let mut book = Book::for_start(&start);
        let mut text = book.header() + "\n";
        let record = |line: &str| text += &format!("{line}\n");
        assert_eq!(book.solve_to_depth(3, &Limits::new(), record), Ok(true));
        assert_eq!(text.parse(), Ok(book.clone()));
        assert_eq!(book.solve_to_depth(3, &Limits::new(), |line| panic!("{line}")), Ok(true));

        let (with, without) = (Limits::new().with_book(book), Limits::new());
        let (mut pending, mut solver) = (vec![start], Solver::new());
        while let Some(game) = pending.pop() {
            let read = solver.solve(&game, &with).unwrap();
            let moves = solver.solve_moves(&game, &without).unwrap();
            let best = moves.iter().find(|(mv, _)| Some(*mv) == read.best()).unwrap().1;
            let top = moves.iter().map(|(_, solution)| solution.score()).max().unwrap();
            assert_eq!((read.nodes(), read.score(), best.score()), (0, top, top), "{game}");
            let children = game.children().map(|(_, child)| child);
            pending.extend(children.filter(|child| child.ply() <= 3 && child.outcome().is_none()));
        }
    }
}

#[test]
fn a_database_past_its_limits_is_refused() {
    for (text, depth) in [("7x6", usize::MAX), ("8x8, free placement", 4)] {
        let made = Book::new(rules(text)).solve_to_depth(depth, &Limits::new(), |_| {});
        assert_eq!(made, Err(inarow::SolveError::BookTooLarge));
    }
}

#[test]
fn a_book_for_a_game_that_a_foul_has_ended_has_nothing_to_solve() {
    let rows = ["......."; 7].join("/").replacen(".......", "111.11.", 1);
    let start = rows.parse::<Diagram>().unwrap().with_to_move(Some(PlayerId::FIRST));
    let mut game = Game::from_start(crate::common::variants::renju(7, 7), &start).unwrap();
    game.play_moves("d7").unwrap();
    assert!(game.foul().is_some());
    let mut book = Book::for_start(&game);
    assert_eq!(book.solve_to_depth(1, &Limits::new(), |line| panic!("{line}")), Ok(true));
}
