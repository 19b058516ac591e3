//! The Gomocup brain, through its pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use assert_cmd::Command;

const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-inarow");
/// A quiet position, and more time for it than any test has.
const ENDLESS: &str = "INFO timeout_turn 999999999;START 20;BOARD;9,9,1;10,10,2;DONE";

/// The replies to some lines, which semicolons separate.
fn replies(lines: &str) -> Vec<String> {
    let input = format!("INFO timeout_turn 30;{lines};").replace(';', "\r\n");
    let output = Command::new(BRAIN).write_stdin(input).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

fn first_words(lines: &str) -> Vec<String> {
    let word = |reply: String| match reply.split(' ').next().unwrap() {
        word if word.split(',').all(|number| number.parse::<u16>().is_ok()) => "move".to_owned(),
        word => word.to_owned(),
    };
    replies(lines).into_iter().map(word).collect()
}

#[test]
fn it_opens_in_the_centre_and_starts_again() {
    assert_eq!(
        replies("START 15;BEGIN;RESTART;begin;START 9;BEGIN"),
        ["OK", "7,7", "OK", "7,7", "OK", "4,4"]
    );
    assert_eq!(replies("RECTSTART 21,7;BEGIN"), ["OK", "10,3"]);
    assert!(replies("ABOUT")[0].starts_with(r#"name="inarow", version=""#));
}

#[test]
fn a_board_may_come_in_any_order_and_with_any_counts() {
    let (ours, theirs) = ("1,0,1;2,0,1;3,0,1;0,0,1", "5,19,2;5,18,2;5,17,2;5,16,2");
    for (stones, reply) in [
        (format!("{ours};{theirs}"), "4,0"),
        (format!("{theirs};9,9,2;{ours}"), "4,0"),
        (ours.to_owned(), "4,0"),
        (theirs.to_owned(), "5,15"),
    ] {
        assert_eq!(
            replies(&format!("INFO timeout_turn 0;START 20;BOARD;{stones};DONE")),
            ["OK", reply]
        );
    }
}

#[test]
fn a_takeback_frees_the_cell() {
    let lines = "START 15;BEGIN;TURN 7,7;TAKEBACK 7,7;TAKEBACK 7,7;TURN 7,7";
    assert_eq!(first_words(lines), ["OK", "move", "ERROR", "OK", "ERROR", "move"]);
}

#[test]
fn another_rule_is_refused_at_the_next_move() {
    for rule in [2, 3, 5, 8, 9] {
        let lines = format!("INFO rule {rule};START 15;BEGIN;INFO rule 1;BEGIN");
        assert_eq!(first_words(&lines), ["OK", "ERROR", "move"], "{rule}");
    }
}

#[test]
fn under_rule_4_only_black_shuns_a_forbidden_block() {
    // 7,7 blocks the opponent's four, and makes two threes.
    let ours = "5,7,1;6,7,1;8,8,1;9,9,1;7,2,1";
    let theirs = "7,6,2;7,5,2;7,4,2;7,3,2;0,0,2";
    let reply = |rule, more| {
        replies(&format!("INFO rule {rule};START 15;BOARD;{ours};{theirs};{more}DONE"))
    };
    assert_eq!(reply(0, ""), ["OK", "7,7"]);
    assert!(
        reply(4, "")[1].split(',').all(|it| it.parse::<u8>().is_ok()) && reply(4, "")[1] != "7,7"
    );
    for white in ["0,14,2;", "0,14,2;14,14,2;"] {
        assert_eq!(reply(4, white), ["OK", "7,7"]);
    }
}

#[test]
fn an_unknown_block_of_yixin_boards_gets_one_answer() {
    let lines = "START 15;yxquerydatabaseall;7,7;8,8;done;BEGIN;7,7";
    assert_eq!(first_words(lines), ["OK", "UNKNOWN", "move", "UNKNOWN"]);
}

#[test]
fn under_rule_1_six_in_a_row_is_no_win_whenever_the_rule_comes() {
    // 3,0 makes six for the brain, and 5,10 five for the opponent.
    let ours = "0,0,1;1,0,1;2,0,1;4,0,1;5,0,1";
    let theirs = "5,14,2;5,13,2;5,12,2;5,11,2";
    let (board, set) = (format!("BOARD;{ours};{theirs};12,7,2;DONE"), "INFO rule 1");
    for (lines, reply) in [
        (format!("START 15;{board}"), "3,0"),
        (format!("{set};START 15;{board}"), "5,10"),
        (format!("START 15;{set};{board}"), "5,10"),
        (format!("START 15;YXBOARD;{ours};{theirs};DONE;{set};TURN 12,7"), "5,10"),
        (format!("{set};START 15;INFO rule 0;{board}"), "3,0"),
    ] {
        assert_eq!(replies(&lines), ["OK", reply], "{lines}");
    }
}

#[test]
fn six_in_a_row_may_be_listed_from_end_to_end_under_rule_1() {
    let six = "0,0,1;1,0,1;2,0,1;3,0,1;4,0,1;5,0,1";
    let board = format!("START 15;BOARD;{six};5,14,2;5,13,2;5,12,2;5,11,2;12,7,2;9,3,2;DONE");
    assert_eq!(replies(&format!("INFO rule 1;{board}")), ["OK", "5,10"]);
    assert_eq!(replies(&board), ["OK", "ERROR the game is over"]);
}

#[test]
fn one_side_may_have_every_stone_of_a_crowded_board() {
    let cells = (0..25).map(|index| (index % 5, index / 5));
    let gaps = [(0, 0), (1, 2), (2, 4), (3, 1), (4, 3)];
    let stones: String =
        cells.filter(|cell| !gaps.contains(cell)).map(|(x, y)| format!("{x},{y},1;")).collect();
    assert_eq!(first_words(&format!("START 5;BOARD;{stones}DONE")), ["OK", "move"]);
}

#[test]
fn any_limits_give_a_move() {
    for info in [
        "time_left -50",
        "timeout_match 0;INFO time_left 0",
        "max_memory 1",
        "folder C:\\a b",
        "thread_num 2",
        "max_node 1",
        "max_depth 99999999999999999999",
    ] {
        assert_eq!(
            first_words(&format!("INFO {info};START 20;INFO {info};TURN 3,3")),
            ["OK", "move"],
            "{info}"
        );
    }
}

#[test]
fn bad_input_gets_one_reply_and_changes_nothing() {
    for bad in [
        "START 4",
        "START 1001",
        "START x",
        "START 15 15 15",
        "YXBOARD;15,0,1;DONE",
        "TURN 15,0",
        "TURN -1,2",
        "TURN 3",
        "BOARD;1,1,1;1,1,2;DONE",
        "BOARD;1,1,3;x;DONE",
    ] {
        assert_eq!(first_words(&format!("START 15;{bad};BEGIN")), ["OK", "ERROR", "move"], "{bad}");
    }
    assert_eq!(first_words("BEGIN;PROBOARD;;DONE"), ["ERROR", "UNKNOWN", "UNKNOWN"]);
}

#[test]
fn yixin_board_gives_the_width_first_and_then_the_row_first() {
    assert_eq!(replies("start 15 15;board;done"), ["OK", "7,7"]);
    assert_eq!(replies("start 21 7;board;done"), ["OK", "3,10"]);
}

#[test]
fn yxboard_sets_the_stones_and_gets_no_reply() {
    let stones = "0,0,1;1,0,1;2,0,1;3,0,1;5,5,2;7,9,2;9,5,2";
    assert_eq!(replies(&format!("START 15;yxboard;{stones};done;TURN 12,12")), ["OK", "4,0"]);
}

#[test]
fn a_limit_on_nodes_or_depth_ends_a_search_until_it_is_lifted() {
    for key in ["max_node", "max_depth"] {
        assert_eq!(first_words(&format!("INFO {key} 2;{ENDLESS}")), ["OK", "move"]);
        assert_eq!(replies(&format!("INFO {key} 2;INFO {key} -1;{ENDLESS};END")), ["OK"]);
    }
}

#[test]
fn yxstop_ends_only_the_search_before_it() {
    assert_eq!(first_words(&format!("{ENDLESS};yxstop")), ["OK", "move"]);
    assert_eq!(first_words(&format!("{ENDLESS};YXSTOP;{ENDLESS};END")), ["OK", "move", "OK"]);
    assert_eq!(replies(&format!("YXSTOP;{ENDLESS};END")), ["OK"]);
}

#[test]
fn end_is_silent_and_needs_no_end_of_input() {
    for commands in [ENDLESS, "START 15"] {
        let mut child = std::process::Command::new(BRAIN)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        input.write_all(format!("{commands};").replace(';', "\n").as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap(), "OK");
        input.write_all(b"END\nABOUT\n").unwrap();
        assert_eq!(lines.next(), None);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn it_offers_and_chooses_in_swap2() {
    let offer = replies("START 15;INFO rule 1;SWAP2BOARD;DONE");
    assert_eq!(
        std::collections::HashSet::<_>::from_iter(offer[1].split(' ')).len(),
        3,
        "{offer:?}"
    );
    let answer =
        |stones: &str| first_words(&format!("START 15;SWAP2BOARD;{stones};DONE;TURN 14,14"));
    assert_eq!(answer("7,7;0,0;8,8"), ["OK", "SWAP", "move"]);
    assert_eq!(answer("0,0;7,7;14,0"), ["OK", "move", "move"]);
    assert_eq!(answer("7,7;0,0;8,8;14,0;9,7"), ["OK", "SWAP", "move"]);
    assert_eq!(answer("7,7;0,0")[1], "ERROR");
    // It has taken the black stones, so with two more it has a five to make.
    let lines = "START 15;SWAP2BOARD;5,7;0,0;6,7;14,0;7,7;DONE;TURN 0,14;TURN 14,14;TURN 0,7";
    assert_eq!(first_words(lines), ["OK", "SWAP", "move", "move", "ERROR"]);
}
