//! The program, as a script sees it.
#![cfg(feature = "cli")]

mod common;

use std::process::Stdio;

use common::program::*;
use serde_json::{Value, json};

#[test]
fn show_prints_the_state() {
    let expected = json!({
        "width": 6, "height": 6, "connect": 4, "players": 2, "placement": "gravity", "ply": 7,
        "status": "won", "winner": 1, "to_move": null, "line": ["a1", "a2", "a3", "a4"], "legal": []
    });
    assert_eq!(json("show --json 1212121"), expected);
    assert_eq!(json("show --size 2x1 --connect 2 --free --json A1")["legal"], json!(["b1"]));
    assert_eq!(json("show --json -")["status"], "ongoing");
    assert!(run("show 3 4", "").out.contains("1 | . . 1 2 . .\n"));
}

#[test]
fn flags_override_files_and_saved_games_continue() {
    let state =
        json("show --config configs/five_players_100x100.ron --players 3 --size 9x8 --json");
    assert_eq!([&state["players"], &state["width"], &state["connect"]], [3, 9, 5]);
    assert_eq!(json("show --config tests/fixtures/saved_v1.ron --json c3")["ply"], 5);
}

#[test]
fn perft_prints_one_number() {
    assert_eq!(run("perft --preset tic_tac_toe 6", "").out, "54720\n");
}

#[test]
fn analyze_scores_every_legal_move() {
    let report = json("analyze --json --time 50 121212");
    assert_eq!(
        [&report["to_move"], &report["best"], &report["can_win"]],
        [&json!(1), &json!("1"), &json!(true)]
    );
    assert_eq!(report["line"], json!(["1"]));
    let win = json!({"move": "1", "proof": "win", "plies": 1, "exact": true, "estimate": 1.0});
    assert_eq!(report["moves"][0], win);
    assert_eq!(report["moves"].as_array().unwrap().len(), 6);
    for seed in 0..4 {
        let draw = json(&format!(
            "analyze --json --time 60000 --preset tic_tac_toe --seed {seed} --hash 4000000000"
        ));
        assert_eq!((&draw["can_win"], draw["line"].as_array().unwrap().len()), (&json!(false), 9));
    }
}

#[test]
fn solve_answers_each_line_and_reports_the_bad_ones() {
    let solved = run("solve --size 4 --connect 3", "\u{feff}-\r\n,\n9\r2 2 3\n12121");
    assert_eq!((solved.code, solved.out.as_str()), (Some(1), "- 4\n2 2 3 -6\n"));
    assert!(
        solved.err.contains("line 3: move 1")
            && solved.err.contains("line 5: the game is already won")
    );

    assert_eq!(run("solve --size 4 --connect 3 --check --weak", "- 2\n").code, Some(0));
    let mismatch = run("solve --size 4 --connect 3 --check --fresh --threads 2 --hash 1", "- 2\n");
    assert!(mismatch.code == Some(1) && mismatch.err.contains("expected 2, but the score is 4"));
    let full: Value =
        serde_json::from_str(&run("solve --size 2x1 --connect 2 --json", "12").out).unwrap();
    assert_eq!(
        [&full["moves"], &full["score"], &full["nodes"]],
        [&json!("12"), &json!(0), &json!(0)]
    );
}

#[test]
fn a_book_is_made_resumed_and_used() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("6x5.book");
    let make = || run(&format!("book --size 6x5 {}", path.display()), "").code;
    assert_eq!(make(), Some(0));
    let whole = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, &whole[..whole.len() - 2]).unwrap();
    assert_eq!((make(), std::fs::read_to_string(&path).unwrap()), (Some(0), whole));

    std::fs::write(&path, "inarow-book-1 6 5 4 Gravity\n- 3 0\n").unwrap();
    let solved = run(&format!("solve --size 6x5 --json --book {}", path.display()), "-");
    assert!(solved.out.contains(r#""score":0,"nodes":0"#), "{}", solved.out);
    assert!(run(&format!("book {}", path.display()), "").err.contains("is a book for 6×5"));
}

#[test]
fn bad_input_gets_a_message_and_no_panic() {
    for (arguments, message) in [
        ("show 4444444", r#"move 7 ("4"): column 4 is full"#),
        ("show --size 3", "--connect"),
        ("show --size 1001", "1 to 1000"),
        ("show --size big", "N or WxH"),
        ("show --players 256", "2 to 255"),
        ("show --preset gomoko", "did you mean `gomoku`"),
        ("show --config absent.ron", "absent.ron"),
        ("show --config tests/fixtures/saved_v1.ron --size 8", "cannot be changed"),
        ("analyze 1212121", "the game is over"),
        ("solve --players 3", "analyze"),
        ("book --size 300 --free unused.book", "at most 256 cells"),
        ("shwo", "no such file or command"),
        ("show mine.ron", "--config mine.ron"),
        ("--seats human,pro", "Expert"),
        ("--terminal --save Cargo.toml", "not a saved game"),
    ] {
        let run = run(arguments, "");
        assert!(matches!(run.code, Some(1 | 2)) && run.out.is_empty(), "{arguments}");
        assert!(run.err.contains(message), "{arguments}: {}", run.err);
    }
}

#[test]
fn the_terminal_plays_a_game_and_a_rematch_and_saves_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron").display().to_string();
    let run = run(
        &format!("--terminal --seats human,leftmost --save {path}"),
        "9\nx\n2\n2\n2\n2\ny\n3\r\n",
    );
    assert_eq!(run.code, Some(0));
    for text in ["columns go from 1 to 6", "Red (1) wins: b1 b2 b3 b4", "Play again?"] {
        assert!(run.out.contains(text), "{}", run.out);
    }
    assert_eq!(json(&format!("show --json --config {path}"))["ply"], 2);
}

#[test]
#[cfg(unix)]
fn only_an_ordinary_file_is_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("socket");
    let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
    let run = run_with(["--terminal", "--save", socket.to_str().unwrap()], "3\n");
    assert!(run.code == Some(1) && run.err.contains("not an ordinary file"), "{}", run.err);
}

#[test]
fn a_file_name_stays_plain_text() {
    let run = run_with(["show", "--config", "a\u{1b}[2J.ron"], "");
    assert!(run.err.contains("[2J.ron") && !run.err.contains('\u{1b}'), "{}", run.err);
}

#[test]
fn a_seed_repeats_a_game() {
    let [first, again, other] =
        [1, 1, 2].map(|seed| run(&format!("--terminal --seats easy,random --seed {seed}"), "").out);
    assert!(first == again && first != other);
}

#[test]
#[cfg(all(feature = "gui", target_os = "linux"))]
fn with_no_display_it_says_so_in_one_line_and_plays_in_the_terminal() {
    let run = run("", "3\nq\n");
    assert_eq!((run.code, run.err.lines().count()), (Some(0), 1));
    assert!(run.err.contains("no display") && run.out.contains("Blue (2) plays"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = std::process::Command::new(PROGRAM)
        .args(["show", "--size", "1000", "--free"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn completions_and_the_manual_cover_the_commands() {
    for command in ["completions bash", "completions zsh", "completions fish", "manual"] {
        let printed = run(command, "").out.replace('\\', "");
        assert!(
            ["perft", "preset", "no-book"].iter().all(|word| printed.contains(word)),
            "{command}"
        );
    }
}

#[test]
fn the_bench_signature_changes_only_on_purpose() {
    assert_eq!(run("bench", "").out.lines().last(), Some("signature 53601375"));
}
