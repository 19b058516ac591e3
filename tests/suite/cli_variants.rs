//! The commands under the wider family's rules, and from a start.
#![cfg(feature = "cli")]

use crate::common::program::*;
use serde_json::json;

#[test]
fn perft_gives_the_referees_counts() {
    for (arguments, count) in [
        ("--size 4 --surface cylinder 8", 31_264),
        ("--size 3 --free --surface Torus 7", 132_192),
        ("--size 5x2 --exact 10", 65_108),
        ("--size 4 --stones 2 8", 41_668),
        ("--size 4 --players 3 --stones 2 --first-stones 2 8", 53_508),
        ("--start #../.#./... --free 3", 7 * 6 * 5),
    ] {
        assert_eq!(run(&format!("perft --connect 3 {arguments}"), "").out, format!("{count}\n"));
    }
}

#[test]
fn solve_gives_the_referees_scores() {
    for (rules, score) in [
        ("--size 4x3 --surface cylinder", 2),
        ("--size 3 --free --surface torus", 2),
        ("--size 3 --free --misere", 0),
        ("--size 4x3 --misere", -1),
        ("--size 4x3 --stones 2", 1),
        ("--start .../22./11. --to-move 1", 3),
    ] {
        let solved = run(&format!("solve --connect 3 {rules}"), "-");
        assert_eq!(solved.out, format!("- {score}\n"), "{rules}: {}", solved.err);
    }
}

#[test]
fn json_has_the_rules_the_start_and_the_turn() {
    let expected = json!({
        "width": 4, "height": 2, "connect": 4, "players": 2, "placement": "gravity", "ply": 1,
        "status": "ongoing", "winner": null, "to_move": 2, "line": [], "legal": ["2", "3", "4"],
        "surface": "cylinder", "exact": true, "misere": false, "stones": 2, "first_stones": 1,
        "start": "..../#1..", "blocks": ["a1"], "to_place": 1,
        "renju": false, "forbidden": [], "foul": null
    });
    assert_eq!(
        json("show --json --start ..../#1.. --surface cylinder --exact --stones 2 1"),
        expected
    );
}

#[test]
fn misere_names_the_winner_and_the_losers_run() {
    let state = json("show --json --misere 1212121");
    assert_eq!([&state["winner"], &state["line"]], [&json!(2), &json!(["a1", "a2", "a3", "a4"])]);
    let shown = run("show --misere 1212121", "").out;
    assert!(shown.ends_with("Blue (2) wins, as Red (1) made a run: a1 a2 a3 a4.\n"), "{shown}");
    let report = json("analyze --json --time 50 --misere 121212");
    assert!(report["moves"][0]["proof"] == "loss" && report["best"] != "1", "{report}");
}

#[test]
fn a_turn_is_typed_a_piece_at_a_time_or_on_one_line() {
    let typed = "1 2\n1\n\n6 9\n6 6 6\n6, 6\n1\n1 1\n1\n55\n1 2\n";
    let played = run("--terminal --seats human,human --stones 2", typed).out;
    for text in [
        "that is 2 pieces, and this turn has 1 left",
        "columns go from 1 to 6",
        "that is 3 pieces, and this turn has 2 left",
        "Blue (2) to move, 2 pieces to place.",
        "Red (1) to move, 1 more piece to place.",
        "1 | 1 . . . 2 2\n  +------------\n    1 2 3 4 5 6\nRed (1) wins: a1 a2 a3 a4.",
    ] {
        assert!(played.contains(text), "{text}: {played}");
    }
    assert_eq!(played.matches("Try again").count(), 5);
}

#[test]
fn the_terminal_explains_only_a_variant() {
    let second_line = |flags| run(flags, "").out.lines().nth(1).unwrap().to_owned();
    assert!(second_line("--terminal --misere").contains("4 in a row loses"));
    assert!(second_line("--terminal --preset obstacles").contains("block"));
    assert_eq!(second_line("--terminal --preset gomoku"), "");
}

#[test]
fn a_rematch_and_a_save_keep_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron").display().to_string();
    let arguments = "--terminal --seats human,human --connect 3 --start #.../#11. --to-move 1";
    let played = run(&format!("{arguments} --save {path}"), "1\n4\ny\n2\n").out;
    assert!(played.contains("Try again") && played.contains("wins: b1 c1 d1"), "{played}");
    let saved = run(&format!("show --diagram --config {path}"), "").out;
    assert_eq!(saved, "#1../#11./Player 2 to move\n");
}

#[test]
fn a_cropped_picture_leaves_out_no_piece_or_block_in_silence() {
    let tall = format!("{}{}", "../".repeat(15), ["#."; 25].join("/"));
    let shown = run(&format!("show --start {tall}"), "").out;
    assert!(shown.contains("(rows 28 to 40 are empty)") && shown.matches('#').count() == 25);
    #[cfg(unix)]
    {
        let shown = on_terminal(&format!("show --start #{} 99", ".".repeat(99)), &[]);
        assert!(shown.contains("1 filled cell lies outside"), "{shown}");
    }
}

#[test]
fn a_book_keeps_to_its_rules_and_its_start() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("walled.book").display().to_string();
    let rules = "--start ...../...../...../#.... --misere";
    for _ in 0..2 {
        let made = run(&format!("book {rules} {path}"), "");
        assert!(made.out.contains("is complete"), "{}", made.err);
    }
    let [with, without] = [format!("--book {path}"), "--no-book".to_owned()]
        .map(|book| run(&format!("solve {rules} {book}"), "-\n2\n33\n").out);
    assert!(with.lines().count() == 3 && with == without, "{with}");
    for (arguments, message) in [
        ("book --size 5x4 --misere", "another start"),
        ("book --size 5x4", "misère, not"),
        ("solve --size 5x4 --book", "misère, not"),
    ] {
        let error = run(&format!("{arguments} {path}"), "").err;
        assert!(error.contains(message), "{arguments}: {error}");
    }
}

#[test]
fn bad_rules_are_named_with_the_flag_that_helps() {
    for (arguments, message) in [
        ("show --misere --players 3", "two players"),
        ("perft --stones 11 1", "1 to 10"),
        ("solve --first-stones 0", "1 to 10"),
        ("show --surface sphere", "cylinder"),
        ("show --to-move 0", "--to-move"),
        ("show --to-move 3", "no player 3"),
        ("perft --start 1.../.... 1", "--free"),
        ("perft --start ..../11.. 1", "--to-move"),
        ("perft --start 222./1111 1", "complete"),
        ("engine --size 5 --start ..../1...", "4×2"),
        ("show --start ..../1..", "row"),
    ] {
        let run = run(arguments, "");
        assert!(matches!(run.code, Some(1 | 2)) && run.out.is_empty(), "{arguments}");
        assert!(run.err.contains(message), "{arguments}: {}", run.err);
    }
}
