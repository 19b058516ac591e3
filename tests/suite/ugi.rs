//! `inarow engine` as a runner sees it, and `inarow match` with programs that misbehave.
#![cfg(feature = "cli")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::common::program::*;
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
    let names = "width height connect players placement surface exact misere stones first_stones \
        start to_move level seed threads hash";
    for name in names.split(' ') {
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
        ("--players 3", "fen 4 4 5 moves 1", "false 2 false none"),
        ("", "fen 1 2,1 2 1 2 1", "false none true p1win"),
        ("--players 3 --connect 2", "startpos moves 1 3 6 5 1 6", "true none true p3win"),
        ("--size 2x1 --connect 2 --free", "fen a1,b1", "true none true draw"),
    ] {
        let lines = replies(arguments, &format!("position {position}; {ask}"));
        assert_eq!(lines.join(" ").replace("response ", ""), answers);
    }
}

/// `setoption` commands for some `name=value` pairs, which semicolons separate.
fn options(pairs: &str) -> String {
    let command = |pair: &str| format!("setoption name {}; ", pair.replace('=', " value "));
    pairs.split_terminator(';').map(command).collect()
}

#[test]
fn queries_follow_every_rule_and_form() {
    let ask = "query p1turn; query turn; query result";
    let code = run("show --code --size 9 --misere 1 1 2", "").out;
    for (pairs, position, answers) in [
        ("stones=2", "startpos moves 1 2", "false 2 none"),
        ("stones=2", "startpos moves 1 2 3", "true 1 none"),
        ("first_stones=4", "startpos moves 1 2 3", "true 1 none"),
        ("first_stones=4", "startpos moves 1 2 3 4", "false none p1win"),
        ("Misere=TRUE", "fen 1212121", "false none p2win"),
        ("surface=cylinder", "fen 1 1 2 2 5 5 6", "false none p1win"),
        ("exact=true", "fen 1 1 2 2 4 4 5 5 3", "false 2 none"),
        ("to_move=2", "startpos", "false 2 none"),
        ("to_move=2;to_move=0", "startpos", "true 1 none"),
        ("to_move=1;start=. . . . / 1 1 1 .", "startpos moves 4", "false none p1win"),
        ("start=..../111.;to_move=1", "fen 4", "false none p1win"),
        ("start=..../1...;start=<empty>", "startpos moves 6", "false 2 none"),
        ("", "fen ......./...2.../..211.. moves 7", "false 2 none"),
        (
            "stones=2",
            "fen ..../11../Player 2 to move, 1 more piece to place moves 4",
            "true 1 none",
        ),
        ("", "fen [[0, 0, 0, 0], [1, 0, 0, 0]]", "false 2 none"),
        ("", "fen https://connect4.gamesolver.org/en/?pos=777", "false 2 none"),
        ("", &format!("fen {} moves 9 3 9 4", code.trim()), "false none p2win"),
    ] {
        let lines = replies("", &format!("{}position {position}; {ask}", options(pairs)));
        assert_eq!(lines.join(" ").replace("response ", ""), answers, "{pairs}: {position}");
    }
}

#[test]
fn a_position_must_agree_with_the_rules_that_were_chosen() {
    for (arguments, pairs, position, message) in [
        ("", "width=7", "fen ..../1...", "4×2"),
        ("--preset classic", "", "fen ..../1...", "4×2"),
        ("", "", "fen 1.../....", "placement free"),
        ("", "start=..../11..", "startpos", "to_move"),
        ("--players 3", "misere=true", "startpos", "two players"),
    ] {
        let lines = replies(arguments, &format!("{}position {position}", options(pairs)));
        assert!(lines.len() == 1 && lines[0].contains(message), "{position}: {lines:?}");
    }
}

