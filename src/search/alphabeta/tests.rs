//! The board against a plain scan, and the search's proofs against the exact solver.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::value::proven_end;
use super::*;
use crate::platform::Random;
use crate::rules::Replay;
use crate::search::alphabeta::patterns::{
    CellShape, LOGIT, MOST_ESTIMATED, features, network, trained,
};
use crate::{Level, Limits, Move, Placement, PlayerId, Proof, Solver};

fn rules(width: usize, height: usize, connect: usize, placement: Placement) -> Rules {
    Rules::new(width, height, connect).unwrap().with_placement(placement)
}

fn prepared(game: &Game) -> AlphaBeta {
    let mut alpha_beta =
        AlphaBeta::new(game.rules(), trained::built_in(game.rules().placement()), 0);
    assert!(alpha_beta.catch_up(game, || true) && alpha_beta.prepare(1, 1 << 16..=1 << 16).is_ok());
    alpha_beta
}

/// The cells that each window through a cell would still lack, if a side played there.
fn lacking(game: &Game, cell: Cell, side: usize) -> Vec<Vec<usize>> {
    let (rules, mut windows) = (game.rules(), Vec::new());
    rules.for_each_window(cell, |window| {
        let own = Some(PlayerId::new(side as u8));
        let rest =
            window.cells(&rules).filter(|&at| at != rules.index(cell) && game.owner_at(at) != own);
        windows.push(rest.collect::<Vec<_>>());
    });
    windows.retain(|rest| rest.iter().all(|&at| game.owner_at(at).is_none()));
    windows
}

fn recounted_sums(board: &PatternBoard) -> [i64; network::WIDTH] {
    let (slots, network) = (features::slots(board), board.network);
    std::array::from_fn(|unit| {
        let weight = |&row: &usize| i64::from(network.position[row].0[unit]);
        let sums = slots.iter().map(|rows| rows.iter().map(weight).sum::<i64>());
        sums.map(|sum| if unit < network::HALF { sum.max(0) } else { sum }).sum()
    })
}

#[test]
fn the_board_agrees_with_a_scan_through_moves_and_undos() {
    let (mut random, mut slots_seen) = (Random::seed_from_u64(1), [0; 2]);
    for round in 0..60 {
        let [width, height] = [(); 2].map(|()| random.random_range(1..=16));
        let (placement, longest) = [(Placement::Free, 5), (Placement::Gravity, 4)][round % 2];
        let connect = random.random_range(3..=longest);
        let mut game = Game::new(rules(width.max(connect), height, connect, placement));
        let mut alpha_beta = prepared(&game);
        for _ in 0..150 {
            // Each player keeps to rows of their own at times, so that long runs come about.
            let is_own = |mv: &Move| game.landing(*mv).unwrap().row() % 2 == game.ply() % 2;
            let own = game.legal_moves().filter(is_own).take(20).choose(&mut random);
            match own.filter(|_| random.random_bool(0.7)).or(game.legal_moves().choose(&mut random))
            {
                Some(mv) if random.random_bool(0.85) => drop(game.play(mv)),
                _ => drop(game.undo()),
            }
            let board = &mut alpha_beta.workers[0].board;
            board.replay(game.history());
            let mut counts = [[0; 3]; 2];
            for (place, side) in (0..game.rules().area()).flat_map(|place| [(place, 0), (place, 1)])
            {
                let is_empty = game.owner_at(place).is_none();
                let windows = if is_empty {
                    lacking(&game, game.rules().cell(place), side)
                } else {
                    Vec::new()
                };
                let mut winning: Vec<_> = windows.iter().filter(|rest| rest.len() == 1).collect();
                winning.dedup();
                let is_five = windows.iter().any(Vec::is_empty);
                let expected =
                    [!winning.is_empty(), winning.len() > 1, false].map(|is| is || is_five);
                let found = [CellShape::FOUR, CellShape::FORK, CellShape::FIVE]
                    .map(|least| board.shape(place, side) >= least);
                assert_eq!(found, expected, "{} at {place}: {}", game.rules(), game.notation());
                (0..3).for_each(|kind| counts[side][kind] += u32::from(found[kind]));
            }
            assert_eq!([board.counts(0), board.counts(1)], counts);
            // Now and then, since the sums catch up only when they are needed.
            if random.random_bool(0.2) {
                let fresh = &prepared(&game).workers[0].board;
                let sums = recounted_sums(fresh).map(|sum| sum as f32 / network::FEATURE_UNIT);
                let recount = (fresh.network.head.run(sums).odds * LOGIT as f32) as Value;
                assert_eq!(board.estimate(), recount.clamp(-MOST_ESTIMATED, MOST_ESTIMATED));
                slots_seen[round % 2] += features::slots(fresh).len();
            }
        }
    }
    assert!(slots_seen.iter().all(|&count| count > 3000), "{slots_seen:?}");
}

struct Iterations(usize);

impl Watcher for Iterations {
    fn poll(&mut self, _: u64) -> bool {
        true
    }

    fn deepened(&mut self, _: &[RootMove], depth: usize) -> bool {
        depth < self.0
    }
}

