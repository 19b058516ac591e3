//! The program, as a script sees it.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::program::*;
use serde_json::{Value, json};

#[test]
fn show_prints_the_state() {
    let expected = json!({
        "width": 6, "height": 6, "connect": 4, "players": 2, "placement": "gravity", "ply": 7,
        "status": "won", "winner": 1, "to_move": null, "line": ["a1", "a2", "a3", "a4"], "legal": [],
        "surface": "flat", "exact": false, "misere": false, "stones": 1, "first_stones": 1,
        "start": null, "blocks": [], "to_place": 0, "renju": false, "forbidden": [], "foul": null
    });
    assert_eq!(json("show --json 1212121"), expected);
    assert_eq!(json("show --size 2x1 --connect 2 --free --json A1")["legal"], json!(["b1"]));
    assert_eq!(json("show --json -")["status"], "ongoing");
    let threes = "show --json --preset renju f8 a1 g8 a3 h9 a5 h10 a7";
    assert_eq!(json(threes)["forbidden"], json!(["h8"]));
    assert_eq!(json(&format!("{threes} h8"))["foul"], "double_three");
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
    let win = json!({"move": "1", "proof": "win", "plies": 1, "exact": true, "estimate": 1.0, "searched": true});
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
fn solve_scores_every_move() {
    let tic_tac_toe = run("solve --size 3 --connect 3 --free --all-moves --weak", "b2 a1 c3\n");
    assert_eq!(tic_tac_toe.out, "b2 a1 c3 a2=-1 a3=0 b1=-1 b3=-1 c1=0 c2=-1\n");

    assert!(run("solve -a", "1212121").err.contains("already won"));

    // Column 1 is full.
    let columns = run("solve --size 4 --connect 3 -a", "111123\n");
    let scored: Value =
        serde_json::from_str(&run("solve --size 4 --connect 3 -a --json", "111123").out).unwrap();
    let mut line = "111123 -".to_owned();
    for (column, entry) in (2..).zip(scored["all_moves"].as_array().unwrap()) {
        assert_eq!(entry["move"], column.to_string());
        line += &format!(" {}", entry["score"]);
    }
    assert_eq!(columns.out, line + "\n");
    assert_eq!(
        run("solve --size 4 --connect 3", "111123").out,
        format!("111123 {}\n", scored["score"])
    );
}

#[test]
fn a_hopeless_solve_says_so_and_keeps_to_its_time() {
    let cut = run("solve --size 12x10 --time 300 --json", "-\n6 6 7 7\n");
    let lines =
        Vec::from_iter(cut.out.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()));
    assert_eq!(
        (cut.code, &lines[0]["score"], &lines[1]["score"]),
        (Some(0), &json!(null), &json!(57))
    );
    assert!(lines[0]["range"][0].as_i64() < lines[0]["range"][1].as_i64());
    assert_eq!(cut.err.matches("with 120 empty cells, only a quick win").count(), 1);

    assert_eq!(run("solve --size 12x10 --time 1 --weak", "-").out, "- -1..1\n");
    let unchecked = run("solve --size 12x10 --time 1 --check", "- 0");
    assert!(unchecked.code == Some(1) && unchecked.err.contains("the time ran out"));
}

#[test]
fn a_score_on_its_own_is_checked_against_the_empty_board() {
    let checked = run("solve --size 4 --connect 3 --check", "4\n 4\n-1\n2231\n");
    assert_eq!((checked.code, checked.out.as_str()), (Some(1), "- 4\n- 4\n- 4\n"));
    let errors: Vec<_> = checked.err.lines().collect();
    assert!(errors[0].contains("line 3: expected -1"), "{errors:?}");
    assert!(errors[1].contains("line 4: with --check"), "{errors:?}");
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

const SMALL_SOLVE: [&str; 5] = ["solve", "--size", "4", "--connect", "3"];

#[test]
fn lines_may_be_utf16() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let solved = run_with(SMALL_SOLVE, utf16(&"-\r\n223\r\n".repeat(1000), to_bytes));
        assert_eq!((solved.code, solved.out), (Some(0), "- 4\n223 -6\n".repeat(1000)));
        let empty = run_with(SMALL_SOLVE, utf16("", to_bytes));
        assert_eq!((empty.code, empty.out + &empty.err), (Some(0), String::new()));
    }
}

