//! Positions as people bring them.

use crate::common::variants::{random_start, random_variant};
use crate::common::*;
use inarow::{
    Cell, Config, Diagram, Game, MoveError, Outcome, Overrides, Placement, PlayerId, PositionError,
    PositionReader, Rules, SavedGame, Square, StartError,
};
use rand::RngExt;

pub const SKY: &str = "\
4×30, 4 in a row
(rows 3 to 30 are empty)
 2 | . 2 . .
 1 | . 1 1 .
   +--------
     1 2 3 4
Blue (2) to move.";

pub const CROPPED: &str = "\
40×40, 5 in a row, free placement
(columns z to ab, rows 9 to 10; the rest is empty)
10 |  .  2  .
 9 |  1  .  #
   +---------
      z aa ab
Red (1) to move.";

/// A game on any rules, from any start, at any point. Some are read from their own diagram.
pub fn any_game(random: &mut Random) -> Game {
    let most_players = if random.random_bool(0.2) { 14 } else { 3 };
    let mut game = random_start(random_variant(random, 11, most_players), random);
    for _ in 0..random.random_range(0..=game.empty_cells()) {
        let Some(mv) = random_move(&game, random) else { break };
        game.play(mv).unwrap();
    }
    match random.random_bool(0.3) {
        true => Game::from_diagram(game.rules(), &game.diagram()).unwrap(),
        false => game,
    }
}

fn read(text: &str, state: impl FnOnce(&mut Overrides)) -> Result<Game, PositionError> {
    let mut stated = Overrides::default();
    state(&mut stated);
    PositionReader::new(&Config::default(), &stated).read(text)
}

fn under(rules: Rules) -> PositionReader {
    PositionReader::continuing(Game::new(rules), &Overrides::default())
}

fn position(game: &Game) -> (Rules, Vec<Square>, Option<PlayerId>, usize, Option<Outcome>) {
    let squares = cells(game.rules()).map(|cell| game.square(cell)).collect();
    (game.rules(), squares, game.to_move(), game.to_place(), game.outcome())
}

#[test]
fn other_peoples_move_lists_are_the_plain_ones() {
    let (classic, gomoku, wide) = (gravity(7, 6, 4, 2), free(15, 15, 5, 2), free(30, 30, 5, 2));
    for (rules, plain, texts) in [
        (gomoku, "h8 i9 j10", &["h8i9j10", "H8_I9_J10", "h8i9 j10", "1. h8 i9 2. j10"][..]),
        (gomoku, "h8 i9 j10", &["1.h8 2.i9 3.j10", "1) h8i9\r\n3) j10 1-0", "\u{feff}h8,i9,j10\n"]),
        (wide, "aa1 z30 ad2", &["aa1z30ad2"]),
        (classic, "4 4 5", &["1. d1 d2 2. e1", "1.4 2.4 3.5", "1. 4 4\n2. 5", "1.4\n2.4\n3.5"]),
        (classic, "4 4 5", &["d1d2e1", "4_4_5", "d1 4 e1", "1. d1 1... d2 2. e1 1/2-1/2"]),
        (classic, "1 2", &["1.1\n2.2"]),
    ] {
        for text in texts {
            assert_eq!(under(rules).read(text), Ok(game(rules, plain)), "{text}");
        }
    }
}

#[test]
fn a_plain_list_of_moves_is_never_taken_for_a_diagram() {
    for (rules, text) in [
        (gravity(6, 6, 2, 2), "1 2\n2"),
        (gravity(6, 6, 4, 2), "1,2,1\n2,1,2"),
        (gravity(30, 2, 4, 2), "01\n12"),
        (free(30, 30, 4, 2), "x1\no2"),
        (gravity(6, 6, 4, 2), " - "),
    ] {
        let reader = PositionReader::new(&Config::new(rules), &Overrides::default());
        assert_eq!(reader.read(text), Ok(game(rules, text)));
    }
    for (text, number) in
        [("447", 3), ("44 5", 1), ("1 1 1 1\n1 1 1 1", 7), ("4 4\n9 9", 3), ("4x", 2)]
    {
        let plain = Game::from_moves(Rules::default(), text).unwrap_err();
        assert_eq!(plain.move_number(), number, "{text}");
        let error = read(text, |_| {}).unwrap_err();
        assert_eq!(
            (error.to_string(), error.move_error()),
            (plain.to_string(), plain.move_error())
        );
    }
}

