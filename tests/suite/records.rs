//! Other programs' records: `.psq` and `.sgf`.

use std::fs;

use crate::common::variants::{random_start, renju};
use crate::common::*;
use inarow::{
    Cell, Command, Config, ConfigError, Control, Ending, Level, Outcome, Overrides, PlayerId,
    PositionReader, SavedGame, Seat, Square,
};
use rand::RngExt;

const PSQ: &str = include_str!("../fixtures/record.psq");
const SGF: &str = include_str!("../fixtures/record.sgf");

fn load_with(
    name: &str,
    bytes: impl AsRef<[u8]>,
    change: impl FnOnce(&mut Overrides),
) -> Result<SavedGame, ConfigError> {
    let (folder, mut overrides) = (tempfile::tempdir().unwrap(), Overrides::default());
    change(&mut overrides);
    fs::write(folder.path().join(name), bytes).unwrap();
    SavedGame::load(folder.path().join(name), &overrides)
}

fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<SavedGame, ConfigError> {
    load_with(name, bytes, |_| {})
}

fn names(saved: &SavedGame) -> Vec<&str> {
    saved.config().seats().iter().map(Seat::name).collect()
}

/// The start's pieces, who moves first, and the moves.
fn story(saved: &SavedGame) -> String {
    let game = saved.game();
    let start = game.restarted();
    let pieces: String = start.squares().map(|(cell, piece)| format!("{cell}={piece} ")).collect();
    format!("{pieces}{}: {}", game.mover_at(0), game.notation())
}

#[test]
fn a_psq_counts_from_the_top_left_and_names_its_players() {
    let saved = load("game.PSQ", PSQ).unwrap();
    assert_eq!(saved.game(), &game(free(20, 15, 5, 2), "j6 a15 j5 t1"));
    assert_eq!(names(&saved), ["ALPHA", "BETA"]);
    assert!(saved.config().controls().all(|control| control == Control::Human));
    assert_eq!(names(&load("a.psq", PSQ.replace("11, 0", "11, 1")).unwrap()), ["BETA", "ALPHA"]);
    for bare in ["Piskvorky 9x9, 0:0, 0\n1,2,0\n0\n", "Piskvorky 9x9\n1, 2"] {
        let saved = load("a.psq", bare).unwrap();
        assert_eq!((story(&saved).as_str(), names(&saved)), ("1: a8", vec!["Black", "White"]));
    }
}

#[test]
fn an_sgf_is_its_set_up_and_its_main_line() {
    let saved = load("game.Sgf", SGF).unwrap();
    assert_eq!(saved.game().rules(), free(15, 13, 5, 2));
    assert_eq!(story(&saved), "o1=2 c12=1 d12=1 a13=1 c13=1 d13=1 2: h6 h5 i5 j4");
    assert_eq!(names(&saved), ["Café [1]", "白"]);
    for (text, expected) in [
        ("From: a mail (of old)\n( ;GaMe[4] B [aa] ;White[bb])", "1: a15 b14"),
        ("(;GM[4];B[aa])(;GM[4];B[bb])", "1: a15"),
        ("(;GM[4];W[aa])", "2: a15"),
        ("(;AB[aa][bb]GM[4]SZ[9]PL[W])", "b8=1 a9=1 2: -"),
        ("(;GM[4]SZ[52];B[tt];W[AZ])", "1: t33 aa1"),
        ("(;GM[4];B[aa];W[];B[bb];W[cc])", "a15=1 1: b14 c13"),
        ("(;GM[4];B[aa];W[bb];AE[aa]AW[cc];B[dd])", "c13=2 b14=2 1: d12"),
    ] {
        assert_eq!(story(&load("a.sgf", text).unwrap()), expected, "{text}");
    }
}

#[test]
fn an_sgf_may_be_nested_to_any_depth() {
    let [open, close] = ["(;", ")"].map(|sign| sign.repeat(1_000_000));
    let text = format!(r"(;GM[4]C[(;W[bb\])]{open}B[aa]{close})");
    assert_eq!(story(&load("a.sgf", text).unwrap()), "1: a15");
}

