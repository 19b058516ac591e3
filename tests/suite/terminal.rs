//! The commands of the game in a terminal.

use crate::common::program::run;

const PEOPLE: &str = "--terminal --seats human,human";

#[test]
fn undo_takes_back_a_persons_move_and_the_reply() {
    let out = run(
        "--terminal --size 4x2 --connect 3 --seats human,leftmost",
        "u\n3\nu\n4\nlook 3\nlook 1\n",
    )
    .out;
    for said in ["no move to take back", "Taken back.", "Column 3: empty.", "Column 1: row 1 Blue."]
    {
        assert!(out.contains(said), "{said}: {out}");
    }
}

#[test]
fn look_refuses_a_cell_above_the_board() {
    let out = run("--terminal --size 25 --free", "look a40\n").out;
    assert!(out.contains("look takes a move on the board"), "{out}");
}

#[test]
fn help_tells_the_rules_and_the_commands_and_costs_no_turn() {
    let out = run(PEOPLE, "?\n").out;
    assert!(
        out.contains("4 in a row wins") && out.contains("u, undo") && !out.contains("Blue"),
        "{out}"
    );
}

#[test]
fn a_game_ends_by_resignation_or_by_a_draw_that_all_agree() {
    for (arguments, typed, said) in [
        (PEOPLE, "3\nresign\n", "Red (1) wins, as Blue (2) resigned."),
        (PEOPLE, "3\ndraw\ny\n", "A draw is agreed."),
        (PEOPLE, "3\ndraw\nn\n4\nlook 4\n", "Column 4: row 1 Blue."),
        (PEOPLE, "3\nresign\nu\n4\nlook 4\n", "Column 4: row 1 Blue."),
        (PEOPLE, "3\n4\nu\nredo\nlook 4\n", "Column 4: row 1 Blue."),
        (
            "--terminal --seats human,human,human",
            "3\nresign\n",
            "Blue (2) resigned, and the others play on.\nBlue (2) plays",
        ),
        ("--terminal", "draw\n", "The computer plays on."),
        ("--terminal --clock 90+2", "", "Red (1), 90:00 left, column 1 to 6"),
    ] {
        let out = run(arguments, typed).out;
        assert!(out.contains(said), "{said}: {out}");
    }
}

#[test]
fn a_lone_person_in_a_crowd_is_warned_and_several_are_not() {
    for (last, typed, warnings) in
        [("copycat", "5\n7\n9\n", 1), ("human", "5\n7\n9\n11\n5\n7\n", 0)]
    {
        let out = run(&format!("--terminal --size 12 --seats human,{last},leftmost"), typed).out;
        assert_eq!(out.matches("Yellow (3) can win with column 1.").count(), warnings, "{out}");
    }
}

#[test]
fn by_ear_there_is_no_grid_until_it_is_asked_for() {
    let out = run("--words --seats human,leftmost", "3\n3\n4\nthreats\nmoves\nlook b1\n").out;
    for said in [
        "Red (1) played column 3, row 2.",
        "Blue (2) played column 1, row 3. Blue (2) can win in column 1, row 4.",
        "Round 3: Red 4, Blue 1.",
        "At column 2, row 1: empty. Row: left 1 Blue; right 2 Red, 1 empty. Column: down the edge; up 3 empty. \
         Rising diagonal: down the edge; up 1 Red, 2 empty. Falling diagonal: up 1 Blue; down the edge.",
    ] {
        assert!(out.contains(said), "{said}: {out}");
    }
    assert!(out.matches("can win in").count() == 2 && !out.contains('|'), "{out}");
    assert!(run("--words", "b\n").out.contains("1 | . ."));
}

#[test]
fn by_ear_a_threat_that_takes_a_whole_turn_is_told_too() {
    let out = run(
        "--words --preset connect6 --seats human,human",
        "j10\nk10 k11\nj11 j12\na1 a2\nj13 a19\nthreats\n",
    )
    .out;
    assert!(
        out.matches("Black (1) can win in one turn, starting on").count() == 2
            && !out.contains("Nobody"),
        "{out}"
    );
}

#[test]
fn the_level_and_the_game_can_be_changed() {
    for (typed, said) in [
        ("level leftmost\n6\n", "Blue (2) plays 1."),
        ("level 2\n", "The level is now 2."),
        ("level 11\n", "the levels go from 1 to 10"),
        ("3\nnew\nn\nmoves\n", "Round 1: Red 3"),
        ("3\nnew\ny\nmoves\n", "No moves yet."),
        ("new gomoku\n", "Black (1), cell a1 to o15"),
        ("new chess\n", "Try again: "),
    ] {
        let out = run("--terminal", typed).out;
        assert!(out.contains(said), "{said}: {out}");
    }
}

