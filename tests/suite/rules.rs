//! The rules against published counts and a naive scan.

use std::collections::BTreeSet;

use crate::common::*;
use inarow::{Cell, Game, Move, MoveError, Outcome, Placement, PlayerId, Rules, RulesError};
use rand::RngExt;
use rustc_hash::{FxHashMap, FxHashSet};

#[test]
fn perft_matches_the_known_counts() {
    for (rules, depth, count) in [
        (gravity(6, 6, 4, 2), 0, 1),
        (gravity(6, 6, 4, 2), 7, 279_930),
        (gravity(6, 6, 4, 2), 8, 1_648_950),
        (gravity(7, 6, 4, 2), 7, 823_536),
        (gravity(7, 6, 4, 2), 8, 5_673_234),
        (free(3, 3, 3, 2), 6, 54_720),
        (free(3, 3, 3, 2), 9, 127_872),
        (free(3, 3, 3, 2), 10, 0),
        (gravity(4, 4, 3, 3), 9, 188_958),
    ] {
        assert_eq!(Game::new(rules).perft(depth), count, "{rules} to depth {depth}");
    }
}

/// Counts the games from here, noting each position once under a key of two bits a cell.
fn enumerate(
    game: &mut Game,
    key: u32,
    seen: &mut FxHashMap<u32, u64>,
    finished: &mut usize,
) -> u64 {
    if let Some(&games) = seen.get(&key) {
        return games;
    }
    let mut games = u64::from(game.outcome().is_some());
    *finished += games as usize;
    for mv in game.legal_moves().collect::<Vec<_>>() {
        let mover = game.to_move().unwrap().number() as u32;
        let cell = game.play(mv).unwrap();
        let shift = 2 * (cell.row() * game.rules().width() + cell.column());
        games += enumerate(game, key | mover << shift, seen, finished);
        game.undo();
    }
    seen.insert(key, games);
    games
}

#[test]
fn whole_games_match_the_known_counts() {
    for (rules, positions, finished, games) in [
        (free(3, 3, 3, 2), 5_478, 958, Some(255_168)),
        (free(4, 3, 3, 2), 111_973, 32_410, Some(151_188_768)),
        (free(4, 4, 4, 2), 9_722_011, 659_392, None),
        (gravity(4, 4, 3, 2), 41_750, 17_820, Some(3_409_240)),
        (gravity(4, 4, 4, 2), 161_029, 26_740, Some(47_982_540)),
        (free(3, 3, 3, 3), 26_930, 2_536, Some(345_600)),
        (gravity(4, 4, 3, 3), 3_176_934, 946_799, Some(26_260_876)),
    ] {
        let (mut seen, mut ended) = (FxHashMap::default(), 0);
        let total = enumerate(&mut Game::new(rules), 0, &mut seen, &mut ended);
        assert_eq!((seen.len(), ended), (positions, finished), "{rules}");
        assert!(games.is_none_or(|games| games == total), "{rules}: {total} games");
    }
}

#[test]
fn classic_positions_by_ply_match_oeis_a212693() {
    fn visit(game: &mut Game, key: u128, seen: &mut [FxHashSet<u128>]) {
        if seen.get_mut(game.ply()).is_some_and(|layer| layer.insert(key)) {
            for mv in game.legal_moves().collect::<Vec<_>>() {
                let mover = game.to_move().unwrap().number() as u128;
                let cell = game.play(mv).unwrap();
                visit(game, key | mover << (2 * (cell.row() * 7 + cell.column())), seen);
                game.undo();
            }
        }
    }
    let counts = [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184_275, 558_186, 1_662_623];
    let mut seen = counts.map(|_| FxHashSet::default());
    visit(&mut Game::new(gravity(7, 6, 4, 2)), 0, &mut seen);
    assert_eq!(seen.map(|layer| layer.len()), counts);
}