#[test]
fn records_as_people_save_them_give_the_same_game() {
    for (name, clean) in [("a.psq", PSQ), ("a.sgf", SGF)] {
        let expected = load(name, clean).unwrap();
        let marked = format!("\u{feff}{clean}");
        let texts = ["\r\n", "\r", " \n\n"].map(|end| clean.replace('\n', end).into_bytes());
        let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in texts.into_iter().chain([marked.clone().into_bytes(), utf16]) {
            assert_eq!(load(name, bytes).as_ref(), Ok(&expected));
        }
        assert_eq!(PositionReader::default().read(&marked).as_ref(), Ok(expected.game()));
    }
    for (bytes, name) in [
        (&b"(;GM[4]PB[Caf\xe9])"[..], "Café"),
        (b"(;GM[4]CA[gb2312]PB[\xb0\xd7])", "白"),
        (b"(;GM[4]CA[Shift_JIS]PB[\x95\x5c])", "表"),
        (b"(;GM[4]PB[a\x1b[2J\nb])", "a [2J b"),
    ] {
        assert_eq!(names(&load("a.sgf", bytes).unwrap())[0], name);
    }
    let of_release_0_1 = include_str!("../fixtures/saved_v1.ron");
    assert_eq!(load("a.sgf", of_release_0_1).unwrap(), load("a.ron", of_release_0_1).unwrap());
}

#[test]
fn a_record_keeps_its_rules_except_that_five_may_be_exact() {
    let six = "(;GM[4];B[aa];W[ac];B[ba];W[bc];B[ca];W[cc];B[ea];W[ae];B[fa];W[be];B[da]";
    let outcome = |saved: Result<SavedGame, _>| saved.unwrap().game().outcome();
    let ended = format!("{six})");
    assert_eq!(outcome(load("a.sgf", &ended)), Some(Outcome::Won(PlayerId::FIRST)));
    assert_eq!(outcome(load_with("a.sgf", &ended, |o| o.exact = Some(true))), None);
    assert_eq!(outcome(load("a.sgf", ended.replace("[4]", "[4]RU[Standard]"))), None);
    assert!(load("a.sgf", format!("{six};W[oo])")).unwrap().game().rules().is_exact());

    let error = load_with("a.psq", PSQ, |o| o.connect = Some(4)).unwrap_err().to_string();
    assert!(error.contains("cannot be changed"), "{error}");
    let handed = load_with("a.psq", PSQ, |o| o.controls = vec![Level::Easy.into()]).unwrap();
    assert_eq!(
        handed.config().controls().collect::<Vec<_>>(),
        [Level::Easy.into(), Control::Human]
    );
}

