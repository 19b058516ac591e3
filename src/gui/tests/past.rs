//! What is remembered from one run to the next: games, results and the set-up.

use std::fs;

use iced::keyboard::key::Named;

use super::*;
use crate::Level;

const PAST: Key = Key::Command('g');

fn files(folder: &Path) -> usize {
    fs::read_dir(folder.join("games")).unwrap().count()
}

#[test]
fn a_game_of_the_first_release_is_listed_and_goes_on_in_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, fixtures) = (folder.path(), Path::new("tests/fixtures"));
    fs::create_dir(folder.join("games")).unwrap();
    fs::copy(fixtures.join("saved_v1.ron"), folder.join("games/game-1.ron")).unwrap();
    fs::copy(fixtures.join("preferences_v1.ron"), folder.join("preferences.ron")).unwrap();
    let mut app = start_in(folder, "");
    play(&mut app, [PAST]);
    assert!(shows(&app, "Unfinished") && shows_part(&app, "Ты") && shows_part(&app, "4 moves"));
    press(&mut app, [Key::Enter]);
    assert!(moves(&app) == "a1 l7 f4 b2" && app.preferences.shows_threats);
    play(&mut app, [Key::Letter('u'), PAST]);
    assert!(files(folder) == 1 && shows_part(&app, "3 moves"));
}

#[test]
fn a_past_game_is_reviewed_beside_the_present_one_and_deleted_only_when_asked_twice() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), PEOPLE);
    play(&mut app, digits("1212121").chain([Key::Letter('r'), PAST]));
    assert!(shows_part(&app, "wins"));
    play(&mut app, letters("v"));
    assert!(app.board().is_reviewing() && moves(&app) == "-");
    let delete = Key::Named(Named::Delete);
    play(&mut app, [Key::Escape, delete, Key::Escape]);
    assert_eq!(files(folder.path()), 1);
    play(&mut app, [delete, Key::Enter]);
    assert!(files(folder.path()) == 0 && shows(&app, "No games yet"));
}

#[test]
fn a_game_from_an_edited_position_is_still_unrated_when_it_is_taken_up_again() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("games")).unwrap();
    let config = r#"(start: ["......", "......", "......", "......", "......", ".111.."], to_move: 1, seats: [(), (control: Easy)])"#;
    let text = format!(r#"(version: 2, config: {config}, moves: "2 1")"#);
    fs::write(folder.path().join("games/game-1.ron"), text).unwrap();
    let mut app = start_in(folder.path(), "");
    play(&mut app, [PAST, Key::Enter, Key::Digit(5)]);
    assert!(shows(&app, "You win!") && app.preferences.results == Default::default());
}

#[test]
fn each_game_counts_once_among_the_results_against_its_level() {
    let (folder, seats) = (tempfile::tempdir().unwrap(), "seats: [(), (control: Easy)]");
    let mut app = start_in(folder.path(), seats);
    force(&mut app, "1212121");
    press(&mut app, letters("u"));
    force(&mut app, "1");
    press(&mut app, letters("r"));
    force(&mut app, "12123232");
    paste(&mut app, "121212");
    force(&mut app, "1");
    assert!(shows(&start_in(folder.path(), seats), "1 won, 1 lost"));
}

#[test]
fn the_last_setup_comes_back_unless_another_game_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = start_in(folder.path(), "");
    play(&mut app, [Key::Letter('n'), RIGHT, Key::Enter].into_iter().chain(letters("[[[[[[")));
    let opening = |window| {
        let app = start_with(folder.path(), window);
        (app.play.shown().rules().width(), app.play.session.level())
    };
    assert_eq!(opening(window("").with_last_setup()), (7, Some(Level::Easy)));
    assert_eq!(opening(window("width: 9")), (9, Some(Level::Hard)));
}

#[test]
fn going_back_and_forth_in_a_finished_game_keeps_it_once() {
    let folder = tempfile::tempdir().unwrap();
    let games = || std::fs::read_dir(folder.path().join("games")).unwrap().count();
    let mut app = start_in(folder.path(), PEOPLE);
    play(&mut app, digits("1212121").chain("uyuyu".chars().map(Key::Letter)));
    assert_eq!((ply(&app), games()), (6, 1));
    play(&mut app, digits("3"));
    assert_eq!(games(), 2);
}
