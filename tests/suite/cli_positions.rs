//! Positions in other people's forms, into the program and out of it.
#![cfg(feature = "cli")]

use crate::common::program::*;
use serde_json::Value;

/// 4453 on the classic board.
const DIAGRAM: &str = "......./......./......./......./...2.../..211..";
const LINK: &str = "https://connect4.gamesolver.org/en/?pos=4453";

/// What `show` prints, given some flags and then one more argument.
fn show(flags: &str, position: &str) -> String {
    let run = run_with(["show"].into_iter().chain(flags.split_whitespace()).chain([position]), "");
    assert_eq!((run.code, run.err.as_str()), (Some(0), ""), "{flags}: {position}");
    run.out
}

fn nested_array() -> String {
    let row = |row: &str| row.chars().map(|sign| sign.to_digit(10).unwrap_or(0)).collect();
    format!("{:?}", DIAGRAM.split('/').map(row).collect::<Vec<Vec<_>>>())
}

#[test]
fn every_form_gives_the_same_board_in_one_argument_or_several() {
    let discs = DIAGRAM.replace('.', "⚪").replace('1', "🔴").replace('2', "🟡");
    for (flags, position) in [
        ("--preset classic", "1. d1 d2 2. e1 c1".to_owned()),
        ("--preset classic", "1.4 2.4 3.5 4.3".to_owned()),
        ("--size 7x6 --free", "d1d2e1c1".to_owned()),
        ("--size 7x6 --free", "d1_d2_e1_c1".to_owned()),
        ("", LINK.to_owned()),
        ("", DIAGRAM.to_owned()),
        ("", DIAGRAM.replace('/', "\r\n")),
        ("", DIAGRAM.replace('/', " / ").replace('1', "X").replace('2', "O")),
        ("--preset classic", discs.replace('/', "\n")),
        ("", DIAGRAM.replace('/', "\n").replace('.', "0")),
        ("", nested_array()),
        ("--size 7x6", format!("[{}]", nested_array().replace(['[', ']'], ""))),
        ("", show("--code", LINK)),
    ] {
        let flags = format!("--diagram {flags}");
        assert_eq!(show(&flags, &position).trim(), DIAGRAM);
        let several = run(&format!("show {flags} {position}"), "");
        assert_eq!(several.out.trim(), DIAGRAM, "{position}: {}", several.err);
    }
}

#[test]
fn what_show_writes_reads_back() {
    for (rules, moves) in [
        ("--preset classic", "4453"),
        ("--misere", "1212121"),
        ("--preset tic_tac_toe", "b2 a1 a2 c2 b1 b3 a3 c1 c3"),
        ("--preset connect6", "j10 j11"),
        ("--stones 2 --first-stones 3 --surface torus --exact", "-"),
        ("--stones 3 --to-move 2", "11"),
        ("--preset five_in_a_row", "5"),
        ("--preset obstacles", "-"),
        ("--size 12x30 --players 11", "1 2 3 4 5 6 7 8 9 10 11 12"),
        ("--size 7x1 --stones 2", "13"),
        ("--size 7x1 --connect 2", "132"),
        ("--size 1x7", "111"),
    ] {
        let state = |flags: &str, position: &str| {
            let mut state: Value =
                serde_json::from_str(&show(&format!("--json {flags}"), position)).unwrap();
            ["status", "winner", "to_move", "line", "legal"].map(|key| state[key].take())
        };
        let (picture, expected) = (show(rules, moves), state(rules, moves));
        let [diagram, code] =
            ["--diagram", "--code"].map(|form| show(&format!("{form} {rules}"), moves));
        assert_eq!(state("", &picture), expected, "{picture}");
        assert_eq!(show("--diagram", &picture), diagram, "{picture}");
        assert_eq!(show("--json", &code), show(&format!("--json {rules}"), moves));
        if !rules.contains("--to-move") {
            assert_eq!(state(rules, &diagram), expected, "{diagram}");
        }
    }
}

#[test]
fn a_diagram_brings_the_size_that_the_flags_need() {
    let state = json("show --json --connect 7 --to-move 1 ......../111111..");
    assert_eq!([&state["width"], &state["to_move"], &state["ply"]], [8, 1, 0]);
    assert_eq!(
        run("solve --connect 7 --to-move 1", "......../111111..").out,
        "......../111111.. 5\n"
    );
    assert!(run("solve --connect 7", "1").err.contains("try --connect 4"));
}

#[test]
fn each_line_of_solve_may_have_its_own_form_and_rules() {
    let code = |flags| show(&format!("--code --connect 3 {flags}"), "-").trim().to_owned();
    let lines = [
        "https://connect4.gamesolver.org/en/?pos=4455 18".to_owned(),
        format!("{} -1", code("--size 4x3 --misere")),
        "......./......./......./......./...22../...11.. 18".to_owned(),
        format!("{} 2", code("--size 4x3 --surface cylinder")),
        "[[0, 2, 2, 0, 0], [0, 1, 1, 0, 0]] 2".to_owned(),
        "121212 15".to_owned(),
        ". . . . / 2 2 2 . / 1 1 1 . 3".to_owned(),
    ];
    let input = lines.join("\n") + "\n";
    let solved = run("solve --check", &input);
    assert_eq!((solved.err.as_str(), solved.out), ("", input));

    let solved = run("solve", "1.../....\n222./1111\n121212");
    assert_eq!((solved.code, solved.out.as_str()), (Some(1), "121212 15\n"));
    for (error, message) in solved.err.lines().zip(["--free", "already won"]) {
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn records_open_wherever_saved_games_do_and_are_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let sgf = show("--sgf --preset gomoku", "h8 a15");
    assert!(sgf.contains("GM[4]") && sgf.contains("W[aa]"), "{sgf}");
    let psq = "Piskvorky 15x15, 7:7, 0\r\n8,8,0\r\n1,1,50\r\n-1\r\n";
    for (name, text) in [("game.SGF", sgf.as_str()), ("game.psq", psq)] {
        let path = folder.path().join(name).display().to_string();
        std::fs::write(&path, text).unwrap();
        assert_eq!(
            show(&format!("--code --config {path}"), "b2"),
            show("--code --preset gomoku", "h8 a15 b2")
        );
        assert!(run(&format!("show {path}"), "").err.contains("--config"));
        assert!(run(&format!("{path} --terminal"), "").out.contains("15 | 2 ."));
        let refused = run(&format!("{path} --terminal --save {path}"), "b2\n");
        assert_eq!(
            (refused.code, std::fs::read_to_string(&path).unwrap().as_str()),
            (Some(1), text)
        );
    }
}

#[test]
fn a_position_that_cannot_be_read_gets_its_cause() {
    let code = show("--code", LINK);
    for (arguments, message) in [
        ("show .1../....", "b2 floats above an empty cell; try --free"),
        ("show 1. d1 d3", "--free"),
        ("analyze ..../11..", "--to-move"),
        ("show ..../123.", "--players 3"),
        ("show .../1..", "--connect 3"),
        ("show --size 5 ..../1...", "4×2"),
        ("show --preset classic ..../1...", "4×2"),
        ("analyze 222./1111", "the game is over"),
        (&format!("show --connect 5 {code}"), "code"),
        ("show 12 21", "either run together or separated"),
        ("show 1... ....", "a2 floats"),
        ("show --sgf 44", "SGF"),
        ("show --code --json", "cannot be used with"),
    ] {
        let run = run(arguments, "");
        assert!(matches!(run.code, Some(1 | 2)) && run.out.is_empty(), "{arguments}");
        assert!(run.err.contains(message), "{arguments}: {}", run.err);
    }
}
