//! The board against a plain scan, and the search's proofs against the exact solver.

use rand::seq::{IteratorRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::value::proven_end;
use super::*;
use crate::platform::Random;
use crate::rules::{DIRECTIONS, Direction, Replay};
use crate::search::alphabeta::patterns::{
    CellShape, LOGIT, MOST_ESTIMATED, features, network, trained,
};
use crate::{Diagram, Level, Limits, Move, Placement, PlayerId, Proof, Solver, Square};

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
    let (rules, own, mut windows) = (game.rules(), PlayerId::new(side as u8), Vec::new());
    let connect = rules.connect() as isize;
    for (direction, first) in (0..4).flat_map(|it| (1 - connect..=0).map(move |first| (it, first)))
    {
        let at = |steps| step(game, cell, direction, steps);
        let is_own = |steps| at(steps).is_some_and(|it| game.owner(it) == Some(own));
        let rest = (first..first + connect).filter(|&steps| steps != 0 && !is_own(steps));
        let empty = |steps| at(steps).filter(|&it| game.square(it) == Square::Empty);
        if !(rules.is_exact_for(own) && (is_own(first - 1) || is_own(first + connect))) {
            windows
                .extend(rest.map(|it| Some(rules.index(empty(it)?))).collect::<Option<Vec<_>>>());
        }
    }
    windows
}

fn step(game: &Game, from: Cell, direction: usize, steps: isize) -> Option<Cell> {
    let Direction { across, up } = DIRECTIONS[direction];
    let column = from.column().checked_add_signed(steps * across)?;
    Some(Cell::new(column, from.row().checked_add_signed(steps * up)?))
        .filter(|&cell| game.rules().contains(cell))
}

fn scanned_rays(game: &Game, cell: Cell) -> [u8; 8] {
    std::array::from_fn(|ray| {
        let code = |steps| match step(game, cell, ray / 2, steps).map(|it| game.square(it)) {
            Some(Square::Empty) => 0,
            Some(Square::Piece(player)) => 1 + u8::from(player.index() != game.ply() % 2),
            _ => 3,
        };
        (1..=4).rev().fold(0, |bits, distance| bits << 2 | code(distance * [1, -1][ray % 2]))
    })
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
        // On a wider board, the sums under gravity would be scaled down.
        let [width, height] = [14, 16].map(|most| random.random_range(1..=most));
        let (placement, longest) = [(Placement::Free, 5), (Placement::Gravity, 4)][round % 2];
        let connect = random.random_range(3..=longest);
        let rules = rules(width.max(connect), height, connect, placement);
        let mut game = Game::new(rules.with_exact(round % 4 == 2));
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
                if placement == Placement::Free {
                    board.update_rays();
                    for cell in game.open_cells() {
                        assert_eq!(board.rays(rules.index(cell), cell), scanned_rays(&game, cell));
                    }
                }
                let fresh = &prepared(&game).workers[0].board;
                let sums = recounted_sums(fresh).map(|sum| sum as f32 / network::FEATURE_UNIT);
                let recount = (fresh.network.head.run(sums).odds * LOGIT as f32) as Eval;
                assert_eq!(board.estimate(), recount.clamp(-MOST_ESTIMATED, MOST_ESTIMATED));
                slots_seen[round % 2] += features::slots(fresh).len();
            }
        }
    }
    assert!(slots_seen.iter().all(|&count| count > 3000), "{slots_seen:?}");
}

/// An unfinished game of Renju with this many empty cells, no four, and mostly black stones.
fn crowded_renju(side: usize, empty: usize, random: &mut Random) -> Game {
    let rules = rules(side, side, 5, Placement::Free).with_renju(true).unwrap();
    let mut diagram =
        Diagram::empty(rules).with_to_move(Some(PlayerId::new(random.random_range(0..2))));
    let mut cells = Vec::from_iter(rules.cells());
    cells.shuffle(random);
    for &cell in &cells[empty..] {
        let owner = PlayerId::new(random.random_bool(0.35).into());
        for square in
            [Square::Piece(owner), Square::Piece(rules.player_after(owner)), Square::Blocked]
        {
            diagram.set(cell, square);
            if Game::from_start(rules, &diagram).is_ok_and(|game| game.threats().is_empty()) {
                break;
            }
        }
    }
    Game::from_start(rules, &diagram).unwrap()
}

