//! Each pruning rule against plain minimax, on positions where the rule applies.

use std::collections::HashMap;

use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::follow_up::FollowUp;
use super::horizon::holds;
use super::static_bounds::static_bounds;
use super::*;
use crate::platform::Random;

/// The score for the player to move, by the rules alone.
fn minimax(game: &mut Game, known: &mut HashMap<Vec<u8>, Points>) -> Points {
    let (rules, empties) = (game.rules(), game.empty_cells() as i32);
    match game.outcome() {
        Some(crate::Outcome::Won(_)) if rules.is_misere() => return (empties + 2) / 2,
        Some(crate::Outcome::Won(_)) => return -(empties + 2) / 2,
        Some(crate::Outcome::Draw) => return 0,
        None => {}
    }
    let key: Vec<_> =
        (0..rules.area()).map(|i| game.owner_at(i).map_or(0, |p| p.number() as u8)).collect();
    if let Some(&points) = known.get(&key) {
        return points;
    }
    let mut best = Points::MIN;
    for mv in game.legal_moves().collect::<Vec<_>>() {
        game.play(mv).unwrap();
        best = best.max(-minimax(game, known));
        game.undo();
    }
    known.insert(key, best);
    best
}

/// A game in which nobody has taken a win or left one open, if random play gets that far.
fn quiet_position<B: Bits>(
    board: &mut Bitboard<B>,
    start: &Game,
    empties: usize,
    random: &mut Random,
) -> Option<Game> {
    let (rules, mut game) = (start.rules(), start.clone());
    loop {
        let start = board.start(&game);
        if start.range.is_exact() {
            return None;
        } else if game.empty_cells() <= empties {
            return Some(game);
        }
        let is_safe = |&cell: &Cell| (board.layout.bit(cell) & start.node.moves).any();
        let cell = game.open_cells().filter(is_safe).choose(random)?;
        game.play(rules.placement().move_to(cell)).ok()?;
    }
}

/// A start with one block on the floor, and one on top of a piece.
fn with_blocks(rules: Rules) -> Game {
    let mut diagram = Game::new(rules).diagram();
    diagram.set(Cell::new(0, 0), Square::Blocked);
    diagram.set(Cell::new(1, 0), Square::Piece(crate::PlayerId::SECOND));
    diagram.set(Cell::new(1, 1), Square::Blocked);
    Game::from_start(rules, &diagram.with_to_move(Some(crate::PlayerId::FIRST))).unwrap()
}

/// Counts how often follow-up play held a draw, won, mended an odd total, and won under a line.
fn check<B: Bits>(first: &Game, rounds: usize, uses: &mut [usize; 4]) {
    let rules = first.rules();
    let (mut board, mut random) =
        (Bitboard::<B>::new(first), Random::seed_from_u64(rules.area() as u64));
    let layout = board.layout;
    for round in 0..rounds {
        let empties = if layout.has_gravity { 6 + round % 7 } else { 5 + round % 3 };
        let Some(mut game) = quiet_position(&mut board, first, empties, &mut random) else {
            continue;
        };
        let (start, mut known) = (board.start(&game), HashMap::new());
        let (node, context) = (start.node, format!("{rules} after {}", game.notation()));
        for cell in game.open_cells().collect::<Vec<_>>() {
            game.play(rules.placement().move_to(cell)).unwrap();
            let (points, bit) = (-minimax(&mut game, &mut known), layout.bit(cell));
            if !(bit & node.moves).any() {
                assert_eq!(points, -win_now(node.empties - 1), "{cell} was dropped in {context}");
            } else {
                let seen = static_bounds(&layout, &node, bit);
                assert!((seen.low..=seen.high).contains(&points), "{cell} in {context}");
                let plan =
                    FollowUp::plan(&layout, node.filled | bit, node.empties - 1, seen.threats);
                let (leader, follower) = (node.pieces ^ node.filled, node.pieces | bit);
                let cap = if layout.has_gravity {
                    plan.cap(&layout, leader, follower)
                } else {
                    Points::MAX
                };
                let has_line = layout.within(leader | plan.leaders | plan.bases).any();
                let used =
                    [cap == 0, cap < 0, cap < 0 && node.empties % 2 == 0, cap < 0 && has_line];
                uses.iter_mut().zip(used).for_each(|(count, used)| *count += usize::from(used));
                // Dropping replies on dead cells must leave a best one.
                let kept =
                    game.open_cells().filter(|&reply| (layout.bit(reply) & seen.replies).any());
                let after = |reply| {
                    let mut game = game.clone();
                    game.play(rules.placement().move_to(reply)).unwrap();
                    minimax(&mut game, &mut known)
                };
                assert!(
                    kept.map(after).min().map_or(seen.low == seen.high, |worst| worst == points),
                    "{context}"
                );
            }
            game.undo();
        }
        check_kernels(&layout, &node);
    }
}