#[test]
fn sending_the_announced_defaults_back_changes_nothing() {
    for arguments in [
        "--preset five_in_a_row",
        "--preset connect6",
        "--start ..#./.11. --free --to-move 2 --misere",
        "--config tests/fixtures/saved_v1.ron",
    ] {
        let default = |line: &String| {
            let (name, rest) = line.strip_prefix("option name ")?.split_once(" type ")?;
            let value = rest.split_once(" default ")?.1;
            let value = value.split(" min ").next()?.split(" var ").next()?;
            Some(format!("{name}={value};"))
        };
        let arguments = format!("{arguments} --level leftmost");
        let pairs: String = replies(&arguments, "ugi").iter().filter_map(default).collect();
        let ask = "position startpos; query turn; go";
        let told = replies(&arguments, &(options(&pairs) + ask));
        assert_eq!(told, replies(&arguments, ask), "{pairs}");
    }
}

#[test]
fn the_clock_is_that_of_the_player_who_places_the_next_piece() {
    // With the other's clock, the search would last for years.
    let go = "position startpos moves j10 j11; go p1time 99999999999 p2time 50";
    let lines = replies("--preset connect6", go);
    assert!(lines.len() == 1 && lines[0] != "bestmove none", "{lines:?}");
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
        "position fen",
        "position startpos 1",
    ];
    let lines = replies("", &format!("position startpos moves 1; {}; query turn", bad.join("; ")));
    assert!(lines[..bad.len()].iter().all(|line| line.starts_with("info string ")), "{lines:?}");
    assert_eq!(lines[bad.len()..], ["response 2"]);
    assert_eq!(replies("", "position fen 1,2,1,2,1,2,1; go")[1], "bestmove none");
}

#[test]
fn every_query_gets_a_response() {
    for commands in ["query", "query weather", "setoption name connect value 9; query gameover"] {
        let lines = replies("", commands);
        assert!(
            lines[0].starts_with("info string ") && lines[1..] == ["response none"],
            "{lines:?}"
        );
    }
}

#[test]
fn being_ready_changes_neither_a_seeded_search_nor_the_position() {
    for rules in ["--preset classic", "--preset gomoku", "--size 9 --players 3"] {
        let search = |ready: &str| {
            let first = if rules.contains("gomoku") { "h8" } else { "1" };
            let commands =
                format!("{ready}position startpos moves {first}\n{ready}go nodes 3000\n");
            let out = run(&format!("engine --seed 5 {rules}"), &commands).out;
            let (_, last_report) = out.rsplit_once("info depth").unwrap();
            let (score, rest) = last_report.split_once(" time ").unwrap();
            format!("{score} {}", rest.split_once(' ').unwrap().1)
        };
        assert_eq!(search("isready\n"), search(""), "{rules}");
    }
    let detour = "setoption name width value 9; isready; setoption name width value 6";
    let lines = replies("", &format!("position startpos moves 1; {detour}; query turn"));
    assert_eq!(lines, ["readyok", "response 2"]);
}

