//! The results of the searches and the coach, through serde.

use std::fmt::Debug;

use crate::common::*;
use inarow::{
    Coach, Engine, Game, Limits, Mistake, Move, PlayerId, Puzzle, PuzzleError, PuzzleMaker,
    PuzzleReply, Rules, Solver,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn through_ron_and_json<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    [
        ron::from_str(&ron::to_string(value).unwrap()).unwrap(),
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
    ]
}

fn assert_comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    through_ron_and_json(value).iter().for_each(|copy| assert_eq!(copy, value));
}

fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}

#[test]
fn the_coach_and_its_answers_come_back_whole() {
    let coach = Coach::new().with_names(["Zoë \"Z\"", "Bo"]).addressing(PlayerId::SECOND);
    for mut game in
        [game(gravity(5, 4, 4, 2), "1212131"), game(free(4, 4, 3, 3), "a1 d4 d1 a2 c4 b4 a3")]
    {
        let review = coach.review(&game);
        assert!(review.turning_point().is_some() && review.share_at(0).is_some());
        assert_comes_back(&review);
        game.undo();
        let hint = coach.hint(&game).unwrap();
        assert_comes_back(&hint);
        for copy in through_ron_and_json(&coach) {
            assert_eq!(copy.hint(&game).as_ref(), Ok(&hint));
        }
    }
}

#[test]
fn puzzles_come_back_whole() {
    let rules = gravity(5, 4, 3, 2);
    for start in [
        Game::new(rules.with_misere(true).unwrap()),
        Game::new(gravity(7, 6, 5, 2).with_stones(2, 1).unwrap()),
        Game::from_start(rules, &"...../...../...../#...1".parse().unwrap()).unwrap(),
    ] {
        assert_comes_back(&PuzzleMaker::new(&start, 1).unwrap().make(2).unwrap());
    }
    let right = PuzzleReply::Right(vec![Move::drop(2)]);
    assert_comes_back(&[PuzzleReply::Solved, right, PuzzleReply::Wrong]);
    assert_comes_back(&[PuzzleError::Players(3), PuzzleError::NoneFound(2), PuzzleError::Stopped]);
}

#[test]
fn a_puzzle_is_checked_on_the_way_in() {
    let written =
        json!({"moves": "3 3 4 4", "wins_in": 2, "solution": ["2", "1", "5"], "rules": {}});
    let puzzle: Puzzle = serde_json::from_value(written.clone()).unwrap();
    assert_eq!(puzzle.reply(&game(Rules::default(), "3344215")), PuzzleReply::Solved);
    assert_eq!(puzzle.reply(&game(Rules::default(), "33446")), PuzzleReply::Wrong);
    for (key, value, message) in [
        ("wins_in", json!(0), "1 to 12"),
        ("wins_in", json!(u64::MAX), "1 to 12"),
        ("wins_in", json!(1), "no win in 1"),
        ("solution", json!([]), "no win in 2"),
        ("solution", json!(["9"]), "from 1 to 6"),
        ("moves", json!("1212121"), "over"),
        ("rules", json!({"players": 3}), "two players"),
    ] {
        let error = serde_json::from_value::<Puzzle>(with(written.clone(), key, value));
        let error = error.unwrap_err().to_string();
        assert!(error.contains(message), "{key}: {error}");
    }
}

#[test]
fn a_mistake_is_checked_on_the_way_in() {
    let written = json!({
        "ply": 6, "player": 2, "move": "3", "kind": "missed_block", "better": ["1"], "text": "",
        "cells": ["a4"], "recommended": "1", "adequate": [], "line": ["3", "1"], "winner": 1, "idea": "run",
        "theme": "threat", "tip": "check_lines", "threats": ["a4"], "quiz": true
    });
    assert_eq!(json!(serde_json::from_value::<Mistake>(written.clone()).unwrap()), written);
    for (key, value) in [("ply", json!(0)), ("player", json!(0)), ("better", json!([]))] {
        assert!(serde_json::from_value::<Mistake>(with(written.clone(), key, value)).is_err());
    }
}

#[test]
fn a_hint_and_an_analysis_count_from_one() {
    let game = game(Rules::default(), "121212");
    let hint = json!(Coach::new().hint(&game).unwrap());
    assert_eq!([&hint["best"], &hint["cells"]], [&json!("1"), &json!(["a1", "a2", "a3", "a4"])]);

    let limits = Limits::new().with_nodes(1000).scoring_every_move();
    let analysis = json!(Engine::with_seed(0).search(&game, &limits).unwrap());
    let win = json!({
        "move": "1", "proof": "win", "plies": 1, "exact": true, "estimate": 1.0, "searched": true
    });
    assert_eq!([&analysis["to_move"], &analysis["moves"][0]], [&json!(1), &win]);
    assert_eq!([&analysis["moves"][5]["move"], &analysis["moves"][5]["proof"]], ["6", "loss"]);
}

#[test]
fn a_solution_has_a_score_or_a_range() {
    for game in small_positions(2, 6) {
        let score = points(Minimax::new(game.to_move().unwrap()).value(&game));
        let solution = json!(Solver::new().solve(&game, &Limits::new()).unwrap());
        assert!(solution["score"] == score && solution.get("range").is_none(), "{solution}");
    }
    let limits = Limits::new().without_book().with_nodes(1);
    let open = json!(Solver::new().solve(&Game::default(), &limits).unwrap());
    assert!(open["score"].is_null() && open["range"][0].as_i64() < open["range"][1].as_i64());
}
