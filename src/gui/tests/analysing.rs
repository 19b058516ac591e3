//! The analysis board.

use iced::keyboard::key::Named;

use super::*;

const TAB: Key = Key::Tab { backwards: false };

#[test]
fn nobody_moves_by_themselves_and_side_lines_leave_the_game_alone() {
    let mut app = open("seats: [(), (control: Leftmost)]");
    play(&mut app, digits("34"));
    press(&mut app, letters("x,,,").chain([TAB]).chain(digits("66")));
    assert!(shown(&app) == "3 6 6" && shows(&app, "1 4 1"));
    press(&mut app, letters(",").chain(digits("5")));
    assert!(shown(&app) == "3 6 5" && shows(&app, "1 4 1") && shows(&app, "6"));
    press(&mut app, [TAB, Key::Named(Named::End)]);
    assert!(shown(&app) == "3 1 4 1" && shows(&app, "6 6"));
    press(&mut app, letters("u"));
    assert_eq!(shown(&app), "3 1 4 1", "the game's own moves stay");
    press(&mut app, [TAB, Key::Letter('.')]);
    assert_eq!(shown(&app), "3 6 6");
    press(&mut app, letters("u"));
    assert!(shown(&app) == "3 6" && shows(&app, "column 5"));
    press(&mut app, [Key::Escape]);
    assert!(moves(&app) == "3 1 4 1" && shows(&app, "Your turn"));
    press(&mut app, [Key::Letter('x'), TAB]);
    assert_eq!(shown(&app), "3 6", "side lines stay with the game");
}

#[test]
fn play_goes_on_from_a_side_line_and_the_game_left_can_be_resumed() {
    let mut app = open("seats: [(), (control: Leftmost)]");
    play(&mut app, digits("34"));
    press(&mut app, letters("x,,").chain(digits("6")));
    settle(&mut app, Key::Letter('g'));
    assert_eq!(moves(&app), "3 1 6 1");
    settle(&mut app, Key::Letter('c'));
    assert_eq!(moves(&app), "3 1 4 1");
}

#[test]
fn a_branch_is_chosen_from_the_list_and_gets_a_comment_that_is_saved() {
    let mut app = open(PEOPLE);
    press(&mut app, digits("34").chain(letters("x,")).chain(digits("561")));
    click(&mut app, "4");
    assert_eq!(shown(&app), "3 4");
    click(&mut app, "5 6 1");
    press(&mut app, letters(";"));
    send(&mut app, Message::Play(play::Message::Commented("Too \"wide\"".to_owned())));
    press(&mut app, [Key::Enter]);
    assert!(shown(&app) == "3 5" && shows(&app, "Too \"wide\""));
    let reread = SavedGame::from_ron(&saved(&app).to_ron(), &Overrides::default()).unwrap();
    assert_eq!(reread.tree().comment(app.play.shown()), Some("Too \"wide\""));
}

#[test]
fn a_line_is_deleted_only_once_that_is_confirmed_and_only_as_far_as_its_fork() {
    let mut app = open(PEOPLE);
    press(
        &mut app,
        digits("34")
            .chain(letters("x,"))
            .chain(digits("561"))
            .chain(letters(",,"))
            .chain(digits("22")),
    );
    let lines = |app: &App| Vec::from_iter(saved(app).tree().lines().map(|it| it.notation()));
    click(&mut app, "Delete");
    press(&mut app, [Key::Escape]);
    assert_eq!(lines(&app), ["3 4", "3 5 6 1", "3 5 2 2"]);
    press(&mut app, [Key::Named(Named::Delete), Key::Enter]);
    assert!(lines(&app) == ["3 4", "3 5 6 1"] && shown(&app) == "3 5");
}

#[test]
fn a_promoted_line_is_the_game_and_a_finished_game_keeps_its_file_and_its_result() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), "seats: [(), (control: Easy)]");
    force(&mut app, "12123232");
    let results = app.preferences.results;
    press(&mut app, letters("x,,,,").chain(digits("131")));
    play(&mut app, [Key::Named(Named::Insert), Key::Enter]);
    assert!(moves(&app) == "1 2 1 2 1 3 1" && app.play.is_analysing() && shows(&app, "3 2 3 2"));
    assert_eq!(past_games(folder.path()), ["1 2 1 2 1 3 1", "1 2 1 2 3 2 3 2"]);
    assert_eq!(app.preferences.results, results);
}

#[test]
fn each_of_the_best_three_lines_can_be_played_through() {
    let mut app = open(&format!("width: 5, height: 4, {PEOPLE}"));
    press(&mut app, digits("32"));
    settle(&mut app, Key::Letter('x'));
    let mut firsts = Vec::new();
    for _ in 0..3 {
        press(&mut app, letters("'"));
        firsts.push(scene(&app).subject.moves()[2]);
        press(&mut app, [Key::Enter]);
        assert!(scene(&app).subject.moves().len() > 3 && shown(&app) == "3 2");
    }
    firsts.dedup();
    assert_eq!(firsts.len(), 3);
    settle(&mut app, Key::Command('a'));
    assert!(shows_part(&app, "Solved") && !shows(&app, "Stop"));
}

#[test]
fn pasted_moves_wait_on_a_computers_turn() {
    let mut app = open("seats: [(), (control: Leftmost)]");
    paste(&mut app, "44536");
    assert_eq!(moves(&app), "4 4 5 3 6");
    click(&mut app, "Play on");
    answer(&mut app);
    assert_eq!(moves(&app), "4 4 5 3 6 1");
}
