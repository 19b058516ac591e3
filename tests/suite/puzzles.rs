//! Puzzles, against brute force.

use std::collections::BTreeSet;

use inarow::{
    Config, Game, Move, Outcome, PlayerId, Puzzle, PuzzleError, PuzzleMaker, PuzzleReply, Stop,
};

use crate::common::*;

/// Whether a player wins before they would begin more than so many new turns.
fn wins(game: &mut Game, winner: PlayerId, turns: usize) -> bool {
    let Some(mover) = game.to_move() else { return game.outcome() == Some(Outcome::Won(winner)) };
    let begins = mover == winner && game.mover_at(game.ply() - 1) != winner;
    let Some(turns) = turns.checked_sub(usize::from(begins)) else { return false };
    let moves: Vec<_> = game.legal_moves().collect();
    let settles = moves.into_iter().any(|mv| {
        game.play(mv).unwrap();
        let wins = wins(game, winner, turns);
        game.undo();
        wins == (mover == winner)
    });
    settles == (mover == winner)
}

/// The positions after each whole turn.
fn turns(game: &Game) -> Vec<Game> {
    let go_on = |(_, next): (Move, Game)| {
        if next.to_move() == game.to_move() { turns(&next) } else { vec![next] }
    };
    game.children().flat_map(go_on).collect()
}

fn make(fields: &str, wins_in: usize, count: usize) -> Vec<Puzzle> {
    let mut maker =
        PuzzleMaker::new(&Config::from_ron(&format!("({fields})")).unwrap().game(), 1).unwrap();
    (0..count).map(|_| maker.make(wins_in).unwrap()).collect()
}

#[test]
fn exactly_one_turn_wins_in_time_and_none_sooner() {
    for (fields, wins_in) in [
        ("", 2),
        ("", 4),
        ("width: 7, surface: Cylinder", 3),
        ("width: 5, height: 5, misere: true", 2),
        ("width: 7, height: 6, connect: 5, stones: 2", 2),
        ("width: 6, height: 5, placement: Free", 3),
        ("width: 9, height: 9, connect: 5, placement: Free, exact: true", 2),
    ] {
        for puzzle in make(fields, wins_in, 3) {
            let (game, winner) = (puzzle.game(), puzzle.game().to_move().unwrap());
            let name = format!("{fields}: {} then {:?}", game.notation(), puzzle.solution());
            let winning =
                turns(game).into_iter().filter(|next| wins(&mut next.clone(), winner, wins_in - 1));
            assert_eq!(
                winning.map(|next| board(&next)).collect::<BTreeSet<_>>().len(),
                1,
                "{name}"
            );
            assert!(!wins(&mut game.clone(), winner, wins_in - 1), "{name}");

            assert_eq!(ron::from_str(&ron::to_string(&puzzle).unwrap()).as_ref(), Ok(&puzzle));
            let end = puzzle.solution().iter().fold(game.clone(), |game, &mv| after(&game, mv));
            let begun = (game.ply()..end.ply())
                .filter(|&ply| end.mover_at(ply) == winner && end.mover_at(ply - 1) != winner);
            assert_eq!(
                (end.outcome(), begun.count()),
                (Some(Outcome::Won(winner)), wins_in),
                "{name}"
            );
        }
    }
}

#[test]
fn any_move_that_wins_in_time_is_right_and_gets_the_longest_defence() {
    for puzzle in make("width: 7", 3, 4) {
        let (mut game, winner) = (puzzle.game().clone(), puzzle.game().to_move().unwrap());
        for left in (0..3).rev() {
            let mut next = None;
            for (_, mut attempt) in game.children() {
                let reply = puzzle.reply(&attempt);
                assert_eq!(reply != PuzzleReply::Wrong, wins(&mut attempt, winner, left));
                assert_eq!(reply == PuzzleReply::Solved, attempt.outcome().is_some());
                if let PuzzleReply::Right(defence) = reply {
                    let mut defended = after(&attempt, defence[0]);
                    assert_eq!(
                        wins(&mut defended, winner, left - 1),
                        wins(&mut attempt, winner, left - 1)
                    );
                    next = Some(defended);
                }
            }
            assert_eq!(next.is_some(), left > 0);
            game = next.unwrap_or(game);
        }
    }
}

#[test]
fn a_seed_repeats_and_its_puzzles_differ() {
    let puzzles = make("", 3, 8);
    assert_eq!(puzzles, make("", 3, 8));
    assert_eq!(puzzles.iter().map(|puzzle| board(puzzle.game())).collect::<BTreeSet<_>>().len(), 8);
}

#[test]
fn what_cannot_be_made_is_an_error() {
    assert_eq!(
        PuzzleMaker::new(&Game::new(gravity(7, 6, 4, 3)), 0).err(),
        Some(PuzzleError::Players(3))
    );
    let (stop, maker) = (Stop::new(), PuzzleMaker::new(&Game::default(), 0).unwrap());
    let mut maker = maker.with_stop(stop.clone());
    assert_eq!(maker.make(0), Err(PuzzleError::Turns(0)));
    stop.stop();
    assert_eq!(maker.make(2), Err(PuzzleError::Stopped));
}

#[test]
#[cfg(feature = "cli")]
fn the_command_prints_one_object_a_line() {
    let out = crate::common::program::run("puzzle --wins-in 3 --count 2 --seed 1 --json", "").out;
    let expected = make("", 3, 2).into_iter().map(|puzzle| {
        let solution: Vec<_> = puzzle.solution().iter().map(Move::to_string).collect();
        serde_json::json!({
            "moves": puzzle.game().notation(), "wins_in": 3, "solution": solution,
            "rules": Game::default().rules(), "start": null
        })
    });
    assert!(
        out.lines().map(|line| line.parse::<serde_json::Value>().unwrap()).eq(expected),
        "{out}"
    );
}

#[test]
fn a_move_that_is_too_hard_to_judge_is_not_called_wrong() {
    let form = serde_json::json!({
        "rules": {"width": 15, "height": 15, "connect": 5, "placement": "Free"},
        "moves": "",
        "wins_in": 12,
        "solution": ["a1", "a2", "b1", "b2", "c1", "c2", "d1", "d2", "e1"],
    });
    let puzzle: inarow::Puzzle = serde_json::from_value(form).unwrap();
    let attempt = game(puzzle.game().rules(), "h8");
    assert_eq!(puzzle.reply(&attempt), inarow::PuzzleReply::Unknown);
}
