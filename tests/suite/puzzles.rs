//! Puzzles, against brute force.

use std::collections::BTreeSet;

use inarow::{
    Coach, Config, Game, Idea, Move, Outcome, PlayerId, Puzzle, PuzzleError, PuzzleMaker,
    PuzzleReply, PuzzleTask, Stop,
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
            "task": "win", "idea": puzzle.idea(), "rules": Game::default().rules(), "start": null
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

#[test]
fn exactly_one_turn_defends_and_each_other_is_played_out_to_its_loss() {
    for (fields, wins_in) in [
        ("", 1),
        ("", 3),
        ("width: 5, height: 5, misere: true", 2),
        ("width: 6, height: 5, connect: 5, stones: 2", 1),
        ("width: 5, height: 5, placement: Free", 2),
    ] {
        let start = Config::from_ron(&format!("({fields})")).unwrap().game();
        let mut maker = PuzzleMaker::new(&start, 1).unwrap().with_task(PuzzleTask::Defend);
        for puzzle in (0..2).map(|_| maker.make(wins_in).unwrap()) {
            let (game, name) = (puzzle.game(), format!("{fields}: {}", puzzle.game().notation()));
            let (rival, mut holding) = (game.rules().player_after(game.turn()), BTreeSet::new());
            for attempt in turns(game) {
                let holds = !wins(&mut attempt.clone(), rival, wins_in);
                let expected = if holds { PuzzleReply::Solved } else { PuzzleReply::Wrong };
                assert_eq!(puzzle.reply(&attempt), expected, "{name}");
                let end = puzzle
                    .refutation(&attempt)
                    .into_iter()
                    .fold(attempt.clone(), |it, mv| after(&it, mv));
                assert!(holds || end.outcome() == Some(Outcome::Won(rival)), "{name}");
                holding.extend(holds.then(|| board(&attempt)));
            }
            let solved = puzzle.solution().iter().fold(game.clone(), |game, &mv| after(&game, mv));
            assert_eq!(holding, BTreeSet::from([board(&solved)]), "{name}");
        }
    }
}

#[test]
fn a_wrong_attack_is_answered_by_a_move_that_stops_the_win() {
    for puzzle in make("", 3, 4) {
        let winner = puzzle.game().turn();
        for (_, attempt) in puzzle.game().children().filter(|it| it.0 != puzzle.solution()[0]) {
            assert!(!wins(&mut after(&attempt, puzzle.refutation(&attempt)[0]), winner, 2));
        }
    }
}

#[test]
fn puzzles_can_be_chosen_by_idea() {
    for (idea, open) in [(Idea::Fork, 2..7), (Idea::Stack, 1..2), (Idea::Zugzwang, 0..1)] {
        let puzzle =
            PuzzleMaker::new(&Game::default(), 2).unwrap().with_idea(idea).make(3).unwrap();
        let last_chance =
            puzzle.solution()[..3].iter().fold(puzzle.game().clone(), |it, &mv| after(&it, mv));
        let threats = winning_moves(&last_chance, puzzle.game().turn()).len();
        assert!(puzzle.idea() == Some(idea) && open.contains(&threats), "{puzzle:?}");
    }
}

#[test]
fn a_games_mistakes_make_puzzles_that_its_own_moves_fail() {
    let game = game(inarow::Rules::default(), "3 3 4 4 6 1 1 5 1 2 6 2");
    let (review, mut tasks) = (Coach::new().review(&game), Vec::new());
    for mistake in review.mistakes() {
        let Some(puzzle) = Puzzle::from_mistake(&game, mistake) else { continue };
        let reply = |mv| puzzle.reply(&after(puzzle.game(), mv));
        assert_eq!(reply(mistake.played()), PuzzleReply::Wrong, "{mistake:?}");
        assert_ne!(reply(puzzle.solution()[0]), PuzzleReply::Wrong, "{mistake:?}");
        tasks.push(puzzle.task());
    }
    assert!(tasks.contains(&PuzzleTask::Win) && tasks.contains(&PuzzleTask::Defend), "{tasks:?}");
}
