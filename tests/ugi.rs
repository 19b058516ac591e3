//! `inarow engine` as a runner sees it, and `inarow match` with programs that misbehave.
#![cfg(feature = "cli")]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use common::program::*;
use serde_json::Value;

/// The replies, without the search's reports.
fn replies(arguments: &str, commands: &str) -> Vec<String> {
    let run = run(&format!("engine {arguments}"), &commands.replace("; ", "\r\n"));
    assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
    let is_report = |line: &&str| line.starts_with("info") && !line.starts_with("info string");
    run.out.lines().filter(|line| !is_report(line)).map(str::to_owned).collect()
}

#[test]
fn the_handshake_offers_every_option() {
    let lines = replies("", "ugi; isready");
    for name in
        ["width", "height", "connect", "players", "placement", "level", "seed", "threads", "hash"]
    {
        assert!(
            lines.iter().any(|line| line.starts_with(&format!("option name {name} "))),
            "{name}"
        );
    }
    assert!(lines[0].starts_with("id name inarow"));
    assert_eq!(lines[lines.len() - 2..], ["ugiok", "readyok"]);
}

#[test]
fn queries_follow_the_position() {
    let ask = "query p1turn; query turn; query gameover; query result";
    for (arguments, position, answers) in [
        ("", "startpos", "true 1 false none"),
        ("--players 3", "fen 1,2 moves 3 4 5", "false 3 false none"),
        ("--players 3 --connect 2", "startpos moves 1 3 6 5 1 6", "true none true p3win"),
        ("--size 2x1 --connect 2 --free", "fen a1,b1", "true none true draw"),
    ] {
        let lines = replies(arguments, &format!("position {position}; {ask}"));
        assert_eq!(lines.join(" ").replace("response ", ""), answers);
    }
}

#[test]
fn options_may_pass_through_rules_that_are_not_valid() {
    let options = "setoption name Width value 3; setoption name HEIGHT value 3; setoption name connect value 3";
    let commands = format!(
        "{options}; setoption name placement value Free; position startpos moves a1 b2 a2; go depth 2"
    );
    assert_eq!(replies("", &commands), ["bestmove a3"]);
}

#[test]
fn every_kind_of_go_ends_in_a_move_at_every_level() {
    for level in ["easy", "hard", "expert"] {
        let goes = "go movetime 5; go nodes 50; go depth 2; go p1time 100 p2time -1 p3time 9 p1inc 1; go infinite; stop";
        let lines = replies(&format!("--players 3 --level {level} --threads 2"), goes);
        assert!(
            lines.len() == 5
                && lines.iter().all(|line| line.starts_with("bestmove ") && line.len() == 10),
            "{lines:?}"
        );
    }
}

#[test]
fn no_command_waits_for_a_search() {
    let lines = replies(
        "--size 20 --players 3",
        "go movetime 9999999; uginewgame; go nodes 9; isready; stop",
    );
    assert!(lines.len() == 3 && lines[0] == "readyok", "{lines:?}");
}

#[test]
fn errors_are_info_strings_and_change_nothing() {
    let bad = [
        "hello",
        "position startpos moves 9",
        "position",
        "setoption name width value 0",
        "setoption name x value 1",
        "query",
    ];
    let lines = replies("", &format!("position startpos moves 1; {}; query turn", bad.join("; ")));
    assert!(lines[..bad.len()].iter().all(|line| line.starts_with("info string ")), "{lines:?}");
    assert_eq!(lines[bad.len()..], ["response 2"]);
    assert_eq!(replies("", "position fen 1,2,1,2,1,2,1; go")[1], "bestmove none");
}

#[test]
fn it_is_ready_during_a_search_and_holds_its_move_until_told_to_stop() {
    let mut child = Command::new(PROGRAM)
        .arg("engine")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(input, "position startpos moves 1 2 1 2 1 2\ngo infinite").unwrap();
    assert!(lines.next().unwrap().contains("score mate 1"));
    writeln!(input, "isready").unwrap();
    assert_eq!(lines.next().unwrap(), "readyok");
    writeln!(input, "stop\nquit").unwrap();
    assert_eq!(lines.collect::<Vec<_>>(), ["bestmove 1"]);
    assert!(child.wait().unwrap().success());
}

fn play(seats: &str, flags: &str) -> (Value, String) {
    let run =
        run_with(["match", "--json", "--seats", seats].into_iter().chain(flags.split(' ')), "");
    assert_eq!(run.code, Some(0), "{}", run.err);
    (serde_json::from_str(&run.out).unwrap(), run.err)
}

#[test]
fn a_match_seats_our_own_engine_and_keeps_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let flags = format!(
        "--games 6 --time 2 --size 9 --players 3 --seed 1 --keep {}",
        folder.path().display()
    );
    let (report, errors) =
        play(&format!("ugi:'{PROGRAM}' engine --level medium,leftmost@1"), &flags);
    assert_eq!((errors.as_str(), &report["games"]), ("", &Value::from(6)));
    assert!(report["seats"][0]["share"].as_f64() > Some(0.6), "{report}");
    let last = folder.path().join("game-0006.ron");
    assert_ne!(json(&format!("show --json --config {}", last.display()))["status"], "ongoing");
}

#[test]
#[cfg(unix)]
fn a_program_that_crashes_stalls_or_cheats_loses_and_the_match_goes_on() {
    let script = |go: &str| {
        format!(
            "ugi:sh -c 'while read c r; do case $c in ugi) echo ugiok;; isready) echo readyok;; go) {go};; esac; done'"
        )
    };
    for (seat, reason) in [
        ("ugi:./no-such-program".to_owned(), "could not be started"),
        (script("exit 3"), "ended before bestmove"),
        (script("true"), "stalled"),
        (script("echo bestmove 99"), "is illegal"),
    ] {
        let (report, errors) = play(&format!("{seat},random"), "--games 2 --time 1");
        assert_eq!([&report["seats"][0]["forfeits"], &report["seats"][1]["wins"]], [2, 2]);
        assert!(errors.contains(reason), "{errors}");
    }
}