#[test]
#[cfg(unix)]
fn long_lines_break_between_words() {
    let shown = crate::common::program::on_terminal("--terminal --preset connect6 --misere", &[]);
    let rules = run("--terminal --preset connect6 --misere", "").out;
    assert!(rules.lines().any(|line| line.chars().count() > 80));
    assert!(shown.lines().all(|line| line.chars().count() <= 80), "{shown}");
    assert!(shown.split_whitespace().take(40).eq(rules.split_whitespace().take(40)), "{shown}");
}

#[test]
fn a_desktops_address_of_a_file_opens_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a b.ron"), "(width: 9)").unwrap();
    let out = run(&format!("--terminal file://{}/a%20b.ron", folder.path().display()), "").out;
    assert!(out.starts_with("9×6"), "{out}");
}

#[test]
#[cfg(unix)]
fn a_turn_of_the_five_player_game_fits_in_eighty_by_twenty_four() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.ron");
    let config = "(width: 100, height: 100, connect: 5, players: 5)";
    let tower = "50 50 50 50 50 ".repeat(8);
    std::fs::write(&file, format!(r#"(version: 1, config: {config}, moves: "{tower}50")"#))
        .unwrap();
    let shown = crate::common::program::on_terminal(&format!("--terminal {}", file.display()), &[]);
    let turn: Vec<_> = shown.lines().skip(1).collect();
    assert!(turn.len() <= 24 && turn.iter().all(|line| line.chars().count() <= 80), "{shown}");
    assert!(shown.matches(" plays ").count() == 4 && shown.contains("41 |"), "{shown}");
}

#[test]
fn carrying_on_with_a_game_that_has_variations_keeps_it_in_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.ron").display().to_string();
    run(&format!("{PEOPLE} --save {file}"), "1\n2\n3\nu\n4\n");
    run(&format!("{PEOPLE} {file} --save {file}"), "5\n");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    let text = std::fs::read_to_string(file).unwrap();
    assert!(text.contains(r#"moves: "1 2 4 5""#) && text.contains(r#"moves: "3""#), "{text}");
}

#[test]
fn the_commands_know_that_a_caretakers_run_is_a_draw_and_its_moves_are_no_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.ron").display().to_string();
    let mut said = Vec::new();
    for left in ["[]", "[(cause: Resigned(1), ply: 9)]"] {
        let moves = "1 2 3 1 2 3 1 4 4 6 5 6 1";
        let text = format!(r#"(version: 3, config: (players: 3), moves: "{moves}", left: {left})"#);
        std::fs::write(&file, text).unwrap();
        let [shown, review] =
            ["show", "review"].map(|it| run(&format!("{it} --json --config {file}"), "").out);
        said.push([
            shown.contains(r#""status":"draw""#),
            review.contains(r#""ply":10,"player":1"#),
        ]);
    }
    assert_eq!(said, [[false, true], [true, false]]);
}

#[test]
fn it_asks_before_a_foul() {
    let typed = "f8 a1 g8 a3 h9 a5 h10 a7 h8 n h8 y ".replace(' ', "\n");
    let out = run(&format!("{PEOPLE} --preset renju"), &typed).out;
    assert_eq!(out.matches("Play it anyway?").count(), 2, "{out}");
    for said in
        ["Forbidden to Black (1): h8 (a double three).", "White (2) wins, as Black (1) made"]
    {
        assert!(out.contains(said), "{said}: {out}");
    }
}

#[test]
fn swap2_asks_for_the_stones_and_then_for_a_colour() {
    let arguments = "--terminal --preset renju --opening-rule swap2 --seats human,human";
    let out = run(arguments, "h8\nh9\nl4\na1\ntwo\ng7\nc3\ntwo\nwhite\nmoves\n").out;
    for part in [
        "White (2), black or white or two: Try again: a colour",
        "White (2) adds two stones.",
        "Black (1), black or white: No: that choice is not on offer.",
        "The players change colours.",
        "Round 3: Black c3.",
    ] {
        assert!(out.contains(part), "{part} in {out}");
    }
}

#[cfg(unix)]
#[test]
fn whoever_has_resigned_in_a_crowd_can_watch_the_rest_or_start_again() {
    let after = |answer: &str| {
        let typed = format!("3\nresign\n{answer}\n\x04\x04");
        let arguments = "--terminal --seats human,leftmost,leftmost";
        let shown = crate::common::program::typing_on_terminal(arguments, &[], &typed);
        let rest = shown.split_once("Watch the rest?").expect(&shown).1;
        (rest.contains("Play again?"), rest.contains("A new game."))
    };
    assert_eq!(after("y"), (true, false));
    assert_eq!(after("new\ny"), (false, true));
}