#[test]
fn a_short_line_is_answered_before_more_input_comes() {
    let (marked, wide) = ("\u{feff}-\n".into(), utf16("-\n", u16::to_le_bytes));
    for bytes in [b"-\n".to_vec(), b"-\r".to_vec(), marked, wide] {
        let mut command = std::process::Command::new(PROGRAM);
        command.args(SMALL_SOLVE).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(&bytes).unwrap();
        let answer = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert_eq!((answer.as_str(), child.wait().unwrap().code()), ("- 4", Some(0)));
    }
}

#[test]
fn a_line_past_the_limit_is_skipped() {
    let longest = format!("{}-", " ".repeat((16 << 20) - 1));
    let solved =
        run_with(SMALL_SOLVE, format!("{longest}\r\n {longest}\r\n{longest}{longest}\r\n223"));
    assert_eq!((solved.code, solved.out.as_str()), (Some(1), "- 4\n223 -6\n"));
    let error = |line| format!("error: line {line}: the line is longer than the limit of 16 MiB\n");
    assert_eq!(solved.err, error(2) + &error(3));
}

#[test]
fn the_limit_is_named_before_the_line_ends() {
    let mut child = std::process::Command::new(PROGRAM)
        .arg("solve")
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.as_mut().unwrap().write_all(&vec![b'1'; (16 << 20) + 1]).unwrap();
    let error = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(error.contains("limit of 16 MiB"), "{error}");
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
#[cfg(unix)]
fn endless_input_ends_with_a_device_or_a_closed_pipe() {
    for (script, code, message) in [
        (r#""$0" solve /dev/zero 2>&1"#, 1, "limit of 16 MiB"),
        (r#""$0" solve </dev/zero 2>&1"#, 1, "limit of 16 MiB"),
        (r#""$0" engine </dev/zero"#, 0, "limit of 16 MiB"),
        (r#"yes x | "$0" solve 2>&1 | head -1"#, 0, "line 1: move 1"),
    ] {
        let run = shell(script);
        assert!(run.code == Some(code) && run.out.contains(message), "{script}: {}", run.out);
    }
}

#[test]
fn the_classic_board_is_suggested_only_where_it_would_help() {
    for (arguments, input, helps) in [
        ("analyze 226744515337", "", true),
        ("show --players 3 17", "", true),
        ("solve", "226744515337", true),
        ("analyze 2268", "", false),
        ("analyze 77777777", "", false),
        ("analyze --size 5 2267", "", false),
        ("analyze --preset default 2267", "", false),
    ] {
        let error = run(arguments, input).err;
        assert!(error.contains("columns go from 1 to"), "{arguments}: {error}");
        assert_eq!(error.contains("--preset classic"), helps, "{arguments}: {error}");
    }
}

#[test]
#[cfg(unix)]
fn colour_follows_the_terminal_and_no_color() {
    for (variables, has_colour) in [
        (&[("TERM", "xterm")][..], true),
        (&[("TERM", "xterm"), ("NO_COLOR", "")], true),
        (&[("TERM", "xterm"), ("NO_COLOR", "1")], false),
        (&[("TERM", "dumb")], false),
    ] {
        let shown = on_terminal("show 34", variables);
        assert!(
            shown.contains("to move") && shown.contains('\u{1b}') == has_colour,
            "{variables:?}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_terminal_gets_the_part_of_a_large_board_where_the_play_is() {
    for (arguments, caption, pieces) in [
        (
            "show --size 100 --free ax50 ay52",
            "columns am to bj, rows 45 to 57; the rest is empty",
            2,
        ),
        (
            "show --size 100 --free a1 cv100",
            "columns by to cv, rows 95 to 100; 1 piece lies outside",
            1,
        ),
        ("show --size 100 --free", "columns an to bk, rows 46 to 56; the rest is empty", 0),
        ("analyze --time 1 --size 100 3 17", "columns 1 to 24, rows 1 to 20; the rest is empty", 2),
        ("--terminal --size 100", "columns 40 to 63, rows 1 to 15; the rest is empty", 0),
    ] {
        let shown = on_terminal(arguments, &[]);
        assert!(shown.contains(caption), "{shown}");
        let rows: Vec<_> = shown.lines().filter(|line| line.contains('|')).collect();
        assert!(rows.len() > 5 && rows.iter().all(|row| row.len() <= 80), "{shown}");
        let cells = rows.iter().flat_map(|row| row.split_whitespace().skip(2));
        assert_eq!(cells.filter(|&cell| cell != ".").count(), pieces, "{shown}");
    }
    assert_eq!(on_terminal("show --preset gomoku a1", &[]), run("show --preset gomoku a1", "").out);
    assert_eq!(run("show --size 100 --free ax50", "").out.matches(" .").count(), 9999);
}

#[test]
#[cfg(unix)]
fn analyze_lists_the_best_few_on_a_terminal_and_every_move_in_a_pipe() {
    let arguments = "analyze --time 20 --preset gomoku h8 g8 i8 a1 j8 a3 k8 a5";
    let listed = |text: &str| -> Vec<String> {
        let list = text.split("\n\n").nth(1).unwrap();
        list.lines().map(|line| line.trim().to_owned()).collect()
    };
    let (few, all) = (listed(&on_terminal(arguments, &[])), listed(&run(arguments, "").out));
    assert_eq!((few.len(), few[0].as_str()), (11, "l8  wins in 1 ply"));
    assert!(few[10].contains("207 more"), "{few:?}");
    assert!(all.len() == 217 && all[0].starts_with("a2 "), "{all:?}");
}

#[test]
fn a_book_is_read_whole_in_utf16_or_with_no_last_newline() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "inarow-book-1 6 5 4 Gravity\r\n- 3 0";
    for bytes in [text.into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)] {
        std::fs::write(&file, bytes).unwrap();
        let solved = run(&format!("solve --size 6x5 --json --book {}", file.path().display()), "-");
        assert!(solved.out.contains(r#""score":0,"nodes":0"#), "{}{}", solved.out, solved.err);
    }
}

#[test]
fn a_book_cut_off_at_any_byte_is_made_whole_again() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let make = |start: &[u8]| {
        std::fs::write(&file, start).unwrap();
        let command = "book --size 3 --connect 3 --hash 1 --depth 2";
        let made = run(&format!("{command} {}", file.path().display()), "");
        assert!(made.out.contains("with 10 lines"), "{}{}", made.out, made.err);
        std::fs::read(&file).unwrap()
    };
    let whole = make(b"");
    for length in 0..whole.len() {
        assert_eq!(make(&whole[..length]), whole, "{length}");
    }
    let wide = utf16(str::from_utf8(&whole).unwrap(), u16::to_le_bytes);
    for length in wide.len() - 6..=wide.len() {
        assert_eq!(make(&wide[..length]), wide, "{length}");
    }
}

#[test]
fn a_book_in_the_first_format_is_carried_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let make = |start: &str| {
        std::fs::write(&file, start).unwrap();
        run(&format!("book --size 3 --connect 3 --hash 1 {}", file.path().display()), "");
        std::fs::read_to_string(&file).unwrap()
    };
    let (new, old_header) = (make(""), "inarow-book-1 3 3 3 Gravity\n");
    let lines = new.strip_prefix("inarow-book-2 3×3, 3 in a row\n").unwrap();
    let begun = format!("{old_header}{}\n", lines.lines().next().unwrap());
    assert_eq!(make(&begun), format!("{old_header}{lines}"));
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
        ("book --size 300 --free unused.book", "at most 256 cells"),
        ("show --game 2", "--game needs a file or a folder"),
        ("solve --game 2", "--game needs a file or a folder"),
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
    assert_eq!(run("bench", "").out.lines().last(), Some("signature 50282958"));
}