fn assert_matches_a_scan(game: &Game, runs: &[Vec<Cell>]) {
    let listed: Vec<_> = game.legal_moves().collect();
    assert_eq!(game.legal_moves().len(), listed.len());
    for stride in [2, 5, 1000] {
        assert!(game.legal_moves().step_by(stride).eq(listed.iter().copied().step_by(stride)));
    }
    let rules = game.rules();
    let is_won = |run: &&Vec<Cell>| {
        run.iter().all(|&cell| game.owner(cell).is_some() && game.owner(cell) == game.owner(run[0]))
    };
    let line: BTreeSet<Cell> = runs.iter().filter(is_won).flatten().copied().collect();
    let is_full = board(game).iter().all(Option::is_some);
    let winner = line.first().and_then(|&cell| game.owner(cell));
    let outcome = winner.map(Outcome::Won).or(is_full.then_some(Outcome::Draw));
    let is_supported = |cell: Cell| {
        rules.placement() == Placement::Free
            || cell.row() == 0
            || game.owner(Cell::new(cell.column(), cell.row() - 1)).is_some()
    };
    let open =
        cells(rules).filter(|&c| outcome.is_none() && game.owner(c).is_none() && is_supported(c));
    let landings = game.legal_moves().map(|mv| game.landing(mv).unwrap());

    let context = format!("{rules} after {}", game.notation());
    assert_eq!((game.outcome(), game.is_full()), (outcome, is_full), "{context}");
    assert_eq!(game.winning_line(), Vec::from_iter(line), "{context}");
    assert!(landings.eq(open), "{context}");
    let turn = PlayerId::new((game.ply() % rules.players()) as u8);
    assert_eq!(game.to_move(), outcome.is_none().then_some(turn), "{context}");
}

#[test]
fn random_games_match_a_naive_scan_and_undo_restores_everything() {
    let mut random = seeded(1);
    let boundaries =
        [(9, 7), (8, 8), (13, 5), (127, 1), (16, 8), (3, 43)].map(|(w, h)| gravity(w, h, 5, 3));
    let others: Vec<_> = (0..600).map(|_| random_rules(&mut random, 12)).collect();
    for rules in boundaries.into_iter().chain(others) {
        let (mut game, mut earlier, runs) = (Game::new(rules), Vec::new(), runs(rules));
        while let Some(mv) = random_move(&game, &mut random) {
            earlier.push((game.clone(), mv));
            game.play(mv).unwrap();
            assert_matches_a_scan(&game, &runs);
        }
        assert_eq!(Game::from_moves(rules, &game.notation()).as_ref(), Ok(&game));
        while let Some((before, mv)) = earlier.pop() {
            assert_eq!((game.undo(), &game), (Some(mv), &before));
        }
        assert_eq!(game.undo(), None);
    }
}

#[test]
fn every_possible_line_wins_on_wide_tall_and_one_row_boards() {
    for rules in [free(9, 4, 4, 2), free(4, 9, 4, 2), free(9, 1, 3, 2), free(1, 9, 3, 2)] {
        for run in runs(rules) {
            let mut game = Game::new(rules);
            let mut elsewhere = cells(rules).filter(|cell| !run.contains(cell));
            for &cell in &run {
                assert_eq!(game.outcome(), None);
                game.play(Move::place(cell)).unwrap();
                let _ = game.play(Move::place(elsewhere.next().unwrap()));
            }
            assert_eq!(game.outcome(), Some(Outcome::Won(PlayerId::FIRST)), "{run:?}");
        }
    }
}

#[test]
fn four_in_a_row_is_found_on_either_side_of_one_word() {
    let mut random = seeded(9);
    for (width, height) in
        [(8, 7), (8, 8), (9, 6), (10, 6), (32, 1), (33, 1), (2, 29), (2, 30), (2, 31), (1, 63)]
    {
        for rules in [gravity(width, height, 4, 2), free(width, height, 4, 2)] {
            let (mut game, runs) = (Game::new(rules), runs(rules));
            for _ in 0..300 {
                match random_move(&game, &mut random) {
                    Some(mv) => drop(game.play(mv)),
                    None => (0..random.random_range(1..20)).for_each(|_| _ = game.undo()),
                }
                assert_matches_a_scan(&game, &runs);
            }
        }
    }
}

#[test]
fn a_win_on_the_last_cell_is_no_draw() {
    let game = game(free(3, 3, 3, 2), "a1 b1 c1 a2 b2 c2 b3 a3 c3");
    assert!(game.is_full());
    assert_eq!(game.outcome(), Some(Outcome::Won(PlayerId::FIRST)));
}

