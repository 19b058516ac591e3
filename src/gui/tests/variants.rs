//! Playing under the rarer rules, and from a start.

use super::*;
use crate::gui::{Board, settings};
use crate::{Config, Game};

fn free(fields: &str) -> App {
    open(&format!("width: 9, height: 9, connect: 5, placement: Free, {fields}"))
}

#[test]
fn a_turn_of_two_pieces_counts_down_and_is_undone_piece_by_piece() {
    let mut app = open("connect: 6, stones: 2, seats: [(), (control: Leftmost)]");
    settle(&mut app, Key::Digit(3));
    assert!(moves(&app) == "3 1 1" && shows(&app, "2 pieces to place"));
    settle(&mut app, Key::Digit(4));
    assert!(shows(&app, "Your turn") && shows(&app, "1 more piece to place"));
    assert!(app.title().contains("1 more piece to place"));
    settle(&mut app, Key::Digit(5));
    let marked = |player| {
        app.play.shown().latest_turn_of(player).iter().map(Cell::to_string).collect::<Vec<_>>()
    };
    assert_eq!([PlayerId::FIRST, PlayerId::SECOND].map(marked), [["d1", "e1"], ["a3", "a4"]]);
    let steps = letters("uuuyyy").map(|key| {
        press(&mut app, [key]);
        moves(&app)
    });
    let expected = ["3 1 1 4", "3 1 1", "-", "3 1 1", "3 1 1 4", "3 1 1 4 5 1 1"];
    assert_eq!(steps.collect::<Vec<_>>(), expected);
}

#[test]
fn the_move_list_has_a_line_for_each_turn() {
    let mut app = free(&format!("stones: 2, {PEOPLE}"));
    paste(&mut app, "a1 b2 b3 c4 c5 d6");
    let [a1, b2, b3, c4, c5, d6] = ["a1", "b2", "b3", "c4", "c5", "d6"]
        .map(|name| screen(&app).find(name).unwrap().bounds().y);
    assert!(a1 < b2 && b2 == b3 && b3 < c4 && c4 == c5 && c5 < d6);
    click(&mut app, "c4");
    assert!(shows(&app, "After move 4 of 6"));
}

#[test]
fn in_misere_a_threat_is_to_be_shunned_and_the_run_loses() {
    let mut app = open(&format!("misere: true, {PEOPLE}"));
    assert!(shows_part(&app, "whoever makes 4 in a row loses"));
    press(&mut app, digits("12121").chain(letters("t")));
    assert!(!shows_part(&app, "would lose"), "Blue has nothing to shun");
    press(&mut app, digits("3"));
    assert!(shows(&app, "Red would lose with column 1."));
    press(&mut app, digits("1"));
    assert!(shows(&app, "Blue wins!") && shows(&app, "Red made 4 in a row"));
    assert_eq!(app.play.session.count(Outcome::Won(PlayerId::SECOND)), 1);
}

#[test]
fn a_warning_covers_a_win_that_takes_a_whole_turn() {
    let mut app = free(&format!("stones: 2, {PEOPLE}"));
    paste(&mut app, "a1 i9 i7 b1 c1");
    press(&mut app, letters("t"));
    assert!(shows(&app, "Black can win in one turn, starting with d1."), "White is warned");
    assert_eq!(scene(&app).marks.danger, Some(Cell::new(3, 0)));
    paste(&mut app, "a1 i9 i7 b1 c1 g9 g7 d1");
    assert!(shows(&app, "Black can win with e1.") && scene(&app).marks.danger.is_none());
}

#[test]
fn a_distance_counts_turns() {
    for (rules, position, verdict) in [
        ("width: 5, height: 1, connect: 3, stones: 2, first_stones: 3", "", "wins in 1"),
        ("width: 3, height: 1, connect: 2, misere: true", "1 3", "loses in 1"),
        ("width: 2, height: 1, connect: 1, stones: 2, misere: true", "", "loses in 1"),
        (
            "width: 5, height: 1, connect: 2, misere: true, start: [\"1#2.#\"], to_move: 2",
            "",
            "loses in 1",
        ),
        // One piece now, two of Blue's that can't stop all, and then two more.
        ("width: 5, height: 5, connect: 3, stones: 2, placement: Free", "", "wins in 2"),
    ] {
        let mut app = open(&format!("{rules}, {PEOPLE}"));
        paste(&mut app, position);
        settle(&mut app, Key::Letter('a'));
        assert!(shows_part(&app, verdict), "{rules}");
    }
}