fn check_kernels<B: Bits>(layout: &Layout<B>, node: &Node<B>) {
    let results = Kernel::supported(layout).into_iter().map(|kernel| {
        let mut batch = Batch::default();
        batch.fill(node.moves);
        kernel.static_bounds(layout, node, win_now(node.empties - 4), &mut batch);
        kernel.rank(layout, node, 1, &mut batch);
        let lane = |i: usize| {
            (batch.low[i], batch.high[i], batch.priority[i], batch.replies[i], batch.key[0][i])
        };
        (0..batch.len).map(lane).collect::<Vec<_>>()
    });
    assert!(results.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]));
}

#[test]
fn every_rule_agrees_with_minimax_and_every_kernel_with_the_others() {
    let mut uses = [0; 4];
    let shapes = [
        (4, 4, 3),
        (2, 9, 3),
        (5, 4, 4),
        (4, 5, 4),
        (6, 4, 4),
        (5, 5, 4),
        (6, 6, 4),
        (7, 6, 4),
        (5, 7, 4),
        (5, 8, 4),
        (8, 7, 5),
        (7, 8, 6),
        (13, 4, 5),
        (16, 7, 6),
    ];
    for (width, height, connect) in shapes {
        let gravity = Rules::new(width, height, connect).unwrap();
        let free = gravity.with_placement(Placement::Free);
        let cylinder = gravity.with_surface(Surface::Cylinder);
        let games = [
            (Game::new(gravity), 400),
            (Game::new(free), 60),
            (Game::new(cylinder), 400),
            (with_blocks(gravity), 200),
            (with_blocks(cylinder), 100),
            (with_blocks(free), 20),
        ];
        for (game, rounds) in games.into_iter().filter(|(game, _)| supports(game.rules())) {
            match size(gravity) {
                ..=64 => check::<u64>(&game, rounds, &mut uses),
                _ => check::<u128>(&game, rounds / 2, &mut uses),
            }
        }
    }
    assert!(uses.iter().all(|&count| count >= 10), "a rule was hardly tested: {uses:?}");
}

#[test]
fn the_bounds_of_misere_agree_with_minimax() {
    // How often follow-up play held a draw, won, and needed a pair of bases.
    let (mut random, mut uses) = (Random::seed_from_u64(5), [0; 3]);
    for (width, height, connect) in
        [(4, 3, 3), (5, 3, 3), (4, 4, 3), (5, 4, 4), (6, 5, 4), (7, 6, 4)]
    {
        let flat = Rules::new(width, height, connect).unwrap().with_misere(true).unwrap();
        for first in
            [Game::new(flat), Game::new(flat.with_surface(Surface::Cylinder)), with_blocks(flat)]
        {
            let mut board = Bitboard::<u64>::new(&first);
            for round in 0..200 {
                let Some(game) = quiet_position(&mut board, &first, 5 + round % 7, &mut random)
                else {
                    continue;
                };
                let (node, layout, mut known) =
                    (board.start(&game).node, board.layout, HashMap::new());
                for (_, mut after) in game.children() {
                    let (bit, context) = (layout.bit(after.history()[game.ply()]), after.diagram());
                    assert_eq!(
                        (bit & node.moves).any(),
                        after.outcome().is_none_or(|it| it == crate::Outcome::Draw)
                    );
                    if (bit & node.moves).any() {
                        let seen = misere::static_bounds(&layout, &node, bit);
                        let points = -minimax(&mut after, &mut known);
                        assert!(
                            (seen.low..=seen.high).contains(&points),
                            "{} {context}",
                            game.rules()
                        );
                        let is_planned = seen.low < seen.high && node.empties % 2 == 1;
                        let bases = layout.open(node.filled | bit) & layout.top_parity;
                        let used = [
                            seen.low == 0,
                            seen.low > 0,
                            seen.low >= 0 && layout.with_a_pair(bases).any(),
                        ];
                        uses.iter_mut()
                            .zip(used)
                            .for_each(|(count, used)| *count += usize::from(used && is_planned));
                    }
                }
                check_kernels(&layout, &node);
            }
        }
    }
    assert!(uses.iter().all(|&count| count >= 20), "a rule was hardly tested: {uses:?}");
}

