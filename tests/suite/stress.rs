//! Damaged input, random rules and the extremes. `STRESS=50` makes the random parts 50 times as long.

use std::time::Duration;

use crate::common::*;
use inarow::{
    Config, Diagram, Game, Level, Limits, Move, Overrides, PositionReader, Rules, SavedGame, Table,
    Turn,
};
use rand::RngExt;
use rand::seq::IndexedRandom;

fn rounds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("STRESS").map_or(1, |times| times.parse().unwrap())
}

/// A text with a few parts cut, doubled, or replaced by something awkward.
fn damaged(text: &str, random: &mut Random) -> String {
    const AWKWARD: [&str; 36] = [
        "",
        " ",
        "\n",
        "\r",
        "\0",
        "(",
        ")",
        "[",
        "\"",
        ",",
        "-1",
        "0",
        "1000",
        "18446744073709551616",
        "1e9",
        "é",
        "\u{feff}",
        "\u{1b}[2J",
        "//",
        "/*",
        "r#\"",
        "\\",
        "]",
        ";",
        ":",
        "/",
        "|",
        "#",
        ".",
        "_",
        "1",
        "12",
        "X",
        "tt",
        "🔴",
        "\u{fe0f}",
    ];
    let mut text: Vec<char> = text.chars().collect();
    for _ in 0..random.random_range(1..4) {
        let start = random.random_range(0..=text.len());
        let part = start..(start + random.random_range(0..6)).min(text.len());
        let new = match random.random_bool(0.8) {
            true => AWKWARD.choose(random).unwrap().chars().collect(),
            false => text[part.clone()].repeat(2),
        };
        text.splice(part, new);
    }
    text.into_iter().collect()
}

fn assert_plain(message: &str) {
    assert!(message.len() < 400 && !message.contains(char::is_control), "{message:?}");
}

#[test]
fn a_damaged_file_reads_and_survives_a_round_trip_or_gets_a_short_plain_error() {
    let samples = [
        include_str!("../fixtures/saved_v1.ron"),
        include_str!("../fixtures/saved_v2.ron"),
        include_str!("../fixtures/saved_v2_clocks.ron"),
        include_str!("../../configs/obstacles.ron"),
        include_str!("../../configs/default.ron"),
        &Config::default().to_ron(),
    ];
    let mut random = seeded(1);
    for _ in rounds(5000) {
        let text = damaged(samples.choose(&mut random).unwrap(), &mut random);
        match SavedGame::from_ron(&text, &Overrides::default()) {
            Ok(saved) => {
                assert_eq!(SavedGame::from_ron(&saved.to_ron(), &Overrides::default()), Ok(saved))
            }
            Err(error) => assert_plain(&error.to_string()),
        }
    }
}

#[test]
fn damaged_moves_play_whole_or_not_at_all() {
    let mut random = seeded(2);
    for _ in rounds(3000) {
        let rules = random_rules(&mut random, 12);
        let played = random_position(rules, rules.area().saturating_sub(5), &mut random);
        let mut game = Game::new(rules);
        match game.play_moves(&damaged(&played.notation(), &mut random)) {
            Ok(()) => assert_eq!(Game::from_moves(rules, &game.notation()), Ok(game)),
            Err(error) => {
                assert_plain(&error.to_string());
                assert_eq!(game, Game::new(rules));
            }
        }
    }
}