#[test]
fn errors_give_the_file_the_place_and_the_format() {
    let psq = |moves: &str| ("a.psq", format!("Piskvorky 9x9, 7:7, 0\n{moves}"));
    let sgf = |rest: &str| ("a.sgf", format!("(;GM[4]\n{rest}"));
    let five = "1,1,0\n1,3,0\n2,1,0\n2,3,0\n3,1,0\n3,3,0\n4,1,0\n4,3,0\n5,1,0\n";
    for ((name, text), expected) in [
        (("a.psq", "1,1,0".to_owned()), "1:1: Piskvork's format: expected a header"),
        (("a.psq", "Piskvorky 3x3".to_owned()), "1:1: Piskvork's format: five in a row don't fit"),
        (psq("1,1,0\n1,1,0"), "3:1: Piskvork's format: move 2: a9 is taken"),
        (psq("0,1,0"), "2:1: Piskvork's format: 0,1 is off the 9×9 board"),
        (psq("1,1,0\n2,"), "3:1: Piskvork's format: expected a move"),
        (psq("1,1,0\noops\n2,2,0"), "3:1: Piskvork's format: expected a move"),
        (psq("1,1,0\n2,x,0\n-1"), "3:1: Piskvork's format: expected a move"),
        (psq(&format!("{five}9,9,0")), "11:1: Piskvork's format: move 10: the game is over"),
        (("a.sgf", String::new()), "1:1: SGF: expected a game"),
        (("a.sgf", "(;GM[1];B[aa])".to_owned()), "1:3: SGF: GM[1] is another game"),
        (("a.sgf", "(;B[aa])".to_owned()), "1:1: SGF: without GM[4]"),
        (sgf("SZ[53])"), "2:1: SGF: SZ must be at most 52"),
        (sgf("SZ[big])"), "2:1: SGF: SZ cannot be [big]"),
        (sgf("PL[X])"), "2:1: SGF: PL cannot be [X]"),
        (sgf(";B[aa][bb])"), "2:2: SGF: B cannot be [aa][bb]"),
        (sgf(";B[aa];é[bb])"), "2:8: SGF: expected a property"),
        (sgf("C[a\\"), "2:2: SGF: this [ is never closed"),
        (sgf(";B[aa];W[pa])"), "2:8: SGF: [pa] is no point of the 15×15 board"),
        (sgf(";B[aa];W[aa])"), "2:8: SGF: move 2: a15 is taken"),
        (sgf(";B[aa];B[bb])"), "2:8: SGF: move 2: it is player 2's turn"),
        (sgf(";B[aa];w[bb])"), "2:8: SGF: expected a property such as B[hh], not \"w[bb])\""),
        (sgf(";B[aa];Note W[bb])"), "2:8: SGF: expected a property"),
        (sgf(";B[aa];W[b"), "2:9: SGF: this [ is never closed"),
        (sgf(";B[aa]"), "2:7: SGF: the text ends before"),
    ] {
        let error = load(name, &text).unwrap_err().to_string();
        assert!(error.contains(&format!("{name}:{expected}")), "{text}: {error}");
    }
}

/// Black's last move is a double three.
const FOUL: &str = "f8 a1 g8 a3 h9 a5 h10 a7 h8";

fn psq(moves: &str, league: &str) -> String {
    let point = |cell: &Cell| format!("{},{},0\n", cell.column() + 1, 15 - cell.row());
    let points: String = game(free(15, 15, 9, 2), moves).history().iter().map(point).collect();
    format!("Piskvorky 15x15, 11:11, 0\n{points}A.zip\nB.zip\n-1\n1,{league}\n")
}

