//! The Gomocup brain, through its pipes.

use assert_cmd::Command;

/// The replies to some lines, which semicolons separate.
fn replies(lines: &str) -> Vec<String> {
    let input = format!("INFO timeout_turn 30;{lines};").replace(';', "\r\n");
    let output =
        Command::new(env!("CARGO_BIN_EXE_pbrain-inarow")).write_stdin(input).output().unwrap();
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
    assert_eq!(replies("RECTSTART 21,7;BEGIN;END;BEGIN"), ["OK", "10,3"]);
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
    let lines = "INFO rule 4;START 15;BEGIN;INFO rule 0;BEGIN";
    assert_eq!(first_words(lines), ["OK", "ERROR", "move"]);
}

#[test]
fn any_limits_give_a_move() {
    for info in [
        "time_left -50",
        "timeout_match 0;INFO time_left 0",
        "max_memory 1",
        "folder C:\\a b",
        "thread_num 2",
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
        "TURN 15,0",
        "TURN -1,2",
        "TURN 3",
        "BOARD;1,1,1;1,1,2;DONE",
        "BOARD;1,1,3;x;DONE",
    ] {
        assert_eq!(first_words(&format!("START 15;{bad};BEGIN")), ["OK", "ERROR", "move"], "{bad}");
    }
    assert_eq!(first_words("BEGIN;SWAP2BOARD;;DONE"), ["ERROR", "UNKNOWN", "UNKNOWN"]);
}