/// Whether the player to move wins within so many moves of their own, by the rules alone.
fn wins_within(game: &Game, moves: usize) -> bool {
    game.children().any(|(_, after)| match after.outcome() {
        Some(outcome) => outcome != crate::Outcome::Draw,
        None => moves > 1 && loses_within(&after, moves - 1),
    })
}

fn loses_within(game: &Game, moves: usize) -> bool {
    game.children().all(|(_, after)| after.outcome().is_none() && wins_within(&after, moves))
}

#[test]
fn the_horizon_misses_no_win_in_two() {
    let (mut random, mut seen) = (Random::seed_from_u64(3), [[0; 2]; 2]);
    let shapes =
        [(7, 6, 4), (9, 5, 4), (4, 9, 4), (3, 7, 3), (6, 4, 3), (12, 2, 3), (9, 6, 5), (10, 4, 6)];
    let flat = shapes.map(|(width, height, connect)| Rules::new(width, height, connect).unwrap());
    for rules in flat.into_iter().chain(flat.map(|rules| rules.with_surface(Surface::Cylinder))) {
        let mut board = Bitboard::<u64>::new(&Game::new(rules));
        for empties in (2..rules.area()).cycle().take(600) {
            let Some(game) = quiet_position(&mut board, &Game::new(rules), empties, &mut random)
            else {
                continue;
            };
            let (node, layout) = (board.start(&game).node, board.layout);
            for (_, after) in game.children() {
                let cell = layout.bit(after.history()[game.ply()]) & node.moves;
                let bounds = static_bounds(&layout, &node, cell);
                if !cell.any() || !bounds.replies.any() {
                    continue;
                }
                for mover_attacks in [false, true] {
                    let holds = holds(
                        &layout,
                        &node,
                        mover_attacks,
                        [cell, bounds.threats, bounds.replies],
                    );
                    let falls = if mover_attacks { loses_within } else { wins_within };
                    assert!(!(holds && falls(&after, 2)), "{rules} after {}", after.notation());
                    seen[usize::from(mover_attacks)][usize::from(holds)] += 1;
                }
            }
        }
    }
    assert!(seen.as_flattened().iter().all(|&count| count > 1000), "{seen:?}");
}

#[test]
fn a_pairing_or_a_low_potential_holds_against_any_play() {
    let (mut random, mut uses) = (Random::seed_from_u64(4), [0; 3]);
    for (width, height, connect) in
        [(3, 3, 3), (6, 2, 3), (4, 4, 3), (5, 4, 4), (6, 5, 4), (7, 7, 5)]
    {
        let rules = Rules::new(width, height, connect).unwrap().with_placement(Placement::Free);
        let mut board = Bitboard::<u64>::new(&Game::new(rules));
        for round in 0..60 {
            let Some(mut game) =
                quiet_position(&mut board, &Game::new(rules), 7 + round % 3, &mut random)
            else {
                continue;
            };
            let (node, layout, mut known) = (board.start(&game).node, board.layout, HashMap::new());
            let is_safe = |&cell: &Cell| (layout.bit(cell) & node.moves).any();
            for cell in Vec::from_iter(game.open_cells().filter(is_safe)) {
                game.play(rules.placement().move_to(cell)).unwrap();
                let (points, bit) = (-minimax(&mut game, &mut known), layout.bit(cell));
                let is_paired = pairing::shortfall(&layout, &node, bit) == 0;
                let bounds = static_bounds(&layout, &node, bit);
                let low = if is_paired { bounds.low.max(0) } else { bounds.low };
                assert!((low..=bounds.high).contains(&points), "{rules} after {}", game.notation());
                let has_line = layout.within(layout.board & !(node.pieces | bit)).any();
                let used = [is_paired && bounds.low < 0, bounds.low == 0 && has_line, points < 0];
                uses.iter_mut().zip(used).for_each(|(count, used)| *count += usize::from(used));
                game.undo();
            }
        }
    }
    assert!(uses.iter().all(|&count| count >= 20), "a rule was hardly tested: {uses:?}");
}