/// The last ply of the game under perfect play, and whether the player to move wins it.
fn solved(solver: &mut Solver, game: &Game) -> Option<(usize, bool)> {
    match solver.solve(game, &Limits::new().with_memory(4 << 20)).unwrap().proof()? {
        Proof::Win { plies, .. } => Some((game.ply() + plies, true)),
        Proof::Loss { plies, .. } => Some((game.ply() + plies, false)),
        _ => None,
    }
}

#[test]
fn every_proof_holds_under_the_exact_solver() {
    let boards = [
        (rules(7, 6, 4, Placement::Gravity), 14),
        (rules(9, 5, 4, Placement::Gravity), 20),
        (rules(12, 3, 3, Placement::Gravity), 3),
        (rules(6, 5, 4, Placement::Free), 6),
        (rules(5, 5, 4, Placement::Free), 5),
        (rules(7, 6, 5, Placement::Free), 18),
        (rules(7, 7, 5, Placement::Free), 28),
        (rules(5, 4, 3, Placement::Free), 2),
    ];
    let (mut proofs, mut long_ones, mut with_counter_threats) = (0, 0, 0);
    for (rules, plies) in boards {
        let mut solver = Solver::new();
        for seed in 0..40 {
            let (mut game, mut player) = (Game::new(rules), Level::Easy.player(seed));
            for _ in 0..plies + seed % 5 {
                let _ = player.choose(&game, &Limits::new()).map(|mv| game.play(mv));
            }
            let mut alpha_beta = prepared(&game);
            let wins_now = |mv| game.after(mv).unwrap().outcome().is_some();
            if game.outcome().is_some() || game.legal_moves().any(wins_now) {
                continue;
            }
            let (candidates, others) = alpha_beta.candidates();
            let mut claims: Vec<_> = game
                .open_cells()
                .filter(|cell| !candidates.contains(cell))
                .map(|cell| (vec![cell], others))
                .collect();
            if !candidates.is_empty() {
                let ratings = alpha_beta.rate(
                    &game,
                    &candidates,
                    seed % 2 == 0,
                    &mut Iterations(1 + seed as usize % 7),
                );
                claims.extend(ratings.into_iter().map(|rating| (rating.pv, Some(rating.value))));
            }
            for (pv, value) in claims {
                let Some((value, end)) = value.and_then(|value| Some((value, proven_end(value)?)))
                else {
                    continue;
                };
                let next = game.after(rules.placement().move_to(pv[0])).unwrap();
                let context = format!("{rules}: {} is {value}", next.notation());
                let (true_end, rival_wins) = solved(&mut solver, &next).expect(&context);
                assert!(rival_wins == (value < 0) && true_end <= end, "{context}");
                proofs += 1;
                long_ones += usize::from(true_end >= game.ply() + 7);
                with_counter_threats +=
                    usize::from(value > 0 && has_block_that_threatens(&game, &pv));
            }
        }
    }
    assert!(
        proofs > 1000 && long_ones > 100 && with_counter_threats > 3,
        "{proofs} {long_ones} {with_counter_threats}"
    );
}

/// Whether the defender, somewhere in a line, makes a block that must itself be blocked.
fn has_block_that_threatens(game: &Game, pv: &[Cell]) -> bool {
    let board = &mut prepared(game).workers.remove(0).board;
    let is_block = |&cell: &Cell| {
        board.put(game.rules().index(cell));
        matches!(board.tactic(), Tactic::Block(_))
    };
    pv.iter().map(is_block).collect::<Vec<_>>().chunks(2).any(|pair| pair == [true, true])
}

#[test]
fn the_sums_of_a_large_board_do_not_wrap() {
    let mut game = Game::new(rules(100, 100, 5, Placement::Free));
    for stone in 0..400 {
        game.play(Move::place(Cell::new(2 + stone % 20 * 5, 2 + stone / 20 * 5))).unwrap();
    }
    let board = &mut prepared(&game).workers.remove(0).board;
    let sums = recounted_sums(board);
    assert!(sums.iter().any(|&sum| i16::try_from(sum).is_err()));
    assert_eq!(board.sums().map(i64::from), sums);
    assert!(board.estimate().abs() < 3 * LOGIT, "{}", board.estimate());
}

#[test]
fn the_empty_columns_between_pieces_count_for_nothing() {
    let estimate = |width, moves| {
        let game = Game::from_moves(rules(width, 7, 4, Placement::Gravity), moves).unwrap();
        prepared(&game).workers.remove(0).board.estimate() / (LOGIT / 2)
    };
    assert_eq!(estimate(1000, "10 990"), estimate(40, "10 30"));
    assert!(estimate(1000, "10 990").abs() < 4);
}

#[test]
fn a_cell_is_found_without_a_division_on_any_board() {
    for width in [1, 3, 7, 100, 999, 1000] {
        let rules = rules(width, 1000, 5, Placement::Free);
        let board = PatternBoard::new(rules, trained::built_in(Placement::Free));
        assert!((0..rules.area()).all(|place| board.cell(place) == rules.cell(place)), "{width}");
    }
}