#[test]
fn moves_go_on_from_a_game_and_whole_positions_replace_it() {
    let begun = game(gravity(7, 6, 4, 2), "44");
    let reader = PositionReader::continuing(begun.clone(), &Overrides::default());
    for (text, moves) in [("", "4 4"), ("5", "4 4 5"), ("2. d3", "4 4 4"), ("?pos=12", "1 2")] {
        assert_eq!(reader.read(text).unwrap().notation(), moves);
    }
}

#[test]
fn a_link_is_for_the_classic_board_unless_rules_are_stated() {
    let link = "https://connect4.gamesolver.org/en/?lang=en&pos=4453#top";
    let in_gomoku = PositionReader::new(&Config::preset("gomoku").unwrap(), &Overrides::default());
    assert_eq!(in_gomoku.read(link), Ok(game(gravity(7, 6, 4, 2), "4453")));
    assert_eq!(read(link, |o| o.size = Some((8, 8))), Ok(game(gravity(8, 8, 4, 2), "4453")));
    assert_eq!(under(Rules::default()).read(link), Ok(game(Rules::default(), "4453")));
    assert_eq!(read("connect4.gamesolver.org/?pos=", |_| {}), Ok(Game::new(gravity(7, 6, 4, 2))));
}

#[test]
fn what_chat_puts_round_a_position_is_left_off() {
    let expected = game(gravity(7, 6, 4, 2), "4453");
    let (code, link) = (expected.share_code(), "https://connect4.gamesolver.org/en/?pos=4453");
    for text in [code.as_str(), link] {
        for (before, after) in
            [("```\n", "\n```"), ("```text\r\n", "```\n"), ("`", "`"), ("“", "”"), ("", ".")]
        {
            assert_eq!(read(&format!("{before}{text}{after}"), |_| {}).as_ref(), Ok(&expected));
        }
    }
    assert_eq!(read("```\n4453\n```", |_| {}).unwrap().notation(), "4 4 5 3");
    assert_eq!(read(link, |o| o.size = Some((10, 7))).unwrap().notation(), "4 4 5 3");
    assert_eq!(under(free(15, 15, 5, 2)).read("?pos=h8i9").unwrap().notation(), "h8 i9");
}

#[test]
fn every_spelling_of_a_diagram_is_the_same_position() {
    let expected = position(&game(gravity(5, 3, 4, 2), "3 3 4 2"));
    for text in [
        "...../..2../.211.",
        "/00000/00200/02110/",
        "_____\r\n__O__\r\n_OXX_\r\n",
        ". . . . .\r. . o . .\r. o x x .",
        "0,0,0,0,0\n0,0,2,0,0\n\n0,2,1,1,0,",
        "0\t0\t0\t0\t0\n0\t0\t2\t0\t0\n0\t2\t1\t1\t0",
        "|.|.|.|.|.|/|.|.|2|.|.|/|.|2|1|1|.|",
        "| | | | | |\n| | |O| | |\n| |O|X|X| |\n+-+-+-+-+-+\n 1 2 3 4 5",
        "```\n|.....|\n|..O..|\n|.OXX.|\n 12345\n```",
        "0 1 2 3 4\n. . . . .\n. . O . .\n. O X X .\nX to move",
        "  a b c d e\n3 . . . . .\n2 . . 2 . .\n1 . 2 1 1 .",
        ".|.|.|.|.\n---------\n.|.|O|.|.\n---------\n.|O|X|X|.",
        " 1 2 3 4 5\n|. . . . .|\n|. . O . .|\n|. O X X .|\n-----------",
        "3 | . . . . .\n2 | . . 2 . .\n1 | . 2 1 1 .",
        "⚪⚪⚪⚪⚪\n⚪️⚪️🟡⚪️⚪️\n⚪🟡🔴🔴⚪\n1️⃣2️⃣3️⃣4️⃣5️⃣",
        "⚪ ⚪ ⚪ ⚪ ⚪/⚪ ⚪ 🟡 ⚪ ⚪/⚪ 🟡 🔴 🔴 ⚪",
        "[[0,0,0,0,0],[0,0,2,0,0],[0,2,1,1,0]]",
        "[\n  [0, 0, 0, 0, 0],\n  [0, 0, 2, 0, 0],\n  [0, 2, 1, 1, 0],\n]",
        "[0, 0, 0, 0, 0]\n[0, 0, 2, 0, 0]\n[0, 2, 1, 1, 0]",
        "array([[0. 0. 0. 0. 0.]\n [0. 0. 2. 0. 0.]\n [0. 2. 1. 1. 0.]], dtype=float32)",
        r#"[["", " ", null, ".", "_"], [0, 0, "O", 0, 0], [0, 'O', 'X', 1.0, 0]]"#,
    ] {
        assert_eq!(read(text, |_| {}).as_ref().map(position), Ok(expected.clone()), "{text}");
    }
    let flat = read("[0,0,0,0,0, 0,0,2,0,0, 0,2,1,1,0]", |o| o.size = Some((5, 3)));
    assert_eq!(position(&flat.unwrap()), expected);
}