#[test]
fn the_aim_goes_round_where_the_edges_join() {
    let mut app = open(&format!("surface: Cylinder, {PEOPLE}"));
    press(&mut app, digits("55661").chain([Key::Enter, LEFT, LEFT, LEFT, Key::Enter]));
    assert!(moves(&app) == "5 5 6 6 1 1 4" && shows(&app, "Red wins!"));
}

#[test]
fn a_start_stays_through_undo_a_rematch_and_a_new_game() {
    let mut app =
        open(&format!(r##"width: 4, height: 2, connect: 3, start: ["#...", "#1.."], {PEOPLE}"##));
    let start = app.play.shown().clone();
    press(&mut app, digits("1"));
    assert!(shows(&app, "Column 1 is full.") && shows(&app, "Blue to move"));
    for keys in [letters("uuu"), letters("r"), letters("wr"), letters("n")] {
        press(&mut app, digits("23").chain(keys));
        if shows(&app, "Start") {
            click(&mut app, "Start");
        }
        assert_eq!(app.play.shown(), &start);
    }
}

#[test]
fn the_rules_are_told_in_play() {
    let mut app = App::new(
        Window::new(SavedGame::preset("connect6", &Overrides::default()).unwrap()),
        Writer::start(),
    )
    .0;
    let told = "Take turns to put 2 pieces (1 in the first turn) anywhere, and the first with 6 in a row wins.";
    assert!(shows(&app, told));
    paste(&mut app, "a1 c1 e1 g1 i1 k1 m1 o1 q1 s1 a3 c3 e3 g3 i3");
    assert!(!shows(&app, told));
    press(&mut app, letters("?"));
    assert!(shows(&app, told));
}

#[test]
fn a_game_that_is_over_before_its_first_move_takes_every_key() {
    for (diagram, result) in [("..../222./1111", "Red wins!"), ("1212/1212/2121", "It's a draw")] {
        let mut app = open(PEOPLE);
        paste(&mut app, diagram);
        let keys =
            crate::gui::action::GROUPS.iter().flat_map(|group| group.1).map(|binding| binding.2[0]);
        for key in
            keys.filter(|key| !matches!(key, Key::Command(_))).chain([Key::Enter, Key::Digit(1)])
        {
            settle(&mut app, key);
            press(&mut app, [Key::Escape]);
            assert!(shows(&app, result), "{key}");
        }
        draw(&app);
        assert_eq!(app.play.session.count(app.play.shown().outcome().unwrap()), 1);
    }
}

#[test]
fn the_embedded_board_draws_starts_blocks_and_joined_edges() {
    let folder = tempfile::tempdir().unwrap();
    let board = Board::default();
    // The first picture under a name is kept, and later ones are compared with it.
    let matches_first = |fields: &str| {
        let game: Game =
            Config::from_ron(&format!("(width: 4, height: 1, {fields})")).unwrap().game();
        let mut screen =
            Simulator::with_size(settings(), Size::new(300.0, 200.0), board.view(&game));
        screen
            .snapshot(&iced::Theme::Light)
            .unwrap()
            .matches_hash(folder.path().join("plain"))
            .unwrap()
    };
    assert!(matches_first("") && matches_first("exact: true"));
    for fields in [r#"start: ["1..."]"#, r##"start: ["#..."]"##, "surface: Cylinder"] {
        assert!(!matches_first(fields), "{fields}");
    }
}

#[test]
fn a_foul_is_asked_about_and_a_second_enter_does_not_play_it() {
    let mut app = free(&format!("renju: true, {PEOPLE}"));
    paste(&mut app, "c5 a1 d5 a3 e6 a5 e7 a7");
    let choose = |app: &mut App| press(app, letters("/e").chain([Key::Digit(5), Key::Enter]));
    choose(&mut app);
    assert!(shows(&app, "A foul") && shows_part(&app, "it makes a double three"));
    press(&mut app, [Key::Enter]);
    assert!(ply(&app) == 8 && !shows(&app, "A foul"));
    choose(&mut app);
    press(&mut app, letters("y"));
    assert!(shows(&app, "White wins!") && shows(&app, "Black made a double three"));
    draw(&app);
}