#[test]
fn in_renju_the_board_forbids_what_the_rules_do() {
    let (mut random, mut fouls, mut false_threes) = (Random::seed_from_u64(2), 0, 0);
    for _ in 0..800 {
        let game = crowded_renju(10, random.random_range(55..80), &mut random);
        let board = prepared(&game).workers.remove(0).board;
        for cell in game.open_cells() {
            let (place, is_foul) = (game.rules().index(cell), game.foul_at(cell).is_some());
            assert_eq!(board.is_forbidden(place), is_foul, "{cell} in {}", game.diagram());
            assert!(!is_foul || board.shape(place, 0) < CellShape::FOUR);
            fouls += usize::from(is_foul);
            false_threes +=
                usize::from(board.mover == 0 && !is_foul && board.looks_forbidden(place));
        }
    }
    assert!(fouls > 300 && false_threes > 10, "{fouls} {false_threes}");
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

/// What a search proves of each move: its principal variation, whether it wins, and the true end.
fn checked_proofs(game: &Game, seed: usize, solver: &mut Solver) -> Vec<(Vec<Cell>, bool, usize)> {
    let (mut alpha_beta, rules) = (prepared(game), game.rules());
    let ends_game =
        |&cell: &Cell| game.after(rules.placement().move_to(cell)).unwrap().outcome().is_some();
    let allowed = || game.open_cells().filter(|&cell| game.foul_at(cell).is_none());
    if game.outcome().is_some() || allowed().any(|cell| ends_game(&cell)) {
        return Vec::new();
    }
    let (candidates, others) = alpha_beta.candidates();
    assert!(!candidates.iter().any(ends_game));
    let mut claims: Vec<_> = allowed()
        .filter(|cell| !candidates.contains(cell))
        .map(|cell| (vec![cell], others))
        .collect();
    if !candidates.is_empty() {
        let ratings = alpha_beta.rate(
            game,
            &candidates,
            seed.is_multiple_of(2),
            &mut Iterations(1 + seed % 7),
        );
        claims.extend(ratings.into_iter().map(|rating| (rating.pv, Some(rating.value))));
    }
    let check = |(pv, value): (Vec<Cell>, Option<Eval>)| {
        let (value, end) = (value?, proven_end(value?)? - game.starting_squares().len());
        let next = game.after(rules.placement().move_to(pv[0])).unwrap();
        let context = format!("{rules}: {} is {value}", next.diagram());
        let (true_end, rival_wins) = solved(solver, &next).expect(&context);
        assert!(rival_wins == (value < 0) && true_end <= end, "{context}");
        Some((pv, value > 0, true_end))
    };
    claims.into_iter().filter_map(check).collect()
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
            for (pv, wins, end) in checked_proofs(&game, seed as usize, &mut solver) {
                proofs += 1;
                long_ones += usize::from(end >= game.ply() + 7);
                with_counter_threats += usize::from(wins && has_block_that_threatens(&game, &pv));
            }
        }
    }
    assert!(
        proofs > 1000 && long_ones > 100 && with_counter_threats > 3,
        "{proofs} {long_ones} {with_counter_threats}"
    );
}

#[test]
fn so_does_every_proof_in_renju_and_under_the_exact_rule() {
    let (mut random, mut solver) = (Random::seed_from_u64(3), Solver::new());
    let (mut proofs, mut by_fouls) = ([0; 2], 0);
    for seed in 0..600 {
        let renju = crowded_renju(7, random.random_range(11..=14), &mut random);
        let exact = Game::from_start(renju.rules().with_exact(true), renju.start().unwrap());
        for (game, count) in [renju, exact.unwrap()].iter().zip(&mut proofs) {
            for (pv, ..) in checked_proofs(game, seed, &mut solver) {
                let mut end = game.clone();
                pv.iter().for_each(|&cell| _ = end.play(Move::place(cell)).unwrap());
                *count += 1;
                by_fouls +=
                    usize::from(end.threats().iter().any(|it| end.foul_at(it.cell()).is_some()));
            }
        }
    }
    assert!(proofs.iter().all(|&count| count > 300) && by_fouls > 5, "{proofs:?} {by_fouls}");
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