#[test]
fn rows_that_look_like_moves_or_labels_are_still_rows() {
    let tic_tac_toe = under(free(3, 3, 3, 2));
    for text in ["1.2\n2.1\n121", "1 2 1\n1 2 2\n2 1 1", "XOX\nXOO\nOXX", "1..\n2..\n..."] {
        let rows = text.replace('\n', "/").replace(' ', "").replace('X', "1").replace('O', "2");
        assert_eq!(tic_tac_toe.read(text).unwrap().diagram().to_string(), rows);
    }
    let five = read(". . . . .\n1 2 3 4 5", |o| o.players = Some(5));
    assert_eq!(position(&five.unwrap()), position(&game(gravity(5, 2, 4, 5), "12345")));
}

#[test]
fn any_position_reads_back_from_its_text() {
    let mut random = seeded(1);
    for _ in 0..2000 {
        let game = any_game(&mut random);
        let (reader, diagram) = (under(game.rules()), game.diagram());
        let one_line = (diagram.height() > 1).then(|| diagram.to_string());
        for text in one_line.into_iter().chain([game.to_string()]) {
            assert_eq!(reader.read(&text).as_ref().map(position), Ok(position(&game)), "{text}");
        }
    }
}

#[test]
#[cfg(feature = "cli")]
fn the_picture_that_show_prints_reads_back_with_its_rules() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), seeded(2));
    let path = folder.path().join("game.ron");
    let names = ["Red", "1 2 / 3", "A (2) wins: a1", "(rows", "B (1) to move, 2 pieces to place"];
    let tall = game(gravity(5, 100, 4, 2), "3 3 4");
    for (round, game) in (0..60).map(|_| any_game(&mut random)).chain([tall]).enumerate() {
        let named = |config: Config, player| {
            let seat = inarow::Seat::default_for(player).with_name(names[round % names.len()]);
            config.with_seat(player, seat)
        };
        let config = game.rules().player_ids().fold(Config::new(game.rules()), named);
        SavedGame::new(config, game.clone()).save(&path).unwrap();
        let picture = program::run_with(["show", "--config", path.to_str().unwrap()], "").out;
        assert_eq!(read(&picture, |_| {}).as_ref().map(position), Ok(position(&game)), "{picture}");
    }
}

#[test]
fn a_caption_places_the_rows_on_the_whole_board() {
    assert_eq!(position(&read(SKY, |_| {}).unwrap()), position(&game(gravity(4, 30, 4, 2), "223")));
    let squares: Vec<_> =
        read(CROPPED, |_| {}).unwrap().squares().map(|(at, it)| format!("{at}={it}")).collect();
    assert_eq!(squares, ["z9=1", "ab9=#", "aa10=2"]);
    let without_rules = CROPPED.split_once('\n').unwrap().1;
    assert_eq!(under(free(40, 40, 5, 2)).read(without_rules), read(CROPPED, |_| {}));
}

#[test]
fn one_column_of_players_with_two_digits_stays_one_column() {
    let mut diagram = Diagram::new(1, 2).unwrap();
    for (row, player) in [(0, 10), (1, 11)] {
        diagram.set(Cell::new(0, row), Square::Piece(PlayerId::new(player)));
    }
    assert_eq!(diagram.to_string().parse(), Ok(diagram));
}

#[test]
fn only_stated_rules_bind_a_diagram() {
    let (wide, second) = ("......../12......", Some(PlayerId::SECOND));
    assert_eq!(read(wide, |o| o.connect = Some(8)).unwrap().rules(), gravity(8, 2, 8, 2));
    assert!(read("1", |o| o.connect = Some(8)).unwrap_err().rules_error().is_some());
    let misfit = Some(StartError::Size { diagram: (8, 2), rules: (6, 6) });
    assert_eq!(read(wide, |o| o.size = Some((6, 6))).unwrap_err().start_error(), misfit);
    assert_eq!(under(Rules::default()).read(wide).unwrap_err().start_error(), misfit);
    assert_eq!(read(SKY, |o| o.connect = Some(3)).unwrap().rules(), gravity(4, 30, 3, 2));

    let uneven = "..../11..";
    assert_eq!(read(uneven, |_| {}).unwrap_err().start_error(), Some(StartError::UnknownTurn));
    assert_eq!(read(uneven, |o| o.to_move = second).unwrap().to_move(), second);
    let played_on = read("..../.2../Player 1 to move", |o| o.to_move = second);
    assert_eq!(played_on.unwrap().to_move(), Some(PlayerId::FIRST));
    for floating in ["1.../....", "d2", "[[1, 0, 0, 0], [0, 0, 0, 0]]"] {
        assert!(read(floating, |_| {}).unwrap_err().is_floating());
        assert!(read(floating, |o| o.placement = Some(Placement::Free)).is_ok());
    }
}