#[test]
fn a_damaged_position_is_a_legal_game_or_gets_a_short_plain_error() {
    let samples = [
        "1. d1 d2 2. e1 1-0",
        "1.4 2.4\n3.5",
        "c1d1_c2",
        "https://connect4.gamesolver.org/en/?pos=4453&x=1",
        "..../.2../#11./Player 2 to move, 1 more piece to place",
        "⚪⚪⚪⚪⚪\n🟡🔴🔴⚪⚪\n1️⃣2️⃣3️⃣4️⃣5️⃣",
        "  a b c d\n2 | |O| | |\n1 |X|X| | |",
        "[[0, 0, 0, 0], [1, 2, 0, 0]]",
        &format!("[{}1, 2]", "0, ".repeat(34)),
        crate::formats::CROPPED,
        crate::formats::SKY,
        include_str!("../fixtures/record.psq"),
        include_str!("../fixtures/record.sgf"),
    ];
    let readers = ["default", "gomoku", "obstacles", "connect6"]
        .map(|name| PositionReader::new(&Config::preset(name).unwrap(), &Overrides::default()));
    let (mut random, mut read) = (seeded(4), 0);
    for _ in rounds(20_000) {
        let text = damaged(samples.choose(&mut random).unwrap(), &mut random);
        match readers.choose(&mut random).unwrap().read(&text) {
            Ok(game) => {
                assert_eq!(readers[0].read(&game.share_code()), Ok(game), "{text}");
                read += 1;
            }
            Err(error) => assert_plain(&error.to_string()),
        }
        match text.parse::<Diagram>() {
            Ok(diagram) if diagram.width() > 1 => {
                assert_eq!(diagram.to_string().parse(), Ok(diagram))
            }
            Ok(_) => {}
            Err(error) => assert_plain(&error.to_string()),
        }
    }
    assert!(read > 1000, "{read}");
}

/// The check is made good, so that the damage reaches the rules and the moves.
#[test]
fn a_forged_share_code_is_a_legal_game_or_gets_a_short_plain_error() {
    use base64::prelude::*;

    let (reader, mut random, mut read) = (PositionReader::default(), seeded(5), 0);
    for _ in rounds(3000) {
        let code = crate::formats::any_game(&mut random).share_code();
        let (name, packed) = code.split_once('-').unwrap();
        let mut bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).unwrap();
        bytes.truncate(bytes.len() - 4);
        let at = random.random_range(0..bytes.len());
        bytes[at] ^= 1 << random.random_range(0..8);
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        match reader.read(&format!("{name}-{}", BASE64_URL_SAFE_NO_PAD.encode(bytes))) {
            Ok(game) => {
                assert_eq!(reader.read(&game.share_code()), Ok(game));
                read += 1;
            }
            Err(error) => assert_plain(&error.to_string()),
        }
    }
    assert!(read > 300, "{read}");
}

#[test]
fn huge_and_deep_positions_are_read_or_refused() {
    let reader = PositionReader::default();
    for (start, part) in [
        ("", "."),
        ("", "./"),
        ("", ". "),
        ("", "1\n"),
        ("", "["),
        ("[", "[],"),
        ("[", "0,"),
        ("", "1."),
        ("", "a1"),
        ("", "("),
        ("inarow1-", "A"),
        ("(;GM[4]", "(;"),
        ("(;GM[4]", ";B[]"),
        ("(;GM[4]AB", "[aa:oo]"),
        ("Piskvorky 20x20", "\n1,1,0"),
        ("..\n", "a "),
    ] {
        let text = format!("{start}{}", part.repeat(1 << 19));
        assert_plain(&reader.read(&text).unwrap_err().to_string());
    }
    let deep = format!("(;GM[4]{};B[hh]{}", "(;".repeat(1 << 19), ")".repeat((1 << 19) + 1));
    assert_eq!(reader.read(&deep).unwrap().notation(), "h8");
    let largest = reader.read(&vec![".".repeat(1000); 1000].join("/")).unwrap();
    assert_eq!(largest.empty_cells(), 1_000_000);
}

/// Sends damaged sessions, each followed by a question whose answer shows the program alive.
fn survives(mut program: assert_cmd::Command, session: &str, question: &str, answer: &str) {
    let mut random = seeded(3);
    let input: String = rounds(150).map(|_| damaged(session, &mut random) + question).collect();
    let output = program.write_stdin(input).timeout(Duration::from_secs(600)).output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{:?}",
        String::from_utf8_lossy(&output.stderr)
    );
    let replies = String::from_utf8(output.stdout).unwrap();
    assert!(!replies.contains(|c: char| c.is_control() && c != '\n'));
    assert!(replies.matches(answer).count() >= rounds(150).count());
}

