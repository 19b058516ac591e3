use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::*;
use crate::platform::Random;
use crate::{Config, Game, Outcome};

/// Tries every move, with nothing but the rules.
fn brute_force(game: &mut Game, goal: Goal) -> bool {
    if game.outcome().is_some() || game.ply() >= goal.last_ply {
        return game.outcome() == Some(Outcome::Won(goal.attacker));
    }
    let is_attacking = game.to_move() == Some(goal.attacker);
    let moves: Vec<_> = game.legal_moves().collect();
    let settles = moves.into_iter().any(|mv| {
        game.play(mv).unwrap();
        let wins = brute_force(game, goal);
        game.undo();
        wins == is_attacking
    });
    settles == is_attacking
}

#[test]
fn it_agrees_with_brute_force() {
    let mut random = Random::seed_from_u64(1);
    for (fields, most_plies) in [
        ("width: 6, height: 5, connect: 4", 6),
        ("width: 14, height: 3, connect: 3, surface: Cylinder", 4),
        ("width: 5, height: 4, connect: 3, misere: true", 6),
        ("width: 5, height: 5, connect: 4, stones: 2", 6),
        ("width: 5, height: 4, connect: 3, players: 3", 6),
        ("width: 6, height: 5, connect: 4, placement: Free", 5),
        ("width: 6, height: 4, connect: 3, placement: Free, exact: true", 4),
        ("width: 4, height: 4, connect: 3, placement: Free, misere: true", 5),
        ("width: 5, height: 4, connect: 4, placement: Free, surface: Torus, stones: 2", 6),
        ("width: 5, height: 4, connect: 3, placement: Free, players: 3", 5),
    ] {
        let (start, mut answers) =
            (Config::from_ron(&format!("({fields})")).unwrap().game(), [0; 2]);
        let mut search = Prover::with_nodes(u64::MAX);
        for _ in 0..12 {
            let mut position = Position::of(&start);
            while position.game().outcome().is_none() {
                let game = position.game().clone();
                for (attacker, turns) in
                    game.rules().player_ids().flat_map(|it| (0..4).map(move |n| (it, n)))
                {
                    let goal = Goal::within(turns, attacker, &game);
                    if goal.last_ply - game.ply() <= most_plies {
                        let wins = brute_force(&mut game.clone(), goal);
                        let name = format!("{fields}: {} {goal:?}", game.notation());
                        assert_eq!(search.wins(&mut position, goal), Ok(wins), "{name}");
                        assert!(
                            wins || search.wins_by_threats(&mut position, goal) == Ok(false),
                            "{name}"
                        );
                        answers[usize::from(wins)] += usize::from(turns > 0);
                    }
                }
                position.play(game.open_cells().choose(&mut random).unwrap());
            }
        }
        assert!(answers.iter().all(|&count| count > 10), "{fields}: {answers:?}");
    }
}