#[test]
fn a_gap_does_not_win_and_filling_it_marks_the_whole_run() {
    let mut game = game(gravity(7, 6, 4, 2), "1122445566");
    assert_eq!(game.outcome(), None);
    game.play(Move::drop(2)).unwrap();
    assert_eq!(game.winning_line(), (0..6).map(|x| Cell::new(x, 0)).collect::<Vec<_>>());
}

#[test]
fn a_refused_move_says_why_and_changes_nothing() {
    let (columns, cells) = (game(gravity(3, 2, 3, 2), "11"), game(free(3, 2, 3, 2), "b1"));
    let b1 = Cell::new(1, 0);
    for (game, mv, error) in [
        (&columns, Move::drop(0), MoveError::ColumnFull(Move::drop(0))),
        (&columns, Move::drop(usize::MAX), MoveError::NoSuchColumn { width: 3 }),
        (&columns, Move::place(b1), MoveError::ColumnExpected),
        (&cells, Move::place(b1), MoveError::Taken(b1)),
        (
            &cells,
            Move::place(Cell::new(0, 65_536)),
            MoveError::NoSuchCell { last: Cell::new(2, 1) },
        ),
        (&cells, Move::drop(0), MoveError::CellExpected),
        (&game(gravity(3, 2, 1, 2), "1"), Move::drop(1), MoveError::GameOver),
    ] {
        let mut tried = game.clone();
        assert_eq!(tried.play(mv), Err(error));
        assert_eq!(&tried, game);
    }
}

#[test]
fn rules_out_of_range_are_refused() {
    assert_eq!(Rules::new(0, 6, 4), Err(RulesError::Width(0)));
    assert_eq!(Rules::new(6, 1001, 4), Err(RulesError::Height(1001)));
    assert_eq!(Rules::new(6, 5, 7), Err(RulesError::Connect { connect: 7, longer_side: 6 }));
    assert_eq!(Rules::new(6, 5, 0), Err(RulesError::Connect { connect: 0, longer_side: 6 }));
    for players in [0, 1, 256, 258] {
        assert_eq!(Rules::default().with_players(players), Err(RulesError::Players(players)));
    }
    assert_eq!(game(gravity(1000, 1000, 1000, 255), "1000").ply(), 1);
}

#[test]
fn notation_takes_every_spelling() {
    for text in ["4453", "4 4 5 3", "4,4,5,3", " 4, 4,\t5\r\n3 "] {
        assert_eq!(game(Rules::default(), text).notation(), "4 4 5 3");
    }
    assert_eq!(game(Rules::default(), "-").ply(), 0);
    assert_eq!(game(gravity(12, 6, 4, 2), "12").notation(), "12");
    let far = game(free(1000, 1000, 5, 2), "A1 z2 aA12 ALL1000");
    assert_eq!(far.notation(), "a1 z2 aa12 all1000");
    assert_eq!(far.history()[2..], [Cell::new(26, 11), Cell::new(999, 999)]);
}

#[test]
fn notation_errors_name_the_move_and_play_nothing() {
    let huge = "9".repeat(5000);
    for (rules, text, message) in [
        (Rules::default(), "4444444", r#"move 7 ("4"): column 4 is full"#),
        (Rules::default(), "120", r#"move 3 ("0"): columns go from 1 to 6"#),
        (Rules::default(), "4é", r#"move 2 ("é"): a move is a column number"#),
        (Rules::default(), "4453 2", r#"move 1 ("4453"): write the moves either"#),
        (Rules::default(), "12121213", r#"move 8 ("3"): the game is over"#),
        (gravity(10, 6, 4, 2), &huge, "9…\"): columns go from 1 to 10"),
        (free(3, 3, 3, 2), "a1 a0", r#"move 2 ("a0"): cells go from a1 to c3"#),
        (free(3, 3, 3, 2), "a1 \x1b", r#"move 2 ("\u{1b}"): a move is a cell"#),
    ] {
        let mut game = Game::new(rules);
        let error = game.play_moves(text).unwrap_err().to_string();
        assert!(error.contains(message) && error.len() < 100, "{error}");
        assert_eq!(game.ply(), 0);
    }
}