#[test]
fn a_mate_counts_the_winners_moves() {
    for (moves, score) in [("3 3 4 4", "mate 2 "), ("3 3 4 4 5", "mate -1 ")] {
        let out = run("engine", &format!("position startpos moves {moves}\ngo nodes 9999\n")).out;
        assert!(out.contains(score), "{out}");
    }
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
fn an_outside_program_is_told_every_rule_and_the_start() {
    for rules in [
        "--surface torus --exact --misere --stones 2 --first-stones 3 --size 9x2 --connect 3",
        "--start ...../.##../111.2 --to-move 2",
        "--size 2 --connect 2 --free --to-move 2",
        "--size 8x1 --connect 8",
    ] {
        // A leftmost player's games show any rule that it was not told, or one that it kept.
        let games = |seat: &str| {
            let folder = tempfile::tempdir().unwrap();
            let flags = format!("--games 2 --seed 1 {rules} --keep {}", folder.path().display());
            assert_eq!(play(&format!("{seat},leftmost"), &flags).1, "", "{rules}");
            let code = |name| format!("show --code --config {}/{name}", folder.path().display());
            ["game-0001.ron", "game-0002.ron"].map(|name| run(&code(name), "").out)
        };
        let outside = games(&format!("ugi:'{PROGRAM}' engine --level leftmost --preset obstacles"));
        assert!(!outside[0].is_empty() && outside == games("leftmost"), "{rules}");
    }
}

#[test]
#[cfg(unix)]
fn a_program_that_cannot_be_told_a_rule_ends_the_match() {
    let seats = "ugi:sh -c 'while read c r; do case $c in ugi) \
        echo option name surface type combo default flat var flat var cylinder; \
        echo option name stones type spin default 1 min 1 max 2; \
        echo ugiok;; isready) echo readyok;; go) exit;; esac; done',random";
    for (rules, option) in [
        ("--misere", "misere"),
        ("--surface torus", "surface"),
        ("--stones 3", "stones"),
        ("--preset obstacles", "start"),
        ("--to-move 2", "to_move"),
    ] {
        let arguments = ["match", "--games", "2", "--seats", seats];
        let run = run_with(arguments.into_iter().chain(rules.split(' ')), "");
        assert!(run.code == Some(1) && run.out.starts_with("0 games"), "{rules}: {}", run.out);
        assert!(run.err.contains(&format!("no option {option} ")), "{rules}: {}", run.err);
    }
    assert!(play(seats, "--games 2 --surface cylinder --stones 2").1.contains("ended before"));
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

#[test]
#[cfg(unix)]
fn an_interrupted_match_ends_its_programs_and_reports_the_finished_games() {
    use std::os::unix::process::ExitStatusExt;

    // It cheats in the first game. In the second it starts a process, and thinks for ever.
    let script = "while read c r; do case $c in ugi) echo ugiok;; isready) echo readyok;; go) \
        if [ -e seen ]; then sleep 999 3>&1 >alive & wait; else touch seen; echo bestmove 99; fi;; \
        esac; done";
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let folder = tempfile::tempdir().unwrap();
        let alive = folder.path().join("alive");
        assert!(Command::new("mkfifo").arg(&alive).status().unwrap().success());
        let mut child = Command::new(PROGRAM)
            .args("match --json --games 9 --jobs 1 --time 999999 --keep kept --seats".split(' '))
            .arg(format!("ugi:sh -c '{script}',random"))
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut errors = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(errors.next().unwrap().contains("forfeits game 1"));
        // This opens when the process starts, and ends when it does.
        let mut process = std::fs::File::open(alive).unwrap();
        // SAFETY: no memory is involved, and the child has not been waited for.
        unsafe { libc::kill(child.id() as libc::pid_t, signal) };
        std::io::copy(&mut process, &mut std::io::sink()).unwrap();

        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.signal(), Some(signal));
        assert_eq!(errors.collect::<Vec<_>>(), ["Stopped after 1 of 9 games."]);
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let seats = &report["seats"];
        assert_eq!([&report["games"], &seats[0]["forfeits"], &seats[1]["wins"]], [1, 1, 1]);
        assert_eq!(std::fs::read_dir(folder.path().join("kept")).unwrap().count(), 1);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_system_with_no_room_for_a_thread_or_a_pipe_gets_an_error_and_no_forfeits() {
    let play = r#""$0" match --games 2 --jobs 1 --seats "ugi:'$0' engine,easy""#;
    for (limit, message) in [
        ("ulimit -v 900000; export RUST_MIN_STACK=999999999", "cannot start a thread"),
        ("ulimit -v 900000; export RUST_MIN_STACK=500000000", "no room for another program"),
        ("ulimit -n 6", "no room for another program"),
    ] {
        let run = shell(&format!("{limit}; {play}"));
        assert!(run.code == Some(1) && run.err.contains(message), "{limit}: {}", run.err);
        assert!(run.out.starts_with("0 games"), "{}", run.out);
    }
    let run = shell(r#"ulimit -v 900000; echo go | RUST_MIN_STACK=999999999 "$0" engine"#);
    assert!(run.code == Some(0) && run.out.ends_with("bestmove none\n"), "{}", run.err);
}

#[test]
fn info_gives_the_depth_that_was_searched() {
    let out =
        run("engine --preset gomoku --seed 1", "position startpos moves h8 i9\ngo depth 3\n").out;
    let last = out.lines().rfind(|line| line.starts_with("info depth")).expect(&out);
    assert!(last.starts_with("info depth 3 "), "{out}");
}