#[test]
fn a_record_is_played_under_the_rules_that_it_states_or_refused_by_their_name() {
    let rules = |name: &str, text: String| load(name, text).map(|saved| saved.game().rules());
    let freestyle = free(15, 15, 5, 2);
    for (names, expected) in [
        (["Renju", "4"], renju(15, 15)),
        (["Standard1", "1"], freestyle.with_exact(true)),
        (["Freestyle15", "0"], freestyle),
        (["Fastgame", "Japanese"], freestyle),
    ] {
        assert_eq!(rules("a.psq", psq(FOUL, names[0])), Ok(expected));
        assert_eq!(rules("a.sgf", format!("(;GM[4]RU[{}])", names[1])), Ok(expected));
    }
    assert_eq!(
        load("a.psq", psq(FOUL, "Renju")).unwrap().outcome(),
        Some(Outcome::Won(PlayerId::SECOND))
    );
    for (name, text, expected) in [
        ("a.psq", psq(FOUL, "Caro"), "Caro"),
        ("a.sgf", "(;GM[4]RU[9])".to_owned(), "Caro"),
        ("a.sgf", "(;GM[4]RU[Pente])".to_owned(), "Pente"),
        ("a.psq", psq(&format!("{FOUL} b1"), "Renju"), "made a double three"),
        (
            "a.sgf",
            "(;GM[4]RU[4];B[f8];W[a1];B[g8];W[a3];B[h9];W[a5];B[h10];W[a7];B[h8];W[];B[b1])"
                .to_owned(),
            "made a double three",
        ),
        ("a.rif", "<?xml version=\"1.0\"?>\n<database></database>".to_owned(), "RenjuNet"),
    ] {
        let error = load(name, text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let named = load_with("a.psq", psq(FOUL, "Caro"), |o| o.exact = Some(false));
    assert_eq!(named.unwrap().game().rules(), freestyle);
    assert!(load_with("a.sgf", "(;GM[1];B[aa])", |o| o.connect = Some(5)).is_ok());
}

#[test]
fn connect6_is_read_with_a_node_for_each_turn_or_each_stone() {
    let expected = game(free(19, 19, 6, 2).with_stones(2, 1).unwrap(), "j10 a19 c3 k10");
    for text in [
        "(;FF[4];B[j10];W[a19c3];B[k10])",
        "(;GM[511];B[jj];W[aacq];B[kj])",
        "(;GM[511];B[jj];W[aa][cq];B[kj])",
        "(;GM[4]RU[Connect6];B[jj];W[aa];W[cq];B[kj])",
    ] {
        assert_eq!(load("a.sgf", text).unwrap().game(), &expected, "{text}");
    }
    let spare = "(;GM[511];B[a1];W[a9c9];B[b1c1];W[e9g9];B[d1e1];W[i9k9];B[f1s19])";
    assert_eq!(load("a.sgf", spare).unwrap().outcome(), Some(Outcome::Won(PlayerId::FIRST)));
}

#[test]
fn playoks_choices_in_swap2_say_who_has_which_colour() {
    let tags = "[Black \"one\"]\r\n[White \"two\"]\r\n[GameType \"61,15\"]\r\n\r\n";
    for (moves, seats, winner) in [
        ("1. c4 l12 2. d4 white 3. -- l10 1-0", ["one", "two"], PlayerId::FIRST),
        ("1. c4 l12 2. d4 black 3. l10 1-0", ["two", "one"], PlayerId::SECOND),
    ] {
        let saved = load("a.txt", format!("{tags}{moves}")).unwrap();
        assert_eq!(saved.game(), &game(free(15, 15, 5, 2).with_exact(true), "c4 l12 d4 l10"));
        assert_eq!((names(&saved), saved.outcome()), (seats.to_vec(), Some(Outcome::Won(winner))));
    }
}

#[test]
fn an_sgf_keeps_its_result_variations_and_comments() {
    let text = "(;GM[4]RE[W+Resign]C[Root];B[aa]C[A \\] first](;W[bb];B[cc])(;W[dd]C[Side](;B[ee])(;B[];W[ff](;B[gg]))))";
    let saved = load("a.sgf", text).unwrap();
    assert_eq!(saved.ending(), Some(Ending::Resigned(PlayerId::FIRST)));
    let lines = Vec::from_iter(saved.tree().lines());
    assert_eq!(
        Vec::from_iter(lines.iter().map(|it| it.notation())),
        ["a15 b14 c13", "a15 d12 e11"]
    );
    let side = "Side\nA variation that cannot be played: B[];W[ff](;B[gg])";
    let comments = Vec::from_iter(saved.tree().comments_of(&lines[1]));
    assert_eq!(comments, [(0, "Root"), (1, "A ] first"), (2, side)]);
    assert_eq!(SavedGame::from_ron(&saved.to_ron(), &Overrides::default()), Ok(saved));
}

#[test]
fn variations_that_begin_alike_or_are_cut_short_lose_nothing() {
    for (text, expected) in [
        (";B[hh];C[ii]W[ii])", ";B[hh];W[ii]C[ii])"),
        (";B[hh](;C[a]W[ii])(;C[b]W[jj]))", ";B[hh](;W[ii]C[a])(;W[jj]C[b]))"),
        (";B[hh](;W[ii];B[aa])(;W[jj])(;W[ii];B[bb]))", ";B[hh](;W[ii](;B[aa])(;B[bb]))(;W[jj]))"),
        (";B[hh](;W[ii])(;W[jj]", ";B[hh](;W[ii])(;W[jj]))"),
        (";B[hh](;W[ii])(;W[jj];B))", ";B[hh](;W[ii])(;W[jj]C[Not read\\: B))]))"),
    ] {
        let saved = load("a.sgf", format!("(;GM[4]RU[Gomoku+Swap2]{text}")).unwrap();
        let written = saved.to_sgf().unwrap().replace('\n', "");
        assert!(written.ends_with(&format!("PW[White]{expected}")), "{written}");
    }
}

#[test]
fn any_move_tree_comes_back_from_sgf() {
    let (mut random, mut lines) = (seeded(2), 0);
    for preset in ["gomoku", "renju", "connect6"].repeat(60) {
        let config = Config::preset(preset).unwrap().with_controls([Control::Human; 2]);
        let mut table = config.table(config.game(), 0);
        for step in 0..random.random_range(0..40) {
            let game = table.game().clone();
            _ = table.apply(match random.random_range(0..8) {
                0..3 => Command::Undo,
                3 => Command::Comment(game, format!("a]:\\\n(;{step}")),
                _ => {
                    Command::Force(game.legal_moves().nth(random.random_range(0..3) * 37).unwrap())
                }
            });
        }
        _ = random.random_bool(0.3).then(|| table.resign(PlayerId::SECOND));
        let (saved, text) = (table.saved(), table.saved().to_sgf().unwrap());
        let read = load("a.sgf", &text).unwrap();
        assert_eq!(
            (read.game(), read.tree(), read.ending()),
            (saved.game(), saved.tree(), saved.ending()),
            "{text}"
        );
        lines += saved.tree().line_count();
    }
    assert!(lines > 400, "{lines}");
}

#[test]
fn a_resignation_is_the_result_in_sgf() {
    let config = Config::preset("gomoku").unwrap();
    let mut table = config.table(game(config.rules(), "h8 a1"), 0);
    table.resign(PlayerId::FIRST).unwrap();
    assert!(SavedGame::at_table(config, &table).to_sgf().unwrap().contains("RE[W+R]"));
}

#[test]
fn gomoku_is_written_as_sgf_with_its_names_as_text() {
    let config = Config::preset("gomoku").unwrap();
    let seat = config.seats()[0].clone().with_name(r"a];B[aa]\");
    let played = game(config.rules(), "h8 a1 i8 o15 j8 a3 k8 a5 l8");
    let saved = SavedGame::new(config.with_seat(PlayerId::FIRST, seat), played);
    let text = saved.to_sgf().unwrap();
    assert_eq!(
        text,
        r"(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Freestyle]PB[a\];B[aa\]\\]PW[White]RE[B+]
;B[hh];W[ao];B[ih];W[oa];B[jh];W[am];B[kh];W[ak];B[lh])
"
    );
    assert_eq!(names(&load("a.sgf", text).unwrap()), names(&saved));
    for fields in [
        "connect: 4",
        "connect: 5, players: 3",
        "connect: 5, width: 53",
        "connect: 5, misere: true",
    ] {
        let saved =
            SavedGame::from_ron(&format!("(placement: Free, {fields})"), &Overrides::default());
        assert!(saved.unwrap().to_sgf().is_err(), "{fields}");
    }
}

#[test]
fn any_gomoku_game_without_blocks_comes_back_from_sgf() {
    let (mut random, mut with_starts) = (seeded(1), 0);
    for _ in 0..300 {
        let longest = if random.random_bool(0.1) { 52 } else { 6 };
        let rules = free(random.random_range(5..=longest), random.random_range(1..=longest), 5, 2);
        let mut game = random_start(rules.with_exact(random.random()), &mut random);
        for _ in 0..random.random_range(0..40) {
            _ = random_move(&game, &mut random).map(|mv| game.play(mv));
        }
        let has_blocks = game.squares().any(|(_, square)| square == Square::Blocked);
        let text = SavedGame::new(Config::default(), game.clone()).to_sgf();
        assert_eq!(text.is_err(), has_blocks);
        if let Ok(text) = text {
            with_starts += usize::from(game.start().is_some());
            assert_eq!(PositionReader::default().read(&text), Ok(game), "{text}");
        }
    }
    assert!(with_starts > 20, "{with_starts}");
}