#[test]
fn a_last_line_that_agrees_with_the_counts_leaves_them_the_turn() {
    for (last_line, player, pieces) in [
        ("", 2, 1),
        ("Blue (2) to move.", 2, 1),
        ("Blue (2) to move, 2 pieces to place.", 2, 2),
        ("Player 2 to move", 2, 2),
        ("Red (1) to move.", 1, 2),
        ("Red (1) to move, 1 more piece to place.", 1, 1),
    ] {
        let game = read(&format!("....\n12..\n{last_line}"), |o| o.stones = Some(2)).unwrap();
        assert_eq!((game.to_move().unwrap().number(), game.to_place()), (player, pieces));
    }
}

#[test]
fn a_finished_diagram_can_be_kept_but_is_no_start() {
    let text = "222./1111";
    let (won, diagram) = (read(text, |_| {}).unwrap(), text.parse::<Diagram>().unwrap());
    assert_eq!(won.outcome(), Some(Outcome::Won(PlayerId::FIRST)));
    let saved = SavedGame::new(Config::default(), won.clone());
    assert_eq!(SavedGame::from_ron(&saved.to_ron(), &Overrides::default()).unwrap().game(), &won);
    assert_eq!(read(&won.share_code(), |_| {}).as_ref(), Ok(&won));
    assert_eq!(saved.config().game(), Game::new(won.rules()));
    let refusal = Config::new(won.rules()).with_start(Some(&diagram));
    assert_eq!(refusal, Err(StartError::CompleteRun(Cell::new(0, 0))));
}

#[test]
fn an_error_names_the_form_and_the_place() {
    let outside = CROPPED.replace("the rest is empty", "3 pieces lie outside");
    for (text, expected) in [
        ("d1d1", "move 2 (\"d1\"): d1 is taken"),
        ("d1_e2", "move 2 (\"e2\"): a piece would fall from there to e1"),
        ("h8i9", "move 1 (\"h8\"): cells go from a1 to f6"),
        ("1.4 2.9", "numbered moves: move 2 (\"9\"): columns go from 1 to 6"),
        ("1. 4 4\n2. 9 9", "numbered moves: move 3 (\"9\")"),
        ("4.5", "numbered moves: the numbers begin at 4"),
        ("1.4 3.4 2.4", "numbered moves: number 2 comes after number 3"),
        ("1. 2. 4", "numbered moves: no move follows number 1"),
        ("https://example.org/?pos=448", "link: move 3 (\"8\"): columns go from 1 to 7"),
        ("https://example.org/", "link: it has no pos="),
        ("..../...", "diagram: row 2 from the top has 3 cells, but the first has 4"),
        ("1...\n.2.\n....", "diagram: row 2 from the top has 3 cells"),
        ("0000\n120", "diagram: row 2 from the top has 3 cells"),
        ("....//....", "diagram: row 2 from the top has 0 cells"),
        ("..../.Y..", "diagram: row 2 from the top, cell 2: \"Y\" is not"),
        ("----\nXOXO", "diagram: row 1 from the top, cell 1: \"-\" is not"),
        ("..12..", "diagram: it needs two or more rows"),
        ("....\n1234", "diagram: there is no player 3"),
        (".#../....", "diagram: b2 floats"),
        ("2222/1111", "diagram: more than one player has a complete run"),
        ("....\n....\nRed to move", "diagram: cannot read the line \"Red to move\""),
        ("3 | . . . .\n1 | . . . .", "diagram: the rows' labels skip row 2"),
        (&SKY.replace(" 2 | . 2 . .\n", ""), "diagram: the rows are 4×1, which is not what"),
        (&outside, "diagram: the picture leaves pieces out: 3 pieces lie outside"),
        (CROPPED.split_once('\n').unwrap().1, "diagram: the picture shows part of a larger board"),
        ("[0, 0, 1, 2]", "array: it has 4 cells, but a 6×6 board has 36"),
        ("[[0, 0], [1, -2]]", "array: row 2 from the top, cell 2: \"-2\" is not"),
        ("[[0, 0], [1, 2]", "array: row 2 from the top is not in [ and ]"),
        ("inarow1-AAAA", "share code: it is mistyped or cut short"),
        ("inarow2-AAAA", "share code: version 2 is from a newer inarow"),
    ] {
        let error = read(text, |_| {}).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text}: {error}");
    }
    let crowd = read("..../10..", |o| o.players = Some(10)).unwrap_err().to_string();
    assert!(crowd.contains("must part the cells"), "{crowd}");
    let taken = read("1. d1 d1", |_| {}).unwrap_err().move_error();
    assert_eq!(taken, Some(MoveError::Taken(Cell::new(3, 0))));
}