#[test]
#[cfg(feature = "cli")]
fn ugi_outlives_damaged_commands() {
    let mut program = assert_cmd::Command::new(program::PROGRAM);
    program.arg("engine");
    let session = "setoption name Width value 9\nsetoption name players value 3\nuginewgame\nposition fen 1,2 moves 3 4\n\
                   go nodes 50 p3time 90 p3inc 5\nquery result\nsetoption name players value 2\ngo depth 2";
    survives(program, session, "\nstop\nisready\n", "readyok");
}

#[test]
fn gomocup_outlives_damaged_commands() {
    let program = assert_cmd::Command::new(env!("CARGO_BIN_EXE_pbrain-inarow"));
    let session = "RECTSTART 9,7\nINFO time_left 20\nTURN 3,4\nTAKEBACK 3,4\nBOARD\n1,1,1\n2,2,2\n0,6,2\nDONE\nRESTART";
    survives(program, session, "\nDONE\nINFO timeout_turn 0\nABOUT\n", "name=\"inarow\"");
}

#[test]
fn computers_finish_games_on_any_rules() {
    for seed in rounds(200) {
        let mut random = seeded(seed);
        let rules = random_rules(&mut random, if seed % 10 == 0 { 20 } else { 9 });
        let rules = match seed % 7 {
            0 => rules.with_players(random.random_range(2..=255)).unwrap(),
            1..4 => rules.with_players(2).unwrap(),
            _ => rules,
        };
        let controls: Vec<_> =
            rules.player_ids().map(|_| (*Level::ALL.choose(&mut random).unwrap()).into()).collect();
        let limits = Limits::new()
            .with_nodes(random.random_range(0..200))
            .with_memory(1 << random.random_range(0..22))
            .with_threads(1 + usize::from(seed % 9 == 0));
        let mut table = Table::new(Game::new(rules), controls, seed).with_limits(limits);
        while let Turn::Computer(thought) = table.turn() {
            table.accept(thought.think()).unwrap_or_else(|error| panic!("{seed}: {error}"));
        }
        assert!(table.game().outcome().is_some());
    }
}

#[test]
fn every_level_moves_at_the_extremes() {
    let extremes = [
        (1, 1, 1, 2),
        (1, 1000, 1000, 2),
        (1000, 1, 4, 2),
        (1000, 1000, 1, 255),
        (1000, 1000, 1000, 255),
        (1000, 1000, 1000, 2),
        (1000, 1000, 14, 2),
    ];
    for (width, height, connect, players) in extremes {
        for rules in [gravity, free].map(|make| make(width, height, connect, players)) {
            for level in Level::ALL {
                let (mut game, mut player) = (Game::new(rules), level.player(1));
                while game.ply() < 3 && game.outcome().is_none() {
                    game.play(
                        player
                            .choose(&game, &Limits::new().with_nodes(20).with_memory(usize::MAX))
                            .unwrap(),
                    )
                    .unwrap();
                }
            }
        }
    }
}

#[test]
fn a_game_of_a_million_moves_is_saved_and_opened() {
    let rules = Rules::new(1000, 1000, 1000).unwrap().with_players(3).unwrap();
    let mut game = Game::new(rules);
    // Each pair of rows is shifted against the last, so that no diagonal has one owner.
    for ply in 0..rules.area() {
        game.play(Move::drop((ply + ply / 2000) % 1000)).unwrap();
    }
    let saved = SavedGame::new(Config::new(rules), game);
    assert!(SavedGame::from_ron(&saved.to_ron(), &Overrides::default()) == Ok(saved));
}