#[test]
fn any_game_comes_back_whole_from_its_share_code() {
    let (reader, mut random) = (PositionReader::default(), seeded(3));
    for _ in 0..2000 {
        let game = any_game(&mut random);
        let code = game.share_code();
        assert!(code.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c)), "{code}");
        assert!(Game::from_moves(free(1000, 1000, 5, 2), &code).is_err());
        assert_eq!(reader.read(&format!("https://example.org/a?pos=1#{code}")).as_ref(), Ok(&game));
        assert_eq!(under(game.rules()).read(&code), Ok(game));
    }
}

#[test]
fn the_share_codes_of_version_1_never_change() {
    let saved = |text| SavedGame::from_ron(text, &Overrides::default()).unwrap().into_parts().1;
    let games = [
        game(gravity(7, 6, 4, 2), "4453"),
        saved(include_str!("../fixtures/saved_v1.ron")),
        saved(include_str!("../fixtures/saved_v2.ron")),
    ];
    let codes: Vec<_> = include_str!("../fixtures/codes_v1.txt").lines().collect();
    assert_eq!(games.each_ref().map(Game::share_code), codes[..]);
    for (code, game) in codes.into_iter().zip(games) {
        assert_eq!(read(code, |_| {}), Ok(game));
    }
}

#[test]
fn a_share_code_refuses_any_typo_any_cut_and_other_rules() {
    let code = game(gravity(7, 6, 4, 2), "4453").share_code();
    for at in 0..code.len() {
        assert!(read(&code[..at.max(1)], |_| {}).is_err());
        for typo in ('0'..='z').map(|c| format!("{}{c}{}", &code[..at], &code[at + 1..])) {
            assert!(typo == code || read(&typo, |_| {}).is_err(), "{typo}");
        }
    }
    assert!(read(&code, |o| (o.size, o.to_move) = (Some((7, 6)), Some(PlayerId::FIRST))).is_ok());
    for change in [
        (|o| o.size = Some((6, 6))) as fn(&mut Overrides),
        |o| o.misere = Some(true),
        |o| o.to_move = Some(PlayerId::SECOND),
        |o| o.start = "......./......./......./......./......./#......".parse().ok(),
    ] {
        assert!(read(&code, change).unwrap_err().to_string().contains("cannot be changed"));
    }
}

#[test]
fn emoji_of_any_two_colours_are_read_on_any_ground() {
    for text in
        ["⬛⬛🔵⬛\n🔴🔵🔴🔴", "⚪⚪🔴⚪\n🟢🔴🟢🟢", "⚫⚫⚪⚫\n🔴⚪🔴🔴", "⬜⬛⚪⬛\n⚫⚪⚫⚫"]
    {
        let game = PositionReader::default().read(text).unwrap();
        assert_eq!(game.diagram().to_string(), "..2./1211", "{text}");
    }
}

#[test]
fn a_form_that_would_need_a_guess_says_what_to_give() {
    for (text, advice) in [
        ("[[0, 0, 0, 0], [1, -1, 0, 0]]", "write 1 for"),
        ("[[[0 0]\n [1 0]]]", "give one board"),
        ("{'mark': 2, 'board': [0, 1]}", "give only its board"),
        ("....\n....\nWhite (2) wins, as Black (1) made an overline: h8.", "give its moves"),
        ("2, 0, 2", "add 1 to each"),
        ("| | | | |\n|0|X|X| |", "the letter O"),
    ] {
        let error = PositionReader::default().read(text).unwrap_err().to_string();
        assert!(error.contains(advice), "{error}");
    }
    for text in [
        "# big\n(width: 9)",
        "(\n  # big\n  width: 9)",
        "(width: 9, # big\n)",
        "(width: 9 # big\n)",
    ] {
        let error = inarow::Config::from_ron(text).unwrap_err().to_string();
        assert!(error.contains("//"), "{text}: {error}");
    }
}
